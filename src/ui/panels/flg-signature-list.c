#include "config.h"

#include "flg-signature-list.h"

#include <glib/gi18n.h>
#include <inttypes.h>

#include "flg-content.h"
#include "flg-job.h"
#include "flg-label.h"
#include "flg-specialization-text.h"
#include "flg-table-view.h"

struct _FlgSignatureList
{
  FlgPane parent_instance;

  FlgTableView *view;
  FlgSpecializationReport *report;
  FlgJob sort_job;
  gboolean has_one_function, is_comparing;
  gint64 largest[FLG_N_COLUMNS];
};

G_DEFINE_FINAL_TYPE (FlgSignatureList, flg_signature_list, FLG_TYPE_PANE)

static guint
count_signatures (FlgSignatureList *self)
{
  return self->report != NULL ? flg_signatures_count_compared (&self->report->signatures) : 0;
}

static const FlgSignature *
get_signature (FlgSignatureList *self, FlgId index)
{
  return flg_signatures_get_compared (&self->report->signatures, index);
}

static FlgId
get_function (FlgSignatureList *self, FlgId index)
{
  const FlgProfile *profile = self->report->table->forest->profile;

  return profile
      ->methods[profile->specializations[get_signature (self, index)->specialization].method]
      .function;
}

/* Where all have one name, the room is better spent on what differs. */
static char *
dup_text (FlgSignatureList *self, FlgId index)
{
  const FlgProfile *profile = self->report->table->forest->profile;
  const char *name =
      flg_profile_get_string (profile, profile->functions[get_function (self, index)].name);
  g_autofree char *label =
      flg_label_dup_signature (profile, get_signature (self, index)->specialization);
  gsize length = strlen (name);

  if (self->has_one_function && g_str_has_prefix (label, name)
      && strspn (label + length, "(<[") > 0)
    return g_strdup (label + length);
  return g_steal_pointer (&label);
}

static gint64
get_figure (FlgSignatureList *self, FlgId index, FlgColumn column)
{
  const FlgTable *table = self->report->table;

  return flg_table_get (table, get_signature (self, index)->row - table->rows, column);
}

static void
describe (gpointer owner, FlgId index, int column, FlgCellContent *content)
{
  FlgSignatureList *self = owner;

  if (column == FLG_COLUMN_NAME)
    {
      content->text = dup_text (self, index);
      content->note = g_strdup (flg_signatures_get_note (&self->report->signatures, index));
    }
  else if (self->report->is_timed)
    {
      gboolean has_bar = self->is_comparing ? flg_column_is_change (column)
                                            : column == flg_table_view_get_sort (self->view);

      flg_content_set_figure (self->report->table->forest->metric, column,
                              get_figure (self, index, column), has_bar ? self->largest[column] : 0,
                              content);
    }
}

static gboolean
is_current (FlgSignatureList *self)
{
  return self->report != NULL && self->report->table->forest == flg_pane_get_tree (self)->forest;
}

static void
flg_signature_list_selection_changed (FlgPane *pane, const FlgSelection *selection)
{
  FlgSignatureList *self = FLG_SIGNATURE_LIST (pane);
  FlgId found = FLG_NONE;

  if (is_current (self) && selection->frame != FLG_NONE
      && selection->level <= FLG_LEVEL_SPECIALIZATION)
    for (FlgId i = 0; i < count_signatures (self); i++)
      if (get_signature (self, i)->specialization
          == flg_pane_get_tree (self)->profile->frames[selection->frame].specialization)
        found = i;
  flg_table_view_select (self->view, found);
}

static void
show_rows (FlgSignatureList *self, GArray *rows)
{
  flg_table_view_set_rows (self->view, rows);
  flg_signature_list_selection_changed (FLG_PANE (self),
                                        flg_document_get_selection (flg_pane_get_document (self)));
}

typedef struct
{
  FlgSpecializationReport *report;
  FlgColumn column;
} Sorting;

static void
sorting_free (gpointer data)
{
  flg_specialization_report_unref (((Sorting *) data)->report);
  g_free (data);
}

static gpointer
sort (gpointer data, GCancellable *cancellable, GError **error)
{
  const Sorting *sorting = data;

  return flg_signatures_sort (&sorting->report->signatures, sorting->report->table,
                              sorting->column);
}

static void
on_sorted (gpointer self, gpointer sorting, gpointer rows, const GError *error)
{
  show_rows (self, rows);
}

