#include "config.h"

#include "flg-frame-table.h"

#include <glib/gi18n.h>

#include "flg-content.h"
#include "flg-job.h"
#include "flg-label.h"
#include "flg-panels.h"
#include "flg-weight.h"

/* Its title is wider than its figures. */
#define SAVING_CHARS 11

/* These are no columns of a FlgTable. */
enum
{
  COLUMN_SAVING = FLG_N_COLUMNS,
  COLUMN_SHARE,
};

struct _FlgFrameTable
{
  FlgPane parent_instance;

  FlgTableView *view;
  gboolean by_specializations, is_comparing;
  FlgJob sort_job;

  /* What is on screen, which lags behind the document while a new table is being sorted. */
  FlgTable *whole;
  FlgTable *table; /* the same, or what a search leaves of it */
};

G_DEFINE_FINAL_TYPE (FlgFrameTable, flg_frame_table, FLG_TYPE_PANE)

enum
{
  PROP_BY_SPECIALIZATIONS = 1,
};

static void
describe_name (gpointer owner, FlgId row, int column, FlgCellContent *content)
{
  const FlgTable *table = FLG_FRAME_TABLE (owner)->table;

  flg_content_set_frame (table->forest->profile, table->rows[row].frame, table->level, content);
  if (table->base_rows != NULL)
    flg_content_note_presence (flg_table_is_in_base (table, row), row < table->n_rows, content);
}

static void
describe_share (gpointer owner, FlgId row, int column, FlgCellContent *content)
{
  const FlgTable *table = FLG_FRAME_TABLE (owner)->table;

  content->text = flg_weight_format_share (table->rows[row].self, table->forest->weight);
}

/* Only what the rows are sorted by has a bar, or while comparing, the changes. */
static void
describe (gpointer owner, FlgId row, int column, FlgCellContent *content)
{
  FlgFrameTable *self = owner;
  const FlgTable *table = self->table;
  gboolean has_bar = table->base_rows != NULL ? flg_column_is_change (column)
                                              : column == flg_table_view_get_sort (self->view);

  flg_content_set_figure (table->forest->metric, column, flg_table_get (table, row, column),
                          has_bar ? table->largest[column] : 0, content);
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
  { N_ ("Before"), describe, FLG_COLUMN_SELF_BEFORE, FLG_WEIGHT_CHARS, TRUE },
  { N_ ("Self"), describe, FLG_COLUMN_SELF, FLG_WEIGHT_CHARS, TRUE,
    .compared_title = N_ ("After") },
  /* Translators: above the shares of the whole, in percent. */
  { N_ ("%"), describe_share, COLUMN_SHARE, FLG_SHARE_CHARS },
  { N_ ("Total"), describe, FLG_COLUMN_TOTAL, FLG_WEIGHT_CHARS, TRUE, .yields = 2 },
  /* Translators: short for "Specializations", above a narrow column of numbers. */
  { N_ ("Specs"), describe, FLG_COLUMN_SPECIALIZATIONS, FLG_COUNT_CHARS, TRUE, .yields = 1 },
  { N_ ("Count"), describe, FLG_COLUMN_COUNT, FLG_WEIGHT_CHARS, TRUE, .yields = 3 },
  /* Translators: Δ stands for the change from the base. */
  { N_ ("Δ Self"), describe, FLG_COLUMN_SELF_CHANGE, FLG_CHANGE_CHARS, TRUE },
  { N_ ("Δ Total"), describe, FLG_COLUMN_TOTAL_CHANGE, FLG_CHANGE_CHARS, TRUE, .yields = 1 },
  { N_ ("Name"), describe_name, FLG_COLUMN_NAME, 0, TRUE },
};

