/* The CPU and allocation profiles that PProf.jl writes. */

#include "flg-pprof-julia.h"
#include "flg-julia-samples.h"

typedef struct
{
  const FlgPprofFile *file;
  FlgBuilder *builder;
  GArray *line_frames; /* FlgJuliaFrame, for each of the file's lines */
  GArray *frames;      /* FlgJuliaFrame, of the current sample */
  gboolean is_allocation_graph;
} Reader;

static gboolean
is_type (const FlgPprofFile *file, const FlgPprofType *type, const char *name)
{
  return g_str_equal (flg_pprof_file_get_string (file, type->type), name);
}

/* The file does not name its writer. */
gboolean
flg_pprof_is_julia (const FlgPprofFile *file)
{
  const FlgPprofType *first = FLG_PPROF_ROW (file->types, Type, 0);

  if (file->has_mappings || !g_str_equal (flg_pprof_file_get_string (file, first->unit), "count"))
    return FALSE;
  if (!is_type (file, first, "events") && !is_type (file, first, "allocs"))
    return FALSE;

  for (guint i = 0; i < file->strings->len; i++)
    {
      const char *text = flg_pprof_file_get_string (file, i);

      if (g_str_has_suffix (text, ".jl") || g_str_equal (text, "nothing")
          || g_str_equal (text, "thread_sleeping"))
        return TRUE;
    }
  return FALSE;
}

char *
flg_pprof_dup_julia_name (const FlgPprofFile *file, const FlgPprofFunction *function)
{
  char *name = g_strdup (flg_pprof_file_get_string (file, function->name));
  char *out = name;

  for (const char *c = name; *c != '\0'; c++)
    {
      if (c[0] == '\\' && (c[1] == '\\' || c[1] == '"' || c[1] == '$'))
        c++;
      *out++ = *c;
    }
  *out = '\0';
  return name;
}

const char *
flg_pprof_get_julia_path (const FlgPprofFile *file, const FlgPprofFunction *function)
{
  const char *path = flg_pprof_file_get_string (file, function->file);

  return g_str_equal (path, "nothing") ? "" : path;
}

static FlgJuliaFrame
make_frame (Reader *self, const FlgPprofLine *line, FlgFlags flags)
{
  const FlgPprofFunction *function =
      FLG_PPROF_ROW (self->file->functions, Function, line->function);
  const char *path = flg_pprof_get_julia_path (self->file, function);
  g_autofree char *name = flg_pprof_dup_julia_name (self->file, function);

  /* The leaves of an allocation graph are types, which have no file either. */
  if (flg_julia_guess_native (name, path, line->line)
      && !(self->is_allocation_graph && path[0] == '\0'))
    flags |= FLG_FLAG_NATIVE;
  return flg_julia_frame_make (self->builder, name, path, line->line, flags);
}

static void
make_line_frames (Reader *self)
{
  const FlgPprofFile *file = self->file;

  for (guint i = 0; i < file->locations->len; i++)
    {
      const FlgPprofLocation *location = FLG_PPROF_ROW (file->locations, Location, i);

      for (guint j = 0; j < location->n_lines; j++)
        {
          const FlgPprofLine *line = FLG_PPROF_ROW (file->lines, Line, location->first_line + j);
          FlgJuliaFrame frame =
              make_frame (self, line, j + 1 < location->n_lines ? FLG_FLAG_INLINED : 0);

          g_array_append_val (self->line_frames, frame);
        }
    }
}

/* A wrapper, which has no line, is given the name of the function that it calls. Left so, that
 * function would seem to call itself. */
static gboolean
is_wrapper (const FlgFrame *frame, const FlgFrame *callee)
{
  return frame->line == 0 && callee->line != 0 && !(frame->flags & FLG_FLAG_NATIVE)
         && frame->specialization == callee->specialization;
}

static void
append_location (Reader *self, const FlgPprofLocation *location)
{
  GArray *frames = self->frames;
  guint first = frames->len;
  FlgJuliaFrame *added;

  if (location->n_lines == 0)
    {
      FlgJuliaFrame unknown = flg_julia_frame_make (self->builder, "", "", 0, 0);

      g_array_append_val (frames, unknown);
      return;
    }

  g_array_append_vals (frames,
                       &g_array_index (self->line_frames, FlgJuliaFrame, location->first_line),
                       location->n_lines);
  added = &g_array_index (frames, FlgJuliaFrame, first);
  if (first > 0 && is_wrapper (&added[0].frame, &added[-1].frame))
    *added = flg_julia_frame_make (self->builder, "jfptr", "", 0, FLG_FLAG_NATIVE);
}

