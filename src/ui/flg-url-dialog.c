#include "config.h"

#include "flg-url-dialog.h"

#include <glib/gi18n.h>

#include "flg-capture.h"
#include "flg-fetch.h"
#include "flg-job.h"
#include "flg-url.h"

struct _FlgUrlDialog
{
  AdwWindow parent_instance;

  GSettings *settings;
  FlgCapture *capture; /* NULL while the address is not valid */
  FlgJob start_job;
  FlgFileChosenFunc chosen;

  /* From the template. */
  GtkDropDown *kind;
  GtkEntry *address;
  GtkSpinButton *seconds;
  GtkCheckButton *by_hand;
  GtkLabel *requests, *status;
  GtkButton *open_button;
  GtkWidget *start_button;
};

G_DEFINE_FINAL_TYPE (FlgUrlDialog, flg_url_dialog, ADW_TYPE_WINDOW)

static const FlgCaptureKind *
get_kind (FlgUrlDialog *self)
{
  return &flg_capture_kinds[gtk_drop_down_get_selected (self->kind)];
}

static const char *
get_address (FlgUrlDialog *self)
{
  return gtk_editable_get_text (GTK_EDITABLE (self->address));
}

static void
show_status (FlgUrlDialog *self, const char *text, const char *style)
{
  gtk_label_set_text (self->status, text);
  gtk_widget_set_css_classes (GTK_WIDGET (self->status), (const char *[]){ style, NULL });
}

static char *
describe_requests (const FlgCapture *capture)
{
  g_autofree char *fetch = flg_capture_hide_credentials (capture->fetch);
  g_autofree char *start = NULL;

  if (capture->start == NULL)
    return g_strdup_printf ("GET %s", fetch);
  start = flg_capture_hide_credentials (capture->start);
  return g_strdup_printf ("GET %s\nGET %s", start, fetch);
}

static void
update (FlgUrlDialog *self)
{
  const FlgCaptureKind *kind = get_kind (self);
  gboolean has_choice = kind->timed != NULL && kind->start != NULL;
  gboolean by_hand = has_choice ? gtk_check_button_get_active (self->by_hand) : kind->start != NULL;
  guint seconds = by_hand ? 0 : gtk_spin_button_get_value_as_int (self->seconds);
  g_autofree char *requests = NULL;

  flg_job_cancel (&self->start_job);
  g_clear_pointer (&self->capture, flg_capture_free);
  self->capture = flg_capture_new (kind, get_address (self), seconds, NULL);
  requests = self->capture != NULL ? describe_requests (self->capture)
                                   : g_strdup (_ ("Enter an http or https address"));

  gtk_label_set_text (self->requests, requests);
  gtk_entry_set_placeholder_text (self->address, kind->address);
  gtk_widget_set_visible (GTK_WIDGET (self->seconds), kind->timed != NULL);
  gtk_widget_set_sensitive (GTK_WIDGET (self->seconds), !by_hand);
  gtk_widget_set_visible (GTK_WIDGET (self->by_hand), has_choice);
  gtk_widget_set_visible (self->start_button, by_hand);
  gtk_widget_set_sensitive (self->start_button, self->capture != NULL);
  gtk_button_set_label (self->open_button, by_hand ? _ ("Stop and _Open") : _ ("_Open"));
  gtk_accessible_reset_property (GTK_ACCESSIBLE (self->open_button), GTK_ACCESSIBLE_PROPERTY_LABEL);
  gtk_widget_set_sensitive (GTK_WIDGET (self->open_button), self->capture != NULL);
  gtk_window_set_default_widget (GTK_WINDOW (self),
                                 by_hand ? self->start_button : GTK_WIDGET (self->open_button));
  show_status (self, "", NULL);
}

static void
remember (FlgUrlDialog *self)
{
  g_autofree char *address = flg_capture_hide_credentials (get_address (self));

  g_settings_set (self->settings, "last-capture", "(ssub)", get_kind (self)->id, address,
                  gtk_spin_button_get_value_as_int (self->seconds),
                  gtk_check_button_get_active (self->by_hand));
}

static void
recall (FlgUrlDialog *self)
{
  g_autofree char *kind = NULL;
  g_autofree char *address = NULL;
  guint seconds;
  gboolean by_hand;

  g_settings_get (self->settings, "last-capture", "(ssub)", &kind, &address, &seconds, &by_hand);
  gtk_drop_down_set_selected (self->kind, flg_capture_find_kind (kind));
  gtk_editable_set_text (GTK_EDITABLE (self->address), address);
  gtk_spin_button_set_value (self->seconds, seconds);
  gtk_check_button_set_active (self->by_hand, by_hand);
}

