/* The causes of invalidations, and the tree of victims of the chosen one. */

#include "config.h"

#include <glib/gi18n.h>
#include <inttypes.h>

#include "flg-content.h"
#include "flg-invalidation-text.h"
#include "flg-label.h"
#include "flg-panels.h"
#include "flg-prose.h"
#include "flg-table-view.h"
#include "flg-victim-tree.h"

#define FLG_TYPE_INVALIDATIONS_PANEL (flg_invalidations_panel_get_type ())
G_DECLARE_FINAL_TYPE (FlgInvalidationsPanel, flg_invalidations_panel, FLG, INVALIDATIONS_PANEL,
                      FlgPane)

/* A cause in the profile and in the base. One of the two may be NULL. */
typedef struct
{
  const FlgCause *after, *before;
} Row;

struct _FlgInvalidationsPanel
{
  FlgPane parent_instance;

  GtkLabel *summary, *cause_text;
  GtkWidget *cause_part, *cause_editor_button;
  FlgTableView *causes;
  FlgVictimTree *victims;
  FlgInvalidations *invalidations;
  GArray *rows; /* the causes under their own numbers, and then those that only the base has */
  gint64 largest[FLG_N_COLUMNS]; /* magnitudes */
  const FlgCause *cause;         /* whose tree is shown */
  gboolean is_selecting;
};

G_DEFINE_FINAL_TYPE (FlgInvalidationsPanel, flg_invalidations_panel, FLG_TYPE_PANE)

/* The total is the price, and the count is that of the victims. */
static gint64
get_figure (FlgInvalidationsPanel *self, FlgId index, FlgColumn column)
{
  static const FlgCause nothing;
  const Row *row = &g_array_index (self->rows, Row, index);
  const FlgCause *after = row->after != NULL ? row->after : &nothing;
  const FlgCause *before = row->before != NULL ? row->before : &nothing;
  FlgColumn figure = flg_column_get_figure (column);
  gint64 own = figure == FLG_COLUMN_TOTAL ? after->time : after->victims;
  gint64 base = figure == FLG_COLUMN_TOTAL ? before->time : before->victims;

  if (column == figure)
    return own;
  return flg_column_is_change (column) ? own - base : base;
}

static const FlgCause *
get_either (const Row *row)
{
  return row->after != NULL ? row->after : row->before;
}

static void
describe (gpointer owner, FlgId index, int column, FlgCellContent *content)
{
  FlgInvalidationsPanel *self = owner;
  const FlgInvalidations *all = self->invalidations;
  const Row *row = &g_array_index (self->rows, Row, index);
  gboolean has_bar = all->base != NULL ? flg_column_is_change (column)
                                       : column == flg_table_view_get_sort (self->causes);

  if (column == FLG_COLUMN_NAME)
    {
      content->text =
          flg_label_dup (all->profile, get_either (row)->frame, FLG_LEVEL_SPECIALIZATION);
      content->note = g_strdup (get_either (row)->place.module);
      if (all->base != NULL)
        flg_content_note_presence (row->before != NULL, row->after != NULL, content);
    }
  else if (all->time_metric != NULL || flg_column_get_figure (column) == FLG_COLUMN_COUNT)
    flg_content_set_figure (all->time_metric, column, get_figure (self, index, column),
                            has_bar ? self->largest[column] : 0, content);
}

static void
pair_causes (FlgInvalidationsPanel *self)
{
  const FlgInvalidations *all = self->invalidations, *base = all->base;

  for (const FlgCause *cause = all->causes; cause < all->causes + all->n_causes; cause++)
    {
      Row row = { cause, base != NULL ? flg_invalidations_find (base, cause) : NULL };

      g_array_append_val (self->rows, row);
    }
  for (guint i = 0; base != NULL && i < base->n_causes; i++)
    if (flg_invalidations_find (all, &base->causes[i]) == NULL)
      g_array_append_vals (self->rows, &(Row){ .before = &base->causes[i] }, 1);

  memset (self->largest, 0, sizeof self->largest);
  for (FlgId row = 0; row < self->rows->len; row++)
    for (FlgColumn column = 0; column < FLG_N_COLUMNS; column++)
      self->largest[column] = MAX (self->largest[column], imaxabs (get_figure (self, row, column)));
}

