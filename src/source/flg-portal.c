#include "config.h"

#include "flg-portal.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gunixfdlist.h>
#include <glib/gi18n.h>

gboolean
flg_portal_is_needed (void)
{
  return g_getenv ("FLATPAK_ID") != NULL;
}

static GUnixFDList *
open_for_reading (const char *path, GError **error)
{
  int fd = open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  int cause = errno;

  if (fd >= 0)
    return g_unix_fd_list_new_from_array (&fd, 1);

  g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (cause), g_strerror (cause));
  return NULL;
}

/* GIO's own call cannot set `ask`, and the default for the file's type could be to run it. */
static GVariant *
call_open_file (GUnixFDList *files, GError **error)
{
  g_autoptr (GDBusConnection) bus = g_bus_get_sync (G_BUS_TYPE_SESSION, NULL, error);

  if (bus == NULL)
    return NULL;
  return g_dbus_connection_call_with_unix_fd_list_sync (
      bus, "org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop",
      "org.freedesktop.portal.OpenURI", "OpenFile",
      g_variant_new_parsed ("('', handle 0, {'ask': <true>})"), G_VARIANT_TYPE ("(o)"),
      G_DBUS_CALL_FLAGS_NONE, -1, files, NULL, NULL, error);
}

gboolean
flg_portal_open_file (const char *path, GError **error)
{
  g_autoptr (GUnixFDList) files = open_for_reading (path, error);
  g_autoptr (GVariant) request = files != NULL ? call_open_file (files, error) : NULL;
  g_autofree char *name = NULL;

  if (request != NULL)
    return TRUE;

  name = g_filename_display_name (path);
  if (error != NULL && *error != NULL)
    g_dbus_error_strip_remote_error (*error);
  g_prefix_error (error, _ ("The desktop could not open “%s”: "), name);
  return FALSE;
}
