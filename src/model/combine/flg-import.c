#include "config.h"

#include "flg-import.h"

#include "flg-builder-private.h"

void
flg_import_init (FlgImport *self, FlgBuilder *builder, const FlgProfile *source)
{
  *self = (FlgImport){
    .builder = builder,
    .source = source,
    .strings = flg_ids_new (flg_strings_count (source->strings)),
    .terms = flg_ids_new (source->terms.n_rows),
    .functions = flg_ids_new (source->n_functions),
    .methods = flg_ids_new (source->n_methods),
    .specializations = flg_ids_new (source->n_specializations),
    .frames = flg_ids_new (source->n_frames),
  };
}

void
flg_import_clear (FlgImport *self)
{
  g_free (self->strings);
  g_free (self->terms);
  g_free (self->functions);
  g_free (self->methods);
  g_free (self->specializations);
  g_free (self->frames);
  g_free (self->threads);
  g_free (self->tasks);
  g_free (self->labels);
}

FlgId
flg_import_string (FlgImport *self, FlgId string)
{
  if (self->strings[string] == FLG_NONE)
    self->strings[string] =
        flg_builder_add_string (self->builder, flg_profile_get_string (self->source, string), -1);
  return self->strings[string];
}

static inline FlgId
look_up (const FlgId *map, FlgId id)
{
  return id == FLG_NONE ? FLG_NONE : map[id];
}

static void
import_terms (FlgImport *self)
{
  const FlgTerms *terms = &self->source->terms;
  g_autoptr (GArray) children = g_array_new (FALSE, FALSE, sizeof (FlgId));

  for (FlgId id = 0; id < terms->n_rows; id++)
    {
      const FlgTerm *term = &terms->rows[id];

      g_array_set_size (children, 0);
      for (guint i = 0; i < term->n_children; i++)
        g_array_append_val (children, self->terms[terms->children[term->first_child + i]]);
      self->terms[id] =
          flg_builder_add_term (self->builder, term->kind, flg_import_string (self, term->head),
                                (FlgId *) (gpointer) children->data, children->len);
    }
}

static FlgId
import_function (FlgImport *self, FlgId id)
{
  const FlgFunction *function = &self->source->functions[id];
  FlgId name = flg_import_string (self, function->name);

  return flg_builder_add_function (self->builder, name,
                                   flg_import_string (self, function->short_name));
}

static FlgMethod
translate_method (FlgImport *self, FlgId id)
{
  FlgMethod method = self->source->methods[id];

  method.function = self->functions[method.function];
  method.module = flg_import_string (self, method.module);
  method.file = flg_import_string (self, method.file);
  method.arguments = flg_import_string (self, method.arguments);
  return method;
}

static FlgSpecialization
translate_specialization (FlgImport *self, FlgId id)
{
  FlgSpecialization specialization = self->source->specializations[id];

  specialization.method = self->methods[specialization.method];
  specialization.name = flg_import_string (self, specialization.name);
  specialization.term = look_up (self->terms, specialization.term);
  return specialization;
}

static FlgFrame
translate_frame (FlgImport *self, FlgId id)
{
  FlgFrame frame = self->source->frames[id];

  frame.specialization = self->specializations[frame.specialization];
  frame.file = flg_import_string (self, frame.file);
  frame.constants = flg_import_string (self, frame.constants);
  return frame;
}

void
flg_import_frames (FlgImport *self)
{
  const FlgProfile *source = self->source;

  import_terms (self);
  for (FlgId id = 0; id < source->n_functions; id++)
    self->functions[id] = import_function (self, id);
  for (FlgId id = 0; id < source->n_methods; id++)
    {
      FlgMethod method = translate_method (self, id);

      self->methods[id] = flg_builder_add_method (self->builder, &method);
    }
  for (FlgId id = 0; id < source->n_specializations; id++)
    {
      FlgSpecialization specialization = translate_specialization (self, id);

      self->specializations[id] = flg_builder_add_specialization (self->builder, &specialization);
    }
  for (FlgId id = 0; id < source->n_frames; id++)
    {
      FlgFrame frame = translate_frame (self, id);

      self->frames[id] = flg_builder_add_frame (self->builder, &frame);
    }
}

