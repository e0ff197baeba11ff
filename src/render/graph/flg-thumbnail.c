#include "config.h"

#include "flg-thumbnail.h"

#include <glib/gi18n.h>
#include <math.h>

#include "flg-output.h"
#include "flg-painter.h"

/* Larger thumbnails are this one magnified, so that all look alike. */
#define LOGICAL_SIZE 256

#define MIN_ROWS 6
#define MAX_ROWS 42
#define MIN_ROW_PIXELS 3

/* Rows that cover less of the width are only the tips of spikes, and may be cut off. */
#define MIN_ROW_COVERAGE 0.04

static double
measure_coverage (const FlgTree *tree, const FlgViewport *viewport, guint depth)
{
  g_autoptr (GArray) boxes = g_array_new (FALSE, FALSE, sizeof (FlgBox));
  int covered = 0;

  flg_layout_add_row (tree, viewport, depth, boxes);
  for (guint i = 0; i < boxes->len; i++)
    covered += g_array_index (boxes, FlgBox, i).right - g_array_index (boxes, FlgBox, i).left;
  return covered / (viewport->width * viewport->scale);
}

/* With a row to spare above the flames. */
static guint
count_rows (const FlgTree *tree, const FlgViewport *viewport)
{
  guint n_depths =
      flg_layout_count_lane_depths (tree, viewport->lane, viewport->start, viewport->end);
  guint n_rows = 0;

  while (n_rows < MIN (n_depths, MAX_ROWS)
         && measure_coverage (tree, viewport, n_rows) >= MIN_ROW_COVERAGE)
    n_rows++;
  return MAX (n_rows + 1, MIN_ROWS);
}

/* Returns NULL for a tree without lanes. */
static const FlgTreeLane *
find_busiest_lane (const FlgTree *tree)
{
  const FlgTreeLane *busiest = NULL;

  for (guint i = 0; i < tree->n_lanes; i++)
    if (busiest == NULL || tree->lanes[i].total > busiest->total)
      busiest = &tree->lanes[i];
  return busiest;
}

static void
paint (cairo_t *cr, FlgTree *tree, int size)
{
  PangoContext *context = pango_cairo_create_context (cr);
  g_autoptr (FlgPen) pen = flg_pen_new (context, 1, PANGO_WEIGHT_NORMAL, FLG_LOOK_LIGHT);
  g_autoptr (FlgColors) colors = flg_colors_new (tree, FLG_COLOR_AUTO);
  double scale = MAX (1, (double) size / LOGICAL_SIZE);
  FlgViewport viewport = {
    .end = (double) MAX (tree->extent, 1),
    .width = size / scale,
    .height = size / scale,
    .scale = scale,
    .lane = find_busiest_lane (tree),
  };

  g_object_unref (context);
  viewport.row_height =
      MAX (floor ((double) size / count_rows (tree, &viewport)), MIN_ROW_PIXELS) / scale;
  flg_set_source (cr, pen->palette->background);
  cairo_paint (cr);
  cairo_scale (cr, scale, scale);
  flg_paint_boxes (cr, pen, &(FlgScene){ tree, colors, FLG_LABELS_NONE }, &viewport);
}

static cairo_status_t
write_bytes (void *output, const unsigned char *data, unsigned int length)
{
  flg_output_write (output, data, length);
  return CAIRO_STATUS_SUCCESS;
}

gboolean
flg_thumbnail_save (FlgTree *tree, int size, GFile *file, GError **error)
{
  g_autoptr (FlgOutput) output = flg_output_new (file, FALSE, NULL);
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, size, size);
  cairo_t *cr = cairo_create (surface);
  cairo_status_t status;

  paint (cr, tree, size);
  status = cairo_status (cr);
  if (status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_write_to_png_stream (surface, write_bytes, output);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);

  if (status == CAIRO_STATUS_SUCCESS)
    return flg_output_commit (output, error);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("Cannot draw the image: %s"),
               cairo_status_to_string (status));
  return FALSE;
}
