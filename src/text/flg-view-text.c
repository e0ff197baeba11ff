#include "config.h"

#include "flg-view-text.h"

#include <glib/gi18n.h>

#include "flg-caption.h"
#include "flg-pattern.h"
#include "flg-signature.h"
#include "flg-weight.h"

#define MAX_PHRASE_CHARS 80

char *
flg_view_text_transform (const FlgTransform *transform)
{
  const char *argument = transform->argument;
  g_autofree char *what = flg_pattern_describe (argument);

  switch (transform->kind)
    {
    case FLG_TRANSFORM_HIDE:
      if (g_str_equal (argument, FLG_PATTERN_ROOT))
        return g_strdup (_ ("Time outside inference hidden"));
      return g_strdup_printf (_ ("Hidden: %s"), what);
    case FLG_TRANSFORM_SHOW:
      return g_strdup_printf (_ ("Show only %s"), what);
    case FLG_TRANSFORM_FOCUS:
      return g_strdup_printf (_ ("Focus on %s"), what);
    case FLG_TRANSFORM_IGNORE:
      return g_strdup_printf (_ ("Ignore %s"), what);
    case FLG_TRANSFORM_ROOT_AT:
      return g_strdup_printf (_ ("Cut off callers of %s"), what);
    case FLG_TRANSFORM_COLLAPSE:
      return g_strdup (g_str_equal (argument, "direct") ? _ ("Direct recursion collapsed")
                                                        : _ ("Cycles collapsed"));
    case FLG_TRANSFORM_MIN:
      return g_strdup_printf (_ ("Frames under %s folded"), argument);
    case FLG_TRANSFORM_ONLY_MINE:
      return g_strdup (_ ("Only my code"));
    default:
      return g_strdup_printf (_ ("Preset: %s"), argument);
    }
}

char *
flg_view_text_threads (const FlgForest *forest)
{
  const FlgProfile *profile = forest->profile;
  const FlgThread *thread = NULL;
  guint n_chosen = 0;

  for (guint i = 0; i < profile->n_threads; i++)
    if (forest->filter.threads[i] && n_chosen++ == 0)
      thread = &profile->threads[i];
  if (n_chosen == 1)
    return g_strdup_printf (
        _ ("Thread: %s"),
        flg_profile_get_string (profile, thread->name != 0 ? thread->name : thread->id));
  return g_strdup_printf (ngettext ("%u of %u thread", "%u of %u threads", profile->n_threads),
                          n_chosen, profile->n_threads);
}

char *
flg_view_text_tasks (const FlgForest *forest)
{
  return g_strdup_printf (_ ("Tasks: %s"), forest->view->tasks);
}

static char *
describe_moment (const FlgProfile *profile, gint64 time)
{
  if (profile->clock == FLG_CLOCK_TICKS)
    return flg_weight_format_share (time - profile->start_time,
                                    profile->end_time - profile->start_time);
  return flg_weight_format (&(FlgMetric){ .unit = FLG_UNIT_NANOSECONDS },
                            time - profile->start_time);
}

char *
flg_view_text_range (const FlgForest *forest)
{
  g_autofree char *from = describe_moment (forest->profile, forest->filter.from);
  g_autofree char *to = describe_moment (forest->profile, forest->filter.to);

  return g_strdup_printf (_ ("From %s to %s"), from, to);
}

char *
flg_view_text_share (const FlgForest *forest)
{
  g_autofree char *share = flg_weight_format_share (forest->weight, forest->metric->total);
  g_autofree char *total = flg_weight_format (forest->metric, forest->metric->total);

  /* Translators: as in "Showing 31.4% of 104 s". */
  return g_strdup_printf (_ ("Showing %s of %s"), share, total);
}

/* ROOT is the rest of the inference timer. No loading and no phase lies under it. */
gboolean
flg_view_text_mentions_transform (const FlgForest *forest, const FlgTransform *transform)
{
  return transform->kind != FLG_TRANSFORM_HIDE
         || !g_str_equal (transform->argument, FLG_PATTERN_ROOT)
         || (forest->metric->kind != FLG_METRIC_LOAD
             && flg_wait_find_phase (forest->profile->wait, forest->metric_index) == FLG_N_PHASES);
}

/* In a file with both recordings, they concern only the samples. */
gboolean
flg_view_text_mentions_idle_and_native (const FlgForest *forest)
{
  return !flg_forest_has_entrances (forest) && forest->metric->kind != FLG_METRIC_LOAD;
}

/* Takes @phrase, which may hold a long signature. */
static void
add_phrase (GPtrArray *phrases, char *phrase)
{
  g_autofree char *plain = flg_caption_make_plain (phrase);

  g_ptr_array_add (phrases, flg_signature_fold (plain, MAX_PHRASE_CHARS));
  g_free (phrase);
}

static gboolean
is_whole (const FlgForest *forest)
{
  return forest->weight == forest->metric->total;
}

static char *
describe_both_shares (const FlgForest *forest)
{
  const FlgForest *base = forest->base;
  g_autofree char *base_share = flg_weight_format_share (base->weight, base->metric->total);
  g_autofree char *base_total = flg_weight_format (base->metric, base->metric->total);
  g_autofree char *share = flg_weight_format_share (forest->weight, forest->metric->total);
  g_autofree char *total = flg_weight_format (forest->metric, forest->metric->total);

  /* Translators: as in “Showing 31.4% of 104 s before, and 5.0% of 60 s after” */
  return g_strdup_printf (_ ("Showing %s of %s before, and %s of %s after"), base_share, base_total,
                          share, total);
}

char *
flg_view_text_describe (const FlgForest *forest)
{
  const FlgView *view = forest->view;
  g_autoptr (GPtrArray) phrases = g_ptr_array_new_null_terminated (0, g_free, TRUE);

  if (forest->profile->traits & FLG_TRAIT_WRONG_TIMES)
    add_phrase (phrases, g_strdup (_ ("The times in this file are known to be wrong")));
  if (forest->base != NULL && !(is_whole (forest) && is_whole (forest->base)))
    add_phrase (phrases, describe_both_shares (forest));
  else if (!is_whole (forest))
    add_phrase (phrases, flg_view_text_share (forest));
  if (forest->filter.threads != NULL)
    add_phrase (phrases, flg_view_text_threads (forest));
  if (forest->filter.tasks != NULL)
    add_phrase (phrases, flg_view_text_tasks (forest));
  for (guint i = 0; i < view->labels->len; i++)
    add_phrase (phrases, g_strdup (view->labels->pdata[i]));
  if (forest->filter.has_range)
    add_phrase (phrases, flg_view_text_range (forest));
  if (view->idle == FLG_HIDE && flg_view_text_mentions_idle_and_native (forest))
    add_phrase (phrases, g_strdup (_ ("Idle time hidden")));
  if (view->native == FLG_HIDE && flg_view_text_mentions_idle_and_native (forest))
    add_phrase (phrases, g_strdup (_ ("C frames hidden")));

  for (guint i = 0; i < view->transforms->len; i++)
    {
      const FlgTransform *transform = &g_array_index (view->transforms, FlgTransform, i);

      if (flg_view_text_mentions_transform (forest, transform))
        add_phrase (phrases, flg_view_text_transform (transform));
    }
  return phrases->len > 0 ? g_strjoinv (FLG_CAPTION_SEPARATOR, (char **) phrases->pdata) : NULL;
}
