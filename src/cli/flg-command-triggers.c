#include "config.h"

#include <glib/gi18n.h>

#include "flg-caption.h"
#include "flg-grid.h"
#include "flg-inference-text.h"
#include "flg-label.h"
#include "flg-listing.h"
#include "flg-stale.h"
#include "flg-terminal.h"
#include "flg-weight.h"

#define MAX_PRINTED_CALLERS 4
#define ROW_KEYS FLG_REPORT_FRAME_KEYS, "count", "total", "callee"

static const char *const frame_keys[] = { FLG_REPORT_FRAME_KEYS, NULL };

static void
report_frames (FlgReport *report, const char *key, const FlgProfile *profile, const GArray *frames,
               FlgLevel level)
{
  flg_report_begin_array (report, key, frame_keys);
  for (guint i = 0; i < frames->len; i++)
    {
      flg_report_begin_row (report);
      flg_report_add_frame (report, profile, g_array_index (frames, FlgId, i), level);
      flg_report_end (report);
    }
  flg_report_end (report);
}

static void
report_summary (FlgReport *report, const FlgForest *forest, const FlgInferenceSummary *summary)
{
  static const char *const keys[] = { "name", "inference", "not_precompilable", NULL };
  const FlgProfile *profile = forest->profile;
  g_autoptr (GArray) stale = flg_stale_list (forest->profile, forest->frame, forest->n_nodes);
  /* A file that has neither never had the flag to begin with. */
  gboolean has_flag = profile->n_triggers > 0 || profile->flags & FLG_FLAG_NOT_PRECOMPILABLE;
  const FlgMetric *flagged = has_flag ? forest->metric : NULL;

  flg_report_add_weight (report, "inference", forest->metric, summary->inference);
  flg_report_add_weight (report, "outside", summary->knows_outside ? forest->metric : NULL,
                         summary->outside);
  flg_report_add_weight (report, "not_precompilable", flagged, summary->not_precompilable);

  flg_report_begin_array (report, "modules", keys);
  for (guint i = 0; i < summary->modules->len; i++)
    {
      const FlgModuleCost *module = &g_array_index (summary->modules, FlgModuleCost, i);

      flg_report_begin_row (report);
      flg_report_add_text (report, NULL, module->name);
      flg_report_add_weight (report, NULL, forest->metric, module->inference);
      flg_report_add_weight (report, NULL, flagged, module->not_precompilable);
      flg_report_end (report);
    }
  flg_report_end (report);
  report_frames (report, "stale", profile, stale, FLG_LEVEL_SPECIALIZATION);
}

static char *
dup_callee (const FlgTriggers *triggers, FlgId row)
{
  const FlgProfile *profile = triggers->forest->profile;

  return flg_label_dup (profile, profile->stacks[triggers->rows[row].heaviest.call].frame,
                        FLG_LEVEL_SPECIALIZATION);
}

static void
report_change (FlgReport *report, const FlgTriggerChanges *changes, FlgId row)
{
  const FlgTriggerChange *change = &changes->rows[row];
  gboolean is_known = changes->base != NULL;
  const FlgMetric *metric = is_known ? changes->triggers->forest->metric : NULL;

  flg_report_add_count (report, NULL, change->before.count, is_known);
  flg_report_add_weight (report, NULL, metric, change->before.weight);
  /* A calling line has neither weight nor signatures of its own. */
  flg_report_add_weight (report, NULL, NULL, 0);
  flg_report_add_weight (report, NULL, metric, change->after.weight - change->before.weight);
  flg_report_add_count (report, NULL, change->after.count - change->before.count, is_known);
  flg_report_add_count (report, NULL, 0, FALSE);
}

static void
report_row (FlgReport *report, const FlgTriggerChanges *changes, FlgId row)
{
  const FlgForest *forest = changes->triggers->forest;
  FlgId own_row = row;
  const FlgTriggers *triggers = flg_trigger_changes_locate (changes, &own_row);
  g_autoptr (GArray) callers = flg_triggers_list_callers (triggers, own_row);
  g_autofree char *callee = dup_callee (triggers, own_row);

  flg_report_begin_row (report);
  flg_report_add_frame (report, forest->profile,
                        callers->len > 0 ? g_array_index (callers, FlgId, 0) : FLG_NONE,
                        FLG_LEVEL_LINE);
  flg_report_add_count (report, NULL, changes->rows[row].after.count, TRUE);
  flg_report_add_weight (report, NULL, forest->metric, changes->rows[row].after.weight);
  flg_report_add_text (report, NULL, callee);
  if (forest->base != NULL)
    report_change (report, changes, row);
  report_frames (report, "callers", forest->profile, callers, FLG_LEVEL_LINE);
  flg_report_end (report);
}

