#include "config.h"

#include "flg-frame-table.h"

#include <glib/gi18n.h>

#include "flg-job.h"
#include "flg-label.h"
#include "flg-panels.h"
#include "flg-weight.h"

/* It comes from the findings, and so is no column of a FlgTable. */
#define COLUMN_SAVING FLG_N_COLUMNS

struct _FlgFrameTable
{
  FlgPane parent_instance;

  FlgTableView *view;
  gboolean by_specializations, is_comparing;
  FlgJob sort_job;

  /* What is on screen, which lags behind the document while a new table is being sorted. */
  FlgTable *table;
};

G_DEFINE_FINAL_TYPE (FlgFrameTable, flg_frame_table, FLG_TYPE_PANE)

enum
{
  PROP_BY_SPECIALIZATIONS = 1,
};

void
flg_frame_table_describe (const FlgTable *table, const FlgRow *row, FlgColumn column,
                          gint64 largest, FlgCellContent *content)
{
  gint64 value = flg_row_get (row, column);

  if (column == FLG_COLUMN_NAME)
    {
      content->text = flg_label_dup (table->forest->profile, row->frame, table->level);
      content->note = flg_label_dup_place (table->forest->profile, row->frame, table->level);
      return;
    }

  if (column == FLG_COLUMN_SELF || column == FLG_COLUMN_TOTAL)
    content->text = flg_weight_format (table->forest->metric, value);
  else
    content->text = flg_weight_format_count (value);
  content->bar = largest > 0 ? (double) ABS (value) / (double) largest : 0;
}

static void
describe (gpointer owner, FlgId row, int column, FlgCellContent *content)
{
  const FlgTable *table = FLG_FRAME_TABLE (owner)->table;

  flg_frame_table_describe (table, &table->rows[row], column, table->largest[column], content);
  if (column == FLG_COLUMN_NAME && row >= table->n_rows)
    {
      g_free (content->note);
      /* Translators: after the name of a method that only the base has */
      content->note = g_strdup (_ ("gone"));
    }
}

static void
describe_change (gpointer owner, FlgId row, int column, FlgCellContent *content)
{
  const FlgTable *table = FLG_FRAME_TABLE (owner)->table;
  gint64 change = flg_table_get (table, row, column), largest = table->largest[column];

  content->text = flg_weight_format_change (
      column <= FLG_COLUMN_TOTAL_CHANGE ? table->forest->metric : NULL, change);
  content->bar = largest > 0 ? (double) ABS (change) / (double) largest : 0;
}

static gint64
get_saving (const FlgFindings *findings, const FlgTable *table, FlgId row)
{
  const FlgSaving *saving = findings != NULL && findings->profile == table->forest->profile
                                ? flg_findings_get_saving (findings, table->rows[row].frame)
                                : NULL;

  return saving != NULL ? saving->weight : 0;
}

static void
describe_saving (gpointer owner, FlgId row, int column, FlgCellContent *content)
{
  const FlgFindings *findings = flg_document_get_findings (flg_pane_get_document (owner));
  gint64 saving = get_saving (findings, FLG_FRAME_TABLE (owner)->table, row);

  content->text = saving > 0 ? flg_weight_format (findings->metric, saving) : g_strdup ("");
}

static const FlgColumnSpec frame_columns[] = {
  { N_ ("Self"), describe, FLG_COLUMN_SELF, 7, TRUE },
  { N_ ("Total"), describe, FLG_COLUMN_TOTAL, 7, TRUE },
  { N_ ("Count"), describe, FLG_COLUMN_COUNT, 6, TRUE },
  /* Translators: Δ stands for the change from the base. */
  { N_ ("Δ Self"), describe_change, FLG_COLUMN_SELF_CHANGE, 8, TRUE },
  { N_ ("Δ Total"), describe_change, FLG_COLUMN_TOTAL_CHANGE, 8, TRUE },
  { N_ ("Name"), describe, FLG_COLUMN_NAME, 0, TRUE },
};

static const FlgColumnSpec specialization_columns[] = {
  /* Translators: short for "Specializations", above a narrow column of numbers. */
  { N_ ("Specs"), describe, FLG_COLUMN_SPECIALIZATIONS, 6, TRUE },
  { N_ ("Self"), describe, FLG_COLUMN_SELF, 7, TRUE },
  { N_ ("Total"), describe, FLG_COLUMN_TOTAL, 7, TRUE },
  { N_ ("Could save"), describe_saving, COLUMN_SAVING, 7, TRUE },
  { N_ ("Δ Specs"), describe_change, FLG_COLUMN_SPECIALIZATIONS_CHANGE, 6, TRUE },
  { N_ ("Δ Self"), describe_change, FLG_COLUMN_SELF_CHANGE, 8, TRUE },
  { N_ ("Name"), describe, FLG_COLUMN_NAME, 0, TRUE },
};

