#include "config.h"

#include "flg-change-summary.h"

#include <glib/gi18n.h>

#include "flg-box-name.h"
#include "flg-caption.h"
#include "flg-change-text.h"
#include "flg-label.h"
#include "flg-wait-text.h"
#include "flg-weight.h"

/* Beyond the first rows, a change is named only if it is this part of the larger total. */
#define USUAL_ROWS 5
#define ROW_PART 50

/* The same for a method that is gone or new. */
#define TURNOVER_PART 100

#define MAX_NAMES 3
#define MAX_NAME_CHARS 48

typedef struct
{
  gint64 before, after;
} Pair;

static FlgId
get_row (const FlgChangeSummary *self, guint index)
{
  return g_array_index (self->order, FlgId, index);
}

static Pair
get_pair (const FlgTable *table, FlgId row, FlgColumn figure)
{
  return (Pair){ flg_table_get (table, row, FLG_COLUMN_SELF_BEFORE + figure),
                 flg_table_get (table, row, figure) };
}

/* The line after the rows holds all that they leave of the totals. */
static Pair
get_line (const FlgChangeSummary *self, guint n_rows, guint line)
{
  Pair rest = { self->before, self->after };

  if (line <= n_rows)
    return get_pair (self->table, get_row (self, line - 1), self->figure);
  for (guint i = 0; i < n_rows; i++)
    {
      Pair pair = get_pair (self->table, get_row (self, i), self->figure);

      rest = (Pair){ rest.before - pair.before, rest.after - pair.after };
    }
  return rest;
}

gint64
flg_change_summary_get_change (const FlgChangeSummary *self, guint n_rows, guint line)
{
  Pair pair = get_line (self, n_rows, line);

  return pair.after - pair.before;
}

static char *
name_total (const FlgTree *tree)
{
  const FlgProfile *profile = tree->profile;
  guint metric = tree->forest->metric_index;

  /* With ROOT in view, the total is more than inference. */
  for (FlgId root = 0; root < tree->forest->n_nodes; root = tree->forest->end[root])
    if (tree->forest->flags[root] & FLG_FLAG_ROOT)
      return g_strdup (_ ("Total"));
  if (flg_forest_is_inference (tree->forest) || flg_metric_is_timer (profile, metric)
      || flg_wait_find_phase (profile->wait, metric) != FLG_N_PHASES)
    return flg_metric_dup_title (profile, metric);
  /* Translators: %s is a metric, such as “processor time” */
  return g_strdup_printf (_ ("Total %s"), flg_metric_get_noun (profile, tree->metric));
}

static char *
describe_total (const FlgChangeSummary *self, const FlgTree *tree)
{
  gboolean is_scaled = tree->forest->base_scale != 1;
  g_autofree char *name = name_total (tree);
  g_autofree char *change = flg_change_describe (tree->metric, self->before, self->after);
  g_autofree char *weight = flg_weight_format (tree->metric, self->after);

  /* That totals agree once they are made to is no news. */
  if (is_scaled && self->before == self->after)
    /* Translators: such as “Inference: both normalized to 240 ms” */
    return g_strdup_printf (_ ("%s: both normalized to %s"), name, weight);
  /* Translators: such as “Inference: 3.48 s → 240 ms (−93%)” */
  return g_strdup_printf (is_scaled ? _ ("%s, normalized: %s") : _ ("%s: %s"), name, change);
}

static char *
write_headline (const FlgChangeSummary *self, const FlgTree *tree)
{
  const FlgProfile *profile = tree->profile;
  g_autofree char *total = describe_total (self, tree);
  g_autofree char *wait = NULL;

  if (!flg_wait_is_compared (profile))
    return g_steal_pointer (&total);
  wait = flg_wait_describe (profile->wait, profile->base->wait);
  return g_strconcat (wait, FLG_CAPTION_SEPARATOR, total, NULL);
}

/* It is the name that a reader finds in the boxes. Takes @figure. */
static void
append_name (GString *list, const FlgTable *table, FlgId row, char *figure)
{
  g_auto (FlgBoxName) names =
      flg_box_name_make (table->forest->profile, table->rows[row].frame, table->level);

  flg_caption_append_item (list, names.full != NULL ? names.full : names.brief, MAX_NAME_CHARS,
                           figure);
  g_free (figure);
}

