/* The keys that move the focus between the parts of the window, or that depend on it. */

#include "flg-window-private.h"

static gboolean
focus_current_tab (GtkWidget *switcher)
{
  for (GtkWidget *tab = gtk_widget_get_first_child (switcher); tab != NULL;
       tab = gtk_widget_get_next_sibling (tab))
    if (gtk_widget_get_state_flags (tab) & GTK_STATE_FLAG_CHECKED)
      return gtk_widget_grab_focus (tab);
  return FALSE;
}

/* A page that is empty, or not filled yet, leaves the focus to its tab. */
static gboolean
focus_page (FlgWindow *self, GtkStack *stack)
{
  GtkWidget *page = gtk_stack_get_visible_child (stack);
  GtkWidget *part = gtk_widget_get_parent (GTK_WIDGET (stack));

  if (!gtk_widget_get_visible (part))
    return FALSE;

  gtk_widget_set_visible (GTK_WIDGET (stack), TRUE); /* for a key that beats the first frame */
  gtk_root_set_focus (gtk_widget_get_root (page), NULL);
  return gtk_widget_child_focus (page, GTK_DIR_TAB_FORWARD)
         || focus_current_tab (stack == self->panels ? self->panel_tabs : self->detail_tabs);
}

void
flg_window_on_focus_graph (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_widget_grab_focus (gtk_stack_get_visible_child (FLG_WINDOW (self)->stage));
  gtk_window_set_focus_visible (self, TRUE);
}

void
flg_window_on_focus_next (GSimpleAction *action, GVariant *step, gpointer data)
{
  FlgWindow *self = data;
  GtkWidget *parts[] = { gtk_stack_get_visible_child (self->stage), self->sidebar, self->details };
  GtkStack *stacks[] = { NULL, self->panels, self->detail_pages };
  const int n_parts = G_N_ELEMENTS (parts);
  int part = n_parts - 1;

  while (part >= 0 && !(gtk_widget_get_state_flags (parts[part]) & GTK_STATE_FLAG_FOCUS_WITHIN))
    part--;
  do
    part = part < 0 ? 0 : (part + n_parts + g_variant_get_int32 (step) % n_parts) % n_parts;
  while (part > 0 && !focus_page (self, stacks[part]));

  if (part == 0)
    gtk_widget_grab_focus (parts[0]);
  gtk_window_set_focus_visible (GTK_WINDOW (self), TRUE);
}

void
flg_window_on_focus_page (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  FlgWindow *self = data;
  const char *name = g_variant_get_string (parameter, NULL);
  GtkStack *stack =
      gtk_stack_get_child_by_name (self->panels, name) != NULL ? self->panels : self->detail_pages;
  GtkWidget *page = gtk_stack_get_child_by_name (stack, name);

  if (page == NULL || !gtk_widget_get_visible (page)
      || !gtk_stack_page_get_visible (gtk_stack_get_page (stack, page)))
    {
      gtk_widget_error_bell (GTK_WIDGET (self));
      return;
    }

  flg_window_show_page (self, page);
  focus_page (self, stack);
  gtk_window_set_focus_visible (GTK_WINDOW (self), TRUE);
}

/* An entry has its own history, even when that is used up. */
static gboolean
activate_unless_typing (GtkWidget *window, GVariant *arguments, gpointer action)
{
  return !GTK_IS_EDITABLE (gtk_root_get_focus (GTK_ROOT (window)))
         && gtk_widget_activate_action (window, action, NULL);
}

/* The application's accelerators would take these keys before an entry sees them. */
static void
add_history_key (GtkEventController *keys, const char *trigger, const char *action)
{
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys),
      gtk_shortcut_new (gtk_shortcut_trigger_parse_string (trigger),
                        gtk_callback_action_new (activate_unless_typing, (gpointer) action, NULL)));
}

static void
add_action_key (GtkEventController *keys, const char *trigger, const char *action)
{
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys), gtk_shortcut_new (gtk_shortcut_trigger_parse_string (trigger),
                                                        gtk_named_action_new (action)));
}

void
flg_window_init_focus (FlgWindow *self)
{
  GtkEventController *keys = gtk_shortcut_controller_new ();

  add_history_key (keys, "<Control>z", "win.undo");
  add_history_key (keys, "<Control><Shift>z|<Control>y", "win.redo");

  /* Not accelerators either, as the callers and callees have their own way back. */
  add_action_key (keys, "<Alt>Left|Back", "win.zoom-back");
  add_action_key (keys, "<Alt>Right|Forward", "win.zoom-forward");
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
}
