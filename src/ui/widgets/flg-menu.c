#include "config.h"

#include "flg-menu.h"

#include <glib/gi18n.h>

#include "flg-view.h"

#include "flg-signature.h"

#define MAX_CHOICE_CHARS 80

char *
flg_menu_escape (const char *text)
{
  GString *label = g_string_new (text);

  g_string_replace (label, "_", "__", 0);
  return g_string_free (label, FALSE);
}

void
flg_menu_append_choice (GMenu *menu, const char *text, const char *action, const char *target)
{
  g_autofree char *folded = flg_signature_fold (text, MAX_CHOICE_CHARS);
  g_autofree char *label = flg_menu_escape (folded);
  g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

  g_menu_item_set_action_and_target (item, action, "s", target);
  g_menu_append_item (menu, item);
}

static void
create_menu (GtkMenuButton *button, gpointer model)
{
  if (gtk_menu_button_get_menu_model (button) == NULL)
    gtk_menu_button_set_menu_model (button, model);
}

void
flg_menu_defer (GtkMenuButton *button, GMenuModel *model)
{
  gtk_menu_button_set_create_popup_func (button, create_menu, g_object_ref (model), g_object_unref);
}

GMenuModel *
flg_menu_new_transforms (const char *pattern, gboolean offers_show)
{
  static const struct
  {
    FlgTransformKind kind;
    const char *label;
  } items[] = {
    { FLG_TRANSFORM_FOCUS, N_ ("_Focus on These Stacks") },
    { FLG_TRANSFORM_IGNORE, N_ ("_Ignore These Stacks") },
    { FLG_TRANSFORM_ROOT_AT, N_ ("Cut Off Calle_rs") },
    { FLG_TRANSFORM_HIDE, N_ ("_Hide Frames") },
    { FLG_TRANSFORM_SHOW, N_ ("Hide All _Other Frames") },
  };
  GMenu *menu = g_menu_new ();

  for (guint i = 0; i < G_N_ELEMENTS (items); i++)
    if (offers_show || items[i].kind != FLG_TRANSFORM_SHOW)
      {
        g_autoptr (GMenuItem) item = g_menu_item_new (_ (items[i].label), NULL);

        g_menu_item_set_action_and_target (item, "win.transform", "(ss)",
                                           flg_transform_names[items[i].kind], pattern);
        g_menu_append_item (menu, item);
      }
  return G_MENU_MODEL (menu);
}

static void
open_at (GtkWidget *widget, double x, double y)
{
  gtk_widget_translate_coordinates (widget, GTK_WIDGET (gtk_widget_get_root (widget)), x, y, &x,
                                    &y);
  gtk_widget_activate_action (widget, "win.frame-menu", "(ii)", (int) x, (int) y);
}

static void
on_long_press (GtkGesture *gesture, double x, double y, FlgMenuPickFunc pick)
{
  GtkWidget *widget = gtk_event_controller_get_widget (GTK_EVENT_CONTROLLER (gesture));

  if (!pick (widget, x, y))
    return;
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  open_at (widget, x, y);
}

static void
on_click (GtkGesture *gesture, int n_presses, double x, double y, FlgMenuPickFunc pick)
{
  on_long_press (gesture, x, y, pick);
}

static gboolean
on_key (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (widget));

  open_at (focus, gtk_widget_get_width (focus) / 2.0, gtk_widget_get_height (focus) / 2.0);
  return TRUE;
}

void
flg_menu_attach (GtkWidget *widget, FlgMenuPickFunc pick)
{
  GtkEventController *click =
      g_object_new (GTK_TYPE_GESTURE_CLICK, "button", GDK_BUTTON_SECONDARY, NULL);
  GtkEventController *press = g_object_new (GTK_TYPE_GESTURE_LONG_PRESS, "touch-only", TRUE, NULL);
  GtkEventController *keys = gtk_shortcut_controller_new ();

  g_signal_connect (click, "pressed", G_CALLBACK (on_click), pick);
  g_signal_connect (press, "pressed", G_CALLBACK (on_long_press), pick);
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys),
      gtk_shortcut_new (gtk_shortcut_trigger_parse_string ("Menu|<Shift>F10"),
                        gtk_callback_action_new (on_key, NULL, NULL)));
  gtk_widget_add_controller (widget, click);
  gtk_widget_add_controller (widget, press);
  gtk_widget_add_controller (widget, keys);
}