static FlgTable *
get_current_table (FlgFrameTable *self)
{
  FlgLevel level =
      MAX (flg_pane_get_tree (self)->level, self->by_specializations ? FLG_LEVEL_METHOD : 0);

  return flg_document_get_table (flg_pane_get_document (self), level);
}

/* An estimate compares the terms of one method's signatures. */
static gboolean
has_savings (const FlgTable *table)
{
  const FlgProfile *profile = table->forest->profile;

  return table->level == FLG_LEVEL_METHOD && table->base_rows == NULL
         && flg_forest_has_entrances (table->forest) && flg_compilation_is_known (profile)
         && profile->terms.n_rows > 0;
}

static void
flg_frame_table_selection_changed (FlgPane *pane, const FlgSelection *selection)
{
  FlgFrameTable *self = FLG_FRAME_TABLE (pane);

  if (self->table != get_current_table (self))
    return;

  /* A coarser selection stands for many rows, and picking one of them would mislead. */
  if (selection->frame == FLG_NONE || selection->level > self->table->level)
    flg_table_view_select (self->view, FLG_NONE);
  else
    flg_table_view_select (self->view, flg_table_find_compared (self->table, selection->frame));
}

typedef struct
{
  FlgTable *table;
  FlgColumn column;
  FlgFindings *findings; /* nullable */
} Sorting;

static void
sorting_free (gpointer data)
{
  flg_table_unref (((Sorting *) data)->table);
  g_clear_pointer (&((Sorting *) data)->findings, flg_findings_unref);
  g_free (data);
}

static int
compare_savings (gconstpointer a, gconstpointer b, gpointer data)
{
  const Sorting *sorting = data;
  gint64 left = get_saving (sorting->findings, sorting->table, *(const FlgId *) a);
  gint64 right = get_saving (sorting->findings, sorting->table, *(const FlgId *) b);

  return (left < right) - (left > right);
}

static gpointer
sort (gpointer data, GCancellable *cancellable, GError **error)
{
  const Sorting *sorting = data;
  GArray *rows;

  if (sorting->column != COLUMN_SAVING)
    return flg_table_sort (sorting->table, sorting->column);

  rows = flg_table_sort (sorting->table, FLG_COLUMN_SPECIALIZATIONS);
  g_array_sort_with_data (rows, compare_savings, data);
  return rows;
}

/* Names need room. So while comparing, the changes take that of all figures but the first; and a
 * saving takes that of the total, which the report under the list has. */
static gboolean
has_column (FlgFrameTable *self, const FlgTable *table, int id)
{
  gboolean lists_savings = self->by_specializations && has_savings (table);

  if (id == COLUMN_SAVING)
    return lists_savings;
  return (id > FLG_COLUMN_NAME) == (table->base_rows != NULL)
         && (id != FLG_COLUMN_COUNT || table->has_counts)
         && (id != FLG_COLUMN_TOTAL || !lists_savings);
}

static void
show_columns (FlgFrameTable *self)
{
  const FlgColumnSpec *columns = self->by_specializations ? specialization_columns : frame_columns;

  for (guint i = 1; columns[i].id != FLG_COLUMN_NAME; i++)
    flg_table_view_show_column (self->view, columns[i].id,
                                has_column (self, self->table, columns[i].id));
}

static void
show_rows (FlgFrameTable *self, FlgTable *table, GArray *rows)
{
  gboolean is_new = table != self->table;

  flg_job_discard (self->table, (GDestroyNotify) flg_table_unref);
  self->table = flg_table_ref (table);
  show_columns (self);
  flg_table_view_set_rows (self->view, rows);

  flg_frame_table_selection_changed (FLG_PANE (self),
                                     flg_document_get_selection (flg_pane_get_document (self)));
  /* Whoever sorts wants to see the top, wherever the selection went. */
  if (!is_new)
    flg_table_view_scroll_to_top (self->view);
}

static void
on_sorted (gpointer owner, gpointer input, gpointer rows, const GError *error)
{
  show_rows (owner, ((Sorting *) input)->table, rows);
}

static void
start_sorting (FlgFrameTable *self)
{
  static const FlgJobKind kind = { sort, on_sorted, sorting_free, (GDestroyNotify) g_array_unref };
  FlgTable *table = get_current_table (self);
  FlgColumn column = flg_table_view_get_sort (self->view);
  FlgFindings *findings = flg_document_get_findings (flg_pane_get_document (self));
  Sorting *sorting;

  if (column == FLG_COLUMN_SELF && table->level == flg_pane_get_tree (self)->level)
    {
      flg_job_cancel (&self->sort_job);
      show_rows (self, table, flg_document_get_rows_by_self (flg_pane_get_document (self)));
      return;
    }

  sorting = g_new (Sorting, 1);
  *sorting = (Sorting){ flg_table_ref (table), column,
                        findings != NULL ? flg_findings_ref (findings) : NULL };
  flg_job_start (&self->sort_job, &kind, self, sorting);
}

