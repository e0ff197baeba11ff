#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "flg-jlprof.h"

#define MAGIC "JLPROF"
#define BYTE_ORDER_MARK 0x01020304

enum
{
  FORM_SAMPLES = 1,
  FORM_TREE,
};

static const char *
read_bytes (FlgJlprof *self, gsize size)
{
  const char *bytes;

  if (self->cut_off || self->damaged)
    return NULL;
  bytes = flg_input_read (self->input, size);
  self->cut_off = bytes == NULL;
  return bytes;
}

guint8
flg_jlprof_read_byte (FlgJlprof *self)
{
  const char *bytes = read_bytes (self, 1);

  return bytes != NULL ? *bytes : 0;
}

guint64
flg_jlprof_read_word (FlgJlprof *self)
{
  guint64 word = 0;
  const char *bytes = read_bytes (self, sizeof word);

  if (bytes != NULL)
    memcpy (&word, bytes, sizeof word);
  return self->swapped ? GUINT64_SWAP_LE_BE (word) : word;
}

guint32
flg_jlprof_read_size (FlgJlprof *self)
{
  guint32 size = 0;
  const char *bytes = read_bytes (self, sizeof size);

  if (bytes != NULL)
    memcpy (&size, bytes, sizeof size);
  if (self->swapped)
    size = GUINT32_SWAP_LE_BE (size);
  self->damaged |= size > G_MAXINT32;
  return self->damaged ? 0 : size;
}

static void
read_string (FlgJlprof *self, GString *text)
{
  guint32 size = flg_jlprof_read_size (self);
  const char *bytes;

  self->damaged |= size > FLG_MAX_NAME_LENGTH;
  bytes = read_bytes (self, size);
  g_string_truncate (text, 0);
  if (bytes != NULL)
    g_string_append_len (text, bytes, size);
}

static FlgFlags
read_flag (FlgJlprof *self, FlgFlags flag)
{
  guint8 value = flg_jlprof_read_byte (self);

  self->damaged |= value > 1;
  return value != 0 ? flag : 0;
}

void
flg_jlprof_read_frame (FlgJlprof *self)
{
  guint64 line;

  read_string (self, self->function);
  read_string (self, self->path);
  line = flg_jlprof_read_word (self);
  self->line = line <= G_MAXINT32 ? line : 0;
  self->flags = read_flag (self, FLG_FLAG_NATIVE);
  self->flags |= read_flag (self, FLG_FLAG_INLINED);
}

gboolean
flg_jlprof_check (FlgJlprof *self, GError **error)
{
  if (self->damaged)
    return flg_fail (error, FLG_ERROR_INVALID, _ ("a record is damaged"));
  if (self->cut_off)
    return flg_fail (error, FLG_ERROR_TRUNCATED, _ ("the file is cut off"));
  return flg_builder_check (self->builder, error);
}

static gboolean
sniff_jlprof (const FlgHead *head)
{
  gsize size = strlen (MAGIC);

  /* The version that follows is not text. */
  return flg_slice_has_prefix (head->bytes, MAGIC)
         && (head->bytes.size == size || (guint8) head->bytes.data[size] < '\t');
}

static gboolean
read_header (FlgJlprof *self, guint *form, GError **error)
{
  guint major, minor;
  guint32 mark;

  read_bytes (self, strlen (MAGIC));
  major = flg_jlprof_read_byte (self);
  minor = flg_jlprof_read_byte (self);
  mark = flg_jlprof_read_size (self);
  *form = flg_jlprof_read_byte (self);
  if (!flg_jlprof_check (self, error))
    return FALSE;

  if (major != 1 || minor != 0)
    return flg_fail (error, FLG_ERROR_UNRECOGNIZED, _ ("version %u.%u of .jlprof is not known"),
                     major, minor);
  self->swapped = mark == GUINT32_SWAP_LE_BE (BYTE_ORDER_MARK);
  if ((mark != BYTE_ORDER_MARK && !self->swapped) || (*form != FORM_SAMPLES && *form != FORM_TREE))
    return flg_fail (error, FLG_ERROR_INVALID, _ ("the header is damaged"));
  return TRUE;
}

static gboolean
read_jlprof (FlgInput *input, FlgBuilder *builder, GError **error)
{
  g_autoptr (GString) function = g_string_new (NULL);
  g_autoptr (GString) path = g_string_new (NULL);
  FlgJlprof reader = { .input = input, .builder = builder, .function = function, .path = path };
  guint form;

  if (!read_header (&reader, &form, error))
    return FALSE;
  if (!(form == FORM_TREE ? flg_jlprof_read_tree : flg_jlprof_read_samples) (&reader, error))
    return FALSE;
  if (!reader.cut_off && flg_input_peek (input, 1).size > 0)
    flg_builder_warn (builder, _ ("Skipped what follows the profile, from byte %llu"),
                      (unsigned long long) flg_input_get_offset (input));
  return TRUE;
}

const FlgFormat flg_format_jlprof = { "jlprof", sniff_jlprof, read_jlprof };
