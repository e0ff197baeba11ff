/* The maps that bpftrace prints. A stack among the keys breaks the entry into lines:
 *
 *   @name[key,
 *       leaf+8
 *       root+40
 *   , key]: 3
 */

#include "config.h"

#include <glib/gi18n.h>

#include "flg-tracer-stack.h"

/* Where the kernel's stacks begin, on x86 and Arm. */
static const char *const kernel_entries[] = {
  "entry_SYS", "asm_", "do_syscall_", "ret_from_", "el0", "page_fault", "apic_timer_interrupt",
};

typedef struct
{
  FlgInput *input;
  FlgTracerStack *stack;
  FlgId maps[FLG_MAX_METRICS]; /* their names, by metric */
  guint n_maps;
  FlgId map;        /* of the open entry, or FLG_NONE */
  guint part_start; /* among the frames, as an entry may have several stacks */
  gboolean part_is_kernel;
  FlgTally others, uncounted;
} Reader;

/* Takes `@name[` off @line. */
static gboolean
take_map (FlgSlice *line, FlgSlice *name)
{
  gsize size = 1;

  if (!flg_slice_has_prefix (*line, "@"))
    return FALSE;
  while (size < line->size && (g_ascii_isalnum (line->data[size]) || line->data[size] == '_'))
    size++;
  if (size == line->size || line->data[size] != '[')
    return FALSE;
  *name = (FlgSlice){ line->data, size };
  *line = (FlgSlice){ line->data + size + 1, line->size - size - 1 };
  return TRUE;
}

/* Takes `]: value` off @line. */
static gboolean
take_value (FlgSlice *line, FlgSlice *value)
{
  const char *mark = g_strrstr_len (line->data, (gssize) line->size, "]:");

  if (mark == NULL)
    return FALSE;
  *value = flg_slice_trim_start ((FlgSlice){ mark + 2, line->data + line->size - mark - 2 });
  line->size = mark - line->data;
  return TRUE;
}

static gboolean
opens_stack (FlgSlice keys)
{
  return keys.size == 0 || keys.data[keys.size - 1] == ',';
}

/* Returns whether one of them is empty, as a stack without frames is. */
static gboolean
add_keys (Reader *self, FlgSlice keys)
{
  gboolean has_empty = FALSE;

  for (gsize start = 0, end = 0; end <= keys.size; end++)
    if (end == keys.size || keys.data[end] == ',')
      {
        FlgSlice key = flg_slice_trim_start ((FlgSlice){ keys.data + start, end - start });

        has_empty |= key.size == 0;
        flg_tracer_stack_add_key (self->stack, key);
        start = end + 1;
      }
  return has_empty;
}

static void
add_frame (Reader *self, FlgSlice line)
{
  flg_tracer_stack_add_frame (self->stack, line);
  self->part_is_kernel = FALSE;
  for (guint i = 0; i < G_N_ELEMENTS (kernel_entries); i++)
    self->part_is_kernel |= g_strstr_len (line.data, (gssize) line.size, kernel_entries[i]) != NULL;
}

/* The kernel is called by the program, in whichever order the script lists their stacks. */
static void
end_part (Reader *self)
{
  GArray *frames = self->stack->frames;
  guint n_frames = frames->len - self->part_start;

  if (self->part_is_kernel && self->part_start > 0 && n_frames > 0)
    {
      g_autofree FlgId *part =
          g_memdup2 (&g_array_index (frames, FlgId, self->part_start), n_frames * sizeof (FlgId));

      g_array_prepend_vals (g_array_set_size (frames, self->part_start), part, n_frames);
    }
  self->part_start = frames->len;
}

static void
drop_entry (Reader *self, FlgTally *tally)
{
  flg_tally_add (tally, self->input);
  flg_tracer_stack_drop (self->stack);
  self->map = FLG_NONE;
}

static gboolean
end_entry (Reader *self, FlgSlice value, GError **error)
{
  FlgBuilder *builder = self->stack->builder;
  guint metric = 0;
  gint64 count;

  if (!flg_tracer_parse_count (value, 0, &count))
    {
      drop_entry (self, &self->uncounted);
      return TRUE;
    }

  while (metric < self->n_maps && self->maps[metric] != self->map)
    metric++;
  if (metric == FLG_MAX_METRICS)
    return flg_fail (error, FLG_ERROR_LIMIT, _ ("there are more than %d maps of stacks"),
                     FLG_MAX_METRICS);
  if (metric == self->n_maps)
    {
      self->maps[self->n_maps++] = self->map;
      flg_format_add_metric (builder, flg_builder_get_string (builder, self->map), FLG_UNIT_COUNT,
                             FLG_METRIC_OTHER);
    }
  self->map = FLG_NONE;
  return flg_tracer_stack_end (self->stack, metric, count, error);
}

static gboolean
begin_entry (Reader *self, FlgSlice name, FlgSlice keys, GError **error)
{
  FlgSlice value;
  gboolean is_whole = take_value (&keys, &value);

  if (self->map != FLG_NONE)
    drop_entry (self, &self->uncounted);
  self->map = flg_builder_add_slice (self->stack->builder, name);
  self->part_start = 0;

  if (!add_keys (self, keys))
    drop_entry (self, &self->others);
  else if (is_whole)
    return end_entry (self, value, error);
  return TRUE;
}

static gboolean
read_line (Reader *self, FlgSlice line, GError **error)
{
  FlgSlice name, value;
  gboolean ends;

  if (take_map (&line, &name))
    return begin_entry (self, name, line, error);

  if (self->map == FLG_NONE)
    {
      if (!flg_slice_has_prefix (line, "Attach") && !flg_slice_has_prefix (line, "^C"))
        flg_tally_add (&self->others, self->input);
      return TRUE;
    }
  if (line.data[0] != ',' && line.data[0] != ']')
    {
      add_frame (self, line);
      return TRUE;
    }

  end_part (self);
  ends = take_value (&line, &value);
  add_keys (self, line);
  return !ends || end_entry (self, value, error);
}

static gboolean
read_bpftrace (FlgInput *input, FlgBuilder *builder, GError **error)
{
  g_auto (FlgTracerStack) stack = { 0 };
  Reader self = { input, &stack, .map = FLG_NONE };
  FlgSlice line;

  flg_tracer_stack_init (&stack, builder);
  while (flg_input_read_line (input, &line))
    {
      line = flg_slice_trim (line);
      if (line.size > 0 && !read_line (&self, line, error))
        return FALSE;
    }

  if (self.n_maps == 0)
    return flg_fail (error, self.map != FLG_NONE ? FLG_ERROR_TRUNCATED : FLG_ERROR_INVALID,
                     _ ("no stack has a count; fill the map with count() or sum()"));
  if (self.map != FLG_NONE)
    flg_tracer_stack_cut_off (&stack);
  flg_tally_warn_skipped (&self.uncounted, builder, _ ("the end of a stack that has no count"));
  flg_tally_warn_skipped (&self.others, builder, _ ("not part of a stack"));
  return TRUE;
}

static gboolean
sniff_bpftrace (const FlgHead *head)
{
  FlgHead rest = *head;
  FlgSlice line, name;

  while (flg_head_take_line (&rest, &line))
    {
      line = flg_slice_trim (line);
      if (take_map (&line, &name) && opens_stack (line))
        return TRUE;
    }
  return FALSE;
}

const FlgFormat flg_format_bpftrace = { "bpftrace", sniff_bpftrace, read_bpftrace };