static void
start_sorting (FlgSignatureList *self)
{
  static const FlgJobKind kind = { sort, on_sorted, sorting_free, (GDestroyNotify) g_array_unref };
  Sorting sorting = { self->report, flg_table_view_get_sort (self->view) };

  flg_job_cancel (&self->sort_job);
  if (self->report == NULL)
    return;
  flg_specialization_report_ref (self->report);
  flg_job_start (&self->sort_job, &kind, self, g_memdup2 (&sorting, sizeof sorting));
}

void
flg_signature_list_set_report (FlgSignatureList *self, FlgSpecializationReport *report)
{
  gboolean is_timed = report != NULL && report->is_timed;

  /* Until they are sorted, they stand in the report's order, which is the usual one. */
  g_autoptr (GArray) rows = flg_table_view_new_rows (
      report != NULL ? flg_signatures_count_compared (&report->signatures) : 0);

  g_clear_pointer (&self->report, flg_specialization_report_unref);
  self->report = report != NULL ? flg_specialization_report_ref (report) : NULL;
  self->has_one_function = TRUE;
  memset (self->largest, 0, sizeof self->largest);

  for (FlgId i = 0; i < count_signatures (self); i++)
    {
      self->has_one_function &= get_function (self, i) == get_function (self, 0);
      for (FlgColumn column = FLG_COLUMN_SELF; is_timed && column < FLG_N_COLUMNS; column++)
        self->largest[column] = MAX (self->largest[column], imaxabs (get_figure (self, i, column)));
    }

  if (report != NULL && self->is_comparing != (report->signatures.gone != NULL))
    {
      self->is_comparing = !self->is_comparing;
      flg_table_view_set_sort (self->view,
                               self->is_comparing ? FLG_COLUMN_SELF_CHANGE : FLG_COLUMN_SELF);
    }

  flg_table_view_set_comparing (self->view, self->is_comparing);
  flg_table_view_show_column (self->view, FLG_COLUMN_SELF_BEFORE, is_timed && self->is_comparing);
  flg_table_view_show_column (self->view, FLG_COLUMN_SELF, is_timed);
  flg_table_view_show_column (self->view, FLG_COLUMN_TOTAL, is_timed && !self->is_comparing);
  flg_table_view_show_column (self->view, FLG_COLUMN_SELF_CHANGE, is_timed && self->is_comparing);
  show_rows (self, rows);
  start_sorting (self);
}

static void
on_row_selected (FlgSignatureList *self, FlgId index)
{
  if (is_current (self) && self->report->is_timed)
    flg_document_select_row (flg_pane_get_document (self), get_signature (self, index)->row->frame,
                             FLG_LEVEL_SPECIALIZATION);
}

static void
flg_signature_list_dispose (GObject *object)
{
  G_OBJECT_CLASS (flg_signature_list_parent_class)->dispose (object);

  flg_job_cancel (&FLG_SIGNATURE_LIST (object)->sort_job);
  g_clear_pointer (&FLG_SIGNATURE_LIST (object)->report, flg_specialization_report_unref);
}

static void
flg_signature_list_class_init (FlgSignatureListClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = flg_signature_list_dispose;
  FLG_PANE_CLASS (klass)->selection_changed = flg_signature_list_selection_changed;
}

static void
flg_signature_list_init (FlgSignatureList *self)
{
  static const FlgColumnSpec columns[] = {
    { N_ ("Before"), describe, FLG_COLUMN_SELF_BEFORE, FLG_WEIGHT_CHARS, TRUE },
    { N_ ("Self"), describe, FLG_COLUMN_SELF, FLG_WEIGHT_CHARS, TRUE,
      .compared_title = N_ ("After") },
    { N_ ("Total"), describe, FLG_COLUMN_TOTAL, FLG_WEIGHT_CHARS, TRUE, .yields = 1 },
    { N_ ("Δ Self"), describe, FLG_COLUMN_SELF_CHANGE, FLG_CHANGE_CHARS, TRUE },
    { N_ ("Signature"), describe, FLG_COLUMN_NAME, 0, FALSE },
  };

  self->view = g_object_new (FLG_TYPE_TABLE_VIEW, NULL);
  flg_table_view_add_columns (self->view, columns, G_N_ELEMENTS (columns), self);
  flg_table_view_set_sort (self->view, FLG_COLUMN_SELF);
  flg_table_view_add_frame_menu (self->view);
  g_signal_connect_swapped (self->view, "row-selected", G_CALLBACK (on_row_selected), self);
  g_signal_connect_swapped (self->view, "row-activated", G_CALLBACK (flg_pane_reveal_selection),
                            self);
  g_signal_connect_swapped (self->view, "sort-changed", G_CALLBACK (start_sorting), self);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->view));
}
