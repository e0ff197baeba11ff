#include "config.h"

#include <glib/gi18n.h>

#include "flg-format.h"

FlgId
flg_format_add_stand_in (FlgBuilder *builder, const char *name)
{
  return flg_builder_add_stack (builder, FLG_NONE, flg_builder_add_named_frame (builder, name, -1));
}

guint
flg_format_add_metric (FlgBuilder *builder, const char *name, FlgUnit unit)
{
  FlgMetric metric = { flg_builder_add_string (builder, name, -1), unit };

  return flg_builder_add_metric (builder, &metric);
}

gboolean
flg_fail (GError **error, FlgError code, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (FLG_ERROR, code, format, arguments));
  va_end (arguments);
  return FALSE;
}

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

void
flg_tally_add (FlgTally *self, FlgInput *input)
{
  if (self->count++ == 0)
    self->first_line = flg_input_get_line (input);
}

void
flg_tally_warn_skipped (const FlgTally *self, FlgBuilder *builder, const char *reason)
{
  unsigned long long count = self->count, first_line = self->first_line;

  if (count > 0)
    flg_builder_warn (builder,
                      ngettext ("Skipped %llu line, at line %llu: %s",
                                "Skipped %llu lines, the first at line %llu: %s", count),
                      count, first_line, reason);
}
