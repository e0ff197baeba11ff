#include "flg-sheet.h"

#include <string.h>

#include "flg-caption.h"

#define MARKDOWN_SPECIALS "\\`*_[]<>|~&$#!"

FlgSheet *
flg_sheet_new (void)
{
  FlgSheet *self = g_new0 (FlgSheet, 1);

  self->cells = g_ptr_array_new_with_free_func (g_free);
  return self;
}

void
flg_sheet_free (FlgSheet *self)
{
  g_ptr_array_unref (self->cells);
  g_free (self);
}

void
flg_sheet_add_column (FlgSheet *self, const char *title, gboolean is_number)
{
  self->numbers |= (is_number ? 1U : 0) << self->n_columns++;
  flg_sheet_add (self, title);
}

void
flg_sheet_add (FlgSheet *self, const char *text)
{
  g_ptr_array_add (self->cells, flg_caption_make_plain (text != NULL ? text : ""));
}

void
flg_sheet_take (FlgSheet *self, char *text)
{
  flg_sheet_add (self, text);
  g_free (text);
}

guint
flg_sheet_count_lines (const FlgSheet *self)
{
  return self->cells->len / MAX (self->n_columns, 1);
}

const char *
flg_sheet_get (const FlgSheet *self, guint line, guint column)
{
  return self->cells->pdata[line * self->n_columns + column];
}

gboolean
flg_sheet_is_number (const FlgSheet *self, guint column)
{
  return (self->numbers >> column & 1) != 0;
}

char *
flg_markdown_escape (const char *text)
{
  g_autofree char *plain = flg_caption_make_plain (text);
  GString *escaped = g_string_new (NULL);

  for (const char *p = plain; *p != '\0'; p++)
    {
      if (strchr (MARKDOWN_SPECIALS, *p) != NULL)
        g_string_append_c (escaped, '\\');
      g_string_append_c (escaped, *p);
    }
  return g_string_free (escaped, FALSE);
}

static void
append_markdown_line (GString *text, const FlgSheet *self, guint line)
{
  for (guint column = 0; column < self->n_columns; column++)
    {
      g_autofree char *cell = flg_markdown_escape (flg_sheet_get (self, line, column));

      g_string_append_printf (text, "| %s ", cell);
    }
  g_string_append (text, "|\n");
}

char *
flg_sheet_format_markdown (const FlgSheet *self)
{
  GString *text = g_string_new (NULL);

  append_markdown_line (text, self, 0);
  for (guint column = 0; column < self->n_columns; column++)
    g_string_append (text, flg_sheet_is_number (self, column) ? "|--:" : "|---");
  g_string_append (text, "|\n");
  for (guint line = 1; line < flg_sheet_count_lines (self); line++)
    append_markdown_line (text, self, line);
  return g_string_free (text, FALSE);
}
