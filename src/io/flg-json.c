/* The scanner's window on its input, its faults, and the structure of lists and objects. */

#include "config.h"

#include <glib/gi18n.h>

#include "flg-json-private.h"

static const guint8 type_of_first_byte[256] = {
  ['{'] = FLG_JSON_OBJECT,  ['['] = FLG_JSON_ARRAY,   ['"'] = FLG_JSON_STRING,
  ['t'] = FLG_JSON_BOOLEAN, ['f'] = FLG_JSON_BOOLEAN, ['n'] = FLG_JSON_NULL,
  ['-'] = FLG_JSON_NUMBER,  ['0'] = FLG_JSON_NUMBER,  ['1'] = FLG_JSON_NUMBER,
  ['2'] = FLG_JSON_NUMBER,  ['3'] = FLG_JSON_NUMBER,  ['4'] = FLG_JSON_NUMBER,
  ['5'] = FLG_JSON_NUMBER,  ['6'] = FLG_JSON_NUMBER,  ['7'] = FLG_JSON_NUMBER,
  ['8'] = FLG_JSON_NUMBER,  ['9'] = FLG_JSON_NUMBER,
};

static const char *const type_faults[] = {
  [FLG_JSON_NONE] = N_ ("expected a JSON value"),
  [FLG_JSON_OBJECT] = N_ ("expected an object"),
  [FLG_JSON_ARRAY] = N_ ("expected a list"),
  [FLG_JSON_STRING] = N_ ("expected a text in double quotes"),
  [FLG_JSON_NUMBER] = N_ ("expected a number"),
  [FLG_JSON_BOOLEAN] = N_ ("expected true or false"),
};

static void
set_window (FlgJson *self, FlgSlice bytes)
{
  self->start = self->at = bytes.data;
  self->end = bytes.data + bytes.size;
}

void
flg_json_init (FlgJson *self, FlgInput *input)
{
  *self = (FlgJson){ .input = input, .scratch = g_string_new (NULL) };
  set_window (self, flg_input_peek (input, 1));
}

gsize
flg_json_measure_title (const FlgHead *head)
{
  FlgHead rest = *head;

  for (FlgSlice line = { 0 };;)
    {
      gsize indent = 0;

      while (indent < rest.bytes.size && g_ascii_isspace (rest.bytes.data[indent]))
        indent++;
      if (indent < rest.bytes.size
          && (rest.bytes.data[indent] == '{' || rest.bytes.data[indent] == '['))
        return rest.bytes.data - head->bytes.data;
      rest.bytes = (FlgSlice){ rest.bytes.data + indent, rest.bytes.size - indent };
      if (!flg_head_take_line (&rest, &line))
        return 0;
    }
}

void
flg_json_init_head (FlgJson *self, const FlgHead *head)
{
  *self = (FlgJson){ .scratch = g_string_new (NULL) };
  set_window (self, head->bytes);
  self->at += flg_json_measure_title (head);
}

void
flg_json_clear (FlgJson *self)
{
  if (self->scratch != NULL)
    g_string_free (g_steal_pointer (&self->scratch), TRUE);
  g_clear_error (&self->error);
}

gboolean
flg_json_fill (FlgJson *self, gsize size)
{
  if ((gsize) (self->end - self->at) < size && self->input != NULL && self->error == NULL)
    {
      flg_input_skip (self->input, self->at - self->start);
      set_window (self, flg_input_peek (self->input, size));
    }
  return (gsize) (self->end - self->at) >= size;
}

int
flg_json_skip_space (FlgJson *self)
{
  do
    for (; self->at < self->end; self->at++)
      if (!g_ascii_isspace (*self->at))
        return (guchar) *self->at;
  while (flg_json_fill (self, 1));
  return -1;
}

guint64
flg_json_get_offset (FlgJson *self)
{
  return (self->input != NULL ? flg_input_get_offset (self->input) : 0) + (self->at - self->start);
}

void
flg_json_fail (FlgJson *self, FlgError code, const char *format, ...)
{
  va_list arguments;

  if (self->error != NULL)
    return;
  va_start (arguments, format);
  self->error = g_error_new_valist (FLG_ERROR, code, format, arguments);
  va_end (arguments);
  if (self->input != NULL)
    flg_input_set_place (self->input, flg_json_get_offset (self));

  /* An empty window stops every read, with no test on the fast paths. */
  self->end = self->at;
}

void
flg_json_fail_cut_off (FlgJson *self)
{
  self->at = self->end;
  flg_json_fail (self, FLG_ERROR_TRUNCATED, _ ("the file is cut off"));
}

static gboolean
fail_expecting (FlgJson *self, const char *untranslated)
{
  if (flg_json_look (self) < 0)
    flg_json_fail_cut_off (self);
  else
    flg_json_fail (self, FLG_ERROR_INVALID, "%s", _ (untranslated));
  return FALSE;
}

gboolean
flg_json_check (FlgJson *self, GError **error)
{
  if (self->error == NULL)
    return TRUE;
  g_propagate_error (error, g_error_copy (self->error));
  return FALSE;
}

gboolean
flg_json_finish (FlgJson *self, GError **error)
{
  if (flg_json_look (self) >= 0)
    flg_json_fail (self, FLG_ERROR_INVALID, _ ("more text follows the end of the JSON data"));
  return flg_json_check (self, error);
}

guint
flg_json_get_unclosed_depth (const FlgJson *self)
{
  return self->unclosed ? self->depth : 0;
}

