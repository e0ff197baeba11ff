#include "config.h"

#include <glib/gi18n.h>

#include "flg-id-map.h"
#include "flg-json-fields.h"
#include "flg-samply-symbols.h"

#define SUFFIX ".syms.json"
#define UUID_DIGITS 32

typedef struct
{
  FlgId name, file; /* among the strings, or FLG_NONE */
  guint32 line;
  FlgId frame; /* FLG_NONE until the builder has it */
} Frame;

typedef struct
{
  FlgId name;
  const char *library;
  guint first_frame, n_frames; /* the innermost first */
} Symbol;

struct _FlgSamplySymbols
{
  GStringChunk *texts;
  GArray *strings, *symbols, *frames;
  GHashTable *libraries; /* by name and build */
  guint n_libraries;
  FlgIdMap addresses;
};

/* A profile has the build's UUID and age as one word; here they have dashes, and no age of 0. */
static char *
make_library_key (const char *name, const char *id)
{
  GString *key = g_string_new (NULL);

  for (; *id != '\0'; id++)
    if (*id != '-')
      g_string_append_c (key, g_ascii_toupper (*id));
  g_string_append_printf (key, "%s %s", key->len == UUID_DIGITS ? "0" : "", name);
  return g_string_free (key, FALSE);
}

static FlgId *
reach_address (FlgSamplySymbols *self, FlgId library, guint32 address)
{
  return flg_id_map_reach (&self->addresses, (guint64) library << 32 | address);
}

static const char *
read_text (FlgSamplySymbols *self, FlgJson *json)
{
  FlgSlice text = flg_json_read_string (json);

  return text.size > 0 ? g_string_chunk_insert_len (self->texts, text.data, (gssize) text.size)
                       : "";
}

static FlgId
read_index (FlgJson *json)
{
  gint64 index = flg_json_take_null (json) ? -1 : flg_json_read_integer (json);

  return index >= 0 && index < FLG_NONE ? (FlgId) index : FLG_NONE;
}

static void
read_frame (FlgSamplySymbols *self, FlgJson *json)
{
  Frame frame = { FLG_NONE, FLG_NONE, 0, FLG_NONE };
  FlgSlice key;

  for (flg_json_enter_object (json); flg_json_next_member (json, &key);)
    if (flg_json_equals (key, "function"))
      frame.name = read_index (json);
    else if (flg_json_equals (key, "file"))
      frame.file = read_index (json);
    else if (flg_json_equals (key, "line"))
      frame.line = flg_json_read_line_number (json, 1);
  g_array_append_val (self->frames, frame);
}

static void
read_symbol (FlgSamplySymbols *self, FlgJson *json)
{
  Symbol symbol = { FLG_NONE, .first_frame = self->frames->len };
  FlgSlice key;

  for (flg_json_enter_object (json); flg_json_next_member (json, &key);)
    if (flg_json_equals (key, "symbol"))
      symbol.name = read_index (json);
    else if (flg_json_equals (key, "frames") && !flg_json_take_null (json))
      for (flg_json_enter_array (json); flg_json_next_row (json, self->frames);)
        read_frame (self, json);

  if (self->frames->len == symbol.first_frame)
    g_array_append_vals (self->frames, &(Frame){ FLG_NONE, FLG_NONE, 0, FLG_NONE }, 1);
  symbol.n_frames = self->frames->len - symbol.first_frame;
  g_array_append_val (self->symbols, symbol);
}

/* @pairs holds an address and then the index of its symbol, from @first_symbol on. */
static void
add_addresses (FlgSamplySymbols *self, FlgJson *json, const GArray *pairs, guint first_symbol)
{
  for (guint i = 0; i + 1 < pairs->len; i += 2)
    {
      gint64 address = g_array_index (pairs, gint64, i),
             index = g_array_index (pairs, gint64, i + 1);

      if (index < 0 || index >= self->symbols->len - first_symbol)
        flg_json_fail (json, FLG_ERROR_INVALID, _ ("an address points to no symbol"));
      else
        *reach_address (self, self->n_libraries, address) = first_symbol + index;
    }
}

static void
read_library (FlgSamplySymbols *self, FlgJson *json)
{
  g_autoptr (GArray) pairs = g_array_new (FALSE, FALSE, sizeof (gint64));
  guint first_symbol = self->symbols->len;
  const char *name = "", *id = "";
  FlgSlice key;

  for (flg_json_enter_object (json); flg_json_next_member (json, &key);)
    if (flg_json_equals (key, "debug_name"))
      name = read_text (self, json);
    else if (flg_json_equals (key, "debug_id"))
      id = read_text (self, json);
    else if (flg_json_equals (key, "symbol_table"))
      for (flg_json_enter_array (json); flg_json_next_row (json, self->symbols);)
        read_symbol (self, json);
    else if (flg_json_equals (key, "known_addresses"))
      for (flg_json_enter_array (json); flg_json_next_item (json);)
        flg_json_read_integers (json, pairs);

  for (guint i = first_symbol; i < self->symbols->len; i++)
    g_array_index (self->symbols, Symbol, i).library = name;
  add_addresses (self, json, pairs, first_symbol);
  g_hash_table_insert (self->libraries, make_library_key (name, id),
                       GUINT_TO_POINTER (self->n_libraries++));
}