/* A function goes where its methods went, and else by its name, unless another has gone there. */
static void
import_paired_functions (FlgImport *self, const FlgImport *first, const FlgPairing *pairing)
{
  FlgBuilder *builder = self->builder;
  guint n_known = builder->short_names->len;
  g_autofree guint8 *is_taken = g_new0 (guint8, n_known);

  for (FlgId id = 0; id < self->source->n_methods; id++)
    if (pairing->methods[id] != FLG_NONE)
      {
        FlgId partner = first->functions[first->source->methods[pairing->methods[id]].function];

        self->functions[self->source->methods[id].function] = partner;
        is_taken[partner] = TRUE;
      }

  for (FlgId id = 0; id < self->source->n_functions; id++)
    {
      const FlgFunction *function = &self->source->functions[id];

      if (self->functions[id] != FLG_NONE)
        continue;
      self->functions[id] = import_function (self, id);
      if (self->functions[id] < n_known && is_taken[self->functions[id]])
        {
          self->functions[id] =
              flg_interner_add_unique (&builder->functions, &self->strings[function->name]);
          g_array_append_val (builder->short_names, self->strings[function->short_name]);
        }
    }
}

static void
move_line (FlgImport *self, const FlgImport *first, const FlgPairing *pairing, FlgId id,
           FlgFrame *frame)
{
  const FlgProfile *source = self->source, *other = first->source;
  FlgId method = source->specializations[source->frames[id].specialization].method;
  FlgId line = pairing->lines[source->keys[FLG_LEVEL_LINE].of_frame[id]];

  if (line != FLG_NONE)
    {
      const FlgFrame *partner = &other->frames[other->keys[FLG_LEVEL_LINE].first_frame[line]];

      frame->file = first->strings[partner->file];
      frame->line = partner->line;
    }
  else if (flg_pairing_follows_method (source, id) && pairing->methods[method] != FLG_NONE
           && other->methods[pairing->methods[method]].line > 0)
    frame->line += other->methods[pairing->methods[method]].line - source->methods[method].line;
}

/* A row without a partner stays apart from the first @n_known, even from one that equals it. */
static FlgId
add_single (FlgInterner *rows, guint n_known, gconstpointer row)
{
  FlgId id = flg_interner_add (rows, row);

  return id < n_known ? flg_interner_add_unique (rows, row) : id;
}

void
flg_import_paired_frames (FlgImport *self, const FlgImport *first, const FlgPairing *pairing)
{
  const FlgProfile *source = self->source;
  FlgBuilder *builder = self->builder;
  guint n_methods = builder->methods.records->len;
  guint n_specializations = builder->specializations.records->len;

  import_terms (self);
  import_paired_functions (self, first, pairing);
  for (FlgId id = 0; id < source->n_methods; id++)
    {
      FlgMethod method = translate_method (self, id);

      self->methods[id] = pairing->methods[id] != FLG_NONE
                              ? first->methods[pairing->methods[id]]
                              : add_single (&builder->methods, n_methods, &method);
    }
  for (FlgId id = 0; id < source->n_specializations; id++)
    {
      FlgSpecialization specialization = translate_specialization (self, id);

      self->specializations[id] =
          pairing->specializations[id] != FLG_NONE
              ? first->specializations[pairing->specializations[id]]
              : add_single (&builder->specializations, n_specializations, &specialization);
    }
  for (FlgId id = 0; id < source->n_frames; id++)
    {
      FlgFrame frame = translate_frame (self, id);

      move_line (self, first, pairing, id, &frame);
      self->frames[id] = flg_builder_add_frame (builder, &frame);
    }
}

static FlgId *
import_stacks (FlgImport *self)
{
  const FlgProfile *source = self->source;
  FlgId *stacks = g_new (FlgId, source->n_stacks);

  for (FlgId id = 0; id < source->n_stacks; id++)
    {
      FlgId parent = look_up (stacks, source->stacks[id].parent);
      FlgId frame = self->frames[source->stacks[id].frame];

      stacks[id] = source->calls != NULL && source->calls[id] > 0
                       ? flg_builder_add_call (self->builder, parent, frame, source->calls[id])
                       : flg_builder_add_stack (self->builder, parent, frame);
    }
  for (guint i = 0; i < source->n_triggers; i++)
    flg_builder_add_trigger (self->builder, stacks[source->triggers[i].call],
                             look_up (stacks, source->triggers[i].caller));
  for (guint i = 0; i < source->n_invalidations; i++)
    flg_builder_add_invalidation (self->builder, stacks[source->invalidations[i].cause],
                                  source->invalidations[i].reason);
  for (guint i = 0; i < source->n_recompilations; i++)
    flg_builder_add_recompilation (self->builder, stacks[source->recompilations[i].call],
                                   stacks[source->recompilations[i].victim]);
  return stacks;
}

static FlgId *
reach_namesake (FlgBuilder *builder, FlgId id, FlgId name)
{
  return flg_id_array_reach (builder->row_of_namesake,
                             flg_interner_add (&builder->namesakes, (FlgId[]){ id, name }));
}

