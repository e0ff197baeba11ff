#include "config.h"

#include <glib/gi18n.h>

#include "flg-caption.h"
#include "flg-command.h"
#include "flg-grid.h"
#include "flg-lanes.h"
#include "flg-mine.h"
#include "flg-report.h"
#include "flg-terminal.h"
#include "flg-wait-output.h"
#include "flg-wait-text.h"
#include "flg-weight.h"

/* Of a key in the plain report; an allocation profile has a label for every size. */
#define MAX_LABEL_VALUES 10

/* Of the packages and files that hold my code, in the plain report. */
#define MAX_HOMES 6

static guint
count_in_view (const FlgLanes *lanes)
{
  guint count = 0;

  for (FlgId lane = 0; lane < lanes->n_lanes; lane++)
    count += lanes->lanes[lane].has_samples;
  return count;
}

static guint
count_tasks (FlgForest *forest)
{
  g_autoptr (FlgLanes) tasks = flg_lanes_new (forest, FLG_LANE_TASK);

  return count_in_view (tasks);
}

/* A root for each thread is no part of the profile, and a pause makes no new frame. */
static guint
count_nodes (const FlgTree *tree)
{
  return tree->n_nodes - flg_tree_count_thread_roots (tree) - tree->n_resumed;
}

static guint
count_depths (const FlgTree *tree)
{
  return tree->n_depths - (flg_tree_count_thread_roots (tree) > 0);
}

static const char *
get_metric_name (const FlgProfile *profile, guint metric)
{
  return flg_profile_get_string (profile, profile->metrics[metric].name);
}

static void
report_metrics (FlgReport *report, const FlgProfile *profile)
{
  static const char *const keys[] = { "name", "unit", "total", NULL };
  static const char *const compared_keys[] = { "name",       "unit",        "total",
                                               "base_total", "delta_total", NULL };

  flg_report_begin_array (report, "metrics", profile->base != NULL ? compared_keys : keys);
  for (guint i = 0; i < profile->n_metrics; i++)
    {
      const FlgMetric *metric = &profile->metrics[i];

      flg_report_begin_row (report);
      flg_report_add_text (report, NULL, get_metric_name (profile, i));
      flg_report_add_text (report, NULL, flg_unit_names[metric->unit]);
      flg_report_add_weight (report, NULL, metric, metric->total);
      if (profile->base != NULL)
        {
          gint64 base = profile->base->metrics[i].total;

          flg_report_add_weight (report, NULL, metric, base);
          flg_report_add_weight (report, NULL, metric, metric->total - base);
        }
      flg_report_end (report);
    }
  flg_report_end (report);
}

static void
report_lanes (FlgReport *report, FlgForest *forest, FlgLaneKind kind)
{
  static const char *const thread_keys[] = { "id", "name", "total", NULL };
  static const char *const label_keys[] = { "key", "value", "total", NULL };
  g_autoptr (FlgLanes) lanes = flg_lanes_new (forest, kind);
  const FlgProfile *profile = forest->profile;
  const char *key = kind == FLG_LANE_THREAD ? "threads" : "labels";

  if (lanes->n_lanes == 0)
    {
      flg_report_add_text (report, key, NULL);
      return;
    }

  flg_report_begin_array (report, key, kind == FLG_LANE_THREAD ? thread_keys : label_keys);
  for (FlgId i = 0; i < lanes->n_lanes; i++)
    {
      FlgId row = lanes->lanes[i].row;

      if (!lanes->lanes[i].has_samples)
        continue;
      flg_report_begin_row (report);
      if (kind == FLG_LANE_THREAD)
        {
          flg_report_add_text (report, NULL,
                               flg_profile_get_string (profile, profile->threads[row].id));
          flg_report_add_text (report, NULL, flg_lanes_get_name (lanes, i));
        }
      else
        {
          flg_report_add_text (report, NULL,
                               flg_profile_get_string (profile, profile->labels[row].key));
          flg_report_add_text (report, NULL,
                               flg_profile_get_string (profile, profile->labels[row].value));
        }
      flg_report_add_weight (report, NULL, forest->metric, lanes->lanes[i].weight);
      flg_report_end (report);
    }
  flg_report_end (report);
}

