/* What to change, heaviest first, and under that why the compilation was not cached. */

#include "config.h"

#include <glib/gi18n.h>

#include "flg-finding-row.h"
#include "flg-finding-text.h"
#include "flg-panels.h"
#include "flg-weight.h"

#define FLG_TYPE_FINDINGS_PANEL (flg_findings_panel_get_type ())
G_DECLARE_FINAL_TYPE (FlgFindingsPanel, flg_findings_panel, FLG, FINDINGS_PANEL, FlgPane)

/* A smaller part of the compilation is not worth a line. */
#define MIN_PART_SHARE 0.001

struct _FlgFindingsPanel
{
  FlgPane parent_instance;

  GtkListBox *findings_list;
  GtkWidget *no_findings, *no_matches, *coverage;
  GtkLabel *explanation;
  GtkGrid *parts;

  /* What is listed, which lags behind the document while the panel is hidden or a file reloads. */
  FlgFindings *findings;
};

G_DEFINE_FINAL_TYPE (FlgFindingsPanel, flg_findings_panel, FLG_TYPE_PANE)

static gboolean
is_current (FlgFindingsPanel *self)
{
  return self->findings != NULL
         && self->findings == flg_document_get_findings (flg_pane_get_document (self));
}

static gboolean
is_shown (FlgFindingsPanel *self, int index)
{
  return is_current (self)
         && flg_document_shows_finding (flg_pane_get_document (self),
                                        flg_findings_get (self->findings, index));
}

