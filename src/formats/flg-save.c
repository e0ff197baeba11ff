#include "flg-save.h"

#define GZIP_SUFFIX ".gz"

const FlgWriter *const flg_writers[] = { &flg_writer_native, NULL };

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

gboolean
flg_save_file (const FlgProfile *profile, const FlgWriter *writer, GFile *file,
               GCancellable *cancellable, GError **error)
{
  g_autofree char *uri = g_file_get_uri (file);
  g_autoptr (FlgOutput) output = flg_output_new (file, has_suffix (uri, GZIP_SUFFIX), cancellable);

  writer->write (profile, output);
  return flg_output_commit (output, error);
}
