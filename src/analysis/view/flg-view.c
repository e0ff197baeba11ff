#include "config.h"

#include "flg-view.h"

#include <glib/gi18n.h>

#include "flg-amount.h"
#include "flg-pattern.h"

#define MAX_LEGIBLE_CALLS 15000

const char *const flg_order_names[] = { "time", "weight", "name", NULL };
const char *const flg_visibility_names[] = { "show", "hide", NULL };
const char *const flg_lane_kind_names[] = { "thread", "task", NULL };
const char *const flg_transform_names[] = { "hide",     "show", "focus",  "ignore",    "root-at",
                                            "collapse", "min",  "preset", "only-mine", NULL };
const char *const flg_gaps_names[] = { "show", "hide", "narrow", NULL };
const char *const flg_mine_kind_names[] = { "mine", "also-mine", "not-mine", NULL };

static void
clear_transform (gpointer transform)
{
  g_free (((FlgTransform *) transform)->argument);
}

static GArray *
new_transforms (void)
{
  GArray *transforms = g_array_new (FALSE, FALSE, sizeof (FlgTransform));

  g_array_set_clear_func (transforms, clear_transform);
  return transforms;
}

static void
clear_mine_rule (gpointer rule)
{
  g_free (((FlgMineRule *) rule)->pattern);
}

static GArray *
new_mine_rules (void)
{
  GArray *rules = g_array_new (FALSE, FALSE, sizeof (FlgMineRule));

  g_array_set_clear_func (rules, clear_mine_rule);
  return rules;
}

FlgView *
flg_view_new (void)
{
  FlgView *self = g_new0 (FlgView, 1);

  self->level = self->order = self->idle = self->native = self->gaps = self->lanes = FLG_AUTO;
  self->labels = g_ptr_array_new_with_free_func (g_free);
  self->mine = new_mine_rules ();
  self->transforms = new_transforms ();
  return self;
}

FlgView *
flg_view_copy (const FlgView *self)
{
  FlgView *copy = g_memdup2 (self, sizeof *self);

  copy->metric = g_strdup (self->metric);
  copy->threads = g_strdup (self->threads);
  copy->tasks = g_strdup (self->tasks);
  copy->range = g_strdup (self->range);
  copy->labels = g_ptr_array_copy (self->labels, flg_copy_text, NULL);
  copy->mine = new_mine_rules ();
  for (guint i = 0; i < self->mine->len; i++)
    {
      const FlgMineRule *rule = &g_array_index (self->mine, FlgMineRule, i);

      flg_view_add_mine_rule (copy, rule->kind, rule->pattern);
    }
  copy->transforms = new_transforms ();
  for (guint i = 0; i < self->transforms->len; i++)
    {
      const FlgTransform *transform = &g_array_index (self->transforms, FlgTransform, i);

      flg_view_add_transform (copy, transform->kind, transform->argument);
    }
  return copy;
}

void
flg_view_free (FlgView *self)
{
  g_free (self->metric);
  g_free (self->threads);
  g_free (self->tasks);
  g_free (self->range);
  g_ptr_array_unref (self->labels);
  g_array_unref (self->mine);
  g_array_unref (self->transforms);
  g_free (self);
}

void
flg_view_add_transform (FlgView *self, FlgTransformKind kind, const char *argument)
{
  FlgTransform transform = { kind, g_strdup (argument) };

  g_array_append_val (self->transforms, transform);
}

void
flg_view_add_mine_rule (FlgView *self, FlgMineKind kind, const char *pattern)
{
  FlgMineRule rule = { kind, g_strdup (pattern) };

  g_array_append_val (self->mine, rule);
}

void
flg_view_correct_mine (FlgView *self, const char *pattern, gboolean is_mine)
{
  for (guint i = self->mine->len; i-- > 0;)
    {
      const FlgMineRule *rule = &g_array_index (self->mine, FlgMineRule, i);

      if (rule->kind != FLG_MINE_INSTEAD && g_str_equal (rule->pattern, pattern))
        g_array_remove_index (self->mine, i);
    }
  flg_view_add_mine_rule (self, is_mine ? FLG_MINE_ALSO : FLG_MINE_NOT, pattern);
}

