/* The web page that ProfileCanvas.jl saves. Its script hands the viewer a JSON object of trees:
 * one for each thread and "all" for their sum, or "size" and "count" for allocations. */

#include "config.h"

#include <glib/gi18n.h>

#include "flg-json-tree.h"
#include "flg-julia-samples.h"

#define VIEWER_CALL "new ProfileCanvas.ProfileViewer("

enum
{
  FLAG_DISPATCH = 1 << 0,
  FLAG_GC = 1 << 1,
};

typedef struct
{
  FlgId parent, stack, name, path;
  guint32 line, flags;
  gint64 count;
  gint64 rest;     /* the count, less those of the children */
  guint n_doubted; /* children whose counts cannot be trusted */
} Node;

typedef struct
{
  FlgId name;
  guint first, end; /* among the nodes */
} Tree;

typedef struct
{
  FlgBuilder *builder;
  GArray *nodes, *trees;
  guint n_overfull, n_undivided;
} Reader;

static Node *
get_node (const Reader *self, guint row)
{
  return &g_array_index (self->nodes, Node, row);
}

static void
read_member (FlgJson *json, FlgSlice key, gpointer row, gpointer builder)
{
  Node *node = row;

  if (flg_json_equals (key, "func"))
    node->name = flg_json_read_name (json, builder);
  else if (flg_json_equals (key, "path"))
    node->path = flg_json_read_name (json, builder);
  else if (flg_json_equals (key, "line"))
    node->line = flg_json_read_line_number (json, 1);
  else if (flg_json_equals (key, "flags"))
    node->flags = flg_json_read_integer (json) & (FLAG_DISPATCH | FLAG_GC);
  else if (flg_json_equals (key, "count"))
    {
      node->count = node->rest = flg_json_read_integer (json);
      if (node->count < 0 || node->count > FLG_MAX_WEIGHT)
        flg_json_fail (json, FLG_ERROR_INVALID, _ ("a count is negative, or past 2^61"));
    }
}

/* Uses up @input to the end of the next @text. */
static gboolean
skip_past (FlgInput *input, const char *text)
{
  for (;;)
    {
      FlgSlice bytes = flg_input_peek (input, FLG_HEAD_SIZE);
      const char *found = g_strstr_len (bytes.data, (gssize) bytes.size, text);

      if (found != NULL)
        flg_input_skip (input, found - bytes.data + strlen (text));
      if (found != NULL || bytes.size < FLG_HEAD_SIZE)
        return found != NULL;
      flg_input_skip (input, bytes.size - strlen (text));
    }
}

static gboolean
read_trees (Reader *self, FlgInput *input, GError **error)
{
  g_auto (FlgJson) json = { 0 };
  FlgSlice key;

  if (!skip_past (input, VIEWER_CALL) || !skip_past (input, ","))
    return flg_fail (error, FLG_ERROR_TRUNCATED, _ ("the page ends before its profile begins"));

  flg_json_init (&json, input);
  for (flg_json_enter_object (&json); flg_json_next_member (&json, &key);)
    {
      Tree tree = { flg_builder_add_slice (self->builder, key), self->nodes->len };

      flg_json_read_tree (&json, self->nodes, read_member, self->builder);
      tree.end = self->nodes->len;
      g_array_append_val (self->trees, tree);
    }
  return flg_json_check (&json, error);
}

static const Tree *
find_tree (const Reader *self, const char *name)
{
  for (guint i = 0; i < self->trees->len; i++)
    {
      const Tree *tree = &g_array_index (self->trees, Tree, i);

      if (g_str_equal (flg_builder_get_string (self->builder, tree->name), name))
        return tree;
    }
  return NULL;
}

/* In an allocation profile, a leaf names the type of what was allocated. */
static gboolean
is_type (const Node *node)
{
  return node->path == 0 && node->flags == FLAG_GC;
}

static FlgId
add_frame (FlgBuilder *builder, const Node *node, gboolean of_allocations)
{
  const char *name = flg_builder_get_string (builder, node->name);
  const char *path = flg_builder_get_string (builder, node->path);
  FlgFlags flags = (node->flags & FLAG_DISPATCH ? FLG_FLAG_DISPATCH : 0)
                   | (node->flags & FLAG_GC ? FLG_FLAG_GC : 0);
  g_autofree char *type = NULL;
  FlgJuliaFrame frame;

  /* PProf.jl's name for it, so that the two can be compared. */
  if (of_allocations && is_type (node))
    {
      type = g_strconcat ("Alloc: ", name, NULL);
      name = type;
      flags = 0;
    }
  if (flg_julia_guess_native (name, path, node->line))
    flags |= FLG_FLAG_NATIVE;
  frame = flg_julia_frame_make (builder, name, path, node->line, flags);
  return flg_builder_add_frame (builder, &frame.frame);
}

static void
take_from (Node *parent, gint64 count)
{
  parent->rest = MAX (parent->rest - count, -FLG_MAX_WEIGHT);
}

static void
subtract_children (Reader *self, const Tree *tree)
{
  for (guint i = tree->first + 1; i < tree->end; i++)
    take_from (get_node (self, get_node (self, i)->parent), get_node (self, i)->count);
}

static gboolean
is_doubted (const Reader *self, guint row)
{
  return is_type (get_node (self, row)) && get_node (self, row)->parent != row - 1;
}

/* ProfileCanvas starts a type's size at all that its caller has allocated so far, which is right
 * only for a first child. One other type is what remains; several cannot be told apart. */
