#include "config.h"

#include <glib/gi18n.h>

#include "flg-json-fields.h"
#include "flg-text-batch.h"
#include "flg-v8.h"

typedef struct
{
  FlgId name, url;
  guint32 line, column;
} CallFrame;

/* A node whose object has not ended yet. In the old layout, its children lie inside it. */
typedef struct
{
  FlgId row;
  guint first_link;
  gboolean has_id, has_parent, in_children;
  gint64 parent;
} OpenNode;

typedef struct
{
  FlgJson *json;
  FlgV8Frames *frames;
  FlgLinkedTree *tree;
  GArray *open;

  /* Of the last nodes, which have no frames yet. In place of a string, each holds 1 more than its
   * index in @texts, or 0. */
  GArray *waiting;
  FlgTextBatch texts;
} NodeReader;

/* The old layout has the keys of a call frame in the node itself. */
enum
{
  KEY_ID,
  KEY_CALL_FRAME,
  KEY_CHILDREN,
  KEY_PARENT,
  KEY_NAME,
  KEY_URL,
  KEY_LINE,
  KEY_COLUMN
};
static const char *const node_keys[] = {
  "id",  "callFrame",  "children",     "parent", "functionName",
  "url", "lineNumber", "columnNumber", NULL,
};

void
flg_v8_frames_init (FlgV8Frames *self, FlgBuilder *builder)
{
  *self = (FlgV8Frames){
    .builder = builder,
    .frames = g_array_new (FALSE, FALSE, sizeof (FlgId)),
    .root_name = flg_builder_add_string (builder, "(root)", -1),
    .idle_name = flg_builder_add_string (builder, "(idle)", -1),
  };
  flg_interner_init (&self->call_frames, sizeof (CallFrame));
}

void
flg_v8_frames_clear (FlgV8Frames *self)
{
  flg_interner_clear (&self->call_frames);
  g_array_unref (self->frames);
}

/* Only its place tells an anonymous function from the others. Names are not translated. */
static FlgId
name_anonymous (FlgBuilder *builder, const CallFrame *call_frame)
{
  const char *url = flg_builder_get_string (builder, call_frame->url), *slash = strrchr (url, '/');
  g_autoptr (GString) name = g_string_new ("(anonymous");

  if (call_frame->url != 0 || call_frame->line > 0)
    g_string_append_printf (name, " %s", slash != NULL && slash[1] != '\0' ? slash + 1 : url);
  if (call_frame->line > 0)
    g_string_append_printf (name, ":%u", call_frame->line);
  if (call_frame->line > 0 && call_frame->column > 0)
    g_string_append_printf (name, ":%u", call_frame->column);
  return flg_builder_add_string (builder, g_string_append_c (name, ')')->str, -1);
}

static FlgId
add_frame (FlgBuilder *builder, const CallFrame *call_frame)
{
  const char *url = flg_builder_get_string (builder, call_frame->url);
  g_autofree char *path =
      g_str_has_prefix (url, "file:") ? g_filename_from_uri (url, NULL, NULL) : NULL;
  FlgId file = path != NULL ? flg_builder_add_string (builder, path, -1) : call_frame->url;
  FlgId name = call_frame->name != 0 ? call_frame->name : name_anonymous (builder, call_frame);
  FlgFrame frame = { .line = call_frame->line };

  if (flg_builder_get_string (builder, name)[0] == '(')
    {
      FlgMethod method = { flg_builder_add_function (builder, name, name), 0, file, frame.line };
      FlgSpecialization whole = { flg_builder_add_method (builder, &method), name, FLG_NONE };

      frame.specialization = flg_builder_add_specialization (builder, &whole);
    }
  else
    frame.specialization = flg_builder_add_symbol (builder, name, 0, file, frame.line);
  return flg_builder_add_frame (builder, &frame);
}

static FlgId
find_frame (FlgV8Frames *self, const CallFrame *call_frame)
{
  FlgId index;

  if (call_frame->name == self->root_name)
    return FLG_NONE;

  index = flg_interner_add_child (&self->call_frames, call_frame->name, call_frame);
  if (index == self->frames->len)
    {
      FlgId frame = add_frame (self->builder, call_frame);

      g_array_append_val (self->frames, frame);
    }
  return g_array_index (self->frames, FlgId, index);
}

FlgId
flg_v8_frames_read (FlgV8Frames *self, FlgJson *json)
{
  CallFrame call_frame = { 0 };
  guint key;

  for (flg_json_enter_object (json); flg_json_next_known (json, node_keys + KEY_NAME, &key);)
    if (KEY_NAME + key == KEY_NAME)
      call_frame.name = flg_json_read_name (json, self->builder);
    else if (KEY_NAME + key == KEY_URL)
      call_frame.url = flg_json_read_name (json, self->builder);
    else if (KEY_NAME + key == KEY_LINE)
      call_frame.line = flg_json_read_line_number (json, 0);
    else
      call_frame.column = flg_json_read_line_number (json, 0);
  return find_frame (self, &call_frame);
}