static void
print_report (const FlgTriggerChanges *changes, const GArray *order,
              const FlgInferenceSummary *summary, FlgReportFormat format, const GPtrArray *warnings)
{
  static const char *const keys[] = { ROW_KEYS, NULL };
  static const char *const compared_keys[] = { ROW_KEYS, "base_count", "base_total",
                                               FLG_REPORT_DELTA_KEYS, NULL };
  const FlgForest *forest = changes->triggers->forest;
  gint64 n_entrances = changes->triggers->n_entrances;
  gint64 n_before = changes->base != NULL ? changes->base->n_entrances : 0;
  g_autoptr (FlgReport) report = flg_report_new (format);

  flg_report_add_view (report, forest);
  flg_report_add_count (report, "entrances", n_entrances, flg_triggers_are_known (forest));
  if (forest->base != NULL)
    {
      flg_report_add_count (report, "base_entrances", n_before, changes->base != NULL);
      flg_report_add_count (report, "delta_entrances", n_entrances - n_before,
                            changes->base != NULL);
    }
  if (format == FLG_REPORT_JSON)
    report_summary (report, forest, summary);

  flg_report_begin_array (report, "rows", forest->base != NULL ? compared_keys : keys);
  for (guint i = 0; i < order->len; i++)
    report_row (report, changes, g_array_index (order, FlgId, i));
  flg_report_end (report);
  flg_report_finish (report, warnings);
}

static void
print_summary (const FlgForest *forest, const FlgInferenceSummary *summary, guint n_rows)
{
  g_autofree char *text = flg_inference_summary_describe (summary, forest);
  gboolean has_flag = forest->profile->flags & FLG_FLAG_NOT_PRECOMPILABLE;
  g_autoptr (FlgGrid) grid = flg_grid_new ();

  flg_grid_add_column (grid, FLG_CELL_NUMBER, flg_inference_get_title (forest));
  if (has_flag)
    flg_grid_add_column (grid, FLG_CELL_NUMBER, _ ("Not precompilable"));
  flg_grid_add_column (grid, FLG_CELL_NAME, _ ("Module"));
  for (guint i = 0; i < MIN (summary->modules->len, n_rows); i++)
    {
      const FlgModuleCost *module = &g_array_index (summary->modules, FlgModuleCost, i);

      flg_grid_take (grid, flg_weight_format (forest->metric, module->inference));
      if (has_flag)
        flg_grid_take (grid,
                       flg_weight_format_share (module->not_precompilable, module->inference));
      flg_grid_add (grid, module->name);
    }
  flg_terminal_print_line ("%s", text);
  if (forest->base != NULL)
    {
      g_autofree char *change = flg_caption_describe_change (forest);

      flg_terminal_print_line ("%s", change);
    }
  flg_terminal_print ("\n");
  flg_grid_print (grid);
}

static void
add_continuation (FlgGrid *grid, guint n_figures, const char *verb, const char *text)
{
  for (guint i = 0; i < n_figures; i++)
    flg_grid_add (grid, NULL);
  flg_grid_take (grid, g_strdup_printf ("  %s %s", verb, text));
}

