#include "flg-status-line.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include "flg-signature.h"

#define SAVE_CURSOR "\0337"
#define RESTORE_CURSOR "\0338"
/* Down and up again in the same column, which scrolls if the cursor was in the last row. */
#define MAKE_ROOM "\033D\033[A"
#define SCROLL_ROWS_UP_TO "\033[1;%ur"
#define SCROLL_ALL_ROWS "\033[r"
#define ERASE_ROW "\033[%u;1H\033[m\033[K"

void
flg_status_line_show (FlgStatusLine *self, const char *text)
{
  g_autofree char *fitted = NULL;
  struct winsize size;

  if (ioctl (STDERR_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_row < 3 || size.ws_col < 2
      || g_strcmp0 (g_getenv ("TERM"), "dumb") == 0)
    return;

  if (self->n_rows != size.ws_row)
    g_printerr (SAVE_CURSOR SCROLL_ALL_ROWS RESTORE_CURSOR
                "\033[J" MAKE_ROOM SAVE_CURSOR SCROLL_ROWS_UP_TO RESTORE_CURSOR,
                size.ws_row - 1U);
  self->n_rows = size.ws_row;

  /* One write, so that the other program's output cannot land in this row. */
  fitted = flg_signature_fold (text, size.ws_col - 1U);
  g_printerr (SAVE_CURSOR ERASE_ROW "%s" RESTORE_CURSOR, self->n_rows, fitted);
}

void
flg_status_line_clear (FlgStatusLine *self)
{
  if (self->n_rows > 0)
    g_printerr (SAVE_CURSOR SCROLL_ALL_ROWS ERASE_ROW RESTORE_CURSOR, self->n_rows);
  self->n_rows = 0;
}
