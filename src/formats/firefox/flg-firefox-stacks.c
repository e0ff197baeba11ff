/* From a Firefox profile's strings to its functions, frames and stacks. */

#include "config.h"

#include <glib/gi18n.h>

#include "flg-firefox-stacks.h"

#define RESOURCE_TYPE_LIBRARY 1

typedef struct
{
  const FlgFirefoxTables *tables, *shared;
  const GPtrArray *strings;
  FlgBuilder *builder;
  const FlgFirefoxFile *file;
} Source;

/* A row of the frame table is a frame of the builder, or else one of samply's symbols. */
typedef struct
{
  FlgId frame, symbol;
} Frame;

/* The parts of a Gecko frame's text. */
typedef struct
{
  FlgSlice name, module, file;
  guint line;
} Location;

gboolean
flg_firefox_get_index (const FlgFirefoxTables *tables, FlgFirefoxColumn column, guint row,
                       guint n_targets, guint *index, GError **error)
{
  gint64 cell = flg_firefox_get_cell (tables, column, row);

  *index = (guint) (cell / FLG_FIREFOX_ONE);
  if (cell >= 0 && cell % FLG_FIREFOX_ONE == 0 && cell / FLG_FIREFOX_ONE < n_targets)
    return TRUE;
  return flg_fail (error, FLG_ERROR_INVALID, _ ("“%s” in row %u of its table points to nothing"),
                   flg_firefox_column_get_name (column), row);
}

/* For cells that may be null or -1, which give FLG_NONE. */
static guint
get_number (const FlgFirefoxTables *tables, FlgFirefoxColumn column, guint row)
{
  gint64 cell = flg_firefox_get_cell (tables, column, row);

  return cell >= 0 ? MIN (cell / FLG_FIREFOX_ONE, FLG_NONE) : FLG_NONE;
}

static guint
get_number_or_zero (const FlgFirefoxTables *tables, FlgFirefoxColumn column, guint row)
{
  guint number = get_number (tables, column, row);

  return number != FLG_NONE ? number : 0;
}

static guint
count_strings (const Source *self)
{
  return self->strings != NULL ? self->strings->len : 0;
}

static const char *
get_string (const Source *self, guint index)
{
  const char *text = index < count_strings (self) ? self->strings->pdata[index] : NULL;

  return text != NULL ? text : "";
}

static FlgId
add_string (const Source *self, guint index)
{
  return flg_builder_add_string (self->builder, get_string (self, index), -1);
}

static FlgId
add_symbol (const Source *self, FlgId name, FlgId module, FlgId file, guint line)
{
  if (name == 0)
    name = flg_builder_add_string (self->builder, FLG_NAME_UNKNOWN, -1);
  return flg_builder_add_symbol (self->builder, name, module, file, line);
}

static gboolean
take_last (FlgSlice *text, char character)
{
  if (text->size == 0 || text->data[text->size - 1] != character)
    return FALSE;
  text->size--;
  return TRUE;
}

/* Takes @mark and the digits after it off the end of @text. */
static gboolean
take_last_number (FlgSlice *text, char mark, guint *number)
{
  FlgSlice rest = *text;

  while (rest.size > 0 && g_ascii_isdigit (rest.data[rest.size - 1]))
    rest.size--;
  if (rest.size == text->size || !take_last (&rest, mark))
    return FALSE;
  *number = g_ascii_strtoull (rest.data + rest.size + 1, NULL, 10);
  *text = rest;
  return TRUE;
}

/* `name (in library)`, which an offset or a place may follow */
static gboolean
parse_native (const char *text, Location *location)
{
  const char *open = g_strrstr (text, " (in "), *close = open != NULL ? strchr (open, ')') : NULL;

  if (close == NULL)
    return FALSE;
  location->name = (FlgSlice){ text, open - text };
  location->module.data = open + strlen (" (in ");
  location->module.size = close - location->module.data;
  return TRUE;
}

