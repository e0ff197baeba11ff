/* The wire format of protocol buffers. */

#pragma once

#include "flg-types.h"

G_BEGIN_DECLS

/* A tag and a value or a length. */
#define FLG_PROTOBUF_MAX_HEADER 20

/* The unread part of a message. Once it is @broken, nothing more is read from it. */
typedef struct
{
  FlgSlice rest;
  gboolean broken;
} FlgProtobuf;

typedef struct
{
  guint64 number;
  gboolean has_bytes; /* a string, a message or packed numbers */
  guint64 value;      /* a number, or the length of the bytes */
  FlgSlice bytes;
} FlgProtobufField;

/* These return FALSE at the end of the message, and where it is broken. */
gboolean flg_protobuf_read_field (FlgProtobuf *self, FlgProtobufField *field);

/* Stops before the field's bytes, which need not be there yet. */
gboolean flg_protobuf_read_header (FlgProtobuf *self, FlgProtobufField *field);

/* Appends a repeated field, packed or not, to an array of guint64. */
gboolean flg_protobuf_append_numbers (const FlgProtobufField *field, GArray *numbers);

/* Stores each number field of @message at its field number; absent ones are 0. */
gboolean flg_protobuf_read_numbers (FlgSlice message, guint64 *numbers, guint n_numbers);

G_END_DECLS
