#include "config.h"

#include <glib/gi18n.h>

#include "flg-grid.h"
#include "flg-invalidation-text.h"
#include "flg-label.h"
#include "flg-listing.h"
#include "flg-pattern.h"
#include "flg-terminal.h"
#include "flg-weight.h"

/* Deeper rows keep this indent, and say their depth. */
#define MAX_INDENTED_DEPTH 12

#define FIGURE_KEYS "victims", "recompiled", "time"
#define ROW_KEYS                                                                                   \
  FLG_REPORT_FRAME_KEYS, "reason", FIGURE_KEYS, "caller", "caller_module", "caller_file",          \
      "caller_line", "call"

/* A cause on both sides of a comparison. A side that lacks it has figures of 0, and no node. */
typedef struct
{
  FlgCause now, base;
} Row;

static FlgCause
get_absent (const FlgCause *cause)
{
  return (FlgCause){ .frame = cause->frame,
                     .place = cause->place,
                     .reason = cause->reason,
                     .node = FLG_NONE,
                     .caller = FLG_NONE,
                     .call = FLG_NONE };
}

/* @is_chosen (nullable) has a flag for each frame. */
static GArray *
list_rows (const FlgInvalidations *all, const guint8 *is_chosen)
{
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (Row));

  for (guint i = 0; i < all->n_causes; i++)
    {
      const FlgCause *cause = &all->causes[i];
      const FlgCause *base = all->base != NULL ? flg_invalidations_find (all->base, cause) : NULL;
      Row row = { *cause, base != NULL ? *base : get_absent (cause) };

      if (is_chosen == NULL || is_chosen[cause->frame])
        g_array_append_val (rows, row);
    }
  return rows;
}

static int
compare_rows (gconstpointer a, gconstpointer b)
{
  const Row *left = a, *right = b;
  gint64 lead = MAX (right->now.time, right->base.time) - MAX (left->now.time, left->base.time);

  if (lead == 0)
    lead =
        MAX (right->now.victims, right->base.victims) - MAX (left->now.victims, left->base.victims);
  return (int) CLAMP (lead, -1, 1);
}

/* A cause that is gone keeps its rank, since that is what a fix looks like. */
static void
add_gone_rows (GArray *rows, const FlgInvalidations *all, const guint8 *is_chosen)
{
  for (guint i = 0; i < all->base->n_causes; i++)
    {
      const FlgCause *cause = &all->base->causes[i];
      Row row = { get_absent (cause), *cause };

      if ((is_chosen == NULL || is_chosen[cause->frame])
          && flg_invalidations_find (all, cause) == NULL)
        g_array_append_val (rows, row);
    }
  g_array_sort (rows, compare_rows);
}

static FlgId
get_frame (const FlgInvalidations *all, FlgId node)
{
  return node != FLG_NONE ? all->nodes[node].frame : FLG_NONE;
}

static void
report_figures (FlgReport *report, const FlgInvalidations *all, const FlgVictimNode *node)
{
  flg_report_add_count (report, NULL, node->victims, TRUE);
  flg_report_add_count (report, NULL, node->recompiled, all->time_metric != NULL);
  flg_report_add_weight (report, NULL, all->time_metric, node->time);
}

static void
report_tree (FlgReport *report, const FlgInvalidations *all, FlgId root)
{
  static const char *const keys[] = { FLG_REPORT_FRAME_KEYS, "depth", "role", FIGURE_KEYS, NULL };

  flg_report_begin_array (report, "tree", keys);
  for (FlgId id = root + 1; root != FLG_NONE && id < all->nodes[root].end; id++)
    {
      const FlgVictimNode *node = &all->nodes[id];

      flg_report_begin_row (report);
      flg_report_add_frame (report, all->profile, node->frame, FLG_LEVEL_SPECIALIZATION);
      flg_report_add_count (report, NULL, node->depth, TRUE);
      flg_report_add_text (report, NULL, node->role == FLG_ROLE_CALL ? "call" : "victim");
      report_figures (report, all, node);
      flg_report_end (report);
    }
  flg_report_end (report);
}

static void
report_row (FlgReport *report, const FlgInvalidations *all, const Row *row)
{
  const FlgCause *cause = &row->now;
  g_autofree char *call =
      cause->call != FLG_NONE
          ? flg_label_dup (all->profile, get_frame (all, cause->call), FLG_LEVEL_SPECIALIZATION)
          : NULL;

  flg_report_add_frame (report, all->profile, cause->frame, FLG_LEVEL_SPECIALIZATION);
  flg_report_add_text (report, NULL, flg_reason_names[cause->reason]);
  report_figures (report, all,
                  cause->node != FLG_NONE ? &all->nodes[cause->node] : &(FlgVictimNode){ 0 });
  flg_report_add_frame (report, all->profile, get_frame (all, cause->caller),
                        FLG_LEVEL_SPECIALIZATION);
  flg_report_add_text (report, NULL, call);
  if (all->base == NULL)
    return;
  flg_report_add_count (report, NULL, cause->victims - row->base.victims, TRUE);
  flg_report_add_weight (report, NULL, all->time_metric, cause->time - row->base.time);
}

