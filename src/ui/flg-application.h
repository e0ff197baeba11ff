/* The one instance, which opens a window for each file. */

#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

#define FLG_TYPE_APPLICATION (flg_application_get_type ())
G_DECLARE_FINAL_TYPE (FlgApplication, flg_application, FLG, APPLICATION, AdwApplication)

FlgApplication *flg_application_new (void);

/* Presents the window that has @file, or else opens it in an empty one: @preferred, if that is
 * empty. @preferred may be NULL. */
void flg_application_show_file (FlgApplication *self, GFile *file, GtkWindow *preferred);

G_END_DECLS
