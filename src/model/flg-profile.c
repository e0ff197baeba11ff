#include "flg-interner.h"
#include "flg-profile-private.h"

G_DEFINE_FINAL_TYPE (FlgProfile, flg_profile, G_TYPE_OBJECT)

static void
flg_profile_finalize (GObject *object)
{
  FlgProfile *self = FLG_PROFILE (object);
  gpointer columns[] = {
    self->format,        self->terms.rows,      self->terms.children, self->functions,
    self->methods,       self->specializations, self->frames,         self->stacks,
    self->calls,         self->samples.stack,   self->samples.time,   self->samples.thread,
    self->samples.task,  self->samples.labels,  self->samples.idle,   self->threads,
    self->tasks,         self->labels,          self->triggers,       self->shared_places,
    self->invalidations, self->recompilations,
  };

  for (guint i = 0; i < G_N_ELEMENTS (columns); i++)
    g_free (columns[i]);
  for (guint i = 0; i < self->n_metrics; i++)
    g_free (self->samples.weights[i]);
  for (guint i = 0; i < FLG_N_LEVELS; i++)
    {
      g_free (self->keys[i].of_frame);
      g_free (self->keys[i].first_frame);
    }
  g_clear_object (&self->base);
  g_clear_object (&self->uncompared);
  g_free (self->base_name);
  g_free (self->wait);
  g_free (self->project);
  g_free (self->shares_line);
  g_ptr_array_unref (self->warnings);
  flg_strings_free (self->strings);
  flg_label_cache_free (self->label_cache);

  G_OBJECT_CLASS (flg_profile_parent_class)->finalize (object);
}

static void
flg_profile_class_init (FlgProfileClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = flg_profile_finalize;
}

static void
flg_profile_init (FlgProfile *self)
{
  self->warnings = g_ptr_array_new_with_free_func (g_free);
  self->strings = flg_strings_new ();
  self->label_cache = flg_label_cache_new ();
}

typedef struct
{
  FlgId owner, file, line;
} Identity;

static Identity
identify (const FlgProfile *self, FlgId id, FlgLevel level)
{
  const FlgFrame *frame = &self->frames[id];
  const FlgMethod *method = flg_profile_get_method (self, id);

  switch (level)
    {
    case FLG_LEVEL_LINE:
      return (Identity){ frame->specialization, frame->file, frame->line };
    case FLG_LEVEL_SPECIALIZATION:
      return (Identity){ frame->specialization };
    case FLG_LEVEL_METHOD:
      return (Identity){ self->specializations[frame->specialization].method };
    case FLG_LEVEL_FUNCTION:
      return (Identity){ method->function };
    default:
      return (Identity){ method->module, frame->flags & FLG_FLAG_THREAD ? id + 1 : 0 };
    }
}

static void
number_keys (FlgProfile *self, FlgLevel level)
{
  FlgKeys *keys = &self->keys[level];
  g_auto (FlgInterner) identities = { 0 };

  flg_interner_init (&identities, sizeof (Identity));
  keys->of_frame = g_new (FlgId, self->n_frames);
  keys->first_frame = g_new (FlgId, self->n_frames);
  for (FlgId frame = 0; frame < self->n_frames; frame++)
    {
      Identity identity = identify (self, frame, level);

      keys->of_frame[frame] = flg_interner_add_child (&identities, identity.owner, &identity);
      if (keys->of_frame[frame] == keys->n_keys)
        keys->first_frame[keys->n_keys++] = frame;
    }
}

static void
find_shared_places (FlgProfile *self)
{
  g_autofree guint8 *seen = g_new0 (guint8, self->n_functions);

  self->shared_places = g_new0 (FlgMethod, self->n_functions);
  for (FlgId frame = 0; frame < self->n_frames; frame++)
    {
      const FlgMethod *method = flg_profile_get_method (self, frame);
      FlgMethod *shared = &self->shared_places[method->function];

      if (!seen[method->function])
        *shared = *method;
      seen[method->function] = TRUE;
      if (shared->module != method->module)
        shared->module = 0;
      if (shared->file != method->file)
        shared->file = 0;
      if (shared->line != method->line || shared->file == 0)
        shared->line = 0;
    }
}

/* Optional arguments make several methods of one definition. */
static void
find_shared_lines (FlgProfile *self)
{
  g_auto (FlgInterner) places = { 0 };
  g_autofree FlgId *first_at_place = NULL;
  gboolean has_arguments = FALSE;

  for (FlgId id = 0; id < self->n_methods; id++)
    has_arguments |= self->methods[id].arguments != 0;
  if (!has_arguments)
    return;

  flg_interner_init (&places, sizeof (FlgMethod));
  first_at_place = flg_ids_new (self->n_methods);
  self->shares_line = g_new0 (guint8, self->n_methods);
  for (FlgId id = 0; id < self->n_methods; id++)
    {
      FlgMethod place = self->methods[id];
      FlgId *first;

      place.arguments = 0;
      first = &first_at_place[flg_interner_add_child (&places, place.function, &place)];
      if (*first == FLG_NONE)
        *first = id;
      else
        self->shares_line[*first] = self->shares_line[id] = TRUE;
    }
}

