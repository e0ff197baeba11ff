#include "config.h"

#include "flg-combine.h"

#include <glib/gi18n.h>

#include "flg-import.h"

/* Which metric of a part serves as each of the result's; FLG_NONE where it weighs nothing. */
typedef guint Columns[FLG_MAX_METRICS];

typedef struct
{
  const FlgPart *parts;
  guint n_parts;
  Columns *columns; /* by part */
  guint n_metrics, default_metric;
  guint namers[FLG_MAX_METRICS]; /* the first part that has a column, which says what it is */
} Plan;

static void
plan_clear (Plan *self)
{
  g_free (self->columns);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Plan, plan_clear)

static const char *
get_metric_name (const FlgProfile *profile, guint metric)
{
  return flg_profile_get_string (profile, profile->metrics[metric].name);
}

static const char *
get_column_name (const Plan *self, guint column)
{
  guint part = self->namers[column];

  return get_metric_name (self->parts[part].profile, self->columns[part][column]);
}

static const FlgMetric *
get_metric (const Plan *self, guint part, guint column)
{
  if (self->columns[part][column] == FLG_NONE)
    part = self->namers[column];
  return &self->parts[part].profile->metrics[self->columns[part][column]];
}

static gboolean
is_latency (FlgMetricKind kind)
{
  return kind == FLG_METRIC_INFERENCE || kind == FLG_METRIC_CODEGEN || kind == FLG_METRIC_LOAD;
}

static int
find_counterpart (const FlgProfile *profile, guint metric, const FlgProfile *other)
{
  const FlgMetric *ours = &profile->metrics[metric];
  const FlgMetric *theirs = &other->metrics[other->default_metric];
  int index = flg_profile_find_metric (other, get_metric_name (profile, metric));

  /* Two names for parts of Julia's latency never mean the same part. */
  if (index < 0 && metric == profile->default_metric && ours->unit == theirs->unit
      && !(is_latency (ours->kind) && is_latency (theirs->kind))
      && flg_profile_find_metric (profile, get_metric_name (other, other->default_metric)) < 0)
    return (int) other->default_metric;
  return index;
}

static gboolean
refuse (const FlgPart *part, guint metric, const FlgPart *other, guint other_metric, GError **error)
{
  /* Translators: as in “a.pb.gz measures cpu (nanoseconds) but b.pb.gz measures space (bytes)” */
  g_set_error (error, FLG_ERROR, FLG_ERROR_INVALID,
               _ ("%s measures %s (%s) but %s measures %s (%s), so they cannot be combined"),
               part->name, get_metric_name (part->profile, metric),
               flg_unit_names[part->profile->metrics[metric].unit], other->name,
               get_metric_name (other->profile, other_metric),
               flg_unit_names[other->profile->metrics[other_metric].unit]);
  return FALSE;
}

/* A recording has no metric for a phase that took no time, which is no reason to drop that of the
 * others. */
static void
plan_empty_phase (Plan *self, FlgPhase phase)
{
  gboolean is_shown = FALSE, is_empty = FALSE;

  for (guint i = 0; i < self->n_parts; i++)
    {
      const FlgProfile *profile = self->parts[i].profile;
      FlgId metric;

      if (!flg_profile_has_phases (profile) || self->n_metrics == FLG_MAX_METRICS)
        return;
      metric = profile->wait->metrics[phase];
      if (metric == FLG_NONE && profile->wait->phases[phase] > 0)
        return;
      for (guint column = 0; metric != FLG_NONE && column < self->n_metrics; column++)
        if (self->columns[i][column] == metric)
          return;
      self->columns[i][self->n_metrics] = metric;
      is_shown |= metric != FLG_NONE;
      is_empty |= metric == FLG_NONE;
    }
  self->n_metrics += is_shown && is_empty;
}