static char *
describe_turnover (const FlgChangeSummary *self, FlgTurnover turnover, gint64 least)
{
  const FlgTable *table = self->table;
  g_autoptr (GArray) rows = flg_turnover_list_outermost (turnover, table, least);
  g_autoptr (GString) list = g_string_new (NULL);
  gboolean is_gone = turnover == FLG_TURNOVER_GONE;

  if (rows->len == 0)
    return NULL;
  for (guint i = 0; i < MIN (rows->len, MAX_NAMES); i++)
    {
      FlgId row = g_array_index (rows, FlgId, i);
      Pair total = get_pair (table, row, FLG_COLUMN_TOTAL);

      append_name (list, table, row,
                   flg_weight_format (table->forest->metric, is_gone ? total.before : total.after));
    }
  if (rows->len > MAX_NAMES)
    /* Translators: it ends a list of methods */
    g_string_append_printf (list, ngettext (" and %u more", " and %u more", rows->len - MAX_NAMES),
                            rows->len - MAX_NAMES);
  /* Translators: %s is a list such as “sort! (86 ms), print (22 ms)” */
  return g_strdup_printf (
      is_gone ? _ ("Gone, by total weight: %s.") : _ ("New, by total weight: %s."), list->str);
}

FlgChangeSummary *
flg_change_summary_new (FlgTree *tree, FlgColumn sort, guint max_rows, GCancellable *cancellable,
                        GError **error)
{
  FlgForest *forest = tree->forest;
  FlgChangeSummary *self;
  FlgTable *table;
  gint64 whole;

  g_return_val_if_fail (forest->base != NULL, NULL);

  if (sort > FLG_COLUMN_TOTAL)
    {
      flg_fail (error, FLG_ERROR_USAGE, _ ("Before and after ranks by self or total, not by “%s”"),
                flg_column_names[sort]);
      return NULL;
    }
  table = flg_table_try_new (forest, MAX (tree->level, FLG_LEVEL_METHOD), cancellable, error);
  if (table == NULL)
    return NULL;

  self = g_new (FlgChangeSummary, 1);
  *self = (FlgChangeSummary){
    .before = flg_forest_scale_base (forest, forest->base->weight),
    .after = forest->weight,
    .table = table,
    .figure = sort,
    .order = flg_table_sort (table, FLG_COLUMN_SELF_CHANGE + sort),
  };
  whole = MAX (ABS (self->before), ABS (self->after));
  for (; self->n_rows < MIN (self->order->len, max_rows); self->n_rows++)
    {
      gint64 change =
          flg_table_get (table, get_row (self, self->n_rows), FLG_COLUMN_SELF_CHANGE + sort);

      if (change == 0 || (self->n_rows >= USUAL_ROWS && ABS (change) < whole / ROW_PART))
        break;
    }
  self->headline = write_headline (self, tree);
  for (FlgTurnover turnover = 0; turnover < FLG_N_TURNOVERS; turnover++)
    self->turnover[turnover] = describe_turnover (self, turnover, whole / TURNOVER_PART);
  return self;
}

void
flg_change_summary_free (FlgChangeSummary *self)
{
  for (FlgTurnover turnover = 0; turnover < FLG_N_TURNOVERS; turnover++)
    g_free (self->turnover[turnover]);
  g_free (self->headline);
  g_array_unref (self->order);
  flg_table_unref (self->table);
  g_free (self);
}

static char *
dup_place (const FlgChangeSummary *self, guint index)
{
  const FlgTable *table = self->table;

  return flg_label_dup_place (table->forest->profile, table->rows[get_row (self, index)].frame,
                              table->level);
}

/* Returns NULL unless the number has changed in a method that both sides have. */
static char *
describe_specializations (const FlgChangeSummary *self, guint index)
{
  Pair pair = get_pair (self->table, get_row (self, index), FLG_COLUMN_SPECIALIZATIONS);
  g_autofree char *before = flg_weight_format_count (pair.before);
  g_autofree char *after = flg_weight_format_count (pair.after);

  if (!self->table->has_specializations || pair.before == pair.after
      || MAX (pair.before, pair.after) <= 1)
    return NULL;
  return g_strconcat (before, " → ", after, NULL);
}

typedef char *(*CellFunc) (const FlgChangeSummary *self, guint index);

static gboolean
has_any_cell (const FlgChangeSummary *self, guint n_rows, CellFunc dup_cell)
{
  for (guint i = 0; i < n_rows; i++)
    {
      g_autofree char *cell = dup_cell (self, i);

      if (cell != NULL)
        return TRUE;
    }
  return FALSE;
}

static char *
name_line (const FlgChangeSummary *self, guint n_rows, guint index)
{
  const FlgTable *table = self->table;
  guint n_others = self->order->len - n_rows;
  g_autofree char *count = flg_weight_format_count (n_others);

  if (index < n_rows)
    return flg_label_dup (table->forest->profile, table->rows[get_row (self, index)].frame,
                          table->level);
  return g_strdup_printf (ngettext ("%s other", "%s others", n_others), count);
}

