/* Writes all that a profile holds as a .flameglass file. */

#include "flg-flameglass.h"
#include "flg-writers.h"

typedef struct
{
  const FlgProfile *profile;
  FlgOutput *output;
  FlgFlameglassTable table;
  guint n_rows;
} Writer;

typedef struct
{
  gint64 values[FLG_FLAMEGLASS_MAX_COLUMNS];
} Row;

static void
put (Writer *self, const char *text)
{
  flg_output_write (self->output, text, -1);
}

static void
put_separator (Writer *self, guint index)
{
  if (index > 0)
    flg_output_write (self->output, ",", 1);
}

static void
put_item (Writer *self, guint index, gint64 value)
{
  put_separator (self, index);
  flg_output_write_integer (self->output, value);
}

static void
put_key (Writer *self, const char *before, const char *key)
{
  put (self, before);
  flg_output_write_json_text (self->output, key);
  put (self, ":");
}

static void
put_metric (Writer *self, const FlgMetric *metric)
{
  put_key (self, "{", "name");
  flg_output_write_json_text (self->output, flg_profile_get_string (self->profile, metric->name));
  put_key (self, ",", "unit");
  flg_output_write_json_text (self->output, flg_unit_names[metric->unit]);
  put_key (self, ",", "kind");
  flg_output_write_json_text (self->output, flg_metric_kind_names[metric->kind]);
  put_key (self, ",", "decimals");
  flg_output_write_integer (self->output, metric->decimals);
  put_key (self, ",", "spans_time");
  put (self, metric->spans_time ? "true" : "false");
  put_key (self, ",", "counts_calls");
  put (self, metric->counts_calls ? "true}" : "false}");
}

static void
put_wait (Writer *self, const FlgWait *wait)
{
  put_key (self, ",\n", "wait");
  for (FlgCounter counter = 0; counter < FLG_N_COUNTERS; counter++)
    {
      put_key (self, counter == 0 ? "{" : ",", flg_counter_names[counter]);
      flg_output_write_integer (self->output, wait->counters[counter]);
    }
  put (self, ",\"phases\":[");
  for (FlgPhase phase = 0; wait->has_phases && phase < FLG_N_PHASES; phase++)
    {
      put_separator (self, phase);
      put_key (self, "{", "name");
      flg_output_write_json_text (self->output, flg_phase_names[phase]);
      put_key (self, ",", "time");
      flg_output_write_integer (self->output, wait->phases[phase]);
      if (wait->metrics[phase] != FLG_NONE)
        {
          put_key (self, ",", "metric");
          flg_output_write_integer (self->output, wait->metrics[phase]);
        }
      put (self, "}");
    }
  put (self, "]}");
}

static void
put_header (Writer *self)
{
  const FlgProfile *profile = self->profile;
  gboolean is_inference = flg_profile_find_time (profile, FLG_METRIC_INFERENCE) != NULL;

  put_key (self, "{", "flameglass");
  flg_output_write_integer (self->output, FLG_FLAMEGLASS_VERSION);
  put (self, ",\n\"metrics\":[");
  for (guint i = 0; i < profile->n_metrics; i++)
    {
      put_separator (self, i);
      put_metric (self, &profile->metrics[i]);
    }
  put_key (self, "],\n", "default_metric");
  flg_output_write_integer (self->output, profile->default_metric);
  if (profile->wait != NULL)
    put_wait (self, profile->wait);
  if (profile->project != NULL)
    {
      put_key (self, ",\n", "project");
      flg_output_write_json_text (self->output, profile->project);
    }
  put_key (self, ",\n", "clock");
  flg_output_write_json_text (self->output, flg_flameglass_clock_names[profile->clock]);

  put (self, ",\n\"traits\":[");
  /* For readers that know no kinds. */
  if (is_inference)
    put (self, "\"inference\"");
  for (guint bit = 0, n_written = is_inference; flg_flameglass_trait_names[bit] != NULL; bit++)
    if (profile->traits & (1 << bit))
      {
        put_separator (self, n_written++);
        flg_output_write_json_text (self->output, flg_flameglass_trait_names[bit]);
      }
  put (self, "],\n\"warnings\":[");
  for (guint i = 0; i < profile->warnings->len; i++)
    {
      put_separator (self, i);
      flg_output_write_json_text (self->output, profile->warnings->pdata[i]);
    }
  put (self, "]");
}