static gboolean
plan_init (Plan *self, const FlgPart *parts, guint n_parts, GError **error)
{
  const FlgProfile *first = parts[0].profile;
  const FlgPart *lacking = parts;

  *self = (Plan){ parts, n_parts, g_new0 (Columns, n_parts) };
  for (guint metric = 0; metric < first->n_metrics; metric++)
    {
      guint i;

      self->columns[0][self->n_metrics] = metric;
      for (i = 1; i < n_parts; i++)
        {
          int index = find_counterpart (first, metric, parts[i].profile);

          if (index < 0)
            break;
          if (parts[i].profile->metrics[index].unit != first->metrics[metric].unit)
            return refuse (parts, metric, &parts[i], index, error);
          self->columns[i][self->n_metrics] = index;
        }
      if (metric == first->default_metric && i < n_parts)
        lacking = &parts[i];
      else if (metric == first->default_metric)
        self->default_metric = self->n_metrics;
      self->n_metrics += i == n_parts;
    }
  for (FlgPhase phase = 0; phase < FLG_N_PHASES; phase++)
    plan_empty_phase (self, phase);
  for (guint column = 0; column < self->n_metrics; column++)
    while (self->columns[self->namers[column]][column] == FLG_NONE)
      self->namers[column]++;
  return self->n_metrics > 0
         || refuse (parts, first->default_metric, lacking, lacking->profile->default_metric, error);
}

static void
warn_of_unused_metrics (const FlgPart *part, const gboolean *is_used, FlgBuilder *builder)
{
  g_autoptr (GString) names = g_string_new (NULL);
  guint n_unused = 0;

  for (guint metric = 0; metric < part->profile->n_metrics; metric++)
    if (!is_used[metric])
      g_string_append_printf (names, "%s“%s”", n_unused++ > 0 ? ", " : "",
                              get_metric_name (part->profile, metric));
  if (n_unused > 0)
    flg_builder_warn (builder,
                      ngettext ("The metric %s of %s is left out, as another input lacks it.",
                                "The metrics %s of %s are left out, as another input lacks them.",
                                n_unused),
                      names->str, part->name);
}

static void
add_warnings (const Plan *self, guint index, gboolean names_part, FlgBuilder *builder)
{
  const FlgPart *part = &self->parts[index];
  const FlgProfile *profile = part->profile;
  gboolean is_used[FLG_MAX_METRICS] = { FALSE };

  for (guint i = 0; i < profile->warnings->len; i++)
    flg_builder_warn (builder, "%s%s%s", names_part ? part->name : "", names_part ? ": " : "",
                      (const char *) profile->warnings->pdata[i]);

  for (guint i = 0; i < self->n_metrics; i++)
    {
      const char *shared = get_column_name (self, i), *own;

      if (self->columns[index][i] == FLG_NONE)
        continue;
      own = get_metric_name (profile, self->columns[index][i]);
      is_used[self->columns[index][i]] = TRUE;
      if (!g_str_equal (own, shared))
        flg_builder_warn (builder, _ ("The metric “%s” of %s was taken for “%s”."), own, part->name,
                          shared);
    }
  warn_of_unused_metrics (part, is_used, builder);
}

/* Returns the column that shows the phase in all of the parts, or FLG_NONE. */
static FlgId
find_phase_column (const Plan *self, guint first, guint n_parts, FlgPhase phase)
{
  for (guint column = 0; column < self->n_metrics; column++)
    {
      guint namer = self->namers[column];
      gboolean shows = TRUE;

      for (guint i = first; i < first + n_parts; i++)
        {
          guint part = self->columns[i][column] != FLG_NONE ? i : namer;

          shows &= self->parts[part].profile->wait->metrics[phase] == self->columns[part][column];
        }
      if (shows)
        return column;
    }
  return FLG_NONE;
}

/* A sum that is too large stays so, and the builder then refuses it. */
static void
add_times (gint64 *sums, const gint64 *times, guint n_times)
{
  for (guint i = 0; i < n_times; i++)
    sums[i] = MIN (sums[i] + times[i], FLG_MAX_WEIGHT + 1);
}

