/* Finds lanes, and turns a set of them into a view's options and back. */

#include "flg-lanes.h"

#include <string.h>

/* Every lane is compared with every range of a list, so after this many only long runs become one.
 */
#define MAX_RANGES 64
#define MIN_RUN 3

static double
get_awake_share (const FlgLane *lane)
{
  gint64 whole = lane->awake + lane->asleep;

  return whole != 0 ? (double) lane->awake / (double) whole : -1;
}

static int
compare_weights (gconstpointer a, gconstpointer b, gpointer data)
{
  const FlgLane *lanes = data;
  gint64 x = lanes[*(const FlgId *) a].weight, y = lanes[*(const FlgId *) b].weight;

  return (x < y) - (x > y);
}

static int
compare_awake_shares (gconstpointer a, gconstpointer b, gpointer data)
{
  const FlgLane *lanes = data;
  double x = get_awake_share (&lanes[*(const FlgId *) a]);
  double y = get_awake_share (&lanes[*(const FlgId *) b]);

  return (x < y) - (x > y);
}

static gboolean
holds_text (const FlgLanes *self, FlgId lane, const char *folded_text)
{
  g_autofree char *id = flg_lanes_dup_id (self, lane);
  g_autofree char *words = g_strjoin (" ", id, flg_lanes_get_name (self, lane), NULL);
  g_autofree char *folded = g_utf8_casefold (words, -1);

  return strstr (folded, folded_text) != NULL;
}

GArray *
flg_lanes_list (const FlgLanes *self, const char *text, FlgLanesSort sort)
{
  GArray *list = g_array_new (FALSE, FALSE, sizeof (FlgId));
  g_autofree char *folded = g_utf8_casefold (text, -1);

  for (FlgId lane = 0; lane < self->n_lanes; lane++)
    if (*folded == '\0' || holds_text (self, lane, folded))
      g_array_append_val (list, lane);
  if (sort != FLG_LANES_BY_ID)
    g_array_sort_with_data (
        list, sort == FLG_LANES_BY_WEIGHT ? compare_weights : compare_awake_shares, self->lanes);
  return list;
}

static void
read_labels (const FlgLanes *self, const FlgView *view, guint8 *chosen)
{
  g_autoptr (GHashTable) wanted = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < view->labels->len; i++)
    g_hash_table_add (wanted, view->labels->pdata[i]);
  for (FlgId lane = 0; lane < self->n_lanes; lane++)
    {
      g_autofree char *id = flg_lanes_dup_id (self, lane);

      chosen[lane] = g_hash_table_contains (wanted, id);
    }
}

static void
read_list (const FlgLanes *self, const FlgView *view, guint8 *chosen)
{
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_auto (FlgFilter) filter = { 0 };
  const guint8 *rows;

  /* A view that is wrong chooses nothing, and whoever applies it gets the error. */
  flg_filter_init (&filter, view, self->profile, warnings, NULL);
  rows = self->kind == FLG_LANE_THREAD ? filter.threads : filter.tasks;
  for (FlgId lane = 0; lane < self->n_lanes; lane++)
    chosen[lane] = rows == NULL || rows[self->lanes[lane].row];
}

guint8 *
flg_lanes_read_choice (const FlgLanes *self, const FlgView *view)
{
  guint8 *chosen = g_new0 (guint8, self->n_lanes);

  if (self->kind == FLG_LANE_LABEL)
    read_labels (self, view, chosen);
  else
    read_list (self, view, chosen);
  return chosen;
}

/* Whether the lane's id can be an end of a range. */
static gboolean
is_numbered (const FlgLanes *self, FlgId lane)
{
  g_autofree char *id = NULL;

  if (self->kind == FLG_LANE_TASK)
    return TRUE;
  id = flg_lanes_dup_id (self, lane);
  return (id[0] != '0' || id[1] == '\0')
         && g_ascii_string_to_unsigned (id, 10, 0, G_MAXUINT64, NULL, NULL);
}

static void
append_id (GString *list, const char *separator, const FlgLanes *self, FlgId lane)
{
  g_autofree char *id = flg_lanes_dup_id (self, lane);

  g_string_append (list, separator);
  flg_filter_append_id (list, id);
}

/* Neighbours become a range, so that all but one of 100,000 tasks make a short list. */
static char *
write_list (const FlgLanes *self, const guint8 *chosen)
{
  guint n_ranges = 0;
  GString *list;

  if (self->n_lanes == 0 || memchr (chosen, FALSE, self->n_lanes) == NULL)
    return NULL;

  list = g_string_new (NULL);
  for (FlgId lane = 0; lane < self->n_lanes; lane++)
    {
      FlgId first = lane;

      if (!chosen[lane])
        continue;
      append_id (list, list->len > 0 ? "," : "", self, first);
      while (lane + 1 < self->n_lanes && chosen[lane + 1] && is_numbered (self, lane)
             && is_numbered (self, lane + 1))
        lane++;
      if (lane - first + 1 >= MIN_RUN
          && (n_ranges++ < MAX_RANGES || lane - first >= self->n_lanes / MAX_RANGES))
        append_id (list, "-", self, lane);
      else
        while (first < lane)
          append_id (list, ",", self, ++first);
    }
  return g_string_free (list, list->len == 0);
}

void
flg_lanes_write_choice (const FlgLanes *self, const guint8 *chosen, FlgView *view)
{
  if (self->kind != FLG_LANE_LABEL)
    {
      char **list = self->kind == FLG_LANE_THREAD ? &view->threads : &view->tasks;

      g_free (*list);
      *list = write_list (self, chosen);
      return;
    }

  g_ptr_array_set_size (view->labels, 0);
  for (FlgId lane = 0; lane < self->n_lanes; lane++)
    if (chosen[lane])
      g_ptr_array_add (view->labels, flg_lanes_dup_id (self, lane));
}
