#include "config.h"

#include "flg-specialization-output.h"

#include <glib/gi18n.h>

#include "flg-grid.h"
#include "flg-label.h"
#include "flg-specialization-text.h"
#include "flg-terminal.h"
#include "flg-weight.h"

#define BAR_CELLS 40

static void
report_histogram (const FlgSpecializationReport *method_report, FlgReport *report)
{
  static const char *const keys[] = { "from", "to", "count", NULL };
  const FlgMetric *metric = method_report->table->forest->metric;

  flg_report_begin_array (report, "histogram", keys);
  for (guint bin = method_report->histogram.first; bin < method_report->histogram.end; bin++)
    {
      flg_report_begin_row (report);
      flg_report_add_weight (report, NULL, metric, flg_histogram_get_bound (bin));
      flg_report_add_weight (report, NULL, metric, flg_histogram_get_bound (bin + 1));
      flg_report_add_count (report, NULL, method_report->histogram.counts[bin], TRUE);
      flg_report_end (report);
    }
  flg_report_end (report);
}

static void
report_argument (const FlgArgument *argument, const FlgMetric *metric, FlgReport *report)
{
  static const char *const keys[] = { "type", "count", NULL };

  flg_report_begin_row (report);
  flg_report_add_count (report, NULL, argument->position, TRUE);
  flg_report_add_text (report, NULL, argument->name);
  flg_report_add_count (report, NULL, argument->n_types, TRUE);
  flg_report_add_count (report, NULL, argument->n_left, TRUE);
  flg_report_add_weight (report, NULL, argument->has_saving ? metric : NULL, argument->saving);
  flg_report_add_weight (report, NULL, argument->has_saving ? metric : NULL,
                         argument->saving_with_callees);

  flg_report_begin_array (report, "commonest", keys);
  for (guint rank = 0; rank < MIN (argument->n_types, FLG_N_COMMONEST); rank++)
    {
      flg_report_begin_row (report);
      flg_report_add_text (report, NULL, argument->commonest[rank].type);
      flg_report_add_count (report, NULL, argument->commonest[rank].count, TRUE);
      flg_report_end (report);
    }
  flg_report_end (report);
  flg_report_end (report);
}

static void
report_changes (const FlgSpecializationReport *method_report, const FlgSignature *signature,
                FlgReport *report)
{
  const FlgTable *table = method_report->table;
  const FlgMetric *metric = method_report->is_timed ? table->forest->metric : NULL;
  FlgRow row = { 0 }, base = { 0 };

  if (method_report->is_timed)
    {
      row = *signature->row;
      base = table->base_rows[signature->row - table->rows];
    }
  flg_report_add_weight (report, "delta_self", metric, row.self - base.self);
  flg_report_add_weight (report, "delta_total", metric, row.total - base.total);
  flg_report_add_count (report, "delta_count", (gint64) row.count - (gint64) base.count,
                        method_report->is_timed && table->has_counts);
}

static void
report_signatures (const FlgSpecializationReport *method_report, const char *key,
                   const GArray *list, FlgReport *report)
{
  static const char *const keys[] = { "name", "self", "total", "count", NULL };
  const FlgForest *forest = method_report->table->forest;
  const FlgMetric *metric = method_report->is_timed ? forest->metric : NULL;
  g_autoptr (GString) name = g_string_new (NULL);

  flg_report_begin_array (report, key, keys);
  for (guint i = 0; i < list->len; i++)
    {
      const FlgSignature *signature = &g_array_index (list, FlgSignature, i);
      FlgRow row = method_report->is_timed ? *signature->row : (FlgRow){ 0 };

      flg_label_format_signature (forest->profile, signature->specialization, name);
      flg_report_begin_row (report);
      flg_report_add_text (report, NULL, name->str);
      flg_report_add_weight (report, NULL, metric, row.self);
      flg_report_add_weight (report, NULL, metric, row.total);
      flg_report_add_count (report, NULL, row.count,
                            method_report->is_timed && method_report->table->has_counts);
      if (forest->base != NULL)
        {
          report_changes (method_report, signature, report);
          flg_report_add_count (report, "delta_specializations",
                                list == method_report->signatures.gone ? -1 : signature->is_new,
                                TRUE);
        }
      flg_report_end (report);
    }
  flg_report_end (report);
}

void
flg_specialization_output_report (const FlgSpecializationReport *method_report, FlgReport *report)
{
  static const char *const keys[] = { "position",
                                      "name",
                                      "types",
                                      "specializations_left",
                                      "estimated_saving",
                                      "estimated_saving_with_callees",
                                      NULL };

  report_histogram (method_report, report);
  flg_report_begin_array (report, "arguments", keys);
  for (guint i = 0; i < method_report->arguments->len; i++)
    report_argument (&g_array_index (method_report->arguments, FlgArgument, i),
                     method_report->table->forest->metric, report);
  flg_report_end (report);
  report_signatures (method_report, "signatures", method_report->signatures.list, report);
  if (method_report->signatures.gone != NULL)
    report_signatures (method_report, "gone_signatures", method_report->signatures.gone, report);
}

