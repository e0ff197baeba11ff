#include "config.h"

#include "flg-preferences.h"

#include <glib/gi18n.h>

#include "flg-painter.h"
#include "flg-settings.h"

#define MAPPINGS "source-paths"

struct _FlgPreferences
{
  AdwPreferencesPage parent_instance;

  GSettings *settings;

  /* From the template. */
  GtkWidget *color_scheme, *labels, *icicle, *reload, *editor, *add_mapping;
  GtkEditable *recorded_folder, *local_folder;
  GtkListBox *mappings;
};

G_DEFINE_FINAL_TYPE (FlgPreferences, flg_preferences, ADW_TYPE_PREFERENCES_PAGE)

/* In the order of the template's list. */
static const char *const color_schemes[] = { "default", "force-light", "force-dark", NULL };

/* Stores the mappings without that of @recorded, and with a new one first if @local is given. */
static void
replace_mapping (FlgPreferences *self, const char *recorded, const char *local)
{
  g_autoptr (GVariantIter) old = NULL;
  GVariantBuilder builder;
  const char *from, *to;

  g_variant_builder_init (&builder, G_VARIANT_TYPE ("a(ss)"));
  if (local != NULL)
    g_variant_builder_add (&builder, "(ss)", recorded, local);
  g_settings_get (self->settings, MAPPINGS, "a(ss)", &old);
  while (g_variant_iter_next (old, "(&s&s)", &from, &to))
    if (!g_str_equal (from, recorded))
      g_variant_builder_add (&builder, "(ss)", from, to);
  g_settings_set_value (self->settings, MAPPINGS, g_variant_builder_end (&builder));
}

static void
on_folders_changed (FlgPreferences *self)
{
  gtk_widget_set_sensitive (self->add_mapping,
                            *gtk_editable_get_text (self->recorded_folder) != '\0'
                                && *gtk_editable_get_text (self->local_folder) != '\0');
}

static void
on_add_mapping (FlgPreferences *self)
{
  if (!gtk_widget_get_sensitive (self->add_mapping))
    return;

  replace_mapping (self, gtk_editable_get_text (self->recorded_folder),
                   gtk_editable_get_text (self->local_folder));
  gtk_widget_grab_focus (GTK_WIDGET (self->recorded_folder));
  gtk_editable_set_text (self->recorded_folder, "");
  gtk_editable_set_text (self->local_folder, "");
}

static void
on_remove_mapping (GtkWidget *widget, const char *action, GVariant *recorded)
{
  FlgPreferences *self = FLG_PREFERENCES (widget);

  gtk_widget_grab_focus (GTK_WIDGET (self->recorded_folder));
  replace_mapping (self, g_variant_get_string (recorded, NULL), NULL);
}

static GtkWidget *
create_mapping_row (const char *recorded, const char *local)
{
  g_autofree char *title = g_markup_escape_text (recorded, -1);
  g_autofree char *subtitle = g_markup_escape_text (local, -1);
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", title, "subtitle", subtitle,
                                 "focusable", FALSE, NULL);
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "icon-name", "user-trash-symbolic", "tooltip-text",
                    _ ("Remove Mapping"), "has-frame", FALSE, "valign", GTK_ALIGN_CENTER, NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Remove Mapping"), -1);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", recorded);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "preferences.remove-mapping");
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), button);
  return row;
}

static void
show_mappings (FlgPreferences *self)
{
  g_autoptr (GVariantIter) mappings = NULL;
  const char *recorded, *local;
  GtkListBoxRow *old;

  while ((old = gtk_list_box_get_row_at_index (self->mappings, 0)) != NULL)
    gtk_list_box_remove (self->mappings, GTK_WIDGET (old));

  g_settings_get (self->settings, MAPPINGS, "a(ss)", &mappings);
  gtk_widget_set_visible (GTK_WIDGET (self->mappings), g_variant_iter_n_children (mappings) > 0);
  while (g_variant_iter_next (mappings, "(&s&s)", &recorded, &local))
    gtk_list_box_append (self->mappings, create_mapping_row (recorded, local));
}

static void
flg_preferences_dispose (GObject *object)
{
  FlgPreferences *self = FLG_PREFERENCES (object);

  if (self->settings != NULL)
    g_signal_handlers_disconnect_by_data (self->settings, self);
  g_clear_object (&self->settings);

  G_OBJECT_CLASS (flg_preferences_parent_class)->dispose (object);
}

static void
flg_preferences_class_init (FlgPreferencesClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = flg_preferences_dispose;

  gtk_widget_class_install_action (widget_class, "preferences.remove-mapping", "s",
                                   on_remove_mapping);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/flameglass/Flameglass/flg-preferences.ui");
  gtk_widget_class_bind_template_child (widget_class, FlgPreferences, add_mapping);
  gtk_widget_class_bind_template_child (widget_class, FlgPreferences, color_scheme);
  gtk_widget_class_bind_template_child (widget_class, FlgPreferences, editor);
  gtk_widget_class_bind_template_child (widget_class, FlgPreferences, icicle);
  gtk_widget_class_bind_template_child (widget_class, FlgPreferences, labels);
  gtk_widget_class_bind_template_child (widget_class, FlgPreferences, local_folder);
  gtk_widget_class_bind_template_child (widget_class, FlgPreferences, mappings);
  gtk_widget_class_bind_template_child (widget_class, FlgPreferences, recorded_folder);
  gtk_widget_class_bind_template_child (widget_class, FlgPreferences, reload);
  gtk_widget_class_bind_template_callback (widget_class, on_add_mapping);
  gtk_widget_class_bind_template_callback (widget_class, on_folders_changed);
}

static void
flg_preferences_init (FlgPreferences *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

AdwPreferencesPage *
flg_preferences_new (GSettings *settings)
{
  FlgPreferences *self = g_object_new (FLG_TYPE_PREFERENCES, NULL);

  self->settings = g_object_ref (settings);
  flg_settings_bind_choice (settings, "color-scheme", self->color_scheme, color_schemes);
  flg_settings_bind_choice (settings, "labels", self->labels, flg_labels_names);
  g_settings_bind (settings, "icicle", self->icicle, "active", G_SETTINGS_BIND_DEFAULT);
  g_settings_bind (settings, "reload-on-change", self->reload, "active", G_SETTINGS_BIND_DEFAULT);
  g_settings_bind (settings, "editor", self->editor, "text", G_SETTINGS_BIND_DEFAULT);
  g_signal_connect_swapped (settings, "changed::" MAPPINGS, G_CALLBACK (show_mappings), self);
  show_mappings (self);
  return ADW_PREFERENCES_PAGE (self);
}