/* Returns NULL for a node that is no root, or is several functions. */
static const FlgPprofFunction *
get_root_function (const FlgPprofFile *file, const FlgPprofNode *node)
{
  const FlgPprofLocation *location = FLG_PPROF_ROW (file->locations, Location, node->location);
  const FlgPprofLine *line;

  if (node->parent != FLG_NONE || location->n_lines != 1)
    return NULL;
  line = FLG_PPROF_ROW (file->lines, Line, location->first_line);
  return FLG_PPROF_ROW (file->functions, Function, line->function);
}

static gboolean
is_allocation_root (const FlgPprofFile *file, const FlgPprofFunction *root)
{
  return root != NULL
         && flg_julia_is_allocation_root (flg_pprof_file_get_string (file, root->name),
                                          flg_pprof_get_julia_path (file, root));
}

gboolean
flg_pprof_is_allocation_graph (const FlgPprofFile *file)
{
  return file->types->len == 1 && file->nodes->len > 0 && flg_pprof_is_julia (file)
         && is_allocation_root (file,
                                get_root_function (file, FLG_PPROF_ROW (file->nodes, Node, 0)));
}

/* A flame graph hangs from a root that stands for the whole profile. */
static gboolean
is_graph_root (const FlgPprofFile *file, const FlgPprofNode *node)
{
  const FlgPprofFunction *root = get_root_function (file, node);

  return (root != NULL && root->name == 0) || is_allocation_root (file, root);
}

static void
set_stack (Reader *self, FlgSample *sample, FlgId leaf)
{
  const FlgPprofFile *file = self->file;
  FlgId row = leaf;

  g_array_set_size (self->frames, 0);
  while (row != FLG_NONE && self->frames->len <= FLG_MAX_DEPTH)
    {
      const FlgPprofNode *node = FLG_PPROF_ROW (file->nodes, Node, row);

      if (!is_graph_root (file, node))
        append_location (self, FLG_PPROF_ROW (file->locations, Location, node->location));
      row = node->parent;
    }

  if (self->frames->len == 0 && leaf != FLG_NONE)
    sample->stack = flg_format_add_stand_in (self->builder, FLG_NAME_NO_JULIA_FRAMES);
  else
    flg_julia_sample_set_stack (sample, self->builder, self->frames);
}

static void
apply_label (Reader *self, FlgSample *sample, const FlgPprofLabel *label)
{
  const char *key = flg_pprof_file_get_string (self->file, label->key);
  const char *text = flg_pprof_file_get_string (self->file, label->text);
  guint64 number = label->text != 0 ? g_ascii_strtoull (text, NULL, 0) : label->number;

  if (g_str_equal (key, "threadid"))
    sample->thread = flg_julia_add_thread (self->builder, number, self->frames);
  else if (g_str_equal (key, "taskid"))
    sample->task = flg_builder_add_task (self->builder, number);
  else if (g_str_equal (key, "cycle_clock"))
    sample->time = (gint64) number;
  else if (g_str_equal (key, "thread_sleeping"))
    sample->idle |= g_str_equal (text, "true");
  else
    sample->labels = flg_pprof_add_label (self->file, self->builder, sample->labels, label);
}

static gboolean
add_sample (Reader *self, guint index, GError **error)
{
  const FlgPprofFile *file = self->file;
  const FlgPprofSample *row = FLG_PPROF_ROW (file->samples, Sample, index);
  FlgSample sample = FLG_SAMPLE_INIT;

  set_stack (self, &sample, row->node);
  for (FlgId i = row->labels; i != FLG_NONE; i = FLG_PPROF_ROW (file->labels, Label, i)->previous)
    apply_label (self, &sample, FLG_PPROF_ROW (file->labels, Label, i));
  return flg_builder_add_sample (self->builder, &sample, flg_pprof_file_get_values (file, index),
                                 error);
}

static gboolean
has_clock (const FlgPprofFile *file)
{
  for (guint i = 0; i < file->labels->len; i++)
    if (g_str_equal (flg_pprof_file_get_string (file, FLG_PPROF_ROW (file->labels, Label, i)->key),
                     "cycle_clock"))
      return TRUE;
  return FALSE;
}

gboolean
flg_pprof_build_julia (const FlgPprofFile *file, FlgBuilder *builder, GError **error)
{
  g_autoptr (GArray) line_frames = g_array_new (FALSE, FALSE, sizeof (FlgJuliaFrame));
  g_autoptr (GArray) frames = g_array_new (FALSE, FALSE, sizeof (FlgJuliaFrame));
  Reader reader = { file, builder, line_frames, frames, flg_pprof_is_allocation_graph (file) };

  if (has_clock (file))
    flg_builder_set_clock (builder, FLG_CLOCK_TICKS);
  make_line_frames (&reader);

  /* The file has the newest sample first. */
  for (guint i = file->samples->len; i-- > 0;)
    if (!add_sample (&reader, i, error) || !flg_input_check (file->input, error))
      return FALSE;
  return TRUE;
}
