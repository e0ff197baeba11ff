/* The one instance, which opens a window for each file. */

#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

#define FLG_TYPE_APPLICATION (flg_application_get_type ())
G_DECLARE_FINAL_TYPE (FlgApplication, flg_application, FLG, APPLICATION, AdwApplication)

FlgApplication *flg_application_new (void);

G_END_DECLS
