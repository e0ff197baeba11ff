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
  char *folder;

  FlgPlace place; /* as the profile has it, once the search has run */
} FlgSourceRequest;

/* It asks for the selection's line, unless the caller then sets @frame and @level. */
FlgSourceRequest *flg_source_request_new (FlgDocument *document, GSettings *settings);
void flg_source_request_free (gpointer self);

/* In a worker. Returns the path of the file on this machine. */
gpointer flg_source_request_run (gpointer self, GCancellable *cancellable, GError **error);

G_END_DECLS
