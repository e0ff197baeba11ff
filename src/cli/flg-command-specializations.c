#include "config.h"

#include <glib/gi18n.h>

#include "flg-finding-text.h"
#include "flg-grid.h"
#include "flg-label.h"
#include "flg-listing.h"
#include "flg-pattern.h"
#include "flg-specialization-output.h"
#include "flg-specialization-text.h"
#include "flg-terminal.h"
#include "flg-weight.h"

#define ROW_KEYS                                                                                   \
  FLG_REPORT_FRAME_KEYS, "specializations", "self", "total", "varying_argument", "varying_types",  \
      "estimated_saving"

typedef struct
{
  FlgTable *signatures;              /* by specialization */
  FlgTable *table;                   /* by method, or coarser */
  GArray *order;                     /* the rows to print */
  GArray *sets;                      /* FlgSignatures, by key of @table */
  FlgSpecializationReport *together; /* of all that --match matched */
  FlgFindings *findings;             /* for what could be saved; NULL where that is not known */
} Ranking;

static void
ranking_clear (Ranking *self)
{
  g_clear_pointer (&self->findings, flg_findings_unref);
  g_clear_pointer (&self->together, flg_specialization_report_unref);
  g_clear_pointer (&self->sets, g_array_unref);
  g_clear_pointer (&self->order, g_array_unref);
  g_clear_pointer (&self->table, flg_table_unref);
  g_clear_pointer (&self->signatures, flg_table_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Ranking, ranking_clear)

static const FlgSignatures *
get_set (const Ranking *self, FlgId row)
{
  const FlgKeys *keys = &self->table->forest->profile->keys[self->table->level];

  return &g_array_index (self->sets, FlgSignatures, keys->of_frame[self->table->rows[row].frame]);
}

static const FlgSaving *
get_saving (const Ranking *self, FlgId row)
{
  return self->findings != NULL
             ? flg_findings_get_saving (self->findings, self->table->rows[row].frame)
             : NULL;
}

/* The number of signatures or the size of its change; -1 if neither profile has any. */
static gint64
rank_row (const Ranking *self, FlgId row)
{
  gint64 count = get_set (self, row)->list->len, base = get_set (self, row)->n_base_signatures;

  return count + base > 0 ? ABS (count - base) : -1;
}

static int
compare_rows (gconstpointer a, gconstpointer b, gpointer self)
{
  gint64 left = rank_row (self, *(const FlgId *) a), right = rank_row (self, *(const FlgId *) b);

  return (left < right) - (left > right);
}

static gboolean
find (Ranking *self, FlgForest *forest, const char *pattern, GError **error)
{
  const FlgProfile *profile = forest->profile;
  FlgLevel level = MAX (forest->view->level, FLG_LEVEL_METHOD);
  g_autofree FlgId *set_of_frame =
      g_memdup2 (profile->keys[level].of_frame, profile->n_frames * sizeof (FlgId));
  guint n_listed = 0;

  self->signatures = flg_table_new (forest, FLG_LEVEL_SPECIALIZATION);
  self->table = flg_table_new (forest, level);
  if (level == FLG_LEVEL_METHOD && flg_forest_has_entrances (forest)
      && flg_compilation_is_known (profile)
      && (self->findings = flg_findings_new (forest, NULL, error)) == NULL)
    return FALSE;
  if (pattern != NULL)
    {
      g_autofree FlgId *matched = flg_signatures_match (profile, pattern, NULL, error);
      g_autoptr (GArray) sets = NULL;

      if (matched == NULL)
        return FALSE;
      sets = flg_signatures_group (self->signatures, matched, 1);
      self->together =
          flg_specialization_report_new (self->signatures, &g_array_index (sets, FlgSignatures, 0));
      for (FlgId frame = 0; frame < profile->n_frames; frame++)
        if (matched[frame] == FLG_NONE)
          set_of_frame[frame] = FLG_NONE;
    }

  self->sets = flg_signatures_group (self->signatures, set_of_frame, profile->keys[level].n_keys);
  self->order =
      flg_table_sort (self->table, forest->base != NULL ? FLG_COLUMN_SELF_CHANGE : FLG_COLUMN_SELF);
  g_array_sort_with_data (self->order, compare_rows, self);
  while (n_listed < self->order->len
         && rank_row (self, g_array_index (self->order, FlgId, n_listed)) >= 0)
    n_listed++;
  g_array_set_size (self->order, n_listed);
  return TRUE;
}

static void
report_deltas (const Ranking *self, FlgId row, FlgReport *report)
{
  const FlgForest *forest = self->table->forest;
  const FlgSignatures *set = get_set (self, row);
  gboolean has_counts =
      self->table->has_counts && !(forest->profile->traits & FLG_TRAIT_UNTIMED_SIGNATURES);

  flg_report_add_weight (report, NULL, forest->metric, set->self - set->base_self);
  flg_report_add_weight (report, NULL, forest->metric, set->total - set->base_total);
  flg_report_add_count (report, NULL, set->count_change, has_counts);
  flg_report_add_count (report, NULL, (gint64) set->list->len - set->n_base_signatures, TRUE);
}

static void
report_row (const Ranking *self, FlgId row, FlgReport *report)
{
  const FlgForest *forest = self->table->forest;
  g_autoptr (FlgSpecializationReport) method_report =
      flg_specialization_report_new (self->signatures, get_set (self, row));
  const FlgArgument *most = flg_specialization_report_get_most_varied (method_report);
  FlgArgument argument = most != NULL ? *most : (FlgArgument){ 0 };
  const FlgSignatures *set = get_set (self, row);
  const FlgSaving *saving = get_saving (self, row);

  flg_report_begin_row (report);
  flg_report_add_frame (report, forest->profile, self->table->rows[row].frame, self->table->level);
  flg_report_add_count (report, NULL, set->list->len, TRUE);
  flg_report_add_weight (report, NULL, forest->metric, set->self - set->base_self);
  flg_report_add_weight (report, NULL, forest->metric, set->total - set->base_total);
  flg_report_add_count (report, NULL, argument.position, most != NULL);
  flg_report_add_count (report, NULL, argument.n_types, most != NULL);
  flg_report_add_weight (report, NULL, argument.has_saving ? forest->metric : NULL,
                         argument.saving);
  if (forest->base != NULL)
    {
      flg_report_add_count (report, NULL, set->n_base_signatures, TRUE);
      flg_report_add_weight (report, NULL, forest->metric, set->base_self);
      flg_report_add_weight (report, NULL, forest->metric, set->base_total);
    }
  flg_report_add_weight (report, NULL, saving != NULL ? self->findings->metric : NULL,
                         saving != NULL ? saving->weight : 0);
  if (forest->base != NULL)
    report_deltas (self, row, report);
  flg_report_add_argument_names (report, forest->profile, self->table->rows[row].frame,
                                 self->table->level);
  flg_specialization_output_report (method_report, report);
  flg_report_end (report);
}

static void
print_report (const Ranking *self, FlgReportFormat format, const GPtrArray *warnings)
{
  static const char *const keys[] = { ROW_KEYS, "could_save", NULL };
  static const char *const compared_keys[] = { ROW_KEYS,     "base_specializations",
                                               "base_self",  "base_total",
                                               "could_save", FLG_REPORT_DELTA_KEYS,
                                               NULL };
  g_autoptr (FlgReport) report = flg_report_new (format);
  const FlgForest *forest = self->table->forest;

  flg_report_add_view (report, forest);
  if (self->together != NULL && format == FLG_REPORT_JSON)
    {
      const FlgSignatures *set = &self->together->signatures;

      if (forest->base != NULL)
        flg_report_add_count (report, "base_matched_specializations", set->n_base_signatures, TRUE);
      flg_report_add_count (report, "matched_specializations", set->list->len, TRUE);
      flg_report_add_weight (report, "matched_self", forest->metric, set->self - set->base_self);
      flg_report_add_weight (report, "matched_total", forest->metric, set->total - set->base_total);
      flg_specialization_output_report (self->together, report);
    }
  flg_report_begin_array (report, "rows", forest->base != NULL ? compared_keys : keys);
  for (guint i = 0; i < self->order->len; i++)
    report_row (self, g_array_index (self->order, FlgId, i), report);
  flg_report_end (report);
  flg_report_finish (report, warnings);
}

static void
add_figure_column (FlgGrid *grid, const FlgForest *forest, const char *title)
{
  flg_grid_add_column (grid, FLG_CELL_NUMBER, title);
  if (forest->base != NULL)
    flg_grid_add_column (grid, FLG_CELL_NUMBER, _ ("Change"));
}

static void
add_figure (FlgGrid *grid, const FlgForest *forest, const FlgMetric *metric, gint64 value,
            gint64 base)
{
  flg_grid_take (grid, metric != NULL ? flg_weight_format (metric, value)
                                      : flg_weight_format_count (value));
  if (forest->base != NULL)
    flg_grid_take (grid, flg_weight_format_change (metric, value - base));
}

static void
print_grid (const Ranking *self)
{
  const FlgForest *forest = self->table->forest;
  g_autoptr (FlgGrid) grid = flg_grid_new ();

  add_figure_column (grid, forest, _ ("Specs"));
  add_figure_column (grid, forest, _ ("Self"));
  add_figure_column (grid, forest, _ ("Total"));
  flg_grid_add_column (grid, FLG_CELL_TEXT, _ ("Varies most"));
  flg_grid_add_column (grid, FLG_CELL_NUMBER, _ ("Types"));
  if (self->findings != NULL)
    flg_grid_add_column (grid, FLG_CELL_NUMBER, _ ("Could save"));
  flg_grid_add_column (grid, FLG_CELL_NAME, _ ("Name"));
  flg_grid_add_column (grid, FLG_CELL_PATH, _ ("Source"));

  for (guint i = 0; i < self->order->len; i++)
    {
      FlgId row = g_array_index (self->order, FlgId, i), frame = self->table->rows[row].frame;
      g_autoptr (FlgSpecializationReport) method_report =
          flg_specialization_report_new (self->signatures, get_set (self, row));
      const FlgArgument *most = flg_specialization_report_get_most_varied (method_report);
      const FlgSignatures *set = get_set (self, row);
      const FlgSaving *saving = get_saving (self, row);

      add_figure (grid, forest, NULL, set->list->len, set->n_base_signatures);
      add_figure (grid, forest, forest->metric, set->self, set->base_self);
      add_figure (grid, forest, forest->metric, set->total, set->base_total);
      flg_grid_take (grid, most != NULL ? flg_argument_dup_title (most) : NULL);
      flg_grid_take (grid, most != NULL ? flg_weight_format_count (most->n_types) : NULL);
      if (saving != NULL)
        flg_grid_take (grid, saving->weight > 0
                                 ? flg_weight_format (self->findings->metric, saving->weight)
                                 : NULL);
      flg_grid_take (grid, flg_label_dup (forest->profile, frame, self->table->level));
      flg_grid_take (grid, flg_label_dup_place (forest->profile, frame, self->table->level));
    }
  flg_grid_print (grid);
}

static void
print_advice (const Ranking *self)
{
  for (guint i = 0; self->findings != NULL && i < self->order->len; i++)
    {
      const FlgSaving *saving = get_saving (self, g_array_index (self->order, FlgId, i));
      g_autofree char *advice = flg_saving_describe (saving, self->findings);
      g_autofree char *name =
          advice != NULL ? flg_label_dup (self->findings->profile, saving->frame, FLG_LEVEL_METHOD)
                         : NULL;

      if (advice != NULL)
        flg_terminal_print_line ("%s: %s", name, advice);
    }
}

void
flg_command_specializations (FlgCommand *self, GError **error)
{
  g_autofree char *bytes = NULL;
  g_autofree char *pattern = NULL;
  const GOptionEntry entries[] = {
    { "match", 0, 0, G_OPTION_ARG_FILENAME, &bytes, N_ ("Explain the methods that match in full"),
      N_ ("REGEX") },
    { NULL },
  };
  FlgListing listing;
  g_autoptr (FlgForest) forest = NULL;
  g_auto (Ranking) ranking = { 0 };

  if (!flg_listing_parse (&listing, self, entries, error))
    return;
  pattern = bytes != NULL ? g_utf8_make_valid (bytes, -1) : NULL;
  if ((pattern != NULL && !flg_pattern_check (pattern, error))
      || (forest = flg_command_load_forest (self, error)) == NULL
      || !find (&ranking, forest, pattern, error))
    return;

  if (!forest->profile->has_signatures)
    flg_command_warn (self, _ ("The file has no signatures."));
  else if (forest->metric->kind == FLG_METRIC_LOAD)
    flg_command_warn (self, _ ("Loading has no signatures; choose another metric."));
  else if (pattern != NULL && ranking.order->len == 0)
    flg_command_warn (self, _ ("No method with a signature matches."));

  g_array_set_size (ranking.order, MIN (ranking.order->len, listing.n_rows));
  if (listing.is_report)
    {
      print_report (&ranking, listing.format, self->warnings);
      return;
    }

  print_grid (&ranking);
  if (ranking.together != NULL)
    {
      g_autofree char *cost = flg_specialization_report_describe_cost (ranking.together);
      g_autofree char *base_cost = flg_specialization_report_describe_base (ranking.together);

      flg_terminal_print ("\n");
      flg_terminal_print_line ("%s", cost);
      if (base_cost != NULL)
        flg_terminal_print_line ("%s", base_cost);
      print_advice (&ranking);
      flg_specialization_output_print (ranking.together, listing.n_rows);
    }
}
