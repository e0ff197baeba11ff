/* The causes of invalidations, and the tree of victims of the chosen one. */

#include "config.h"

#include <glib/gi18n.h>

#include "flg-invalidation-text.h"
#include "flg-label.h"
#include "flg-panels.h"
#include "flg-table-view.h"
#include "flg-victim-tree.h"
#include "flg-weight.h"

#define FLG_TYPE_INVALIDATIONS_PANEL (flg_invalidations_panel_get_type ())
G_DECLARE_FINAL_TYPE (FlgInvalidationsPanel, flg_invalidations_panel, FLG, INVALIDATIONS_PANEL,
                      FlgPane)

enum
{
  COLUMN_TIME,
  COLUMN_VICTIMS,
  COLUMN_NAME,
};

struct _FlgInvalidationsPanel
{
  FlgPane parent_instance;

  GtkLabel *summary, *cause_text;
  GtkWidget *cause_part, *cause_editor_button;
  FlgTableView *causes;
  FlgVictimTree *victims;
  FlgInvalidations *invalidations;
  const FlgCause *cause; /* whose tree is shown */
  gboolean is_selecting;
};

G_DEFINE_FINAL_TYPE (FlgInvalidationsPanel, flg_invalidations_panel, FLG_TYPE_PANE)

static void
describe (gpointer owner, FlgId row, int column, FlgCellContent *content)
{
  const FlgInvalidations *all = FLG_INVALIDATIONS_PANEL (owner)->invalidations;
  const FlgCause *cause = &all->causes[row];

  if (column == COLUMN_NAME)
    {
      content->text = flg_label_dup (all->profile, cause->frame, FLG_LEVEL_SPECIALIZATION);
      content->note = g_strdup (cause->place.module);
    }
  else if (column == COLUMN_VICTIMS)
    content->text = flg_weight_format_count (cause->victims);
  else if (all->time_metric != NULL)
    {
      content->text = flg_weight_format (all->time_metric, cause->time);
      content->bar = (double) cause->time / (double) MAX (all->causes[0].time, 1);
    }
}

/* The chosen victim, or else its cause. */
static FlgId
get_chosen_node (FlgInvalidationsPanel *self)
{
  FlgId node = flg_victim_tree_get_selected (self->victims);

  return node != FLG_NONE ? node : self->cause->node;
}

static void
update_editor_button (FlgInvalidationsPanel *self)
{
  const FlgInvalidations *all = self->invalidations;
  FlgId frame = all->nodes[get_chosen_node (self)].frame;
  g_autofree char *place = flg_label_dup_place (all->profile, frame, FLG_LEVEL_METHOD);
  /* Translators: a file and a line, such as “array.jl:12”. */
  g_autofree char *tooltip =
      place != NULL ? g_strdup_printf (_ ("Open %s in Editor"), place) : NULL;

  gtk_widget_set_sensitive (self->cause_editor_button, place != NULL);
  gtk_widget_set_tooltip_text (self->cause_editor_button, tooltip);
}

static void
show_cause (FlgInvalidationsPanel *self, const FlgCause *cause, FlgId victim)
{
  g_autofree char *what = NULL, *caller = NULL, *text = NULL;

  self->cause = cause;
  flg_victim_tree_set_cause (self->victims, self->invalidations, cause);
  gtk_widget_set_visible (self->cause_part, cause != NULL);
  if (cause == NULL)
    return;

  what = flg_cause_describe (cause, self->invalidations);
  caller = flg_cause_describe_caller (cause, self->invalidations);
  text = g_strjoin (" ", what, caller, NULL);
  gtk_label_set_text (self->cause_text, text);
  flg_victim_tree_select (self->victims, victim);
  update_editor_button (self);
}

static void
light_up (FlgInvalidationsPanel *self, FlgId node)
{
  update_editor_button (self);
  flg_document_select_stacks (flg_pane_get_document (self),
                              flg_invalidations_mark_stacks (self->invalidations, node), self);
}

