/* The lines that caused inference, and the summary of an inference profile. */

#include "config.h"

#include <glib/gi18n.h>
#include <inttypes.h>

#include "flg-content.h"
#include "flg-inference-text.h"
#include "flg-job.h"
#include "flg-label.h"
#include "flg-panels.h"
#include "flg-prose.h"
#include "flg-signature.h"
#include "flg-table-view.h"
#include "flg-weight.h"

#define FLG_TYPE_TRIGGERS_PANEL (flg_triggers_panel_get_type ())
G_DECLARE_FINAL_TYPE (FlgTriggersPanel, flg_triggers_panel, FLG, TRIGGERS_PANEL, FlgPane)

#define MAX_CALLEE_CHARS 200
#define MAX_MODULES 12

typedef struct
{
  FlgTriggerChanges *changes;
  FlgInferenceSummary *summary;
  gint64 largest[FLG_N_COLUMNS]; /* magnitudes */
  GArray *orders[FLG_N_COLUMNS]; /* of the rows, so that the main thread never sorts */
} Findings;

struct _FlgTriggersPanel
{
  FlgPane parent_instance;

  GtkLabel *summary, *detail;
  FlgTableView *view;
  FlgJob job;
  Findings findings;
  gboolean is_comparing;
};

G_DEFINE_FINAL_TYPE (FlgTriggersPanel, flg_triggers_panel, FLG_TYPE_PANE)

static void
findings_clear (Findings *self)
{
  for (FlgColumn column = 0; column < FLG_N_COLUMNS; column++)
    g_clear_pointer (&self->orders[column], g_array_unref);
  g_clear_pointer (&self->summary, flg_inference_summary_free);
  g_clear_pointer (&self->changes, flg_trigger_changes_free);
}

static void
findings_free (gpointer self)
{
  findings_clear (self);
  g_free (self);
}

static char *
dup_calling_line (const FlgTriggerChanges *changes, FlgId row)
{
  const FlgTriggers *triggers = flg_trigger_changes_locate (changes, &row);
  g_autoptr (GArray) callers = flg_triggers_list_callers (triggers, row);

  return flg_triggers_describe_caller (triggers, callers, 0);
}

static void
describe (gpointer owner, FlgId row, int column, FlgCellContent *content)
{
  const Findings *findings = &FLG_TRIGGERS_PANEL (owner)->findings;
  const FlgMetric *metric = findings->changes->triggers->forest->metric;
  gint64 value = flg_trigger_changes_get (findings->changes, row, column);
  gboolean has_bar = findings->changes->base != NULL
                         ? flg_column_is_change (column)
                         : column == flg_table_view_get_sort (FLG_TRIGGERS_PANEL (owner)->view);

  if (column == FLG_COLUMN_NAME)
    {
      content->text = dup_calling_line (findings->changes, row);
      content->note = g_strdup (flg_trigger_changes_get_note (findings->changes, row));
    }
  else
    flg_content_set_figure (metric, column, value, has_bar ? findings->largest[column] : 0,
                            content);
}

static char *
describe_modules (const Findings *findings)
{
  const GArray *modules = findings->summary->modules;
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < MIN (modules->len, MAX_MODULES); i++)
    {
      const FlgModuleCost *module = &g_array_index (modules, FlgModuleCost, i);
      g_autofree char *weight =
          flg_weight_format (findings->changes->triggers->forest->metric, module->inference);
      g_autofree char *share =
          flg_weight_format_share (module->not_precompilable, module->inference);

      g_string_append (text, i > 0 ? "\n" : "");
      /* Translators: as in “Base: 1.2 s, 31.0% not precompilable”. */
      g_string_append_printf (text, _ ("%s: %s, %s not precompilable"), module->name, weight,
                              share);
    }
  return g_string_free (text, FALSE);
}

static char *
describe_chain (const FlgTriggerChanges *changes, FlgId row)
{
  g_autofree char *change =
      changes->base != NULL ? flg_trigger_changes_describe_row (changes, row) : NULL;
  const FlgTriggers *triggers = flg_trigger_changes_locate (changes, &row);
  const FlgProfile *profile = triggers->forest->profile;
  g_autoptr (GArray) callers = flg_triggers_list_callers (triggers, row);
  g_autofree char *callee = flg_label_dup (
      profile, profile->stacks[triggers->rows[row].heaviest.call].frame, FLG_LEVEL_SPECIALIZATION);
  g_autofree char *shortened = flg_signature_shorten (callee, MAX_CALLEE_CHARS);
  GString *text = g_string_new (change);

  g_string_append_printf (text, "%s%s", change != NULL ? "\n" : "", shortened);
  for (guint i = 0; i < MAX (callers->len, 1); i++)
    {
      g_autofree char *caller = flg_triggers_describe_caller (triggers, callers, i);

      g_string_append_printf (text, "\n← %s", caller);
    }
  return g_string_free (text, FALSE);
}

static gboolean
is_current (FlgTriggersPanel *self)
{
  return self->findings.changes != NULL
         && self->findings.changes->triggers->forest == flg_pane_get_tree (self)->forest;
}