static const FlgColumnSpec specialization_columns[] = {
  { N_ ("Before"), describe, FLG_COLUMN_SPECIALIZATIONS_BEFORE, FLG_COUNT_CHARS, TRUE },
  { N_ ("Specs"), describe, FLG_COLUMN_SPECIALIZATIONS, FLG_COUNT_CHARS, TRUE,
    .compared_title = N_ ("After") },
  { N_ ("Self"), describe, FLG_COLUMN_SELF, FLG_WEIGHT_CHARS, TRUE, .yields = 1 },
  { N_ ("Total"), describe, FLG_COLUMN_TOTAL, FLG_WEIGHT_CHARS, TRUE, .yields = 2 },
  { N_ ("Could save"), describe_saving, COLUMN_SAVING, SAVING_CHARS, TRUE },
  { N_ ("Δ Specs"), describe, FLG_COLUMN_SPECIALIZATIONS_CHANGE, FLG_COUNT_CHARS, TRUE },
  { N_ ("Δ Self"), describe, FLG_COLUMN_SELF_CHANGE, FLG_CHANGE_CHARS, TRUE, .yields = 1 },
  { N_ ("Name"), describe_name, FLG_COLUMN_NAME, 0, TRUE },
};

static FlgTable *
get_current_table (FlgFrameTable *self)
{
  FlgDocument *document = flg_pane_get_document (self);
  FlgTable *table = flg_document_get_main_table (document);

  return self->by_specializations
             ? flg_document_get_table (document, MAX (table->level, FLG_LEVEL_METHOD))
             : table;
}

static FlgColumn
get_main_column (FlgFrameTable *self)
{
  return self->by_specializations ? FLG_COLUMN_SPECIALIZATIONS : FLG_COLUMN_SELF;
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

  if (self->whole != get_current_table (self))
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
  FlgSearch *search;     /* nullable */
  FlgTable *listed;      /* set by the worker */
} Sorting;

static void
sorting_free (gpointer data)
{
  flg_table_unref (((Sorting *) data)->table);
  g_clear_pointer (&((Sorting *) data)->findings, flg_findings_unref);
  g_clear_pointer (&((Sorting *) data)->search, flg_search_unref);
  g_clear_pointer (&((Sorting *) data)->listed, flg_table_unref);
  g_free (data);
}

static int
compare_savings (gconstpointer a, gconstpointer b, gpointer data)
{
  const Sorting *sorting = data;
  gint64 left = get_saving (sorting->findings, sorting->listed, *(const FlgId *) a);
  gint64 right = get_saving (sorting->findings, sorting->listed, *(const FlgId *) b);

  return (left < right) - (left > right);
}

/* A method may have hundreds of signatures of which one matches. With all their weight, its row
 * would say nothing about the search. */
static gpointer
list_rows (gpointer data, GCancellable *cancellable, GError **error)
{
  Sorting *sorting = data;
  FlgTable *whole = sorting->table;
  GArray *rows;

  sorting->listed = sorting->search != NULL ? flg_table_new_for_frames (whole->forest, whole->level,
                                                                        sorting->search->frames)
                                            : flg_table_ref (whole);
  if ((int) sorting->column != COLUMN_SAVING)
    return flg_table_sort (sorting->listed, sorting->column);

  rows = flg_table_sort (sorting->listed, FLG_COLUMN_SPECIALIZATIONS);
  g_array_sort_with_data (rows, compare_savings, sorting);
  return rows;
}

/* While comparing, the main figure shows before and after, and the others only by their change. A
 * saving takes the room of the total, which the report under the list has. */
static gboolean
has_column (FlgFrameTable *self, const FlgTable *table, int id)
{
  gboolean lists_savings = self->by_specializations && has_savings (table);

  if (id == FLG_COLUMN_NAME || id == (int) get_main_column (self))
    return TRUE;
  if ((id > FLG_COLUMN_NAME && id < FLG_N_COLUMNS) != (table->base_rows != NULL))
    return FALSE;

  switch (id)
    {
    case COLUMN_SAVING:
      return lists_savings;
    case FLG_COLUMN_TOTAL:
      return !lists_savings;
    case FLG_COLUMN_COUNT:
      return table->has_counts;
    case FLG_COLUMN_SPECIALIZATIONS:
      return table->has_specializations && table->largest[id] > 1;
    default:
      return TRUE;
    }
}

static void
show_columns (FlgFrameTable *self)
{
  const FlgColumnSpec *columns = self->by_specializations ? specialization_columns : frame_columns;

  flg_table_view_set_comparing (self->view, self->table->base_rows != NULL);
  for (guint i = 0; columns[i].id != FLG_COLUMN_NAME; i++)
    flg_table_view_show_column (self->view, columns[i].id,
                                has_column (self, self->whole, columns[i].id));
}