/* The profile keeps its tasks and reasons as numbers, so they get strings after its own. */
static void
put_strings (Writer *self)
{
  const FlgProfile *profile = self->profile;

  put (self, ",\n\"strings\":[");
  for (FlgId i = 0; i < flg_strings_count (profile->strings); i++)
    {
      put_separator (self, i);
      flg_output_write_json_text (self->output, flg_profile_get_string (profile, i));
    }
  for (guint i = 0; i < profile->n_tasks; i++)
    {
      g_autofree char *id = g_strdup_printf (",\"%" G_GUINT64_FORMAT "\"", profile->tasks[i]);

      put (self, id);
    }
  for (guint i = 0; profile->n_invalidations > 0 && flg_reason_names[i] != NULL; i++)
    {
      put (self, ",");
      flg_output_write_json_text (self->output, flg_reason_names[i]);
    }
  put (self, "]");
}

static gint64
nullable (FlgId id)
{
  return id == FLG_NONE ? -1 : (gint64) id;
}

static Row
get_sample (const FlgSamples *samples, guint i)
{
  return (Row){ {
      samples->stack[i],
      samples->time != NULL ? samples->time[i] : 0,
      samples->thread != NULL ? nullable (samples->thread[i]) : -1,
      samples->task != NULL ? nullable (samples->task[i]) : -1,
      samples->labels != NULL ? nullable (samples->labels[i]) : -1,
      samples->idle != NULL && samples->idle[i],
  } };
}

static Row
get_row (const FlgProfile *p, FlgFlameglassTable table, guint i)
{
  switch (table)
    {
    case FLG_FLAMEGLASS_TERMS:
      return (Row){ { p->terms.rows[i].kind, p->terms.rows[i].head } };
    case FLG_FLAMEGLASS_FUNCTIONS:
      return (Row){ { p->functions[i].name, p->functions[i].short_name } };
    case FLG_FLAMEGLASS_METHODS:
      return (Row){ { p->methods[i].function, p->methods[i].module, p->methods[i].file,
                      p->methods[i].line, p->methods[i].arguments } };
    case FLG_FLAMEGLASS_SPECIALIZATIONS:
      return (Row){ { p->specializations[i].method, p->specializations[i].name,
                      nullable (p->specializations[i].term),
                      p->specializations[i].has_signature != FALSE } };
    case FLG_FLAMEGLASS_FRAMES:
      return (Row){ { p->frames[i].specialization, p->frames[i].file, p->frames[i].line,
                      p->frames[i].flags, p->frames[i].constants } };
    case FLG_FLAMEGLASS_STACKS:
      return (Row){ { nullable (p->stacks[i].parent), p->stacks[i].frame,
                      p->calls != NULL ? p->calls[i] : 0 } };
    case FLG_FLAMEGLASS_THREADS:
      return (Row){ { p->threads[i].id, p->threads[i].name, p->threads[i].process,
                      p->threads[i].process_name } };
    case FLG_FLAMEGLASS_TASKS:
      return (Row){ { flg_strings_count (p->strings) + i } };
    case FLG_FLAMEGLASS_LABELS:
      return (Row){ { nullable (p->labels[i].previous), p->labels[i].key, p->labels[i].value } };
    case FLG_FLAMEGLASS_TRIGGERS:
      return (Row){ { p->triggers[i].call, nullable (p->triggers[i].caller) } };
    case FLG_FLAMEGLASS_INVALIDATIONS:
      return (Row){ { p->invalidations[i].cause,
                      flg_strings_count (p->strings) + p->n_tasks + p->invalidations[i].reason } };
    case FLG_FLAMEGLASS_RECOMPILATIONS:
      return (Row){ { p->recompilations[i].call, p->recompilations[i].victim } };
    default:
      return get_sample (&p->samples, i);
    }
}

