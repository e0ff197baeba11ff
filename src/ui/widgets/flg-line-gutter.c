#include "flg-line-gutter.h"

#include <math.h>

#include "flg-compat.h"
#include "flg-weight.h"

#define PADDING 6

/* Of times and sizes, the largest need not be the longest. */
#define UNIT_CHARS 7

/* Faint enough for text of either theme. */
static const GdkRGBA bar_color = { 0.21f, 0.52f, 0.89f, 0.3f };

struct _FlgLineGutter
{
  GtkSourceGutterRenderer parent_instance;

  gboolean shows_total;
  FlgLines *lines;
};

G_DEFINE_FINAL_TYPE (FlgLineGutter, flg_line_gutter, GTK_SOURCE_TYPE_GUTTER_RENDERER)

static gint64
get_weight (FlgLineGutter *self, const FlgLine *line)
{
  return self->shows_total ? line->total : line->self;
}

static PangoLayout *
lay_out_weight (FlgLineGutter *self, gint64 weight, int *width)
{
  const FlgMetric *metric = self->lines->forest->metric;
  gboolean is_whole = metric->unit == FLG_UNIT_COUNT && metric->decimals == 0;
  g_autofree char *text = flg_weight_format (metric, weight);
  g_autofree char *padded = g_strdup_printf ("%*s", is_whole ? 0 : UNIT_CHARS, text);
  PangoLayout *layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), padded);

  pango_layout_get_pixel_size (layout, width, NULL);
  return layout;
}

static void
flg_line_gutter_snapshot_line (GtkSourceGutterRenderer *renderer, GtkSnapshot *snapshot,
                               GtkSourceGutterLines *visible, guint line)
{
  FlgLineGutter *self = FLG_LINE_GUTTER (renderer);
  float width = (float) gtk_widget_get_width (GTK_WIDGET (self));
  g_autoptr (PangoLayout) layout = NULL;
  int y, height, text_width;
  gint64 weight;
  GdkRGBA color;
  float length;

  if (self->lines == NULL || line >= self->lines->n_lines)
    return;
  weight = get_weight (self, &self->lines->lines[line]);
  if (weight == 0)
    return;

  /* GtkSourceView deprecates it whatever the version floor, and its successor came in 5.18. */
  G_GNUC_BEGIN_IGNORE_DEPRECATIONS
  gtk_source_gutter_lines_get_line_yrange (
      visible, line, GTK_SOURCE_GUTTER_RENDERER_ALIGNMENT_MODE_CELL, &y, &height);
  G_GNUC_END_IGNORE_DEPRECATIONS
  length = roundf (width * (float) ABS (weight) / (float) get_weight (self, &self->lines->largest));
  gtk_snapshot_append_color (
      snapshot, &bar_color,
      &GRAPHENE_RECT_INIT (width - length, (float) y, length, (float) height));

  /* The gutter's own colour is as faint as a line number. */
  flg_compat_get_color (GTK_WIDGET (gtk_source_gutter_renderer_get_view (renderer)), &color);
  layout = lay_out_weight (self, weight, &text_width);
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot,
                          &GRAPHENE_POINT_INIT (width - (float) (text_width + PADDING), (float) y));
  gtk_snapshot_append_layout (snapshot, layout, &color);
  gtk_snapshot_restore (snapshot);
}

static void
flg_line_gutter_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                         int *natural, int *minimum_baseline, int *natural_baseline)
{
  FlgLineGutter *self = FLG_LINE_GUTTER (widget);
  int width = 0;

  if (orientation == GTK_ORIENTATION_HORIZONTAL && self->lines != NULL)
    g_object_unref (lay_out_weight (self, get_weight (self, &self->lines->largest), &width));
  *minimum = *natural = width + 2 * PADDING;
}

void
flg_line_gutter_set_lines (FlgLineGutter *self, FlgLines *lines)
{
  g_clear_pointer (&self->lines, flg_lines_unref);
  self->lines = lines != NULL ? flg_lines_ref (lines) : NULL;
  gtk_widget_queue_resize (GTK_WIDGET (self));
}

static void
flg_line_gutter_finalize (GObject *object)
{
  g_clear_pointer (&FLG_LINE_GUTTER (object)->lines, flg_lines_unref);

  G_OBJECT_CLASS (flg_line_gutter_parent_class)->finalize (object);
}

static void
flg_line_gutter_class_init (FlgLineGutterClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = flg_line_gutter_finalize;
  GTK_WIDGET_CLASS (klass)->measure = flg_line_gutter_measure;
  GTK_SOURCE_GUTTER_RENDERER_CLASS (klass)->snapshot_line = flg_line_gutter_snapshot_line;
}

static void
flg_line_gutter_init (FlgLineGutter *self)
{
}

FlgLineGutter *
flg_line_gutter_new (gboolean shows_total)
{
  FlgLineGutter *self = g_object_new (FLG_TYPE_LINE_GUTTER, NULL);

  self->shows_total = shows_total;
  return self;
}
