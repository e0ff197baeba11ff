/* The search for the selection's source, as the input of a FlgJob. */

#pragma once

#include "flg-document.h"

G_BEGIN_DECLS

typedef struct
{
  FlgForest *forest;
  FlgId frame;
  FlgLevel level;
  GVariant *mappings;
  GFile *profile_file;
  char *folder;

  FlgPlace place; /* as the profile has it, once the search has run */
} FlgSourceRequest;

/* It asks for the selection's line, unless the caller then sets @frame and @level. */
FlgSourceRequest *flg_source_request_new (FlgDocument *document, GSettings *settings);
void flg_source_request_free (gpointer self);

/* In a worker. Returns the path of the file on this machine. */
gpointer flg_source_request_run (gpointer self, GCancellable *cancellable, GError **error);

/* In a worker. Whether the file at @path was written after the profile. */
gboolean flg_source_request_is_outdated (const FlgSourceRequest *self, const char *path);

G_END_DECLS
