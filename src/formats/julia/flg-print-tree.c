/* What AbstractTrees' print_tree makes of SnoopCompile's inference timings. */

#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "flg-julia-constants.h"
#include "flg-julia.h"
#include "flg-transcript.h"

/* Times are printed in seconds, to the microsecond. */
#define SECOND_DECIMALS 9
#define ROUNDING 1000

typedef struct
{
  FlgId parent; /* a node */
  FlgId stack;
  const char *call;
  gsize column;
  gint64 exclusive, inclusive;
  gint64 n_children, n_printed;
  gint64 unexplained; /* its inclusive time, less its own and that of its printed children */
} Node;

typedef struct
{
  FlgInput *input;
  FlgBuilder *builder;
  FlgTranscript *transcript;
  GString *call, *signature, *constants;
  GStringChunk *calls;
  GArray *nodes;   /* of the tree being read, in preorder */
  GArray *largest; /* of the trees before it */
  guint n_trees;
  gint64 worker; /* that printed @nodes */
  FlgTally skipped;
} Reader;

static Node *
get_node (GArray *nodes, FlgId node)
{
  return &g_array_index (nodes, Node, node);
}

/* Returns the text of the call, or NULL if @line does not start a record. */
static const char *
parse_start (const char *line, Node *node)
{
  node->column = flg_transcript_skip_indent (&line);
  if (!flg_transcript_take (&line, "InferenceTimingNode: ")
      || !flg_transcript_take_decimal (&line, SECOND_DECIMALS, &node->exclusive)
      || !flg_transcript_take (&line, "/")
      || !flg_transcript_take_decimal (&line, SECOND_DECIMALS, &node->inclusive)
      || !flg_transcript_take (&line, " on "))
    return NULL;

  if (!flg_transcript_take (&line, "InferenceFrameInfo for "))
    flg_transcript_take (&line, "MethodInstance for ");
  return line;
}

static gboolean
starts_record (const char *line)
{
  Node node;

  return parse_start (line, &node) != NULL;
}

/* Takes ` with 3 direct children` off the end of @call. */
static gboolean
take_end (GString *call, Node *node)
{
  const char *ending = " direct children", *with, *cursor;

  if (call->len < strlen (ending) || strcmp (call->str + call->len - strlen (ending), ending) != 0)
    return FALSE;
  cursor = with = g_strrstr (call->str, " with ");
  if (with == NULL || !flg_transcript_take (&cursor, " with ")
      || !flg_transcript_take_count (&cursor, &node->n_children))
    return FALSE;
  g_string_truncate (call, with - call->str);
  return TRUE;
}

/* A session shows the root by itself once it is recorded, and may print the tree more than once.
 * Adding these up would count time twice. */
static void
end_tree (Reader *self)
{
  GArray *other = self->largest;

  self->n_trees += self->nodes->len > 1;
  if (self->nodes->len >= other->len)
    {
      self->largest = self->nodes;
      self->nodes = other;
    }
  g_array_set_size (self->nodes, 0);
}

static gboolean
add_node (Reader *self, Node *node, GError **error)
{
  node->parent = self->nodes->len > 0 ? self->nodes->len - 1 : FLG_NONE;
  while (node->parent != FLG_NONE && get_node (self->nodes, node->parent)->column >= node->column)
    node->parent = get_node (self->nodes, node->parent)->parent;

  if (node->parent == FLG_NONE)
    end_tree (self);
  else
    {
      Node *parent = get_node (self->nodes, node->parent);

      if (++parent->n_printed > parent->n_children)
        return flg_fail (error, FLG_ERROR_INVALID,
                         _ ("a node has more children than it states; lines are missing, or their "
                            "indentation has changed"));
      parent->unexplained = MAX (parent->unexplained - node->inclusive, -FLG_MAX_WEIGHT);
    }

  node->call = g_string_chunk_insert_const (self->calls, self->call->str);
  node->unexplained = node->inclusive - node->exclusive;
  g_array_append_val (self->nodes, *node);
  return TRUE;
}

