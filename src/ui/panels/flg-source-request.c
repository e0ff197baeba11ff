#include "config.h"

#include "flg-source-request.h"

#include <glib/gi18n.h>

#include "flg-finder.h"
#include "flg-lines.h"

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
  self->folder = folder != NULL && g_file_is_native (folder) ? g_file_get_path (folder) : NULL;
  return self;
}

void
flg_source_request_free (gpointer data)
{
  FlgSourceRequest *self = data;

  flg_forest_unref (self->forest);
  g_variant_unref (self->mappings);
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
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                           _ ("The profile names no source file for this frame"));
      return NULL;
    }
  return flg_finder_find (self->forest->profile, self->place.file, self->mappings, self->folder,
                          error);
}
