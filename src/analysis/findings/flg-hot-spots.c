#include "flg-hot-spots.h"

#include "flg-compilation.h"
#include "flg-interner.h"
#include "flg-label.h"

/* Where Julia stops running the program, to compile or to load a package. */
static const char *const julia_interruptions[] = {
  "jl_compile_method_internal", "jl_type_infer", "ijl_type_infer", "require", NULL,
};

static gboolean
is_flat (const FlgProfile *profile)
{
  for (FlgId stack = 0; stack < profile->n_stacks; stack++)
    if (profile->stacks[stack].parent != FLG_NONE)
      return FALSE;
  return TRUE;
}

const FlgMetric *
flg_hot_spots_choose_metric (const FlgForest *shown)
{
  if (flg_profile_find_time (shown->profile, FLG_METRIC_INFERENCE) != NULL)
    return flg_profile_find_time (shown->profile, FLG_METRIC_CPU);

  switch (shown->metric->kind)
    {
    case FLG_METRIC_CPU:
    case FLG_METRIC_WALL:
    case FLG_METRIC_ALLOCATION:
      return shown->metric;
    case FLG_METRIC_OTHER:
      /* A flat list of calls of no known kind is a compiler's log. */
      return shown->metric->counts_calls && is_flat (shown->profile) ? NULL : shown->metric;
    default:
      return NULL;
    }
}

static guint8 *
mark_interruptions (const FlgProfile *profile)
{
  guint8 *marks = g_new0 (guint8, profile->n_stacks + 1);
  g_autofree guint8 *of_frame = g_new0 (guint8, profile->n_frames + 1);

  if (!flg_compilation_is_known (profile))
    return marks;

  for (FlgId frame = 0; frame < profile->n_frames; frame++)
    of_frame[frame] = g_strv_contains (julia_interruptions,
                                       flg_label_get_short (profile, frame, FLG_LEVEL_FUNCTION));
  for (FlgId stack = 0; stack < profile->n_stacks; stack++)
    marks[stack] =
        of_frame[profile->stacks[stack].frame]
        || (profile->stacks[stack].parent != FLG_NONE && marks[profile->stacks[stack].parent]);
  return marks;
}

/* Weights are gathered on each node, and then handed down to the nearest node of mine. */
typedef struct
{
  gint64 weight, dispatch, gc;
} Charge;

static Charge *
charge_nodes (FlgHotSpots *self)
{
  const FlgForest *forest = self->forest;
  const FlgSamples *samples = &forest->profile->samples;
  g_autofree guint8 *is_interruption = mark_interruptions (forest->profile);
  Charge *charges = g_new0 (Charge, forest->n_nodes + 1);

  for (guint sample = 0; sample < samples->n_rows; sample++)
    {
      FlgId stack = samples->stack[sample];
      gint64 weight;
      FlgId node = flg_forest_place_sample (forest, sample, &weight);

      if (node == FLG_NONE || weight <= 0 || is_interruption[stack])
        continue;
      self->weight += weight;
      charges[node].weight += weight;
      charges[node].dispatch += forest->fate[stack] & FLG_FATE_DISPATCH ? weight : 0;
      charges[node].gc += forest->fate[stack] & FLG_FATE_GC ? weight : 0;
    }
  return charges;
}

/* Adds @weight to what @spot spends in the function of @callee. */
static void
add_call (FlgHotSpot *spot, FlgInterner *calls, GArray *weights, const FlgId call[2], FlgId callee,
          gint64 weight)
{
  FlgId id = flg_interner_add (calls, call);
  gint64 *sum = &g_array_index (g_array_set_size (weights, calls->records->len), gint64, id);

  *sum += weight;
  if (*sum > spot->callee_weight)
    {
      spot->callee = callee;
      spot->callee_weight = *sum;
    }
}

static void
charge_my_methods (FlgHotSpots *self, const guint8 *is_mine)
{
  const FlgForest *forest = self->forest;
  const FlgKeys *keys = forest->profile->keys;
  g_autofree Charge *charges = charge_nodes (self);
  g_autofree gint64 *of_line = g_new0 (gint64, keys[FLG_LEVEL_LINE].n_keys + 1);
  g_autoptr (GArray) of_call = g_array_new (FALSE, TRUE, sizeof (gint64));
  g_auto (FlgInterner) calls = { 0 };

  flg_interner_init (&calls, 2 * sizeof (FlgId));
  for (FlgId node = forest->n_nodes; node-- > 0;)
    {
      FlgId frame = forest->frame[node], parent = forest->parent[node];
      const Charge *charge = &charges[node];

      if (charge->weight > 0 && is_mine[frame])
        {
          const FlgId *lines = keys[FLG_LEVEL_LINE].of_frame;
          FlgHotSpot *spot = &self->spots[keys[FLG_LEVEL_METHOD].of_frame[frame]];

          spot->weight += charge->weight;
          spot->dispatch += charge->dispatch;
          spot->gc += charge->gc;
          of_line[lines[frame]] += charge->weight;
          if (of_line[lines[frame]] > spot->line_weight)
            {
              spot->line = frame;
              spot->line_weight = of_line[lines[frame]];
            }
        }
      else if (charge->weight > 0 && parent != FLG_NONE)
        {
          FlgId call[] = { keys[FLG_LEVEL_METHOD].of_frame[forest->frame[parent]],
                           keys[FLG_LEVEL_FUNCTION].of_frame[frame] };

          charges[parent].weight += charge->weight;
          charges[parent].dispatch += charge->dispatch;
          charges[parent].gc += charge->gc;
          if (is_mine[forest->frame[parent]])
            add_call (&self->spots[call[0]], &calls, of_call, call, frame, charge->weight);
        }
    }
}

FlgHotSpots *
flg_hot_spots_new (FlgForest *shown, GCancellable *cancellable, GError **error)
{
  FlgForest *forest =
      flg_forest_reweigh (shown, flg_hot_spots_choose_metric (shown), cancellable, error);
  guint n_methods = shown->profile->keys[FLG_LEVEL_METHOD].n_keys;
  FlgHotSpots *self;

  if (forest == NULL)
    return NULL;

  self = g_new0 (FlgHotSpots, 1);
  self->forest = forest;
  self->spots = g_new (FlgHotSpot, n_methods + 1);
  for (FlgId key = 0; key < n_methods; key++)
    self->spots[key] = (FlgHotSpot){ .line = FLG_NONE, .callee = FLG_NONE };
  charge_my_methods (self, flg_forest_get_mine (shown));
  return self;
}

void
flg_hot_spots_free (FlgHotSpots *self)
{
  flg_forest_unref (self->forest);
  g_free (self->spots);
  g_free (self);
}
