#include "config.h"

#include "flg-figure.h"

#include <glib/gi18n.h>
#include <math.h>

#include "flg-drawn-graph.h"

double
flg_figure_snap (const FlgFigure *self, double length)
{
  return round (length * self->options->scale) / self->options->scale;
}

FlgViewport
flg_figure_make_viewport (const FlgFigure *self, double end)
{
  return (FlgViewport){
    .end = end,
    .width = self->width,
    .row_height = self->pen->row_height,
    .scroll = (double) self->options->skip_levels * self->pen->row_height,
    .scale = self->options->scale,
    .icicle = self->options->icicle,
  };
}

gboolean
flg_figure_check_depth (const FlgFigure *self, guint n_depths, GError **error)
{
  guint n_skipped = self->options->skip_levels;

  return n_skipped == 0 || n_skipped < n_depths
         || flg_fail (error, FLG_ERROR_USAGE,
                      _ ("No level is left to draw: the graph’s depth is %u"), n_depths);
}

FlgRowSize
flg_figure_measure_row (const FlgFigure *self, const FlgTree *tree, FlgViewport viewport, guint row)
{
  g_autoptr (GArray) boxes = g_array_new (FALSE, FALSE, sizeof (FlgBox));
  FlgRowSize size = { 0 };

  /* The scale must not change the answer. */
  viewport.scale = 1;
  flg_layout_add_row (tree, &viewport, self->options->skip_levels + row, boxes);
  for (guint i = 0; i < boxes->len; i++)
    {
      const FlgBox *box = &g_array_index (boxes, FlgBox, i);

      size.covered += box->right - box->left;
      size.widest = MAX (size.widest, box->right - box->left);
    }
  return size;
}

guint
flg_figure_count_named_rows (const FlgFigure *self, const FlgTree *tree, FlgViewport viewport,
                             guint max_rows)
{
  guint n_rows = 0;

  while (n_rows < max_rows
         && flg_figure_measure_row (self, tree, viewport, n_rows).widest >= FLG_NAMED_BOX_WIDTH)
    n_rows++;
  return n_rows;
}