static void
correct_sizes (Reader *self, const Tree *tree)
{
  for (guint i = tree->first + 1; i < tree->end; i++)
    {
      Node *parent = get_node (self, get_node (self, i)->parent);

      if (is_doubted (self, i) && (parent->rest < 0 || parent->n_doubted > 0))
        {
          parent->n_doubted++;
          parent->rest = MIN (parent->rest + get_node (self, i)->count, parent->count);
        }
    }

  for (guint i = tree->first + 1; i < tree->end; i++)
    {
      Node *node = get_node (self, i), *parent = get_node (self, node->parent);

      if (is_doubted (self, i) && parent->n_doubted > 0)
        {
          node->rest = parent->n_doubted == 1 ? MAX (parent->rest, 0) : 0;
          take_from (parent, node->rest);
          self->n_undivided += parent->n_doubted > 1;
        }
    }
}

static gboolean
add_tree (Reader *self, const Tree *tree, FlgId thread, guint metric, gboolean of_allocations,
          GError **error)
{
  FlgSample sample = FLG_SAMPLE_INIT;
  gint64 weights[2] = { 0 };

  sample.thread = thread;
  for (guint i = tree->first; i < tree->end; i++)
    {
      Node *node = get_node (self, i);

      node->stack =
          i == tree->first
              ? FLG_NONE
              : flg_builder_add_stack (self->builder, get_node (self, node->parent)->stack,
                                       add_frame (self->builder, node, of_allocations));
      self->n_overfull += node->rest < 0;
      if (node->rest <= 0)
        continue;

      sample.stack = node->stack != FLG_NONE
                         ? node->stack
                         : flg_format_add_stand_in (self->builder, FLG_NAME_NO_JULIA_FRAMES);
      weights[metric] = node->rest;
      if (!flg_builder_add_sample (self->builder, &sample, weights, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
add_allocations (Reader *self, const Tree *sizes, const Tree *counts, GError **error)
{
  guint size = flg_format_add_metric (self->builder, "size", FLG_UNIT_BYTES, FLG_METRIC_ALLOCATION);
  guint count =
      flg_format_add_metric (self->builder, "allocs", FLG_UNIT_COUNT, FLG_METRIC_ALLOCATION);

  correct_sizes (self, sizes);
  if (self->n_undivided > 0)
    flg_builder_warn (self->builder,
                      _ ("ProfileCanvas saves wrong sizes for the types that share a line. Those "
                         "bytes count towards the line itself"));
  return add_tree (self, sizes, FLG_NONE, size, TRUE, error)
         && add_tree (self, counts, FLG_NONE, count, TRUE, error);
}

static gboolean
threads_add_up (const Reader *self, const Tree *all)
{
  gint64 missing = get_node (self, all->first)->count;

  for (guint i = 0; i < self->trees->len && missing >= 0; i++)
    if (&g_array_index (self->trees, Tree, i) != all)
      missing -= get_node (self, g_array_index (self->trees, Tree, i).first)->count;
  return missing == 0;
}

static gboolean
add_threads (Reader *self, GError **error)
{
  const Tree *all = find_tree (self, "all");
  guint metric = flg_format_add_metric (self->builder, "samples", FLG_UNIT_COUNT, FLG_METRIC_CPU);

  if (all != NULL && !threads_add_up (self, all))
    return add_tree (self, all, FLG_NONE, metric, FALSE, error);

  for (guint i = 0; i < self->trees->len; i++)
    {
      const Tree *tree = &g_array_index (self->trees, Tree, i);

      if (tree != all && get_node (self, tree->first)->count > 0
          && !add_tree (self, tree, flg_builder_add_thread (self->builder, tree->name, 0), metric,
                        FALSE, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
read_profilecanvas (FlgInput *input, FlgBuilder *builder, GError **error)
{
  g_autoptr (GArray) nodes = g_array_new (FALSE, TRUE, sizeof (Node));
  g_autoptr (GArray) trees = g_array_new (FALSE, FALSE, sizeof (Tree));
  Reader self = { builder, nodes, trees };
  const Tree *sizes, *counts;

  if (!read_trees (&self, input, error))
    return FALSE;
  for (guint i = 0; i < trees->len; i++)
    subtract_children (&self, &g_array_index (trees, Tree, i));

  sizes = find_tree (&self, "size");
  counts = find_tree (&self, "count");
  if (sizes != NULL && counts != NULL ? !add_allocations (&self, sizes, counts, error)
                                      : !add_threads (&self, error))
    return FALSE;

  if (self.n_overfull > 0)
    flg_builder_warn (builder,
                      ngettext ("Widened %u frame that is narrower than its children",
                                "Widened %u frames that are narrower than their children",
                                self.n_overfull),
                      self.n_overfull);
  if (skip_past (input, VIEWER_CALL))
    flg_builder_warn (builder, _ ("The page holds several profiles; only the first is shown"));
  return TRUE;
}

static gboolean
sniff_profilecanvas (const FlgHead *head)
{
  FlgSlice text = head->bytes;

  return g_strstr_len (text.data, (gssize) text.size, "<div id=\"profiler-container-") != NULL
         && g_strstr_len (text.data, (gssize) text.size, "ProfileCanvas") != NULL;
}

const FlgFormat flg_format_profilecanvas = { "profilecanvas", sniff_profilecanvas,
                                             read_profilecanvas };
