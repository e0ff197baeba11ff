#include "config.h"

#include "flg-ranking.h"

#include <glib/gi18n.h>

#include "flg-caption.h"
#include "flg-label.h"
#include "flg-sheet.h"
#include "flg-weight.h"

#define N_LEADERS 3
#define MAX_LEADER_CHARS 60

static void
column_clear (gpointer column)
{
  g_ptr_array_unref (((FlgRankingColumn *) column)->cells);
}

static FlgId
get_row (const FlgRanking *self, guint index)
{
  return g_array_index (self->order, FlgId, index);
}

static GPtrArray *
add_column (FlgRanking *self, const char *title, gboolean is_number, gboolean is_ranked)
{
  FlgRankingColumn column = { g_ptr_array_new_with_free_func (g_free), is_number, is_ranked };

  g_ptr_array_add (column.cells, g_strdup (title));
  g_array_append_val (self->columns, column);
  return column.cells;
}

static void
add_names (FlgRanking *self)
{
  const FlgTable *table = self->table;
  GPtrArray *names = add_column (self, _ ("Name"), FALSE, FALSE);
  GPtrArray *places = add_column (self, _ ("Source"), FALSE, FALSE);
  gboolean has_places = FALSE;

  for (guint i = 0; i < self->n_rows; i++)
    {
      FlgId frame = table->rows[get_row (self, i)].frame;
      g_autofree char *name = flg_label_dup (table->forest->profile, frame, table->level);
      g_autofree char *place = flg_label_dup_place (table->forest->profile, frame, table->level);

      g_ptr_array_add (names, flg_caption_make_plain (name));
      g_ptr_array_add (places, flg_caption_make_plain (place != NULL ? place : ""));
      has_places |= place != NULL;
    }
  if (!has_places)
    g_array_set_size (self->columns, 1);
}

static char *
format_figure (const FlgRanking *self, guint index, FlgColumn column)
{
  gboolean is_change = column >= FLG_COLUMN_SELF_CHANGE;
  gboolean is_weight = (is_change ? column - FLG_COLUMN_SELF_CHANGE : column) <= FLG_COLUMN_TOTAL;
  const FlgMetric *metric = is_weight ? self->table->forest->metric : NULL;
  gint64 value = flg_table_get (self->table, get_row (self, index), column);

  if (is_change)
    return flg_weight_format_change (metric, value);
  return is_weight ? flg_weight_format (metric, value) : flg_weight_format_count (value);
}

static void
add_plain_figures (FlgRanking *self, FlgColumn column, const char *title)
{
  GPtrArray *cells = add_column (self, title, TRUE, column == self->sort);

  for (guint i = 0; i < self->n_rows; i++)
    g_ptr_array_add (cells, format_figure (self, i, column));
}

static void
add_shares (FlgRanking *self, FlgColumn column)
{
  GPtrArray *cells = add_column (self, "%", TRUE, FALSE);

  for (guint i = 0; i < self->n_rows; i++)
    g_ptr_array_add (
        cells, flg_weight_format_share (flg_table_get (self->table, get_row (self, i), column),
                                        self->table->forest->weight));
}

static void
add_figures (FlgRanking *self, FlgColumn column, const char *title)
{
  add_plain_figures (self, column, title);
  if (self->table->base_rows != NULL)
    add_plain_figures (self, FLG_COLUMN_SELF_CHANGE + column, _ ("Change"));
  else if (column <= FLG_COLUMN_TOTAL)
    add_shares (self, column);
}