/* A constant argument can span lines. */
static gboolean
read_record (Reader *self, Node *node, GError **error)
{
  FlgTally first_line = self->skipped;

  flg_tally_add (&first_line, self->input);
  while (!take_end (self->call, node))
    {
      const char *text;

      if (!flg_transcript_read_line (self->transcript))
        {
          self->skipped = first_line;
          return TRUE;
        }
      if (starts_record (self->transcript->line->str) || self->call->len > FLG_MAX_RECORD_SIZE)
        return flg_fail (error, FLG_ERROR_INVALID,
                         _ ("the node before this line does not end in “direct children”"));
      text = self->transcript->line->str;
      flg_transcript_skip_indent (&text);
      g_string_append (g_string_append_c (self->call, '\n'), text);
    }
  return add_node (self, node, error);
}

static gboolean
read_nodes (Reader *self, GError **error)
{
  while (flg_transcript_read_line (self->transcript))
    {
      Node node = { 0 };
      const char *text = self->transcript->line->str, *call = parse_start (text, &node);

      if (call != NULL)
        {
          /* A root by itself may be a value that the REPL showed, before a worker printed a tree.
           */
          if (self->transcript->worker > 0 || self->nodes->len > 1)
            flg_transcript_follow_worker (self->transcript);
          if (self->transcript->worker != self->worker)
            end_tree (self);
          self->worker = self->transcript->worker;
          g_string_assign (self->call, call);
          if (!read_record (self, &node, error))
            return FALSE;
          continue;
        }
      flg_transcript_skip_indent (&text);
      if (text[0] != '\0' && !g_str_equal (text, "⋮"))
        flg_tally_add (&self->skipped, self->input);
    }

  end_tree (self);
  return self->largest->len > 0
         || flg_fail (error, FLG_ERROR_TRUNCATED, _ ("the text ends within the first node"));
}

/* Julia subtracts unsigned clock readings, and starts ROOT's clock only when timings are reset. */
static void
repair_wrapped_root (Reader *self)
{
  Node *root = get_node (self->largest, 0);

  if (!flg_julia_is_root (root->call) || root->exclusive <= FLG_MAX_WEIGHT)
    return;
  root->exclusive = root->unexplained = 0;
  flg_builder_warn (self->builder, _ ("The time outside inference is impossibly long, and was "
                                      "left out; the timers were not reset before recording"));
}

static void
check_times (Reader *self)
{
  const char *root = get_node (self->largest, 0)->call;
  gboolean is_old_root = flg_julia_is_root (root) && g_str_has_prefix (root, "Core.");
  guint n_unequal = 0, n_elided = 0;

  for (guint i = 0; i < self->largest->len; i++)
    {
      const Node *node = get_node (self->largest, i);

      if (node->n_printed < node->n_children)
        n_elided++;
      else if (ABS (node->unexplained) > (node->n_printed + 2) * ROUNDING)
        n_unequal++;
    }

  /* Up to 1.11 the times add up, which tells the version of a subtree too. */
  if (g_str_has_prefix (root, "Base.Compiler.Timings.") || (n_unequal > 0 && !is_old_root))
    flg_julia_distrust_times (self->builder);
  else if (n_unequal > 0)
    flg_builder_warn (self->builder,
                      ngettext ("The times of %u node do not add up; exclusive times were used",
                                "The times of %u nodes do not add up; exclusive times were used",
                                n_unequal),
                      n_unequal);

  if (n_elided > 0)
    flg_builder_warn (self->builder,
                      ngettext ("The text leaves out callees of %u node, whose time is shown as "
                                "%s. For all of them, use print_tree(tinf; maxdepth=1000)",
                                "The text leaves out callees of %u nodes, whose time is shown as "
                                "%s. For all of them, use print_tree(tinf; maxdepth=1000)",
                                n_elided),
                      n_elided, FLG_NAME_ELIDED);
}