static void
show_rows (FlgFrameTable *self, FlgTable *whole, FlgTable *table, GArray *rows)
{
  gboolean is_new = whole != self->whole;
  gboolean ends_search = table == whole && self->table != self->whole;

  flg_job_discard (self->whole, (GDestroyNotify) flg_table_unref);
  self->whole = flg_table_ref (whole);
  flg_job_discard (self->table, (GDestroyNotify) flg_table_unref);
  self->table = flg_table_ref (table);
  show_columns (self);
  flg_table_view_set_rows (self->view, rows);

  flg_frame_table_selection_changed (FLG_PANE (self),
                                     flg_document_get_selection (flg_pane_get_document (self)));
  /* Whoever sorts or searches wants to see the top, wherever the selection went. */
  if (!is_new && !ends_search)
    flg_table_view_scroll_to_top (self->view);
}

static void
on_sorted (gpointer owner, gpointer input, gpointer rows, const GError *error)
{
  show_rows (owner, ((Sorting *) input)->table, ((Sorting *) input)->listed, rows);
}

static void
start_sorting (FlgFrameTable *self)
{
  static const FlgJobKind kind = { list_rows, on_sorted, sorting_free,
                                   (GDestroyNotify) g_array_unref };
  FlgTable *table = get_current_table (self);
  FlgColumn column = flg_table_view_get_sort (self->view);
  FlgDocument *document = flg_pane_get_document (self);
  FlgFindings *findings = flg_document_get_findings (document);
  FlgSearch *search = flg_pane_get_search (self, table->forest->profile);
  Sorting *sorting;

  flg_table_view_set_searching (self->view, search != NULL);
  if (column == FLG_COLUMN_SELF && table == flg_document_get_main_table (document)
      && search == NULL)
    {
      flg_job_cancel (&self->sort_job);
      show_rows (self, table, table, flg_document_get_rows_by_self (document));
      return;
    }

  sorting = g_new (Sorting, 1);
  *sorting = (Sorting){ flg_table_ref (table), column,
                        findings != NULL ? flg_findings_ref (findings) : NULL,
                        search != NULL ? flg_search_ref (search) : NULL };
  flg_job_start (&self->sort_job, &kind, self, sorting);
}

static void
flg_frame_table_tree_changed (FlgPane *pane, FlgTree *tree)
{
  FlgFrameTable *self = FLG_FRAME_TABLE (pane);
  FlgColumn first = get_main_column (self);

  if (self->is_comparing != (tree->comparison != NULL))
    {
      self->is_comparing = tree->comparison != NULL;
      flg_table_view_set_sort (self->view,
                               self->is_comparing ? FLG_COLUMN_SELF_CHANGE + first : first);
    }
  if (!has_column (self, get_current_table (self), flg_table_view_get_sort (self->view)))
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
flg_frame_table_search_changed (FlgPane *pane)
{
  start_sorting (FLG_FRAME_TABLE (pane));
}

static void
on_row_selected (FlgFrameTable *self, FlgId row)
{
  if (self->whole == get_current_table (self))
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
  flg_table_view_set_sort (self->view, get_main_column (self));
}

static void
flg_frame_table_dispose (GObject *object)
{
  FlgFrameTable *self = FLG_FRAME_TABLE (object);

  flg_job_cancel (&self->sort_job);
  g_clear_pointer (&self->table, flg_table_unref);
  g_clear_pointer (&self->whole, flg_table_unref);

  G_OBJECT_CLASS (flg_frame_table_parent_class)->dispose (object);
}

static void
flg_frame_table_describe_state (FlgPane *pane, JsonObject *state)
{
  FlgFrameTable *self = FLG_FRAME_TABLE (pane);
  FlgTree *tree = flg_pane_get_tree (self);
  FlgId row = flg_table_view_get_selected (self->view);
  const char *name = NULL;

  if (row != FLG_NONE && self->whole == get_current_table (self))
    name = flg_label_get_short (tree->profile, self->table->rows[row].frame, tree->level);
  if (!self->by_specializations || gtk_widget_get_mapped (GTK_WIDGET (self)))
    json_object_set_string_member (state, "selected_row", name);
  json_object_set_int_member (state,
                              self->by_specializations ? "specialization_rows" : "method_rows",
                              flg_table_view_count_rows (self->view));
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
  FLG_PANE_CLASS (klass)->search_changed = flg_frame_table_search_changed;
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
