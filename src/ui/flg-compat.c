/* The one file that is built without the version floor. */

#include "config.h"

#include "flg-compat.h"

#include <glib/gi18n.h>

void
flg_compat_get_color (GtkWidget *widget, GdkRGBA *color)
{
#if GTK_CHECK_VERSION(4, 10, 0)
  gtk_widget_get_color (widget, color);
#else
  gtk_style_context_get_color (gtk_widget_get_style_context (widget), color);
#endif
}

/* GTK 4.10 deprecates this, and has nothing in its place. */
gboolean
flg_compat_look_up_color (GtkWidget *widget, const char *name, GdkRGBA *color)
{
  G_GNUC_BEGIN_IGNORE_DEPRECATIONS
  return gtk_style_context_lookup_color (gtk_widget_get_style_context (widget), name, color);
  G_GNUC_END_IGNORE_DEPRECATIONS
}

static GtkWidget *
find_list (GtkColumnView *view)
{
  GtkWidget *list = gtk_widget_get_first_child (GTK_WIDGET (view));

  while (!GTK_IS_LIST_VIEW (list))
    list = gtk_widget_get_next_sibling (list);
  return list;
}

/* GTK 4.8 would take the first row that has a widget, which may be far out of sight. */
gboolean
flg_compat_focus_row (GtkColumnView *view)
{
  GtkWidget *best = NULL;

  for (GtkWidget *row = gtk_widget_get_first_child (find_list (view)); row != NULL;
       row = gtk_widget_get_next_sibling (row))
    if (gtk_widget_get_state_flags (row) & GTK_STATE_FLAG_SELECTED
        || (best == NULL && gtk_widget_get_child_visible (row)))
      best = row;
  if (best == NULL)
    best = gtk_widget_get_first_child (find_list (view));
  return best != NULL && gtk_widget_grab_focus (best);
}

/* No version has API for it. A title is a box of a label and an arrow. */
void
flg_compat_align_last_title (GtkColumnView *view)
{
  GtkWidget *header = gtk_widget_get_first_child (GTK_WIDGET (view));
  GtkWidget *title = gtk_widget_get_last_child (header);
  GtkWidget *box = title != NULL ? gtk_widget_get_first_child (title) : NULL;

  if (!GTK_IS_BOX (box))
    return;
  gtk_box_reorder_child_after (GTK_BOX (box), gtk_widget_get_last_child (box), NULL);
  gtk_widget_set_halign (box, GTK_ALIGN_END);
}

void
flg_compat_scroll_to_row (GtkColumnView *view, guint position)
{
#if GTK_CHECK_VERSION(4, 12, 0)
  gtk_column_view_scroll_to (view, position, NULL, GTK_LIST_SCROLL_NONE, NULL);
#else
  gtk_widget_activate_action (find_list (view), "list.scroll-to-item", "u", position);
#endif
}

static void
describe_choice (GtkDropDown *drop_down)
{
  GtkWidget *toggle = gtk_widget_get_first_child (GTK_WIDGET (drop_down));
  GtkStringObject *item = gtk_drop_down_get_selected_item (drop_down);

  gtk_accessible_update_property (GTK_ACCESSIBLE (toggle), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  item != NULL ? gtk_string_object_get_string (item) : "", -1);
}

void
flg_compat_name_drop_down (GtkDropDown *drop_down)
{
  g_autoptr (GList) labels = gtk_widget_list_mnemonic_labels (GTK_WIDGET (drop_down));
  GtkWidget *toggle = gtk_widget_get_first_child (GTK_WIDGET (drop_down));

  g_return_if_fail (labels != NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (toggle), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  gtk_label_get_text (labels->data), -1);
  g_signal_connect (drop_down, "notify::selected-item", G_CALLBACK (describe_choice), NULL);
  describe_choice (drop_down);
}

GtkWidget *
flg_compat_get_dialog (GtkWindow *window)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (GList *link = windows; link != NULL; link = link->next)
    if (gtk_window_get_transient_for (link->data) == window && gtk_widget_get_visible (link->data))
      return link->data;

