#include "config.h"

#include <glib/gi18n.h>

#include "flg-firefox-file.h"
#include "flg-json-signs.h"

/* The columns of use lie well within this many cells of a Gecko row. */
#define MAX_ROW_CELLS 16

/* They serve only to tell whether they vary. */
#define MAX_CPU_DELTAS 256

static const struct
{
  const char *table, *name;
} columns[FLG_FIREFOX_N_COLUMNS] = {
  [FLG_FIREFOX_SAMPLE_STACK] = { "samples", "stack" },
  [FLG_FIREFOX_SAMPLE_TIME] = { "samples", "time" },
  [FLG_FIREFOX_SAMPLE_TIME_DELTA] = { "samples", "timeDeltas" },
  [FLG_FIREFOX_SAMPLE_WEIGHT] = { "samples", "weight" },
  [FLG_FIREFOX_SAMPLE_CPU_DELTA] = { "samples", "threadCPUDelta" },
  [FLG_FIREFOX_STACK_FRAME] = { "stackTable", "frame" },
  [FLG_FIREFOX_STACK_PREFIX] = { "stackTable", "prefix" },
  [FLG_FIREFOX_STACK_PREFIX_OFFSET] = { "stackTable", "prefixOffset" },
  [FLG_FIREFOX_FRAME_LOCATION] = { "frameTable", "location" },
  [FLG_FIREFOX_FRAME_FUNC] = { "frameTable", "func" },
  [FLG_FIREFOX_FRAME_LINE] = { "frameTable", "line" },
  [FLG_FIREFOX_FRAME_INLINE_DEPTH] = { "frameTable", "inlineDepth" },
  [FLG_FIREFOX_FRAME_ADDRESS] = { "frameTable", "address" },
  [FLG_FIREFOX_FUNC_NAME] = { "funcTable", "name" },
  [FLG_FIREFOX_FUNC_FILE] = { "funcTable", "fileName" },
  [FLG_FIREFOX_FUNC_SOURCE] = { "funcTable", "source" },
  [FLG_FIREFOX_FUNC_LINE] = { "funcTable", "lineNumber" },
  [FLG_FIREFOX_FUNC_RESOURCE] = { "funcTable", "resource" },
  [FLG_FIREFOX_RESOURCE_NAME] = { "resourceTable", "name" },
  [FLG_FIREFOX_RESOURCE_TYPE] = { "resourceTable", "type" },
  [FLG_FIREFOX_RESOURCE_LIB] = { "resourceTable", "lib" },
  [FLG_FIREFOX_SOURCE_FILE] = { "sources", "filename" },
};

static const char *const table_names[] = {
  "samples", "stackTable", "frameTable", "funcTable", "resourceTable", "sources", NULL,
};

/* A Gecko table, whose schema may come after its rows. */
typedef struct
{
  GArray *cells[MAX_ROW_CELLS];
  guint n_rows;
  int column_of_cell[MAX_ROW_CELLS];
} Rows;

const char *
flg_firefox_column_get_name (FlgFirefoxColumn column)
{
  return columns[column].name;
}

static int
find_column (const char *table, FlgSlice name)
{
  for (int i = 0; i < FLG_FIREFOX_N_COLUMNS; i++)
    if (g_str_equal (columns[i].table, table) && flg_json_equals (name, columns[i].name))
      return i;
  return -1;
}

static GArray *
new_column (void)
{
  return g_array_new (FALSE, FALSE, sizeof (gint64));
}

static gint64
read_cell (FlgJson *json)
{
  if (flg_json_peek (json) == FLG_JSON_NUMBER)
    return flg_decimal_scale (flg_json_read_decimal (json), 6);
  return flg_json_take_null (json) ? FLG_FIREFOX_NULL : G_MAXINT64;
}

static void
append_cell (FlgJson *json, GArray *column, gint64 cell)
{
  if (column->len < FLG_MAX_ROWS)
    g_array_append_val (column, cell);
  else
    flg_json_fail (json, FLG_ERROR_LIMIT, _ ("a list is longer than the limit of %d items"),
                   FLG_MAX_ROWS);
}

