#include "flg-perf-line.h"

#include <string.h>

#include "flg-decimal.h"

/* perf pads its fields, which tells numbers apart where other fields are missing. */
#define PERIOD_WIDTH 10
#define ADDRESS_WIDTH 16
#define TIME_DECIMALS 6

#define KERNEL_START G_GUINT64_CONSTANT (0xffff000000000000)
#define DIGITS "0123456789"
#define HEX_DIGITS "0123456789abcdefABCDEF"

static FlgSlice
between (const char *start, const char *end)
{
  return (FlgSlice){ start, end - start };
}

static const char *
end_of (FlgSlice text)
{
  return text.data + text.size;
}

static gboolean
equals (FlgSlice text, const char *word)
{
  return text.size == strlen (word) && flg_slice_has_prefix (text, word);
}

static gboolean
take_suffix (FlgSlice *text, const char *suffix)
{
  gsize size = strlen (suffix);

  if (text->size < size || memcmp (end_of (*text) - size, suffix, size) != 0)
    return FALSE;
  text->size -= size;
  return TRUE;
}

static inline gboolean
is_among (char character, const char *characters)
{
  /* Every set that holds a digit holds all, and most characters that are tested are digits. */
  if (g_ascii_isdigit (character))
    return strchr (characters, '0') != NULL;
  return character != '\0' && strchr (characters, character) != NULL;
}

/* Takes the longest run of @characters off the end of @text. */
static inline FlgSlice
take_run (FlgSlice *text, const char *characters)
{
  const char *end = end_of (*text);

  while (text->size > 0 && is_among (end_of (*text)[-1], characters))
    text->size--;
  return between (end_of (*text), end);
}

static inline gboolean
consists_of (FlgSlice word, const char *characters)
{
  return take_run (&word, characters).size > 0 && word.size == 0;
}

static FlgSlice
take_first_word (FlgSlice *text)
{
  const char *start = text->data, *end = end_of (*text), *at;

  while (start < end && flg_is_space (*start))
    start++;
  for (at = start; at < end && !flg_is_space (*at);)
    at++;
  *text = between (at, end);
  return between (start, at);
}

/* Takes the last word off @text if it passes @test, and else returns an empty slice. */
static FlgSlice
take_last_word (FlgSlice *text, gboolean (*test) (FlgSlice word))
{
  FlgSlice rest = flg_slice_trim (*text);
  const char *end = end_of (rest);

  while (rest.size > 0 && !flg_is_space (end_of (rest)[-1]))
    rest.size--;
  if (!test (between (end_of (rest), end)))
    return between (end, end);
  *text = flg_slice_trim (rest);
  return between (end_of (rest), end);
}

static gint64
parse_number (FlgSlice digits, int decimals)
{
  FlgDecimal number;

  return flg_decimal_parse (digits, &number) ? flg_decimal_scale (number, decimals) : G_MAXINT64;
}

static gboolean
is_number (FlgSlice word)
{
  return consists_of (word, DIGITS);
}

static gboolean
is_cpu (FlgSlice word)
{
  return take_suffix (&word, "]") && take_run (&word, "-" DIGITS).size > 0 && equals (word, "[");
}

static gboolean
is_thread (FlgSlice word)
{
  return take_run (&word, "-" DIGITS).size > 0
         && (word.size == 0 || (take_suffix (&word, "/") && consists_of (word, "-" DIGITS)));
}

/* The letters of -F +misc. */
static gboolean
is_mode (FlgSlice word)
{
  return word.size <= 3 && consists_of (word, "KUHGgMESp");
}

/* Returns 0 unless @word is like `12.345678:`. */
static gsize
count_time_decimals (FlgSlice word)
{
  gsize n_decimals = take_suffix (&word, ":") ? take_run (&word, DIGITS).size : 0;

  return take_suffix (&word, ".") && is_number (word) ? n_decimals : 0;
}

