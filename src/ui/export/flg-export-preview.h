/* Shows the picture that an export makes, with its size and its alt text, or its Markdown, or what
 * its file will hold, or why there is none. */

#pragma once

#include <adwaita.h>

#include "flg-export.h"

G_BEGIN_DECLS

#define FLG_TYPE_EXPORT_PREVIEW (flg_export_preview_get_type ())
G_DECLARE_FINAL_TYPE (FlgExportPreview, flg_export_preview, FLG, EXPORT_PREVIEW, AdwBin)

/* Takes @export. The old picture stays until the new one is drawn. */
void flg_export_preview_show (FlgExportPreview *self, FlgExport *export);

G_END_DECLS
