#include "config.h"

#include "flg-lane-chooser.h"

#include <glib/gi18n.h>

#include "flg-lane-list.h"

struct _FlgLaneChooser
{
  FlgPane parent_instance;

  FlgLaneList *lists[FLG_N_LANE_KINDS];
  gboolean is_updating;

  GtkMenuButton *lanes_button;
  GtkWidget *lanes_box, *lanes_switcher;
  GtkStack *lanes_stack;
  GtkEditable *lanes_entry;
  GtkSwitch *tasks_switch, *split_switch, *idle_switch, *native_switch;
};

G_DEFINE_FINAL_TYPE (FlgLaneChooser, flg_lane_chooser, FLG_TYPE_PANE)

static const char *const titles[FLG_N_LANE_KINDS] = { N_ ("Threads"), N_ ("Tasks"), N_ ("Labels") };

static FlgLaneList *
get_list (FlgLaneChooser *self)
{
  return FLG_LANE_LIST (gtk_stack_get_visible_child (self->lanes_stack));
}

int
flg_lane_chooser_count_rows (FlgLaneChooser *self)
{
  if (!gtk_widget_get_mapped (self->lanes_box))
    return -1;
  return (int) flg_lane_list_count_rows (get_list (self));
}

static void
on_search_changed (FlgLaneChooser *self)
{
  for (FlgLaneKind kind = 0; kind < FLG_N_LANE_KINDS; kind++)
    flg_lane_list_search (self->lists[kind], gtk_editable_get_text (self->lanes_entry));
}

static void
on_search_activated (FlgLaneChooser *self)
{
  flg_lane_list_choose_found (get_list (self));
}

static void
on_all_clicked (FlgLaneChooser *self)
{
  flg_lane_list_choose_all (get_list (self));
}

static void
on_opened (FlgLaneChooser *self)
{
  gtk_editable_set_text (self->lanes_entry, "");
  if (gtk_widget_get_visible (self->lanes_box))
    gtk_widget_grab_focus (GTK_WIDGET (self->lanes_entry));
}

static gboolean
on_entry_key (FlgLaneChooser *self, guint key)
{
  if (key != GDK_KEY_Down)
    return GDK_EVENT_PROPAGATE;
  flg_lane_list_focus_first (get_list (self));
  return GDK_EVENT_STOP;
}

static void
on_switched (FlgLaneChooser *self, GParamSpec *pspec, GtkSwitch *widget)
{
  gboolean is_on = gtk_switch_get_active (widget);
  g_autoptr (FlgView) view = NULL;

  if (self->is_updating)
    return;

  view = flg_document_copy_view (flg_pane_get_document (self));
  if (widget == self->split_switch)
    view->split = is_on;
  else if (widget == self->tasks_switch)
    view->lanes = is_on ? FLG_LANE_TASK : FLG_LANE_THREAD;
  else
    *(widget == self->idle_switch ? &view->idle : &view->native) = is_on ? FLG_SHOW : FLG_HIDE;
  flg_document_set_view (flg_pane_get_document (self), view);
}

static void
update_switch (FlgLaneChooser *self, GtkSwitch *widget, gboolean applies, gboolean is_on)
{
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (widget)), applies);
  self->is_updating = TRUE;
  gtk_switch_set_active (widget, is_on);
  self->is_updating = FALSE;
}

/* One thread or task is no choice, but one label is: other samples may lack it. */
static gboolean
has_choice (const FlgProfile *profile, FlgLaneKind kind)
{
  return flg_lanes_count_rows (profile, kind) > (kind == FLG_LANE_LABEL ? 0 : 1);
}

/* Returns how many kinds of lanes offer a choice. */
static guint
count_kinds (const FlgProfile *profile, FlgLaneKind *first)
{
  guint n_kinds = 0;

  *first = 0;
  for (FlgLaneKind kind = 0; kind < FLG_N_LANE_KINDS; kind++)
    if (has_choice (profile, kind) && n_kinds++ == 0)
      *first = kind;
  return n_kinds;
}

static void
update_pages (FlgLaneChooser *self, const FlgProfile *profile)
{
  FlgLaneKind first;

  count_kinds (profile, &first);
  for (FlgLaneKind kind = 0; kind < FLG_N_LANE_KINDS; kind++)
    flg_pane_set_available (self->lists[kind], has_choice (profile, kind));
  if (!gtk_stack_page_get_visible (
          gtk_stack_get_page (self->lanes_stack, GTK_WIDGET (get_list (self)))))
    gtk_stack_set_visible_child (self->lanes_stack, GTK_WIDGET (self->lists[first]));
}