static gboolean
is_needed (Writer *self, guint column)
{
  const FlgFlameglassColumn *description = &flg_flameglass_columns[self->table][column];

  if (description->required)
    return TRUE;
  if (description->type == FLG_FLAMEGLASS_SIGNED)
    return self->profile->samples.time != NULL;
  for (guint i = 0; i < self->n_rows; i++)
    if (get_row (self->profile, self->table, i).values[column]
        != flg_flameglass_column_get_default (description))
      return TRUE;
  return FALSE;
}

static void
put_children (Writer *self)
{
  const FlgTerms *terms = &self->profile->terms;

  for (guint row = 0; row < self->n_rows; row++)
    {
      put (self, row > 0 ? ",[" : "[");
      for (guint i = 0; i < terms->rows[row].n_children; i++)
        put_item (self, i, terms->children[terms->rows[row].first_child + i]);
      put (self, "]");
    }
}

static void
put_weights (Writer *self)
{
  for (guint metric = 0; metric < self->profile->n_metrics; metric++)
    {
      put (self, metric > 0 ? ",[" : "[");
      for (guint i = 0; i < self->n_rows; i++)
        put_item (self, i, self->profile->samples.weights[metric][i]);
      put (self, "]");
    }
}

static void
put_table (Writer *self)
{
  const FlgFlameglassColumn *columns = flg_flameglass_columns[self->table];

  put_key (self, ",\n", flg_flameglass_table_names[self->table]);
  for (guint column = 0; columns[column].name != NULL; column++)
    {
      if (!is_needed (self, column))
        continue;
      put_key (self, column == 0 ? "{" : ",\n", columns[column].name);
      put (self, "[");
      if (!columns[column].nested)
        for (guint i = 0; i < self->n_rows; i++)
          put_item (self, i, get_row (self->profile, self->table, i).values[column]);
      else if (self->table == FLG_FLAMEGLASS_TERMS)
        put_children (self);
      else
        put_weights (self);
      put (self, "]");
    }
  put (self, "}");
}

void
flg_write_flameglass (const FlgProfile *profile, FlgOutput *output)
{
  const guint sizes[FLG_FLAMEGLASS_N_TABLES] = {
    [FLG_FLAMEGLASS_TERMS] = profile->terms.n_rows,
    [FLG_FLAMEGLASS_FUNCTIONS] = profile->n_functions,
    [FLG_FLAMEGLASS_METHODS] = profile->n_methods,
    [FLG_FLAMEGLASS_SPECIALIZATIONS] = profile->n_specializations,
    [FLG_FLAMEGLASS_FRAMES] = profile->n_frames,
    [FLG_FLAMEGLASS_STACKS] = profile->n_stacks,
    [FLG_FLAMEGLASS_THREADS] = profile->n_threads,
    [FLG_FLAMEGLASS_TASKS] = profile->n_tasks,
    [FLG_FLAMEGLASS_LABELS] = profile->n_labels,
    [FLG_FLAMEGLASS_TRIGGERS] = profile->n_triggers,
    [FLG_FLAMEGLASS_INVALIDATIONS] = profile->n_invalidations,
    [FLG_FLAMEGLASS_RECOMPILATIONS] = profile->n_recompilations,
    [FLG_FLAMEGLASS_SAMPLES] = profile->samples.n_rows,
  };
  Writer self = { profile, output };

  put_header (&self);
  put_strings (&self);
  for (self.table = FLG_FLAMEGLASS_TERMS; self.table < FLG_FLAMEGLASS_N_TABLES; self.table++)
    {
      self.n_rows = sizes[self.table];
      if (self.n_rows > 0)
        put_table (&self);
    }
  put (&self, "}\n");
}
