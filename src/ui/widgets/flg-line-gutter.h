/* A column beside the source, with one figure of each line. */

#pragma once

#include <gtksourceview/gtksource.h>

#include "flg-lines.h"

G_BEGIN_DECLS

#define FLG_TYPE_LINE_GUTTER (flg_line_gutter_get_type ())
G_DECLARE_FINAL_TYPE (FlgLineGutter, flg_line_gutter, FLG, LINE_GUTTER, GtkSourceGutterRenderer)

FlgLineGutter *flg_line_gutter_new (FlgColumn column);

/* @lines may be NULL. */
void flg_line_gutter_set_lines (FlgLineGutter *self, FlgLines *lines);

G_END_DECLS
