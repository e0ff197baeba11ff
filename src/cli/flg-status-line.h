/* The terminal's last row, kept apart so that another program can print above it. Nothing is drawn
 * unless standard error is a terminal. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef struct
{
  guint n_rows; /* of the terminal when its last was taken; 0 before */
} FlgStatusLine;

void flg_status_line_show (FlgStatusLine *self, const char *text);

/* Erases the text, and gives the row back. */
void flg_status_line_clear (FlgStatusLine *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FlgStatusLine, flg_status_line_clear)

G_END_DECLS
