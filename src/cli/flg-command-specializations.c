#include "config.h"

#include <glib/gi18n.h>

#include "flg-grid.h"
#include "flg-label.h"
#include "flg-listing.h"
#include "flg-pattern.h"
#include "flg-study-output.h"
#include "flg-terminal.h"
#include "flg-weight.h"

typedef struct
{
  FlgTable *signatures; /* by specialization */
  FlgTable *table;      /* by method, or coarser */
  GArray *order;        /* the rows to print */
  GArray *sets;         /* FlgSignatures, by key of @table */
  FlgStudy *together;   /* of all that --match matched */
} Findings;

static void
findings_clear (Findings *self)
{
  g_clear_pointer (&self->together, flg_study_unref);
  g_clear_pointer (&self->sets, g_array_unref);
  g_clear_pointer (&self->order, g_array_unref);
  g_clear_pointer (&self->table, flg_table_unref);
  g_clear_pointer (&self->signatures, flg_table_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Findings, findings_clear)

static const FlgSignatures *
get_set (const Findings *self, FlgId row)
{
  const FlgKeys *keys = &self->table->forest->profile->keys[self->table->level];

  return &g_array_index (self->sets, FlgSignatures, keys->of_frame[self->table->rows[row].frame]);
}

static int
compare_rows (gconstpointer a, gconstpointer b, gpointer self)
{
  guint left = get_set (self, *(const FlgId *) a)->list->len,
        right = get_set (self, *(const FlgId *) b)->list->len;

  return (left < right) - (left > right);
}

static gboolean
find (Findings *self, FlgForest *forest, const char *pattern, GError **error)
{
  const FlgProfile *profile = forest->profile;
  FlgLevel level = MAX (forest->view->level, FLG_LEVEL_METHOD);
  g_autofree FlgId *set_of_frame =
      g_memdup2 (profile->keys[level].of_frame, profile->n_frames * sizeof (FlgId));
  guint n_listed = 0;

  self->signatures = flg_table_new (forest, FLG_LEVEL_SPECIALIZATION);
  self->table = flg_table_new (forest, level);
  if (pattern != NULL)
    {
      g_autofree FlgId *matched = flg_signatures_match (profile, pattern, NULL, error);
      g_autoptr (GArray) sets = NULL;

      if (matched == NULL)
        return FALSE;
      sets = flg_signatures_group (self->signatures, matched, 1);
      self->together = flg_study_new (self->signatures, &g_array_index (sets, FlgSignatures, 0));
      for (FlgId frame = 0; frame < profile->n_frames; frame++)
        if (matched[frame] == FLG_NONE)
          set_of_frame[frame] = FLG_NONE;
    }

  self->sets = flg_signatures_group (self->signatures, set_of_frame, profile->keys[level].n_keys);
  self->order = flg_table_sort (self->table, FLG_COLUMN_SELF);
  g_array_sort_with_data (self->order, compare_rows, self);
  while (n_listed < self->order->len
         && get_set (self, g_array_index (self->order, FlgId, n_listed))->list->len > 0)
    n_listed++;
  g_array_set_size (self->order, n_listed);
  return TRUE;
}

static void
report_row (const Findings *self, FlgId row, FlgReport *report)
{
  const FlgForest *forest = self->table->forest;
  g_autoptr (FlgStudy) study = flg_study_new (self->signatures, get_set (self, row));
  const FlgArgument *most = flg_study_get_most_varied (study);
  FlgArgument argument = most != NULL ? *most : (FlgArgument){ 0 };

  flg_report_begin_row (report);
  flg_report_add_frame (report, forest->profile, self->table->rows[row].frame, self->table->level);
  flg_report_add_count (report, NULL, study->signatures.list->len, TRUE);
  flg_report_add_weight (report, NULL, forest->metric, study->signatures.self);
  flg_report_add_weight (report, NULL, forest->metric, study->signatures.total);
  flg_report_add_count (report, NULL, argument.position, most != NULL);
  flg_report_add_count (report, NULL, argument.n_types, most != NULL);
  flg_report_add_weight (report, NULL, argument.has_saving ? forest->metric : NULL,
                         argument.saving);
  flg_study_report (study, report);
  flg_report_end (report);
}

static void
print_report (const Findings *self, FlgReportFormat format)
{
  static const char *const keys[] = {
    FLG_REPORT_FRAME_KEYS, "specializations",  "self", "total", "varying_argument",
    "varying_types",       "estimated_saving", NULL
  };
  g_autoptr (FlgReport) report = flg_report_new (format);
  const FlgForest *forest = self->table->forest;

  flg_report_add_view (report, forest);
  if (self->together != NULL && format == FLG_REPORT_JSON)
    {
      flg_report_add_count (report, "matched_specializations", self->together->signatures.list->len,
                            TRUE);
      flg_report_add_weight (report, "matched_self", forest->metric,
                             self->together->signatures.self);
      flg_report_add_weight (report, "matched_total", forest->metric,
                             self->together->signatures.total);
      flg_study_report (self->together, report);
    }
  flg_report_begin_array (report, "rows", keys);
  for (guint i = 0; i < self->order->len; i++)
    report_row (self, g_array_index (self->order, FlgId, i), report);
  flg_report_end (report);
  flg_report_end (report);
}

static void
print_grid (const Findings *self)
{
  const FlgForest *forest = self->table->forest;
  gboolean has_savings = flg_study_can_estimate (forest);
  g_autoptr (FlgGrid) grid = flg_grid_new ();

  flg_grid_add_column (grid, FLG_CELL_NUMBER, _ ("Specs"));
  flg_grid_add_column (grid, FLG_CELL_NUMBER, _ ("Self"));
  flg_grid_add_column (grid, FLG_CELL_NUMBER, _ ("Total"));
  flg_grid_add_column (grid, FLG_CELL_TEXT, _ ("Varies most"));
  flg_grid_add_column (grid, FLG_CELL_NUMBER, _ ("Types"));
  if (has_savings)
    /* Translators: short for “estimated saving”. */
    flg_grid_add_column (grid, FLG_CELL_NUMBER, _ ("Est. saving"));
  flg_grid_add_column (grid, FLG_CELL_NAME, _ ("Name"));
  flg_grid_add_column (grid, FLG_CELL_PATH, _ ("Source"));

  for (guint i = 0; i < self->order->len; i++)
    {
      FlgId row = g_array_index (self->order, FlgId, i), frame = self->table->rows[row].frame;
      g_autoptr (FlgStudy) study = flg_study_new (self->signatures, get_set (self, row));
      const FlgArgument *most = flg_study_get_most_varied (study);

      flg_grid_take (grid, flg_weight_format_count (study->signatures.list->len));
      flg_grid_take (grid, flg_weight_format (forest->metric, study->signatures.self));
      flg_grid_take (grid, flg_weight_format (forest->metric, study->signatures.total));
      flg_grid_take (grid, most != NULL ? flg_argument_dup_title (most) : NULL);
      flg_grid_take (grid, most != NULL ? flg_weight_format_count (most->n_types) : NULL);
      if (has_savings)
        flg_grid_take (grid, most != NULL && most->has_saving
                                 ? flg_weight_format (forest->metric, most->saving)
                                 : NULL);
      flg_grid_take (grid, flg_label_dup (forest->profile, frame, self->table->level));
      flg_grid_take (grid, flg_label_dup_place (forest->profile, frame, self->table->level));
    }
  flg_grid_print (grid);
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
  g_auto (Findings) findings = { 0 };

  if (!flg_listing_parse (&listing, self, entries, error))
    return;
  pattern = bytes != NULL ? g_utf8_make_valid (bytes, -1) : NULL;
  if ((pattern != NULL && !flg_pattern_check (pattern, error))
      || (forest = flg_command_load_forest (self, error)) == NULL
      || !find (&findings, forest, pattern, error))
    return;

  if (!forest->profile->has_signatures)
    flg_command_warn (self, _ ("The file has no signatures."));
  else if (pattern != NULL && findings.order->len == 0)
    flg_command_warn (self, _ ("No method with a signature matches."));

  g_array_set_size (findings.order, MIN (findings.order->len, listing.n_rows));
  if (listing.is_report)
    {
      print_report (&findings, listing.format);
      return;
    }

  print_grid (&findings);
  if (findings.together != NULL)
    {
      g_autofree char *cost = flg_study_describe_cost (findings.together);

      flg_terminal_print ("\n");
      flg_terminal_print_line ("%s", cost);
      flg_study_print (findings.together, listing.n_rows);
    }
}
