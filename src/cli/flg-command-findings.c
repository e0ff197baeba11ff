#include "config.h"

#include <glib/gi18n.h>
#include <unistd.h>

#include "flg-finding-text.h"
#include "flg-grid.h"
#include "flg-label.h"
#include "flg-listing.h"
#include "flg-terminal.h"
#include "flg-weight.h"

#define MAX_PRINTED_ENTRY_POINTS 8
#define MAX_TEXT_WIDTH 100
#define INDENT "   "

static void
report_entry_points (FlgReport *report, const FlgFindings *findings, const FlgWorkload *workload)
{
  static const char *const keys[] = { FLG_REPORT_FRAME_KEYS, "weight", NULL };

  flg_report_begin_array (report, "entry_points", keys);
  for (guint i = 0; i < workload->entry_points->len; i++)
    {
      const FlgEntryPoint *point = &g_array_index (workload->entry_points, FlgEntryPoint, i);

      flg_report_begin_row (report);
      flg_report_add_frame (report, findings->profile, point->frame, FLG_LEVEL_METHOD);
      flg_report_add_weight (report, NULL, findings->metric, point->weight);
      flg_report_end (report);
    }
  flg_report_end (report);
}

static void
report_finding (FlgReport *report, const FlgFindings *findings, const FlgFinding *finding)
{
  const FlgProfile *profile = findings->profile;
  g_autofree char *title = flg_finding_dup_title (finding, findings);
  g_autofree char *advice = flg_finding_dup_advice (finding, findings);
  g_autoptr (GString) name = g_string_new (NULL);
  FlgPlace line = flg_profile_get_place (profile, finding->line, finding->line_level);

  flg_label_format (profile, finding->frame, FLG_LEVEL_METHOD, name);
  flg_report_begin_row (report);
  flg_report_add_text (report, NULL, flg_finding_kind_names[finding->kind]);
  flg_report_add_text (report, NULL, title);
  flg_report_add_text (report, NULL, advice);
  flg_report_add_weight (report, NULL, findings->metric, finding->weight);
  flg_report_add_text (report, NULL, name->str);
  flg_report_add_text (report, NULL,
                       flg_profile_get_place (profile, finding->frame, FLG_LEVEL_METHOD).module);
  flg_report_add_text (report, NULL, line.file);
  flg_report_add_count (report, NULL, line.line, line.line > 0);
  if (finding->kind == FLG_FINDING_PRECOMPILE)
    report_entry_points (report, findings, finding->precompile.workload);
  flg_report_end (report);
}

static void
print_report (const FlgFindings *findings, const FlgListing *listing, const GPtrArray *warnings)
{
  static const char *const keys[] = { "kind", "title", "advice", "weight", FLG_REPORT_FRAME_KEYS,
                                      NULL };
  g_autoptr (FlgReport) report = flg_report_new (listing->format);

  flg_report_add_text (report, "unit",
                       findings->metric != NULL ? flg_unit_names[findings->metric->unit] : NULL);
  if (findings->coverage != NULL && listing->format == FLG_REPORT_JSON)
    {
      flg_report_begin_object (report, "compilation");
      for (FlgCover cover = 0; cover < FLG_N_COVERS; cover++)
        flg_report_add_weight (report, flg_cover_names[cover], findings->metric,
                               findings->coverage->parts[cover]);
      flg_report_end_object (report);
    }

  flg_report_begin_array (report, "rows", keys);
  for (guint i = 0; i < MIN (findings->list->len, listing->n_rows); i++)
    report_finding (report, findings, flg_findings_get (findings, i));
  flg_report_end (report);
  flg_report_finish (report, warnings);
}

/* A pipe gets each sentence on one line. */
static void
print_indented (const char *text)
{
  gsize width = MIN (flg_terminal_get_width (STDOUT_FILENO), MAX_TEXT_WIDTH);
  g_auto (GStrv) words = g_strsplit (text, " ", 0);
  g_autoptr (GString) line = g_string_new (INDENT);

  for (char **word = words; *word != NULL; word++)
    {
      if (word > words && width > 0
          && flg_terminal_measure (line->str) + flg_terminal_measure (*word) >= width)
        {
          flg_terminal_print_line ("%s", line->str);
          g_string_assign (line, INDENT);
        }
      else if (word > words)
        g_string_append_c (line, ' ');
      g_string_append (line, *word);
    }
  flg_terminal_print_line ("%s", line->str);
}

