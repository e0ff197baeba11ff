/* The page of preferences. Each change takes effect at once. */

#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

#define FLG_TYPE_PREFERENCES (flg_preferences_get_type ())
G_DECLARE_FINAL_TYPE (FlgPreferences, flg_preferences, FLG, PREFERENCES, AdwPreferencesPage)

AdwPreferencesPage *flg_preferences_new (GSettings *settings);

G_END_DECLS