static void
find_time_span (FlgProfile *self)
{
  const FlgSamples *samples = &self->samples;

  if (samples->time == NULL || samples->n_rows == 0)
    return;

  self->start_time = samples->time[0];
  self->end_time = samples->time[samples->n_rows - 1] + 1;
  for (guint metric = 0; metric < self->n_metrics; metric++)
    for (guint i = 0; self->metrics[metric].spans_time && i < samples->n_rows; i++)
      self->end_time = MAX (self->end_time, samples->time[i] + samples->weights[metric][i]);
}

void
flg_profile_index (FlgProfile *self)
{
  for (FlgLevel level = 0; level < FLG_N_LEVELS; level++)
    number_keys (self, level);
  for (FlgId frame = 0; frame < self->n_frames; frame++)
    self->flags |= self->frames[frame].flags;
  for (FlgId id = 0; id < self->n_specializations; id++)
    self->has_signatures |= self->specializations[id].has_signature;
  find_shared_places (self);
  find_shared_lines (self);
  find_time_span (self);
}

const FlgMetric *
flg_profile_find_time (const FlgProfile *self, FlgMetricKind kind)
{
  for (guint i = 0; i < self->n_metrics; i++)
    if (self->metrics[i].kind == kind && flg_wait_find_phase (self->wait, i) != FLG_N_PHASES)
      return &self->metrics[i];
  for (guint i = 0; i < self->n_metrics; i++)
    if (self->metrics[i].kind == kind && self->metrics[i].unit == FLG_UNIT_NANOSECONDS)
      return &self->metrics[i];
  return NULL;
}

int
flg_profile_find_metric (const FlgProfile *self, const char *name)
{
  for (guint i = 0; i < self->n_metrics; i++)
    if (g_str_equal (flg_profile_get_string (self, self->metrics[i].name), name))
      return (int) i;
  return -1;
}

static const char *
string_or_null (const FlgProfile *self, FlgId string)
{
  return string == 0 ? NULL : flg_profile_get_string (self, string);
}

FlgPlace
flg_profile_get_place (const FlgProfile *self, FlgId frame, FlgLevel level)
{
  FlgMethod place = *flg_profile_get_method (self, frame);

  if (level == FLG_LEVEL_LINE)
    {
      place.line = self->frames[frame].line;
      if (self->frames[frame].file != 0)
        place.file = self->frames[frame].file;
    }
  else if (level == FLG_LEVEL_FUNCTION)
    place = self->shared_places[place.function];
  else if (level == FLG_LEVEL_MODULE)
    place = (FlgMethod){ .module = place.module };

  return (FlgPlace){ string_or_null (self, place.module), string_or_null (self, place.file),
                     place.line };
}

static void
foreach_lane (const FlgId *column, guint n_samples, guint n_rows, FlgLaneFunc func, gpointer data)
{
  g_autofree guint *lane_start = NULL;
  g_autofree FlgId *sorted = NULL;

  if (column == NULL)
    {
      func (FLG_NONE, NULL, n_samples, data);
      return;
    }

  lane_start = g_new0 (guint, n_rows + 2);
  sorted = g_new (FlgId, n_samples);
  for (guint i = 0; i < n_samples; i++)
    lane_start[MIN (column[i], n_rows)]++;
  for (guint lane = 0; lane <= n_rows; lane++)
    lane_start[lane + 1] += lane_start[lane];
  for (guint i = n_samples; i-- > 0;)
    sorted[--lane_start[MIN (column[i], n_rows)]] = i;

  for (guint lane = 0; lane <= n_rows; lane++)
    func (lane < n_rows ? lane : FLG_NONE, sorted + lane_start[lane],
          lane_start[lane + 1] - lane_start[lane], data);
}

void
flg_profile_foreach_thread (const FlgProfile *self, FlgLaneFunc func, gpointer data)
{
  foreach_lane (self->samples.thread, self->samples.n_rows, self->n_threads, func, data);
}

void
flg_profile_foreach_task (const FlgProfile *self, FlgLaneFunc func, gpointer data)
{
  foreach_lane (self->samples.task, self->samples.n_rows, self->n_tasks, func, data);
}

FlgId *
flg_profile_find_triggers (const FlgProfile *self)
{
  FlgId *owners = flg_ids_new (self->n_stacks);

  for (FlgId trigger = 0; trigger < self->n_triggers; trigger++)
    owners[self->triggers[trigger].call] = trigger;
  for (FlgId stack = 0; stack < self->n_stacks; stack++)
    if (owners[stack] == FLG_NONE && self->stacks[stack].parent != FLG_NONE)
      owners[stack] = owners[self->stacks[stack].parent];
  return owners;
}
