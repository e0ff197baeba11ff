#include "config.h"

#include "flg-source-request.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "flg-finder.h"
#include "flg-lines.h"
#include "flg-paths.h"

/* Files that are unpacked or copied together get their times in any order. */
#define SAME_TIME_SECONDS 2

FlgSourceRequest *
flg_source_request_new (FlgDocument *document, GSettings *settings)
{
  const FlgSelection *selection = flg_document_get_selection (document);
  g_autoptr (GFile) folder = g_file_get_parent (flg_document_get_file (document));
  FlgSourceRequest *self = g_new0 (FlgSourceRequest, 1);

  self->forest = flg_forest_ref (flg_document_get_tree (document)->forest);
  self->frame = selection->line;
  self->level = selection->line_level;
  self->mappings = g_settings_get_value (settings, "source-paths");
  self->profile_file = g_object_ref (flg_document_get_file (document));
  self->folder = folder != NULL && g_file_is_native (folder) ? g_file_get_path (folder) : NULL;
  return self;
}

void
flg_source_request_free (gpointer data)
{
  FlgSourceRequest *self = data;

  flg_forest_unref (self->forest);
  g_variant_unref (self->mappings);
  g_object_unref (self->profile_file);
  g_free (self->folder);
  g_free (self);
}

gpointer
flg_source_request_run (gpointer data, GCancellable *cancellable, GError **error)
{
  FlgSourceRequest *self = data;

  self->place = flg_lines_find_place (self->forest, self->frame, self->level);
  if (self->place.file == NULL)
    {
      g_set_error_literal (
          error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
          _ ("The profile names no source file for this frame. Try one of its callers."));
      return NULL;
    }
  return flg_finder_find (self->forest->profile, self->place.file, self->mappings, self->folder,
                          error);
}

gboolean
flg_source_request_is_outdated (const FlgSourceRequest *self, const char *path)
{
  GStatBuf profile, source;

  return flg_paths_is_regular (self->profile_file)
         && g_stat (g_file_peek_path (self->profile_file), &profile) == 0
         && g_stat (path, &source) == 0 && source.st_mtime > profile.st_mtime + SAME_TIME_SECONDS;
}