static void
flg_lane_chooser_tree_changed (FlgPane *pane, FlgTree *tree)
{
  FlgLaneChooser *self = FLG_LANE_CHOOSER (pane);
  const FlgProfile *profile = tree->profile;
  /* In a file with several recordings, idle time and C frames concern only the samples. */
  gboolean is_sampled =
      !flg_forest_has_entrances (tree->forest) && tree->metric->kind != FLG_METRIC_LOAD;
  gboolean has_idle = is_sampled && profile->samples.idle != NULL;
  gboolean has_native = is_sampled && (profile->flags & FLG_FLAG_NATIVE) != 0;
  FlgLaneKind first;
  guint n_pages = count_kinds (profile, &first);

  if (self->lists[0] != NULL)
    update_pages (self, profile);
  gtk_menu_button_set_label (self->lanes_button, n_pages > 0 ? _ (titles[first]) : _ ("Include"));
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->lanes_button),
                                  GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  gtk_menu_button_get_label (self->lanes_button), -1);
  gtk_widget_set_visible (self->lanes_switcher, n_pages > 1);
  gtk_widget_set_visible (self->lanes_box, n_pages > 0);
  gtk_widget_set_visible (GTK_WIDGET (self), n_pages > 0 || has_idle || has_native);
  update_switch (self, self->tasks_switch,
                 tree->view->lanes != FLG_AUTO && has_choice (profile, FLG_LANE_TASK),
                 tree->view->lanes == FLG_LANE_TASK);
  update_switch (
      self, self->split_switch,
      tree->view->split
          || (has_choice (profile, FLG_LANE_THREAD) && tree->view->order != FLG_ORDER_TIME),
      tree->view->split);
  update_switch (self, self->idle_switch, has_idle, tree->view->idle == FLG_SHOW);
  update_switch (self, self->native_switch, has_native, tree->view->native == FLG_SHOW);
}

static void
add_lists (GtkMenuButton *button, gpointer data)
{
  FlgLaneChooser *self = data;

  if (self->lists[0] != NULL)
    return;
  for (FlgLaneKind kind = 0; kind < FLG_N_LANE_KINDS; kind++)
    {
      GtkWidget *list = flg_lane_list_new (flg_pane_get_document (self), kind);

      self->lists[kind] = FLG_LANE_LIST (list);
      gtk_stack_add_titled (self->lanes_stack, list, titles[kind], _ (titles[kind]));
      flg_pane_catch_up (list);
    }
  update_pages (self, flg_pane_get_tree (self)->profile);
}

static void
flg_lane_chooser_class_init (FlgLaneChooserClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  FLG_PANE_CLASS (klass)->tree_changed = flg_lane_chooser_tree_changed;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/flameglass/Flameglass/flg-lane-chooser.ui");
  gtk_widget_class_bind_template_child (widget_class, FlgLaneChooser, idle_switch);
  gtk_widget_class_bind_template_child (widget_class, FlgLaneChooser, lanes_box);
  gtk_widget_class_bind_template_child (widget_class, FlgLaneChooser, lanes_button);
  gtk_widget_class_bind_template_child (widget_class, FlgLaneChooser, lanes_entry);
  gtk_widget_class_bind_template_child (widget_class, FlgLaneChooser, lanes_stack);
  gtk_widget_class_bind_template_child (widget_class, FlgLaneChooser, lanes_switcher);
  gtk_widget_class_bind_template_child (widget_class, FlgLaneChooser, native_switch);
  gtk_widget_class_bind_template_child (widget_class, FlgLaneChooser, split_switch);
  gtk_widget_class_bind_template_child (widget_class, FlgLaneChooser, tasks_switch);
  gtk_widget_class_bind_template_callback (widget_class, gtk_popover_popdown);
  gtk_widget_class_bind_template_callback (widget_class, on_all_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_entry_key);
  gtk_widget_class_bind_template_callback (widget_class, on_opened);
  gtk_widget_class_bind_template_callback (widget_class, on_search_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_switched);
}

static void
flg_lane_chooser_init (FlgLaneChooser *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (self->lanes_button, add_lists, self, NULL);
}