static gpointer
request_start (gpointer url, GCancellable *cancellable, GError **error)
{
  guint64 size;
  g_autoptr (GInputStream) reply = flg_fetch_open (url, &size, NULL, NULL, cancellable, error);

  return reply != NULL ? g_strdup (_ ("Recording. Run your work, then stop.")) : NULL;
}

static void
on_started (gpointer data, gpointer url, gpointer status, const GError *error)
{
  FlgUrlDialog *self = data;
  g_autofree char *name = flg_url_dup_name (url);
  g_autofree char *failure = error != NULL ? g_strjoin (": ", name, error->message, NULL) : NULL;

  show_status (self, error != NULL ? failure : status, error != NULL ? "error" : "success");
  gtk_widget_set_sensitive (self->start_button, error != NULL);
  gtk_widget_set_sensitive (GTK_WIDGET (self->open_button), TRUE);
  if (error == NULL)
    {
      gtk_window_set_default_widget (GTK_WINDOW (self), GTK_WIDGET (self->open_button));
      gtk_widget_grab_focus (GTK_WIDGET (self->open_button));
    }
}

static void
on_start (FlgUrlDialog *self)
{
  static const FlgJobKind kind = { request_start, on_started, g_free, g_free };

  remember (self);
  show_status (self, _ ("Starting…"), "dim-label");
  gtk_widget_set_sensitive (self->start_button, FALSE);
  gtk_widget_set_sensitive (GTK_WIDGET (self->open_button), FALSE);
  flg_job_start (&self->start_job, &kind, self, g_strdup (self->capture->start));
}

static void
on_open (FlgUrlDialog *self)
{
  g_autoptr (GFile) file = NULL;

  gtk_spin_button_update (self->seconds);
  file = flg_url_new_file (self->capture->fetch);
  remember (self);
  self->chosen (gtk_window_get_transient_for (GTK_WINDOW (self)), file);
  gtk_window_destroy (GTK_WINDOW (self));
}

static void
flg_url_dialog_dispose (GObject *object)
{
  FlgUrlDialog *self = FLG_URL_DIALOG (object);
  gpointer inputs[] = { self->kind, self->address, self->seconds, self->by_hand };

  for (guint i = 0; i < G_N_ELEMENTS (inputs); i++)
    if (inputs[i] != NULL)
      g_signal_handlers_disconnect_by_data (inputs[i], self);
  flg_job_cancel (&self->start_job);
  g_clear_pointer (&self->capture, flg_capture_free);
  g_clear_object (&self->settings);
  gtk_widget_dispose_template (GTK_WIDGET (self), FLG_TYPE_URL_DIALOG);

  G_OBJECT_CLASS (flg_url_dialog_parent_class)->dispose (object);
}

static void
flg_url_dialog_class_init (FlgUrlDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = flg_url_dialog_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/flameglass/Flameglass/flg-url-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, FlgUrlDialog, address);
  gtk_widget_class_bind_template_child (widget_class, FlgUrlDialog, by_hand);
  gtk_widget_class_bind_template_child (widget_class, FlgUrlDialog, kind);
  gtk_widget_class_bind_template_child (widget_class, FlgUrlDialog, open_button);
  gtk_widget_class_bind_template_child (widget_class, FlgUrlDialog, requests);
  gtk_widget_class_bind_template_child (widget_class, FlgUrlDialog, seconds);
  gtk_widget_class_bind_template_child (widget_class, FlgUrlDialog, start_button);
  gtk_widget_class_bind_template_child (widget_class, FlgUrlDialog, status);
  gtk_widget_class_bind_template_callback (widget_class, on_open);
  gtk_widget_class_bind_template_callback (widget_class, on_start);
  gtk_widget_class_bind_template_callback (widget_class, update);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
flg_url_dialog_init (FlgUrlDialog *self)
{
  g_autoptr (GtkStringList) titles = gtk_string_list_new (NULL);

  gtk_widget_init_template (GTK_WIDGET (self));
  for (guint i = 0; i < flg_n_capture_kinds; i++)
    gtk_string_list_append (titles, _ (flg_capture_kinds[i].title));
  gtk_drop_down_set_model (self->kind, G_LIST_MODEL (titles));
  flg_compat_name_drop_down (self->kind);
}

void
flg_url_dialog_present (GtkWindow *parent, GSettings *settings, FlgFileChosenFunc chosen)
{
  FlgUrlDialog *self = g_object_new (FLG_TYPE_URL_DIALOG, "transient-for", parent, NULL);

  self->settings = g_object_ref (settings);
  self->chosen = chosen;
  recall (self);
  update (self);
  gtk_widget_grab_focus (GTK_WIDGET (self->address));
  gtk_window_present (GTK_WINDOW (self));
}
