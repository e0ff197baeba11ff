#include "config.h"

#include "flg-drawn-graph.h"

#include <glib/gi18n.h>

#include "flg-box-name.h"
#include "flg-box-text.h"
#include "flg-caption.h"

#define N_DESCRIBED 5
#define MAX_NAME_CHARS 60

/* A box with a callee of this share of its width only leads to that. */
#define TRUNK_SHARE 0.8

typedef struct
{
  FlgId node;
  double width;
} NamedBox;

gboolean
flg_drawn_graph_get_node_rect (const FlgDrawnGraph *self, FlgId node, FlgRect *rect)
{
  const FlgTree *tree = self->scene->tree;

  if (tree->width[node] == 0)
    return FALSE;
  return self->lanes != NULL
             ? flg_lane_layout_get_node_rect (self->lanes, self->viewport, node, rect)
             : flg_layout_get_node_rect (tree, self->viewport, node, rect);
}

static void
add_rects (const FlgTree *tree, FlgViewport viewport, double top, GArray *rects)
{
  g_autoptr (GArray) boxes = NULL;

  viewport.scale = 1;
  boxes = flg_layout_list_boxes (tree, &viewport);
  for (guint i = 0; i < boxes->len; i++)
    {
      FlgRect rect = flg_layout_get_box_rect (tree, &viewport, &g_array_index (boxes, FlgBox, i));

      rect.y += top;
      g_array_append_val (rects, rect);
    }
}

GArray *
flg_drawn_graph_list_rects (const FlgDrawnGraph *self)
{
  GArray *rects = g_array_new (FALSE, FALSE, sizeof (FlgRect));

  if (self->lanes == NULL)
    add_rects (self->scene->tree, *self->viewport, 0, rects);
  for (guint i = 0; self->lanes != NULL && i < self->lanes->lines->len; i++)
    {
      const FlgLaneLine *line = flg_lane_layout_get_line (self->lanes, i);
      FlgViewport part;
      double top;

      if (line->y >= self->viewport->height)
        break;
      if (line->kind != FLG_LINE_LANE || line->n_rows == 0)
        {
          g_array_append_vals (rects, &(FlgRect){ 0, line->y, self->viewport->width, line->height },
                               1);
          continue;
        }
      part = flg_lane_layout_get_viewport (self->lanes, self->viewport, line, &top);
      add_rects (self->scene->tree, part, top, rects);
    }
  return rects;
}

/* How wide @node is drawn; 0 if that is too thin for a name. */
static double
measure_named (const FlgDrawnGraph *self, FlgId node)
{
  const FlgTree *tree = self->scene->tree;
  double left = flg_viewport_get_x (self->viewport, (double) tree->start[node]);
  double right =
      flg_viewport_get_x (self->viewport, (double) (tree->start[node] + tree->width[node]));
  double width = MIN (right, self->viewport->width) - MAX (left, 0);
  FlgRect rect;

  return width >= FLG_NAMED_BOX_WIDTH && flg_drawn_graph_get_node_rect (self, node, &rect) ? width
                                                                                           : 0;
}

static gboolean
is_trunk (const FlgDrawnGraph *self, const NamedBox *box)
{
  const FlgTree *tree = self->scene->tree;

  for (FlgId child = box->node + 1; child < tree->end[box->node]; child = tree->end[child])
    if (measure_named (self, child) >= TRUNK_SHARE * box->width)
      return TRUE;
  return FALSE;
}

static int
compare_widths (gconstpointer a, gconstpointer b)
{
  const NamedBox *first = a, *second = b;

  return (first->width < second->width) - (first->width > second->width);
}

static char *
dup_name (const FlgTree *tree, FlgId node)
{
  g_auto (FlgBoxName) name = flg_box_name_make (tree->profile, tree->frame[node], tree->level);

  return flg_caption_shorten (name.full != NULL ? name.full : name.brief, MAX_NAME_CHARS);
}

char *
flg_drawn_graph_describe (const FlgDrawnGraph *self)
{
  const FlgTree *tree = self->scene->tree;
  g_autoptr (GArray) boxes = g_array_new (FALSE, FALSE, sizeof (NamedBox));
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GString) list = g_string_new (NULL);

  for (FlgId node = 0; node < tree->n_nodes; node++)
    {
      NamedBox box = { node, measure_named (self, node) };

      if (box.width > 0 && !is_trunk (self, &box))
        g_array_append_val (boxes, box);
    }
  g_array_sort (boxes, compare_widths);

  for (guint i = 0; i < boxes->len && g_hash_table_size (names) < N_DESCRIBED; i++)
    {
      FlgId node = g_array_index (boxes, NamedBox, i).node;
      g_autofree char *name = dup_name (tree, node);
      g_autofree char *value = flg_box_text_format_value (tree, node);

      if (g_hash_table_add (names, g_strdup (name)))
        flg_caption_append_item (list, name, MAX_NAME_CHARS, value);
    }
  /* Translators: as in “Widest frames that branch or end: sort! (86 ms), print (22 ms).” */
  return list->len > 0 ? g_strdup_printf (_ ("Widest frames that branch or end: %s."), list->str)
                       : NULL;
}
