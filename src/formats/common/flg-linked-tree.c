#include "config.h"

#include <glib/gi18n.h>

#include "flg-linked-tree.h"

/* In place of a node's stack. */
#define UNRESOLVED (FLG_NONE - 1)
#define RESOLVING (FLG_NONE - 2)

void
flg_linked_tree_init (FlgLinkedTree *self)
{
  *self = (FlgLinkedTree){ g_array_new (FALSE, FALSE, sizeof (FlgLinkedNode)),
                           g_array_new (FALSE, FALSE, sizeof (FlgLink)) };
  flg_id_map_init (&self->rows);
}

void
flg_linked_tree_clear (FlgLinkedTree *self)
{
  g_array_unref (self->nodes);
  g_array_unref (self->links);
  flg_id_map_clear (&self->rows);
}

static inline FlgLinkedNode *
get_node (const FlgLinkedTree *self, FlgId row)
{
  return &g_array_index (self->nodes, FlgLinkedNode, row);
}

static inline guint64
count_from_first (const FlgLinkedTree *self, gint64 id)
{
  return (guint64) id - (guint64) get_node (self, 0)->id;
}

static FlgId
find_row (FlgLinkedTree *self, gint64 id)
{
  if (!self->ids_count_up)
    return *flg_id_map_reach (&self->rows, id);
  return count_from_first (self, id) < self->nodes->len ? count_from_first (self, id) : FLG_NONE;
}

static gboolean
index_nodes (FlgLinkedTree *self, GError **error)
{
  self->ids_count_up = self->nodes->len > 0;
  for (FlgId row = 0; row < self->nodes->len; row++)
    {
      get_node (self, row)->stack = UNRESOLVED;
      self->ids_count_up &= count_from_first (self, get_node (self, row)->id) == row;
    }

  for (FlgId row = 0; !self->ids_count_up && row < self->nodes->len; row++)
    {
      FlgId *known = flg_id_map_reach (&self->rows, get_node (self, row)->id);

      if (*known != FLG_NONE)
        return flg_fail (error, FLG_ERROR_INVALID, _ ("two nodes have the id %lld"),
                         (long long) get_node (self, row)->id);
      *known = row;
    }
  return TRUE;
}

static gboolean
follow_links (FlgLinkedTree *self, FlgBuilder *builder, GError **error)
{
  long long first_missing = 0;
  guint n_broken = 0;

  for (guint i = 0; i < self->links->len; i++)
    {
      FlgLink link = g_array_index (self->links, FlgLink, i);
      FlgId child = find_row (self, link.child), parent = find_row (self, link.parent);

      if (child == FLG_NONE || parent == FLG_NONE)
        {
          if (n_broken++ == 0)
            first_missing = child == FLG_NONE ? link.child : link.parent;
        }
      else if (get_node (self, child)->parent == FLG_NONE)
        get_node (self, child)->parent = parent;
      else if (get_node (self, child)->parent != parent)
        return flg_fail (error, FLG_ERROR_INVALID, _ ("node %lld has two parents"),
                         (long long) link.child);
    }

  if (n_broken > 0)
    flg_builder_warn (builder,
                      ngettext ("Skipped %u link to the missing node %lld",
                                "Skipped %u links to missing nodes, the first to node %lld",
                                n_broken),
                      n_broken, first_missing);
  return TRUE;
}

/* Climbs to a node that has its stack, and hands stacks down from there. @path is scratch. */
static gboolean
resolve_node (FlgLinkedTree *self, FlgBuilder *builder, FlgId row, GArray *path, GError **error)
{
  FlgId stack;

  g_array_set_size (path, 0);
  for (; row != FLG_NONE && get_node (self, row)->stack == UNRESOLVED;
       row = get_node (self, row)->parent)
    {
      get_node (self, row)->stack = RESOLVING;
      g_array_append_val (path, row);
    }
  stack = row != FLG_NONE ? get_node (self, row)->stack : FLG_NONE;
  if (stack == RESOLVING)
    return flg_fail (error, FLG_ERROR_INVALID, _ ("node %lld is its own ancestor"),
                     (long long) get_node (self, row)->id);

  for (guint i = path->len; i > 0; i--)
    {
      FlgLinkedNode *node = get_node (self, g_array_index (path, FlgId, i - 1));

      if (node->frame != FLG_NONE)
        stack = flg_builder_add_stack (builder, stack, node->frame);
      node->stack = stack;
    }
  return TRUE;
}

