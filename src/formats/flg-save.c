#include "config.h"

#include "flg-save.h"

#include <glib/gi18n.h>

#define GZIP_SUFFIX ".gz"

const FlgWriter *const flg_writers[] = { &flg_writer_flameglass, &flg_writer_folded,
                                         &flg_writer_pprof, &flg_writer_speedscope, NULL };

static gboolean
has_suffix (const char *path, const char *suffix)
{
  g_autofree char *lower = g_ascii_strdown (path, -1);

  return g_str_has_suffix (lower, suffix);
}

const FlgWriter *
flg_writer_find_by_name (const char *name)
{
  for (guint i = 0; flg_writers[i] != NULL; i++)
    if (g_str_equal (flg_writers[i]->name, name))
      return flg_writers[i];
  return NULL;
}

const FlgWriter *
flg_writer_find_by_suffix (const char *path)
{
  for (guint i = 0; flg_writers[i] != NULL; i++)
    {
      g_autofree char *gzipped = g_strconcat (flg_writers[i]->suffix, GZIP_SUFFIX, NULL);

      if (has_suffix (path, flg_writers[i]->suffix) || has_suffix (path, gzipped))
        return flg_writers[i];
    }
  return NULL;
}

char *
flg_writer_list_suffixes (void)
{
  GString *list = g_string_new (NULL);

  for (guint i = 0; flg_writers[i] != NULL; i++)
    g_string_append_printf (list, "%s%s", i > 0 ? ", " : "", flg_writers[i]->suffix);
  return g_string_free (list, FALSE);
}

/* Rounding or dropping a weight would save wrong numbers. */
static gboolean
check_weights (const FlgProfile *profile, const FlgWriter *writer, GFile *file, GError **error)
{
  const gint64 *weights = profile->samples.weights[profile->default_metric];
  g_autofree char *name = g_file_get_parse_name (file);
  gboolean has_negatives = FALSE;

  for (guint i = 0; i < profile->samples.n_rows; i++)
    has_negatives |= weights[i] < 0;

  if (has_negatives && !(writer->flags & FLG_WRITES_NEGATIVES))
    g_set_error (error, FLG_ERROR, FLG_ERROR_INVALID,
                 _ ("%s: the %s format cannot hold negative weights"), name, writer->name);
  else if (profile->metrics[profile->default_metric].decimals > 0
           && !(writer->flags & FLG_WRITES_FRACTIONS))
    g_set_error (error, FLG_ERROR, FLG_ERROR_INVALID,
                 _ ("%s: the %s format cannot hold fractional weights"), name, writer->name);
  else
    return TRUE;
  return FALSE;
}

gboolean
flg_save_file (const FlgProfile *profile, const FlgWriter *writer, GFile *file,
               GCancellable *cancellable, GError **error)
{
  g_autofree char *uri = g_file_get_uri (file);
  g_autoptr (FlgOutput) output = NULL;

  if (!check_weights (profile, writer, file, error))
    return FALSE;

  output = flg_output_new (file, writer->flags & FLG_WRITES_GZIP || has_suffix (uri, GZIP_SUFFIX),
                           cancellable);
  writer->write (profile, output);
  return flg_output_commit (output, error);
}