#if ADW_CHECK_VERSION(1, 5, 0)
  return GTK_WIDGET (adw_application_window_get_visible_dialog (ADW_APPLICATION_WINDOW (window)));
#else
  return NULL;
#endif
}

#if ADW_CHECK_VERSION(1, 5, 0)

#define ABOUT_TYPE ADW_TYPE_ABOUT_DIALOG

static void
present_over (GtkWindow *parent, gpointer dialog)
{
  adw_dialog_present (dialog, GTK_WIDGET (parent));
}

void
flg_compat_show_page (GtkWindow *parent, AdwPreferencesPage *page)
{
  AdwDialog *dialog = adw_preferences_dialog_new ();

  adw_dialog_set_title (dialog, adw_preferences_page_get_title (page));
  adw_preferences_dialog_add (ADW_PREFERENCES_DIALOG (dialog), page);
  present_over (parent, dialog);
}

#else

#define ABOUT_TYPE ADW_TYPE_ABOUT_WINDOW
#define PAGE_WIDTH 640
#define MAX_PAGE_HEIGHT 760

static void
present_over (GtkWindow *parent, gpointer dialog)
{
  g_object_set (dialog, "transient-for", parent, "modal", TRUE, "destroy-with-parent", TRUE, NULL);
  gtk_window_present (dialog);
}

void
flg_compat_show_page (GtkWindow *parent, AdwPreferencesPage *page)
{
  int height = MIN (gtk_widget_get_height (GTK_WIDGET (parent)), MAX_PAGE_HEIGHT);
  AdwPreferencesWindow *dialog = g_object_new (
      ADW_TYPE_PREFERENCES_WINDOW, "title", adw_preferences_page_get_title (page), "search-enabled",
      FALSE, "default-width", PAGE_WIDTH, "default-height", height, NULL);

  adw_preferences_window_add (dialog, page);
  present_over (parent, dialog);
}

#endif

void
flg_compat_show_about (GtkWindow *parent, const char *first_property, ...)
{
  va_list properties;

  va_start (properties, first_property);
  present_over (parent, g_object_new_valist (ABOUT_TYPE, first_property, properties));
  va_end (properties);
}

#if ADW_CHECK_VERSION(1, 8, 0)

void
flg_compat_show_shortcuts (GtkWindow *parent, const FlgShortcut *shortcuts, guint n_shortcuts)
{
  AdwDialog *dialog = adw_shortcuts_dialog_new ();

  adw_dialog_set_title (dialog, _ ("Keyboard Shortcuts"));
  for (guint i = 0; i < n_shortcuts;)
    {
      AdwShortcutsSection *section = adw_shortcuts_section_new (shortcuts[i].title);

      for (i++; i < n_shortcuts && shortcuts[i].keys != NULL; i++)
        adw_shortcuts_section_add (section,
                                   adw_shortcuts_item_new (shortcuts[i].title, shortcuts[i].keys));
      adw_shortcuts_dialog_add (ADW_SHORTCUTS_DIALOG (dialog), section);
    }
  present_over (parent, dialog);
}

#else

static GtkWidget *
create_shortcut_row (const FlgShortcut *shortcut)
{
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", shortcut->title, NULL);
  GtkWidget *keys;

  /* GTK 4.18 deprecated it, half a year before libadwaita had a successor. */
  G_GNUC_BEGIN_IGNORE_DEPRECATIONS
  keys = gtk_shortcut_label_new (shortcut->keys);
  G_GNUC_END_IGNORE_DEPRECATIONS
  gtk_widget_set_valign (keys, GTK_ALIGN_CENTER);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), keys);
  return row;
}