static void
add_row (FlgGrid *grid, const FlgTriggerChanges *changes, FlgId row)
{
  const FlgMetric *metric = changes->triggers->forest->metric;
  const FlgTriggerChange *change = &changes->rows[row];
  const char *note = flg_trigger_changes_get_note (changes, row);
  const FlgTriggers *triggers = flg_trigger_changes_locate (changes, &row);
  g_autoptr (GArray) callers = flg_triggers_list_callers (triggers, row);
  g_autofree char *line = flg_triggers_describe_caller (triggers, callers, 0);
  g_autofree char *callee = dup_callee (triggers, row);
  gboolean compares = changes->base != NULL;
  guint n_figures = compares ? 5 : 2;

  if (compares)
    flg_grid_take (grid, flg_weight_format (metric, change->before.weight));
  flg_grid_take (grid, flg_weight_format (metric, change->after.weight));
  if (compares)
    flg_grid_take (grid,
                   flg_weight_format_change (metric, change->after.weight - change->before.weight));
  flg_grid_take (grid, flg_weight_format_count (change->after.count));
  if (compares)
    flg_grid_take (grid,
                   flg_weight_format_change (NULL, change->after.count - change->before.count));
  flg_grid_take (grid, note != NULL ? g_strdup_printf ("%s (%s)", line, note) : g_strdup (line));

  /* Translators: followed by a function. */
  add_continuation (grid, n_figures, _ ("calls"), callee);
  for (guint i = 1; i < MIN (callers->len, MAX_PRINTED_CALLERS); i++)
    {
      g_autofree char *caller = flg_triggers_describe_caller (triggers, callers, i);

      /* Translators: followed by a function. */
      add_continuation (grid, n_figures, _ ("from"), caller);
    }
}

static void
print_triggers (const FlgTriggerChanges *changes, const GArray *order)
{
  g_autofree char *count = flg_triggers_describe (changes->triggers);
  g_autoptr (FlgGrid) grid = flg_grid_new ();

  flg_terminal_print ("\n");
  flg_terminal_print_line ("%s", count);
  if (changes->base != NULL)
    {
      g_autofree char *base_count = flg_trigger_changes_describe (changes);

      flg_terminal_print_line ("%s", base_count);
      flg_grid_add_column (grid, FLG_CELL_NUMBER, _ ("Before"));
      flg_grid_add_column (grid, FLG_CELL_NUMBER, _ ("After"));
    }
  flg_grid_add_column (grid, FLG_CELL_NUMBER, changes->base != NULL ? _ ("Change") : _ ("Total"));
  flg_grid_add_column (grid, FLG_CELL_NUMBER, _ ("Count"));
  if (changes->base != NULL)
    flg_grid_add_column (grid, FLG_CELL_NUMBER, _ ("Change"));
  flg_grid_add_column (grid, FLG_CELL_NAME, _ ("Calling line"));
  for (guint i = 0; i < order->len; i++)
    add_row (grid, changes, g_array_index (order, FlgId, i));
  flg_terminal_print ("\n");
  flg_grid_print (grid);
}

void
flg_command_triggers (FlgCommand *self, GError **error)
{
  FlgListing listing;
  g_autoptr (FlgForest) forest = NULL;
  g_autoptr (FlgTriggerChanges) changes = NULL;
  g_autoptr (GArray) order = NULL;
  g_autoptr (FlgInferenceSummary) summary = NULL;

  if (!flg_listing_parse (&listing, self, (const GOptionEntry[]){ { NULL } }, error)
      || (forest = flg_command_load_forest (self, error)) == NULL)
    return;

  if (!flg_forest_has_entrances (forest))
    {
      g_set_error (error, FLG_ERROR, FLG_ERROR_INVALID,
                   _ ("%s: the metric “%s” is not Julia's type inference, so it has no triggers"),
                   self->input_name, forest->view->metric);
      return;
    }
  if (!flg_triggers_are_known (forest))
    flg_command_warn (
        self, _ ("The file does not say what triggered inference. Flameglass.save keeps that."));
  else if (forest->base != NULL && !flg_triggers_are_known (forest->base))
    flg_command_warn (
        self, _ ("The base does not say what triggered inference, so no line is compared."));

  changes = flg_trigger_changes_new (forest);
  order = flg_trigger_changes_sort (changes, changes->base != NULL ? FLG_COLUMN_TOTAL_CHANGE
                                                                   : FLG_COLUMN_TOTAL);
  g_array_set_size (order, MIN (order->len, listing.n_rows));
  summary = flg_inference_summary_new (forest);
  if (listing.is_report)
    print_report (changes, order, summary, listing.format, self->warnings);
  else
    {
      print_summary (forest, summary, listing.n_rows);
      if (order->len > 0)
        print_triggers (changes, order);
    }
}
