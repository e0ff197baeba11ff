/* The warnings of the profile and its view, and the last error, until they are dismissed. */

#pragma once

#include "flg-pane.h"

G_BEGIN_DECLS

#define FLG_TYPE_NOTICES (flg_notices_get_type ())
G_DECLARE_FINAL_TYPE (FlgNotices, flg_notices, FLG, NOTICES, FlgPane)

/* Replaces the last error. NULL only removes that. */
void flg_notices_show_error (FlgNotices *self, const char *message);

G_END_DECLS