static void
flg_findings_panel_selection_changed (FlgPane *pane, const FlgSelection *selection)
{
  FlgFindingsPanel *self = FLG_FINDINGS_PANEL (pane);
  GtkListBoxRow *row;

  for (int i = 0; (row = gtk_list_box_get_row_at_index (self->findings_list, i)) != NULL; i++)
    (is_shown (self, i) ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (GTK_WIDGET (row),
                                                                                   "shown");
}

/* The second time zooms, which is what a double-click does in the other panels. */
static void
on_row_activated (FlgFindingsPanel *self, GtkListBoxRow *row)
{
  int index = gtk_list_box_row_get_index (row);

  if (is_shown (self, index))
    flg_pane_reveal_selection (self);
  else if (is_current (self))
    flg_document_show_finding (flg_pane_get_document (self), index);
}

static void
on_edit (FlgFindingsPanel *self, GtkListBoxRow *row)
{
  if (is_current (self))
    gtk_widget_activate_action (GTK_WIDGET (self), "win.edit-finding", "u",
                                gtk_list_box_row_get_index (row));
}

/* Rows are reused, so that the focus and the scrolling outlast a change of metric. */
static void
show_list (FlgFindingsPanel *self, int n_rows)
{
  GtkListBoxRow *row;

  while ((row = gtk_list_box_get_row_at_index (self->findings_list, n_rows)) != NULL)
    gtk_list_box_remove (self->findings_list, GTK_WIDGET (row));
  for (int i = 0; i < n_rows; i++)
    {
      if ((row = gtk_list_box_get_row_at_index (self->findings_list, i)) == NULL)
        {
          g_autofree char *name = g_strdup_printf ("finding_%d", i + 1);

          row = g_object_new (FLG_TYPE_FINDING_ROW, "name", name, NULL);
          g_signal_connect_swapped (row, "edit", G_CALLBACK (on_edit), self);
          gtk_list_box_append (self->findings_list, GTK_WIDGET (row));
        }
      flg_finding_row_set (FLG_FINDING_ROW (row), self->findings, i);
    }
}

static gboolean
is_found (const FlgSearch *search, const FlgFinding *finding)
{
  if (finding->kind == FLG_FINDING_DISPATCH && finding->dispatch.callee != FLG_NONE
      && flg_search_finds_method (search, finding->dispatch.callee))
    return TRUE;
  return (finding->frame != FLG_NONE && flg_search_finds_method (search, finding->frame))
         || (finding->line != FLG_NONE && search->frames[finding->line]);
}

static void
flg_findings_panel_search_changed (FlgPane *pane)
{
  FlgFindingsPanel *self = FLG_FINDINGS_PANEL (pane);
  const FlgSearch *search =
      self->findings != NULL ? flg_pane_get_search (self, self->findings->profile) : NULL;
  int n_rows = self->findings != NULL ? (int) self->findings->list->len : 0, n_kept = 0;

  for (int i = 0; i < n_rows; i++)
    {
      gboolean is_kept = search == NULL || is_found (search, flg_findings_get (self->findings, i));

      gtk_widget_set_visible (GTK_WIDGET (gtk_list_box_get_row_at_index (self->findings_list, i)),
                              is_kept);
      n_kept += is_kept;
    }
  gtk_widget_set_visible (GTK_WIDGET (self->findings_list), n_kept > 0);
  gtk_widget_set_visible (self->no_matches, n_kept == 0 && n_rows > 0);
}

static void
add_part (FlgFindingsPanel *self, FlgCover cover)
{
  g_autofree char *weight =
      flg_weight_format (self->findings->metric, self->findings->coverage->parts[cover]);
  GtkWidget *figure =
      g_object_new (GTK_TYPE_LABEL, "label", weight, "xalign", 1.0, "yalign", 0.0, NULL);
  GtkWidget *reason = g_object_new (GTK_TYPE_LABEL, "label", flg_cover_describe (cover), "xalign",
                                    0.0, "wrap", TRUE, "hexpand", TRUE, NULL);

  gtk_widget_add_css_class (figure, "numeric");
  gtk_grid_attach_next_to (self->parts, figure, NULL, GTK_POS_BOTTOM, 1, 1);
  gtk_grid_attach_next_to (self->parts, reason, figure, GTK_POS_RIGHT, 1, 1);
}

static void
show_coverage (FlgFindingsPanel *self, const FlgCoverage *coverage)
{
  GtkWidget *child;

  while ((child = gtk_widget_get_first_child (GTK_WIDGET (self->parts))) != NULL)
    gtk_grid_remove (self->parts, child);
  for (FlgCover cover = 0; coverage != NULL && cover < FLG_N_COVERS; cover++)
    if ((double) coverage->parts[cover] > MIN_PART_SHARE * (double) coverage->weight)
      add_part (self, cover);
  gtk_widget_set_visible (self->coverage, coverage != NULL && coverage->weight > 0);
}

static void
show_findings (FlgFindingsPanel *self, FlgFindings *findings)
{
  g_autoptr (FlgFindings) old = self->findings;

  self->findings = findings != NULL ? flg_findings_ref (findings) : NULL;
  show_list (self, findings != NULL ? (int) findings->list->len : 0);
  show_coverage (self, findings != NULL ? findings->coverage : NULL);
  gtk_widget_set_visible (self->no_findings, findings != NULL && findings->list->len == 0);
  if (findings != NULL)
    gtk_label_set_text (self->explanation, flg_findings_explain_none (findings));
  flg_findings_panel_search_changed (FLG_PANE (self));
  flg_findings_panel_selection_changed (FLG_PANE (self), NULL);
}

static void
flg_findings_panel_findings_changed (FlgPane *pane, FlgFindings *findings)
{
  show_findings (FLG_FINDINGS_PANEL (pane),
                 gtk_widget_get_mapped (GTK_WIDGET (pane)) ? findings : NULL);
}

static void
flg_findings_panel_tree_changed (FlgPane *pane, FlgTree *tree)
{
  if (flg_document_is_fresh (flg_pane_get_document (pane)))
    show_findings (FLG_FINDINGS_PANEL (pane), NULL);
}

static void
flg_findings_panel_map (GtkWidget *widget)
{
  show_findings (FLG_FINDINGS_PANEL (widget),
                 flg_document_get_findings (flg_pane_get_document (widget)));

  GTK_WIDGET_CLASS (flg_findings_panel_parent_class)->map (widget);
}

static void
flg_findings_panel_describe_state (FlgPane *pane, JsonObject *state)
{
  FlgFindingsPanel *self = FLG_FINDINGS_PANEL (pane);
  JsonArray *kinds = json_array_new ();
  int shown = 0;

  for (int i = 0; gtk_list_box_get_row_at_index (self->findings_list, i) != NULL; i++)
    {
      json_array_add_string_element (
          kinds, flg_finding_kind_names[flg_findings_get (self->findings, i)->kind]);
      if (is_shown (self, i))
        shown = i + 1;
    }
  json_object_set_array_member (state, "findings", kinds);
  json_object_set_int_member (state, "shown_finding", shown);
}

static void
flg_findings_panel_finalize (GObject *object)
{
  g_clear_pointer (&FLG_FINDINGS_PANEL (object)->findings, flg_findings_unref);

  G_OBJECT_CLASS (flg_findings_panel_parent_class)->finalize (object);
}

static void
flg_findings_panel_class_init (FlgFindingsPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  FlgPaneClass *pane_class = FLG_PANE_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = flg_findings_panel_finalize;
  widget_class->map = flg_findings_panel_map;
  pane_class->describe_state = flg_findings_panel_describe_state;
  pane_class->findings_changed = flg_findings_panel_findings_changed;
  pane_class->search_changed = flg_findings_panel_search_changed;
  pane_class->selection_changed = flg_findings_panel_selection_changed;
  pane_class->tree_changed = flg_findings_panel_tree_changed;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/flameglass/Flameglass/flg-findings-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, FlgFindingsPanel, coverage);
  gtk_widget_class_bind_template_child (widget_class, FlgFindingsPanel, explanation);
  gtk_widget_class_bind_template_child (widget_class, FlgFindingsPanel, findings_list);
  gtk_widget_class_bind_template_child (widget_class, FlgFindingsPanel, no_findings);
  gtk_widget_class_bind_template_child (widget_class, FlgFindingsPanel, no_matches);
  gtk_widget_class_bind_template_child (widget_class, FlgFindingsPanel, parts);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
}

static void
flg_findings_panel_init (FlgFindingsPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static gboolean
can_have_findings (const FlgTree *tree)
{
  return flg_compilation_is_known (tree->profile)
         || flg_hot_spots_choose_metric (tree->forest) != NULL;
}

static GtkWidget *
create (FlgDocument *document, GSettings *settings)
{
  return g_object_new (FLG_TYPE_FINDINGS_PANEL, "name", "findings", "document", document, NULL);
}

const FlgPanel flg_panel_findings = {
  .name = "findings",
  .title = N_ ("Findings"),
  .icon_name = "dialog-information-symbolic",
  .create = create,
  .has_content = can_have_findings,
};
