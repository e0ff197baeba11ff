#include "flg-line-gutter.h"

#include "flg-bar.h"
#include "flg-compat.h"
#include "flg-content.h"

#define PADDING 6

/* Of times and sizes, the largest need not be the longest. */
#define UNIT_CHARS 7

struct _FlgLineGutter
{
  GtkSourceGutterRenderer parent_instance;

  FlgColumn column;
  FlgLines *lines;
};

G_DEFINE_FINAL_TYPE (FlgLineGutter, flg_line_gutter, GTK_SOURCE_TYPE_GUTTER_RENDERER)

static PangoLayout *
lay_out_weight (FlgLineGutter *self, gint64 weight, int *width)
{
  const FlgMetric *metric = self->lines->forest->metric;
  gboolean is_whole = metric->unit == FLG_UNIT_COUNT && metric->decimals == 0;
  int n_chars = UNIT_CHARS + flg_column_is_change (self->column);
  g_autofree char *text = flg_content_format_figure (metric, self->column, weight);
  g_autofree char *padded = g_strdup_printf ("%*s", is_whole ? 0 : n_chars, text);
  PangoLayout *layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), padded);

  pango_layout_get_pixel_size (layout, width, NULL);
  return layout;
}

static void
flg_line_gutter_snapshot_line (GtkSourceGutterRenderer *renderer, GtkSnapshot *snapshot,
                               GtkSourceGutterLines *visible, guint line)
{
  FlgLineGutter *self = FLG_LINE_GUTTER (renderer);
  int width = gtk_widget_get_width (GTK_WIDGET (self));
  g_autoptr (PangoLayout) layout = NULL;
  int y, height, text_width;
  gint64 weight;
  GdkRGBA color;

  if (self->lines == NULL || line >= self->lines->n_lines)
    return;
  weight = flg_lines_get (self->lines, line, self->column);
  if (weight == 0)
    return;

  /* GtkSourceView deprecates it whatever the version floor, and its successor came in 5.18. */
  G_GNUC_BEGIN_IGNORE_DEPRECATIONS
  gtk_source_gutter_lines_get_line_yrange (
      visible, line, GTK_SOURCE_GUTTER_RENDERER_ALIGNMENT_MODE_CELL, &y, &height);
  G_GNUC_END_IGNORE_DEPRECATIONS
  if (self->lines->base_lines == NULL || flg_column_is_change (self->column))
    flg_bar_snapshot (snapshot, (double) weight / (double) self->lines->largest[self->column],
                      flg_column_is_change (self->column), width - PADDING,
                      y + height - FLG_BAR_THICKNESS);

  /* The gutter's own colour is as faint as a line number. */
  flg_compat_get_color (GTK_WIDGET (gtk_source_gutter_renderer_get_view (renderer)), &color);
  layout = lay_out_weight (self, weight, &text_width);
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (width - text_width - PADDING, y));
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
    g_object_unref (lay_out_weight (self, self->lines->largest[self->column], &width));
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
flg_line_gutter_new (FlgColumn column)
{
  FlgLineGutter *self = g_object_new (FLG_TYPE_LINE_GUTTER, NULL);

  self->column = column;
  return self;
}
