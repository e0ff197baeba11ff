/* A column beside the source, with the self or the total weight of each line. */

#pragma once

#include <gtksourceview/gtksource.h>

#include "flg-lines.h"

G_BEGIN_DECLS

#define FLG_TYPE_LINE_GUTTER (flg_line_gutter_get_type ())
G_DECLARE_FINAL_TYPE (FlgLineGutter, flg_line_gutter, FLG, LINE_GUTTER, GtkSourceGutterRenderer)

FlgLineGutter *flg_line_gutter_new (gboolean shows_total);

/* @lines may be NULL. */
void flg_line_gutter_set_lines (FlgLineGutter *self, FlgLines *lines);

G_END_DECLS