static void
add_wait (const Plan *self, guint first, guint n_parts, FlgBuilder *builder)
{
  FlgWait sum = FLG_WAIT_INIT;
  guint n_waits = 0, n_split = 0;

  for (guint i = first; i < first + n_parts; i++)
    {
      const FlgWait *wait = self->parts[i].profile->wait;

      if (wait == NULL)
        continue;
      n_waits++;
      n_split += wait->has_phases != FALSE;
      add_times (sum.counters, wait->counters, FLG_N_COUNTERS);
      add_times (sum.phases, wait->phases, FLG_N_PHASES);
    }
  if (n_waits > 0 && n_waits < n_parts)
    flg_builder_warn (builder, _ ("The wait is left out, as an input lacks it."));
  if (n_waits < n_parts)
    return;

  sum.has_phases = n_split == n_parts;
  if (n_split > 0 && !sum.has_phases)
    flg_builder_warn (builder, _ ("The phases of the wait are left out, as an input lacks them."));
  for (FlgPhase phase = 0; sum.has_phases && phase < FLG_N_PHASES; phase++)
    sum.metrics[phase] = find_phase_column (self, first, n_parts, phase);
  flg_builder_set_wait (builder, &sum);
}

/* Describes the result of adding up @n_parts from @first on. Its metrics have the decimals of all
 * parts, so that a profile and its base can be subtracted. */
static FlgBuilder *
start_builder (const Plan *self, guint first, guint n_parts)
{
  const FlgProfile *leader = self->parts[first].profile;
  FlgBuilder *builder = flg_builder_new ();
  const char *format = leader->format;
  FlgClock clock = leader->clock;
  FlgTraits traits = leader->traits;

  for (const FlgPart *part = self->parts + first; part < self->parts + first + n_parts; part++)
    {
      if (part->profile->clock != clock)
        clock = MIN (MIN (clock, part->profile->clock), FLG_CLOCK_ORDER);
      if (g_strcmp0 (part->profile->format, format) != 0)
        format = "merged";
      traits |= part->profile->traits;
    }
  for (guint i = 0; i < self->n_parts; i++)
    traits |= self->parts[i].profile->traits & FLG_TRAIT_UNTIMED_SIGNATURES;
  flg_builder_set_format (builder, format);
  flg_builder_set_clock (builder, clock);
  flg_builder_add_traits (builder, traits);
  flg_builder_set_project (builder, self->parts[0].profile->project);

  for (guint column = 0; column < self->n_metrics; column++)
    {
      FlgMetric metric = *get_metric (self, first, column);

      metric.name = flg_builder_add_string (builder, get_column_name (self, column), -1);
      for (guint i = 0; i < self->n_parts; i++)
        {
          const FlgMetric *own = get_metric (self, i, column);

          metric.decimals = MAX (metric.decimals, own->decimals);
          if (i >= first && i < first + n_parts)
            {
              metric.kind = own->kind == metric.kind ? metric.kind : FLG_METRIC_OTHER;
              metric.spans_time = metric.spans_time && own->spans_time;
              metric.counts_calls = metric.counts_calls && own->counts_calls;
            }
        }
      metric.spans_time = metric.spans_time && clock == leader->clock
                          && metric.decimals == get_metric (self, first, column)->decimals;
      flg_builder_add_metric (builder, &metric);
    }
  flg_builder_set_default_metric (builder, self->default_metric);
  add_wait (self, first, n_parts, builder);
  return builder;
}

FlgProfile *
flg_combine_merge (const FlgPart *parts, guint n_parts, GError **error)
{
  g_auto (Plan) plan = { 0 };
  g_autoptr (FlgBuilder) builder = NULL;
  gint64 time = parts[0].profile->start_time;

  if (n_parts == 1)
    return g_object_ref (parts[0].profile);
  if (!plan_init (&plan, parts, n_parts, error))
    return NULL;

  builder = start_builder (&plan, 0, n_parts);
  for (guint i = 0; i < n_parts; i++)
    {
      const FlgProfile *profile = parts[i].profile;
      g_auto (FlgImport) import = { 0 };

      add_warnings (&plan, i, TRUE, builder);
      flg_import_init (&import, builder, profile);
      flg_import_frames (&import);
      if (!flg_import_samples (&import, plan.columns[i], time - profile->start_time, error))
        {
          g_prefix_error (error, "%s: ", parts[i].name);
          return NULL;
        }
      time = MIN (time + (profile->end_time - profile->start_time), FLG_MAX_WEIGHT + 1);
    }
  return flg_builder_finish (builder, error);
}

