#include "config.h"

#include "flg-signature-list.h"

#include <glib/gi18n.h>

#include "flg-frame-table.h"
#include "flg-label.h"
#include "flg-signatures.h"
#include "flg-weight.h"

struct _FlgSignatureList
{
  FlgPane parent_instance;

  GtkStack *stack;
  GtkLabel *heading;
  FlgTableView *view;

  FlgTable *table;    /* by specialization */
  GArray *signatures; /* of FlgSignature, which point into @table */
  FlgLevel level;
  FlgId key;
  gint64 largest[FLG_N_COLUMNS];
};

G_DEFINE_FINAL_TYPE (FlgSignatureList, flg_signature_list, FLG_TYPE_PANE)

static const FlgSignature *
get_signature (FlgSignatureList *self, FlgId index)
{
  return &g_array_index (self->signatures, FlgSignature, index);
}

/* The heading names the function, and the room is better spent on what differs. */
static char *
dup_arguments (const FlgProfile *profile, FlgId specialization, FlgLevel level)
{
  const FlgMethod *method = &profile->methods[profile->specializations[specialization].method];
  const char *name = flg_profile_get_string (profile, profile->functions[method->function].name);
  g_autofree char *label = flg_label_dup_signature (profile, specialization);
  gsize length = strlen (name);

  if (level < FLG_LEVEL_MODULE && g_str_has_prefix (label, name)
      && strspn (label + length, "(<[") > 0)
    return g_strdup (label + length);
  return g_steal_pointer (&label);
}

static void
describe (gpointer owner, FlgId index, int column, FlgCellContent *content)
{
  FlgSignatureList *self = owner;
  const FlgSignature *signature = get_signature (self, index);

  if (column == FLG_COLUMN_NAME)
    content->text =
        dup_arguments (self->table->forest->profile, signature->specialization, self->level);
  else if (signature->row != NULL)
    flg_frame_table_describe (self->table, signature->row, column, self->largest[column], content);
}

static const FlgColumnSpec columns[] = {
  { N_ ("Self"), describe, FLG_COLUMN_SELF, 7, TRUE },
  { N_ ("Total"), describe, FLG_COLUMN_TOTAL, 7, TRUE },
  { N_ ("Signature"), describe, FLG_COLUMN_NAME, 0, FALSE },
};

static int
compare_signatures (gconstpointer a, gconstpointer b, gpointer data)
{
  FlgSignatureList *self = data;
  FlgColumn column = flg_table_view_get_sort (self->view);
  const FlgRow *left = get_signature (self, *(const FlgId *) a)->row;
  const FlgRow *right = get_signature (self, *(const FlgId *) b)->row;

  if (left == NULL || right == NULL)
    return 0;
  return (flg_row_get (left, column) < flg_row_get (right, column))
         - (flg_row_get (left, column) > flg_row_get (right, column));
}

static void
show_rows (FlgSignatureList *self)
{
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (FlgId));

  for (FlgId index = 0; index < flg_signature_list_count (self); index++)
    g_array_append_val (rows, index);
  g_array_sort_with_data (rows, compare_signatures, self);
  flg_table_view_set_rows (self->view, rows);
}

static void
show_heading (FlgSignatureList *self, FlgId frame)
{
  const FlgProfile *profile = self->table->forest->profile;
  guint count = self->signatures->len;
  g_autofree char *number = flg_weight_format_count (count);
  g_autofree char *text =
      g_strdup_printf (ngettext ("%s signature of %s", "%s signatures of %s", count), number,
                       flg_label_get_short (profile, frame, self->level));

  gtk_label_set_text (self->heading, text);
}

static void
clear_signatures (FlgSignatureList *self)
{
  g_clear_pointer (&self->signatures, g_array_unref);
  g_clear_pointer (&self->table, flg_table_unref);
  memset (self->largest, 0, sizeof self->largest);
}

