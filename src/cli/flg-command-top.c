#include "config.h"

#include <glib/gi18n.h>

#include "flg-caption.h"
#include "flg-command.h"
#include "flg-grid.h"
#include "flg-label.h"
#include "flg-listing.h"
#include "flg-terminal.h"
#include "flg-view-options.h"
#include "flg-weight.h"

#define ROW_KEYS FLG_REPORT_FRAME_KEYS, "self", "total", "count", "specializations"

static const FlgRow *
get_row (const FlgTable *table, GArray *order, guint index)
{
  return &table->rows[g_array_index (order, FlgId, index)];
}

static void
report_figures (FlgReport *report, const FlgTable *table, const FlgRow *row)
{
  flg_report_add_weight (report, NULL, table->forest->metric, row->self);
  flg_report_add_weight (report, NULL, table->forest->metric, row->total);
  flg_report_add_count (report, NULL, row->count, table->has_counts);
  flg_report_add_count (report, NULL, row->specializations, table->has_specializations);
}

static void
report_deltas (FlgReport *report, const FlgTable *table, FlgId row)
{
  const FlgMetric *metric = table->forest->metric;

  flg_report_add_weight (report, NULL, metric, flg_table_get (table, row, FLG_COLUMN_SELF_CHANGE));
  flg_report_add_weight (report, NULL, metric, flg_table_get (table, row, FLG_COLUMN_TOTAL_CHANGE));
  flg_report_add_count (report, NULL, flg_table_get (table, row, FLG_COLUMN_COUNT_CHANGE),
                        table->has_counts);
  flg_report_add_count (report, NULL, flg_table_get (table, row, FLG_COLUMN_SPECIALIZATIONS_CHANGE),
                        table->has_specializations);
}

static void
print_report (const FlgTable *table, GArray *order, FlgReportFormat format,
              const GPtrArray *warnings)
{
  static const char *const keys[] = { ROW_KEYS, NULL };
  static const char *const compared_keys[] = { ROW_KEYS,
                                               "base_self",
                                               "base_total",
                                               "base_count",
                                               "base_specializations",
                                               FLG_REPORT_DELTA_KEYS,
                                               NULL };
  g_autoptr (FlgReport) report = flg_report_new (format);

  flg_report_add_view (report, table->forest);
  flg_report_begin_array (report, "rows", table->base_rows != NULL ? compared_keys : keys);
  for (guint i = 0; i < order->len; i++)
    {
      FlgId id = g_array_index (order, FlgId, i);
      FlgRow row = table->rows[id];

      if (table->base_rows != NULL)
        {
          row.self = flg_table_get (table, id, FLG_COLUMN_SELF_CHANGE);
          row.total = flg_table_get (table, id, FLG_COLUMN_TOTAL_CHANGE);
        }
      flg_report_begin_row (report);
      flg_report_add_frame (report, table->forest->profile, row.frame, table->level);
      report_figures (report, table, &row);
      if (table->base_rows != NULL)
        {
          report_figures (report, table, &table->base_rows[id]);
          report_deltas (report, table, id);
        }
      flg_report_add_argument_names (report, table->forest->profile, row.frame, table->level);
      flg_report_end (report);
    }
  flg_report_end (report);
  flg_report_finish (report, warnings);
}

static char *
format_place (const FlgTable *table, const FlgRow *row)
{
  FlgPlace place = flg_profile_get_place (table->forest->profile, row->frame, table->level);

  if (place.file == NULL || place.line == 0)
    return g_strdup (place.file);
  return g_strdup_printf ("%s:%u", place.file, place.line);
}

static gboolean
has_places (const FlgTable *table, GArray *order)
{
  for (guint i = 0; i < order->len; i++)
    {
      g_autofree char *place = format_place (table, get_row (table, order, i));

      if (place != NULL)
        return TRUE;
    }
  return FALSE;
}

/* A figure is followed by its change while comparing, and else a weight by its share. */
static void
add_figure_columns (FlgGrid *grid, const FlgTable *table, FlgColumn column, const char *title)
{
  flg_grid_add_column (grid, FLG_CELL_NUMBER, title);
  if (table->base_rows != NULL || column <= FLG_COLUMN_TOTAL)
    flg_grid_add_column (grid, FLG_CELL_NUMBER, table->base_rows != NULL ? _ ("Change") : "%");
}

