#include "config.h"

#include "flg-transcript.h"

#include <glib/gi18n.h>
#include <string.h>

#include "flg-decimal.h"

#define ESCAPE '\033'
#define DIGITS "0123456789"

/* In a terminal's log, the REPL returns to the start of the line and steps over `julia> `. */
#define STEP_OVER_PROMPT "\033[7C"

#define BLANKS " \t"
#define MAX_ENVIRONMENT_LENGTH 256

/* @text follows an escape character. Colours are `[…m`, and links are `]…` up to a terminator. */
static const char *
skip_escape (const char *text, const char *end)
{
  if (text < end && *text == '[')
    {
      for (text++; text < end && *text >= ' ' && *text < '@'; text++)
        continue;
    }
  else if (text < end && *text == ']')
    {
      while (text < end && *text != '\a' && *text != ESCAPE)
        text++;
      if (text < end && *text == ESCAPE)
        text++;
    }
  return text < end ? text + 1 : end;
}

/* Text copied from a web page has spaces that do not break. */
static void
append_with_plain_spaces (GString *line, const char *text, const char *end)
{
  for (; text < end; text++)
    if (text[0] == '\xc2' && text + 1 < end && text[1] == '\xa0')
      {
        g_string_append_c (line, ' ');
        text++;
      }
    else
      g_string_append_c (line, *text);
}

/* Such as `julia>`, `help?>`, `(@v1.10) pkg>`, `(Main.Demo) julia>` or `1|debug>`. */
static gboolean
take_repl_prompt (const char **cursor)
{
  static const char *const modes[] = { "julia>", "shell>", "help?>", "pkg>", "infil>", "debug>" };
  const char *text = *cursor;
  gint64 level;

  if (*text == '(')
    {
      if ((text = g_strstr_len (text, MAX_ENVIRONMENT_LENGTH, ") ")) == NULL)
        return FALSE;
      text += strlen (") ");
      flg_transcript_take (&text, "[offline] ");
    }
  else if (flg_transcript_take_count (&text, &level) && !flg_transcript_take (&text, "|"))
    return FALSE;

  for (guint i = 0; i < G_N_ELEMENTS (modes); i++)
    if (flg_transcript_take (&text, modes[i]))
      {
        *cursor = text;
        return TRUE;
      }
  return FALSE;
}

/* Such as `In [3]:`, `In [*]:`, `Out[3]:` or `[3]:`, from Jupyter or the REPL's numbered prompt. */
static gboolean
take_numbered_prompt (const char **cursor)
{
  const char *text = *cursor;

  if (!flg_transcript_take (&text, "In [") && !flg_transcript_take (&text, "Out[")
      && !flg_transcript_take (&text, "["))
    return FALSE;
  text += strspn (text, DIGITS "* ");
  if (!flg_transcript_take (&text, "]:"))
    return FALSE;
  *cursor = text;
  return TRUE;
}

/* The indentation before a prompt stays, as a text may be indented as a whole. */
static void
drop_prefixes (FlgTranscript *self)
{
  const char *start = self->line->str + strspn (self->line->str, BLANKS);
  const char *text = start, *end = start;

  while (take_repl_prompt (&text) || take_numbered_prompt (&text))
    {
      end = text + (*text == ' ');
      text += strspn (text, BLANKS);
    }
  self->has_prompt = end > start;

  if (flg_transcript_take (&text, "From worker ")
      && flg_transcript_take_count (&text, &self->worker) && flg_transcript_take (&text, ":"))
    {
      self->has_prompt = FALSE;
      start = self->line->str;
      end = text + (*text == '\t');
    }
  else
    self->worker = 0;
  g_string_erase (self->line, start - self->line->str, end - start);
}

static void
set_line (FlgTranscript *self, FlgSlice raw)
{
  const char *text = raw.data, *end = raw.data + raw.size;
  GString *line = g_string_truncate (self->line, 0);

  while (text < end)
    {
      const char *escape = memchr (text, ESCAPE, end - text);

      append_with_plain_spaces (line, text, escape != NULL ? escape : end);
      text = escape != NULL ? skip_escape (escape + 1, end) : end;
    }
  drop_prefixes (self);
  self->has_prompt |= flg_slice_has_prefix (raw, STEP_OVER_PROMPT);
  while (line->len > 0 && g_ascii_isspace (line->str[line->len - 1]))
    g_string_truncate (line, line->len - 1);
}

void
flg_transcript_init (FlgTranscript *self, FlgInput *input)
{
  *self = (FlgTranscript){ input, g_string_new (NULL), .followed = -1 };
}

void
flg_transcript_clear (FlgTranscript *self)
{
  g_string_free (self->line, TRUE);
}

gboolean
flg_transcript_read_line (FlgTranscript *self)
{
  FlgSlice raw;

  while (flg_input_read_line (self->input, &raw))
    {
      set_line (self, raw);
      if (self->followed < 0 || self->worker == self->followed)
        return TRUE;
      if (self->line->len > 0)
        flg_tally_add (&self->of_others, self->input);
    }
  return FALSE;
}

void
flg_transcript_follow_worker (FlgTranscript *self)
{
  self->followed = self->worker;
}

void
flg_transcript_warn (const FlgTranscript *self, FlgBuilder *builder)
{
  g_autofree char *reason = self->followed > 0
                                ? g_strdup_printf (_ ("only the output of worker %lld was read"),
                                                   (long long) self->followed)
                                : g_strdup (_ ("only the output of the main process was read"));

  flg_tally_warn_skipped (&self->of_others, builder, reason);
}

gboolean
flg_transcript_sniff (const FlgHead *head, gboolean (*is_known) (const char *line))
{
  g_auto (FlgTranscript) transcript;
  FlgHead rest = *head;
  FlgSlice raw;

  flg_transcript_init (&transcript, NULL);
  while (flg_head_take_line (&rest, &raw))
    {
      set_line (&transcript, raw);
      if (is_known (transcript.line->str))
        return TRUE;
    }
  return FALSE;
}

gboolean
flg_transcript_take (const char **cursor, const char *text)
{
  gsize length = strlen (text);

  if (strncmp (*cursor, text, length) != 0)
    return FALSE;
  *cursor += length;
  return TRUE;
}

static gboolean
take_number (const char **cursor, const char *characters, int decimals, gint64 *value)
{
  FlgSlice text = { *cursor, strspn (*cursor, characters) };
  FlgDecimal number;

  if (text.size == 0 || !flg_decimal_parse (text, &number))
    return FALSE;
  *value = MIN (flg_decimal_scale (number, decimals), FLG_MAX_WEIGHT + 1);
  *cursor += text.size;
  return TRUE;
}

gboolean
flg_transcript_take_count (const char **cursor, gint64 *count)
{
  return take_number (cursor, DIGITS, 0, count);
}

gboolean
flg_transcript_take_decimal (const char **cursor, int decimals, gint64 *value)
{
  return take_number (cursor, DIGITS ".", decimals, value);
}

static gboolean
take_indent_character (const char **cursor)
{
  static const char *const characters[] = { " ", "│", "╎", "├", "└", "─", "\t" };

  for (guint i = 0; i < G_N_ELEMENTS (characters); i++)
    if (flg_transcript_take (cursor, characters[i]))
      return TRUE;
  return FALSE;
}

gsize
flg_transcript_skip_indent (const char **cursor)
{
  gsize width = 0;

  while (take_indent_character (cursor))
    width++;
  return width;
}
