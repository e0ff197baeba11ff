#include "config.h"

#include "flg-limits.h"

#include <glib/gi18n.h>

#define SPARE_BYTES (32 << 20)

/* Less than this comes out of what was left to spare. */
#define FEW_BYTES (1 << 20)

/* The limit takes gigabytes to reach, which a small or shared machine may not have. */
guint
flg_limits_get_max_rows (void)
{
  const char *text = g_getenv ("FLAMEGLASS_MAX_NODES");
  guint64 limit;

  return text != NULL && g_ascii_string_to_unsigned (text, 10, 1, FLG_MAX_ROWS, &limit, NULL)
             ? limit
             : FLG_MAX_ROWS;
}

/* Memory that is never written costs no time. */
gboolean
flg_limits_has_memory (guint64 n_bytes)
{
  g_autofree gpointer trial = NULL;

  if (n_bytes < FEW_BYTES)
    return TRUE;
  trial = g_try_malloc (MIN (n_bytes + SPARE_BYTES, G_MAXSSIZE));
  return trial != NULL;
}

gboolean
flg_limits_check_view (guint64 n_bytes, GError **error)
{
  return flg_limits_has_memory (n_bytes)
         || flg_fail (error, FLG_ERROR_LIMIT,
                      _ ("this view needs more memory than is free; focus on a frame, or choose "
                         "fewer threads or a shorter range"));
}
