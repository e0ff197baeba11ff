#include "flg-types.h"

#include <string.h>

#include "flg-pages.h"

G_DEFINE_QUARK (flg_error, flg_error)

FlgId *
flg_ids_new (guint n_ids)
{
  return memset (g_new (FlgId, n_ids + 1), 0xff, n_ids * sizeof (FlgId));
}

gpointer
flg_new_scattered (gsize n_items, gsize item_size, guint8 fill)
{
  return memset (flg_realloc_large (NULL, n_items + 1, item_size), fill, n_items * item_size);
}

guint
flg_ids_bisect (const FlgId *ids, guint n_ids, FlgId id)
{
  guint low = 0, high = n_ids;

  while (low < high)
    {
      guint middle = low + (high - low) / 2;

      if (ids[middle] >= id)
        high = middle;
      else
        low = middle + 1;
    }
  return low;
}

gpointer
flg_copy_text (gconstpointer text, gpointer unused)
{
  return g_strdup (text);
}

int
flg_names_find (const char *const *names, const char *word)
{
  for (int i = 0; names[i] != NULL; i++)
    if (g_str_equal (names[i], word))
      return i;
  return -1;
}

gboolean
flg_fail (GError **error, FlgError code, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (FLG_ERROR, code, format, arguments));
  va_end (arguments);
  return FALSE;
}

/* GLib makes its C locale on first use, under a lock. Waiting for that lock can set errno, and
 * g_ascii_string_to_unsigned() then refuses a good number. */
void
flg_prepare_number_parsing (void)
{
  g_ascii_strtoull ("0", NULL, 10);
}
