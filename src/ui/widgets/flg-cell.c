#include "config.h"

#include "flg-cell.h"

#include <math.h>

#include "flg-bar.h"
#include "flg-compat.h"
#include "flg-signature.h"
#include "flg-style.h"

#define MIN_NAME_CHARS 10
#define MAX_TOOLTIP_CHARS 600
#define MAX_SPOKEN_CHARS 4000
#define NOTE_ALPHA (G_MAXUINT16 * 7 / 10)
#define NAME_MARGIN 4
#define INDENT 12
#define EXPANDER_WIDTH 18
#define SKIPPED_CHARS 5

struct _FlgCell
{
  GtkWidget parent_instance;

  const FlgColumnSpec *spec;
  GtkColumnViewColumn *column;
  gpointer owner;
  FlgId row;
  gboolean is_cut;
  FlgCellContent content; /* without text until it has been on screen */
  PangoLayout *layout;    /* of that text */
};

G_DEFINE_FINAL_TYPE (FlgCell, flg_cell, GTK_TYPE_WIDGET)

static guint figure_measured_signal;

static void
clear_content (FlgCell *self)
{
  g_free (self->content.text);
  g_free (self->content.note);
  self->content = (FlgCellContent){ 0 };
  g_clear_object (&self->layout);
}

/* A label for each cell would bring its own context, and most of a list's time would go into
 * measuring the same font a thousand times. */
static PangoContext *
get_context (gpointer widget)
{
  GtkWidget *list = gtk_widget_get_ancestor (widget, GTK_TYPE_LIST_VIEW);

  return gtk_widget_get_pango_context (list != NULL ? list : widget);
}

/* A deep tree would leave no room for names. So past half the cell the indent starts again, after a
 * count of the levels that it leaves out. */
static guint
count_skipped_levels (FlgCell *self)
{
  guint n_fitting = MAX (gtk_widget_get_width (GTK_WIDGET (self)) / 2 / INDENT, 1);

  return self->content.depth - self->content.depth % n_fitting;
}

static int
get_text_start (FlgCell *self)
{
  guint n_skipped = count_skipped_levels (self);
  int start = (int) (self->content.depth - n_skipped) * INDENT + EXPANDER_WIDTH;

  if (!self->spec->is_tree)
    return self->spec->n_chars == 0 ? NAME_MARGIN : 0;
  return n_skipped > 0 ? start + flg_cell_measure_chars (GTK_WIDGET (self), SKIPPED_CHARS) : start;
}

/* Of a path, a URL or a name in a Go package, it is the end that tells them apart. */
static gboolean
is_path (const char *text)
{
  const char *slash = text + strcspn (text, "/(<{[");

  return slash[0] == '/'
         && (g_ascii_isalnum (slash[1]) || slash[1] == '.'
             || (slash[1] == '/' && g_ascii_isalpha (slash[2])));
}

/* Pango is slow to shorten a long text itself. */
static char *
dup_end (const char *text, guint n_chars)
{
  glong n_extra = g_utf8_strlen (text, -1) - n_chars;

  return n_extra > 0 ? g_strconcat ("…", g_utf8_offset_to_pointer (text, n_extra + 1), NULL)
                     : g_strdup (text);
}

static guint
count_fitting_chars (FlgCell *self, int width)
{
  PangoFontMetrics *metrics = pango_context_get_metrics (get_context (self), NULL, NULL);
  int char_width = pango_font_metrics_get_approximate_char_width (metrics);

  pango_font_metrics_unref (metrics);
  return MAX (width * PANGO_SCALE / MAX (char_width, 1), MIN_NAME_CHARS);
}

