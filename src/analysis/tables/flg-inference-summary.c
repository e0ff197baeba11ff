#include "config.h"

#include "flg-inference-summary.h"

#include <glib/gi18n.h>

#include "flg-label.h"
#include "flg-weight.h"

#define MAX_STALE_NAMES 8

static int
compare_modules (gconstpointer a, gconstpointer b)
{
  const FlgModuleCost *left = a, *right = b;

  return (left->inference < right->inference) - (left->inference > right->inference);
}

static void
add_up_outside (FlgInferenceSummary *self, const FlgForest *forest)
{
  const FlgProfile *profile = forest->profile;
  const FlgSamples *samples = &profile->samples;

  for (guint i = 0; i < samples->n_rows; i++)
    {
      gint64 weight = samples->weights[forest->metric_index][i];

      if (profile->frames[profile->stacks[samples->stack[i]].frame].flags & FLG_FLAG_ROOT
          && flg_filter_admits (&forest->filter, profile, forest->metric, i, &weight))
        self->outside += weight;
    }
  self->knows_outside = self->outside > 0;
}

FlgInferenceSummary *
flg_inference_summary_new (const FlgForest *forest)
{
  const FlgKeys *keys = &forest->profile->keys[FLG_LEVEL_MODULE];
  g_autofree FlgId *index_of_key = flg_ids_new (keys->n_keys);
  FlgInferenceSummary *self = g_new0 (FlgInferenceSummary, 1);

  self->modules = g_array_new (FALSE, FALSE, sizeof (FlgModuleCost));
  for (FlgId node = 0; node < forest->n_nodes; node++)
    {
      FlgId *index = &index_of_key[keys->of_frame[forest->frame[node]]];
      gint64 red = forest->flags[node] & FLG_FLAG_NOT_PRECOMPILABLE ? forest->self[node] : 0;
      FlgModuleCost module = { flg_label_get_short (forest->profile, forest->frame[node],
                                                    FLG_LEVEL_MODULE) };

      if (forest->flags[node] & FLG_FLAG_ROOT)
        continue;
      if (*index == FLG_NONE)
        *index = g_array_append_val (self->modules, module)->len - 1;
      g_array_index (self->modules, FlgModuleCost, *index).inference += forest->self[node];
      g_array_index (self->modules, FlgModuleCost, *index).not_precompilable += red;
      self->inference += forest->self[node];
      self->not_precompilable += red;
    }
  g_array_sort (self->modules, compare_modules);
  add_up_outside (self, forest);
  return self;
}

void
flg_inference_summary_free (FlgInferenceSummary *self)
{
  g_array_unref (self->modules);
  g_free (self);
}

char *
flg_inference_summary_describe (const FlgInferenceSummary *self, const FlgForest *forest)
{
  g_autofree char *inference = flg_weight_format (forest->metric, self->inference);
  g_autofree char *outside = flg_weight_format (forest->metric, self->outside);
  g_autofree char *red = flg_weight_format_share (self->not_precompilable, self->inference);
  GString *text = g_string_new (NULL);

  if (self->knows_outside)
    g_string_printf (text, _ ("Inference took %s, and everything else %s."), inference, outside);
  else
    g_string_printf (text, _ ("Inference took %s."), inference);

  if (forest->profile->flags & FLG_FLAG_NOT_PRECOMPILABLE)
    /* Translators: %s is a percentage. */
    g_string_append_printf (g_string_append_c (text, ' '),
                            _ ("%s of the inference is not precompilable."), red);
  return g_string_free (text, FALSE);
}

GArray *
flg_inference_summary_list_stale (const FlgForest *forest)
{
  const FlgProfile *profile = forest->profile;
  g_autofree guint8 *seen = g_new0 (guint8, profile->n_specializations);
  GArray *frames = g_array_new (FALSE, FALSE, sizeof (FlgId));

  for (FlgId node = 0; profile->flags & FLG_FLAG_STALE && node < forest->n_nodes; node++)
    {
      FlgId specialization = profile->frames[forest->frame[node]].specialization;

      if (forest->flags[node] & FLG_FLAG_STALE && !seen[specialization])
        {
          seen[specialization] = TRUE;
          g_array_append_val (frames, forest->frame[node]);
        }
    }
  return frames;
}

void
flg_inference_summary_warn_of_stale (const FlgForest *forest, GPtrArray *warnings)
{
  g_autoptr (GArray) frames = flg_inference_summary_list_stale (forest);
  g_autoptr (GString) names = g_string_new (NULL);

  if (frames->len == 0)
    return;

  for (guint i = 0; i < MIN (frames->len, MAX_STALE_NAMES); i++)
    {
      FlgId frame = g_array_index (frames, FlgId, i);
      g_autofree char *place = flg_label_dup_place (forest->profile, frame, FLG_LEVEL_METHOD);

      g_string_append_printf (names, "%s%s", i > 0 ? ", " : "",
                              flg_label_get_short (forest->profile, frame, FLG_LEVEL_METHOD));
      if (place != NULL)
        g_string_append_printf (names, " (%s)", place);
    }
  if (frames->len > MAX_STALE_NAMES)
    g_string_append (names, ", …");

  g_ptr_array_add (warnings,
                   g_strdup_printf (ngettext ("%u specialization was invalidated after its "
                                              "inference: %s. The pattern @flag=stale finds it.",
                                              "%u specializations were invalidated after their "
                                              "inference: %s. The pattern @flag=stale finds them.",
                                              frames->len),
                                    frames->len, names->str));
}
