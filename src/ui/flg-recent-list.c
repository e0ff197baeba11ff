#include "config.h"

#include "flg-recent-list.h"

#include <string.h>

#include "flg-paths.h"

#define MAX_ROWS 12

struct _FlgRecentList
{
  AdwBin parent_instance;

  GtkWidget *recent_files;
  GtkListBox *recent_rows;
};

G_DEFINE_FINAL_TYPE (FlgRecentList, flg_recent_list, ADW_TYPE_BIN)

void
flg_recent_list_note (GFile *file)
{
  g_autofree char *uri = g_file_get_uri (file);
  /* By id, since the file chooser notes exported images under the application's name. */
  GtkRecentData data = { .app_name = (char *) APP_ID, .app_exec = (char *) "flameglass %u" };

  /* GTK does not make the folder of its list. */
  if (!flg_paths_is_regular (file) || g_mkdir_with_parents (g_get_user_data_dir (), 0700) != 0)
    return;

  data.mime_type = g_content_type_guess (g_file_peek_path (file), NULL, 0, NULL);
  gtk_recent_manager_add_full (gtk_recent_manager_get_default (), uri, &data);
  g_free (data.mime_type);
}

static char *
describe_folder (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *shorter = NULL;
  const char *home = g_get_home_dir ();
  const char *rest = g_str_has_prefix (folder, home) ? folder + strlen (home) : NULL;

  if (rest != NULL && (*rest == '\0' || *rest == G_DIR_SEPARATOR))
    shorter = g_strconcat ("~", rest, NULL);
  return g_filename_display_name (shorter != NULL ? shorter : folder);
}

static GtkWidget *
add_label (GtkWidget *box, const char *text)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize",
                                   PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 1, NULL);

  gtk_box_append (GTK_BOX (box), label);
  return label;
}

static GtkWidget *
create_row (GFile *file)
{
  const char *path = g_file_peek_path (file);
  g_autofree char *uri = g_file_get_uri (file);
  g_autofree char *whole = g_filename_display_name (path);
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *folder = describe_folder (path);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, "tooltip-text", whole, NULL);

  add_label (box, name);
  gtk_widget_set_css_classes (add_label (box, folder),
                              (const char *[]){ "caption", "dim-label", NULL });
  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (row), "s", uri);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (row), "win.open-recent");
  return row;
}

static int
compare_newest_first (gconstpointer a, gconstpointer b)
{
  return g_date_time_compare (gtk_recent_info_get_modified ((GtkRecentInfo *) b),
                              gtk_recent_info_get_modified ((GtkRecentInfo *) a));
}

/* Release 0.1 marked its files with a group. */
static gboolean
is_ours (GtkRecentInfo *info)
{
  return gtk_recent_info_has_application (info, APP_ID) || gtk_recent_info_has_group (info, APP_ID);
}

static void
fill (FlgRecentList *self)
{
  GList *items = g_list_sort (gtk_recent_manager_get_items (gtk_recent_manager_get_default ()),
                              compare_newest_first);
  GtkListBoxRow *old;
  guint n_rows = 0;

  while ((old = gtk_list_box_get_row_at_index (self->recent_rows, 0)) != NULL)
    gtk_list_box_remove (self->recent_rows, GTK_WIDGET (old));

  for (GList *link = items; link != NULL && n_rows < MAX_ROWS; link = link->next)
    {
      g_autoptr (GFile) file = g_file_new_for_uri (gtk_recent_info_get_uri (link->data));

      if (is_ours (link->data) && flg_paths_is_regular (file))
        gtk_list_box_insert (self->recent_rows, create_row (file), (int) n_rows++);
    }
  gtk_widget_set_visible (self->recent_files, n_rows > 0);
  g_list_free_full (items, (GDestroyNotify) gtk_recent_info_unref);
}

static void
focus_newest (FlgRecentList *self)
{
  GtkListBoxRow *row = gtk_list_box_get_row_at_index (self->recent_rows, 0);

  if (row != NULL)
    gtk_widget_grab_focus (GTK_WIDGET (row));
}

static void
on_changed (FlgRecentList *self)
{
  gboolean had_focus = gtk_widget_get_focus_child (GTK_WIDGET (self)) != NULL;

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  fill (self);
  if (had_focus)
    focus_newest (self);
}

static void
flg_recent_list_map (GtkWidget *widget)
{
  fill (FLG_RECENT_LIST (widget));
  GTK_WIDGET_CLASS (flg_recent_list_parent_class)->map (widget);
  focus_newest (FLG_RECENT_LIST (widget));
}

static void
flg_recent_list_class_init (FlgRecentListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->map = flg_recent_list_map;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/flameglass/Flameglass/flg-recent-list.ui");
  gtk_widget_class_bind_template_child (widget_class, FlgRecentList, recent_files);
  gtk_widget_class_bind_template_child (widget_class, FlgRecentList, recent_rows);
}

static void
flg_recent_list_init (FlgRecentList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  fill (self);
  g_signal_connect_object (gtk_recent_manager_get_default (), "changed", G_CALLBACK (on_changed),
                           self, G_CONNECT_SWAPPED);
}
