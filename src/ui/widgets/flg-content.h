/* What every table puts in its cells, so that they all read alike. */

#pragma once

#include "flg-cell.h"
#include "flg-table.h"

G_BEGIN_DECLS

/* The widths of columns, in characters. */
#define FLG_WEIGHT_CHARS 7
#define FLG_CHANGE_CHARS 8
#define FLG_SHARE_CHARS 6
#define FLG_COUNT_CHARS 6

char *flg_content_format_figure (const FlgMetric *metric, FlgColumn column, gint64 value);

/* Describes @value of @column. Its bar is full at @largest, and there is none if that is 0. */
void flg_content_set_figure (const FlgMetric *metric, FlgColumn column, gint64 value,
                             gint64 largest, FlgCellContent *content);

/* Describes a frame by its name and its place. */
void flg_content_set_frame (const FlgProfile *profile, FlgId frame, FlgLevel level,
                            FlgCellContent *content);

/* Puts "new" or "gone" before the note of a row that only one side of a comparison has. */
void flg_content_note_presence (gboolean is_in_base, gboolean is_in_profile,
                                FlgCellContent *content);

G_END_DECLS