static void
print_report (const FlgInvalidations *all, const GArray *rows, const FlgListing *listing,
              gboolean has_trees, const GPtrArray *warnings)
{
  static const char *const keys[] = { ROW_KEYS, NULL };
  static const char *const compared_keys[] = { ROW_KEYS, "delta_victims", "delta_time", NULL };
  g_autoptr (FlgReport) report = flg_report_new (listing->format);

  flg_report_add_count (report, "victims", all->victims, TRUE);
  flg_report_add_count (report, "recompiled", all->recompiled, all->time_metric != NULL);
  flg_report_add_weight (report, "time", all->time_metric, all->time);
  if (all->base != NULL)
    {
      flg_report_add_count (report, "base_victims", all->base->victims, TRUE);
      flg_report_add_weight (report, "base_time", all->time_metric, all->base->time);
    }
  flg_report_begin_array (report, "rows", all->base != NULL ? compared_keys : keys);
  for (guint i = 0; i < MIN (rows->len, listing->n_rows); i++)
    {
      flg_report_begin_row (report);
      report_row (report, all, &g_array_index (rows, Row, i));
      if (has_trees)
        report_tree (report, all, g_array_index (rows, Row, i).now.node);
      flg_report_end (report);
    }
  flg_report_end (report);
  flg_report_finish (report, warnings);
}

static void
add_name (FlgGrid *grid, const FlgProfile *profile, FlgId frame, const char *prefix)
{
  g_autofree char *name = flg_label_dup (profile, frame, FLG_LEVEL_SPECIALIZATION);

  flg_grid_take (grid, g_strconcat (prefix, name, NULL));
}

static void
add_source (FlgGrid *grid, const FlgProfile *profile, FlgId frame)
{
  FlgPlace place = flg_profile_get_place (profile, frame, FLG_LEVEL_METHOD);

  flg_grid_take (grid, place.file != NULL && place.line > 0
                           ? g_strdup_printf ("%s:%u", place.file, place.line)
                           : g_strdup (place.file));
}

static void
print_causes (const FlgInvalidations *all, const GArray *rows, guint n_rows)
{
  const FlgMetric *metric = all->time_metric;
  g_autoptr (FlgGrid) grid = flg_grid_new ();

  if (metric != NULL)
    flg_grid_add_column (grid, FLG_CELL_NUMBER, _ ("Time"));
  if (metric != NULL && all->base != NULL)
    flg_grid_add_column (grid, FLG_CELL_NUMBER, _ ("Change"));
  flg_grid_add_column (grid, FLG_CELL_NUMBER, _ ("Victims"));
  if (metric != NULL || all->base != NULL)
    flg_grid_add_column (grid, FLG_CELL_NUMBER,
                         all->base != NULL ? _ ("Change") : _ ("Recompiled"));
  flg_grid_add_column (grid, FLG_CELL_TEXT, _ ("Reason"));
  flg_grid_add_column (grid, FLG_CELL_TEXT, _ ("Module"));
  flg_grid_add_column (grid, FLG_CELL_NAME, _ ("Cause"));
  flg_grid_add_column (grid, FLG_CELL_PATH, _ ("Source"));
  for (guint i = 0; i < MIN (rows->len, n_rows); i++)
    {
      const Row *row = &g_array_index (rows, Row, i);

      if (metric != NULL)
        flg_grid_take (grid, flg_weight_format (metric, row->now.time));
      if (metric != NULL && all->base != NULL)
        flg_grid_take (grid, flg_weight_format_change (metric, row->now.time - row->base.time));
      flg_grid_take (grid, flg_weight_format_count (row->now.victims));
      if (all->base != NULL)
        flg_grid_take (grid, flg_weight_format_change (NULL, row->now.victims - row->base.victims));
      else if (metric != NULL)
        flg_grid_take (grid, flg_weight_format_count (row->now.recompiled));
      flg_grid_add (grid, flg_reason_get_title (row->now.reason));
      flg_grid_add (grid, row->now.place.module);
      add_name (grid, all->profile, row->now.frame, "");
      add_source (grid, all->profile, row->now.frame);
    }
  flg_terminal_print ("\n");
  flg_grid_print (grid);
}

static void
print_node (FlgGrid *grid, const FlgInvalidations *all, const FlgVictimNode *node)
{
  g_autofree char *indent = node->depth <= MAX_INDENTED_DEPTH
                                ? g_strnfill (node->depth - 1, ' ')
                                : g_strdup_printf ("%*u ", MAX_INDENTED_DEPTH - 1, node->depth);
  g_autofree char *prefix = g_strconcat (indent, node->role == FLG_ROLE_CALL ? "" : "← ", NULL);

  if (all->time_metric != NULL)
    flg_grid_take (grid, flg_weight_format (all->time_metric, node->time));
  flg_grid_take (grid, flg_weight_format_count (node->victims));
  add_name (grid, all->profile, node->frame, prefix);
  add_source (grid, all->profile, node->frame);
}