static void
show_name (FlgCell *self, int width)
{
  guint n_fitting = count_fitting_chars (self, width);
  gboolean keeps_end = is_path (self->content.text);
  g_autofree char *folded = keeps_end ? dup_end (self->content.text, 2 * n_fitting)
                                      : flg_signature_shorten (self->content.text, n_fitting);
  gboolean cuts_start = keeps_end && g_utf8_strlen (folded, -1) * 5 > (glong) n_fitting * 4;
  g_autofree char *note = self->content.note != NULL
                              ? flg_signature_fold (self->content.note, MAX_TOOLTIP_CHARS)
                              : NULL;
  /* After a name that is cut, a note would show as a second ellipsis. */
  g_autofree char *text =
      g_strjoin ("  ", folded, cuts_start || g_str_has_suffix (folded, "…") ? NULL : note, NULL);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  PangoAttribute *dim = pango_attr_foreground_alpha_new (
      flg_style_get_look () & FLG_LOOK_HIGH_CONTRAST ? G_MAXUINT16 : NOTE_ALPHA);

  /* The count is rough, so a text that nearly fills the cell may be cut as well. */
  self->is_cut = !g_str_equal (folded, self->content.text)
                 || g_utf8_strlen (text, -1) * 5 > (glong) n_fitting * 4;
  dim->start_index = strlen (folded);
  pango_attr_list_insert (attributes, dim);
  if (self->content.is_match)
    {
      PangoAttribute *bold = pango_attr_weight_new (PANGO_WEIGHT_BOLD);

      bold->end_index = strlen (folded);
      pango_attr_list_insert (attributes, bold);
    }
  pango_layout_set_width (self->layout, width * PANGO_SCALE);
  pango_layout_set_ellipsize (self->layout,
                              cuts_start ? PANGO_ELLIPSIZE_START : PANGO_ELLIPSIZE_END);
  pango_layout_set_text (self->layout, text, -1);
  pango_layout_set_attributes (self->layout, attributes);

  /* The stub of a note says nothing, and the tooltip has all of it. */
  if (note != NULL && pango_layout_is_ellipsized (self->layout))
    {
      pango_layout_set_text (self->layout, folded, -1);
      self->is_cut = TRUE;
    }
}

static void
show_figure (FlgCell *self, int width)
{
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  int needed;

  pango_attr_list_insert (attributes, pango_attr_font_features_new ("tnum"));
  pango_layout_set_text (self->layout, self->content.text, -1);
  pango_layout_set_attributes (self->layout, attributes);
  pango_layout_get_pixel_size (self->layout, &needed, NULL);
  self->is_cut = needed > width;
  g_signal_emit (self, figure_measured_signal, 0, needed);
}

static void
append_spoken (GString *text, FlgCell *self)
{
  g_autofree char *whole = flg_signature_fold (self->content.text, MAX_SPOKEN_CHARS);

  g_string_append_printf (text, "%s%s: %s", text->len > 0 ? "; " : "",
                          gtk_column_view_column_get_title (self->column), whole);
  if (self->content.note != NULL)
    g_string_append_printf (text, ", %s", self->content.note);
}

/* The focus rests on whole rows, so it is the row's name that a screen reader says. */
static void
name_row (FlgCell *self)
{
  GtkWidget *holder = gtk_widget_get_parent (GTK_WIDGET (self));
  GtkWidget *row = holder != NULL ? gtk_widget_get_parent (holder) : NULL;
  g_autoptr (GString) text = g_string_new (NULL);

  if (row == NULL)
    return;
  for (holder = gtk_widget_get_first_child (row); holder != NULL;
       holder = gtk_widget_get_next_sibling (holder))
    {
      GtkWidget *cell = gtk_widget_get_first_child (holder);

      if (FLG_IS_CELL (cell) && FLG_CELL (cell)->content.text != NULL)
        append_spoken (text, FLG_CELL (cell));
    }
  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL, text->str,
                                  -1);
  if (!self->spec->is_tree)
    return;
  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LEVEL,
                                  self->content.depth + 1, -1);
  if (self->content.expander == FLG_EXPANDER_NONE)
    gtk_accessible_reset_state (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_STATE_EXPANDED);
  else
    gtk_accessible_update_state (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_STATE_EXPANDED,
                                 self->content.expander == FLG_EXPANDER_OPEN, -1);
}