static void
print_arguments (const FlgSpecializationReport *method_report)
{
  for (guint i = 0; i < method_report->arguments->len; i++)
    {
      const FlgArgument *argument = &g_array_index (method_report->arguments, FlgArgument, i);
      g_autofree char *variety = flg_argument_describe_variety (argument);
      g_autoptr (FlgGrid) grid = flg_grid_new ();

      flg_terminal_print ("\n");
      flg_terminal_print_line ("%s", variety);
      flg_grid_add_column (grid, FLG_CELL_NUMBER, NULL);
      flg_grid_add_column (grid, FLG_CELL_NAME, NULL);
      for (guint rank = 0; rank < MIN (argument->n_types, FLG_N_COMMONEST); rank++)
        {
          g_autofree char *count = flg_weight_format_count (argument->commonest[rank].count);

          flg_grid_take (grid, g_strdup_printf ("  %s ×", count));
          flg_grid_add (grid, flg_type_count_get_title (&argument->commonest[rank]));
        }
      flg_grid_print (grid);
    }
}

static void
print_histogram (const FlgSpecializationReport *method_report)
{
  const FlgHistogram *histogram = &method_report->histogram;
  g_autoptr (FlgGrid) grid = flg_grid_new ();

  flg_grid_add_column (grid, FLG_CELL_NUMBER, _ ("Self from"));
  flg_grid_add_column (grid, FLG_CELL_NUMBER, _ ("Specs"));
  flg_grid_add_column (grid, FLG_CELL_TEXT, "");
  for (guint bin = histogram->first; bin < histogram->end; bin++)
    {
      gsize scaled = (gsize) histogram->counts[bin] * BAR_CELLS;

      flg_grid_take (grid, flg_weight_format (method_report->table->forest->metric,
                                              flg_histogram_get_bound (bin)));
      flg_grid_take (grid, flg_weight_format_count (histogram->counts[bin]));
      flg_grid_take (grid,
                     g_strnfill ((scaled + histogram->largest - 1) / histogram->largest, '#'));
    }
  flg_terminal_print ("\n");
  flg_grid_print (grid);
}

static void
add_weights (FlgGrid *grid, const FlgTable *table, const FlgRow *row)
{
  for (FlgColumn column = FLG_COLUMN_SELF; column <= FLG_COLUMN_TOTAL; column++)
    {
      gint64 change = flg_table_get (table, row - table->rows, FLG_COLUMN_SELF_CHANGE + column);

      flg_grid_take (grid, flg_weight_format (table->forest->metric, flg_row_get (row, column)));
      if (table->base_rows != NULL)
        flg_grid_take (grid, flg_weight_format_change (table->forest->metric, change));
    }
}

static void
print_signatures (const FlgSpecializationReport *method_report, guint max_signatures)
{
  const FlgForest *forest = method_report->table->forest;
  const FlgSignatures *set = &method_report->signatures;
  guint n_signatures = flg_signatures_count_compared (set);
  g_autoptr (GArray) order = flg_signatures_sort (
      set, method_report->table, forest->base != NULL ? FLG_COLUMN_SELF_CHANGE : FLG_COLUMN_SELF);
  g_autoptr (FlgGrid) grid = flg_grid_new ();

  for (guint i = 0; method_report->is_timed && i < 2; i++)
    {
      flg_grid_add_column (grid, FLG_CELL_NUMBER, i == 0 ? _ ("Self") : _ ("Total"));
      if (forest->base != NULL)
        flg_grid_add_column (grid, FLG_CELL_NUMBER, _ ("Change"));
    }
  flg_grid_add_column (grid, FLG_CELL_TEXT, "");
  flg_grid_add_column (grid, FLG_CELL_NAME, _ ("Signature"));
  for (guint i = 0; i < MIN (n_signatures, max_signatures); i++)
    {
      FlgId index = g_array_index (order, FlgId, i);
      const FlgSignature *signature = flg_signatures_get_compared (set, index);

      if (method_report->is_timed)
        add_weights (grid, method_report->table, signature->row);
      flg_grid_add (grid, flg_signatures_get_note (set, index));
      flg_grid_take (grid, flg_label_dup_signature (forest->profile, signature->specialization));
    }
  flg_terminal_print ("\n");
  flg_grid_print (grid);
  if (n_signatures > max_signatures)
    flg_terminal_print_line (ngettext ("and %u more; -n 0 lists all", "and %u more; -n 0 lists all",
                                       n_signatures - max_signatures),
                             n_signatures - max_signatures);
}

void
flg_specialization_output_print (const FlgSpecializationReport *method_report, guint max_signatures)
{
  print_arguments (method_report);
  if (method_report->is_timed && method_report->signatures.list->len > 0)
    print_histogram (method_report);
  if (flg_signatures_count_compared (&method_report->signatures) > 0)
    print_signatures (method_report, max_signatures);
}