static gboolean
is_event_name (FlgSlice word)
{
  return word.size > 1 && end_of (word)[-1] == ':' && !flg_slice_has_prefix (word, "PERF_RECORD_");
}

/* A thread's name may hold something like a time, but hardly one as precise as perf's. */
static FlgSlice
find_time (FlgSlice line)
{
  FlgSlice time = { line.data, 0 }, word;

  while ((word = take_first_word (&line)).size > 0)
    {
      gsize n_decimals = count_time_decimals (word);

      if (n_decimals >= TIME_DECIMALS)
        return word;
      if (n_decimals > 0 && time.size == 0)
        time = word;
    }
  return time;
}

/* Names hold anything, so the fields after them are read from the right. */
static void
parse_thread (FlgSlice text, FlgPerfEvent *event)
{
  FlgSlice rest = text, id;

  take_last_word (&rest, is_mode);
  take_last_word (&rest, is_cpu);
  id = take_last_word (&rest, is_thread);
  if (id.size == 0)
    {
      rest = text;
      take_last_word (&rest, is_cpu);
    }
  event->thread = take_run (&id, "-" DIGITS);
  take_suffix (&id, "/");
  event->process = id;
  event->thread_name = flg_slice_trim (rest);
}

static void
parse_after_time (FlgSlice text, FlgPerfEvent *event)
{
  FlgSlice rest = text, first = take_first_word (&rest);
  FlgSlice after_second = rest, second = take_first_word (&after_second);

  event->rest = text;
  if (is_number (first)
      && (second.size == 0 || is_event_name (second)
          || (end_of (first) - text.data < ADDRESS_WIDTH && consists_of (second, HEX_DIGITS))))
    {
      event->period = parse_number (first, 0);
      event->rest = rest;
      first = second;
      rest = after_second;
    }
  if (is_event_name (first))
    {
      event->name = (FlgSlice){ first.data, first.size - 1 };
      event->rest = rest;
    }
}

/* Without a time between them, a period differs from a thread's id by its width or its place. */
static void
parse_before_name (FlgSlice text, FlgPerfEvent *event)
{
  FlgSlice rest = text, number = take_last_word (&rest, is_number), further = rest;
  FlgSlice id = take_last_word (&further, is_thread);

  if (number.size > 0
      && (end_of (number) - end_of (rest) > PERIOD_WIDTH
          || (rest.size == 0 && end_of (number) - text.data == PERIOD_WIDTH)
          || (id.size > 0 && !is_number (id)) || take_last_word (&further, is_cpu).size > 0))
    {
      event->period = parse_number (number, 0);
      text = rest;
    }
  parse_thread (text, event);
}

static gboolean
parse_untimed (FlgSlice line, FlgPerfEvent *event)
{
  FlgSlice rest = line, previous = take_first_word (&rest), word;

  for (; (word = take_first_word (&rest)).size > 0; previous = word)
    if (is_event_name (word) && (is_thread (previous) || is_cpu (previous)))
      {
        event->name = (FlgSlice){ word.data, word.size - 1 };
        event->rest = rest;
        parse_before_name (between (line.data, word.data), event);
        return TRUE;
      }

  parse_before_name (line, event);
  return event->thread.size > 0 && !flg_is_space (line.data[0]);
}

gboolean
flg_perf_parse_event (FlgSlice line, FlgPerfEvent *event)
{
  FlgSlice time = find_time (line), none = { line.data, 0 };

  *event = (FlgPerfEvent){ none, none, none, none, none, -1, -1 };
  if (time.size == 0)
    return !flg_slice_has_prefix (line, "#") && parse_untimed (line, event);

  event->time = parse_number ((FlgSlice){ time.data, time.size - 1 }, 9);
  parse_thread (between (line.data, time.data), event);
  parse_after_time (between (end_of (time), end_of (line)), event);
  return !flg_slice_has_prefix (line, "#") || event->thread.size > 0;
}

