#include "flg-head.h"

FlgHead
flg_head_peek (FlgInput *input)
{
  return flg_head_peek_size (input, FLG_HEAD_SIZE);
}

FlgHead
flg_head_peek_size (FlgInput *input, gsize size)
{
  FlgSlice bytes = flg_input_peek (input, size);

  /* The same head however the stream happens to deliver its bytes. */
  return (FlgHead){ { bytes.data, MIN (bytes.size, size) }, bytes.size < size };
}

gboolean
flg_head_take_line (FlgHead *head, FlgSlice *line)
{
  FlgSlice rest = head->bytes;
  gsize length = 0, used;

  while (length < rest.size && rest.data[length] != '\n' && rest.data[length] != '\r')
    length++;
  if (rest.size == 0 || (length == rest.size && !head->is_whole))
    return FALSE;

  used = MIN (length + 1, rest.size);
  if (used < rest.size && rest.data[length] == '\r' && rest.data[used] == '\n')
    used++;
  *line = (FlgSlice){ rest.data, length };
  head->bytes = (FlgSlice){ rest.data + used, rest.size - used };
  return TRUE;
}
