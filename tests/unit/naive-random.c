/* Makes up a profile, both as a list of samples and through the builder. */

#include "flg-builder.h"
#include "naive.h"

static guint
pick (GRand *rand, guint n_choices)
{
  return g_rand_int_range (rand, 0, n_choices);
}

static FlgFlags
pick_flags (GRand *rand, FlgFlags allowed)
{
  static const FlgFlags choices[] = {
    FLG_FLAG_NATIVE,
    FLG_FLAG_NATIVE | FLG_FLAG_DISPATCH,
    FLG_FLAG_NATIVE | FLG_FLAG_GC,
    FLG_FLAG_ROOT,
    FLG_FLAG_CONST_PROP,
  };

  return g_rand_boolean (rand) ? choices[pick (rand, G_N_ELEMENTS (choices))] & allowed : 0;
}

/* Each level has two of the level below, and two frames share each line. */
static void
add_frame (NaiveFrame *self, guint id, FlgFlags flags, FlgBuilder *builder)
{
  const guint *keys = self->keys;
  g_autofree char *module = NULL, *function = NULL;
  FlgMethod method = { 0 };
  FlgSpecialization specialization = { .term = FLG_NONE };
  FlgFrame frame = { .flags = flags };
  FlgId name;

  for (FlgLevel level = 0; level < FLG_N_LEVELS; level++)
    self->keys[level] = id >> (level + 1);
  self->flags = flags;
  self->has_signature = keys[FLG_LEVEL_SPECIALIZATION] % 5 != 4;
  module = g_strdup_printf ("M%u", keys[FLG_LEVEL_MODULE]);
  function = g_strdup_printf ("%s.f%u", module, keys[FLG_LEVEL_FUNCTION]);
  g_snprintf (self->name, sizeof self->name, "%s(::T%02u)", function,
              keys[FLG_LEVEL_SPECIALIZATION]);

  name = flg_builder_add_string (builder, function, -1);
  method.function = flg_builder_add_function (builder, name, name);
  method.module = flg_builder_add_string (builder, module, -1);
  method.line = keys[FLG_LEVEL_METHOD] + 1;
  specialization.method = flg_builder_add_method (builder, &method);
  specialization.name = flg_builder_add_string (builder, self->name, -1);
  specialization.has_signature = self->has_signature;
  frame.specialization = flg_builder_add_specialization (builder, &specialization);
  frame.line = keys[FLG_LEVEL_LINE] + 1;
  frame.constants = id % 2 == 0 ? 0 : flg_builder_add_string (builder, "1", -1);
  g_assert_cmpuint (flg_builder_add_frame (builder, &frame), ==, id);
}

/* Where one thread is. */
typedef struct
{
  NaiveSample sample;
  FlgId stacks[NAIVE_MAX_DEPTH];
} Walk;

/* Returns from some frames and calls others, often ones that are on the stack already. */
static void
advance (Walk *self, gboolean has_calls, GRand *rand, FlgBuilder *builder)
{
  NaiveSample *sample = &self->sample;
  guint kept = pick (rand, sample->depth + 1), n_entered = pick (rand, 4);

  sample->n_recorded = sample->depth = CLAMP (kept + n_entered, 1, NAIVE_MAX_DEPTH);
  for (guint i = kept; i < sample->depth; i++)
    {
      FlgId parent = i > 0 ? self->stacks[i - 1] : FLG_NONE;
      NaiveStep *step = &sample->steps[i];

      if (i > 0 && pick (rand, 4) == 0)
        step->frame = sample->steps[pick (rand, i)].frame;
      else if (pick (rand, 3) > 0)
        step->frame = pick (rand, NAIVE_N_FRAMES);
      step->position = i;
      sample->recorded[i] = step->frame;

      if (has_calls)
        {
          step->n_calls = 1 + pick (rand, 3);
          self->stacks[i] = flg_builder_add_call (builder, parent, step->frame, step->n_calls);
          step->call = self->stacks[i] + 1;
        }
      else
        self->stacks[i] = flg_builder_add_stack (builder, parent, step->frame);
    }
}

