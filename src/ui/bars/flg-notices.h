/* The warnings of the profile and its view, and errors, until they are dismissed. */

#pragma once

#include "flg-pane.h"

G_BEGIN_DECLS

#define FLG_TYPE_NOTICES (flg_notices_get_type ())
G_DECLARE_FINAL_TYPE (FlgNotices, flg_notices, FLG, NOTICES, FlgPane)

/* Replaces the last such error, which a new tree removes too. NULL only removes it. */
void flg_notices_show_error (FlgNotices *self, const char *message);

/* These errors stay through reloads and changes of the view, as they mean that work is not saved.
 */
void flg_notices_add_write_error (FlgNotices *self, const char *message);
void flg_notices_clear_write_errors (FlgNotices *self);

G_END_DECLS
