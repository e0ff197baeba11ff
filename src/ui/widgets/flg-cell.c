#include "config.h"

#include "flg-cell.h"

#include <glib/gi18n.h>
#include <math.h>

#include "flg-compat.h"
#include "flg-signature.h"
#include "flg-style.h"

#define MIN_NAME_CHARS 10
#define MAX_TOOLTIP_CHARS 600
#define MAX_SPOKEN_CHARS 4000
#define NOTE_ALPHA (G_MAXUINT16 * 7 / 10)
#define MIN_BAR_LENGTH 2
#define FIGURE_PADDING 3

/* Faint enough for text of either theme. */
static const GdkRGBA bar_color = { 0.21f, 0.52f, 0.89f, 0.25f };

struct _FlgCell
{
  GtkWidget parent_instance;

  const FlgColumnSpec *spec;
  gpointer owner;
  FlgId row;
  gboolean is_cut;
  FlgCellContent content; /* without text until it has been on screen */
  PangoLayout *layout;    /* of that text */
};

G_DEFINE_FINAL_TYPE (FlgCell, flg_cell, GTK_TYPE_WIDGET)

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
get_context (FlgCell *self)
{
  GtkWidget *list = gtk_widget_get_ancestor (GTK_WIDGET (self), GTK_TYPE_LIST_VIEW);

  return gtk_widget_get_pango_context (list != NULL ? list : GTK_WIDGET (self));
}

/* A figure keeps away from the end of its bar. */
static int
get_padding (FlgCell *self)
{
  return self->spec->n_chars > 0 ? FIGURE_PADDING : 0;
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
  g_autofree char *folded = flg_signature_shorten (self->content.text, n_fitting);
  g_autofree char *note = self->content.note != NULL
                              ? flg_signature_fold (self->content.note, MAX_TOOLTIP_CHARS)
                              : NULL;
  /* After a name that is cut, a note would show as a second ellipsis. */
  g_autofree char *text =
      g_strjoin ("  ", folded, g_str_has_suffix (folded, "…") ? NULL : note, NULL);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  PangoAttribute *dim = pango_attr_foreground_alpha_new (
      flg_style_get_look () & FLG_LOOK_HIGH_CONTRAST ? G_MAXUINT16 : NOTE_ALPHA);

  /* The count is rough, so a text that nearly fills the cell may be cut as well. */
  self->is_cut = !g_str_equal (folded, self->content.text)
                 || g_utf8_strlen (text, -1) * 5 > (glong) n_fitting * 4;
  dim->start_index = strlen (folded);
  pango_attr_list_insert (attributes, dim);
  pango_layout_set_text (self->layout, text, -1);
  pango_layout_set_attributes (self->layout, attributes);
}

static void
show_figure (FlgCell *self)
{
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  pango_attr_list_insert (attributes, pango_attr_font_features_new ("tnum"));
  pango_layout_set_text (self->layout, self->content.text, -1);
  pango_layout_set_attributes (self->layout, attributes);
  pango_layout_set_alignment (self->layout, PANGO_ALIGN_RIGHT);
}

static void
append_spoken (GString *text, FlgCell *self)
{
  g_autofree char *whole = flg_signature_fold (self->content.text, MAX_SPOKEN_CHARS);

  g_string_append_printf (text, "%s%s: %s", text->len > 0 ? "; " : "", _ (self->spec->title),
                          whole);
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
      pango_layout_set_ellipsize (self->layout, PANGO_ELLIPSIZE_END);
    }
  pango_layout_set_width (self->layout, MAX (width - get_padding (self), 0) * PANGO_SCALE);
  if (self->spec->n_chars == 0)
    show_name (self, width);
  else
    show_figure (self);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  pango_layout_get_text (self->layout), -1);
  gtk_widget_queue_draw (widget);
}

static void
flg_cell_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                  int *natural, int *minimum_baseline, int *natural_baseline)
{
  FlgCell *self = FLG_CELL (widget);
  PangoFontMetrics *metrics = pango_context_get_metrics (get_context (self), NULL, NULL);
  int n_chars = self->spec->n_chars > 0 ? (int) self->spec->n_chars : MIN_NAME_CHARS;
  int char_width = MAX (pango_font_metrics_get_approximate_char_width (metrics),
                        pango_font_metrics_get_approximate_digit_width (metrics));
  int line_height =
      pango_font_metrics_get_ascent (metrics) + pango_font_metrics_get_descent (metrics);

  pango_font_metrics_unref (metrics);
  *minimum = *natural = orientation == GTK_ORIENTATION_HORIZONTAL
                            ? PANGO_PIXELS_CEIL (n_chars * char_width) + get_padding (self)
                            : PANGO_PIXELS_CEIL (line_height);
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
flg_cell_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  FlgCell *self = FLG_CELL (widget);
  float width = (float) gtk_widget_get_width (widget),
        height = (float) gtk_widget_get_height (widget);
  float length = roundf (width * (float) MIN (self->content.bar, 1));

  if (length >= MIN_BAR_LENGTH)
    gtk_snapshot_append_color (snapshot, &bar_color,
                               &GRAPHENE_RECT_INIT (width - length, 0, length, height));
  if (self->layout != NULL)
    {
      GdkRGBA color;
      int text_height;

      flg_compat_get_color (widget, &color);
      pango_layout_get_pixel_size (self->layout, NULL, &text_height);
      gtk_snapshot_translate (
          snapshot, &GRAPHENE_POINT_INIT (0, floorf ((height - (float) text_height) / 2)));
      gtk_snapshot_append_layout (snapshot, self->layout, &color);
    }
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
}

static void
flg_cell_init (FlgCell *self)
{
  self->row = FLG_NONE;
}

GtkWidget *
flg_cell_new (const FlgColumnSpec *spec, gpointer owner)
{
  FlgCell *self = g_object_new (FLG_TYPE_CELL, "has-tooltip", spec->n_chars == 0, NULL);

  self->spec = spec;
  self->owner = owner;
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

FlgId
flg_cell_get_row (FlgCell *self)
{
  return self->row;
}
