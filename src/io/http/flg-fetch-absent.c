/* Takes the place of flg-fetch.c in a build without libsoup. */

#include "config.h"

#include <glib/gi18n.h>

#include "flg-fetch.h"

GInputStream *
flg_fetch_open (const char *url, guint64 *size, FlgProgressFunc progress, gpointer user_data,
                GCancellable *cancellable, GError **error)
{
  *size = 0;
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                       _ ("Flameglass was built without libsoup 3, so it cannot open URLs; "
                          "download the profile, and open the file"));
  return NULL;
}
