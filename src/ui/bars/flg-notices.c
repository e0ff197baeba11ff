#include "config.h"

#include "flg-notices.h"
#include "flg-prose.h"

#include <glib/gi18n.h>

#define MAX_HEIGHT 120

struct _FlgNotices
{
  FlgPane parent_instance;

  GtkBox *box;
  GWeakRef profile;
  GHashTable *dismissed; /* texts, which stay away for as long as the profile is open */
  GtkWidget *error;
  GPtrArray *write_errors; /* their notices, which outlast a new tree */
};

G_DEFINE_FINAL_TYPE (FlgNotices, flg_notices, FLG_TYPE_PANE)

static void
remove_notice (FlgNotices *self, GtkWidget *notice)
{
  if (notice == self->error)
    self->error = NULL;
  g_ptr_array_remove (self->write_errors, notice);
  gtk_box_remove (self->box, notice);
  gtk_widget_set_visible (GTK_WIDGET (self),
                          gtk_widget_get_first_child (GTK_WIDGET (self->box)) != NULL);
}

static const char *
get_text (GtkWidget *notice)
{
  return gtk_label_get_text (
      GTK_LABEL (gtk_widget_get_prev_sibling (gtk_widget_get_last_child (notice))));
}

static void
on_dismiss (FlgNotices *self, GtkWidget *button)
{
  GtkWidget *notice = gtk_widget_get_parent (button);

  g_hash_table_add (self->dismissed, g_strdup (get_text (notice)));
  remove_notice (self, notice);
}

static GtkWidget *
new_notice (FlgNotices *self, const char *text, const char *severity)
{
  g_autofree char *icon = g_strdup_printf ("dialog-%s-symbolic", severity);
  GtkWidget *notice =
      g_object_new (GTK_TYPE_BOX, "spacing", 9, "accessible-role", GTK_ACCESSIBLE_ROLE_ALERT,
                    "css-classes", (const char *[]){ "notice", severity, NULL }, NULL);
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "selectable",
                    TRUE, "can-focus", FALSE, "xalign", 0.0, "hexpand", TRUE, NULL);
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "icon-name", "window-close-symbolic", "has-frame", FALSE,
                    "valign", GTK_ALIGN_CENTER, "tooltip-text", _ ("Dismiss"), NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Dismiss"), -1);
  gtk_box_append (GTK_BOX (notice), gtk_image_new_from_icon_name (icon));
  flg_prose_set_text (GTK_LABEL (label), text);
  gtk_box_append (GTK_BOX (notice), label);
  gtk_box_append (GTK_BOX (notice), button);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_dismiss), self);
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  return notice;
}

void
flg_notices_show_error (FlgNotices *self, const char *message)
{
  if (self->error != NULL)
    remove_notice (self, self->error);
  if (message == NULL)
    return;
  self->error = new_notice (self, message, "error");
  gtk_box_prepend (self->box, self->error);
}

void
flg_notices_add_write_error (FlgNotices *self, const char *message)
{
  GtkWidget *notice = new_notice (self, message, "error");

  g_ptr_array_add (self->write_errors, notice);
  gtk_box_prepend (self->box, notice);
}

void
flg_notices_clear_write_errors (FlgNotices *self)
{
  while (self->write_errors->len > 0)
    remove_notice (self, self->write_errors->pdata[0]);
}

static void
add_warnings (FlgNotices *self, const GPtrArray *warnings)
{
  for (guint i = 0; i < warnings->len; i++)
    if (!g_hash_table_contains (self->dismissed, g_ptr_array_index (warnings, i)))
      gtk_box_append (self->box, new_notice (self, g_ptr_array_index (warnings, i), "warning"));
}

static void
flg_notices_tree_changed (FlgPane *pane, FlgTree *tree)
{
  FlgNotices *self = FLG_NOTICES (pane);
  g_autoptr (FlgProfile) previous = g_weak_ref_get (&self->profile);
  GtkWidget *next = gtk_widget_get_first_child (GTK_WIDGET (self->box));

  if (previous != tree->profile)
    g_hash_table_remove_all (self->dismissed);
  g_weak_ref_set (&self->profile, tree->profile);

  while (next != NULL)
    {
      GtkWidget *notice = next;

      next = gtk_widget_get_next_sibling (notice);
      if (!g_ptr_array_find (self->write_errors, notice, NULL))
        remove_notice (self, notice);
    }
  add_warnings (self, tree->profile->warnings);
  add_warnings (self, tree->warnings);
}

static void
flg_notices_finalize (GObject *object)
{
  FlgNotices *self = FLG_NOTICES (object);

  g_weak_ref_clear (&self->profile);
  g_hash_table_unref (self->dismissed);
  g_ptr_array_unref (self->write_errors);

  G_OBJECT_CLASS (flg_notices_parent_class)->finalize (object);
}

static void
flg_notices_describe_state (FlgPane *pane, JsonObject *state)
{
  GtkWidget *top = gtk_widget_get_first_child (GTK_WIDGET (FLG_NOTICES (pane)->box));
  gboolean is_error = top != NULL && gtk_widget_has_css_class (top, "error");

  json_object_set_string_member (state, "error", is_error ? get_text (top) : NULL);
}

static void
flg_notices_class_init (FlgNoticesClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = flg_notices_finalize;
  FLG_PANE_CLASS (klass)->describe_state = flg_notices_describe_state;
  FLG_PANE_CLASS (klass)->tree_changed = flg_notices_tree_changed;
}

static GtkSizeRequestMode
get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

/* A scrolled window asks for the height of unwrapped text, which would clip a long message. */
static void
measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
         int *minimum_baseline, int *natural_baseline)
{
  gtk_widget_measure (adw_bin_get_child (ADW_BIN (widget)), orientation, -1, minimum, natural, NULL,
                      NULL);
  if (orientation == GTK_ORIENTATION_VERTICAL)
    {
      gtk_widget_measure (GTK_WIDGET (FLG_NOTICES (widget)->box), orientation, for_size, NULL,
                          natural, NULL, NULL);
      *natural = MAX (MIN (*natural, MAX_HEIGHT), *minimum);
    }
}

static void
allocate (GtkWidget *widget, int width, int height, int baseline)
{
  gtk_widget_allocate (adw_bin_get_child (ADW_BIN (widget)), width, height, baseline, NULL);
}

static void
flg_notices_init (FlgNotices *self)
{
  self->dismissed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->write_errors = g_ptr_array_new ();
  self->box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));
  adw_bin_set_child (ADW_BIN (self), g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->box,
                                                   "hscrollbar-policy", GTK_POLICY_NEVER,
                                                   "vscrollbar-policy", GTK_POLICY_EXTERNAL, NULL));
  gtk_widget_set_layout_manager (GTK_WIDGET (self),
                                 gtk_custom_layout_new (get_request_mode, measure, allocate));
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}