static void
set_column (FlgFirefoxTables *tables, int column, GArray *cells)
{
  g_clear_pointer (&tables->columns[column], g_array_unref);
  tables->columns[column] = cells;
}

static GArray *
read_column (FlgJson *json, guint max_cells)
{
  GArray *column = new_column ();

  flg_json_enter_array (json);
  while (flg_json_next_item (json))
    if (column->len < max_cells)
      append_cell (json, column, read_cell (json));
  return column;
}

static void
read_schema (FlgJson *json, const char *table, Rows *rows)
{
  FlgSlice key;

  flg_json_enter_object (json);
  while (flg_json_next_member (json, &key))
    {
      int column = find_column (table, key);
      gint64 place = column >= 0 ? flg_json_read_integer (json) : 0;

      if (place < 0 || place >= MAX_ROW_CELLS)
        flg_json_fail (json, FLG_ERROR_INVALID, _ ("the place of a column is out of range"));
      else if (column >= 0)
        rows->column_of_cell[place] = column;
    }
}

static void
pad_cells (FlgJson *json, Rows *rows, guint place)
{
  if (rows->cells[place] == NULL)
    rows->cells[place] = new_column ();
  while (rows->cells[place]->len < rows->n_rows && !flg_json_has_failed (json))
    append_cell (json, rows->cells[place], FLG_FIREFOX_NULL);
}

static void
read_rows (FlgJson *json, Rows *rows)
{
  flg_json_enter_array (json);
  for (; flg_json_next_item (json); rows->n_rows++)
    {
      flg_json_enter_array (json);
      for (guint place = 0; flg_json_next_item (json); place++)
        if (place < MAX_ROW_CELLS)
          {
            pad_cells (json, rows, place);
            append_cell (json, rows->cells[place], read_cell (json));
          }
    }
}

static FlgFirefoxWeight
read_weight_type (FlgJson *json)
{
  static const char *const names[] = { "samples", "tracing-ms", "bytes", NULL };
  int type = flg_json_find (flg_json_read_string (json), names);

  if (type < 0)
    flg_json_fail (json, FLG_ERROR_INVALID, _ ("the kind of weight is unknown"));
  return MAX (type, 0);
}

static void
read_table (FlgJson *json, const char *table, FlgFirefoxTables *tables)
{
  Rows rows = { 0 };
  FlgSlice key;

  memset (rows.column_of_cell, -1, sizeof rows.column_of_cell);
  flg_json_enter_object (json);
  while (flg_json_next_member (json, &key))
    {
      int column = find_column (table, key);

      if (flg_json_equals (key, "schema"))
        read_schema (json, table, &rows);
      else if (flg_json_equals (key, "data"))
        read_rows (json, &rows);
      else if (flg_json_equals (key, "weightType"))
        tables->weight = flg_json_take_null (json) ? tables->weight : read_weight_type (json);
      else if (column >= 0 && !flg_json_take_null (json))
        set_column (tables, column,
                    read_column (json, column == FLG_FIREFOX_SAMPLE_CPU_DELTA ? MAX_CPU_DELTAS
                                                                              : G_MAXUINT));
    }

  for (guint place = 0; place < MAX_ROW_CELLS; place++)
    {
      if (rows.column_of_cell[place] >= 0)
        {
          pad_cells (json, &rows, place);
          set_column (tables, rows.column_of_cell[place], g_steal_pointer (&rows.cells[place]));
        }
      g_clear_pointer (&rows.cells[place], g_array_unref);
    }
}

/* Ids come as numbers and as strings. */
static char *
read_text (FlgFirefoxFile *self, FlgJson *json)
{
  FlgSlice text;

  if (flg_json_take_null (json))
    return NULL;
  text = flg_json_peek (json) == FLG_JSON_NUMBER ? flg_json_read_number_text (json)
                                                 : flg_json_read_string (json);
  return g_string_chunk_insert_len (self->texts, text.data, (gssize) text.size);
}

