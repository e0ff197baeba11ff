#include "exercise.h"

#include "flg-extract.h"
#include "flg-facts.h"
#include "flg-finding-text.h"
#include "flg-inference-summary.h"
#include "flg-page.h"
#include "flg-specialization-report.h"
#include "flg-triggers.h"

static guint
take (guint32 *choice, guint n_options)
{
  guint option = *choice % n_options;

  *choice /= n_options;
  return option;
}

static FlgView *
choose_view (const FlgProfile *profile, guint32 *choice)
{
  FlgView *view = flg_view_new ();

  view->metric = g_strdup (
      flg_profile_get_string (profile, profile->metrics[take (choice, profile->n_metrics)].name));
  view->raw = (gboolean) take (choice, 2);
  view->level = (int) take (choice, FLG_N_LEVELS);
  view->order = (int) take (choice, FLG_ORDER_NAME + 1);
  view->invert = take (choice, 4) == 0;
  view->split = take (choice, 3) == 0;
  if (profile->samples.time != NULL && take (choice, 3) == 0)
    view->range = g_strdup ("10%:70%");
  if (take (choice, 3) == 0)
    flg_view_add_transform (view, FLG_TRANSFORM_COLLAPSE, "cycles");
  if (take (choice, 3) == 0)
    flg_view_add_transform (view, FLG_TRANSFORM_HIDE, "e");
  if (take (choice, 3) == 0)
    flg_view_add_transform (view, FLG_TRANSFORM_MIN, "2%");
  return view;
}

static void
check_tree (const FlgTree *tree)
{
  gint64 weight = 0;

  for (FlgId node = 0; node < tree->n_nodes; node++)
    {
      FlgId parent = tree->parent[node];

      weight += tree->self[node];
      g_assert_cmpint (tree->width[node], >=, 0);
      g_assert_cmpint (tree->start[node], >=, parent == FLG_NONE ? 0 : tree->start[parent]);
      g_assert_cmpint (tree->start[node] + tree->width[node], <=,
                       parent == FLG_NONE ? tree->extent
                                          : tree->start[parent] + tree->width[parent]);
    }
  g_assert_cmpint (weight, ==, tree->forest->weight);
}

static void
check_findings (FlgForest *forest)
{
  g_autoptr (FlgFindings) findings = flg_findings_new (forest, NULL, NULL);
  gint64 parts = 0;

  for (guint i = 0; findings != NULL && i < findings->list->len; i++)
    {
      const FlgFinding *finding = flg_findings_get (findings, i);

      g_assert_cmpint (finding->weight, >, 0);
      g_free (flg_finding_dup_title (finding, findings));
      g_free (flg_finding_dup_advice (finding, findings));
      g_free (flg_findings_mark_stacks (findings, finding));
    }
  if (findings == NULL || findings->coverage == NULL)
    return;
  for (FlgCover cover = 0; cover < FLG_N_COVERS; cover++)
    parts += findings->coverage->parts[cover];
  g_assert_cmpint (parts, ==, findings->coverage->weight);
}

static void
analyse (FlgTree *tree, FlgId node)
{
  g_autoptr (FlgTable) table = flg_table_new (tree->forest, FLG_LEVEL_SPECIALIZATION);
  g_autofree FlgId *chosen =
      flg_signatures_choose (tree->profile, tree->frame[node], FLG_LEVEL_FUNCTION);
  g_autoptr (GArray) sets = flg_signatures_group (table, chosen, 1);

  flg_specialization_report_unref (
      flg_specialization_report_new (table, &g_array_index (sets, FlgSignatures, 0)));
  flg_triggers_free (flg_triggers_new (tree->forest));
  flg_inference_summary_free (flg_inference_summary_new (tree->forest));
  g_array_unref (flg_table_sort (table, FLG_COLUMN_NAME));
  g_array_unref (flg_facts_list (tree, node));
  check_findings (tree->forest);
}

static void
paint (FlgTree *tree)
{
  g_autoptr (FlgImageOptions) options = flg_image_options_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (FlgPage) page = NULL;
  cairo_surface_t *surface;
  cairo_t *cr;

  options->width = FLG_IMAGE_MIN_WIDTH;
  options->labels = FLG_LABELS_SIGNATURE;
  page = flg_page_new (tree, options, "input", NULL, &error);
  g_assert_no_error (error);

  surface =
      cairo_image_surface_create (CAIRO_FORMAT_A8, options->width, flg_page_get_height (page));
  cr = cairo_create (surface);
  flg_page_paint (page, cr);
  g_assert_cmpint (cairo_status (cr), ==, CAIRO_STATUS_SUCCESS);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
}

void
exercise_profile (FlgProfile *profile, guint32 choice)
{
  g_autoptr (FlgView) view = choose_view (profile, &choice);
  g_autoptr (FlgTree) tree = flg_tree_new (profile, view, NULL, NULL);
  g_autoptr (FlgProfile) extract = NULL;

  if (tree == NULL || tree->n_nodes == 0)
    return;

  check_tree (tree);
  analyse (tree, choice % tree->n_nodes);
  paint (tree);

  extract = flg_extract_view (tree, NULL);
  if (extract != NULL)
    g_assert_cmpint (extract->metrics[0].total, ==, tree->forest->weight);
}
