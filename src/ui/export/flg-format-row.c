#include "config.h"

#include "flg-format-row.h"

#include <glib/gi18n.h>

#include "flg-settings.h"

#define PURPOSE_CHARS 44

const FlgExporter *
flg_format_row_get_exporter (AdwComboRow *row)
{
  return &flg_exporters[adw_combo_row_get_selected (row)];
}

static void
set_up_choice (GtkListItemFactory *factory, GtkListItem *item)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *purpose = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "width-chars", PURPOSE_CHARS,
                                     "max-width-chars", PURPOSE_CHARS, "wrap", TRUE, NULL);

  gtk_widget_set_css_classes (purpose, (const char *[]){ "caption", "dim-label", NULL });
  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, NULL));
  gtk_box_append (GTK_BOX (box), purpose);
  gtk_list_item_set_child (item, box);
}

static void
bind_choice (GtkListItemFactory *factory, GtkListItem *item)
{
  const FlgExporter *exporter = &flg_exporters[gtk_list_item_get_position (item)];
  GtkWidget *box = gtk_list_item_get_child (item);
  g_autofree char *title = g_strdup_printf ("%s (%s)", _ (exporter->title), exporter->suffix);

  gtk_label_set_text (GTK_LABEL (gtk_widget_get_first_child (box)), title);
  gtk_label_set_text (GTK_LABEL (gtk_widget_get_last_child (box)), _ (exporter->purpose));
}

void
flg_format_row_fill (AdwComboRow *row, GSettings *settings)
{
  static GStrv names;
  g_autoptr (GtkStringList) titles = gtk_string_list_new (NULL);
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();

  if (names == NULL)
    names = flg_exporter_list_names (FLG_EXPORTER_ANY);
  for (const FlgExporter *each = flg_exporters; each->name != NULL; each++)
    gtk_string_list_append (titles, _ (each->title));

  g_signal_connect (factory, "setup", G_CALLBACK (set_up_choice), NULL);
  g_signal_connect (factory, "bind", G_CALLBACK (bind_choice), NULL);
  gtk_widget_add_css_class (GTK_WIDGET (row), "format-row");
  adw_combo_row_set_model (row, G_LIST_MODEL (titles));
  adw_combo_row_set_list_factory (row, factory);
  flg_settings_bind_choice (settings, "export-format", row, (const char *const *) names);
}