gboolean
flg_view_is_only_mine (const FlgView *self)
{
  for (guint i = 0; i < self->transforms->len; i++)
    if (g_array_index (self->transforms, FlgTransform, i).kind == FLG_TRANSFORM_ONLY_MINE)
      return TRUE;
  return FALSE;
}

void
flg_view_set_only_mine (FlgView *self, gboolean is_only_mine)
{
  for (guint i = self->transforms->len; i-- > 0;)
    if (g_array_index (self->transforms, FlgTransform, i).kind == FLG_TRANSFORM_ONLY_MINE)
      g_array_remove_index (self->transforms, i);
  if (is_only_mine)
    flg_view_add_transform (self, FLG_TRANSFORM_ONLY_MINE, "");
}

gboolean
flg_transform_check (FlgTransformKind kind, const char *argument, GError **error)
{
  FlgAmount least;

  switch (kind)
    {
    case FLG_TRANSFORM_COLLAPSE:
      if (g_str_equal (argument, "direct") || g_str_equal (argument, "cycles"))
        return TRUE;
      g_set_error (error, FLG_ERROR, FLG_ERROR_USAGE, _ ("“%s” is neither “direct” nor “cycles”"),
                   argument);
      return FALSE;

    case FLG_TRANSFORM_MIN:
      if (flg_amount_parse (&least, argument) && least.is_given)
        return TRUE;
      g_set_error (error, FLG_ERROR, FLG_ERROR_USAGE, _ ("“%s” is no weight, such as %s or %s"),
                   argument, "10ms", "0.1%");
      return FALSE;

    default:
      return flg_pattern_check (argument, error);
    }
}

static const FlgMetric *
resolve_metric (FlgView *self, const FlgProfile *profile, GError **error)
{
  g_autoptr (GString) names = NULL;
  int index;

  if (self->metric == NULL)
    {
      const FlgMetric *metric = &profile->metrics[profile->default_metric];

      self->metric = g_strdup (flg_profile_get_string (profile, metric->name));
    }
  index = flg_profile_find_metric (profile, self->metric);
  if (index >= 0)
    return &profile->metrics[index];

  names = g_string_new (NULL);
  for (guint i = 0; i < profile->n_metrics; i++)
    g_string_append_printf (names, "%s%s", i > 0 ? ", " : "",
                            flg_profile_get_string (profile, profile->metrics[i].name));
  g_set_error (error, FLG_ERROR, FLG_ERROR_USAGE,
               _ ("there is no metric “%s”; the profile has: %s"), self->metric, names->str);
  return NULL;
}

static gboolean
is_compiling (const FlgMetric *metric)
{
  return metric->kind == FLG_METRIC_INFERENCE || metric->kind == FLG_METRIC_CODEGEN;
}

/* With very many calls, few are wide enough for a name. A specialization is compiled only once, so
 * it takes grouping by method to merge them. */
static void
resolve_crowding (FlgView *self, const FlgProfile *profile, const FlgMetric *metric)
{
  guint n_calls = 0;

  if (self->is_for_report || !metric->counts_calls || !is_compiling (metric)
      || profile->calls == NULL)
    return;
  for (FlgId stack = 0; stack < profile->n_stacks && n_calls <= MAX_LEGIBLE_CALLS; stack++)
    n_calls += profile->calls[stack] > 0;
  if (n_calls <= MAX_LEGIBLE_CALLS)
    return;

  /* Gaps are a choice about time order. */
  if (self->order == FLG_AUTO && self->gaps == FLG_AUTO)
    self->order = FLG_ORDER_WEIGHT;
  if (self->level == FLG_AUTO && self->order != FLG_AUTO && self->order != FLG_ORDER_TIME)
    self->level = FLG_LEVEL_METHOD;
}

static void
resolve_level (FlgView *self, const FlgProfile *profile, GPtrArray *warnings)
{
  int finest = profile->traits & FLG_TRAIT_UNTIMED_SIGNATURES ? FLG_LEVEL_METHOD : FLG_LEVEL_LINE;

  if (self->level == FLG_AUTO)
    self->level = MAX (finest, FLG_LEVEL_SPECIALIZATION);
  if (self->level < finest)
    {
      g_ptr_array_add (
          warnings,
          g_strdup (
              _ ("This file has times only for whole methods, so frames are grouped by method.")));
      self->level = finest;
    }
}

