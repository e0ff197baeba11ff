/* pprof profiles that mean what they say, as those of Go do. */

#include "config.h"

#include <glib/gi18n.h>

#include "flg-combine.h"
#include "flg-julia.h"
#include "flg-pprof-julia.h"
#include "flg-pprof-units.h"

/* pprof knows no kinds, but Go's and PProf.jl's sample types are well known. */
static const struct
{
  const char *names[7];
  FlgMetricKind kind;
} kinds[] = {
  { { "cpu" }, FLG_METRIC_CPU },
  { { "wall", "delay" }, FLG_METRIC_WALL },
  { { "alloc_space", "alloc_objects", "inuse_space", "inuse_objects", "allocs", "size" },
    FLG_METRIC_ALLOCATION },
};

typedef struct
{
  const FlgPprofFile *file;
  FlgBuilder *builder;
  gint64 factors[FLG_MAX_METRICS];

  /* The builder's ids for the file's rows. */
  FlgId *line_frames, *address_frames, *stacks, *labels;
} Reader;

static FlgId
add_string (const FlgPprofFile *file, FlgBuilder *builder, guint64 string)
{
  return flg_builder_add_string (builder, flg_pprof_file_get_string (file, string), -1);
}

static void
add_metric (Reader *self, const FlgPprofType *type)
{
  FlgPprofScale scale = flg_pprof_find_scale (flg_pprof_file_get_string (self->file, type->unit));
  FlgMetric metric = { add_string (self->file, self->builder, type->type), scale.unit };

  if (metric.name == 0)
    metric.name = flg_builder_add_string (self->builder, "samples", -1);
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (g_strv_contains (kinds[i].names, flg_builder_get_string (self->builder, metric.name)))
      metric.kind = kinds[i].kind;
  self->factors[flg_builder_add_metric (self->builder, &metric)] = scale.factor;
}

static gboolean
add_metrics (Reader *self, GError **error)
{
  const FlgPprofFile *file = self->file;
  const char *wanted = flg_pprof_file_get_string (file, file->default_type);
  guint chosen = file->types->len - 1;

  for (guint i = 0; i < file->types->len; i++)
    {
      const FlgPprofType *type = FLG_PPROF_ROW (file->types, Type, i);

      add_metric (self, type);
      if (wanted[0] != '\0' && g_str_equal (wanted, flg_pprof_file_get_string (file, type->type)))
        chosen = i;
    }
  if (!flg_builder_check (self->builder, error))
    return FALSE;
  flg_builder_set_default_metric (self->builder, chosen);
  return TRUE;
}

static FlgId
add_function (Reader *self, const FlgPprofFunction *function)
{
  FlgBuilder *builder = self->builder;
  FlgId name = add_string (self->file, builder, function->name);

  if (name == 0)
    name = add_string (self->file, builder, function->system_name);
  if (name == 0)
    name = flg_builder_add_string (builder, FLG_NAME_UNKNOWN, -1);
  return flg_builder_add_symbol (builder, name, 0, add_string (self->file, builder, function->file),
                                 function->line);
}

/* Names a location that was never symbolized: by its library as pprof does, or by its address. */
static FlgId
add_address_frame (Reader *self, const FlgPprofLocation *location)
{
  const char *path = flg_pprof_file_get_string (self->file, location->mapping);
  g_autofree char *library = g_path_get_basename (path);
  g_autofree char *name = path[0] != '\0'
                              ? g_strdup_printf ("[%s]", library)
                              : g_strdup_printf ("0x%" G_GINT64_MODIFIER "x", location->address);

  return flg_builder_add_named_frame (self->builder, name, -1);
}

static void
add_frames (Reader *self)
{
  const FlgPprofFile *file = self->file;
  g_autofree FlgId *symbols = flg_ids_new (file->functions->len);
  guint n_unnamed = 0;

  for (guint i = 0; i < file->locations->len; i++)
    {
      const FlgPprofLocation *location = FLG_PPROF_ROW (file->locations, Location, i);

      if (location->n_lines == 0)
        {
          self->address_frames[i] = add_address_frame (self, location);
          n_unnamed++;
        }
      for (guint j = 0; j < location->n_lines; j++)
        {
          const FlgPprofLine *line = FLG_PPROF_ROW (file->lines, Line, location->first_line + j);
          FlgFrame frame = { .line = line->line };

          if (symbols[line->function] == FLG_NONE)
            symbols[line->function] =
                add_function (self, FLG_PPROF_ROW (file->functions, Function, line->function));
          frame.specialization = symbols[line->function];
          frame.flags = j + 1 < location->n_lines ? FLG_FLAG_INLINED : 0;
          self->line_frames[location->first_line + j] =
              flg_builder_add_frame (self->builder, &frame);
        }
    }

  if (n_unnamed > 0)
    flg_builder_warn (self->builder,
                      ngettext ("%u address has no function name; “pprof -proto PROGRAM FILE” can "
                                "add it",
                                "%u addresses have no function names; “pprof -proto PROGRAM FILE” "
                                "can add them",
                                n_unnamed),
                      n_unnamed);
}