static void
show_columns (FlgInvalidationsPanel *self)
{
  gboolean is_timed = self->invalidations->time_metric != NULL;
  gboolean is_comparing = self->invalidations->base != NULL;
  FlgColumn figure = is_timed ? FLG_COLUMN_TOTAL : FLG_COLUMN_COUNT;

  flg_table_view_set_comparing (self->causes, is_comparing);
  flg_table_view_show_column (self->causes, FLG_COLUMN_TOTAL_BEFORE, is_timed && is_comparing);
  flg_table_view_show_column (self->causes, FLG_COLUMN_TOTAL, is_timed);
  flg_table_view_show_column (self->causes, FLG_COLUMN_TOTAL_CHANGE, is_timed && is_comparing);
  flg_table_view_show_column (self->causes, FLG_COLUMN_COUNT, !is_timed || !is_comparing);
  flg_table_view_show_column (self->causes, FLG_COLUMN_COUNT_CHANGE, is_comparing);
  flg_table_view_set_sort (self->causes, is_comparing ? FLG_COLUMN_SELF_CHANGE + figure : figure);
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
  flg_prose_set_tooltip (self->cause_editor_button, tooltip);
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
  flg_prose_set_text (self->cause_text, text);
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
  show_cause (self, g_array_index (self->rows, Row, row).after, FLG_NONE);
  if (self->cause != NULL)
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
compare_rows (gconstpointer a, gconstpointer b, gpointer data)
{
  FlgInvalidationsPanel *self = data;
  FlgColumn column = flg_table_view_get_sort (self->causes);
  gint64 left = imaxabs (get_figure (self, *(const FlgId *) a, column));
  gint64 right = imaxabs (get_figure (self, *(const FlgId *) b, column));

  return (left < right) - (left > right);
}

/* A cause is found by any of its victims too. */
static gboolean
is_found (FlgId index, gpointer data)
{
  FlgInvalidationsPanel *self = data;
  const Row *row = &g_array_index (self->rows, Row, index);
  const guint8 *found = flg_pane_get_search (self, self->invalidations->profile)->frames;
  const FlgVictimNode *nodes =
      (row->after != NULL ? self->invalidations : self->invalidations->base)->nodes;
  FlgId root = get_either (row)->node;

  for (FlgId node = root; node < nodes[root].end; node++)
    if (found[nodes[node].frame])
      return TRUE;
  return FALSE;
}

static void
show_rows (FlgInvalidationsPanel *self)
{
  const FlgInvalidations *all = self->invalidations;
  FlgId selected = self->cause != NULL ? flg_table_view_get_selected (self->causes) : FLG_NONE;
  g_autoptr (GArray) rows = flg_table_view_new_rows (self->rows->len);
  gboolean is_searching = all != NULL && flg_pane_get_search (self, all->profile) != NULL;

  if (is_searching)
    rows = flg_table_view_filter_rows (rows, is_found, self);
  g_array_sort_with_data (rows, compare_rows, self);
  flg_table_view_set_searching (self->causes, is_searching);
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
  g_array_set_size (self->rows, 0);
  g_clear_pointer (&self->invalidations, flg_invalidations_unref);
  if (tree->invalidations != NULL)
    {
      self->invalidations = flg_invalidations_ref (tree->invalidations);
      summary = flg_invalidations_describe (self->invalidations);
      flg_prose_set_text (self->summary, summary);
      pair_causes (self);
      show_columns (self);
    }
  show_rows (self);
}

static void
flg_invalidations_panel_search_changed (FlgPane *pane)
{
  show_rows (FLG_INVALIDATIONS_PANEL (pane));
}

static void
flg_invalidations_panel_describe_state (FlgPane *pane, JsonObject *state)
{
  FlgInvalidationsPanel *self = FLG_INVALIDATIONS_PANEL (pane);
  const FlgInvalidations *all = self->invalidations;
  const char *const keys[] = { "cause", "victim" };
  const FlgId nodes[] = { self->cause != NULL ? self->cause->node : FLG_NONE,
                          flg_victim_tree_get_selected (self->victims) };

  json_object_set_int_member (state, "cause_rows", flg_table_view_count_rows (self->causes));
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
  g_array_unref (FLG_INVALIDATIONS_PANEL (object)->rows);

  G_OBJECT_CLASS (flg_invalidations_panel_parent_class)->finalize (object);
}

static void
flg_invalidations_panel_class_init (FlgInvalidationsPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = flg_invalidations_panel_finalize;
  FLG_PANE_CLASS (klass)->describe_state = flg_invalidations_panel_describe_state;
  FLG_PANE_CLASS (klass)->search_changed = flg_invalidations_panel_search_changed;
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
    { N_ ("Before"), describe, FLG_COLUMN_TOTAL_BEFORE, FLG_WEIGHT_CHARS, TRUE },
    { N_ ("Time"), describe, FLG_COLUMN_TOTAL, FLG_WEIGHT_CHARS, TRUE,
      .compared_title = N_ ("After") },
    { N_ ("Δ Time"), describe, FLG_COLUMN_TOTAL_CHANGE, FLG_CHANGE_CHARS, TRUE },
    { N_ ("Victims"), describe, FLG_COLUMN_COUNT, FLG_COUNT_CHARS, TRUE },
    { N_ ("Δ Victims"), describe, FLG_COLUMN_COUNT_CHANGE, FLG_CHANGE_CHARS, TRUE, .yields = 1 },
    { N_ ("Cause"), describe, FLG_COLUMN_NAME },
  };

  self->rows = g_array_new (FALSE, FALSE, sizeof (Row));
  gtk_widget_init_template (GTK_WIDGET (self));
  flg_table_view_add_columns (self->causes, columns, G_N_ELEMENTS (columns), self);
  flg_table_view_set_sort (self->causes, FLG_COLUMN_TOTAL);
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