static void
resolve_order (FlgView *self, const FlgProfile *profile, const FlgMetric *metric,
               GPtrArray *warnings)
{
  gboolean has_order = profile->clock != FLG_CLOCK_NONE;

  if (self->invert && self->order == FLG_ORDER_TIME)
    g_ptr_array_add (
        warnings,
        g_strdup (_ ("An inverted graph has no time order, so the heaviest frames come first.")));
  if (self->invert && self->order != FLG_ORDER_NAME)
    self->order = FLG_ORDER_WEIGHT;

  /* Samples in time order are mostly noise, while calls tell a story. */
  if (self->order == FLG_AUTO)
    self->order = has_order && metric->counts_calls ? FLG_ORDER_TIME : FLG_ORDER_WEIGHT;
  if (self->order == FLG_ORDER_TIME && !has_order)
    {
      g_ptr_array_add (
          warnings,
          g_strdup (_ ("This file has no time order, so the heaviest frames come first.")));
      self->order = FLG_ORDER_WEIGHT;
    }
}

/* It stays FLG_AUTO where there is no choice. */
static void
resolve_lanes (FlgView *self, const FlgProfile *profile, GPtrArray *warnings)
{
  gboolean has_tasks = profile->samples.task != NULL;

  if (self->order == FLG_ORDER_TIME && self->lanes == FLG_LANE_TASK && !has_tasks)
    g_ptr_array_add (warnings, g_strdup (_ ("This file has no tasks, so the lanes are threads.")));
  if (self->order != FLG_ORDER_TIME || !has_tasks)
    self->lanes = FLG_AUTO;
  else if (self->lanes == FLG_AUTO)
    self->lanes = FLG_LANE_THREAD;
  /* A task moves between threads, so its lane has no one root. */
  self->split &= self->lanes != FLG_LANE_TASK;
}

/* A compiler works in short bursts, which true gaps would leave too thin to read. Calls without
 * start times do not say where the gaps were. All else stays on its clock, which threads share. */
static FlgVisibility
choose_gaps (const FlgMetric *metric)
{
  return metric->counts_calls && (is_compiling (metric) || !metric->spans_time) ? FLG_NARROW
                                                                                : FLG_SHOW;
}

static void
resolve_defaults (FlgView *self, const FlgProfile *profile, const FlgMetric *metric)
{
  if (self->idle == FLG_AUTO)
    self->idle = !self->raw && profile->samples.idle != NULL ? FLG_HIDE : FLG_SHOW;
  if (self->native == FLG_AUTO)
    self->native = !self->raw && profile->flags & FLG_FLAG_NATIVE ? FLG_HIDE : FLG_SHOW;
  if (self->gaps == FLG_AUTO)
    self->gaps = choose_gaps (metric);

  if (!self->raw && profile->flags & FLG_FLAG_ROOT)
    {
      FlgTransform transform = { FLG_TRANSFORM_HIDE, g_strdup (FLG_PATTERN_ROOT) };

      g_array_prepend_val (self->transforms, transform);
    }
  self->raw = TRUE;
}

FlgView *
flg_view_resolve (const FlgView *self, const FlgProfile *profile, GPtrArray *warnings,
                  GError **error)
{
  g_autoptr (FlgView) resolved = flg_view_copy (self);
  const FlgMetric *metric = resolve_metric (resolved, profile, error);

  if (metric == NULL)
    return NULL;

  resolved->split = self->split && profile->samples.thread != NULL;
  resolve_crowding (resolved, profile, metric);
  resolve_level (resolved, profile, warnings);
  resolve_order (resolved, profile, metric, warnings);
  resolve_lanes (resolved, profile, warnings);
  resolve_defaults (resolved, profile, metric);
  return g_steal_pointer (&resolved);
}

void
flg_view_switch_metric (FlgView *view, const FlgProfile *profile, const FlgMetric *old,
                        const FlgMetric *metric)
{
  g_free (view->metric);
  view->metric = g_strdup (flg_profile_get_string (profile, metric->name));

  /* Only samples know their thread, and they share no moment with the compiler's calls. */
  if (!is_compiling (metric) || !is_compiling (old))
    g_clear_pointer (&view->range, g_free);
  if (metric->kind != FLG_METRIC_CPU)
    {
      g_clear_pointer (&view->threads, g_free);
      g_clear_pointer (&view->tasks, g_free);
    }
}