static void
read_strings (FlgFirefoxFile *self, FlgJson *json, FlgFirefoxTables *tables)
{
  g_clear_pointer (&tables->strings, g_ptr_array_unref);
  tables->strings = g_ptr_array_new ();
  flg_json_enter_array (json);
  while (flg_json_next_item (json))
    if (tables->strings->len < FLG_MAX_ROWS)
      g_ptr_array_add (tables->strings, read_text (self, json));
}

static guint64
count_items (FlgJson *json)
{
  guint64 count = 0;

  if (flg_json_peek (json) == FLG_JSON_ARRAY)
    for (flg_json_enter_array (json); flg_json_next_item (json);)
      count++;
  return count;
}

/* @column is one that every version of the table has. */
static guint64
count_table_rows (FlgJson *json, const char *column)
{
  guint64 count = 0;
  FlgSlice key;

  if (flg_json_peek (json) != FLG_JSON_OBJECT)
    return count_items (json);
  for (flg_json_enter_object (json); flg_json_next_member (json, &key);)
    if (flg_json_equals (key, column))
      count = count_items (json);
  return count;
}

static void
read_tables (FlgFirefoxFile *self, FlgJson *json, FlgFirefoxTables *tables)
{
  FlgSlice key;

  flg_json_enter_object (json);
  while (flg_json_next_member (json, &key))
    {
      int table = flg_json_find (key, table_names);

      if (table >= 0)
        read_table (json, table_names[table], tables);
      else if (flg_json_equals (key, "stringArray") || flg_json_equals (key, "stringTable"))
        read_strings (self, json, tables);
      else if (flg_json_equals (key, "markers"))
        self->n_markers += count_table_rows (json, "data");
      else if (flg_json_equals (key, "jsAllocations") || flg_json_equals (key, "nativeAllocations"))
        self->n_allocations += count_table_rows (json, "stack");
      else if (flg_json_equals (key, "tid"))
        tables->id = read_text (self, json);
      else if (flg_json_equals (key, "name"))
        tables->name = read_text (self, json);
      else if (flg_json_equals (key, "pid"))
        tables->process_id = read_text (self, json);
      else if (flg_json_equals (key, "processName"))
        tables->process_name = read_text (self, json);
    }
}

static void
tables_free (gpointer data)
{
  FlgFirefoxTables *tables = data;

  for (int i = 0; i < FLG_FIREFOX_N_COLUMNS; i++)
    set_column (tables, i, NULL);
  g_clear_pointer (&tables->strings, g_ptr_array_unref);
  g_free (tables);
}

static void
read_threads (FlgFirefoxFile *self, FlgJson *json, const FlgFirefoxProcess *process)
{
  flg_json_enter_array (json);
  while (flg_json_next_item (json))
    {
      FlgFirefoxTables *thread = g_new0 (FlgFirefoxTables, 1);

      thread->process = process;
      read_tables (self, json, thread);
      if (flg_firefox_count_rows (thread, FLG_FIREFOX_SAMPLE_STACK) > 0)
        g_ptr_array_add (self->threads, thread);
      else
        tables_free (thread);
    }
}

static void
read_libraries (FlgFirefoxFile *self, FlgJson *json)
{
  for (flg_json_enter_array (json); flg_json_next_row (json, self->libraries);)
    {
      FlgFirefoxLibrary library = { 0 };
      FlgSlice key;

      for (flg_json_enter_object (json); flg_json_next_member (json, &key);)
        if (flg_json_equals (key, "debugName"))
          library.debug_name = read_text (self, json);
        else if (flg_json_equals (key, "breakpadId"))
          library.breakpad_id = read_text (self, json);
      g_array_append_val (self->libraries, library);
    }
}