static void
report_mine (FlgReport *report, const FlgForest *forest)
{
  g_autoptr (GPtrArray) homes = flg_mine_list_homes (forest->profile, flg_forest_get_mine (forest));

  flg_report_begin_array (report, "mine", NULL);
  for (guint i = 0; i < homes->len; i++)
    flg_report_add_text (report, NULL, homes->pdata[i]);
  flg_report_end (report);
}

static void
print_json (const FlgTree *tree, const GPtrArray *warnings)
{
  g_autoptr (FlgReport) report = flg_report_new (FLG_REPORT_JSON);
  const FlgProfile *profile = tree->profile;

  flg_report_add_text (report, "format", profile->format);
  flg_report_add_text (report, "default_metric",
                       get_metric_name (profile, profile->default_metric));
  if (profile->base != NULL)
    flg_report_add_text (report, "base", profile->base_name);
  report_metrics (report, profile);
  report_lanes (report, tree->forest, FLG_LANE_THREAD);
  flg_report_add_count (report, "tasks", count_tasks (tree->forest), profile->n_tasks > 0);
  report_lanes (report, tree->forest, FLG_LANE_LABEL);
  flg_report_add_count (report, "nodes", count_nodes (tree), TRUE);
  flg_report_add_count (report, "depth", count_depths (tree), TRUE);
  report_mine (report, tree->forest);
  flg_wait_output_report (tree->profile, report);
  flg_report_finish (report, warnings);
}

static void
add_fact (FlgGrid *grid, const char *name, char *value)
{
  flg_grid_add (grid, name);
  flg_grid_take (grid, value);
}

static char *
describe_mine (const FlgForest *forest)
{
  g_autoptr (GPtrArray) homes = flg_mine_list_homes (forest->profile, flg_forest_get_mine (forest));
  g_autoptr (GString) names = g_string_new (NULL);
  guint n_more = homes->len - MIN (homes->len, MAX_HOMES);

  if (homes->len == 0)
    return g_strdup (_ ("nothing; choose it with --mine"));

  for (guint i = 0; i < homes->len - n_more; i++)
    g_string_append_printf (names, "%s%s", i > 0 ? ", " : "", (const char *) homes->pdata[i]);
  if (n_more == 0)
    return g_strdup (names->str);
  return g_strdup_printf (ngettext ("%s and %u more", "%s and %u more", n_more), names->str,
                          n_more);
}

static void
print_facts (const FlgTree *tree)
{
  g_autoptr (FlgGrid) grid = flg_grid_new ();
  const FlgProfile *profile = tree->profile;

  flg_grid_add_column (grid, FLG_CELL_TEXT, NULL);
  flg_grid_add_column (grid, FLG_CELL_NAME, NULL);
  add_fact (grid, _ ("Format"), g_strdup (profile->format));
  add_fact (grid, _ ("Metric"), g_strdup (get_metric_name (profile, tree->forest->metric_index)));
  add_fact (grid, _ ("In view"), flg_weight_format (tree->metric, tree->forest->weight));
  if (profile->base != NULL)
    add_fact (grid, _ ("Change"), flg_caption_describe_change (tree->forest));
  add_fact (grid, _ ("My code"), describe_mine (tree->forest));
  add_fact (grid, _ ("Grouped by"), g_strdup (flg_level_names[tree->level]));
  add_fact (grid, _ ("Nodes"), flg_weight_format_count (count_nodes (tree)));
  add_fact (grid, _ ("Depth"), flg_weight_format_count (count_depths (tree)));
  if (profile->n_tasks > 0)
    add_fact (grid, _ ("Tasks"), flg_weight_format_count (count_tasks (tree->forest)));
  flg_grid_print (grid);
}