static void
flg_cell_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  FlgCell *self = FLG_CELL (widget);

  if (self->row != FLG_NONE && self->content.text == NULL && gtk_widget_get_mapped (widget))
    {
      self->spec->describe (self->owner, self->row, self->spec->id, &self->content);
      name_row (self);
    }

  if (self->content.text == NULL)
    return;

  if (self->layout == NULL)
    {
      self->layout = pango_layout_new (get_context (self));
      pango_layout_set_single_paragraph_mode (self->layout, TRUE);
    }
  width = MAX (width - get_text_start (self), 0);
  if (self->spec->n_chars == 0)
    show_name (self, width);
  else
    show_figure (self, width);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  pango_layout_get_text (self->layout), -1);
  gtk_widget_queue_draw (widget);
}

int
flg_cell_measure_chars (GtkWidget *widget, guint n_chars)
{
  PangoFontMetrics *metrics = pango_context_get_metrics (get_context (widget), NULL, NULL);
  int char_width = MAX (pango_font_metrics_get_approximate_char_width (metrics),
                        pango_font_metrics_get_approximate_digit_width (metrics));

  pango_font_metrics_unref (metrics);
  return PANGO_PIXELS_CEIL ((int) n_chars * char_width);
}

static int
measure_line (GtkWidget *widget)
{
  PangoFontMetrics *metrics = pango_context_get_metrics (get_context (widget), NULL, NULL);
  int height = pango_font_metrics_get_ascent (metrics) + pango_font_metrics_get_descent (metrics);

  pango_font_metrics_unref (metrics);
  return PANGO_PIXELS_CEIL (height);
}

static void
flg_cell_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                  int *natural, int *minimum_baseline, int *natural_baseline)
{
  guint n_chars = FLG_CELL (widget)->spec->n_chars;

  *minimum = *natural =
      orientation == GTK_ORIENTATION_HORIZONTAL
          ? flg_cell_measure_chars (widget, n_chars > 0 ? n_chars : MIN_NAME_CHARS)
          : measure_line (widget);
}

/* GTK does this only for a widget that has a context of its own. */
static void
flg_cell_system_setting_changed (GtkWidget *widget, GtkSystemSetting setting)
{
  GTK_WIDGET_CLASS (flg_cell_parent_class)->system_setting_changed (widget, setting);

  gtk_widget_queue_resize (widget);
}

static void
flg_cell_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (flg_cell_parent_class)->map (widget);

  if (FLG_CELL (widget)->content.text == NULL)
    gtk_widget_queue_allocate (widget);
}

static void
snapshot_branch (FlgCell *self, GtkSnapshot *snapshot, GdkRGBA color)
{
  int height = gtk_widget_get_height (GTK_WIDGET (self));
  int size = EXPANDER_WIDTH - 2;

  color.alpha *= (float) NOTE_ALPHA / G_MAXUINT16;
  if (count_skipped_levels (self) > 0)
    {
      g_autofree char *text = g_strdup_printf ("+%u", count_skipped_levels (self));
      g_autoptr (PangoLayout) layout = pango_layout_new (get_context (self));

      pango_layout_set_text (layout, text, -1);
      gtk_snapshot_append_layout (snapshot, layout, &color);
    }
  if (self->content.expander != FLG_EXPANDER_NONE)
    {
      g_autoptr (GtkIconPaintable) icon = gtk_icon_theme_lookup_icon (
          gtk_icon_theme_get_for_display (gtk_widget_get_display (GTK_WIDGET (self))),
          self->content.expander == FLG_EXPANDER_OPEN ? "pan-down-symbolic" : "pan-end-symbolic",
          NULL, size, gtk_widget_get_scale_factor (GTK_WIDGET (self)), GTK_TEXT_DIR_LTR, 0);

      gtk_snapshot_save (snapshot);
      gtk_snapshot_translate (snapshot,
                              &GRAPHENE_POINT_INIT (get_text_start (self) - EXPANDER_WIDTH,
                                                    floorf ((float) (height - size) / 2)));
      gtk_symbolic_paintable_snapshot_symbolic (GTK_SYMBOLIC_PAINTABLE (icon), snapshot, size, size,
                                                &color, 1);
      gtk_snapshot_restore (snapshot);
    }
}

