#include "config.h"

#include "flg-finding-bar.h"

#include <glib/gi18n.h>

#include "flg-finding-row.h"
#include "flg-finding-text.h"
#include "flg-prose.h"

struct _FlgFindingBar
{
  FlgPane parent_instance;

  GtkWidget *first_finding;
  GtkLabel *first_finding_label;
  GtkButton *findings_button;
};

G_DEFINE_FINAL_TYPE (FlgFindingBar, flg_finding_bar, FLG_TYPE_PANE)

static void
on_clicked (FlgFindingBar *self)
{
  FlgDocument *document = flg_pane_get_document (self);

  if (flg_document_get_findings (document) != NULL)
    flg_document_show_finding (document, 0);
}

static void
flg_finding_bar_findings_changed (FlgPane *pane, FlgFindings *findings)
{
  FlgFindingBar *self = FLG_FINDING_BAR (pane);
  guint n_findings = findings != NULL ? findings->list->len : 0;
  g_autofree char *fact = NULL, *advice = NULL, *both = NULL, *count = NULL;

  gtk_widget_set_visible (GTK_WIDGET (self), n_findings > 0);
  if (n_findings == 0)
    return;

  fact = flg_finding_row_fit (flg_finding_dup_title (flg_findings_get (findings, 0), findings));
  advice = flg_finding_row_fit (flg_finding_dup_advice (flg_findings_get (findings, 0), findings));
  both = g_strjoin ("\n\n", fact, advice, NULL);
  count = g_strdup_printf (ngettext ("%u Finding", "%u Findings", n_findings), n_findings);
  gtk_label_set_text (self->first_finding_label, fact);
  flg_prose_set_tooltip (self->first_finding, both);
  gtk_button_set_label (self->findings_button, count);
}

/* Within one file the old line stays until the new one is known, so that the graph keeps still. */
static void
flg_finding_bar_tree_changed (FlgPane *pane, FlgTree *tree)
{
  if (flg_document_is_fresh (flg_pane_get_document (pane)))
    gtk_widget_set_visible (GTK_WIDGET (pane), FALSE);
}

static void
flg_finding_bar_describe_state (FlgPane *pane, JsonObject *state)
{
  FlgFindingBar *self = FLG_FINDING_BAR (pane);

  json_object_set_string_member (state, "first_finding",
                                 gtk_widget_get_visible (GTK_WIDGET (self))
                                     ? gtk_label_get_text (self->first_finding_label)
                                     : NULL);
}

static void
flg_finding_bar_class_init (FlgFindingBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  FLG_PANE_CLASS (klass)->describe_state = flg_finding_bar_describe_state;
  FLG_PANE_CLASS (klass)->findings_changed = flg_finding_bar_findings_changed;
  FLG_PANE_CLASS (klass)->tree_changed = flg_finding_bar_tree_changed;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/flameglass/Flameglass/flg-finding-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, FlgFindingBar, findings_button);
  gtk_widget_class_bind_template_child (widget_class, FlgFindingBar, first_finding);
  gtk_widget_class_bind_template_child (widget_class, FlgFindingBar, first_finding_label);
  gtk_widget_class_bind_template_callback (widget_class, on_clicked);
}

static void
flg_finding_bar_init (FlgFindingBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