/* @from is where the word before @word ends. */
static gboolean
is_padded_address (const char *from, FlgSlice word)
{
  return end_of (word) - from > ADDRESS_WIDTH && word.size <= ADDRESS_WIDTH
         && consists_of (word, HEX_DIGITS);
}

void
flg_perf_parse_bare_event (FlgSlice line, FlgPerfEvent *event)
{
  FlgSlice rest = line, none = { line.data, 0 }, word;
  const char *from = line.data;

  *event = (FlgPerfEvent){ none, none, none, none, none, -1, -1 };
  for (; (word = take_first_word (&rest)).size > 0; from = rest.data)
    {
      /* A thread's name has the width of an address, which also has a space before it. */
      if (is_padded_address (from, word))
        {
          event->rest = between (from, end_of (line));
          break;
        }
      if (is_event_name (word))
        {
          event->name = (FlgSlice){ word.data, word.size - 1 };
          event->rest = rest;
          break;
        }
    }
  parse_before_name (between (line.data, from), event);
}

gboolean
flg_perf_is_padded_frame (FlgSlice line)
{
  FlgSlice rest = line, address = take_first_word (&rest);

  return is_padded_address (line.data, address) && flg_slice_trim (rest).size > 0;
}

/* Registers, the instruction, or a branch like `FROM/TO/P/-/-/0`. No address of code follows. */
static gboolean
is_late_field (FlgSlice word)
{
  return flg_slice_has_prefix (word, "ABI:") || equals (word, "ilen:") || equals (word, "insn:")
         || equals (word, "IPC:") || g_strstr_len (word.data, (gssize) word.size, "/-/") != NULL;
}

static gboolean
is_page_size (FlgSlice word)
{
  return equals (word, "N/A") || (take_run (&word, "BKMG").size == 1 && is_number (word));
}

/* Returns @text up to the fields that perf prints after a frame or its place. */
static FlgSlice
drop_trailer (FlgSlice text)
{
  FlgSlice rest = text, word;

  take_first_word (&rest);
  for (const char *from = rest.data; (word = take_first_word (&rest)).size > 0; from = rest.data)
    if (is_late_field (word) || is_page_size (word)
        || (end_of (word) - from >= ADDRESS_WIDTH && consists_of (word, HEX_DIGITS)))
      return between (text.data, from);
  return text;
}

gboolean
flg_perf_is_trailer (FlgSlice line)
{
  FlgSlice rest = line, word = take_first_word (&rest);

  /* -F +srccode prints `|LINE TEXT`. */
  if (word.size > 1 && word.data[0] == '|')
    return g_ascii_isdigit (word.data[1]);
  return is_late_field (word) || is_page_size (word)
         || (end_of (word) - line.data == ADDRESS_WIDTH && consists_of (word, HEX_DIGITS)
             && drop_trailer (line).size == ADDRESS_WIDTH);
}

/* The address of the data comes first, with a name and a module of its own, so the frame is at the
 * last address. Where the padding is lost, that is the one that follows a module. */
FlgSlice
flg_perf_event_find_frame (const FlgPerfEvent *event)
{
  FlgSlice rest = event->rest, frame = rest, word;
  gboolean ends_in_module = rest.size > 0 && end_of (rest)[-1] == ')';

  for (const char *from = rest.data; (word = take_first_word (&rest)).size > 0; from = rest.data)
    {
      gboolean follows_module = ends_in_module && from > event->rest.data && from[-1] == ')';

      if (is_padded_address (from, word) || (follows_module && consists_of (word, HEX_DIGITS)))
        {
          frame = between (from, end_of (rest));

          /* Most lines have only a name and a module left. Other numbers have less padding. */
          if (ends_in_module && memchr (rest.data, ')', rest.size) == end_of (rest) - 1
              && end_of (word) - from > ADDRESS_WIDTH + 1
              && strspn (rest.data, " " HEX_DIGITS) < ADDRESS_WIDTH)
            break;
        }
      else if (!ends_in_module && is_late_field (word))
        break;
    }
  return ends_in_module ? frame : drop_trailer (frame);
}

