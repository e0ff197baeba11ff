/* The form of .jlprof that holds a finished flame graph, of CPU samples, allocations or inference.
 */

#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "flg-jlprof.h"
#include "flg-julia-constants.h"
#include "flg-julia.h"

enum
{
  MARK_CLOSE = 0x00,
  MARK_OPEN = 0xff,
};

enum
{
  STATUS_RED = 1 << 0,
  STATUS_YELLOW = 1 << 1,
};

typedef struct
{
  FlgId parent; /* a node */
  FlgId stack;  /* FLG_NONE for an unnamed root */
  gint64 start;
  gint64 self_weight; /* its width less those of its children, until it is spent on samples */
  gboolean has_children, is_closed;
} Node;

typedef struct
{
  FlgJlprof *file;
  GArray *nodes; /* in preorder */
  FlgId open;    /* the innermost node that is still being read */
  gboolean is_inference, is_allocation, is_distrusted;
  GString *signature, *constants;
  gint64 now;
} Reader;

static Node *
get_node (Reader *self, FlgId node)
{
  return &g_array_index (self->nodes, Node, node);
}

/* Spans count samples from 1, and nanoseconds from 0. */
static void
begin_tree (Reader *self, gint64 start)
{
  FlgJlprof *file = self->file;

  self->is_inference =
      flg_julia_is_root (file->function->str) || (start == 0 && file->function->len > 0);
  self->is_allocation =
      !self->is_inference && flg_julia_is_allocation_root (file->function->str, file->path->str);
  if (self->is_inference)
    flg_julia_begin_inference (file->builder);
  else if (self->is_allocation)
    flg_julia_begin_allocation_graph (file->builder);
  else
    flg_format_add_metric (file->builder, "samples", FLG_UNIT_COUNT, FLG_METRIC_CPU);

  /* From 1.12, the compiler is a package. */
  self->is_distrusted = self->is_inference && flg_julia_is_root (file->function->str)
                        && (strstr (file->path->str, "Compiler/src") != NULL
                            || strstr (file->path->str, "Compiler\\src") != NULL);
  if (self->is_distrusted)
    flg_julia_distrust_times (file->builder);
}

static FlgId
add_inference (Reader *self, FlgId parent, guint status)
{
  FlgJlprof *file = self->file;
  FlgFrame frame = { .line = file->line };

  flg_julia_split_constants (file->function->str, self->signature, self->constants);
  frame.specialization =
      flg_julia_add_symbol (file->builder, self->signature->str, file->path->str, file->line);
  frame.constants = flg_builder_add_string (file->builder, self->constants->str, -1);
  frame.flags = (status & STATUS_RED ? FLG_FLAG_NOT_PRECOMPILABLE : 0)
                | (status & STATUS_YELLOW ? FLG_FLAG_CONST_PROP : 0);
  if (parent == FLG_NONE && flg_julia_is_root (file->function->str))
    frame.flags = FLG_FLAG_ROOT;
  return flg_builder_add_call (file->builder, parent, flg_builder_add_frame (file->builder, &frame),
                               1);
}

static FlgId
add_sampled_stack (Reader *self, FlgId parent, guint status)
{
  FlgJlprof *file = self->file;
  FlgFrame frame = { .line = file->line, .flags = file->flags };

  if (self->nodes->len == 0 && (file->function->len == 0 || self->is_allocation))
    return FLG_NONE;
  frame.specialization =
      flg_julia_add_symbol (file->builder, file->function->str, file->path->str, 0);
  frame.flags |=
      (status & STATUS_RED ? FLG_FLAG_DISPATCH : 0) | (status & STATUS_YELLOW ? FLG_FLAG_GC : 0);
  return flg_builder_add_stack (file->builder, parent,
                                flg_builder_add_frame (file->builder, &frame));
}

static gint64
read_span_end (FlgJlprof *file)
{
  gint64 value = (gint64) flg_jlprof_read_word (file);

  file->damaged |= value < -FLG_MAX_WEIGHT || value > FLG_MAX_WEIGHT;
  return value;
}

static void
open_node (Reader *self)
{
  FlgJlprof *file = self->file;
  Node node = { .parent = self->open };
  FlgId parent_stack = FLG_NONE;
  guint status;
  gint64 stop;

  flg_jlprof_read_frame (file);
  status = flg_jlprof_read_byte (file);
  node.start = read_span_end (file);
  stop = read_span_end (file);
  if (file->cut_off || file->damaged)
    return;
  if (self->nodes->len == 0)
    begin_tree (self, node.start);

  /* A span of samples includes its end, whereas an inference ends at its start plus its time. */
  node.self_weight = MAX (stop - node.start + !self->is_inference, 0);
  if (node.parent != FLG_NONE)
    {
      Node *parent = get_node (self, node.parent);

      parent->self_weight = MAX (parent->self_weight - node.self_weight, -1);
      parent->has_children = TRUE;
      parent_stack = parent->stack;
    }

  node.stack =
      (self->is_inference ? add_inference : add_sampled_stack) (self, parent_stack, status);
  self->open = self->nodes->len;
  g_array_append_val (self->nodes, node);
}

