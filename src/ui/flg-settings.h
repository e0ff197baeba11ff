/* Opens the settings, and ties widgets to them. */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Works even where the desktop does not know our schema. Returns NULL if that is nowhere. */
GSettings *flg_settings_open (void);

/* The position that @chooser has "selected" stands for one of @words, which must stay valid. */
void flg_settings_bind_choice (GSettings *settings, const char *key, gpointer chooser,
                               const char *const *words);

G_END_DECLS