static void
add_weights (FlgSheet *sheet, const FlgChangeSummary *self, guint n_rows, guint index)
{
  const FlgMetric *metric = self->table->forest->metric;
  Pair pair = get_line (self, n_rows, index + 1);
  gboolean is_row = index < n_rows;

  if (is_row && flg_turnover_has_row (FLG_TURNOVER_NEW, self->table, get_row (self, index)))
    /* Translators: in place of the earlier weight of a method that had none */
    flg_sheet_add (sheet, C_ ("method", "new"));
  else
    flg_sheet_take (sheet, flg_weight_format (metric, pair.before));
  if (is_row && flg_turnover_has_row (FLG_TURNOVER_GONE, self->table, get_row (self, index)))
    /* Translators: in place of the later weight of a method that has none */
    flg_sheet_add (sheet, C_ ("method", "gone"));
  else
    flg_sheet_take (sheet, flg_weight_format (metric, pair.after));
  flg_sheet_take (sheet, flg_change_format (metric, pair.before, pair.after));
}

static const char *
get_title (const FlgChangeSummary *self)
{
  return self->figure == FLG_COLUMN_SELF ? _ ("Largest changes in self weight")
                                         : _ ("Largest changes in total weight");
}

FlgSheet *
flg_change_summary_tabulate (const FlgChangeSummary *self, guint n_rows)
{
  FlgSheet *sheet = flg_sheet_new ();
  gboolean has_places = has_any_cell (self, n_rows, dup_place);
  gboolean has_specializations = has_any_cell (self, n_rows, describe_specializations);
  gboolean has_rest = self->figure == FLG_COLUMN_SELF && n_rows < self->order->len;

  flg_sheet_add_column (sheet, get_title (self), FALSE);
  if (has_places)
    flg_sheet_add_column (sheet, _ ("Source"), FALSE);
  if (has_specializations)
    flg_sheet_add_column (sheet, _ ("Specs"), TRUE);
  flg_sheet_add_column (sheet, _ ("Before"), TRUE);
  flg_sheet_add_column (sheet, _ ("After"), TRUE);
  flg_sheet_add_column (sheet, _ ("Change"), TRUE);

  for (guint i = 0; i < n_rows + (has_rest ? 1 : 0); i++)
    {
      flg_sheet_take (sheet, name_line (self, n_rows, i));
      if (has_places)
        flg_sheet_take (sheet, i < n_rows ? dup_place (self, i) : NULL);
      if (has_specializations)
        flg_sheet_take (sheet, i < n_rows ? describe_specializations (self, i) : NULL);
      add_weights (sheet, self, n_rows, i);
    }
  return sheet;
}

char *
flg_change_summary_describe (const FlgChangeSummary *self)
{
  g_autoptr (GString) list = g_string_new (NULL);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < MIN (self->n_rows, MAX_NAMES); i++)
    {
      Pair pair = get_pair (self->table, get_row (self, i), self->figure);

      append_name (list, self->table, get_row (self, i),
                   flg_change_format (self->table->forest->metric, pair.before, pair.after));
    }
  if (self->n_rows > 0)
    g_string_printf (text, "%s: %s.", get_title (self), list->str);
  else
    g_string_assign (text, _ ("No method has changed its weight."));

  for (FlgTurnover turnover = 0; turnover < FLG_N_TURNOVERS; turnover++)
    if (self->turnover[turnover] != NULL)
      g_string_append_printf (text, " %s", self->turnover[turnover]);
  return g_string_free (text, FALSE);
}

/* Takes @sheet. */
static void
append_sheet (GString *text, FlgSheet *sheet)
{
  g_autofree char *table = flg_sheet_format_markdown (sheet);

  g_string_append_printf (text, "\n%s", table);
  flg_sheet_free (sheet);
}

char *
flg_change_summary_format_markdown (const FlgChangeSummary *self)
{
  const FlgProfile *profile = self->table->forest->profile;
  g_autofree char *headline = flg_markdown_escape (self->headline);
  GString *text = g_string_new (NULL);

  g_string_printf (text, "**%s**\n", headline);
  if (flg_wait_is_compared (profile))
    append_sheet (text, flg_wait_tabulate (profile->wait, profile->base->wait));
  if (self->n_rows > 0)
    append_sheet (text, flg_change_summary_tabulate (self, self->n_rows));
  for (FlgTurnover turnover = 0; turnover < FLG_N_TURNOVERS; turnover++)
    if (self->turnover[turnover] != NULL)
      {
        g_autofree char *sentence = flg_markdown_escape (self->turnover[turnover]);

        g_string_append_printf (text, "\n%s\n", sentence);
      }
  return g_string_free (text, FALSE);
}