static void
on_cause_selected (FlgInvalidationsPanel *self, FlgId row)
{
  show_cause (self, &self->invalidations->causes[row], FLG_NONE);
  light_up (self, self->cause->node);
}

static void
on_open_in_editor (FlgInvalidationsPanel *self)
{
  self->is_selecting = TRUE;
  flg_document_select_row (flg_pane_get_document (self),
                           self->invalidations->nodes[get_chosen_node (self)].frame,
                           FLG_LEVEL_METHOD);
  self->is_selecting = FALSE;
  gtk_widget_activate_action (GTK_WIDGET (self), "win.open-in-editor", NULL);
}

static int
compare_victims (gconstpointer a, gconstpointer b, gpointer data)
{
  const FlgCause *causes = data;
  gint64 left = causes[*(const FlgId *) a].victims, right = causes[*(const FlgId *) b].victims;

  return (left < right) - (left > right);
}

static void
show_rows (FlgInvalidationsPanel *self)
{
  const FlgInvalidations *all = self->invalidations;
  FlgId selected = self->cause != NULL ? flg_table_view_get_selected (self->causes) : FLG_NONE;
  g_autoptr (GArray) rows = flg_table_view_new_rows (all != NULL ? all->n_causes : 0);

  if (all != NULL && flg_table_view_get_sort (self->causes) == COLUMN_VICTIMS)
    g_array_sort_with_data (rows, compare_victims, all->causes);
  flg_table_view_set_rows (self->causes, rows);
  flg_table_view_select (self->causes, selected);
}

