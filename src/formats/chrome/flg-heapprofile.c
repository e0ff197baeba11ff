/* .heapprofile, from V8's sampling heap profiler. Its list of samples repeats what the tree says.
 */

#include "config.h"

#include <glib/gi18n.h>

#include "flg-json-tree.h"
#include "flg-v8.h"

typedef struct
{
  FlgId parent, frame, stack;
  gboolean has_frame;
  gint64 size;
} Node;

static void
read_member (FlgJson *json, FlgSlice key, gpointer row, gpointer frames)
{
  Node *node = row;

  if (flg_json_equals (key, "callFrame"))
    {
      node->frame = flg_v8_frames_read (frames, json);
      node->has_frame = TRUE;
    }
  else if (flg_json_equals (key, "selfSize"))
    {
      node->size = flg_json_read_scaled (json, 0);
      if (node->size < 0)
        flg_json_fail (json, FLG_ERROR_INVALID, _ ("a size is negative"));
    }
}

static gboolean
add_samples (GArray *nodes, FlgBuilder *builder, GError **error)
{
  FlgSample sample = FLG_SAMPLE_INIT;

  flg_format_add_metric (builder, "bytes", FLG_UNIT_BYTES, FLG_METRIC_ALLOCATION);
  for (guint i = 0; i < nodes->len; i++)
    {
      Node *node = &g_array_index (nodes, Node, i);

      if (!node->has_frame)
        return flg_fail (error, FLG_ERROR_INVALID, _ ("a node has no “callFrame”"));
      node->stack =
          node->parent != FLG_NONE ? g_array_index (nodes, Node, node->parent).stack : FLG_NONE;
      if (node->frame != FLG_NONE)
        node->stack = flg_builder_add_stack (builder, node->stack, node->frame);
      if (node->size == 0)
        continue;

      sample.stack = node->stack != FLG_NONE
                         ? node->stack
                         : flg_format_add_stand_in (builder, FLG_NAME_NO_FRAMES);
      if (!flg_builder_add_sample (builder, &sample, &node->size, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
find_head (FlgJson *json)
{
  static const char *const keys[] = { "head", NULL };
  guint key;

  return flg_json_next_known (json, keys, &key);
}

static gboolean
read_heapprofile (FlgInput *input, FlgBuilder *builder, GError **error)
{
  g_autoptr (GArray) nodes = g_array_new (FALSE, TRUE, sizeof (Node));
  g_auto (FlgV8Frames) frames = { 0 };
  g_auto (FlgJson) json = { 0 };

  flg_v8_frames_init (&frames, builder);
  flg_json_skip_title (input, builder);
  flg_json_init (&json, input);
  for (flg_json_enter_object (&json); find_head (&json);)
    flg_json_read_tree (&json, nodes, read_member, &frames);
  return flg_json_finish (&json, error) && add_samples (nodes, builder, error);
}

/* An old .cpuprofile has a head too. The children may come before the key that tells them apart,
 * and outlast @head, so the search goes down into them. */
static gboolean
sniff_heapprofile (const FlgHead *head)
{
  static const char *const keys[] = { "selfSize", "hitCount", "children", NULL };
  g_auto (FlgJson) json = { 0 };
  guint key;

  flg_json_init_head (&json, head);
  flg_json_enter_object (&json);
  if (!find_head (&json))
    return FALSE;

  for (flg_json_enter_object (&json); flg_json_next_known (&json, keys, &key);)
    {
      if (!g_str_equal (keys[key], "children"))
        return g_str_equal (keys[key], "selfSize");
      flg_json_enter_array (&json);
      if (flg_json_next_item (&json))
        flg_json_enter_object (&json);
    }
  return FALSE;
}

const FlgFormat flg_format_heapprofile = { "heapprofile", sniff_heapprofile, read_heapprofile };