/* Such a row has no flames, so it is chosen while nothing in the graph is. */
static gboolean
is_gone (FlgTriggersPanel *self, FlgId row)
{
  return row != FLG_NONE && row >= self->findings.changes->triggers->n_rows;
}

static void
flg_triggers_panel_selection_changed (FlgPane *pane, const FlgSelection *selection)
{
  FlgTriggersPanel *self = FLG_TRIGGERS_PANEL (pane);
  g_autofree char *text = NULL;
  FlgId row = FLG_NONE;

  if (!is_current (self))
    return;

  /* The row's own flames may be merged with another's, so a chosen row stays. */
  if (selection->node != FLG_NONE && selection->matches != NULL)
    row = flg_table_view_get_selected (self->view);
  if (selection->node == FLG_NONE && is_gone (self, flg_table_view_get_selected (self->view)))
    row = flg_table_view_get_selected (self->view);
  if (selection->node != FLG_NONE && row == FLG_NONE)
    {
      FlgId stack = flg_tree_find_stack (flg_pane_get_tree (self), selection->node);

      row = stack != FLG_NONE ? self->findings.changes->triggers->row_of_stack[stack] : FLG_NONE;
    }

  flg_table_view_select (self->view, row);
  text = row != FLG_NONE ? describe_chain (self->findings.changes, row)
                         : describe_modules (&self->findings);
  flg_prose_set_text (self->detail, text);
}

/* A line is found by its own function or file, or by the heaviest call that it made. */
static gboolean
is_found (FlgId row, gpointer self)
{
  const FlgTriggerChanges *changes = FLG_TRIGGERS_PANEL (self)->findings.changes;
  const guint8 *found = flg_pane_get_search (self, changes->triggers->forest->profile)->frames;
  const FlgTriggers *triggers = flg_trigger_changes_locate (changes, &row);
  g_autoptr (GArray) callers = flg_triggers_list_callers (triggers, row);

  return (callers->len > 0 && found[g_array_index (callers, FlgId, 0)])
         || found[triggers->forest->profile->stacks[triggers->rows[row].heaviest.call].frame];
}

static void
show_rows (FlgTriggersPanel *self)
{
  const FlgTriggerChanges *changes = self->findings.changes;
  g_autoptr (GArray) rows =
      changes != NULL ? g_array_ref (self->findings.orders[flg_table_view_get_sort (self->view)])
                      : NULL;
  gboolean is_searching =
      changes != NULL && flg_pane_get_search (self, changes->triggers->forest->profile) != NULL;

  if (is_searching)
    rows = flg_table_view_filter_rows (rows, is_found, self);
  flg_table_view_set_searching (self->view, is_searching);
  flg_table_view_set_rows (self->view, rows);
  flg_triggers_panel_selection_changed (FLG_PANE (self),
                                        flg_document_get_selection (flg_pane_get_document (self)));
}

static void
flg_triggers_panel_search_changed (FlgPane *pane)
{
  show_rows (FLG_TRIGGERS_PANEL (pane));
}

static void
show_columns (FlgTriggersPanel *self, gboolean is_comparing)
{
  self->is_comparing = is_comparing;
  flg_table_view_set_comparing (self->view, is_comparing);
  flg_table_view_show_column (self->view, FLG_COLUMN_TOTAL_BEFORE, is_comparing);
  flg_table_view_show_column (self->view, FLG_COLUMN_COUNT, !is_comparing);
  flg_table_view_show_column (self->view, FLG_COLUMN_TOTAL_CHANGE, is_comparing);
  flg_table_view_show_column (self->view, FLG_COLUMN_COUNT_CHANGE, is_comparing);
  flg_table_view_set_sort (self->view, is_comparing ? FLG_COLUMN_TOTAL_CHANGE : FLG_COLUMN_TOTAL);
}

static gpointer
find (gpointer forest, GCancellable *cancellable, GError **error)
{
  Findings findings = { flg_trigger_changes_new (forest), flg_inference_summary_new (forest) };

  for (FlgId row = 0; row < findings.changes->n_rows; row++)
    for (FlgColumn column = 0; column < FLG_N_COLUMNS; column++)
      {
        gint64 magnitude = imaxabs (flg_trigger_changes_get (findings.changes, row, column));

        findings.largest[column] = MAX (findings.largest[column], magnitude);
      }
  for (FlgColumn column = 0; column < FLG_N_COLUMNS; column++)
    findings.orders[column] = flg_trigger_changes_sort (findings.changes, column);
  return g_memdup2 (&findings, sizeof findings);
}

static void
on_found (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  FlgTriggersPanel *self = owner;
  const FlgForest *forest = input;
  Findings *findings = result;
  g_autofree char *summary = flg_inference_summary_describe (findings->summary, forest);
  g_autofree char *count = flg_triggers_describe (findings->changes->triggers);
  g_autofree char *base_count =
      forest->base != NULL ? flg_trigger_changes_describe (findings->changes) : NULL;
  g_autofree char *text = g_strjoin (" ", summary, count, base_count, NULL);

  findings_clear (&self->findings);
  self->findings = *findings;
  *findings = (Findings){ 0 };
  flg_prose_set_text (self->summary, text);
  if (self->is_comparing != (self->findings.changes->base != NULL))
    show_columns (self, !self->is_comparing);
  show_rows (self);
}