/* GtkShortcutsWindow cannot scroll, and so does not fit a small screen. */
void
flg_compat_show_shortcuts (GtkWindow *parent, const FlgShortcut *shortcuts, guint n_shortcuts)
{
  AdwPreferencesPage *page =
      g_object_new (ADW_TYPE_PREFERENCES_PAGE, "title", _ ("Keyboard Shortcuts"), NULL);

  for (guint i = 0; i < n_shortcuts;)
    {
      AdwPreferencesGroup *group =
          g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", shortcuts[i].title, NULL);

      for (i++; i < n_shortcuts && shortcuts[i].keys != NULL; i++)
        adw_preferences_group_add (group, create_shortcut_row (&shortcuts[i]));
      adw_preferences_page_add (page, group);
    }
  flg_compat_show_page (parent, page);
}

#endif

typedef struct
{
  GWeakRef parent;
  FlgFileChosenFunc chosen;
  gboolean saves;
} Choice;

static void
finish_choice (Choice *choice, GFile *file)
{
  g_autoptr (GtkWindow) parent = g_weak_ref_get (&choice->parent);

  if (parent != NULL && file != NULL)
    choice->chosen (parent, file);
  g_weak_ref_clear (&choice->parent);
  g_free (choice);
}

#if GTK_CHECK_VERSION(4, 10, 0)

static void
on_file_chosen (GObject *source, GAsyncResult *result, gpointer data)
{
  GtkFileDialog *dialog = GTK_FILE_DIALOG (source);
  Choice *choice = data;
  g_autoptr (GFile) file = choice->saves ? gtk_file_dialog_save_finish (dialog, result, NULL)
                                         : gtk_file_dialog_open_finish (dialog, result, NULL);

  finish_choice (choice, file);
}

static void
show_file_dialog (GtkWindow *parent, const char *title, GFile *folder, const char *name,
                  Choice *choice)
{
  g_autoptr (GtkFileDialog) dialog = gtk_file_dialog_new ();

  gtk_file_dialog_set_title (dialog, title);
  gtk_file_dialog_set_initial_folder (dialog, folder);
  gtk_file_dialog_set_initial_name (dialog, name);
  if (choice->saves)
    gtk_file_dialog_save (dialog, parent, NULL, on_file_chosen, choice);
  else
    gtk_file_dialog_open (dialog, parent, NULL, on_file_chosen, choice);
}

#else

static void
on_file_chosen (GtkFileChooser *dialog, int response, Choice *choice)
{
  g_autoptr (GFile) file =
      response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file (dialog) : NULL;

  finish_choice (choice, file);
  g_object_unref (dialog);
}

static void
show_file_dialog (GtkWindow *parent, const char *title, GFile *folder, const char *name,
                  Choice *choice)
{
  GtkFileChooserAction action =
      choice->saves ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_OPEN;
  GtkFileChooserNative *dialog = gtk_file_chooser_native_new (title, parent, action, NULL, NULL);

  if (folder != NULL)
    gtk_file_chooser_set_current_folder (GTK_FILE_CHOOSER (dialog), folder, NULL);
  if (name != NULL)
    gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (dialog), name);
  g_signal_connect (dialog, "response", G_CALLBACK (on_file_chosen), choice);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (dialog), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (dialog));
}

#endif

void
flg_compat_choose_file (GtkWindow *parent, const char *title, GFile *folder, const char *name,
                        FlgFileChosenFunc chosen)
{
  Choice *choice = g_new (Choice, 1);

  g_weak_ref_init (&choice->parent, parent);
  choice->chosen = chosen;
  choice->saves = name != NULL;
  show_file_dialog (parent, title, folder, name, choice);
}

typedef struct
{
  GWeakRef parent;
  gboolean in_folder;
  FlgLaunchFailedFunc failed;
} Launch;

