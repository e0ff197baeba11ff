#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "flg-decimal.h"
#include "flg-marshal.h"

/* A profile is four levels deep. */
#define MAX_DEPTH 8
#define LONG_DIGIT_BITS 15
#define MAX_LONG_DIGITS 5

/* A tuple or dictionary whose items are still to come. */
typedef struct
{
  FlgMarshalType type;
  guint first_pending;
  guint64 n_items; /* of a tuple */
  FlgId reference;
} Container;

/* After a fault every read gives 0. */
typedef struct
{
  FlgInput *input;
  FlgBuilder *builder;
  GArray *items, *pending, *references;
  GArray *interned; /* the strings that Python 2 refers to */
  Container open[MAX_DEPTH];
  guint depth;
  gboolean cut_off, damaged, has_code;
} Reader;

static FlgSlice
read_bytes (Reader *self, guint64 size)
{
  const char *bytes;

  self->damaged |= size > FLG_MAX_NAME_LENGTH;
  if (self->damaged || self->cut_off || size == 0)
    return (FlgSlice){ "", 0 };
  bytes = flg_input_read (self->input, size);
  self->cut_off = bytes == NULL;
  return self->cut_off ? (FlgSlice){ "", 0 } : (FlgSlice){ bytes, size };
}

static guint64
read_unsigned (Reader *self, guint size)
{
  FlgSlice bytes = read_bytes (self, size);
  guint64 number = 0;

  for (gsize i = bytes.size; i-- > 0;)
    number = number << 8 | (guchar) bytes.data[i];
  return number;
}

static double
read_long (Reader *self)
{
  gint64 n_digits = (gint32) read_unsigned (self, 4);
  double number = 0;

  self->damaged |= ABS (n_digits) > MAX_LONG_DIGITS;
  for (int i = 0; i < ABS (n_digits) && !self->damaged; i++)
    number += ldexp ((double) read_unsigned (self, 2), i * LONG_DIGIT_BITS);
  return n_digits < 0 ? -number : number;
}

static double
read_number (Reader *self, guint code)
{
  FlgDecimal decimal = { 0 };
  guint64 bits;
  double number;

  switch (code)
    {
    case 'i':
      return (gint32) read_unsigned (self, 4);
    case 'I':
      return (double) (gint64) read_unsigned (self, 8);
    case 'l':
      return read_long (self);
    case 'f':
      self->damaged |= !flg_decimal_parse (read_bytes (self, read_unsigned (self, 1)), &decimal);
      return (double) decimal.digits * pow (10, decimal.exponent);
    default:
      bits = read_unsigned (self, 8);
      memcpy (&number, &bits, sizeof number);
      return number;
    }
}

/* Only a finished value can be referred to, and no dictionary with items: each use of one would
 * cost as much as the whole of it. */
static FlgMarshalValue
read_reference (Reader *self, const GArray *targets)
{
  guint64 index = read_unsigned (self, 4);
  FlgMarshalValue value = { 0 };

  if (index < targets->len)
    value = g_array_index (targets, FlgMarshalValue, index);
  self->damaged |=
      value.type == FLG_MARSHAL_NONE || (value.type == FLG_MARSHAL_DICT && value.n_items > 0);
  return value;
}

static FlgMarshalValue
read_scalar (Reader *self, guint code)
{
  FlgMarshalValue value = { 0 };

  if (code == 'r' || code == 'R')
    return read_reference (self, code == 'r' ? self->references : self->interned);

  if (code != 0 && strchr ("iIlfg", (int) code) != NULL)
    value = (FlgMarshalValue){ FLG_MARSHAL_NUMBER, .number = read_number (self, code) };
  else if (code != 0 && strchr ("stuaAzZ", (int) code) != NULL)
    {
      FlgSlice text = read_bytes (self, read_unsigned (self, code == 'z' || code == 'Z' ? 1 : 4));

      value = (FlgMarshalValue){ FLG_MARSHAL_STRING, flg_builder_add_slice (self->builder, text) };
    }
  else
    self->damaged |= code != 'N';

  self->has_code = code == 'c';
  if (code == 't')
    g_array_append_val (self->interned, value);
  return value;
}

static void
add_value (Reader *self, FlgMarshalValue value, FlgId reference)
{
  if (reference != FLG_NONE)
    g_array_index (self->references, FlgMarshalValue, reference) = value;
  g_array_append_val (self->pending, value);
}

static void
close_container (Reader *self)
{
  const Container *container = &self->open[--self->depth];
  FlgMarshalValue value = { container->type, .first = self->items->len,
                            .n_items = self->pending->len - container->first_pending };

  self->damaged |= value.type == FLG_MARSHAL_DICT && value.n_items % 2 != 0;
  if (value.n_items > 0)
    g_array_append_vals (self->items,
                         &g_array_index (self->pending, FlgMarshalValue, container->first_pending),
                         value.n_items);
  g_array_set_size (self->pending, container->first_pending);
  add_value (self, value, container->reference);
}

static void
read_next (Reader *self)
{
  const Container *inner = self->depth > 0 ? &self->open[self->depth - 1] : NULL;
  FlgId reference = FLG_NONE;
  guint code;

  if (inner != NULL && inner->type == FLG_MARSHAL_TUPLE
      && self->pending->len - inner->first_pending == inner->n_items)
    {
      close_container (self);
      return;
    }

  code = read_unsigned (self, 1);
  if (code & FLG_MARSHAL_REFERRED)
    {
      reference = self->references->len;
      g_array_set_size (self->references, reference + 1);
      code -= FLG_MARSHAL_REFERRED;
    }

  if (code == '0' && inner != NULL && inner->type == FLG_MARSHAL_DICT)
    close_container (self);
  else if (code != '{' && code != '(' && code != ')' && code != '[')
    add_value (self, read_scalar (self, code), reference);
  else if (self->depth == MAX_DEPTH)
    self->damaged = TRUE;
  else
    self->open[self->depth++] =
        (Container){ code == '{' ? FLG_MARSHAL_DICT : FLG_MARSHAL_TUPLE, self->pending->len,
                     code == '{' ? 0 : read_unsigned (self, code == ')' ? 1 : 4), reference };
}

gboolean
flg_marshal_read (FlgInput *input, FlgBuilder *builder, GArray *items, FlgMarshalValue *value,
                  GError **error)
{
  g_autoptr (GArray) pending = g_array_new (FALSE, FALSE, sizeof (FlgMarshalValue));
  g_autoptr (GArray) references = g_array_new (FALSE, TRUE, sizeof (FlgMarshalValue));
  g_autoptr (GArray) interned = g_array_new (FALSE, FALSE, sizeof (FlgMarshalValue));
  Reader self = { input, builder, items, pending, references, interned };

  do
    {
      read_next (&self);
      if (self.cut_off)
        return flg_fail (error, FLG_ERROR_TRUNCATED, _ ("the file is cut off"));
      if (self.has_code)
        return flg_fail (error, FLG_ERROR_UNRECOGNIZED,
                         _ ("the file holds compiled code, as “python -m profile” saves it; record "
                            "with “python -m cProfile” instead"));
      if (self.damaged)
        return flg_fail (error, FLG_ERROR_INVALID, _ ("the file is damaged"));
      if (items->len + pending->len > FLG_MAX_ROWS)
        return flg_fail (error, FLG_ERROR_LIMIT, _ ("a list is longer than the limit of %d items"),
                         FLG_MAX_ROWS);
    }
  while (self.depth > 0);

  *value = g_array_index (pending, FlgMarshalValue, 0);
  return TRUE;
}
