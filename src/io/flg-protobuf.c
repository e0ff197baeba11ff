#include "flg-protobuf.h"

#include <string.h>

enum
{
  WIRE_VARINT = 0,
  WIRE_FIXED64 = 1,
  WIRE_BYTES = 2,
  WIRE_FIXED32 = 5,
};

static gboolean
give_up (FlgProtobuf *self)
{
  self->broken = TRUE;
  return FALSE;
}

static inline gboolean
skip (FlgProtobuf *self, guint64 size)
{
  if (size > self->rest.size)
    return give_up (self);
  self->rest.data += size;
  self->rest.size -= size;
  return TRUE;
}

static inline gboolean
read_varint (FlgProtobuf *self, guint64 *value)
{
  const guint8 *bytes = (const guint8 *) self->rest.data;

  *value = 0;
  for (gsize i = 0; i < self->rest.size && 7 * i < 64; i++)
    {
      *value |= (guint64) (bytes[i] & 0x7f) << (7 * i);
      if (bytes[i] < 0x80)
        return skip (self, i + 1);
    }
  return give_up (self);
}

static gboolean
read_fixed (FlgProtobuf *self, gsize size, guint64 *value)
{
  guint64 bytes = 0;

  memcpy (&bytes, self->rest.data, MIN (size, self->rest.size));
  *value = GUINT64_FROM_LE (bytes);
  return skip (self, size);
}

gboolean
flg_protobuf_read_header (FlgProtobuf *self, FlgProtobufField *field)
{
  guint64 tag;

  if (self->broken || self->rest.size == 0 || !read_varint (self, &tag))
    return FALSE;
  *field = (FlgProtobufField){ .number = tag >> 3, .has_bytes = (tag & 7) == WIRE_BYTES };
  if (field->number == 0)
    return give_up (self);

  switch (tag & 7)
    {
    case WIRE_VARINT:
    case WIRE_BYTES:
      return read_varint (self, &field->value);
    case WIRE_FIXED64:
      return read_fixed (self, 8, &field->value);
    case WIRE_FIXED32:
      return read_fixed (self, 4, &field->value);
    default:
      return give_up (self);
    }
}

gboolean
flg_protobuf_read_field (FlgProtobuf *self, FlgProtobufField *field)
{
  if (!flg_protobuf_read_header (self, field))
    return FALSE;
  field->bytes = (FlgSlice){ self->rest.data, field->has_bytes ? field->value : 0 };
  return !field->has_bytes || skip (self, field->value);
}

gboolean
flg_protobuf_append_numbers (const FlgProtobufField *field, GArray *numbers)
{
  FlgProtobuf packed = { field->bytes };
  guint n_numbers = numbers->len;

  if (!field->has_bytes)
    {
      g_array_append_val (numbers, field->value);
      return TRUE;
    }

  g_array_set_size (numbers, n_numbers + packed.rest.size);
  while (packed.rest.size > 0
         && read_varint (&packed, &g_array_index (numbers, guint64, n_numbers)))
    n_numbers++;
  g_array_set_size (numbers, n_numbers);
  return !packed.broken;
}

gboolean
flg_protobuf_read_numbers (FlgSlice message, guint64 *numbers, guint n_numbers)
{
  FlgProtobuf reader = { message };
  FlgProtobufField field;

  memset (numbers, 0, n_numbers * sizeof *numbers);
  while (flg_protobuf_read_field (&reader, &field))
    if (field.number < n_numbers)
      {
        if (field.has_bytes)
          return FALSE;
        numbers[field.number] = field.value;
      }
  return !reader.broken;
}
