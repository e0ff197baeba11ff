#include "config.h"

#include "flg-toolbar.h"

#include <glib/gi18n.h>

#include "flg-chips.h"
#include "flg-flow-layout.h"
#include "flg-lane-chooser.h"
#include "flg-menu.h"
#include "flg-prose.h"
#include "flg-tidy-button.h"
#include "flg-wait-text.h"

struct _FlgToolbar
{
  FlgPane parent_instance;

  GtkWidget *controls, *time_button;
  GtkMenuButton *metric_button, *group_button, *appearance_button;
  GtkLabel *group_label, *metric_label;
  GMenu *groups, *metrics, *appearance;
};

G_DEFINE_FINAL_TYPE (FlgToolbar, flg_toolbar, FLG_TYPE_PANE)

/* GTK 4.8 does not take a menu button's name from its child. */
static void
set_button_text (GtkLabel *label, const char *text)
{
  GtkWidget *button = gtk_widget_get_ancestor (GTK_WIDGET (label), GTK_TYPE_MENU_BUTTON);

  flg_prose_set_text (label, text);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, text, -1);
}

static const struct
{
  const char *choice, *button;
} level_titles[FLG_N_LEVELS] = {
  { N_ ("By Line"), N_ ("Group: Line") },
  { N_ ("By Specialization"), N_ ("Group: Specialization") },
  { N_ ("By Method"), N_ ("Group: Method") },
  { N_ ("By Function"), N_ ("Group: Function") },
  { N_ ("By Module"), N_ ("Group: Module") },
};

/* A level is worth offering only if it tells more apart than the next coarser one. */
static gboolean
is_distinct_level (const FlgTree *tree, FlgLevel level)
{
  const FlgProfile *profile = tree->profile;

  if (level < FLG_LEVEL_FUNCTION && tree->metric->kind == FLG_METRIC_LOAD)
    return FALSE;
  if (level < FLG_LEVEL_METHOD && profile->traits & FLG_TRAIT_UNTIMED_SIGNATURES)
    return FALSE;
  if (level == FLG_LEVEL_LINE && profile->defers_lines)
    return TRUE;
  if (level == FLG_LEVEL_SPECIALIZATION && profile->has_signatures)
    return TRUE;
  if (level == FLG_LEVEL_MODULE)
    return profile->keys[level].n_keys > 1 + profile->n_threads;
  return level == FLG_LEVEL_FUNCTION
         || profile->keys[level].n_keys > profile->keys[level + 1].n_keys;
}

static void
update_groups (FlgToolbar *self, const FlgTree *tree)
{
  FlgLevel shown = tree->level;

  /* A file without signatures is grouped by specialization too, but that would puzzle. */
  while (shown < FLG_LEVEL_FUNCTION && !is_distinct_level (tree, shown))
    shown++;

  g_menu_remove_all (self->groups);
  for (FlgLevel level = 0; level < FLG_N_LEVELS; level++)
    if (level == shown || is_distinct_level (tree, level))
      flg_menu_append_choice (self->groups, _ (level_titles[level].choice), "win.group",
                              flg_level_names[level == shown ? tree->level : level]);
  set_button_text (self->group_label, _ (level_titles[shown].button));
}

static void
update_metrics (FlgToolbar *self, const FlgTree *tree)
{
  const FlgProfile *profile = tree->profile;
  g_autofree char *current = flg_metric_dup_title (profile, tree->forest->metric_index);
  g_autofree char *text = g_strdup_printf (_ ("Metric: %s"), current);

  g_menu_remove_all (self->metrics);
  for (guint i = 0; i < profile->n_metrics; i++)
    {
      g_autofree char *title = flg_metric_dup_title (profile, i);
      /* A phase's title says it all, except that running is only estimated. */
      const char *description = flg_wait_find_phase (profile->wait, i) < FLG_PHASE_RUN
                                    ? NULL
                                    : flg_metric_describe (profile, i);
      /* Translators: the name of a metric, and what it measures */
      g_autofree char *choice = description != NULL
                                    ? g_strdup_printf (C_ ("metric", "%s: %s"), title, description)
                                    : g_strdup (title);

      flg_menu_append_choice (self->metrics, choice, "win.metric",
                              flg_profile_get_string (profile, profile->metrics[i].name));
    }
  set_button_text (self->metric_label, text);
  gtk_widget_set_visible (GTK_WIDGET (self->metric_button), profile->n_metrics > 1);
}

static void
flg_toolbar_tree_changed (FlgPane *pane, FlgTree *tree)
{
  FlgToolbar *self = FLG_TOOLBAR (pane);

  gtk_widget_set_visible (self->time_button, tree->profile->clock != FLG_CLOCK_NONE);
  update_groups (self, tree);
  update_metrics (self, tree);
}

static void
flg_toolbar_class_init (FlgToolbarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  FLG_PANE_CLASS (klass)->tree_changed = flg_toolbar_tree_changed;

  g_type_ensure (FLG_TYPE_CHIPS);
  g_type_ensure (FLG_TYPE_LANE_CHOOSER);
  g_type_ensure (FLG_TYPE_TIDY_BUTTON);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/flameglass/Flameglass/flg-toolbar.ui");
  gtk_widget_class_bind_template_child (widget_class, FlgToolbar, appearance);
  gtk_widget_class_bind_template_child (widget_class, FlgToolbar, appearance_button);
  gtk_widget_class_bind_template_child (widget_class, FlgToolbar, controls);
  gtk_widget_class_bind_template_child (widget_class, FlgToolbar, group_button);
  gtk_widget_class_bind_template_child (widget_class, FlgToolbar, group_label);
  gtk_widget_class_bind_template_child (widget_class, FlgToolbar, groups);
  gtk_widget_class_bind_template_child (widget_class, FlgToolbar, metric_button);
  gtk_widget_class_bind_template_child (widget_class, FlgToolbar, metric_label);
  gtk_widget_class_bind_template_child (widget_class, FlgToolbar, metrics);
  gtk_widget_class_bind_template_child (widget_class, FlgToolbar, time_button);
}

static void
flg_toolbar_init (FlgToolbar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_set_layout_manager (self->controls, flg_flow_layout_new ());
  flg_menu_defer (self->metric_button, G_MENU_MODEL (self->metrics));
  flg_menu_defer (self->group_button, G_MENU_MODEL (self->groups));
  flg_menu_defer (self->appearance_button, G_MENU_MODEL (self->appearance));
}