gboolean
flg_linked_tree_resolve (FlgLinkedTree *self, FlgBuilder *builder, GError **error)
{
  g_autoptr (GArray) path = g_array_new (FALSE, FALSE, sizeof (FlgId));

  if (!index_nodes (self, error) || !follow_links (self, builder, error))
    return FALSE;
  g_free (g_array_steal (self->links, NULL));

  for (FlgId row = 0; row < self->nodes->len; row++)
    if (!resolve_node (self, builder, row, path, error))
      return FALSE;
  return flg_builder_check (builder, error);
}

/* Also compares samples, which begin with their time. */
static int
compare_times (gconstpointer a, gconstpointer b)
{
  gint64 first = *(const gint64 *) a, second = *(const gint64 *) b;

  return (first > second) - (first < second);
}

static void
sort_times (GArray *rows)
{
  gsize size = g_array_get_element_size (rows);

  for (gsize i = 1; i < rows->len; i++)
    if (compare_times (rows->data + (i - 1) * size, rows->data + i * size) > 0)
      {
        g_array_sort (rows, compare_times);
        return;
      }
}

static inline gint64
get_gap (const GArray *samples, guint index)
{
  const FlgLinkedSample *sample = &g_array_index (samples, FlgLinkedSample, index);

  return sample[1].time - sample[0].time;
}

static gint64
find_median_gap (const GArray *samples)
{
  g_autoptr (GArray) gaps = g_array_new (FALSE, FALSE, sizeof (gint64));
  gint64 low, high;

  if (samples->len < 2)
    return 0;
  g_array_set_size (gaps, samples->len - 1);
  for (guint i = 0; i < gaps->len; i++)
    g_array_index (gaps, gint64, i) = get_gap (samples, i);
  sort_times (gaps);
  low = g_array_index (gaps, gint64, (gaps->len - 1) / 2);
  high = g_array_index (gaps, gint64, gaps->len / 2);
  return low + (high - low) / 2;
}

static void
warn_about_samples (FlgBuilder *builder, guint n_samples, guint n_lost, long long first_lost)
{
  if (n_samples == 1)
    flg_builder_warn (builder, _ ("A thread has only one sample, whose length is unknown"));
  if (n_lost > 0)
    flg_builder_warn (
        builder,
        ngettext ("%u sample names the missing node %lld, and is shown as %s",
                  "%u samples name missing nodes, the first node %lld, and are shown as %s",
                  n_lost),
        n_lost, first_lost, FLG_NAME_UNKNOWN);
}

static inline FlgId
get_stack (FlgLinkedTree *self, FlgBuilder *builder, FlgId row)
{
  if (row != FLG_NONE && get_node (self, row)->stack != FLG_NONE)
    return get_node (self, row)->stack;
  return flg_format_add_stand_in (builder, row == FLG_NONE ? FLG_NAME_UNKNOWN : FLG_NAME_NO_FRAMES);
}

FlgId
flg_linked_tree_find_stack (FlgLinkedTree *self, FlgBuilder *builder, gint64 node)
{
  return get_stack (self, builder, find_row (self, node));
}

gboolean
flg_linked_tree_add_samples (FlgLinkedTree *self, FlgBuilder *builder, GArray *samples,
                             FlgId thread, guint metric, GError **error)
{
  gint64 weights[FLG_MAX_METRICS] = { 0 }, median_gap, first_lost = 0;
  FlgSample sample = FLG_SAMPLE_INIT;
  guint n_lost = 0;

  sort_times (samples);
  median_gap = find_median_gap (samples);
  sample.thread = thread;
  for (guint i = 0; i < samples->len; i++)
    {
      FlgLinkedSample taken = g_array_index (samples, FlgLinkedSample, i);
      FlgId row = find_row (self, taken.node);

      if (row == FLG_NONE && n_lost++ == 0)
        first_lost = taken.node;
      sample.time = taken.time;
      sample.idle = row != FLG_NONE && get_node (self, row)->idle;
      sample.stack = get_stack (self, builder, row);

      weights[metric] = i + 1 < samples->len ? get_gap (samples, i) : median_gap;
      if (!flg_builder_add_sample (builder, &sample, weights, error))
        return FALSE;
      self->busy_time += sample.idle ? 0 : weights[metric];
    }
  warn_about_samples (builder, samples->len, n_lost, first_lost);
  return TRUE;
}
