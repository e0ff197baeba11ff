/* Runs a script in a Julia that records it. The other half is the package's recording/script.jl. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef struct
{
  const char *julia, *script;
  const char *project;          /* (nullable) */
  const char *const *arguments; /* the script's */
  gboolean samples_run_time;
} FlgRecorderOptions;

/* Returns (transfer full) the path of the recording, which is in the empty @folder. A script that
 * fails leaves one too. */
char *flg_recorder_run (const FlgRecorderOptions *options, const char *folder,
                        gboolean *has_succeeded, GError **error);

G_END_DECLS
