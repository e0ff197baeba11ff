#include "config.h"

#include <glib/gi18n.h>

#include "flg-decimal.h"
#include "flg-tracer-stack.h"

#define DIGITS "0123456789"
#define HEX_DIGITS DIGITS "abcdef"
#define MIN_ADDRESS_DIGITS 4

void
flg_tracer_stack_init (FlgTracerStack *self, FlgBuilder *builder)
{
  *self = (FlgTracerStack){
    .builder = builder,
    .frames = g_array_new (FALSE, FALSE, sizeof (FlgId)),
    .keys = g_array_new (FALSE, FALSE, sizeof (FlgId)),
    .frame_of_line = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
  };
}

void
flg_tracer_stack_clear (FlgTracerStack *self)
{
  g_array_unref (self->frames);
  g_array_unref (self->keys);
  g_hash_table_unref (self->frame_of_line);
}

static gboolean
consists_of (const char *text, const char *characters)
{
  return text[0] != '\0' && text[strspn (text, characters)] == '\0';
}

/* `ffffffff8106a2f0 name`, with or without `0x` */
static char *
skip_address (char *text)
{
  char *digits = g_str_has_prefix (text, "0x") ? text + 2 : text;
  gsize length = strspn (digits, HEX_DIGITS);

  if (length < MIN_ADDRESS_DIGITS || digits[length] != ' ' || strcspn (text, DIGITS) >= length)
    return text;
  return digits + length + strspn (digits + length, " ");
}

/* `name+12` or `name+0xc` */
static void
cut_offset (char *text)
{
  char *plus = strrchr (text, '+');

  if (plus != NULL && plus > text
      && (g_str_has_prefix (plus, "+0x") ? consists_of (plus + 3, HEX_DIGITS)
                                         : consists_of (plus + 1, DIGITS)))
    *plus = '\0';
}

/* Cuts off a last word that lies between @open and @close, and returns it. */
static char *
cut_bracketed (char *text, char open, char close)
{
  char *space = strrchr (text, ' '), *end = text + strlen (text);

  if (space == NULL || space[1] != open || end[-1] != close)
    return NULL;
  *space = end[-1] = '\0';
  return space + 2;
}

/* `name@file:line`, from bpftrace with debug information */
static char *
cut_place (char *text, guint32 *line)
{
  char *at = strchr (text, '@'), *colon = strrchr (text, ':');

  if (at == NULL || colon == NULL || colon < at || !consists_of (colon + 1, DIGITS))
    return NULL;
  *line = MIN (g_ascii_strtoull (colon + 1, NULL, 10), G_MAXUINT32);
  *at = *colon = '\0';
  return at + 1;
}

static FlgId
add_text (FlgBuilder *builder, const char *text)
{
  return text != NULL ? flg_builder_add_string (builder, text, -1) : 0;
}

static FlgId
parse_frame (FlgBuilder *builder, const char *line)
{
  g_autofree char *text = g_strdup (line);
  char *name = skip_address (text), *tick, *file;
  char *module = name > text ? cut_bracketed (name, '(', ')') : NULL;
  FlgFrame frame = { 0 };

  if (g_str_has_prefix (name, "[inlined] "))
    {
      name += strlen ("[inlined] ");
      frame.flags |= FLG_FLAG_INLINED;
    }
  file = cut_place (name, &frame.line);

  if (module == NULL && (tick = strchr (name, '`')) != NULL)
    {
      *tick = '\0';
      module = name;
      name = tick + 1;
    }
  if (module == NULL)
    module = cut_bracketed (name, '[', ']');
  if (module != NULL)
    {
      cut_offset (module);
      module = strrchr (module, '/') != NULL ? strrchr (module, '/') + 1 : module;
      frame.flags |= g_str_equal (module, "kernel") ? FLG_FLAG_KERNEL : 0;
    }

  /* Some releases of bcc print Python's bytes as such. */
  if (g_str_has_prefix (name, "b'") && g_str_has_suffix (name + 2, "'"))
    {
      name[strlen (name) - 1] = '\0';
      name += 2;
    }
  cut_offset (name);

  frame.specialization = flg_builder_add_symbol (
      builder, add_text (builder, name[0] != '\0' ? name : FLG_NAME_UNKNOWN),
      add_text (builder, module), add_text (builder, file), 0);
  return flg_builder_add_frame (builder, &frame);
}

void
flg_tracer_stack_add_frame (FlgTracerStack *self, FlgSlice line)
{
  g_autofree char *text = g_strndup (line.data, line.size);
  gpointer known;
  FlgId frame;

  if (g_hash_table_lookup_extended (self->frame_of_line, text, NULL, &known))
    frame = GPOINTER_TO_UINT (known);
  else
    {
      frame = parse_frame (self->builder, text);
      g_hash_table_insert (self->frame_of_line, g_steal_pointer (&text), GUINT_TO_POINTER (frame));
    }

  /* One more than the limit is enough for the builder to refuse it. */
  if (self->frames->len <= FLG_MAX_DEPTH)
    g_array_append_val (self->frames, frame);
}

void
flg_tracer_stack_add_key (FlgTracerStack *self, FlgSlice key)
{
  FlgId frame;

  key = flg_slice_trim (key);
  if (key.size == 0 || self->keys->len > FLG_MAX_DEPTH)
    return;
  frame = flg_builder_add_named_frame (self->builder, key.data, (gssize) key.size);
  g_array_append_val (self->keys, frame);
}

gboolean
flg_tracer_stack_end (FlgTracerStack *self, guint metric, gint64 weight, GError **error)
{
  gint64 weights[FLG_MAX_METRICS] = { 0 };
  FlgSample sample = FLG_SAMPLE_INIT;

  for (guint i = 0; i < self->keys->len; i++)
    sample.stack =
        flg_builder_add_stack (self->builder, sample.stack, g_array_index (self->keys, FlgId, i));
  for (guint i = self->frames->len; i-- > 0;)
    sample.stack =
        flg_builder_add_stack (self->builder, sample.stack, g_array_index (self->frames, FlgId, i));
  if (sample.stack == FLG_NONE)
    sample.stack = flg_format_add_stand_in (self->builder, FLG_NAME_NO_FRAMES);

  flg_tracer_stack_drop (self);
  weights[metric] = weight;
  return flg_builder_add_sample (self->builder, &sample, weights, error);
}

void
flg_tracer_stack_drop (FlgTracerStack *self)
{
  g_array_set_size (self->frames, 0);
  g_array_set_size (self->keys, 0);
}

void
flg_tracer_stack_cut_off (FlgTracerStack *self)
{
  flg_tracer_stack_drop (self);
  flg_builder_mark_partial (self->builder);
  flg_builder_warn (self->builder, _ ("The file is cut off within a stack. The heaviest stacks are "
                                      "printed last, so much may be missing"));
}

gboolean
flg_tracer_parse_count (FlgSlice text, int decimals, gint64 *count)
{
  FlgDecimal number;

  for (gsize i = 0; i < text.size; i++)
    if (!g_ascii_isdigit (text.data[i]))
      return FALSE;
  if (!flg_decimal_parse (text, &number))
    return FALSE;
  *count = flg_decimal_scale (number, decimals);
  return TRUE;
}