/* `name (url:line:column)[source]`, or `url:line` for code outside any function */
static gboolean
parse_script (const char *text, Location *location)
{
  FlgSlice rest = { text, strlen (text) };
  const char *url = text, *arrow;
  gboolean has_name;
  guint line;

  if (take_last (&rest, ']') && !take_last_number (&rest, '[', &line))
    return FALSE;
  has_name = take_last (&rest, ')');
  if (!take_last_number (&rest, ':', &line))
    return FALSE;
  take_last_number (&rest, ':', &line);

  if (has_name && (url = g_strrstr_len (text, (gssize) rest.size, " (")) == NULL)
    return FALSE;
  if (!has_name && (strchr (text, ':') > text + strcspn (text, " ") || !strchr (text, '/')))
    return FALSE;
  location->name = (FlgSlice){ text, url - text };
  url += has_name ? strlen (" (") : 0;

  /* A script that another loaded is given as `loader -> script`. */
  arrow = g_strrstr_len (url, rest.data + rest.size - url, " -> ");
  url = arrow != NULL ? arrow + strlen (" -> ") : url;
  location->file = (FlgSlice){ url, rest.data + rest.size - url };
  location->line = line;
  return TRUE;
}

static FlgId
add_location (const Source *self, const char *text)
{
  Location location = { { text, strlen (text) } };
  g_autofree char *scope = NULL;

  if (!parse_native (text, &location) && parse_script (text, &location) && location.name.size == 0)
    {
      /* The name that the Firefox Profiler gives it. */
      scope = g_strdup_printf ("(root scope) %.*s", (int) location.file.size, location.file.data);
      location.name = (FlgSlice){ scope, strlen (scope) };
    }
  return add_symbol (self, flg_builder_add_slice (self->builder, location.name),
                     flg_builder_add_slice (self->builder, location.module),
                     flg_builder_add_slice (self->builder, location.file), location.line);
}

static FlgId
add_function (const Source *self, guint row, guint name)
{
  const FlgFirefoxTables *tables = self->tables;
  guint resource = get_number (tables, FLG_FIREFOX_FUNC_RESOURCE, row);
  guint source = get_number (tables, FLG_FIREFOX_FUNC_SOURCE, row);
  guint file = source != FLG_NONE ? get_number (self->shared, FLG_FIREFOX_SOURCE_FILE, source)
                                  : get_number (tables, FLG_FIREFOX_FUNC_FILE, row);
  FlgId module = 0;

  if (get_number (tables, FLG_FIREFOX_RESOURCE_TYPE, resource) == RESOURCE_TYPE_LIBRARY)
    module = add_string (self, get_number (tables, FLG_FIREFOX_RESOURCE_NAME, resource));
  return add_symbol (self, add_string (self, name), module, add_string (self, file),
                     get_number_or_zero (tables, FLG_FIREFOX_FUNC_LINE, row));
}

static FlgId
find_symbol (const Source *self, guint row, guint function)
{
  guint address = get_number (self->tables, FLG_FIREFOX_FRAME_ADDRESS, row);
  guint resource = get_number (self->tables, FLG_FIREFOX_FUNC_RESOURCE, function);
  guint index = get_number (self->tables, FLG_FIREFOX_RESOURCE_LIB, resource);
  FlgSamplySymbols *symbols = self->file->symbols;
  const FlgFirefoxLibrary *library;

  if (symbols == NULL || address == FLG_NONE || index >= self->file->libraries->len)
    return FLG_NONE;
  library = &g_array_index (self->file->libraries, FlgFirefoxLibrary, index);
  if (library->debug_name == NULL || library->breakpad_id == NULL)
    return FLG_NONE;
  return flg_samply_symbols_find (
      symbols, flg_samply_symbols_find_library (symbols, library->debug_name, library->breakpad_id),
      address);
}

