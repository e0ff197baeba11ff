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

void
flg_compat_scroll_to_row (GtkColumnView *view, guint position)
{
#if GTK_CHECK_VERSION(4, 12, 0)
  gtk_column_view_scroll_to (view, position, NULL, GTK_LIST_SCROLL_NONE, NULL);
#else
  GtkWidget *list = gtk_widget_get_first_child (GTK_WIDGET (view));

  while (!GTK_IS_LIST_VIEW (list))
    list = gtk_widget_get_next_sibling (list);
  gtk_widget_activate_action (list, "list.scroll-to-item", "u", position);
#endif
}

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