/* Signatures are formatted only once the panel is on screen. */
static void
follow_selection (FlgInvalidationsPanel *self)
{
  const FlgInvalidations *all = self->invalidations;
  const FlgSelection *selection;
  FlgId node = FLG_NONE;

  if (all == NULL || self->is_selecting || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  selection = flg_document_get_selection (flg_pane_get_document (self));
  if (selection->origin == self)
    return;
  if (selection->node != FLG_NONE)
    node = flg_tree_find_victim (flg_pane_get_tree (self), selection->node);
  if (node != FLG_NONE)
    show_cause (self, &all->causes[all->nodes[node].cause],
                all->nodes[node].role != FLG_ROLE_CAUSE ? node : FLG_NONE);
  else if (all->n_causes > 0)
    show_cause (self, self->cause != NULL ? self->cause : &all->causes[0], FLG_NONE);
  flg_table_view_select (self->causes, node != FLG_NONE ? all->nodes[node].cause : FLG_NONE);
}

static void
flg_invalidations_panel_selection_changed (FlgPane *pane, const FlgSelection *selection)
{
  follow_selection (FLG_INVALIDATIONS_PANEL (pane));
}

static void
flg_invalidations_panel_tree_changed (FlgPane *pane, FlgTree *tree)
{
  FlgInvalidationsPanel *self = FLG_INVALIDATIONS_PANEL (pane);
  g_autofree char *summary = NULL;

  /* They are those of the whole recording, so another view leaves the panel as it is. */
  if (self->invalidations != NULL && self->invalidations->profile == tree->profile)
    return;

  show_cause (self, NULL, FLG_NONE);
  g_clear_pointer (&self->invalidations, flg_invalidations_unref);
  if (tree->invalidations != NULL)
    {
      self->invalidations = flg_invalidations_ref (tree->invalidations);
      summary = flg_invalidations_describe (self->invalidations);
      gtk_label_set_text (self->summary, summary);
      flg_table_view_show_column (self->causes, COLUMN_TIME,
                                  self->invalidations->time_metric != NULL);
    }
  show_rows (self);
}

static void
flg_invalidations_panel_describe_state (FlgPane *pane, JsonObject *state)
{
  FlgInvalidationsPanel *self = FLG_INVALIDATIONS_PANEL (pane);
  const FlgInvalidations *all = self->invalidations;
  const char *const keys[] = { "cause", "victim" };
  const FlgId nodes[] = { self->cause != NULL ? self->cause->node : FLG_NONE,
                          flg_victim_tree_get_selected (self->victims) };

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    json_object_set_string_member (state, keys[i],
                                   nodes[i] != FLG_NONE ? flg_label_get_short (
                                       all->profile, all->nodes[nodes[i]].frame, FLG_LEVEL_METHOD)
                                                        : NULL);
}

static void
flg_invalidations_panel_finalize (GObject *object)
{
  g_clear_pointer (&FLG_INVALIDATIONS_PANEL (object)->invalidations, flg_invalidations_unref);

  G_OBJECT_CLASS (flg_invalidations_panel_parent_class)->finalize (object);
}

static void
flg_invalidations_panel_class_init (FlgInvalidationsPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = flg_invalidations_panel_finalize;
  FLG_PANE_CLASS (klass)->describe_state = flg_invalidations_panel_describe_state;
  FLG_PANE_CLASS (klass)->tree_changed = flg_invalidations_panel_tree_changed;
  FLG_PANE_CLASS (klass)->selection_changed = flg_invalidations_panel_selection_changed;

  g_type_ensure (FLG_TYPE_TABLE_VIEW);
  g_type_ensure (FLG_TYPE_VICTIM_TREE);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/org/flameglass/Flameglass/flg-invalidations-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, FlgInvalidationsPanel, cause_editor_button);
  gtk_widget_class_bind_template_child (widget_class, FlgInvalidationsPanel, cause_part);
  gtk_widget_class_bind_template_child (widget_class, FlgInvalidationsPanel, cause_text);
  gtk_widget_class_bind_template_child (widget_class, FlgInvalidationsPanel, causes);
  gtk_widget_class_bind_template_child (widget_class, FlgInvalidationsPanel, summary);
  gtk_widget_class_bind_template_child (widget_class, FlgInvalidationsPanel, victims);
  gtk_widget_class_bind_template_callback (widget_class, flg_pane_reveal_selection);
  gtk_widget_class_bind_template_callback (widget_class, follow_selection);
  gtk_widget_class_bind_template_callback (widget_class, light_up);
  gtk_widget_class_bind_template_callback (widget_class, on_cause_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_open_in_editor);
  gtk_widget_class_bind_template_callback (widget_class, show_rows);
}

static void
flg_invalidations_panel_init (FlgInvalidationsPanel *self)
{
  static const FlgColumnSpec columns[] = {
    { .title = N_ ("Time"),
      .describe = describe,
      .id = COLUMN_TIME,
      .n_chars = 7,
      .is_sortable = TRUE },
    { .title = N_ ("Victims"),
      .describe = describe,
      .id = COLUMN_VICTIMS,
      .n_chars = 5,
      .is_sortable = TRUE },
    { .title = N_ ("Cause"), .describe = describe, .id = COLUMN_NAME },
  };

  gtk_widget_init_template (GTK_WIDGET (self));
  flg_table_view_add_columns (self->causes, columns, G_N_ELEMENTS (columns), self);
  flg_table_view_set_sort (self->causes, COLUMN_TIME);
}

static GtkWidget *
create (FlgDocument *document, GSettings *settings)
{
  return g_object_new (FLG_TYPE_INVALIDATIONS_PANEL, "name", "invalidations", "document", document,
                       NULL);
}

static gboolean
has_causes (const FlgTree *tree)
{
  const FlgInvalidations *all = tree->invalidations;

  return all != NULL && (all->n_causes > 0 || (all->base != NULL && all->base->n_causes > 0));
}

const FlgPanel flg_panel_invalidations = {
  .name = "invalidations",
  .title = N_ ("Invalidations"),
  .icon_name = "edit-undo-symbolic",
  .create = create,
  .has_content = has_causes,
};