/* A Gecko frame points to a string, and a processed one to a function. */
static GArray *
add_frames (const Source *self, GError **error)
{
  const FlgFirefoxTables *tables = self->tables;
  gboolean is_gecko = tables->columns[FLG_FIREFOX_FRAME_FUNC] == NULL;
  FlgFirefoxColumn column = is_gecko ? FLG_FIREFOX_FRAME_LOCATION : FLG_FIREFOX_FRAME_FUNC;
  guint n_targets =
      is_gecko ? count_strings (self) : flg_firefox_count_rows (tables, FLG_FIREFOX_FUNC_NAME);
  g_autofree FlgId *symbols = flg_ids_new (n_targets);
  g_autoptr (GArray) frames = g_array_new (FALSE, FALSE, sizeof (Frame));

  for (guint row = 0, target, name; row < flg_firefox_count_rows (tables, column); row++)
    {
      FlgFrame frame = { .line = get_number_or_zero (tables, FLG_FIREFOX_FRAME_LINE, row) };
      Frame added = { FLG_NONE, FLG_NONE };

      if (!flg_firefox_get_index (tables, column, row, n_targets, &target, error)
          || (!is_gecko
              && !flg_firefox_get_index (tables, FLG_FIREFOX_FUNC_NAME, target,
                                         count_strings (self), &name, error)))
        return NULL;

      if (!is_gecko && g_str_has_prefix (get_string (self, name), "0x"))
        added.symbol = find_symbol (self, row, target);
      if (added.symbol != FLG_NONE)
        {
          g_array_append_val (frames, added);
          continue;
        }

      if (symbols[target] == FLG_NONE)
        symbols[target] = is_gecko ? add_location (self, get_string (self, target))
                                   : add_function (self, target, name);

      frame.specialization = symbols[target];
      if (get_number_or_zero (tables, FLG_FIREFOX_FRAME_INLINE_DEPTH, row) > 0)
        frame.flags = FLG_FLAG_INLINED;
      added.frame = flg_builder_add_frame (self->builder, &frame);
      g_array_append_val (frames, added);
    }
  return g_steal_pointer (&frames);
}

/* A parent must come first, so there can be no cycle. */
static gboolean
get_parent (const FlgFirefoxTables *tables, guint row, guint *parent, GError **error)
{
  guint offset;

  *parent = FLG_NONE;
  if (tables->columns[FLG_FIREFOX_STACK_PREFIX_OFFSET] != NULL)
    {
      if (!flg_firefox_get_index (tables, FLG_FIREFOX_STACK_PREFIX_OFFSET, row, row + 1, &offset,
                                  error))
        return FALSE;
      *parent = offset > 0 ? row - offset : FLG_NONE;
      return TRUE;
    }
  if (row < flg_firefox_count_rows (tables, FLG_FIREFOX_STACK_PREFIX)
      && flg_firefox_get_cell (tables, FLG_FIREFOX_STACK_PREFIX, row) < 0)
    return TRUE;
  return flg_firefox_get_index (tables, FLG_FIREFOX_STACK_PREFIX, row, row, parent, error);
}

GArray *
flg_firefox_add_stacks (const FlgFirefoxTables *tables, const FlgFirefoxFile *file,
                        FlgBuilder *builder, GError **error)
{
  const FlgFirefoxTables *shared = file->shared;
  Source self = { tables, shared, tables->strings != NULL ? tables->strings : shared->strings,
                  builder, file };
  g_autoptr (GArray) frames = add_frames (&self, error);
  g_autoptr (GArray) stacks = g_array_new (FALSE, FALSE, sizeof (FlgId));

  if (frames == NULL)
    return NULL;
  for (guint row = 0; row < flg_firefox_count_rows (tables, FLG_FIREFOX_STACK_FRAME); row++)
    {
      guint frame, parent;
      const Frame *top;
      FlgId stack;

      if (!flg_firefox_get_index (tables, FLG_FIREFOX_STACK_FRAME, row, frames->len, &frame, error)
          || !get_parent (tables, row, &parent, error))
        return NULL;
      stack = parent != FLG_NONE ? g_array_index (stacks, FlgId, parent) : FLG_NONE;
      top = &g_array_index (frames, Frame, frame);
      stack = top->symbol != FLG_NONE
                  ? flg_samply_symbols_add_stack (file->symbols, builder, stack, top->symbol)
                  : flg_builder_add_stack (builder, stack, top->frame);
      g_array_append_val (stacks, stack);
    }
  return g_steal_pointer (&stacks);
}
