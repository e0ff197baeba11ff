/* The rows of the export dialog that add, edit and remove callouts.
 *
 * Signals:
 *   changed
 *   failed (string)  a callout was not added, for this reason
 */

#pragma once

#include <adwaita.h>

#include "flg-document.h"
#include "flg-image-options.h"

G_BEGIN_DECLS

/* A list of callouts that outlives the dialog, so that each can come from a selection of its own.
 * It is good for one tree. */
GPtrArray *flg_callout_entries_new (void);
void flg_callout_entries_apply (const GPtrArray *list, FlgImageOptions *options);

#define FLG_TYPE_CALLOUT_GROUP (flg_callout_group_get_type ())
G_DECLARE_FINAL_TYPE (FlgCalloutGroup, flg_callout_group, FLG, CALLOUT_GROUP, AdwPreferencesGroup)

/* Edits @list, and offers the selection and the findings that @document has now. Call it once. */
void flg_callout_group_fill (FlgCalloutGroup *self, GPtrArray *list, FlgDocument *document);

G_END_DECLS