static inline FlgId
get_first_waiting (const NodeReader *self)
{
  return self->tree->nodes->len - self->waiting->len;
}

static void
give_frames (NodeReader *self)
{
  FlgTextBatch *texts = &self->texts;
  guint n_texts = flg_text_batch_close (texts);

  flg_builder_add_strings (self->frames->builder, texts->texts, n_texts, texts->ids);
  flg_interner_prefetch_children (&self->frames->call_frames, texts->ids, n_texts);
  for (guint i = 0; i < self->waiting->len; i++)
    {
      FlgLinkedNode *node =
          &g_array_index (self->tree->nodes, FlgLinkedNode, get_first_waiting (self) + i);
      CallFrame call_frame = g_array_index (self->waiting, CallFrame, i);

      call_frame.name = call_frame.name > 0 ? texts->ids[call_frame.name - 1] : 0;
      call_frame.url = call_frame.url > 0 ? texts->ids[call_frame.url - 1] : 0;
      node->frame = find_frame (self->frames, &call_frame);
      node->idle = call_frame.name == self->frames->idle_name;
    }
  g_array_set_size (self->waiting, 0);
}

static FlgId
read_text (NodeReader *self)
{
  FlgSlice text;

  if (flg_json_take_null (self->json))
    return 0;
  text = flg_json_read_string (self->json);
  return text.size > 0 ? flg_text_batch_add (&self->texts, text) + 1 : 0;
}

static void
read_call_frame_member (NodeReader *self, FlgId row, guint key, int first_line)
{
  CallFrame *call_frame = &g_array_index (self->waiting, CallFrame, row - get_first_waiting (self));

  if (key == KEY_NAME)
    call_frame->name = read_text (self);
  else if (key == KEY_URL)
    call_frame->url = read_text (self);
  else if (key == KEY_LINE)
    call_frame->line = flg_json_read_line_number (self->json, first_line);
  else
    call_frame->column = flg_json_read_line_number (self->json, first_line);
}

static void
read_node_member (NodeReader *self, OpenNode *node, guint key)
{
  FlgJson *json = self->json;

  switch (key)
    {
    case KEY_ID:
      g_array_index (self->tree->nodes, FlgLinkedNode, node->row).id = flg_json_read_integer (json);
      node->has_id = TRUE;
      break;
    case KEY_CALL_FRAME:
      for (flg_json_enter_object (json); flg_json_next_known (json, node_keys + KEY_NAME, &key);)
        read_call_frame_member (self, node->row, KEY_NAME + key, 0);
      break;
    case KEY_CHILDREN:
      node->in_children = !flg_json_take_null (json);
      if (node->in_children)
        flg_json_enter_array (json);
      break;
    case KEY_PARENT:
      node->has_parent = !flg_json_take_null (json);
      node->parent = node->has_parent ? flg_json_read_integer (json) : 0;
      break;
    default:
      read_call_frame_member (self, node->row, key, 1);
    }
}

static void
open_node (NodeReader *self, FlgId parent)
{
  OpenNode node = { self->tree->nodes->len, .first_link = self->tree->links->len };

  flg_json_check_room (self->json, self->tree->nodes);
  flg_json_enter_object (self->json);
  g_array_append_vals (self->tree->nodes, &(FlgLinkedNode){ .parent = parent }, 1);
  g_array_append_vals (self->waiting, &(CallFrame){ 0 }, 1);
  g_array_append_val (self->open, node);
}

static void
close_node (NodeReader *self, const OpenNode *open)
{
  FlgLinkedNode *node = &g_array_index (self->tree->nodes, FlgLinkedNode, open->row);
  GArray *links = self->tree->links;

  if (!open->has_id)
    flg_json_fail (self->json, FLG_ERROR_INVALID, _ ("a node has no “id”"));

  /* The id may have come after the children. */
  for (guint i = open->first_link; node->parent == FLG_NONE && i < links->len; i++)
    g_array_index (links, FlgLink, i).parent = node->id;
  if (open->has_parent && node->parent == FLG_NONE)
    g_array_append_vals (links, &(FlgLink){ node->id, open->parent }, 1);
  g_array_set_size (self->open, self->open->len - 1);
}

static void
read_node (NodeReader *self)
{
  FlgJson *json = self->json;

  for (open_node (self, FLG_NONE); self->open->len > 0;)
    {
      OpenNode *node = &g_array_index (self->open, OpenNode, self->open->len - 1);
      guint key;

      if (!node->in_children && flg_json_next_known (json, node_keys, &key))
        read_node_member (self, node, key);
      else if (!node->in_children)
        close_node (self, node);
      else if (!flg_json_next_row (json, self->tree->links))
        node->in_children = FALSE;
      else if (self->open->len > 1 || flg_json_peek (json) == FLG_JSON_OBJECT)
        open_node (self, node->row);
      else
        g_array_append_vals (self->tree->links, &(FlgLink){ flg_json_read_integer (json) }, 1);
    }
  if (flg_text_batch_is_full (&self->texts))
    give_frames (self);
}

