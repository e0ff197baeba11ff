#include "config.h"

#include "flg-cell.h"

#include <glib/gi18n.h>
#include <math.h>

#include "flg-signature.h"
#include "flg-style.h"

#define MIN_NAME_CHARS 10
#define MAX_TOOLTIP_CHARS 600
#define MAX_SPOKEN_CHARS 4000
#define NOTE_ALPHA (G_MAXUINT16 * 7 / 10)
#define MIN_BAR_LENGTH 2

/* Faint enough for text of either theme. */
static const GdkRGBA bar_color = { 0.21f, 0.52f, 0.89f, 0.25f };

struct _FlgCell
{
  GtkWidget parent_instance;

  GtkInscription *inscription;
  const FlgColumnSpec *spec;
  gpointer owner;
  FlgId row;
  gboolean is_cut;
  FlgCellContent content; /* without text until it has been on screen */
};

G_DEFINE_FINAL_TYPE (FlgCell, flg_cell, GTK_TYPE_WIDGET)

static void
clear_content (FlgCell *self)
{
  g_free (self->content.text);
  g_free (self->content.note);
  self->content = (FlgCellContent){ 0 };
}

static guint
count_fitting_chars (FlgCell *self, int width)
{
  PangoFontMetrics *metrics =
      pango_context_get_metrics (gtk_widget_get_pango_context (GTK_WIDGET (self)), NULL, NULL);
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
  gtk_inscription_set_text (self->inscription, text);
  gtk_inscription_set_attributes (self->inscription, attributes);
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

  if (self->content.text != NULL && self->spec->n_chars == 0)
    show_name (self, width);
  else
    gtk_inscription_set_text (self->inscription, self->content.text);
  gtk_widget_allocate (GTK_WIDGET (self->inscription), width, height, baseline, NULL);
}

static void
flg_cell_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                  int *natural, int *minimum_baseline, int *natural_baseline)
{
  gtk_widget_measure (GTK_WIDGET (FLG_CELL (widget)->inscription), orientation, for_size, minimum,
                      natural, minimum_baseline, natural_baseline);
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
  gtk_widget_snapshot_child (widget, GTK_WIDGET (self->inscription), snapshot);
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
  FlgCell *self = FLG_CELL (object);

  if (self->inscription != NULL)
    gtk_widget_unparent (GTK_WIDGET (g_steal_pointer (&self->inscription)));
  clear_content (self);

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
}

static void
flg_cell_init (FlgCell *self)
{
  self->row = FLG_NONE;
  self->inscription = GTK_INSCRIPTION (gtk_inscription_new (NULL));
  gtk_inscription_set_text_overflow (self->inscription, GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END);
  gtk_widget_set_parent (GTK_WIDGET (self->inscription), GTK_WIDGET (self));
}

GtkWidget *
flg_cell_new (const FlgColumnSpec *spec, gpointer owner)
{
  FlgCell *self = g_object_new (FLG_TYPE_CELL, "has-tooltip", spec->n_chars == 0, NULL);

  self->spec = spec;
  self->owner = owner;
  gtk_inscription_set_min_chars (self->inscription,
                                 spec->n_chars > 0 ? spec->n_chars : MIN_NAME_CHARS);
  if (spec->n_chars > 0)
    {
      gtk_inscription_set_xalign (self->inscription, 1);
      gtk_widget_add_css_class (GTK_WIDGET (self), "numeric");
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
}

FlgId
flg_cell_get_row (FlgCell *self)
{
  return self->row;
}