static gboolean
read_nodes (Reader *self, GError **error)
{
  FlgJlprof *file = self->file;

  do
    {
      guint8 mark = flg_jlprof_read_byte (file);

      if (mark == MARK_OPEN)
        open_node (self);
      else if (mark == MARK_CLOSE && !file->cut_off && self->open != FLG_NONE)
        {
          get_node (self, self->open)->is_closed = TRUE;
          self->open = get_node (self, self->open)->parent;
        }
      else
        file->damaged = !file->cut_off;

      /* FlameGraphs.jl itself leaves such files, when a large tree overflows its stack. */
      if (file->cut_off && self->nodes->len > 1)
        {
          flg_builder_mark_partial (file->builder);
          flg_builder_warn (file->builder,
                            ngettext ("The file is cut off at byte %llu, after %u frame; the rest "
                                      "of the profile is missing",
                                      "The file is cut off at byte %llu, after %u frames; the rest "
                                      "of the profile is missing",
                                      self->nodes->len),
                            (unsigned long long) flg_input_get_offset (file->input),
                            self->nodes->len);
          return TRUE;
        }
      file->damaged |= self->nodes->len > FLG_MAX_ROWS;
      if (!flg_jlprof_check (file, error))
        return FALSE;
    }
  while (self->open != FLG_NONE);
  return TRUE;
}

static void
clamp_self_weights (Reader *self)
{
  guint n_overfull = 0;

  for (guint i = 0; i < self->nodes->len; i++)
    if (get_node (self, i)->self_weight < 0)
      {
        get_node (self, i)->self_weight = 0;
        n_overfull++;
      }

  if (n_overfull > 0 && !self->is_distrusted)
    flg_builder_warn (self->file->builder,
                      ngettext ("Widened %u frame that is narrower than its children",
                                "Widened %u frames that are narrower than their children",
                                n_overfull),
                      n_overfull);
}

static gboolean
spend (Reader *self, Node *node, gint64 weight, GError **error)
{
  FlgSample sample = FLG_SAMPLE_INIT;

  if (weight == 0 && node->has_children)
    return TRUE;
  sample.stack = node->stack != FLG_NONE
                     ? node->stack
                     : flg_format_add_stand_in (self->file->builder, FLG_NAME_NO_JULIA_FRAMES);
  sample.time = self->now;
  if (!flg_builder_add_sample (self->file->builder, &sample, &weight, error))
    return FALSE;
  node->self_weight -= weight;
  self->now += weight;
  return TRUE;
}

/* Spends what is left of the self weight of @node and its callers, up to @ancestor. In a node that
 * was cut off, that would include children that are missing. */
static gboolean
leave_nodes (Reader *self, FlgId node, FlgId ancestor, GError **error)
{
  for (; node != ancestor; node = get_node (self, node)->parent)
    {
      Node *row = get_node (self, node);

      if (!spend (self, row, row->is_closed ? row->self_weight : 0, error))
        return FALSE;
    }
  return TRUE;
}

/* Starts are real, but widths leave out the timer's own overhead. So the gap before a child is its
 * parent's only as far as the parent's self time goes, which keeps both exact. */
static gboolean
wait_for_child (Reader *self, const Node *child, GError **error)
{
  Node *parent = get_node (self, child->parent);

  if (!spend (self, parent, CLAMP (child->start - self->now, 0, parent->self_weight), error))
    return FALSE;
  self->now = MAX (self->now, child->start);
  return TRUE;
}

static gboolean
add_samples (Reader *self, GError **error)
{
  self->now = get_node (self, 0)->start;
  for (guint i = 1; i < self->nodes->len; i++)
    {
      const Node *node = get_node (self, i);

      if (!leave_nodes (self, i - 1, node->parent, error)
          || (self->is_inference && !wait_for_child (self, node, error)))
        return FALSE;
    }
  return leave_nodes (self, self->nodes->len - 1, FLG_NONE, error);
}

gboolean
flg_jlprof_read_tree (FlgJlprof *self, GError **error)
{
  g_autoptr (GArray) nodes = g_array_new (FALSE, FALSE, sizeof (Node));
  g_autoptr (GString) signature = g_string_new (NULL);
  g_autoptr (GString) constants = g_string_new (NULL);
  Reader reader = { self, nodes, FLG_NONE, .signature = signature, .constants = constants };

  if (!read_nodes (&reader, error))
    return FALSE;
  clamp_self_weights (&reader);
  return add_samples (&reader, error);
}