FlgJsonType
flg_json_peek (FlgJson *self)
{
  int byte = flg_json_look (self);

  return byte < 0 ? FLG_JSON_NONE : type_of_first_byte[byte];
}

gboolean
flg_json_begin_value (FlgJson *self, FlgJsonType type)
{
  self->value_due = FALSE;
  return flg_json_peek (self) == type || fail_expecting (self, type_faults[type]);
}

static void
enter (FlgJson *self, FlgJsonType type, char closer)
{
  if (!flg_json_begin_value (self, type))
    return;
  if (self->depth == FLG_JSON_MAX_DEPTH)
    {
      flg_json_fail (self, FLG_ERROR_LIMIT, _ ("the JSON nests deeper than the limit of %d levels"),
                     FLG_JSON_MAX_DEPTH);
      return;
    }
  self->at++;
  self->closers[self->depth++] = closer;
  self->at_first_item = TRUE;
}

void
flg_json_enter_object (FlgJson *self)
{
  enter (self, FLG_JSON_OBJECT, '}');
}

void
flg_json_enter_array (FlgJson *self)
{
  enter (self, FLG_JSON_ARRAY, ']');
}

void
flg_json_forget_level (FlgJson *self)
{
  if (self->error == NULL)
    self->depth--;
}

void
flg_json_recall_level (FlgJson *self, FlgJsonType type)
{
  if (self->error == NULL)
    self->closers[self->depth++] = type == FLG_JSON_ARRAY ? ']' : '}';
}

/* Passes a comma and returns TRUE, or else leaves the list or object. */
static inline gboolean
advance (FlgJson *self, char closer)
{
  gboolean is_first = self->at_first_item;
  int byte = flg_json_look (self);

  self->at_first_item = FALSE;
  if (byte == closer)
    {
      self->at++;
      self->depth--;
      return FALSE;
    }
  if (!is_first && byte == ',')
    {
      self->at++;
      byte = flg_json_look (self);
      if (byte == closer)
        return fail_expecting (self, N_ ("JSON allows no comma after the last item"));
    }
  else if (!is_first && byte >= 0)
    return fail_expecting (self,
                           closer == ']' ? N_ ("expected “,” or “]”") : N_ ("expected “,” or “}”"));

  if (byte < 0 && self->error == NULL)
    {
      self->unclosed = closer == ']';
      flg_json_fail_cut_off (self);
    }
  return byte >= 0;
}

static inline gboolean
step_to_item (FlgJson *self)
{
  self->value_due = advance (self, ']');
  return self->value_due;
}

static inline gboolean
step_to_member (FlgJson *self, FlgSlice *key)
{
  if (!advance (self, '}'))
    return FALSE;

  if (!flg_json_take_plain_string (self, key))
    *key = flg_json_read_string (self);
  if (G_UNLIKELY (self->at == self->end || *self->at != ':'))
    {
      /* Looking for the colon may move the window. */
      if (key->data != self->scratch->str)
        key->data = g_string_append_len (g_string_truncate (self->scratch, 0), key->data,
                                         (gssize) key->size)
                        ->str;
      if (flg_json_look (self) != ':')
        return fail_expecting (self, N_ ("expected “:”"));
    }
  self->at++;
  self->value_due = TRUE;
  return TRUE;
}

/* Reads a scalar, or enters a list or an object. */
static void
take_token (FlgJson *self)
{
  switch (flg_json_peek (self))
    {
    case FLG_JSON_OBJECT:
      flg_json_enter_object (self);
      break;
    case FLG_JSON_ARRAY:
      flg_json_enter_array (self);
      break;
    case FLG_JSON_STRING:
      flg_json_read_string (self);
      break;
    case FLG_JSON_NUMBER:
      flg_json_read_number_text (self);
      break;
    case FLG_JSON_BOOLEAN:
      flg_json_read_boolean (self);
      break;
    case FLG_JSON_NULL:
      flg_json_take_null (self);
      break;
    default:
      fail_expecting (self, type_faults[FLG_JSON_NONE]);
    }
}

void
flg_json_skip (FlgJson *self)
{
  guint depth = self->depth;
  FlgSlice key;

  take_token (self);
  while (self->depth > depth && self->error == NULL)
    if (self->closers[self->depth - 1] == ']' ? step_to_item (self) : step_to_member (self, &key))
      take_token (self);
}

gboolean
flg_json_next_item (FlgJson *self)
{
  if (self->value_due)
    flg_json_skip (self);
  return step_to_item (self);
}

gboolean
flg_json_next_member (FlgJson *self, FlgSlice *key)
{
  if (self->value_due)
    flg_json_skip (self);
  return step_to_member (self, key);
}

/* Keys are short, so this beats strlen() and memcmp(). */
static inline gboolean
is_name (FlgSlice text, const char *name)
{
  for (gsize i = 0; i < text.size; i++)
    if (name[i] != text.data[i] || name[i] == '\0')
      return FALSE;
  return name[text.size] == '\0';
}

int
flg_json_find (FlgSlice text, const char *const *names)
{
  for (int i = 0; names[i] != NULL; i++)
    if (is_name (text, names[i]))
      return i;
  return -1;
}

gboolean
flg_json_next_known (FlgJson *self, const char *const *names, guint *index)
{
  FlgSlice key;

  while (flg_json_next_member (self, &key))
    {
      int found = flg_json_find (key, names);

      if (found >= 0)
        {
          *index = found;
          return TRUE;
        }
    }
  return FALSE;
}
