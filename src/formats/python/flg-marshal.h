/* The part of Python's marshal format that holds plain data, in any of its versions. */

#pragma once

#include "flg-format.h"

G_BEGIN_DECLS

/* Set in a value's first byte if a later one may refer to it. */
#define FLG_MARSHAL_REFERRED 0x80

typedef enum
{
  FLG_MARSHAL_NONE,
  FLG_MARSHAL_NUMBER,
  FLG_MARSHAL_STRING,
  FLG_MARSHAL_TUPLE,
  FLG_MARSHAL_DICT, /* whose items are keys and values in turn */
} FlgMarshalType;

typedef struct
{
  FlgMarshalType type;
  FlgId string; /* of the builder */
  guint first, n_items;
  double number;
} FlgMarshalValue;

/* Reads one value. Those within it are appended to @items, an array of FlgMarshalValue. */
gboolean flg_marshal_read (FlgInput *input, FlgBuilder *builder, GArray *items,
                           FlgMarshalValue *value, GError **error);

G_END_DECLS
