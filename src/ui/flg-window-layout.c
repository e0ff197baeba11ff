/* How the window shares its room among the panes, and keeps that for the next window. */

#include "flg-window-private.h"
#include "flg-wrap-layout.h"

/* Of the graph's column, what a page of lists or of source takes at least when it is opened. */
#define MIN_PAGE_SHARE 0.45

/* A default size gives way in a small window. One that the user left is kept, as the window's is.
 */
static int
get_pane_size (FlgWindow *self, const char *key, int largest_default)
{
  g_autoptr (GVariant) chosen = g_settings_get_user_value (self->settings, key);
  int size = g_settings_get_int (self->settings, key);

  return chosen != NULL ? size : MIN (size, largest_default);
}

/* A paned counts from its start, so the size of its end can be set only once it has a size itself.
 * That is within its allocation, which would not check the position again. */
static void
set_end_size (GtkPaned *paned, int whole, int end)
{
  int least, most;

  g_object_get (paned, "min-position", &least, "max-position", &most, NULL);
  gtk_paned_set_position (paned, CLAMP (whole - end - 1, least, most));
}

static void
on_columns_sized (FlgWindow *self, GParamSpec *pspec, GtkPaned *paned)
{
  int width = gtk_widget_get_width (GTK_WIDGET (self));

  g_signal_handlers_disconnect_by_func (paned, on_columns_sized, self);
  set_end_size (paned, width, get_pane_size (self, "sidebar-width", width * 2 / 5));
}

/* In a low window the graph needs the room more than the details do. */
static void
on_rows_sized (FlgWindow *self, GParamSpec *pspec, GtkPaned *paned)
{
  int height = gtk_widget_get_height (GTK_WIDGET (paned));

  g_signal_handlers_disconnect_by_func (paned, on_rows_sized, self);
  set_end_size (paned, height, get_pane_size (self, "details-height", height / 4));
}

static void
make_room_for_page (FlgWindow *self)
{
  GtkWidget *rows = GTK_WIDGET (self->rows);
  int position = (int) (gtk_widget_get_height (rows) * (1 - MIN_PAGE_SHARE));

  if (gtk_widget_get_mapped (rows) && position < gtk_paned_get_position (self->rows)
      && g_strcmp0 (gtk_stack_get_visible_child_name (self->detail_pages), "frame") != 0)
    gtk_paned_set_position (self->rows, position);
}

/* Each window keeps its own, and a new one starts as the last was set. */
static void
remember_visible (FlgWindow *self, const char *key, GtkWidget *pane)
{
  gtk_widget_set_visible (pane, g_settings_get_boolean (self->settings, key));
  g_settings_bind (self->settings, key, pane, "visible",
                   G_SETTINGS_BIND_SET | G_SETTINGS_BIND_NO_SENSITIVITY);
}

void
flg_window_init_layout (FlgWindow *self)
{
  gtk_widget_set_layout_manager (self->panel_tabs, flg_wrap_layout_new ());
  remember_visible (self, "sidebar", self->sidebar);
  remember_visible (self, "details", self->details);
  g_signal_connect_swapped (self->columns, "notify::max-position", G_CALLBACK (on_columns_sized),
                            self);
  g_signal_connect_swapped (self->rows, "notify::max-position", G_CALLBACK (on_rows_sized), self);
  g_signal_connect_swapped (self->detail_pages, "notify::visible-child",
                            G_CALLBACK (make_room_for_page), self);
}

void
flg_window_save_layout (FlgWindow *self)
{
  int width, height;

  gtk_window_get_default_size (GTK_WINDOW (self), &width, &height);
  g_settings_set_int (self->settings, "window-width", width);
  g_settings_set_int (self->settings, "window-height", height);
  g_settings_set_boolean (self->settings, "window-maximized",
                          gtk_window_is_maximized (GTK_WINDOW (self)));
  if (gtk_widget_get_mapped (self->sidebar))
    g_settings_set_int (self->settings, "sidebar-width", gtk_widget_get_width (self->sidebar));
  if (gtk_widget_get_mapped (self->details))
    g_settings_set_int (self->settings, "details-height", gtk_widget_get_height (self->details));
}