FlgSamplySymbols *
flg_samply_symbols_read (FlgInput *input, GError **error)
{
  g_autoptr (FlgSamplySymbols) self = g_new0 (FlgSamplySymbols, 1);
  g_auto (FlgJson) json = { 0 };
  FlgSlice key;

  self->texts = g_string_chunk_new (1 << 16);
  self->strings = g_array_new (FALSE, FALSE, sizeof (const char *));
  self->symbols = g_array_new (FALSE, FALSE, sizeof (Symbol));
  self->frames = g_array_new (FALSE, FALSE, sizeof (Frame));
  self->libraries = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  flg_id_map_init (&self->addresses);

  flg_json_init (&json, input);
  for (flg_json_enter_object (&json); flg_json_next_member (&json, &key);)
    if (flg_json_equals (key, "string_table"))
      for (flg_json_enter_array (&json); flg_json_next_row (&json, self->strings);)
        g_array_append_vals (self->strings, &(const char *){ read_text (self, &json) }, 1);
    else if (flg_json_equals (key, "data"))
      for (flg_json_enter_array (&json); flg_json_next_item (&json);)
        read_library (self, &json);

  if (!flg_input_check (input, error) || !flg_json_finish (&json, error))
    return NULL;
  return g_steal_pointer (&self);
}

void
flg_samply_symbols_free (FlgSamplySymbols *self)
{
  g_string_chunk_free (self->texts);
  g_array_unref (self->strings);
  g_array_unref (self->symbols);
  g_array_unref (self->frames);
  g_hash_table_unref (self->libraries);
  flg_id_map_clear (&self->addresses);
  g_free (self);
}

/* samply replaces the last extension, so profile.json.gz has profile.json.syms.json. The profile
 * may have been packed or unpacked since, which makes it one extension more or less. */
static FlgInput *
open_beside (FlgInput *profile, char **name)
{
  g_autofree char *stem = flg_input_dup_basename (profile);

  for (guint n_cut = 0; stem != NULL && n_cut <= 2; n_cut++)
    {
      g_autofree char *candidate = g_strconcat (stem, SUFFIX, NULL);
      FlgInput *input = flg_input_open_sibling (profile, candidate);
      char *dot = strrchr (stem, '.');

      if (input != NULL)
        {
          *name = g_filename_display_name (candidate);
          return input;
        }
      if (dot != NULL)
        *dot = '\0';
    }
  return NULL;
}

FlgSamplySymbols *
flg_samply_symbols_read_beside (FlgInput *profile, FlgBuilder *builder)
{
  g_autofree char *name = NULL;
  g_autoptr (FlgInput) input = open_beside (profile, &name);
  g_autoptr (GError) error = NULL;
  FlgSamplySymbols *self = input != NULL ? flg_samply_symbols_read (input, &error) : NULL;

  if (error != NULL)
    {
      g_autofree char *place = flg_input_describe_place (input);

      flg_builder_warn (builder, _ ("Could not read the names in %s: %s: %s"), name, place,
                        error->message);
    }
  return self;
}

FlgId
flg_samply_symbols_find_library (const FlgSamplySymbols *self, const char *debug_name,
                                 const char *breakpad_id)
{
  g_autofree char *key = make_library_key (debug_name, breakpad_id);
  gpointer library;

  return g_hash_table_lookup_extended (self->libraries, key, NULL, &library)
             ? GPOINTER_TO_UINT (library)
             : FLG_NONE;
}

FlgId
flg_samply_symbols_find (FlgSamplySymbols *self, FlgId library, guint32 address)
{
  return library != FLG_NONE ? *reach_address (self, library, address) : FLG_NONE;
}

static FlgId
add_string (const FlgSamplySymbols *self, FlgBuilder *builder, FlgId index)
{
  return index < self->strings->len ? flg_builder_add_string (
             builder, g_array_index (self->strings, const char *, index), -1)
                                    : 0;
}

/* As in samply, a name in the debug information comes before that in the symbol table. */
static FlgId
add_frame (const FlgSamplySymbols *self, FlgBuilder *builder, const Symbol *symbol,
           const Frame *source, gboolean is_inlined)
{
  FlgId name = add_string (self, builder,
                           is_inlined || source->name != FLG_NONE ? source->name : symbol->name);
  FlgFrame frame = { .line = source->line, .flags = is_inlined ? FLG_FLAG_INLINED : 0 };

  if (name == 0)
    name = flg_builder_add_string (builder, FLG_NAME_UNKNOWN, -1);
  frame.specialization =
      flg_builder_add_symbol (builder, name, flg_builder_add_string (builder, symbol->library, -1),
                              add_string (self, builder, source->file), 0);
  return flg_builder_add_frame (builder, &frame);
}

FlgId
flg_samply_symbols_add_stack (FlgSamplySymbols *self, FlgBuilder *builder, FlgId parent,
                              FlgId symbol)
{
  const Symbol *row = &g_array_index (self->symbols, Symbol, symbol);

  for (guint i = row->n_frames; i-- > 0;)
    {
      Frame *frame = &g_array_index (self->frames, Frame, row->first_frame + i);

      if (frame->frame == FLG_NONE)
        frame->frame = add_frame (self, builder, row, frame, i + 1 < row->n_frames);
      parent = flg_builder_add_stack (builder, parent, frame->frame);
    }
  return parent;
}
