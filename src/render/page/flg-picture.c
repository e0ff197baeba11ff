#include "config.h"

#include "flg-picture.h"

#include <glib/gi18n.h>

#include "flg-change-summary.h"
#include "flg-finding-text.h"
#include "flg-ranking.h"
#include "flg-run-vs-inference.h"
#include "flg-view-text.h"
#include "flg-wait-text.h"

typedef char *(*Formatter) (FlgTree *tree, const FlgImageOptions *options,
                            GCancellable *cancellable, GError **error);

static char *
format_table (FlgTree *tree, const FlgImageOptions *options, GCancellable *cancellable,
              GError **error)
{
  g_autoptr (FlgRanking) ranking = flg_ranking_new (tree, options->sort, options->rows, error);

  return ranking != NULL ? flg_ranking_format_markdown (ranking) : NULL;
}

static char *
format_phases (FlgTree *tree, const FlgImageOptions *options, GCancellable *cancellable,
               GError **error)
{
  g_autoptr (FlgSheet) sheet =
      flg_wait_tabulate (tree->profile->wait, flg_wait_get_base (tree->profile));

  return flg_sheet_format_markdown (sheet);
}

static char *
format_findings (FlgTree *tree, const FlgImageOptions *options, GCancellable *cancellable,
                 GError **error)
{
  g_autoptr (FlgFindings) findings = flg_findings_new (tree->forest, cancellable, error);

  return findings != NULL ? flg_findings_format_markdown (findings, options->rows) : NULL;
}

static char *
format_changes (FlgTree *tree, const FlgImageOptions *options, GCancellable *cancellable,
                GError **error)
{
  g_autoptr (FlgChangeSummary) summary =
      flg_change_summary_new (tree, options->sort, options->rows, cancellable, error);

  return summary != NULL ? flg_change_summary_format_markdown (summary) : NULL;
}

static const struct
{
  const char *title;
  Formatter format_markdown;
  const char *need;
} pictures[FLG_N_IMAGE_PICTURES] = {
  [FLG_IMAGE_GRAPH] = { N_ ("Flame Graph") },
  [FLG_IMAGE_TABLE] = { N_ ("Top Methods"), format_table },
  [FLG_IMAGE_HISTOGRAM] = { N_ ("Histogram"),
                            .need = N_ ("A histogram needs signatures, and this file has none") },
  [FLG_IMAGE_SCATTER] = { N_ ("Scatter Plot"),
                          .need = N_ (
                              "A scatter plot needs a recording of both inference and run time") },
  [FLG_IMAGE_PHASES] = { N_ ("Phases"), format_phases,
                         N_ ("This file has no phases; record them with “flameglass-cli record” or "
                             "Flameglass.@latency") },
  [FLG_IMAGE_FINDINGS] = { N_ ("Findings"), format_findings },
  [FLG_IMAGE_BEFORE_AFTER] = { N_ ("Before and After"), format_changes,
                               N_ ("Before and after needs two profiles; give the earlier one with "
                                   "--base") },
};

const char *
flg_picture_get_title (FlgImagePicture picture)
{
  return _ (pictures[picture].title);
}

gboolean
flg_picture_applies (FlgImagePicture picture, const FlgTree *tree)
{
  const FlgProfile *profile = tree->profile;

  switch (picture)
    {
    case FLG_IMAGE_HISTOGRAM:
      return profile->has_signatures && tree->metric->kind != FLG_METRIC_LOAD
             && !(profile->traits & FLG_TRAIT_UNTIMED_SIGNATURES);
    case FLG_IMAGE_SCATTER:
      return flg_run_vs_inference_is_known (profile);
    case FLG_IMAGE_PHASES:
      return flg_profile_has_phases (profile);
    case FLG_IMAGE_BEFORE_AFTER:
      return profile->base != NULL;
    default:
      return TRUE;
    }
}

gboolean
flg_picture_check (FlgImagePicture picture, const FlgTree *tree, GError **error)
{
  return flg_picture_applies (picture, tree)
         || flg_fail (error, FLG_ERROR_USAGE, "%s", _ (pictures[picture].need));
}

gboolean
flg_picture_check_markdown (FlgImagePicture picture, GError **error)
{
  return pictures[picture].format_markdown != NULL
         || flg_fail (error, FLG_ERROR_USAGE,
                      _ ("--picture %s has no form in Markdown; choose table, phases, findings or "
                         "before-after"),
                      flg_image_picture_names[picture]);
}

char *
flg_picture_format_markdown (FlgTree *tree, const FlgImageOptions *options,
                             GCancellable *cancellable, GError **error)
{
  FlgImagePicture picture =
      pictures[options->picture].format_markdown != NULL ? options->picture : FLG_IMAGE_TABLE;
  g_autofree char *text = NULL, *view = NULL, *escaped = NULL;

  if (!flg_picture_check (picture, tree, error)
      || (text = pictures[picture].format_markdown (tree, options, cancellable, error)) == NULL)
    return NULL;

  /* No view changes the phases. */
  if (picture == FLG_IMAGE_PHASES || (view = flg_view_text_describe (tree->forest)) == NULL)
    return g_steal_pointer (&text);
  escaped = flg_markdown_escape (view);
  return g_strconcat (text, "\n", escaped, "\n", NULL);
}
