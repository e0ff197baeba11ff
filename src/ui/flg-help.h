/* A short guide inside the program, which needs no network and no help viewer. */

#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

AdwPreferencesPage *flg_help_new (void);

G_END_DECLS