static void
add_figure (FlgGrid *grid, const FlgTable *table, FlgId row, FlgColumn column)
{
  const FlgMetric *metric = column <= FLG_COLUMN_TOTAL ? table->forest->metric : NULL;
  gint64 value = flg_table_get (table, row, column);

  flg_grid_take (grid, metric != NULL ? flg_weight_format (metric, value)
                                      : flg_weight_format_count (value));
  if (table->base_rows != NULL)
    flg_grid_take (grid, flg_weight_format_change (
                             metric, flg_table_get (table, row, FLG_COLUMN_SELF_CHANGE + column)));
  else if (metric != NULL)
    flg_grid_take (grid, flg_weight_format_share (value, table->forest->weight));
}

static void
print_grid (const FlgTable *table, GArray *order)
{
  g_autoptr (FlgGrid) grid = flg_grid_new ();
  gboolean shows_specializations =
      table->has_specializations && table->level > FLG_LEVEL_SPECIALIZATION;
  gboolean shows_places = has_places (table, order);

  add_figure_columns (grid, table, FLG_COLUMN_SELF, _ ("Self"));
  add_figure_columns (grid, table, FLG_COLUMN_TOTAL, _ ("Total"));
  if (table->has_counts)
    add_figure_columns (grid, table, FLG_COLUMN_COUNT, _ ("Count"));
  if (shows_specializations)
    /* Translators: short for “specializations”. */
    add_figure_columns (grid, table, FLG_COLUMN_SPECIALIZATIONS, _ ("Specs"));
  flg_grid_add_column (grid, FLG_CELL_NAME, _ ("Name"));
  if (shows_places)
    flg_grid_add_column (grid, FLG_CELL_PATH, _ ("Source"));

  for (guint i = 0; i < order->len; i++)
    {
      FlgId id = g_array_index (order, FlgId, i);
      const FlgRow *row = &table->rows[id];

      add_figure (grid, table, id, FLG_COLUMN_SELF);
      add_figure (grid, table, id, FLG_COLUMN_TOTAL);
      if (table->has_counts)
        add_figure (grid, table, id, FLG_COLUMN_COUNT);
      if (shows_specializations)
        add_figure (grid, table, id, FLG_COLUMN_SPECIALIZATIONS);
      flg_grid_take (grid, flg_label_dup (table->forest->profile, row->frame, table->level));
      if (shows_places)
        flg_grid_take (grid, format_place (table, row));
    }
  flg_grid_print (grid);
}

static void
print_summary (const FlgTable *table, guint n_shown)
{
  const FlgForest *forest = table->forest;
  guint n_rows = table->n_rows + table->n_vanished;
  g_autofree char *total = flg_weight_format (forest->metric, forest->weight);
  g_autofree char *shown = flg_weight_format_count (n_shown);
  g_autofree char *all = flg_weight_format_count (n_rows);
  const char *metric = flg_profile_get_string (forest->profile, forest->metric->name);

  /* Translators: for example, “time: 3.64 s; 20 of 1,433 rows, by method”. */
  flg_terminal_print_line (
      ngettext ("%s: %s; %s of %s row, by %s", "%s: %s; %s of %s rows, by %s", n_rows), metric,
      total, shown, all, flg_level_names[table->level]);
  if (forest->base != NULL)
    {
      g_autofree char *change = flg_caption_describe_change (forest);

      flg_terminal_print_line ("%s", change);
    }
  flg_terminal_print ("\n");
}

void
flg_command_top (FlgCommand *self, GError **error)
{
  g_autofree char *sort = NULL;
  const GOptionEntry entries[] = {
    { "sort", 0, 0, G_OPTION_ARG_STRING, &sort,
      N_ ("Rank by self (the default), total, count or specializations"), N_ ("COLUMN") },
    { NULL },
  };
  FlgListing listing;
  g_autoptr (FlgForest) forest = NULL;
  g_autoptr (FlgTable) table = NULL;
  g_autoptr (GArray) order = NULL;
  int column;

  if (!flg_listing_parse (&listing, self, entries, error))
    return;
  column = flg_options_parse_word ("--sort", sort != NULL ? sort : "self", flg_column_names, error);
  if (column < 0 || (forest = flg_command_load_forest (self, error)) == NULL)
    return;

  table = flg_table_new (forest, forest->view->level);
  if ((column == FLG_COLUMN_COUNT && !table->has_counts)
      || (column == FLG_COLUMN_SPECIALIZATIONS && !table->has_specializations))
    {
      g_set_error (error, FLG_ERROR, FLG_ERROR_USAGE, _ ("%s: this view has no “%s” to sort by"),
                   self->input_name, flg_column_names[column]);
      return;
    }

  order = flg_table_sort (table, forest->base != NULL ? FLG_COLUMN_SELF_CHANGE + column : column);
  g_array_set_size (order, MIN (order->len, listing.n_rows));

  if (listing.is_report)
    print_report (table, order, listing.format, self->warnings);
  else
    {
      print_summary (table, order->len);
      print_grid (table, order);
    }
}
