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
report_signatures (const FlgSpecializationReport *method_report, FlgReport *report)
{
  static const char *const keys[] = { "name", "self", "total", "count", NULL };
  const FlgForest *forest = method_report->table->forest;
  const FlgMetric *metric = method_report->is_timed ? forest->metric : NULL;
  g_autoptr (GString) name = g_string_new (NULL);

  flg_report_begin_array (report, "signatures", keys);
  for (guint i = 0; i < method_report->signatures.list->len; i++)
    {
      const FlgSignature *signature =
          &g_array_index (method_report->signatures.list, FlgSignature, i);
      FlgRow row = method_report->is_timed ? *signature->row : (FlgRow){ 0 };

      flg_label_format_signature (forest->profile, signature->specialization, name);
      flg_report_begin_row (report);
      flg_report_add_text (report, NULL, name->str);
      flg_report_add_weight (report, NULL, metric, row.self);
      flg_report_add_weight (report, NULL, metric, row.total);
      flg_report_add_count (report, NULL, row.count,
                            method_report->is_timed && method_report->table->has_counts);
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
  report_signatures (method_report, report);
}

static void
print_arguments (const FlgSpecializationReport *method_report)
{
  for (guint i = 0; i < method_report->arguments->len; i++)
    {
      const FlgArgument *argument = &g_array_index (method_report->arguments, FlgArgument, i);
      g_autofree char *variety = flg_argument_describe_variety (argument);
      g_autofree char *saving = flg_argument_describe_saving (argument, method_report);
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
      if (saving != NULL)
        flg_terminal_print_line ("  %s", saving);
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
print_signatures (const FlgSpecializationReport *method_report, guint max_signatures)
{
  const FlgForest *forest = method_report->table->forest;
  const GArray *list = method_report->signatures.list;
  g_autoptr (FlgGrid) grid = flg_grid_new ();

  if (method_report->is_timed)
    {
      flg_grid_add_column (grid, FLG_CELL_NUMBER, _ ("Self"));
      flg_grid_add_column (grid, FLG_CELL_NUMBER, _ ("Total"));
    }
  flg_grid_add_column (grid, FLG_CELL_NAME, _ ("Signature"));
  for (guint i = 0; i < MIN (list->len, max_signatures); i++)
    {
      const FlgSignature *signature = &g_array_index (list, FlgSignature, i);

      if (method_report->is_timed)
        {
          flg_grid_take (grid, flg_weight_format (forest->metric, signature->row->self));
          flg_grid_take (grid, flg_weight_format (forest->metric, signature->row->total));
        }
      flg_grid_take (grid, flg_label_dup_signature (forest->profile, signature->specialization));
    }
  flg_terminal_print ("\n");
  flg_grid_print (grid);
  if (list->len > max_signatures)
    flg_terminal_print_line (ngettext ("and %u more; -n 0 lists all", "and %u more; -n 0 lists all",
                                       list->len - max_signatures),
                             list->len - max_signatures);
}

void
flg_specialization_output_print (const FlgSpecializationReport *method_report, guint max_signatures)
{
  if (method_report->signatures.list->len == 0)
    return;

  print_arguments (method_report);
  if (method_report->is_timed)
    print_histogram (method_report);
  print_signatures (method_report, max_signatures);
}
