#include "config.h"

#include "flg-comparison-bar.h"

#include <glib/gi18n.h>

#include "flg-combine.h"
#include "flg-flow-layout.h"
#include "flg-weight.h"

struct _FlgComparisonBar
{
  FlgPane parent_instance;

  GtkLabel *before_label, *after_label, *change_label;
  GtkWidget *swap_button, *stop_comparing_button;
};

G_DEFINE_FINAL_TYPE (FlgComparisonBar, flg_comparison_bar, FLG_TYPE_PANE)

/* Two runs often have one name, and then the folders from where they part tell them apart. */
static char *
dup_distinct_name (GFile *file, GFile *other)
{
  g_autofree char *name = flg_file_dup_name (file);
  g_autofree char *other_name = flg_file_dup_name (other);
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autofree char *path = NULL;

  if (!g_str_equal (name, other_name) || !g_file_is_native (file))
    return g_steal_pointer (&name);
  while (folder != NULL && !g_file_has_prefix (other, folder))
    {
      g_autoptr (GFile) child = folder;

      folder = g_file_get_parent (child);
    }
  path = folder != NULL ? g_file_get_relative_path (folder, file) : g_file_get_path (file);
  return g_filename_display_name (path);
}

static void
show_side (GtkLabel *label, const char *side, const char *name, const FlgMetric *metric,
           gint64 weight)
{
  g_autofree char *total = flg_weight_format (metric, weight);
  g_autofree char *markup = g_markup_printf_escaped ("<b>%s</b> %s · %s", side, name, total);

  gtk_label_set_markup (label, markup);
  gtk_widget_set_tooltip_text (GTK_WIDGET (label), name);
}

static void
show_comparison (FlgComparisonBar *self, const FlgForest *forest)
{
  GFile *file = flg_document_get_file (flg_pane_get_document (self));
  GFile *base = flg_document_get_base (flg_pane_get_document (self));
  gint64 base_weight = flg_forest_scale_base (forest, forest->base->weight);
  g_autofree char *change = flg_weight_format_change (forest->metric, forest->weight - base_weight);
  /* Translators: %s is a difference such as “+1.2 s”. */
  g_autofree char *text = g_strdup_printf (_ ("Change: %s"), change);
  /* Without another file, these are its two columns, or the two runs of a saved difference. */
  gboolean has_runs = base == NULL && flg_combine_has_base_samples (forest->profile->uncompared);
  g_autofree char *before = base != NULL
                                ? dup_distinct_name (base, file)
                                : g_strdup (has_runs ? _ ("saved base") : _ ("first column"));
  g_autofree char *after = base != NULL
                               ? dup_distinct_name (file, base)
                               : g_strdup (has_runs ? _ ("saved profile") : _ ("second column"));

  show_side (self->before_label, forest->view->normalize ? _ ("Before, scaled:") : _ ("Before:"),
             before, forest->metric, base_weight);
  show_side (self->after_label, _ ("After:"), after, forest->metric, forest->weight);
  gtk_label_set_text (self->change_label, text);
  gtk_widget_set_visible (self->swap_button, base != NULL);
  gtk_widget_set_visible (self->stop_comparing_button, !has_runs);
}

static void
flg_comparison_bar_tree_changed (FlgPane *pane, FlgTree *tree)
{
  gtk_widget_set_visible (GTK_WIDGET (pane), tree->forest->base != NULL);
  if (tree->forest->base != NULL)
    show_comparison (FLG_COMPARISON_BAR (pane), tree->forest);
}

static void
flg_comparison_bar_describe_state (FlgPane *pane, JsonObject *state)
{
  FlgComparisonBar *self = FLG_COMPARISON_BAR (pane);

  json_object_set_string_member (state, "before", gtk_label_get_text (self->before_label));
  json_object_set_string_member (state, "after", gtk_label_get_text (self->after_label));
  json_object_set_string_member (state, "change", gtk_label_get_text (self->change_label));
}

static void
flg_comparison_bar_class_init (FlgComparisonBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  FLG_PANE_CLASS (klass)->describe_state = flg_comparison_bar_describe_state;
  FLG_PANE_CLASS (klass)->tree_changed = flg_comparison_bar_tree_changed;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/flameglass/Flameglass/flg-comparison-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, FlgComparisonBar, after_label);
  gtk_widget_class_bind_template_child (widget_class, FlgComparisonBar, before_label);
  gtk_widget_class_bind_template_child (widget_class, FlgComparisonBar, change_label);
  gtk_widget_class_bind_template_child (widget_class, FlgComparisonBar, stop_comparing_button);
  gtk_widget_class_bind_template_child (widget_class, FlgComparisonBar, swap_button);
}

static void
flg_comparison_bar_init (FlgComparisonBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_set_layout_manager (adw_bin_get_child (ADW_BIN (self)), flg_flow_layout_new ());
}