/* The same id under another name is another thread, and becomes `7#2`. No serial number is tried
 * twice, which keeps merging linear. */
static FlgId
find_thread (FlgBuilder *builder, FlgId id, FlgId name)
{
  FlgId first = flg_builder_add_thread (builder, id, 0), row = first;

  while (name != 0 && builder->error == NULL)
    {
      FlgId known = g_array_index (builder->thread_rows, FlgThread, row).name;
      g_autofree char *text = NULL;
      FlgId *serial;

      if (known == 0)
        known = g_array_index (builder->thread_rows, FlgThread, row).name = name;
      if (*reach_namesake (builder, id, known) == FLG_NONE)
        *reach_namesake (builder, id, known) = row;
      if (*reach_namesake (builder, id, name) != FLG_NONE)
        return *reach_namesake (builder, id, name);

      serial = flg_id_array_reach (builder->last_serials, first);
      *serial = *serial == FLG_NONE ? 2 : *serial + 1;
      text = g_strdup_printf ("%s#%u", flg_builder_get_string (builder, id), *serial);
      row = flg_builder_add_thread (builder, flg_builder_add_string (builder, text, -1), 0);
    }
  return row;
}

static FlgId
import_thread (FlgImport *self, const FlgThread *thread)
{
  FlgId id = flg_import_string (self, thread->id), name = flg_import_string (self, thread->name);
  FlgId row = find_thread (self->builder, id, name);

  return flg_builder_set_process (self->builder, row, flg_import_string (self, thread->process),
                                  flg_import_string (self, thread->process_name));
}

/* What does not fit comes out past the builder's limit, for the builder to refuse. */
static gint64
add_decimals (gint64 weight, guint n_decimals)
{
  for (; n_decimals > 0; n_decimals--)
    weight = ABS (weight) > FLG_MAX_WEIGHT / 10 ? FLG_MAX_WEIGHT + 1 : weight * 10;
  return weight;
}

void
flg_import_lanes (FlgImport *self)
{
  const FlgProfile *source = self->source;

  self->threads = g_new (FlgId, source->n_threads);
  self->tasks = g_new (FlgId, source->n_tasks);
  self->labels = g_new (FlgId, source->n_labels);

  for (FlgId id = 0; id < source->n_threads; id++)
    self->threads[id] = import_thread (self, &source->threads[id]);
  for (FlgId id = 0; id < source->n_tasks; id++)
    self->tasks[id] = flg_builder_add_task (self->builder, source->tasks[id]);
  for (FlgId id = 0; id < source->n_labels; id++)
    if (self->skips_label != NULL && self->skips_label (source, id))
      self->labels[id] = look_up (self->labels, source->labels[id].previous);
    else
      self->labels[id] =
          flg_builder_add_label (self->builder, look_up (self->labels, source->labels[id].previous),
                                 flg_import_string (self, source->labels[id].key),
                                 flg_import_string (self, source->labels[id].value));
}

FlgSample
flg_import_sample (const FlgImport *self, guint row, FlgId stack)
{
  const FlgSamples *samples = &self->source->samples;

  return (FlgSample){
    .stack = stack,
    .time = samples->time != NULL ? samples->time[row] : 0,
    .thread = samples->thread != NULL ? look_up (self->threads, samples->thread[row]) : FLG_NONE,
    .task = samples->task != NULL ? look_up (self->tasks, samples->task[row]) : FLG_NONE,
    .labels = samples->labels != NULL ? look_up (self->labels, samples->labels[row]) : FLG_NONE,
    .idle = samples->idle != NULL && samples->idle[row],
  };
}

gboolean
flg_import_samples (FlgImport *self, const guint *metrics, gint64 delay, GError **error)
{
  const FlgProfile *source = self->source, *target = self->builder->profile;
  const FlgSamples *samples = &source->samples;
  g_autofree FlgId *stacks = import_stacks (self);

  flg_import_lanes (self);
  for (guint row = 0; row < samples->n_rows; row++)
    {
      FlgSample sample = flg_import_sample (self, row, stacks[samples->stack[row]]);
      gint64 weights[FLG_MAX_METRICS];

      sample.time += delay;
      for (guint i = 0; i < target->n_metrics; i++)
        weights[i] =
            metrics[i] == FLG_NONE
                ? 0
                : add_decimals (samples->weights[metrics[i]][row],
                                target->metrics[i].decimals - source->metrics[metrics[i]].decimals);
      if (!flg_builder_add_sample (self->builder, &sample, weights, error))
        return FALSE;
    }
  return TRUE;
}