static void
list_signatures (FlgSignatureList *self, FlgTable *table, FlgId frame, FlgLevel level)
{
  const FlgProfile *profile = table->forest->profile;
  gboolean is_timed = !(profile->traits & FLG_TRAIT_UNTIMED_SIGNATURES);
  FlgId key = profile->keys[level].of_frame[frame];

  if (table == self->table && level == self->level && key == self->key)
    return;

  clear_signatures (self);
  self->table = flg_table_ref (table);
  self->level = level;
  self->key = key;
  self->signatures = flg_signatures_list (table, frame, level);
  for (guint i = 0; is_timed && i < self->signatures->len; i++)
    for (FlgColumn column = FLG_COLUMN_SELF; column <= FLG_COLUMN_TOTAL; column++)
      self->largest[column] =
          MAX (self->largest[column], flg_row_get (get_signature (self, i)->row, column));

  flg_table_view_show_column (self->view, FLG_COLUMN_SELF, is_timed);
  flg_table_view_show_column (self->view, FLG_COLUMN_TOTAL, is_timed);
  show_heading (self, frame);
  show_rows (self);
}

static FlgId
find_selected (FlgSignatureList *self, const FlgSelection *selection)
{
  FlgId specialization = self->table->forest->profile->frames[selection->frame].specialization;

  for (FlgId i = 0; selection->level <= FLG_LEVEL_SPECIALIZATION && i < self->signatures->len; i++)
    if (get_signature (self, i)->specialization == specialization)
      return i;
  return FLG_NONE;
}

static void
flg_signature_list_selection_changed (FlgPane *pane, const FlgSelection *selection)
{
  FlgSignatureList *self = FLG_SIGNATURE_LIST (pane);
  FlgTable *table = flg_document_get_table (flg_pane_get_document (self), FLG_LEVEL_SPECIALIZATION);

  if (selection->frame == FLG_NONE || table == NULL)
    {
      clear_signatures (self);
      show_rows (self);
      gtk_stack_set_visible_child_name (self->stack, "unselected");
      return;
    }

  list_signatures (self, table, selection->frame, MAX (selection->level, FLG_LEVEL_METHOD));
  flg_table_view_select (self->view, find_selected (self, selection));
  gtk_stack_set_visible_child_name (self->stack, self->signatures->len > 0 ? "list" : "plain");
}

static void
on_row_selected (FlgSignatureList *self, FlgId index)
{
  const FlgRow *row = get_signature (self, index)->row;

  if (row != NULL)
    flg_document_select_row (flg_pane_get_document (self), row->frame, FLG_LEVEL_SPECIALIZATION);
}

static void
on_row_activated (FlgSignatureList *self)
{
  flg_document_reveal_selection (flg_pane_get_document (self));
}

guint
flg_signature_list_count (FlgSignatureList *self)
{
  return self->signatures != NULL ? self->signatures->len : 0;
}

static void
flg_signature_list_dispose (GObject *object)
{
  clear_signatures (FLG_SIGNATURE_LIST (object));

  G_OBJECT_CLASS (flg_signature_list_parent_class)->dispose (object);
}

static void
flg_signature_list_class_init (FlgSignatureListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = flg_signature_list_dispose;
  FLG_PANE_CLASS (klass)->selection_changed = flg_signature_list_selection_changed;

  g_type_ensure (FLG_TYPE_TABLE_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/flameglass/Flameglass/flg-signature-list.ui");
  gtk_widget_class_bind_template_child (widget_class, FlgSignatureList, stack);
  gtk_widget_class_bind_template_child (widget_class, FlgSignatureList, heading);
  gtk_widget_class_bind_template_child (widget_class, FlgSignatureList, view);
  gtk_widget_class_bind_template_callback (widget_class, on_row_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, show_rows);
}

static void
flg_signature_list_init (FlgSignatureList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  flg_table_view_add_columns (self->view, columns, G_N_ELEMENTS (columns), self);
  flg_table_view_set_sort (self->view, FLG_COLUMN_SELF);
}