static void
flg_frame_table_tree_changed (FlgPane *pane, FlgTree *tree)
{
  FlgFrameTable *self = FLG_FRAME_TABLE (pane);
  FlgColumn first = self->by_specializations ? FLG_COLUMN_SPECIALIZATIONS : FLG_COLUMN_SELF;
  int sorted;

  if (self->is_comparing != (tree->comparison != NULL))
    {
      self->is_comparing = tree->comparison != NULL;
      flg_table_view_set_sort (self->view,
                               self->is_comparing ? FLG_COLUMN_SELF_CHANGE + first : first);
    }
  sorted = flg_table_view_get_sort (self->view);
  if (sorted != (int) first && sorted != FLG_COLUMN_NAME
      && !has_column (self, get_current_table (self), sorted))
    flg_table_view_set_sort (self->view, first);
  start_sorting (self);
}

static void
flg_frame_table_findings_changed (FlgPane *pane, FlgFindings *findings)
{
  FlgFrameTable *self = FLG_FRAME_TABLE (pane);

  if (flg_table_view_get_sort (self->view) == COLUMN_SAVING)
    start_sorting (self);
  else if (self->by_specializations)
    flg_table_view_refresh (self->view);
}

static void
on_row_selected (FlgFrameTable *self, FlgId row)
{
  if (self->table == get_current_table (self))
    flg_document_select_row (flg_pane_get_document (self), self->table->rows[row].frame,
                             self->table->level);
}

static void
flg_frame_table_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  FlgFrameTable *self = FLG_FRAME_TABLE (object);
  const FlgColumnSpec *columns;

  g_return_if_fail (id == PROP_BY_SPECIALIZATIONS);

  self->by_specializations = g_value_get_boolean (value);
  columns = self->by_specializations ? specialization_columns : frame_columns;
  flg_table_view_add_columns (self->view, columns,
                              self->by_specializations ? G_N_ELEMENTS (specialization_columns)
                                                       : G_N_ELEMENTS (frame_columns),
                              self);
  flg_table_view_set_sort (self->view, columns[0].id);
}

static void
flg_frame_table_dispose (GObject *object)
{
  FlgFrameTable *self = FLG_FRAME_TABLE (object);

  flg_job_cancel (&self->sort_job);
  g_clear_pointer (&self->table, flg_table_unref);

  G_OBJECT_CLASS (flg_frame_table_parent_class)->dispose (object);
}

static void
flg_frame_table_describe_state (FlgPane *pane, JsonObject *state)
{
  FlgFrameTable *self = FLG_FRAME_TABLE (pane);
  FlgTree *tree = flg_pane_get_tree (self);
  FlgId row = flg_table_view_get_selected (self->view);
  const char *name = NULL;

  if (row != FLG_NONE && self->table == get_current_table (self))
    name = flg_label_get_short (tree->profile, self->table->rows[row].frame, tree->level);
  if (!self->by_specializations || gtk_widget_get_mapped (GTK_WIDGET (self)))
    json_object_set_string_member (state, "selected_row", name);
  if (self->by_specializations)
    json_object_set_boolean_member (state, "lists_savings",
                                    self->table != NULL && has_savings (self->table));
}

static void
flg_frame_table_class_init (FlgFrameTableClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->dispose = flg_frame_table_dispose;
  object_class->set_property = flg_frame_table_set_property;
  FLG_PANE_CLASS (klass)->describe_state = flg_frame_table_describe_state;
  FLG_PANE_CLASS (klass)->findings_changed = flg_frame_table_findings_changed;
  FLG_PANE_CLASS (klass)->tree_changed = flg_frame_table_tree_changed;
  FLG_PANE_CLASS (klass)->selection_changed = flg_frame_table_selection_changed;

  g_object_class_install_property (
      object_class, PROP_BY_SPECIALIZATIONS,
      g_param_spec_boolean ("by-specializations", NULL, NULL, FALSE,
                            G_PARAM_WRITABLE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_STATIC_STRINGS));
}

static void
flg_frame_table_init (FlgFrameTable *self)
{
  self->view = g_object_new (FLG_TYPE_TABLE_VIEW, NULL);
  flg_table_view_add_frame_menu (self->view);
  g_signal_connect_swapped (self->view, "row-selected", G_CALLBACK (on_row_selected), self);
  g_signal_connect_swapped (self->view, "row-activated", G_CALLBACK (flg_pane_reveal_selection),
                            self);
  g_signal_connect_swapped (self->view, "sort-changed", G_CALLBACK (start_sorting), self);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->view));
}

static GtkWidget *
create (FlgDocument *document, GSettings *settings)
{
  return g_object_new (FLG_TYPE_FRAME_TABLE, "name", "methods", "document", document, NULL);
}

static const char *
get_title (const FlgTree *tree)
{
  return tree->metric->kind == FLG_METRIC_LOAD ? _ ("Packages") : _ ("Methods");
}

const FlgPanel flg_panel_methods = {
  .name = "methods",
  .title = N_ ("Methods"),
  .icon_name = "view-list-symbolic",
  .create = create,
  .get_title = get_title,
};