static void
add_samples (NaiveProfile *self, GRand *rand, FlgBuilder *builder)
{
  Walk walks[NAIVE_N_THREADS + 1] = { 0 };
  gboolean has_threads = g_rand_boolean (rand), has_idle = g_rand_boolean (rand);
  gint64 time = pick (rand, 1000);

  for (char id = '0'; has_threads && id < '0' + NAIVE_N_THREADS; id++)
    flg_builder_add_thread (builder, flg_builder_add_string (builder, &id, 1), 0);

  for (guint left = 1 + pick (rand, 60); left > 0; left--)
    {
      guint lane = has_threads ? pick (rand, G_N_ELEMENTS (walks)) : NAIVE_N_THREADS;
      NaiveSample *sample = &walks[lane].sample;
      FlgSample row = FLG_SAMPLE_INIT;

      advance (&walks[lane], self->has_calls, rand, builder);
      sample->weight = pick (rand, 8);
      /* One stack keeps one sign, or the builder could add its samples up to nothing. */
      if (self->has_negatives && sample->steps[sample->depth - 1].frame % 3 == 0)
        sample->weight = -sample->weight;
      row.stack = walks[lane].stacks[sample->depth - 1];
      row.thread = sample->thread = lane < NAIVE_N_THREADS ? lane : FLG_NONE;
      row.idle = sample->idle = has_idle && pick (rand, 4) == 0;
      row.time = sample->time = time += pick (rand, 10);

      g_array_append_vals (self->samples, sample, 1);
      g_assert_true (flg_builder_add_sample (builder, &row, &sample->weight, NULL));
    }
}

NaiveProfile *
naive_profile_new (GRand *rand)
{
  g_autoptr (FlgBuilder) builder = flg_builder_new ();
  NaiveProfile *self = g_new0 (NaiveProfile, 1);
  FlgFlags allowed = pick (rand, 4) > 0 ? ~0u : FLG_FLAG_CONST_PROP;
  FlgMetric metric = { .name = flg_builder_add_string (builder, "time", -1) };

  self->samples = g_array_new (FALSE, FALSE, sizeof (NaiveSample));
  self->clock = pick (rand, FLG_CLOCK_NANOSECONDS + 1);
  self->has_negatives = pick (rand, 4) == 0;
  metric.counts_calls = self->has_calls = g_rand_boolean (rand);
  metric.spans_time = self->spans_time = self->clock == FLG_CLOCK_NANOSECONDS;

  flg_builder_set_clock (builder, self->clock);
  flg_builder_add_metric (builder, &metric);
  for (guint id = 0; id < NAIVE_N_FRAMES; id++)
    add_frame (&self->frames[id], id, pick_flags (rand, allowed), builder);
  add_samples (self, rand, builder);

  self->built = flg_builder_finish (builder, NULL);
  g_assert_nonnull (self->built);
  return self;
}

void
naive_profile_free (NaiveProfile *self)
{
  g_array_unref (self->samples);
  g_object_unref (self->built);
  g_free (self);
}

char *
naive_pick_pattern (GRand *rand)
{
  switch (pick (rand, 4))
    {
    case 0:
      return g_strdup_printf ("f%u", pick (rand, 4));
    case 1:
      return g_strdup ("@flag=const-prop");
    default:
      return g_strdup_printf ("T%02u", pick (rand, 12));
    }
}

FlgView *
naive_pick_view (GRand *rand)
{
  FlgView *view = flg_view_new ();

  view->raw = pick (rand, 3) == 0;
  view->idle = g_rand_int_range (rand, FLG_AUTO, FLG_HIDE + 1);
  view->native = g_rand_int_range (rand, FLG_AUTO, FLG_HIDE + 1);
  view->gaps = g_rand_int_range (rand, FLG_AUTO, FLG_NARROW + 1);
  for (guint left = pick (rand, 3); left > 0; left--)
    {
      g_autofree char *pattern = naive_pick_pattern (rand);

      flg_view_add_transform (view, FLG_TRANSFORM_HIDE, pattern);
    }
  return view;
}