static void
print_tree (const FlgInvalidations *all, const FlgCause *cause, guint n_rows)
{
  g_autoptr (GArray) nodes = flg_invalidations_list_heaviest (all, cause->node, n_rows);
  g_autofree char *what = flg_cause_describe (cause, all);
  g_autofree char *caller = flg_cause_describe_caller (cause, all);
  guint n_left = all->nodes[cause->node].end - cause->node - 1 - nodes->len;
  g_autoptr (FlgGrid) grid = flg_grid_new ();

  if (all->time_metric != NULL)
    flg_grid_add_column (grid, FLG_CELL_NUMBER, _ ("Time"));
  flg_grid_add_column (grid, FLG_CELL_NUMBER, _ ("Victims"));
  flg_grid_add_column (grid, FLG_CELL_NAME, _ ("Calls and their callers"));
  flg_grid_add_column (grid, FLG_CELL_PATH, _ ("Source"));
  for (guint i = 0; i < nodes->len; i++)
    print_node (grid, all, &all->nodes[g_array_index (nodes, FlgId, i)]);

  flg_terminal_print ("\n");
  flg_terminal_print_line ("%s", what);
  if (caller != NULL)
    flg_terminal_print_line ("%s", caller);
  flg_terminal_print ("\n");
  flg_grid_print (grid);
  if (n_left > 0)
    flg_terminal_print_line (ngettext ("%u lighter row is left out; -n 0 prints all.",
                                       "%u lighter rows are left out; -n 0 prints all.", n_left),
                             n_left);
}

static void
print_text (const FlgInvalidations *all, const GArray *rows, guint n_rows, gboolean has_trees)
{
  g_autofree char *summary = flg_invalidations_describe (all);

  flg_terminal_print_line ("%s", summary);
  if (rows->len > 0)
    print_causes (all, rows, n_rows);
  if (rows->len > n_rows)
    flg_terminal_print_line (ngettext ("%u lighter cause is left out; -n 0 prints all.",
                                       "%u lighter causes are left out; -n 0 prints all.",
                                       rows->len - n_rows),
                             rows->len - n_rows);
  for (guint i = 0; i < MIN (rows->len, has_trees ? n_rows : 1); i++)
    if (g_array_index (rows, Row, i).now.node != FLG_NONE)
      print_tree (all, &g_array_index (rows, Row, i).now, n_rows);
}

static gboolean
check_logs (FlgCommand *self, FlgProfile *profile, GError **error)
{
  gboolean is_base = flg_invalidations_are_logged (flg_profile_get_uncompared (profile));

  return flg_invalidations_are_logged (profile)
         || flg_fail (error, FLG_ERROR_INVALID,
                      _ ("%s: there is no log of invalidations. To get one, use “flameglass-cli "
                         "record”, or Flameglass.@latency around the “using” statements too"),
                      is_base ? profile->base_name : self->input_name);
}

void
flg_command_invalidations (FlgCommand *self, GError **error)
{
  g_autofree char *pattern = NULL;
  const GOptionEntry entries[] = {
    { "cause", 0, 0, G_OPTION_ARG_STRING, &pattern,
      N_ ("Only the causes that match, each with its tree of victims"), "PATTERN" },
    { NULL },
  };
  FlgListing listing;
  g_autoptr (FlgForest) forest = NULL;
  g_autoptr (FlgInvalidations) all = NULL;
  g_autofree guint8 *is_chosen = NULL;
  g_autoptr (GArray) rows = NULL;

  if (!flg_listing_parse (&listing, self, entries, error)
      || (pattern != NULL && !flg_pattern_check (pattern, error))
      || (forest = flg_command_load_forest (self, error)) == NULL
      || !check_logs (self, forest->profile, error)
      || (all = flg_invalidations_new_for_view (forest->profile, self->view, NULL, error)) == NULL
      || (pattern != NULL
          && (is_chosen = flg_pattern_match (pattern, forest->profile, NULL, error)) == NULL))
    return;

  rows = list_rows (all, is_chosen);
  if (all->base != NULL)
    add_gone_rows (rows, all, is_chosen);
  if (pattern != NULL && rows->len == 0)
    flg_command_warn (self, _ ("The pattern of --cause matches no cause."));
  if (self->view->normalize && all->base != NULL)
    flg_command_warn (self, _ ("--normalize does not scale invalidations."));

  if (listing.is_report)
    print_report (all, rows, &listing, pattern != NULL, self->warnings);
  else
    print_text (all, rows, listing.n_rows, pattern != NULL);
}
