#include "config.h"

#include <glib/gi18n.h>

#include "flg-grid.h"
#include "flg-inference-text.h"
#include "flg-label.h"
#include "flg-listing.h"
#include "flg-stale.h"
#include "flg-terminal.h"
#include "flg-weight.h"

#define MAX_PRINTED_CALLERS 4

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
print_report (const FlgTriggers *triggers, const FlgInferenceSummary *summary,
              const FlgListing *listing, const GPtrArray *warnings)
{
  static const char *const keys[] = { FLG_REPORT_FRAME_KEYS, "count", "total", "callee", NULL };
  const FlgForest *forest = triggers->forest;
  g_autoptr (FlgReport) report = flg_report_new (listing->format);

  flg_report_add_view (report, forest);
  flg_report_add_count (report, "entrances", triggers->n_entrances,
                        forest->profile->n_triggers > 0);
  if (listing->format == FLG_REPORT_JSON)
    report_summary (report, forest, summary);

  flg_report_begin_array (report, "rows", keys);
  for (FlgId row = 0; row < MIN (triggers->n_rows, listing->n_rows); row++)
    {
      g_autoptr (GArray) callers = flg_triggers_list_callers (triggers, row);
      g_autofree char *callee = dup_callee (triggers, row);

      flg_report_begin_row (report);
      flg_report_add_frame (report, forest->profile,
                            callers->len > 0 ? g_array_index (callers, FlgId, 0) : FLG_NONE,
                            FLG_LEVEL_LINE);
      flg_report_add_count (report, NULL, triggers->rows[row].count, TRUE);
      flg_report_add_weight (report, NULL, forest->metric, triggers->rows[row].weight);
      flg_report_add_text (report, NULL, callee);
      report_frames (report, "callers", forest->profile, callers, FLG_LEVEL_LINE);
      flg_report_end (report);
    }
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
  flg_terminal_print ("\n");
  flg_grid_print (grid);
}

static void
add_continuation (FlgGrid *grid, const char *verb, const char *text)
{
  flg_grid_add (grid, NULL);
  flg_grid_add (grid, NULL);
  flg_grid_take (grid, g_strdup_printf ("  %s %s", verb, text));
}

static void
print_triggers (const FlgTriggers *triggers, guint n_rows)
{
  const FlgForest *forest = triggers->forest;
  g_autofree char *count = flg_triggers_describe (triggers);
  g_autoptr (FlgGrid) grid = flg_grid_new ();

  flg_grid_add_column (grid, FLG_CELL_NUMBER, _ ("Total"));
  flg_grid_add_column (grid, FLG_CELL_NUMBER, _ ("Count"));
  flg_grid_add_column (grid, FLG_CELL_NAME, _ ("Calling line"));
  for (FlgId row = 0; row < MIN (triggers->n_rows, n_rows); row++)
    {
      g_autoptr (GArray) callers = flg_triggers_list_callers (triggers, row);
      g_autofree char *callee = dup_callee (triggers, row);

      flg_grid_take (grid, flg_weight_format (forest->metric, triggers->rows[row].weight));
      flg_grid_take (grid, flg_weight_format_count (triggers->rows[row].count));
      flg_grid_take (grid, flg_triggers_describe_caller (triggers, callers, 0));
      /* Translators: followed by a function. */
      add_continuation (grid, _ ("calls"), callee);
      for (guint i = 1; i < MIN (callers->len, MAX_PRINTED_CALLERS); i++)
        {
          g_autofree char *caller = flg_triggers_describe_caller (triggers, callers, i);

          /* Translators: followed by a function. */
          add_continuation (grid, _ ("from"), caller);
        }
    }
  flg_terminal_print ("\n");
  flg_terminal_print_line ("%s", count);
  flg_terminal_print ("\n");
  flg_grid_print (grid);
}

void
flg_command_triggers (FlgCommand *self, GError **error)
{
  FlgListing listing;
  g_autoptr (FlgForest) forest = NULL;
  g_autoptr (FlgTriggers) triggers = NULL;
  g_autoptr (FlgInferenceSummary) summary = NULL;

  if (!flg_listing_parse (&listing, self, (const GOptionEntry[]){ { NULL } }, error)
      || !flg_command_refuse_base (self, error)
      || (forest = flg_command_load_forest (self, error)) == NULL)
    return;

  if (!flg_forest_has_entrances (forest))
    {
      g_set_error (error, FLG_ERROR, FLG_ERROR_INVALID,
                   _ ("%s: the metric “%s” is not Julia's type inference, so it has no triggers"),
                   self->input_name, forest->view->metric);
      return;
    }
  if (forest->profile->n_triggers == 0)
    flg_command_warn (
        self, _ ("The file does not say what triggered inference. Flameglass.save keeps that."));

  triggers = flg_triggers_new (forest);
  summary = flg_inference_summary_new (forest);
  if (listing.is_report)
    print_report (triggers, summary, &listing, self->warnings);
  else
    {
      print_summary (forest, summary, listing.n_rows);
      if (triggers->n_rows > 0)
        print_triggers (triggers, listing.n_rows);
    }
}
