#include "config.h"

#include "flg-tidy-button.h"

#include <glib/gi18n.h>

#include "flg-compat.h"
#include "flg-job.h"
#include "flg-menu.h"
#include "flg-preset-suggestion.h"

struct _FlgTidyButton
{
  FlgPane parent_instance;

  GtkMenuButton *tidy_button;
  GMenu *menu, *presets;

  FlgJob job;
  GWeakRef profile;
  GHashTable *unsuited; /* (nullable): the names of the presets that are not for @profile */
};

G_DEFINE_FINAL_TYPE (FlgTidyButton, flg_tidy_button, FLG_TYPE_PANE)

static void
show_error (gpointer self, const char *message)
{
  g_signal_emit_by_name (flg_pane_get_document (self), "failed", message);
}

/* Each time the menu opens, as files may have been edited or saved from another window. */
static void
list_presets (GtkMenuButton *button, gpointer data)
{
  FlgTidyButton *self = data;
  g_autoptr (GPtrArray) problems = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  g_autoptr (GPtrArray) presets = flg_preset_load_all (problems);

  g_menu_remove_all (self->presets);
  for (guint i = 0; i < presets->len; i++)
    {
      const FlgPreset *preset = g_ptr_array_index (presets, i);

      if (self->unsuited == NULL || !g_hash_table_contains (self->unsuited, preset->name))
        flg_menu_append_choice (self->presets, preset->title, "tidy.preset", preset->name);
    }

  if (problems->len > 0)
    {
      g_autofree char *message = g_strjoinv ("\n", (char **) problems->pdata);
      g_autofree char *label = g_strdup_printf (
          ngettext ("%u Preset Cannot Be Read", "%u Presets Cannot Be Read", problems->len),
          problems->len);

      flg_menu_append_choice (self->presets, label, "tidy.explain", message);
    }
  if (gtk_menu_button_get_menu_model (button) == NULL)
    gtk_menu_button_set_menu_model (button, G_MENU_MODEL (self->menu));
}

static void
on_transform (GtkWidget *self, const char *action, GVariant *argument)
{
  flg_pane_add_transform (self, flg_names_find (flg_transform_names, action + strlen ("tidy.")),
                          g_variant_get_string (argument, NULL));
}

static void
on_explain (GtkWidget *self, const char *action, GVariant *message)
{
  show_error (self, g_variant_get_string (message, NULL));
}

static void
save_preset (GtkWidget *self, const char *title)
{
  const FlgView *view = flg_pane_get_tree (self)->view;
  g_autoptr (GError) error = NULL;

  if (flg_preset_save (title, view->transforms, &error))
    adw_toast_overlay_add_toast (
        ADW_TOAST_OVERLAY (gtk_widget_get_ancestor (self, ADW_TYPE_TOAST_OVERLAY)),
        adw_toast_new (_ ("Preset saved")));
  else
    show_error (self, error->message);
}

static void
on_save (GtkWidget *self, const char *action, GVariant *parameter)
{
  flg_compat_ask_name (self, _ ("Save as Preset"),
                       _ ("The view’s transforms join the Tidy menu under this title. A preset of "
                          "yours with the same title is replaced."),
                       save_preset);
}

static gpointer
find_unsuited (gpointer profile, GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) problems = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) presets = flg_preset_load_all (problems);
  GHashTable *names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < presets->len; i++)
    {
      const FlgPreset *preset = g_ptr_array_index (presets, i);

      if (!flg_preset_suits (preset, profile, cancellable))
        g_hash_table_add (names, g_strdup (preset->name));
    }
  return names;
}

static void
on_found (gpointer self, gpointer profile, gpointer names, const GError *error)
{
  FLG_TIDY_BUTTON (self)->unsuited = g_hash_table_ref (names);
}

static void
flg_tidy_button_tree_changed (FlgPane *pane, FlgTree *tree)
{
  static const FlgJobKind kind = { find_unsuited, on_found, g_object_unref,
                                   (GDestroyNotify) g_hash_table_unref };
  FlgTidyButton *self = FLG_TIDY_BUTTON (pane);
  g_autoptr (FlgProfile) previous = g_weak_ref_get (&self->profile);

  gtk_widget_action_set_enabled (GTK_WIDGET (pane), "tidy.save", tree->view->transforms->len > 0);
  if (previous == tree->profile)
    return;
  g_weak_ref_set (&self->profile, tree->profile);
  g_clear_pointer (&self->unsuited, g_hash_table_unref);
  flg_job_start_later (&self->job, &kind, self, g_object_ref (tree->profile));
}

static void
flg_tidy_button_describe_state (FlgPane *pane, JsonObject *state)
{
  GMenuModel *presets = G_MENU_MODEL (FLG_TIDY_BUTTON (pane)->presets);
  JsonArray *names = json_array_new ();

  for (int i = 0; i < g_menu_model_get_n_items (presets); i++)
    {
      g_autofree char *name = NULL;

      g_menu_model_get_item_attribute (presets, i, G_MENU_ATTRIBUTE_TARGET, "s", &name);
      json_array_add_string_element (names, name);
    }
  json_object_set_array_member (state, "presets", names);
}

static void
flg_tidy_button_dispose (GObject *object)
{
  FlgTidyButton *self = FLG_TIDY_BUTTON (object);

  flg_job_cancel (&self->job);
  g_weak_ref_set (&self->profile, NULL);
  g_clear_pointer (&self->unsuited, g_hash_table_unref);

  G_OBJECT_CLASS (flg_tidy_button_parent_class)->dispose (object);
}

static void
flg_tidy_button_class_init (FlgTidyButtonClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = flg_tidy_button_dispose;
  FLG_PANE_CLASS (klass)->describe_state = flg_tidy_button_describe_state;
  FLG_PANE_CLASS (klass)->tree_changed = flg_tidy_button_tree_changed;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/flameglass/Flameglass/flg-tidy-button.ui");
  gtk_widget_class_bind_template_child (widget_class, FlgTidyButton, menu);
  gtk_widget_class_bind_template_child (widget_class, FlgTidyButton, presets);
  gtk_widget_class_bind_template_child (widget_class, FlgTidyButton, tidy_button);

  gtk_widget_class_install_action (widget_class, "tidy.collapse", "s", on_transform);
  gtk_widget_class_install_action (widget_class, "tidy.min", "s", on_transform);
  gtk_widget_class_install_action (widget_class, "tidy.preset", "s", on_transform);
  gtk_widget_class_install_action (widget_class, "tidy.explain", "s", on_explain);
  gtk_widget_class_install_action (widget_class, "tidy.save", NULL, on_save);
}

static void
flg_tidy_button_init (FlgTidyButton *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (self->tidy_button, list_presets, self, NULL);
}