static void
read_meta (FlgFirefoxFile *self, FlgJson *json, FlgFirefoxProcess *process)
{
  static const char *const keys[] = { "interval", "startTime", "preprocessedProfileVersion",
                                      "toolkit", NULL };
  gint64 *fields[] = { &process->interval, &process->start_time, &process->processed_version };
  static const int decimals[] = { 6, 6, 0 };
  guint key;

  flg_json_enter_object (json);
  while (flg_json_next_known (json, keys, &key))
    if (key < G_N_ELEMENTS (fields) && !flg_json_take_null (json))
      *fields[key] = flg_json_read_scaled (json, decimals[key]);
    else if (key == G_N_ELEMENTS (fields) && flg_json_peek (json) == FLG_JSON_STRING)
      self->is_from_firefox |= flg_json_read_string (json).size > 0;
}

/* A NULL among the @open processes stands for a list of child processes. */
static void
enter_process (FlgJson *json, GPtrArray *open, FlgFirefoxProcess *process)
{
  if (process != NULL)
    flg_json_enter_object (json);
  else
    flg_json_enter_array (json);
  g_ptr_array_add (open, process);
}

static FlgFirefoxProcess *
add_process (FlgFirefoxFile *self)
{
  FlgFirefoxProcess *process = g_new0 (FlgFirefoxProcess, 1);

  g_ptr_array_add (self->processes, process);
  return process;
}

static void
read_member (FlgFirefoxFile *self, FlgJson *json, FlgSlice key, GPtrArray *open)
{
  FlgFirefoxProcess *process = open->pdata[open->len - 1];

  if (flg_json_equals (key, "meta"))
    read_meta (self, json, process);
  else if (flg_json_equals (key, "counters"))
    self->n_counters += count_items (json);
  else if (flg_json_equals (key, "threads"))
    read_threads (self, json, process);
  else if (flg_json_equals (key, "libs") && flg_json_peek (json) == FLG_JSON_ARRAY)
    read_libraries (self, json);
  else if (flg_json_equals (key, "shared"))
    read_tables (self, json, self->shared);
  else if (flg_json_equals (key, "processes"))
    enter_process (json, open, NULL);
  else if (flg_json_equals (key, "profile"))
    enter_process (json, open, process);
}

FlgFirefoxFile *
flg_firefox_file_read (FlgJson *json)
{
  FlgFirefoxFile *self = g_new0 (FlgFirefoxFile, 1);
  g_autoptr (GPtrArray) open = g_ptr_array_new ();

  self->texts = g_string_chunk_new (1 << 16);
  self->processes = g_ptr_array_new_with_free_func (g_free);
  self->threads = g_ptr_array_new_with_free_func (tables_free);
  self->shared = g_new0 (FlgFirefoxTables, 1);
  self->libraries = g_array_new (FALSE, FALSE, sizeof (FlgFirefoxLibrary));

  enter_process (json, open, add_process (self));
  while (open->len > 0)
    {
      gboolean in_list = open->pdata[open->len - 1] == NULL;
      FlgSlice key;

      if (in_list && flg_json_next_item (json))
        enter_process (json, open, add_process (self));
      else if (!in_list && flg_json_next_member (json, &key))
        read_member (self, json, key, open);
      else
        g_ptr_array_remove_index (open, open->len - 1);
    }
  return self;
}

void
flg_firefox_file_free (FlgFirefoxFile *self)
{
  g_string_chunk_free (self->texts);
  g_ptr_array_unref (self->processes);
  g_ptr_array_unref (self->threads);
  tables_free (self->shared);
  g_array_unref (self->libraries);
  g_clear_pointer (&self->symbols, flg_samply_symbols_free);
  g_free (self);
}

gboolean
flg_firefox_file_sniff (const FlgHead *head)
{
  static const FlgJsonSign signs[] = {
    { "meta", { "preprocessedProfileVersion", "stackwalk", "processType", "markerSchema" } },
    { "threads", { "stackTable", "frameTable", "funcTable", "stringTable", "registerTime" } },
    { "shared", { "stringArray", "stackTable", "frameTable", "funcTable" } },
    { "libs", { "breakpadId" } },
    { "processes", { "libs", "meta", "threads" } },
    { "profile", { "libs", "meta", "threads" } },
    { NULL },
  };

  return flg_json_has_sign (head, signs);
}
