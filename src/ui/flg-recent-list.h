/* The profiles that were opened last, for the start page. It takes no room while there are none. */

#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

#define FLG_TYPE_RECENT_LIST (flg_recent_list_get_type ())
G_DECLARE_FINAL_TYPE (FlgRecentList, flg_recent_list, FLG, RECENT_LIST, AdwBin)

/* Only a local, regular file is noted: a pipe cannot be read again, and a URL may hold a secret. */
void flg_recent_list_note (GFile *file);

G_END_DECLS
