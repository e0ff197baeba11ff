#include "config.h"

#include "flg-finding-row.h"

#include <glib/gi18n.h>

#include "flg-finding-text.h"
#include "flg-label.h"
#include "flg-prose.h"
#include "flg-signature.h"
#include "flg-weight.h"

#define MAX_SENTENCE_CHARS 400
#define MAX_NAME_CHARS 80

#define FEW_ENTRY_POINTS 5
#define MORE_ENTRY_POINTS 25

struct _FlgFindingRow
{
  GtkListBoxRow parent_instance;

  GtkLabel *kind, *weight, *fact, *advice, *place;
  GtkWidget *line_button, *workload, *more_button;
  GtkGrid *entry_points;

  FlgFindings *findings;
  const FlgFinding *finding;
  guint n_entry_points; /* that are listed */
};

G_DEFINE_FINAL_TYPE (FlgFindingRow, flg_finding_row, GTK_TYPE_LIST_BOX_ROW)

char *
flg_finding_row_fit (char *sentence)
{
  g_autofree char *whole = sentence;

  return flg_signature_fold (whole, MAX_SENTENCE_CHARS);
}

static void
add_cell (FlgFindingRow *self, int column, const char *text)
{
  g_autofree char *short_text = flg_signature_fold (text != NULL ? text : "", MAX_NAME_CHARS);
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label", short_text, "single-line-mode", TRUE, "hexpand",
                    column == 1, "xalign", column == 1 ? 0.0 : 1.0, "ellipsize",
                    column == 0 ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_MIDDLE, NULL);

  if (column != 1)
    gtk_widget_add_css_class (label, column == 0 ? "numeric" : "dim-label");
  gtk_grid_attach (self->entry_points, label, column, (int) self->n_entry_points + 1, 1, 1);
}

static void
add_entry_points (FlgFindingRow *self, guint n_more)
{
  const GArray *points = self->finding->precompile.workload->entry_points;
  const FlgProfile *profile = self->findings->profile;
  guint end = MIN (points->len, self->n_entry_points + n_more);

  for (; self->n_entry_points < end; self->n_entry_points++)
    {
      const FlgEntryPoint *point = &g_array_index (points, FlgEntryPoint, self->n_entry_points);
      g_autofree char *weight = flg_weight_format (self->findings->metric, point->weight);
      g_autofree char *place = flg_label_dup_place (profile, point->frame, FLG_LEVEL_METHOD);

      add_cell (self, 0, weight);
      add_cell (self, 1, flg_label_get_short (profile, point->frame, FLG_LEVEL_METHOD));
      add_cell (self, 2, place);
    }
  gtk_widget_set_visible (self->more_button, end < points->len);
}

static void
on_more (FlgFindingRow *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self));
  add_entry_points (self, MORE_ENTRY_POINTS);
}

static void
on_edit (FlgFindingRow *self)
{
  g_signal_emit_by_name (self, "edit");
}

static void
show_workload (FlgFindingRow *self)
{
  guint n_listed = MAX (self->n_entry_points, FEW_ENTRY_POINTS);
  gboolean has_workload =
      self->finding->kind == FLG_FINDING_PRECOMPILE && !self->finding->precompile.is_script;

  for (; self->n_entry_points > 0; self->n_entry_points--)
    gtk_grid_remove_row (self->entry_points, (int) self->n_entry_points);
  gtk_widget_set_visible (self->workload, has_workload);
  if (has_workload)
    add_entry_points (self, n_listed);
}

static void
show_line (FlgFindingRow *self)
{
  const FlgProfile *profile = self->findings->profile;
  const FlgFinding *finding = self->finding;
  g_autofree char *place = flg_label_dup_place (profile, finding->line, finding->line_level);
  g_autofree char *tooltip = NULL;

  gtk_widget_set_visible (self->line_button, place != NULL);
  if (place == NULL)
    return;

  place = flg_finding_row_fit (place);
  /* Translators: %s is a file and a line, as in “io.jl:46”. */
  tooltip = g_strdup_printf (_ ("Open %s in the Editor"), place);
  gtk_label_set_text (self->place, place);
  flg_prose_set_tooltip (self->line_button, tooltip);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->line_button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  tooltip, -1);
}

void
flg_finding_row_set (FlgFindingRow *self, FlgFindings *findings, guint index)
{
  const FlgFinding *finding = flg_findings_get (findings, index);
  g_autofree char *weight = flg_weight_format (findings->metric, finding->weight);
  g_autofree char *fact = flg_finding_row_fit (flg_finding_dup_title (finding, findings));
  g_autofree char *advice = flg_finding_row_fit (flg_finding_dup_advice (finding, findings));
  g_autoptr (FlgFindings) old = self->findings;

  self->findings = flg_findings_ref (findings);
  self->finding = finding;
  gtk_label_set_text (self->kind, flg_finding_kind_get_title (finding->kind));
  gtk_label_set_text (self->weight, weight);
  flg_prose_set_text (self->fact, fact);
  flg_prose_set_text (self->advice, advice);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, fact,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, advice, -1);
  show_line (self);
  show_workload (self);
}

static void
flg_finding_row_finalize (GObject *object)
{
  g_clear_pointer (&FLG_FINDING_ROW (object)->findings, flg_findings_unref);

  G_OBJECT_CLASS (flg_finding_row_parent_class)->finalize (object);
}

static void
flg_finding_row_class_init (FlgFindingRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = flg_finding_row_finalize;

  g_signal_new ("edit", FLG_TYPE_FINDING_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/flameglass/Flameglass/flg-finding-row.ui");
  gtk_widget_class_bind_template_child (widget_class, FlgFindingRow, advice);
  gtk_widget_class_bind_template_child (widget_class, FlgFindingRow, entry_points);
  gtk_widget_class_bind_template_child (widget_class, FlgFindingRow, fact);
  gtk_widget_class_bind_template_child (widget_class, FlgFindingRow, kind);
  gtk_widget_class_bind_template_child (widget_class, FlgFindingRow, line_button);
  gtk_widget_class_bind_template_child (widget_class, FlgFindingRow, more_button);
  gtk_widget_class_bind_template_child (widget_class, FlgFindingRow, place);
  gtk_widget_class_bind_template_child (widget_class, FlgFindingRow, weight);
  gtk_widget_class_bind_template_child (widget_class, FlgFindingRow, workload);
  gtk_widget_class_bind_template_callback (widget_class, on_edit);
  gtk_widget_class_bind_template_callback (widget_class, on_more);
}

static void
flg_finding_row_init (FlgFindingRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