static void
on_launched (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autofree Launch *launch = data;
  g_autoptr (GtkWindow) parent = g_weak_ref_get (&launch->parent);
  g_autoptr (GError) error = NULL;

#if GTK_CHECK_VERSION(4, 10, 0)
  if (launch->in_folder)
    gtk_file_launcher_open_containing_folder_finish (GTK_FILE_LAUNCHER (source), result, &error);
  else
    gtk_file_launcher_launch_finish (GTK_FILE_LAUNCHER (source), result, &error);
  if (g_error_matches (error, GTK_DIALOG_ERROR, GTK_DIALOG_ERROR_DISMISSED))
    g_clear_error (&error);
#else
  gtk_show_uri_full_finish (GTK_WINDOW (source), result, &error);
#endif

  if (parent != NULL && error != NULL)
    launch->failed (parent, error->message);
  g_weak_ref_clear (&launch->parent);
}

void
flg_compat_launch (GtkWindow *parent, GFile *file, gboolean in_folder, FlgLaunchFailedFunc failed)
{
  Launch *launch = g_new (Launch, 1);
#if GTK_CHECK_VERSION(4, 10, 0)
  g_autoptr (GtkFileLauncher) launcher = gtk_file_launcher_new (file);
#else
  g_autoptr (GFile) folder = in_folder ? g_file_get_parent (file) : NULL;
  g_autofree char *uri = g_file_get_uri (folder != NULL ? folder : file);
#endif

  g_weak_ref_init (&launch->parent, parent);
  launch->in_folder = in_folder;
  launch->failed = failed;

#if GTK_CHECK_VERSION(4, 10, 0)
  if (in_folder)
    gtk_file_launcher_open_containing_folder (launcher, parent, NULL, on_launched, launch);
  else
    gtk_file_launcher_launch (launcher, parent, NULL, on_launched, launch);
#else
  gtk_show_uri_full (parent, uri, GDK_CURRENT_TIME, NULL, on_launched, launch);
#endif
}

typedef struct
{
  GWeakRef owner;
  GtkEditable *entry;
  FlgNameGivenFunc given;
} Question;

static void
on_response (GObject *dialog, const char *response, Question *question)
{
  g_autoptr (GtkWidget) owner = g_weak_ref_get (&question->owner);

  g_signal_handlers_disconnect_by_data (dialog, question);
  if (owner != NULL && g_str_equal (response, "save"))
    question->given (owner, gtk_editable_get_text (question->entry));
  g_weak_ref_clear (&question->owner);
  g_object_unref (question->entry);
  g_free (question);
}

void
flg_compat_ask_name (GtkWidget *owner, const char *heading, const char *body,
                     FlgNameGivenFunc given)
{
  Question *question = g_new (Question, 1);
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "activates-default", TRUE, NULL);
#if ADW_CHECK_VERSION(1, 5, 0)
  AdwAlertDialog *dialog = ADW_ALERT_DIALOG (adw_alert_dialog_new (heading, body));

  adw_alert_dialog_add_responses (dialog, "close", _ ("_Cancel"), "save", _ ("_Save"), NULL);
  adw_alert_dialog_set_response_appearance (dialog, "save", ADW_RESPONSE_SUGGESTED);
#else
  GtkWindow *parent = GTK_WINDOW (gtk_widget_get_root (owner));
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (parent, heading, body));

  adw_message_dialog_add_responses (dialog, "close", _ ("_Cancel"), "save", _ ("_Save"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "save", ADW_RESPONSE_SUGGESTED);
#endif

  g_weak_ref_init (&question->owner, owner);
  question->entry = GTK_EDITABLE (g_object_ref_sink (entry));
  question->given = given;
  gtk_accessible_update_property (GTK_ACCESSIBLE (entry), GTK_ACCESSIBLE_PROPERTY_LABEL, heading,
                                  -1);
  g_object_set (dialog, "extra-child", entry, "default-response", "save", NULL);
  g_signal_connect (dialog, "response", G_CALLBACK (on_response), question);

#if ADW_CHECK_VERSION(1, 5, 0)
  adw_dialog_set_focus (ADW_DIALOG (dialog), entry);
  adw_dialog_present (ADW_DIALOG (dialog), owner);
#else
  gtk_window_set_title (GTK_WINDOW (dialog), heading);
  gtk_window_present (GTK_WINDOW (dialog));
  gtk_widget_grab_focus (entry);
#endif
}
