#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "flg-command.h"
#include "flg-grid.h"
#include "flg-report.h"
#include "flg-terminal.h"
#include "flg-weight.h"

typedef struct
{
  const char *id, *name; /* the name is NULL if unknown */
  gint64 total;
} Thread;

/* Puts 9 before 10. */
static int
compare_ids (gconstpointer a, gconstpointer b)
{
  const char *x = ((const Thread *) a)->id, *y = ((const Thread *) b)->id;

  if (strlen (x) != strlen (y))
    return strlen (x) < strlen (y) ? -1 : 1;
  return strcmp (x, y);
}

/* Returns the threads that have a sample in the view. */
static GArray *
weigh_threads (const FlgForest *forest)
{
  const FlgProfile *profile = forest->profile;
  const FlgId *thread_of_sample = profile->samples.thread;
  g_autofree Thread *all = g_new0 (Thread, profile->n_threads);
  GArray *threads = g_array_new (FALSE, FALSE, sizeof (Thread));

  for (guint i = 0; thread_of_sample != NULL && i < profile->samples.n_rows; i++)
    {
      FlgId thread = thread_of_sample[i];
      gint64 weight;

      if (thread != FLG_NONE && flg_forest_place_sample (forest, i, &weight) != FLG_NONE)
        {
          all[thread].id = flg_profile_get_string (profile, profile->threads[thread].id);
          all[thread].total += weight;
        }
    }

  for (guint i = 0; i < profile->n_threads; i++)
    if (all[i].id != NULL)
      {
        if (profile->threads[i].name != 0)
          all[i].name = flg_profile_get_string (profile, profile->threads[i].name);
        g_array_append_val (threads, all[i]);
      }
  g_array_sort (threads, compare_ids);
  return threads;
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

  flg_report_begin_array (report, "metrics", keys);
  for (guint i = 0; i < profile->n_metrics; i++)
    {
      const FlgMetric *metric = &profile->metrics[i];

      flg_report_begin_row (report);
      flg_report_add_text (report, NULL, get_metric_name (profile, i));
      flg_report_add_text (report, NULL, flg_unit_names[metric->unit]);
      flg_report_add_weight (report, NULL, metric, metric->total);
      flg_report_end (report);
    }
  flg_report_end (report);
}

static void
report_threads (FlgReport *report, const FlgForest *forest, GArray *threads)
{
  static const char *const keys[] = { "id", "name", "total", NULL };

  if (forest->profile->n_threads == 0)
    {
      flg_report_add_text (report, "threads", NULL);
      return;
    }

  flg_report_begin_array (report, "threads", keys);
  for (guint i = 0; i < threads->len; i++)
    {
      const Thread *thread = &g_array_index (threads, Thread, i);

      flg_report_begin_row (report);
      flg_report_add_text (report, NULL, thread->id);
      flg_report_add_text (report, NULL, thread->name);
      flg_report_add_weight (report, NULL, forest->metric, thread->total);
      flg_report_end (report);
    }
  flg_report_end (report);
}

static void
report_texts (FlgReport *report, GPtrArray *texts)
{
  for (guint i = 0; i < texts->len; i++)
    flg_report_add_text (report, NULL, texts->pdata[i]);
}

static void
print_json (const FlgTree *tree, GArray *threads)
{
  g_autoptr (FlgReport) report = flg_report_new (FLG_REPORT_JSON);
  const FlgProfile *profile = tree->profile;

  flg_report_add_text (report, "format", profile->format);
  flg_report_add_text (report, "default_metric",
                       get_metric_name (profile, profile->default_metric));
  report_metrics (report, profile);
  report_threads (report, tree->forest, threads);
  flg_report_add_count (report, "tasks", profile->n_tasks, profile->n_tasks > 0);
  flg_report_add_count (report, "nodes", tree->n_nodes - flg_tree_count_thread_roots (tree), TRUE);
  flg_report_add_count (report, "depth", tree->n_depths - (flg_tree_count_thread_roots (tree) > 0), TRUE);
  flg_report_begin_array (report, "warnings", NULL);
  report_texts (report, profile->warnings);
  report_texts (report, tree->forest->warnings);
  flg_report_end (report);
  flg_report_end (report);
}

static void
add_fact (FlgGrid *grid, const char *name, char *value)
{
  flg_grid_add (grid, name);
  flg_grid_take (grid, value);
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
  add_fact (grid, _ ("Grouped by"), g_strdup (flg_level_names[tree->level]));
  add_fact (grid, _ ("Nodes"), flg_weight_format_count (tree->n_nodes - flg_tree_count_thread_roots (tree)));
  add_fact (grid, _ ("Depth"), flg_weight_format_count (tree->n_depths - (flg_tree_count_thread_roots (tree) > 0)));
  if (profile->n_tasks > 0)
    add_fact (grid, _ ("Tasks"), flg_weight_format_count (profile->n_tasks));
  flg_grid_print (grid);
}

static void
print_metrics (const FlgProfile *profile)
{
  g_autoptr (FlgGrid) grid = flg_grid_new ();

  flg_grid_add_column (grid, FLG_CELL_NAME, _ ("Metric"));
  flg_grid_add_column (grid, FLG_CELL_NUMBER, _ ("Total"));
  flg_grid_add_column (grid, FLG_CELL_TEXT, "");
  for (guint i = 0; i < profile->n_metrics; i++)
    {
      flg_grid_add (grid, get_metric_name (profile, i));
      flg_grid_take (grid, flg_weight_format (&profile->metrics[i], profile->metrics[i].total));
      flg_grid_add (grid, i == profile->default_metric ? _ ("default") : NULL);
    }
  flg_terminal_print ("\n");
  flg_grid_print (grid);
}

static void
print_threads (const FlgForest *forest, GArray *threads)
{
  g_autoptr (FlgGrid) grid = flg_grid_new ();

  flg_grid_add_column (grid, FLG_CELL_TEXT, _ ("Thread"));
  flg_grid_add_column (grid, FLG_CELL_NUMBER, _ ("Total"));
  flg_grid_add_column (grid, FLG_CELL_NUMBER, "%");
  flg_grid_add_column (grid, FLG_CELL_NAME, _ ("Name"));
  for (guint i = 0; i < threads->len; i++)
    {
      const Thread *thread = &g_array_index (threads, Thread, i);

      flg_grid_add (grid, thread->id);
      flg_grid_take (grid, flg_weight_format (forest->metric, thread->total));
      flg_grid_take (grid, flg_weight_format_share (thread->total, forest->weight));
      flg_grid_add (grid, thread->name);
    }
  flg_terminal_print ("\n");
  flg_grid_print (grid);
}

void
flg_command_info (FlgCommand *self, GError **error)
{
  g_autoptr (FlgTree) tree = NULL;
  g_autoptr (GArray) threads = NULL;
  gboolean json = FALSE;
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &json, N_ ("Print JSON") },
    { NULL },
  };

  if (!flg_command_parse (self, entries, NULL, error)
      || (tree = flg_command_load_tree (self, error)) == NULL)
    return;

  threads = weigh_threads (tree->forest);
  if (json)
    {
      print_json (tree, threads);
      return;
    }

  print_facts (tree);
  print_metrics (tree->profile);
  if (threads->len > 0)
    print_threads (tree->forest, threads);
}
