/* The tree that Julia's Profile.print writes, whole or by thread and task, and that of
 * Profile.Allocs.print. */

#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "flg-cut-paths.h"
#include "flg-julia-samples.h"
#include "flg-profile-print-line.h"
#include "flg-transcript.h"

/* A utilization of 0% is rounded, and leaves room for one sample in so many to be awake. */
#define SAMPLES_PER_HIDDEN_WAKING 200

typedef struct
{
  FlgId parent; /* a node */
  gint64 depth, overhead;
  gint64 rest; /* its count less those of its children */
  const char *path, *name;
  guint line;
  FlgJuliaFrame frame;
} Node;

/* The samples of one thread or task, or else all of them. */
typedef struct
{
  FlgId thread, task;
  guint first_node, end_node;
  gint64 total, utilization; /* -1 if unknown */
} Group;

typedef struct
{
  FlgInput *input;
  FlgBuilder *builder;
  FlgTranscript *transcript;
  GString *path, *name;
  GStringChunk *strings;
  GHashTable *paths;
  GArray *nodes, *groups;
  GArray *frames; /* of one sample */
  Group group;    /* the one being read */
  gboolean has_ended, is_flat, is_bytes, awaits_bytes, has_folded_recursion;
  guint n_cut_lines;
  gint64 n_elided;
  FlgTally skipped;
} Reader;

static Node *
get_node (Reader *self, FlgId node)
{
  return &g_array_index (self->nodes, Node, node);
}

static void
end_group (Reader *self)
{
  self->group.end_node = self->nodes->len;
  if (self->group.end_node > self->group.first_node || self->group.total >= 0)
    g_array_append_val (self->groups, self->group);
  self->group.first_node = self->nodes->len;
  self->group.total = self->group.utilization = -1;
}

static FlgId
add_thread (Reader *self, const FlgPrintedHeading *heading)
{
  g_autofree char *id = g_strdup_printf ("%" G_GINT64_FORMAT, heading->thread);
  const char *pool = heading->pool != NULL ? heading->pool : "";

  if (g_str_has_prefix (pool, "foreign: gc"))
    pool = "GC";
  return flg_builder_add_thread (
      self->builder, flg_builder_add_string (self->builder, id, -1),
      flg_builder_add_string (self->builder, pool, (gssize) strcspn (pool, ")")));
}

/* A group's total comes before its tree, and that of a whole profile after it. */
static void
read_heading (Reader *self, const FlgPrintedHeading *heading)
{
  if (heading->thread >= 0 || heading->has_task)
    end_group (self);
  else
    self->has_ended = self->nodes->len > 0;

  if (heading->thread >= 0)
    self->group.thread = add_thread (self, heading);
  if (heading->has_task)
    self->group.task = flg_builder_add_task (self->builder, heading->task);
  if (self->group.total < 0)
    {
      self->group.total = heading->total;
      self->group.utilization = heading->utilization;
    }
  self->awaits_bytes = self->has_ended && heading->utilization < 0;
}

static void
read_node (Reader *self, const FlgPrintedNode *printed)
{
  Node node = { FLG_NONE, printed->depth, printed->overhead, printed->count };

  if (self->nodes->len > self->group.first_node)
    node.parent = self->nodes->len - 1;
  while (node.parent != FLG_NONE && get_node (self, node.parent)->depth >= node.depth)
    node.parent = get_node (self, node.parent)->parent;
  if (node.parent != FLG_NONE)
    get_node (self, node.parent)->rest = MAX (get_node (self, node.parent)->rest - node.rest, -1);

  node.line = flg_printed_split_place (printed->place, self->path, self->name);
  node.path = g_string_chunk_insert_const (self->strings, self->path->str);
  node.name = g_string_chunk_insert_const (self->strings, self->name->str);
  g_hash_table_add (self->paths, (char *) node.path);
  g_array_append_val (self->nodes, node);
  self->n_cut_lines += strstr (printed->place, "…") != NULL;
}

/* Any headings so far belong to some other table. */
static void
start_table (Reader *self, gboolean is_flat)
{
  self->is_flat = is_flat;
  self->group = (Group){ FLG_NONE, FLG_NONE, .total = -1, .utilization = -1 };
  g_array_set_size (self->groups, 0);
}

/* Returns FALSE for a line that is no part of the first tree. A second would mostly show the same
 * samples again. */
