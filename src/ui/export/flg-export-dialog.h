/* Chooses a format and what goes into it, beside a preview, and saves or copies it. */

#pragma once

#include <adwaita.h>

#include "flg-export.h"

G_BEGIN_DECLS

#define FLG_TYPE_EXPORT_DIALOG (flg_export_dialog_get_type ())
G_DECLARE_FINAL_TYPE (FlgExportDialog, flg_export_dialog, FLG, EXPORT_DIALOG, AdwWindow)

/* Takes @screen, which is an export of what is on screen, and edits @callouts. */
FlgExportDialog *flg_export_dialog_new (GtkWindow *parent, FlgDocument *document,
                                        GSettings *settings, FlgExport *screen,
                                        GPtrArray *callouts);

G_END_DECLS