static FlgId
add_location (Reader *self, FlgId stack, guint row)
{
  const FlgPprofLocation *location = FLG_PPROF_ROW (self->file->locations, Location, row);

  if (location->n_lines == 0)
    return flg_builder_add_stack (self->builder, stack, self->address_frames[row]);
  for (guint i = location->n_lines; i-- > 0;)
    stack =
        flg_builder_add_stack (self->builder, stack, self->line_frames[location->first_line + i]);
  return stack;
}

/* Gives the frame of each node that has just one. In a loop of their own, the cache misses
 * overlap. */
static FlgId *
find_sole_frames (const Reader *self)
{
  const FlgPprofFile *file = self->file;
  FlgId *frames = flg_ids_new (file->nodes->len);

  for (guint i = 0; i < file->nodes->len; i++)
    {
      const FlgPprofNode *node = FLG_PPROF_ROW (file->nodes, Node, i);
      const FlgPprofLocation *location = FLG_PPROF_ROW (file->locations, Location, node->location);

      if (location->n_lines == 1)
        frames[i] = self->line_frames[location->first_line];
    }
  return frames;
}

static gboolean
add_stacks (Reader *self, GError **error)
{
  const FlgPprofFile *file = self->file;
  g_autofree FlgId *frames = find_sole_frames (self);

  for (guint i = 0; i < file->nodes->len; i++)
    {
      const FlgPprofNode *node = FLG_PPROF_ROW (file->nodes, Node, i);
      FlgId parent = node->parent != FLG_NONE ? self->stacks[node->parent] : FLG_NONE;

      self->stacks[i] = frames[i] != FLG_NONE
                            ? flg_builder_add_stack (self->builder, parent, frames[i])
                            : add_location (self, parent, node->location);
      if (!flg_builder_check (self->builder, error) || !flg_input_check (file->input, error))
        return FALSE;
    }
  return TRUE;
}

static void
add_labels (Reader *self)
{
  for (guint i = 0; i < self->file->labels->len; i++)
    {
      const FlgPprofLabel *label = FLG_PPROF_ROW (self->file->labels, Label, i);
      FlgId chain = label->previous != FLG_NONE ? self->labels[label->previous] : FLG_NONE;

      self->labels[i] = flg_pprof_add_label (self->file, self->builder, chain, label);
    }
}

static gboolean
add_samples (Reader *self, GError **error)
{
  const FlgPprofFile *file = self->file;

  for (guint i = 0; i < file->samples->len; i++)
    {
      const FlgPprofSample *row = FLG_PPROF_ROW (file->samples, Sample, i);
      const gint64 *values = flg_pprof_file_get_values (file, i);
      FlgSample sample = FLG_SAMPLE_INIT;
      gint64 weights[FLG_MAX_METRICS];

      /* The builder reports a weight that is too large. */
      for (guint j = 0; j < file->types->len; j++)
        if (__builtin_mul_overflow (values[j], self->factors[j], &weights[j]))
          weights[j] = G_MAXINT64;

      sample.stack = row->node != FLG_NONE
                         ? self->stacks[row->node]
                         : flg_format_add_stand_in (self->builder, FLG_NAME_NO_FRAMES);
      if (row->labels != FLG_NONE)
        sample.labels = self->labels[row->labels];
      if (!flg_builder_add_sample (self->builder, &sample, weights, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
build_plain (Reader *self, GError **error)
{
  const FlgPprofFile *file = self->file;
  g_autofree FlgId *line_frames = self->line_frames = g_new (FlgId, file->lines->len);
  g_autofree FlgId *address_frames = self->address_frames = g_new (FlgId, file->locations->len);
  g_autofree FlgId *stacks = self->stacks = g_new (FlgId, file->nodes->len);
  g_autofree FlgId *labels = self->labels = g_new (FlgId, file->labels->len);

  add_frames (self);
  add_labels (self);
  return add_stacks (self, error) && add_samples (self, error);
}

static gboolean
read_pprof (FlgInput *input, FlgBuilder *builder, GError **error)
{
  g_autoptr (FlgPprofFile) file = flg_pprof_file_read (input, error);
  Reader reader = { file, builder };

  if (file == NULL)
    return FALSE;
  if (flg_pprof_is_inference (file))
    return flg_pprof_build_inference (file, builder, error);
  if (flg_pprof_is_allocation_graph (file))
    flg_julia_begin_allocation_graph (builder);
  else if (!add_metrics (&reader, error))
    return FALSE;

  flg_pprof_drop_frames (file, builder);
  if (flg_pprof_is_julia (file) ? !flg_pprof_build_julia (file, builder, error)
                                : !build_plain (&reader, error))
    return FALSE;
  flg_builder_replace_empty_default (builder);
  return TRUE;
}

static char *
review_difference (const FlgProfile *profile)
{
  if (!flg_combine_has_base_samples (profile))
    return NULL;
  return g_strdup (_ ("The file is a difference that pprof saved, with the samples of its base "
                      "labeled “pprof::base”"));
}

const FlgFormat flg_format_pprof = { "pprof", flg_pprof_file_sniff, read_pprof, review_difference };