gboolean
flg_perf_event_is_record (const FlgPerfEvent *event)
{
  return event->name.size == 0
         && flg_slice_has_prefix (flg_slice_trim (event->rest), "PERF_RECORD_");
}

static gboolean
take_offset (FlgSlice *text)
{
  FlgSlice rest = *text;

  if (take_run (&rest, HEX_DIGITS).size == 0 || !take_suffix (&rest, "+0x"))
    return FALSE;
  *text = rest;
  return TRUE;
}

/* Both symbols and paths hold parentheses. An offset marks the border for sure; without one, the
 * module is the last balanced group. Returns its opening parenthesis, or NULL. */
static const char *
find_module (FlgSlice text)
{
  const char *balanced = NULL;
  int depth = 0;

  if (text.size == 0 || end_of (text)[-1] != ')')
    return NULL;

  for (gsize i = text.size; i-- > 0;)
    {
      gboolean opens_word = text.data[i] == '(' && (i == 0 || text.data[i - 1] == ' ');

      if (opens_word && i > 0 && take_offset (&(FlgSlice){ text.data, i - 1 }))
        return text.data + i;
      depth += (text.data[i] == ')') - (text.data[i] == '(');
      if (depth == 0 && opens_word && balanced == NULL)
        balanced = text.data + i;
      if (depth == 0 && balanced == NULL)
        return NULL;
    }
  return balanced;
}

static void
parse_module (FlgSlice path, FlgPerfFrame *frame)
{
  FlgSlice name;

  frame->is_inlined = equals (path, "inlined");
  if (frame->is_inlined || equals (path, "[unknown]") || equals (path, "unknown"))
    return;

  take_offset (&path);
  take_suffix (&path, " (deleted)");
  name = between (end_of (path), end_of (path));
  for (; name.data > path.data && name.data[-1] != '/'; name.size++)
    name.data--;

  frame->module = name;
  frame->is_kernel = frame->address >= KERNEL_START || flg_slice_has_prefix (name, "[kernel.")
                     || flg_slice_has_prefix (name, "[guest.kernel")
                     || flg_slice_has_prefix (name, "vmlinux") || take_suffix (&name, ".ko");
}

gboolean
flg_perf_parse_frame (FlgSlice line, FlgPerfFrame *frame)
{
  FlgSlice address = take_first_word (&line);
  const char *module;

  if (address.size > ADDRESS_WIDTH || !consists_of (address, HEX_DIGITS))
    return FALSE;

  *frame = (FlgPerfFrame){ .symbol = flg_slice_trim (line), .module = { line.data, 0 } };
  for (gsize i = 0; i < address.size; i++)
    frame->address = frame->address << 4 | g_ascii_xdigit_value (address.data[i]);

  module = find_module (frame->symbol);
  if (module != NULL)
    {
      parse_module (between (module + 1, end_of (frame->symbol) - 1), frame);
      frame->symbol = flg_slice_trim (between (frame->symbol.data, module));
    }
  take_offset (&frame->symbol);
  return TRUE;
}

gboolean
flg_perf_parse_place (FlgSlice line, FlgPerfPlace *place)
{
  FlgSlice text = flg_slice_trim (drop_trailer (line)), number;

  *place = (FlgPerfPlace){ .file = { line.data, 0 } };
  place->is_inlined = take_suffix (&text, " (inlined)");

  /* Without debug information, perf prints `MODULE[ADDRESS]` or `SYMBOL+OFFSET`. */
  if (take_suffix (&text, "]"))
    return take_run (&text, HEX_DIGITS).size > 0 && take_suffix (&text, "[");
  number = take_run (&text, DIGITS);
  if (number.size == 0 || !take_suffix (&text, ":"))
    return number.size > 0 && take_suffix (&text, "+");

  if (!equals (text, "??") && text.size > 0)
    {
      place->file = text;
      place->line = MIN (parse_number (number, 0), G_MAXUINT32);
    }
  return TRUE;
}
