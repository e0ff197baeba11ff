#include "flg-button-names.h"

static void
set_name (GtkWidget *widget, const char *name)
{
  gtk_accessible_reset_relation (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  gtk_accessible_update_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

/* Both a menu button and the toggle inside it show as buttons, and the toggle has the focus. */
static void
name_menu_button (GtkMenuButton *button)
{
  GtkWidget *parts[] = { GTK_WIDGET (button), gtk_widget_get_first_child (GTK_WIDGET (button)) };
  GtkWidget *child = gtk_menu_button_get_child (button);
  const char *label = gtk_menu_button_get_label (button);
  const char *text = label != NULL ? label : gtk_widget_get_tooltip_text (parts[0]);
  g_autoptr (GString) name = g_string_new (text);

  if (gtk_menu_button_get_use_underline (button))
    g_string_replace (name, "_", "", 1);
  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    if (GTK_IS_LABEL (child))
      gtk_accessible_update_relation (GTK_ACCESSIBLE (parts[i]),
                                      GTK_ACCESSIBLE_RELATION_LABELLED_BY, child, NULL, -1);
    else if (text != NULL)
      set_name (parts[i], name->str);

  g_signal_handlers_disconnect_by_func (button, name_menu_button, NULL);
  g_signal_connect (button, "notify::label", G_CALLBACK (name_menu_button), NULL);
}

/* GTK 4.8 calls an icon button “GtkImage”, and says a label with a mnemonic twice. */
static void
name_button (GtkButton *button)
{
  const char *tooltip = gtk_widget_get_tooltip_text (GTK_WIDGET (button));

  if (gtk_button_get_label (button) == NULL && tooltip != NULL)
    set_name (GTK_WIDGET (button), tooltip);
  else if (gtk_button_get_label (button) != NULL && gtk_button_get_use_underline (button))
    gtk_accessible_reset_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL);
}

static void
name_check_button (GtkCheckButton *button)
{
  g_autoptr (GString) name = g_string_new (gtk_check_button_get_label (button));

  if (gtk_check_button_get_use_underline (button) && g_string_replace (name, "_", "", 1) > 0)
    set_name (GTK_WIDGET (button), name->str);
}

/* Here too an inner toggle has the focus. */
static void
name_drop_down (GtkDropDown *drop_down)
{
  g_autoptr (GList) labels = gtk_widget_list_mnemonic_labels (GTK_WIDGET (drop_down));
  GtkWidget *toggle = gtk_widget_get_first_child (GTK_WIDGET (drop_down));
  gpointer item = gtk_drop_down_get_selected_item (drop_down);

  if (labels != NULL)
    set_name (toggle, gtk_label_get_text (labels->data));
  if (GTK_IS_STRING_OBJECT (item))
    gtk_accessible_update_property (GTK_ACCESSIBLE (toggle), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                    gtk_string_object_get_string (item), -1);

  g_signal_handlers_disconnect_by_func (drop_down, name_drop_down, NULL);
  g_signal_connect (drop_down, "notify::selected-item", G_CALLBACK (name_drop_down), NULL);
}

static gboolean
on_any_map (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer unused)
{
  g_autoptr (GPtrArray) pending = NULL;

  if (!GTK_IS_NATIVE (g_value_get_object (values)))
    return G_SOURCE_CONTINUE;

  pending = g_ptr_array_new ();
  g_ptr_array_add (pending, g_value_get_object (values));
  for (guint i = 0; i < pending->len; i++)
    {
      GtkWidget *widget = g_ptr_array_index (pending, i);

      if (GTK_IS_MENU_BUTTON (widget))
        name_menu_button (GTK_MENU_BUTTON (widget));
      else if (GTK_IS_BUTTON (widget))
        name_button (GTK_BUTTON (widget));
      else if (GTK_IS_CHECK_BUTTON (widget))
        name_check_button (GTK_CHECK_BUTTON (widget));
      else if (GTK_IS_DROP_DOWN (widget))
        name_drop_down (GTK_DROP_DOWN (widget));
      for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
           child = gtk_widget_get_next_sibling (child))
        g_ptr_array_add (pending, child);
    }
  return G_SOURCE_CONTINUE;
}

void
flg_button_names_install (void)
{
  g_autoptr (GTypeClass) widget_class = g_type_class_ref (GTK_TYPE_WIDGET);

  g_signal_add_emission_hook (g_signal_lookup ("map", G_TYPE_FROM_CLASS (widget_class)), 0,
                              on_any_map, NULL, NULL);
}