static void
print_entry_points (const FlgFindings *findings, const FlgWorkload *workload)
{
  g_autoptr (FlgGrid) grid = flg_grid_new ();

  flg_grid_add_column (grid, FLG_CELL_TEXT, INDENT);
  flg_grid_add_column (grid, FLG_CELL_NUMBER, _ ("Covers"));
  flg_grid_add_column (grid, FLG_CELL_NAME, _ ("Entry point"));
  flg_grid_add_column (grid, FLG_CELL_TEXT, _ ("Source"));
  for (guint i = 0; i < MIN (workload->entry_points->len, MAX_PRINTED_ENTRY_POINTS); i++)
    {
      const FlgEntryPoint *point = &g_array_index (workload->entry_points, FlgEntryPoint, i);

      flg_grid_add (grid, NULL);
      flg_grid_take (grid, flg_weight_format (findings->metric, point->weight));
      flg_grid_add (grid, flg_label_get_short (findings->profile, point->frame, FLG_LEVEL_METHOD));
      flg_grid_take (grid, flg_label_dup_place (findings->profile, point->frame, FLG_LEVEL_METHOD));
    }
  flg_grid_print (grid);
}

static void
print_finding (const FlgFindings *findings, guint index)
{
  const FlgFinding *finding = flg_findings_get (findings, index);
  g_autofree char *weight = flg_weight_format (findings->metric, finding->weight);
  g_autofree char *title = flg_finding_dup_title (finding, findings);
  g_autofree char *advice = flg_finding_dup_advice (finding, findings);
  FlgPlace line = flg_profile_get_place (findings->profile, finding->line, finding->line_level);

  flg_terminal_print_line ("%u. %s: %s", index + 1, flg_finding_kind_get_title (finding->kind),
                           weight);
  print_indented (title);
  print_indented (advice);

  /* Whole, so that a terminal can make a link of it. */
  if (line.file != NULL && line.line > 0)
    flg_terminal_print_line (INDENT "%s:%u", line.file, line.line);
  else if (line.file != NULL)
    flg_terminal_print_line (INDENT "%s", line.file);
  if (finding->kind == FLG_FINDING_PRECOMPILE && !finding->precompile.is_script)
    print_entry_points (findings, finding->precompile.workload);
}

static void
print_coverage (const FlgFindings *findings)
{
  g_autoptr (FlgGrid) grid = flg_grid_new ();

  flg_grid_add_column (grid, FLG_CELL_NUMBER,
                       findings->coverage->has_codegen ? _ ("Compiling") : _ ("Inference"));
  flg_grid_add_column (grid, FLG_CELL_TEXT, _ ("Why it was not cached"));
  for (FlgCover cover = 0; cover < FLG_N_COVERS; cover++)
    if (findings->coverage->parts[cover] > findings->coverage->weight / 1000)
      {
        flg_grid_take (grid,
                       flg_weight_format (findings->metric, findings->coverage->parts[cover]));
        flg_grid_add (grid, flg_cover_describe (cover));
      }
  flg_terminal_print ("\n");
  flg_grid_print (grid);
}

void
flg_command_findings (FlgCommand *self, GError **error)
{
  FlgListing listing;
  g_autoptr (FlgForest) forest = NULL;
  g_autoptr (FlgFindings) findings = NULL;

  if (!flg_listing_parse (&listing, self, (const GOptionEntry[]){ { NULL } }, error)
      || !flg_command_refuse_base (self, error)
      || (forest = flg_command_load_forest (self, error)) == NULL
      || (findings = flg_findings_new (forest, NULL, error)) == NULL)
    return;

  if (listing.is_report)
    {
      print_report (findings, &listing, self->warnings);
      return;
    }

  if (findings->list->len == 0)
    {
      flg_terminal_print_line ("%s", _ ("Nothing stands out."));
      flg_terminal_print_line ("%s", flg_findings_explain_none (findings));
    }
  for (guint i = 0; i < MIN (findings->list->len, listing.n_rows); i++)
    {
      if (i > 0)
        flg_terminal_print ("\n");
      print_finding (findings, i);
    }
  if (findings->coverage != NULL && findings->coverage->weight > 0)
    print_coverage (findings);
}