static void
print_metrics (const FlgProfile *profile)
{
  g_autoptr (FlgGrid) grid = flg_grid_new ();

  flg_grid_add_column (grid, FLG_CELL_NAME, _ ("Metric"));
  flg_grid_add_column (grid, FLG_CELL_NUMBER, _ ("Total"));
  flg_grid_add_column (grid, FLG_CELL_TEXT, "");
  if (flg_profile_has_phases (profile))
    flg_grid_add_column (grid, FLG_CELL_TEXT, "");
  for (guint i = 0; i < profile->n_metrics; i++)
    {
      flg_grid_add (grid, get_metric_name (profile, i));
      flg_grid_take (grid, flg_weight_format (&profile->metrics[i], profile->metrics[i].total));
      flg_grid_add (grid, i == profile->default_metric ? _ ("default") : NULL);
      if (flg_profile_has_phases (profile))
        flg_grid_add (grid, flg_metric_describe (profile, i));
    }
  flg_terminal_print ("\n");
  flg_grid_print (grid);
}

static FlgGrid *
new_lane_grid (const char *title)
{
  FlgGrid *grid = flg_grid_new ();

  flg_grid_add_column (grid, FLG_CELL_TEXT, title);
  flg_grid_add_column (grid, FLG_CELL_NUMBER, _ ("Total"));
  flg_grid_add_column (grid, FLG_CELL_NUMBER, "%");
  return grid;
}

static void
add_lane (FlgGrid *grid, const FlgForest *forest, const FlgLanes *lanes, FlgId lane)
{
  flg_grid_take (grid, flg_lanes_dup_id (lanes, lane));
  flg_grid_take (grid, flg_weight_format (forest->metric, lanes->lanes[lane].weight));
  flg_grid_take (grid, flg_weight_format_share (lanes->lanes[lane].weight, forest->weight));
}

static void
print_threads (FlgForest *forest)
{
  g_autoptr (FlgLanes) threads = flg_lanes_new (forest, FLG_LANE_THREAD);
  g_autoptr (FlgGrid) grid = new_lane_grid (_ ("Thread"));

  if (count_in_view (threads) == 0)
    return;

  flg_grid_add_column (grid, FLG_CELL_NAME, _ ("Name"));
  for (FlgId lane = 0; lane < threads->n_lanes; lane++)
    if (threads->lanes[lane].has_samples)
      {
        add_lane (grid, forest, threads, lane);
        flg_grid_add (grid, flg_lanes_get_name (threads, lane));
      }
  flg_terminal_print ("\n");
  flg_grid_print (grid);
}

static void
print_labels (FlgForest *forest)
{
  const FlgProfile *profile = forest->profile;
  g_autoptr (FlgLanes) labels = flg_lanes_new (forest, FLG_LANE_LABEL);
  g_autoptr (GArray) heaviest = flg_lanes_list (labels, "", FLG_LANES_BY_WEIGHT);
  g_autoptr (GHashTable) counts = g_hash_table_new (NULL, NULL);
  g_autoptr (FlgGrid) grid = new_lane_grid (_ ("Label"));
  guint n_left_out = 0;

  if (count_in_view (labels) == 0)
    return;

  for (guint i = 0; i < heaviest->len; i++)
    {
      FlgId lane = g_array_index (heaviest, FlgId, i);
      gpointer key = GUINT_TO_POINTER (profile->labels[labels->lanes[lane].row].key);
      guint count = GPOINTER_TO_UINT (g_hash_table_lookup (counts, key));

      if (!labels->lanes[lane].has_samples)
        continue;
      g_hash_table_insert (counts, key, GUINT_TO_POINTER (count + 1));
      if (count < MAX_LABEL_VALUES)
        add_lane (grid, forest, labels, lane);
      else
        n_left_out++;
    }
  flg_terminal_print ("\n");
  flg_grid_print (grid);
  if (n_left_out > 0)
    flg_terminal_print_line (ngettext ("%u more label is in the report of --json.",
                                       "%u more labels are in the report of --json.", n_left_out),
                             n_left_out);
}

void
flg_command_info (FlgCommand *self, GError **error)
{
  g_autoptr (FlgTree) tree = NULL;
  gboolean json = FALSE;
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &json, N_ ("Print JSON") },
    { NULL },
  };

  if (!flg_command_parse (self, entries, NULL, error)
      || (tree = flg_command_load_tree (self, error)) == NULL)
    return;

  if (json)
    {
      print_json (tree, self->warnings);
      return;
    }

  print_facts (tree);
  flg_wait_output_print (tree->profile);
  print_metrics (tree->profile);
  print_threads (tree->forest);
  print_labels (tree->forest);
}
