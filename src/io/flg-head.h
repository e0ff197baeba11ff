/* The start of an input, by which its format is recognized. */

#pragma once

#include "flg-input.h"

G_BEGIN_DECLS

#define FLG_HEAD_SIZE ((gsize) 256 * 1024)

typedef struct
{
  FlgSlice bytes;
  gboolean is_whole;
} FlgHead;

FlgHead flg_head_peek (FlgInput *input);
FlgHead flg_head_peek_size (FlgInput *input, gsize size);

/* Takes the first line off @head, unless it may go on beyond it. */
gboolean flg_head_take_line (FlgHead *head, FlgSlice *line);

G_END_DECLS