FlgRanking *
flg_ranking_new (FlgTree *tree, FlgColumn sort, guint max_rows, GError **error)
{
  g_autoptr (FlgRanking) self = g_new0 (FlgRanking, 1);

  self->table = flg_table_new (tree->forest, MAX (tree->level, FLG_LEVEL_METHOD));
  self->sort = self->table->base_rows != NULL ? FLG_COLUMN_SELF_CHANGE + sort : sort;
  self->order = flg_table_sort (self->table, self->sort);
  self->n_all_rows = self->order->len;
  self->n_rows = MIN (self->order->len, max_rows);
  self->columns = g_array_new (FALSE, FALSE, sizeof (FlgRankingColumn));
  g_array_set_clear_func (self->columns, column_clear);

  if ((sort == FLG_COLUMN_COUNT && !self->table->has_counts)
      || (sort == FLG_COLUMN_SPECIALIZATIONS && !self->table->has_specializations))
    {
      g_set_error (error, FLG_ERROR, FLG_ERROR_USAGE, _ ("This view has no “%s” to sort by"),
                   flg_column_names[sort]);
      return NULL;
    }

  add_names (self);
  add_figures (self, FLG_COLUMN_SELF, _ ("Self"));
  add_figures (self, FLG_COLUMN_TOTAL, _ ("Total"));
  if (self->table->has_counts)
    add_figures (self, FLG_COLUMN_COUNT, _ ("Count"));
  if (self->table->has_specializations)
    add_figures (self, FLG_COLUMN_SPECIALIZATIONS, _ ("Specs"));
  return g_steal_pointer (&self);
}

void
flg_ranking_free (FlgRanking *self)
{
  g_array_unref (self->columns);
  g_array_unref (self->order);
  flg_table_unref (self->table);
  g_free (self);
}

FlgId
flg_ranking_get_frame (const FlgRanking *self, guint index)
{
  return self->table->rows[get_row (self, index)].frame;
}

double
flg_ranking_get_share (const FlgRanking *self, guint index)
{
  gint64 figure = flg_table_get (self->table, get_row (self, index), self->sort);

  return (double) ABS (figure) / (double) MAX (self->table->largest[self->sort], 1);
}

char *
flg_ranking_format_markdown (const FlgRanking *self)
{
  g_autoptr (FlgSheet) sheet = flg_sheet_new ();

  for (guint line = 0; line <= self->n_rows; line++)
    for (guint i = 0; i < self->columns->len; i++)
      {
        const FlgRankingColumn *column = flg_ranking_get_column (self, i);

        if (line == 0)
          flg_sheet_add_column (sheet, column->cells->pdata[line], column->is_number);
        else
          flg_sheet_add (sheet, column->cells->pdata[line]);
      }
  return flg_sheet_format_markdown (sheet);
}

char *
flg_ranking_describe_count (const FlgRanking *self, guint n_shown)
{
  g_autofree char *shown = flg_weight_format_count (n_shown);
  g_autofree char *all = flg_weight_format_count (self->n_all_rows);

  return g_strdup_printf (ngettext ("%s of %s row", "%s of %s rows", self->n_all_rows), shown, all);
}

const char *
flg_ranking_describe_order (const FlgRanking *self)
{
  static const char *const orders[FLG_N_COLUMNS] = {
    [FLG_COLUMN_SELF] = N_ ("by self weight"),
    [FLG_COLUMN_TOTAL] = N_ ("by total weight"),
    [FLG_COLUMN_COUNT] = N_ ("by count"),
    [FLG_COLUMN_SPECIALIZATIONS] = N_ ("by specializations"),
    [FLG_COLUMN_SELF_CHANGE] = N_ ("by change in self weight"),
    [FLG_COLUMN_TOTAL_CHANGE] = N_ ("by change in total weight"),
    [FLG_COLUMN_COUNT_CHANGE] = N_ ("by change in count"),
    [FLG_COLUMN_SPECIALIZATIONS_CHANGE] = N_ ("by change in specializations"),
  };

  return _ (orders[self->sort]);
}

char *
flg_ranking_describe_leaders (const FlgRanking *self)
{
  const FlgProfile *profile = self->table->forest->profile;
  g_autoptr (GString) list = g_string_new (NULL);
  const char *order = flg_ranking_describe_order (self);

  for (guint i = 0; i < MIN (self->n_all_rows, N_LEADERS); i++)
    {
      FlgId frame = self->table->rows[get_row (self, i)].frame;
      const char *name = flg_label_get_short (profile, frame, self->table->level);
      g_autofree char *figure = format_figure (self, i, self->sort);

      flg_caption_append_item (list, name, MAX_LEADER_CHARS, figure);
    }
  if (self->n_all_rows == 0)
    return NULL;
  /* Translators: as in “First overall, by self weight: sort! (86 ms), print (22 ms).” */
  return g_strdup_printf (_ ("First overall, %s: %s."), order, list->str);
}
