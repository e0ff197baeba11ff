#include "flg-image-metadata.h"

#include <zlib.h>

/* The signature and the IHDR chunk. */
#define PNG_HEADER_SIZE 33

static void
insert_number (GString *bytes, gssize position, guint32 number)
{
  guint32 big_endian = GUINT32_TO_BE (number);

  g_string_insert_len (bytes, position, (const char *) &big_endian, sizeof big_endian);
}

static void
insert_png_text (GString *png, const char *keyword, const char *text)
{
  /* The keyword's end, no compression, its method, no language and no translated keyword. */
  static const char fields[5] = { 0 };
  g_autoptr (GString) chunk = g_string_new ("iTXt");

  g_string_append (chunk, keyword);
  g_string_append_len (chunk, fields, sizeof fields);
  g_string_append (chunk, text);
  insert_number (chunk, -1, crc32_z (0, (const Bytef *) chunk->str, chunk->len));
  insert_number (chunk, 0, strlen (keyword) + sizeof fields + strlen (text));
  g_string_insert_len (png, PNG_HEADER_SIZE, chunk->str, (gssize) chunk->len);
}

void
flg_image_annotate_png (GString *png, const char *title, const char *description)
{
  insert_png_text (png, "Description", description);
  insert_png_text (png, "Title", title);
}

static gboolean
renumber_id (const GMatchInfo *match, GString *result, gpointer numbers)
{
  char *id = g_match_info_fetch (match, 0);
  guint number = GPOINTER_TO_UINT (g_hash_table_lookup (numbers, id));

  if (number == 0)
    number = g_hash_table_size (numbers) + 1;
  g_hash_table_insert (numbers, id, GUINT_TO_POINTER (number));
  g_string_append_printf (result, "surface%u", number);
  return FALSE;
}

void
flg_image_annotate_svg (GString *svg, const char *title, const char *description)
{
  g_autoptr (GRegex) ids =
      g_regex_new ("(?<=[\"#])(?:surface|source|image)-?[0-9]+", G_REGEX_RAW, 0, NULL);
  g_autoptr (GHashTable) numbers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree char *renumbered =
      g_regex_replace_eval (ids, svg->str, (gssize) svg->len, 0, 0, renumber_id, numbers, NULL);
  g_autofree char *texts =
      g_markup_printf_escaped ("\n<title>%s</title>\n<desc>%s</desc>", title, description);

  g_string_assign (svg, renumbered);
  g_string_insert (svg, strchr (strstr (svg->str, "<svg"), '>') + 1 - svg->str, texts);
}
