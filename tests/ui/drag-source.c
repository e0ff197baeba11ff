/* A window from which the file on the command line can be dragged, as from a file manager. */

#include <gtk/gtk.h>

int
main (int argc, char **argv)
{
  g_autoptr (GFile) file = NULL;
  g_autoptr (GdkContentProvider) content = NULL;
  GtkWidget *window;
  GtkDragSource *source;

  g_return_val_if_fail (argc == 2, 1);

  gtk_init ();
  file = g_file_new_for_commandline_arg (argv[1]);
  content = gdk_content_provider_new_typed (G_TYPE_FILE, file);
  source = g_object_new (GTK_TYPE_DRAG_SOURCE, "content", content, NULL);
  window = g_object_new (GTK_TYPE_WINDOW, "title", "Drag source", "decorated", FALSE,
                         "default-width", 100, "default-height", 100, NULL);
  gtk_widget_add_controller (window, GTK_EVENT_CONTROLLER (source));
  gtk_window_present (GTK_WINDOW (window));

  for (;;)
    g_main_context_iteration (NULL, TRUE);
}