static gboolean
has_triggers (const FlgTree *tree)
{
  const FlgProfile *base = tree->profile->base;

  return (tree->profile->n_triggers > 0 || (base != NULL && base->n_triggers > 0))
         && flg_triggers_are_known (tree->forest);
}

static void
flg_triggers_panel_tree_changed (FlgPane *pane, FlgTree *tree)
{
  static const FlgJobKind kind = { find, on_found, (GDestroyNotify) flg_forest_unref,
                                   findings_free };
  FlgTriggersPanel *self = FLG_TRIGGERS_PANEL (pane);

  if (has_triggers (tree))
    flg_job_start (&self->job, &kind, self, flg_forest_ref (tree->forest));
  else
    {
      flg_job_cancel (&self->job);
      findings_clear (&self->findings);
      show_rows (self);
    }
}

static void
on_row_selected (FlgTriggersPanel *self, FlgId row)
{
  if (is_current (self))
    flg_document_select_stacks (flg_pane_get_document (self),
                                flg_triggers_mark_entrances (self->findings.changes->triggers, row),
                                self);
}

static void
flg_triggers_panel_dispose (GObject *object)
{
  FlgTriggersPanel *self = FLG_TRIGGERS_PANEL (object);

  flg_job_cancel (&self->job);
  findings_clear (&self->findings);

  G_OBJECT_CLASS (flg_triggers_panel_parent_class)->dispose (object);
}

static void
flg_triggers_panel_describe_state (FlgPane *pane, JsonObject *state)
{
  FlgTriggersPanel *self = FLG_TRIGGERS_PANEL (pane);
  FlgId row = flg_table_view_get_selected (self->view);
  g_autofree char *line = row != FLG_NONE ? dup_calling_line (self->findings.changes, row) : NULL;

  json_object_set_int_member (state, "trigger_rows", flg_table_view_count_rows (self->view));
  json_object_set_string_member (state, "trigger", line);
  json_object_set_string_member (state, "trigger_detail", gtk_label_get_text (self->detail));
}

static void
flg_triggers_panel_class_init (FlgTriggersPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = flg_triggers_panel_dispose;
  FLG_PANE_CLASS (klass)->describe_state = flg_triggers_panel_describe_state;
  FLG_PANE_CLASS (klass)->search_changed = flg_triggers_panel_search_changed;
  FLG_PANE_CLASS (klass)->tree_changed = flg_triggers_panel_tree_changed;
  FLG_PANE_CLASS (klass)->selection_changed = flg_triggers_panel_selection_changed;

  g_type_ensure (FLG_TYPE_TABLE_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/flameglass/Flameglass/flg-triggers-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, FlgTriggersPanel, detail);
  gtk_widget_class_bind_template_child (widget_class, FlgTriggersPanel, summary);
  gtk_widget_class_bind_template_child (widget_class, FlgTriggersPanel, view);
  gtk_widget_class_bind_template_callback (widget_class, flg_pane_reveal_selection);
  gtk_widget_class_bind_template_callback (widget_class, on_row_selected);
  gtk_widget_class_bind_template_callback (widget_class, show_rows);
}

static void
flg_triggers_panel_init (FlgTriggersPanel *self)
{
  static const FlgColumnSpec columns[] = {
    { N_ ("Before"), describe, FLG_COLUMN_TOTAL_BEFORE, FLG_WEIGHT_CHARS, TRUE },
    { N_ ("Total"), describe, FLG_COLUMN_TOTAL, FLG_WEIGHT_CHARS, TRUE,
      .compared_title = N_ ("After") },
    { N_ ("Count"), describe, FLG_COLUMN_COUNT, FLG_COUNT_CHARS, TRUE },
    { N_ ("Δ Total"), describe, FLG_COLUMN_TOTAL_CHANGE, FLG_CHANGE_CHARS, TRUE },
    { N_ ("Δ Count"), describe, FLG_COLUMN_COUNT_CHANGE, FLG_COUNT_CHARS, TRUE, .yields = 1 },
    { N_ ("Calling Line"), describe, FLG_COLUMN_NAME, 0, FALSE },
  };

  gtk_widget_init_template (GTK_WIDGET (self));
  flg_table_view_add_columns (self->view, columns, G_N_ELEMENTS (columns), self);
  show_columns (self, FALSE);
}

static GtkWidget *
create (FlgDocument *document, GSettings *settings)
{
  return g_object_new (FLG_TYPE_TRIGGERS_PANEL, "name", "triggers", "document", document, NULL);
}

const FlgPanel flg_panel_triggers = {
  .name = "triggers",
  .title = N_ ("Triggers"),
  .icon_name = "go-jump-symbolic",
  .create = create,
  .has_content = has_triggers,
};