static gboolean
read_line (Reader *self, const char *line)
{
  gboolean is_header = flg_printed_is_tree_header (line);
  gboolean is_flat_header = flg_printed_is_flat_header (line);
  FlgPrintedHeading heading;
  FlgPrintedNode node;
  gboolean is_node = flg_printed_parse_node (line, &node);
  gboolean is_heading = flg_printed_parse_heading (line, &heading);

  if (self->awaits_bytes && flg_printed_parse_total_bytes (line, &self->group.total))
    {
      self->is_bytes = TRUE;
      self->awaits_bytes = FALSE;
      return TRUE;
    }
  self->awaits_bytes &= !is_header && !is_flat_header && !is_node && !is_heading;

  if (is_header || is_node)
    flg_transcript_follow_worker (self->transcript);
  if (self->nodes->len > 0)
    self->has_ended |=
        is_header || is_flat_header || (self->transcript->has_prompt && !is_node && !is_heading);
  else if (is_header || is_flat_header)
    start_table (self, is_flat_header);
  if (self->has_ended || self->is_flat)
    return FALSE;

  if (is_node)
    read_node (self, &node);
  else if (is_heading)
    read_heading (self, &heading);
  else
    return is_header || strstr (line, "=====") != NULL;
  return TRUE;
}

static void
make_frames (Reader *self)
{
  flg_cut_paths_restore (self->paths);
  for (guint i = 0; i < self->nodes->len; i++)
    {
      Node *node = get_node (self, i);
      const char *path = g_hash_table_lookup (self->paths, node->path);
      gboolean is_native = flg_julia_guess_native (node->name, path, node->line);

      node->frame = flg_julia_frame_make (self->builder, node->name, path, node->line,
                                          is_native ? FLG_FLAG_NATIVE : 0);
    }
}

/* The stack is that of @node, if any, and then @stand_in, if any. */
static gboolean
add_sample (Reader *self, const Group *group, FlgId node, const char *stand_in, gint64 weight,
            GError **error)
{
  FlgSample sample = FLG_SAMPLE_INIT;

  if (weight <= 0)
    return TRUE;
  g_array_set_size (self->frames, 0);
  for (; node != FLG_NONE; node = get_node (self, node)->parent)
    g_array_append_val (self->frames, get_node (self, node)->frame);
  if (self->frames->len > 0)
    flg_julia_sample_set_stack (&sample, self->builder, self->frames);
  if (stand_in != NULL)
    sample.stack = flg_builder_add_stack (
        self->builder, sample.stack, flg_builder_add_named_frame (self->builder, stand_in, -1));

  sample.idle |= group->utilization == 0 && weight > group->total / SAMPLES_PER_HIDDEN_WAKING;
  sample.thread = group->thread;
  sample.task = group->task;
  return flg_builder_add_sample (self->builder, &sample, &weight, error)
         && flg_input_check (self->input, error);
}

/* What is left of a count is the frame's overhead, unless callees were too deep or too rare to be
 * printed. Julia's overheads can miss one sample, so a difference of one in all is no such sign. */
static void
reconcile_counts (Reader *self, const Group *group)
{
  gboolean is_folded = FALSE;
  gint64 difference = 0;

  for (guint i = group->first_node; i < group->end_node; i++)
    {
      const Node *node = get_node (self, i);

      is_folded |= node->rest < node->overhead;
      difference += CLAMP (node->rest - node->overhead, 0, 2);
    }

  self->has_folded_recursion |= is_folded;
  for (guint i = group->first_node; i < group->end_node; i++)
    if (is_folded)
      get_node (self, i)->rest = get_node (self, i)->overhead;
    else if (difference <= 1)
      get_node (self, i)->overhead = get_node (self, i)->rest;
}

static gboolean
add_group (Reader *self, const Group *group, GError **error)
{
  gint64 unplaced = group->total;

  reconcile_counts (self, group);
  for (guint i = group->first_node; i < group->end_node; i++)
    {
      const Node *node = get_node (self, i);

      if (!add_sample (self, group, i, NULL, node->overhead, error)
          || !add_sample (self, group, i, FLG_NAME_ELIDED, node->rest - node->overhead, error))
        return FALSE;
      self->n_elided += node->rest - node->overhead;
      unplaced -= node->rest;
    }
  return add_sample (self, group, FLG_NONE, FLG_NAME_NO_JULIA_FRAMES, unplaced, error);
}

/* Without its last line, the text of allocations still shows itself: its counts exceed the number
 * of snapshots. */
static void
detect_cut_allocations (Reader *self)
{
  Group *group = &g_array_index (self->groups, Group, 0);
  gint64 rest = group->total;

  if (!self->awaits_bytes || self->groups->len > 1)
    return;
  for (guint i = 0; i < self->nodes->len && rest >= 0; i++)
    rest -= get_node (self, i)->overhead;
  if (rest < 0)
    {
      self->is_bytes = TRUE;
      group->total = -1;
    }
}