/* Both twins get the frames of both runs, in the same order, and so under the same ids. */
static FlgProfile *
build_twin (const Plan *plan, guint run, const FlgPairing *pairing, gboolean names_base,
            GError **error)
{
  g_autoptr (FlgBuilder) builder = start_builder (plan, run, 1);
  g_auto (FlgImport) ours = { 0 }, theirs = { 0 };
  FlgImport *own = run == 0 ? &ours : &theirs;
  FlgProfile *twin;

  add_warnings (plan, 0, FALSE, builder);
  if (names_base)
    add_warnings (plan, 1, TRUE, builder);
  if (g_strcmp0 (plan->parts[0].profile->format, plan->parts[1].profile->format) != 0)
    flg_builder_warn (builder, _ ("The base has another format. A frame that the two formats name "
                                  "differently seems to be new in one and gone in the other."));
  flg_import_init (&ours, builder, plan->parts[0].profile);
  flg_import_init (&theirs, builder, plan->parts[1].profile);
  flg_import_frames (&ours);
  flg_import_paired_frames (&theirs, &ours, pairing);
  if (!flg_import_samples (own, plan->columns[run], 0, error)
      || (twin = flg_builder_finish (builder, error)) == NULL)
    {
      g_prefix_error (error, "%s: ", plan->parts[run].name);
      return NULL;
    }

  for (FlgId id = 0; id < twin->n_threads; id++)
    twin->threads[id].frame = own->frames[own->source->threads[id].frame];

  /* A signature that is only listed has no sample to say which run had it. */
  for (FlgId id = 0; id < twin->n_specializations; id++)
    twin->specializations[id].has_signature = FALSE;
  for (FlgId id = 0; id < own->source->n_specializations; id++)
    twin->specializations[own->specializations[id]].has_signature =
        own->source->specializations[id].has_signature;
  return twin;
}

static FlgProfile *
build_twins (const Plan *plan, GError **error)
{
  const FlgPart *parts = plan->parts;
  gboolean names_base = parts[0].profile != parts[1].profile;
  g_auto (FlgPairing) pairing = { 0 };
  g_autoptr (FlgProfile) profile = NULL;

  flg_pairing_init (&pairing, parts[0].profile, parts[1].profile);
  if ((profile = build_twin (plan, 0, &pairing, names_base, error)) == NULL
      || (profile->base = build_twin (plan, 1, &pairing, names_base, error)) == NULL)
    return NULL;

  /* The defaults of a view follow the profile, and must hide the base's idle time too. */
  if (profile->samples.idle == NULL && profile->base->samples.idle != NULL)
    profile->samples.idle = g_new0 (guint8, profile->samples.n_rows);
  profile->base_name = g_strdup (parts[1].name);
  profile->uncompared = g_object_ref (parts[0].profile);
  return g_steal_pointer (&profile);
}

FlgProfile *
flg_combine_compare (const FlgPart *part, const FlgPart *base, GError **error)
{
  const FlgPart parts[] = { *part, *base };
  g_auto (Plan) plan = { 0 };

  return plan_init (&plan, parts, G_N_ELEMENTS (parts), error) ? build_twins (&plan, error) : NULL;
}

FlgProfile *
flg_combine_compare_columns (FlgProfile *profile, GError **error)
{
  const FlgPart parts[] = { { profile, "after" }, { profile, "before" } };
  g_auto (Plan) plan = { 0 };
  FlgProfile *compared;

  if (profile->n_metrics != 2 || profile->default_metric != 1 || profile->calls != NULL
      || profile->metrics[0].unit != profile->metrics[1].unit
      || !g_str_equal (get_metric_name (profile, 0), parts[1].name)
      || !g_str_equal (get_metric_name (profile, 1), parts[0].name))
    return g_object_ref (profile);
  if (!plan_init (&plan, parts, G_N_ELEMENTS (parts), error))
    return NULL;
  plan.columns[1][1] = 0;
  if ((compared = build_twins (&plan, error)) != NULL)
    compared->base->uncompared = g_object_ref (profile);
  return compared;
}