FlgV8Profile *
flg_v8_profile_new (void)
{
  FlgV8Profile *self = g_new0 (FlgV8Profile, 1);

  flg_linked_tree_init (&self->tree);
  self->samples = g_array_new (FALSE, FALSE, sizeof (gint64));
  self->times = g_array_new (FALSE, FALSE, sizeof (gint64));
  return self;
}

void
flg_v8_profile_free (FlgV8Profile *self)
{
  flg_linked_tree_clear (&self->tree);
  g_array_unref (self->samples);
  g_array_unref (self->times);
  g_free (self);
}

void
flg_v8_profile_read_times (FlgV8Profile *self, FlgJson *json)
{
  g_array_set_size (self->times, 0);
  for (flg_json_enter_array (json); flg_json_next_row (json, self->times);)
    {
      gint64 time = flg_json_read_microseconds (json);

      g_array_append_val (self->times, time);
    }
}

void
flg_v8_profile_read (FlgV8Profile *self, FlgJson *json, FlgV8Frames *frames)
{
  enum
  {
    NODES,
    HEAD,
    SAMPLES,
    START_TIME,
    TIME_DELTAS,
    TIMESTAMPS
  };
  static const char *const keys[] = { "nodes",      "head",       "samples", "startTime",
                                      "timeDeltas", "timestamps", NULL };
  g_autoptr (GArray) open = g_array_new (FALSE, FALSE, sizeof (OpenNode));
  g_autoptr (GArray) waiting = g_array_new (FALSE, FALSE, sizeof (CallFrame));
  NodeReader reader = { json, frames, &self->tree, open, waiting };
  guint key;

  flg_json_enter_object (json);
  while (flg_json_next_known (json, keys, &key))
    if (flg_json_take_null (json))
      continue;
    else if (key == NODES)
      for (flg_json_enter_array (json); flg_json_next_item (json);)
        read_node (&reader);
    else if (key == HEAD)
      read_node (&reader);
    else if (key == SAMPLES)
      flg_json_read_integers (json, self->samples);
    else if (key == START_TIME)
      self->start_time = flg_json_read_microseconds (json);
    else
      {
        flg_v8_profile_read_times (self, json);
        self->times_are_absolute = key == TIMESTAMPS;
      }
  give_frames (&reader);
  flg_text_batch_clear (&reader.texts);
}

static gboolean
check_lengths (const FlgV8Profile *self, GError **error)
{
  /* The old layout may add the time at which the recording ended. */
  return self->samples->len == self->times->len
         || (self->times_are_absolute && self->samples->len + 1 == self->times->len)
         || flg_fail (error, FLG_ERROR_INVALID,
                      _ ("the samples and their times differ in number: %u and %u"),
                      self->samples->len, self->times->len);
}

gboolean
flg_v8_profile_append (FlgV8Profile *self, const FlgV8Profile *chunk, GError **error)
{
  GArray *nodes = self->tree.nodes;
  guint first = nodes->len;

  if (MAX (first + chunk->tree.nodes->len, self->samples->len + chunk->samples->len) > FLG_MAX_ROWS)
    return flg_fail (error, FLG_ERROR_LIMIT, _ ("a list is longer than the limit of %d items"),
                     FLG_MAX_ROWS);

  g_array_append_vals (nodes, chunk->tree.nodes->data, chunk->tree.nodes->len);
  for (guint row = first; row < nodes->len; row++)
    if (g_array_index (nodes, FlgLinkedNode, row).parent != FLG_NONE)
      g_array_index (nodes, FlgLinkedNode, row).parent += first;
  g_array_append_vals (self->tree.links, chunk->tree.links->data, chunk->tree.links->len);
  g_array_append_vals (self->samples, chunk->samples->data, chunk->samples->len);
  g_array_append_vals (self->times, chunk->times->data, chunk->times->len);
  return check_lengths (self, error);
}

gboolean
flg_v8_profile_build (FlgV8Profile *self, FlgBuilder *builder, FlgId thread, guint metric,
                      GError **error)
{
  g_autoptr (GArray) samples = g_array_new (FALSE, FALSE, sizeof (FlgLinkedSample));
  gint64 time = self->start_time;

  if (!check_lengths (self, error) || !flg_linked_tree_resolve (&self->tree, builder, error))
    return FALSE;

  g_array_set_size (samples, self->samples->len);
  for (guint i = 0; i < samples->len; i++)
    {
      time = g_array_index (self->times, gint64, i) + (self->times_are_absolute ? 0 : time);
      if (ABS (time) > FLG_MAX_WEIGHT)
        return flg_fail (error, FLG_ERROR_LIMIT, _ ("a time is past the limit of 2^61"));
      g_array_index (samples, FlgLinkedSample, i) =
          (FlgLinkedSample){ time, g_array_index (self->samples, gint64, i) };
    }
  g_free (g_array_steal (self->samples, NULL));
  g_free (g_array_steal (self->times, NULL));
  return flg_linked_tree_add_samples (&self->tree, builder, samples, thread, metric, error);
}