static void
flg_cell_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  FlgCell *self = FLG_CELL (widget);
  int width = gtk_widget_get_width (widget), height = gtk_widget_get_height (widget);
  int text_width, text_height, x;
  GdkRGBA color;

  if (self->layout == NULL)
    return;

  flg_bar_snapshot (snapshot, self->content.bar, self->content.is_change, width, height);
  flg_compat_get_color (widget, &color);
  if (self->spec->is_tree)
    snapshot_branch (self, snapshot, color);
  pango_layout_get_pixel_size (self->layout, &text_width, &text_height);
  x = self->spec->n_chars == 0 ? get_text_start (self) : width - text_width;
  gtk_snapshot_translate (snapshot,
                          &GRAPHENE_POINT_INIT (x, floorf ((float) (height - text_height) / 2)));
  gtk_snapshot_append_layout (snapshot, self->layout, &color);
}

static void
on_pressed (GtkGesture *click, int n_presses, double x, double y, FlgCell *self)
{
  int end = get_text_start (self);

  if (self->content.expander == FLG_EXPANDER_NONE || x < end - EXPANDER_WIDTH || x >= end)
    return;
  gtk_gesture_set_state (click, GTK_EVENT_SEQUENCE_CLAIMED);
  gtk_widget_activate_action (GTK_WIDGET (self), "tree.toggle", "u", self->row);
}

static gboolean
flg_cell_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  FlgCell *self = FLG_CELL (widget);
  g_autofree char *folded = NULL;
  g_autofree char *text = NULL;

  if (self->content.text == NULL || !self->is_cut)
    return FALSE;

  folded = flg_signature_fold (self->content.text, MAX_TOOLTIP_CHARS);
  text = g_strjoin ("\n", folded, self->content.note, NULL);
  gtk_tooltip_set_text (tooltip, text);
  return TRUE;
}

static void
flg_cell_dispose (GObject *object)
{
  clear_content (FLG_CELL (object));

  G_OBJECT_CLASS (flg_cell_parent_class)->dispose (object);
}

static void
flg_cell_class_init (FlgCellClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = flg_cell_dispose;
  widget_class->map = flg_cell_map;
  widget_class->measure = flg_cell_measure;
  widget_class->query_tooltip = flg_cell_query_tooltip;
  widget_class->size_allocate = flg_cell_size_allocate;
  widget_class->snapshot = flg_cell_snapshot;
  widget_class->system_setting_changed = flg_cell_system_setting_changed;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_LABEL);

  figure_measured_signal = g_signal_new ("figure-measured", FLG_TYPE_CELL, G_SIGNAL_RUN_LAST, 0,
                                         NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_INT);
}

static void
flg_cell_init (FlgCell *self)
{
  self->row = FLG_NONE;
}

GtkWidget *
flg_cell_new (const FlgColumnSpec *spec, GtkColumnViewColumn *column, gpointer owner)
{
  FlgCell *self = g_object_new (FLG_TYPE_CELL, "has-tooltip", spec->n_chars == 0, NULL);

  self->spec = spec;
  self->column = column;
  self->owner = owner;
  if (spec->is_tree)
    {
      GtkGesture *click = gtk_gesture_click_new ();

      g_signal_connect (click, "pressed", G_CALLBACK (on_pressed), self);
      gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
    }
  return GTK_WIDGET (self);
}

void
flg_cell_set_row (FlgCell *self, FlgId row)
{
  gboolean had_text = self->content.text != NULL;

  self->row = row;
  clear_content (self);
  if (had_text)
    name_row (self);
  gtk_widget_queue_allocate (GTK_WIDGET (self));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

gboolean
flg_cell_cuts_figure (FlgCell *self)
{
  return self->spec->n_chars > 0 && self->layout != NULL && self->is_cut;
}

FlgId
flg_cell_get_row (FlgCell *self)
{
  return self->row;
}