static gboolean
add_sample (Reader *self, FlgId stack, gint64 weight, GError **error)
{
  FlgSample sample = FLG_SAMPLE_INIT;

  sample.stack = stack;
  return flg_builder_add_sample (self->builder, &sample, &weight, error);
}

static gboolean
enter_node (Reader *self, Node *node, GError **error)
{
  FlgId parent =
      node->parent != FLG_NONE ? get_node (self->largest, node->parent)->stack : FLG_NONE;
  FlgFrame frame = { 0 };

  flg_julia_split_constants (node->call, self->signature, self->constants);
  frame.specialization = flg_julia_add_symbol (self->builder, self->signature->str, "", 0);
  frame.constants = flg_builder_add_string (self->builder, self->constants->str, -1);
  if (parent == FLG_NONE && flg_julia_is_root (node->call))
    frame.flags = FLG_FLAG_ROOT;
  else if (self->constants->len > 0)
    frame.flags = FLG_FLAG_CONST_PROP;

  node->stack = flg_builder_add_call (self->builder, parent,
                                      flg_builder_add_frame (self->builder, &frame), 1);
  return add_sample (self, node->stack, node->exclusive, error);
}

/* Leaves @node and its callers, up to @ancestor. */
static gboolean
leave_nodes (Reader *self, FlgId node, FlgId ancestor, GError **error)
{
  for (; node != ancestor; node = get_node (self->largest, node)->parent)
    {
      const Node *row = get_node (self->largest, node);
      FlgId frame;

      if (row->n_printed == row->n_children)
        continue;
      frame = flg_builder_add_named_frame (self->builder, FLG_NAME_ELIDED, -1);
      if (!add_sample (self, flg_builder_add_call (self->builder, row->stack, frame, 0),
                       MAX (row->unexplained, 0), error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
add_tree (Reader *self, GError **error)
{
  flg_julia_begin_inference (self->builder);
  flg_builder_set_clock (self->builder, FLG_CLOCK_ORDER);
  repair_wrapped_root (self);
  check_times (self);
  if (self->n_trees > 1)
    flg_builder_warn (self->builder,
                      ngettext ("The text holds %u tree; only the largest was read",
                                "The text holds %u trees; only the largest was read",
                                self->n_trees),
                      self->n_trees);
  flg_tally_warn_skipped (&self->skipped, self->builder, _ ("not a node of the tree"));
  flg_transcript_warn (self->transcript, self->builder);

  for (guint i = 0; i < self->largest->len; i++)
    {
      Node *node = get_node (self->largest, i);

      if ((i > 0 && !leave_nodes (self, i - 1, node->parent, error))
          || !enter_node (self, node, error) || !flg_input_check (self->input, error))
        return FALSE;
    }
  return leave_nodes (self, self->largest->len - 1, FLG_NONE, error);
}

static gboolean
read_print_tree (FlgInput *input, FlgBuilder *builder, GError **error)
{
  g_auto (FlgTranscript) transcript;
  g_autoptr (GString) call = g_string_new (NULL);
  g_autoptr (GString) signature = g_string_new (NULL);
  g_autoptr (GString) constants = g_string_new (NULL);
  g_autoptr (GStringChunk) calls = g_string_chunk_new (1 << 16);
  g_autoptr (GArray) nodes = g_array_new (FALSE, FALSE, sizeof (Node));
  g_autoptr (GArray) largest = g_array_new (FALSE, FALSE, sizeof (Node));
  Reader reader = {
    input, builder, &transcript, call, signature, constants, calls, nodes, largest
  };

  flg_transcript_init (&transcript, input);
  return read_nodes (&reader, error) && add_tree (&reader, error);
}

static gboolean
sniff_print_tree (const FlgHead *head)
{
  return flg_transcript_sniff (head, starts_record);
}

const FlgFormat flg_format_print_tree = { "print-tree", sniff_print_tree, read_print_tree };