static void
warn (Reader *self)
{
  unsigned long long n_elided = self->n_elided;

  if (g_array_index (self->groups, Group, self->groups->len - 1).total < 0)
    {
      flg_builder_mark_partial (self->builder);
      flg_builder_warn (self->builder,
                        self->is_bytes
                            ? _ ("The line “Total bytes” is missing, so the total may be too low")
                            : _ ("The line “Total snapshots” is missing, so the text may be "
                                 "cut off and its total too low"));
    }
  if (self->has_folded_recursion)
    flg_builder_warn (self->builder, _ ("The counts do not add up, as with recur=:flat; only the "
                                        "Overhead column was used"));
  if (n_elided > 0 && self->is_bytes)
    flg_builder_warn (self->builder,
                      ngettext ("%llu byte is in callees that the text leaves out, shown as %s",
                                "%llu bytes are in callees that the text leaves out, shown as %s",
                                n_elided),
                      n_elided, FLG_NAME_ELIDED);
  else if (n_elided > 0)
    flg_builder_warn (self->builder,
                      ngettext ("%llu sample is in callees that the text leaves out, shown as %s",
                                "%llu samples are in callees that the text leaves out, shown as %s",
                                n_elided),
                      n_elided, FLG_NAME_ELIDED);
  if (self->n_cut_lines > 0)
    flg_builder_warn (self->builder,
                      ngettext ("Julia shortened a name or a path on %u line; print to an "
                                "IOContext with a wider :displaysize to keep them",
                                "Julia shortened names or paths on %u lines; print to an "
                                "IOContext with a wider :displaysize to keep them",
                                self->n_cut_lines),
                      self->n_cut_lines);
  flg_tally_warn_skipped (&self->skipped, self->builder, _ ("not part of the first tree"));
  flg_transcript_warn (self->transcript, self->builder);
}

static gboolean
add_groups (Reader *self, GError **error)
{
  if (self->is_flat)
    return flg_fail (error, FLG_ERROR_UNRECOGNIZED,
                     _ ("the flat form of Profile.print does not say what called what; print the "
                        "profile again with format=:tree"));
  if (self->groups->len == 0)
    return flg_fail (error, FLG_ERROR_TRUNCATED, _ ("no samples follow Profile.print’s header"));

  detect_cut_allocations (self);
  if (self->is_bytes)
    flg_format_add_metric (self->builder, "size", FLG_UNIT_BYTES, FLG_METRIC_ALLOCATION);
  else
    flg_format_add_metric (self->builder, "samples", FLG_UNIT_COUNT, FLG_METRIC_CPU);
  make_frames (self);
  for (guint i = 0; i < self->groups->len; i++)
    if (!add_group (self, &g_array_index (self->groups, Group, i), error))
      return FALSE;
  warn (self);
  return TRUE;
}

static gboolean
read_profile_print (FlgInput *input, FlgBuilder *builder, GError **error)
{
  g_auto (FlgTranscript) transcript;
  g_autoptr (GString) path = g_string_new (NULL);
  g_autoptr (GString) name = g_string_new (NULL);
  g_autoptr (GStringChunk) strings = g_string_chunk_new (1 << 16);
  g_autoptr (GHashTable) paths = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GArray) nodes = g_array_new (FALSE, FALSE, sizeof (Node));
  g_autoptr (GArray) groups = g_array_new (FALSE, FALSE, sizeof (Group));
  g_autoptr (GArray) frames = g_array_new (FALSE, FALSE, sizeof (FlgJuliaFrame));
  Reader reader = {
    input, builder, &transcript, path, name, strings, paths, nodes, groups, frames
  };

  flg_transcript_init (&transcript, input);
  start_table (&reader, FALSE);
  while (flg_transcript_read_line (&transcript))
    if (transcript.line->len > 0 && !read_line (&reader, transcript.line->str))
      flg_tally_add (&reader.skipped, input);
  end_group (&reader);
  return add_groups (&reader, error);
}

static gboolean
is_known_line (const char *line)
{
  FlgPrintedNode node;

  return flg_printed_is_tree_header (line) || flg_printed_is_flat_header (line)
         || flg_printed_parse_node (line, &node);
}

static gboolean
sniff_profile_print (const FlgHead *head)
{
  return flg_transcript_sniff (head, is_known_line);
}

const FlgFormat flg_format_profile_print = { "profile-print", sniff_profile_print,
                                             read_profile_print };
