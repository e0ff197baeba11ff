/* The two files of SnoopCompile's @snoop_llvm: YAML with the time that each LLVM module took to
 * optimize, and a table from the names in it to signatures. */

#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "flg-julia-compilations.h"
#include "flg-transcript.h"

enum
{
  METRIC_TIME,
  METRIC_INSTRUCTIONS,
  N_METRICS
};

typedef struct
{
  char *name;
  gint64 instructions;
} Function;

typedef struct
{
  FlgBuilder *builder;
  GHashTable *calls; /* by LLVM name */
  GPtrArray *listed; /* the same calls, in order */
  GArray *functions; /* of the module being read */
  gint64 time;       /* of that module, or -1 */
  gboolean is_open, is_before;
  guint n_shared, n_unnamed, n_incomplete;
} Reader;

typedef struct
{
  const char *extensions[3];
  const char *usual_name; /* in SnoopCompile's manual */
  gboolean (*is_known) (const char *line);
} Kind;

/* Returns the tab between a name and its signature, or NULL. */
static const char *
find_tab (const char *line)
{
  const char *tab = strchr (line, '\t');

  return tab != NULL && g_str_has_prefix (tab + 1, "Tuple{") ? tab : NULL;
}

static gboolean
is_name_row (const char *line)
{
  flg_transcript_skip_indent (&line);
  return (g_str_has_prefix (line, "julia_") || g_str_has_prefix (line, "japi"))
         && find_tab (line) != NULL;
}

static gboolean
is_time_line (const char *line)
{
  gint64 time;

  return flg_transcript_skip_indent (&line) > 0 && flg_transcript_take (&line, "time_ns: ")
         && flg_transcript_take_count (&line, &time) && *line == '\0';
}

static gboolean
is_level_line (const char *line)
{
  return flg_transcript_skip_indent (&line) > 0 && g_str_has_prefix (line, "optlevel: ");
}

static const Kind names_kind = { { ".csv", ".tsv" }, "func_names.csv", is_name_row };
static const Kind times_kind = { { ".yaml", ".yml" }, "llvm_timings.yaml", is_time_line };

static gboolean
is_kind (FlgInput *input, const Kind *kind)
{
  FlgHead head = flg_head_peek (input);

  return flg_transcript_sniff (&head, kind->is_known);
}

/* Returns the names that the other file may have, the likeliest first. */
static GPtrArray *
list_sibling_names (FlgInput *input, const Kind *kind)
{
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *stem = flg_input_dup_basename (input);

  if (stem != NULL && g_str_has_suffix (stem, ".gz"))
    *strrchr (stem, '.') = '\0';
  if (stem != NULL && strchr (stem, '.') != NULL)
    *strrchr (stem, '.') = '\0';
  for (guint i = 0; stem != NULL && kind->extensions[i] != NULL; i++)
    {
      g_ptr_array_add (names, g_strconcat (stem, kind->extensions[i], NULL));
      g_ptr_array_add (names, g_strconcat (stem, kind->extensions[i], ".gz", NULL));
    }
  g_ptr_array_add (names, g_strdup (kind->usual_name));
  return names;
}

/* Sets @name to that of the file, or to the likeliest if there is none. */
static FlgInput *
open_sibling (FlgInput *input, const Kind *kind, char **name)
{
  g_autoptr (GPtrArray) names = list_sibling_names (input, kind);

  for (guint i = 0; i < names->len; i++)
    {
      g_autoptr (FlgInput) sibling = flg_input_open_sibling (input, names->pdata[i]);

      if (sibling != NULL && is_kind (sibling, kind))
        {
          *name = g_filename_display_name (names->pdata[i]);
          return g_steal_pointer (&sibling);
        }
    }
  *name = g_filename_display_name (names->pdata[0]);
  return NULL;
}

static void
read_names (Reader *self, FlgInput *input)
{
  g_auto (FlgTranscript) transcript;
  g_autoptr (GString) call = g_string_new (NULL);
  FlgTally skipped = { 0 };

  flg_transcript_init (&transcript, input);
  while (flg_transcript_read_line (&transcript))
    {
      const char *line = transcript.line->str, *tab;

      flg_transcript_skip_indent (&line);
      tab = find_tab (line);
      if (tab != NULL
          && flg_julia_write_tuple_as_call ((FlgSlice){ tab + 1, strlen (tab + 1) }, call))
        {
          char *copy = g_strdup (call->str);

          g_ptr_array_add (self->listed, copy);
          g_hash_table_insert (self->calls, g_strndup (line, tab - line), copy);
        }
      else if (*line != '\0')
        flg_tally_add (&skipped, input);
    }
  flg_tally_warn_skipped (&skipped, self->builder, _ ("not an LLVM name with its signature"));
}

/* Makes `run` of `julia_run_106`, in place. */
static const char *
strip_llvm_name (char *name)
{
  char *first = strchr (name, '_'), *last = strrchr (name, '_');

  if (first == NULL || last <= first + 1 || !g_ascii_isdigit (last[1]))
    return name;
  *last = '\0';
  return first + 1;
}

static gboolean
add_function (Reader *self, Function *function, gint64 time, GError **error)
{
  gint64 weights[N_METRICS] = { time, function->instructions };
  const char *call = g_hash_table_lookup (self->calls, function->name);

  self->n_unnamed += call == NULL;
  return flg_julia_add_compilation (
      self->builder, call != NULL ? call : strip_llvm_name (function->name), weights, error);
}

/* Only modules are timed, so their functions share by size. The last gets what rounding left. */
static gboolean
add_module (Reader *self, GError **error)
{
  gint64 weights[N_METRICS] = { self->time, 0 }, left = self->time;
  double size = 0;

  if (self->functions->len == 0)
    return flg_julia_add_compilation (self->builder, FLG_NAME_UNKNOWN, weights, error);

  self->n_shared += self->functions->len > 1;
  for (guint i = 0; i < self->functions->len; i++)
    size += (double) g_array_index (self->functions, Function, i).instructions;
  for (guint i = 0; i < self->functions->len; i++)
    {
      Function *function = &g_array_index (self->functions, Function, i);
      double share = (double) self->time * (double) function->instructions / MAX (size, 1);
      gint64 time = i + 1 < self->functions->len ? MIN ((gint64) share, left) : left;

      left -= time;
      if (!add_function (self, function, time, error))
        return FALSE;
    }
  return TRUE;
}

static void
drop_module (Reader *self)
{
  self->n_incomplete += self->is_open;
  self->is_open = self->is_before = FALSE;
  self->time = -1;
  g_array_set_size (self->functions, 0);
}

/* Returns FALSE for a line that is no part of a module. */
static gboolean
read_key (Reader *self, const char *text)
{
  if (g_str_equal (text, "-"))
    drop_module (self);
  else if (g_str_equal (text, "before:"))
    self->is_open = self->is_before = TRUE;
  else if (flg_transcript_take (&text, "time_ns: "))
    return flg_transcript_take_count (&text, &self->time) && *text == '\0';
  else if (text[0] == '"' && g_str_has_suffix (text + 1, "\":"))
    {
      Function function = { g_strndup (text + 1, strlen (text) - strlen ("\"\":")) };

      if (self->is_before)
        g_array_append_val (self->functions, function);
      else
        g_free (function.name);
    }
  else if (flg_transcript_take (&text, "instructions: "))
    return self->functions->len == 0
           || flg_transcript_take_count (
               &text,
               &g_array_index (self->functions, Function, self->functions->len - 1).instructions);
  else
    return g_str_has_prefix (text, "basicblocks: ") || g_str_equal (text, "after:")
           || *text == '\0';
  return TRUE;
}

static gboolean
read_times (Reader *self, FlgInput *input, GError **error)
{
  g_auto (FlgTranscript) transcript;
  FlgTally skipped = { 0 };

  flg_julia_add_compile_metric (self->builder, "time", FLG_UNIT_NANOSECONDS, FLG_METRIC_CODEGEN);
  flg_julia_add_compile_metric (self->builder, "instructions", FLG_UNIT_COUNT, FLG_METRIC_OTHER);
  flg_builder_set_default_metric (self->builder, METRIC_TIME);
  flg_transcript_init (&transcript, input);
  while (flg_transcript_read_line (&transcript))
    {
      const char *text = transcript.line->str;

      flg_transcript_skip_indent (&text);

      /* Only the line after it shows that a time was not cut short. */
      if (is_level_line (transcript.line->str))
        {
          if (self->time >= 0 && !add_module (self, error))
            return FALSE;
          self->is_open = self->time < 0;
          drop_module (self);
        }
      else if (!read_key (self, text))
        flg_tally_add (&skipped, input);
    }
  drop_module (self);
  flg_tally_warn_skipped (&skipped, self->builder, _ ("not part of an LLVM module’s record"));
  return TRUE;
}

static gboolean
add_names_alone (Reader *self, GError **error)
{
  const gint64 one = 1;

  flg_julia_add_compile_metric (self->builder, "compilations", FLG_UNIT_COUNT, FLG_METRIC_OTHER);
  for (guint i = 0; i < self->listed->len; i++)
    if (!flg_julia_add_compilation (self->builder, self->listed->pdata[i], &one, error))
      return FALSE;
  return TRUE;
}

static void
warn (Reader *self, gboolean has_names, gboolean has_times, const char *sibling)
{
  if (!has_times)
    flg_builder_warn (self->builder,
                      _ ("There are no times without @snoop_llvm’s other file; put it beside this "
                         "one as “%s”"),
                      sibling);
  else if (!has_names)
    flg_builder_warn (self->builder,
                      _ ("There are no signatures without @snoop_llvm’s other file; put it beside "
                         "this one as “%s”"),
                      sibling);
  else if (self->n_unnamed > 0)
    flg_builder_warn (self->builder,
                      ngettext ("%u function has no signature; “%s” may be from another run",
                                "%u functions have no signature; “%s” may be from another run",
                                self->n_unnamed),
                      self->n_unnamed, sibling);

  if (self->n_shared > 0)
    flg_builder_warn (self->builder,
                      ngettext ("%u LLVM module holds several functions, whose times are "
                                "estimated from their sizes",
                                "%u LLVM modules hold several functions, whose times are "
                                "estimated from their sizes",
                                self->n_shared),
                      self->n_shared);
  if (self->n_incomplete > 0)
    flg_builder_warn (self->builder,
                      ngettext ("Skipped %u LLVM module whose record is incomplete",
                                "Skipped %u LLVM modules whose records are incomplete",
                                self->n_incomplete),
                      self->n_incomplete);
}

static void
clear_function (gpointer function)
{
  g_free (((Function *) function)->name);
}

static gboolean
read_snoop_llvm (FlgInput *input, FlgBuilder *builder, GError **error)
{
  g_autoptr (GHashTable) calls = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) listed = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GArray) functions = g_array_new (FALSE, FALSE, sizeof (Function));
  Reader reader = { builder, calls, listed, functions, .time = -1 };
  gboolean is_times = is_kind (input, &times_kind);
  g_autofree char *name = NULL;
  g_autoptr (FlgInput) sibling = open_sibling (input, is_times ? &names_kind : &times_kind, &name);
  FlgInput *names = is_times ? sibling : input, *times = is_times ? input : sibling;

  g_array_set_clear_func (functions, clear_function);
  flg_builder_set_clock (builder, FLG_CLOCK_ORDER);
  if (names != NULL)
    read_names (&reader, names);
  if (times != NULL ? !read_times (&reader, times, error) : !add_names_alone (&reader, error))
    return FALSE;
  if (sibling != NULL && !flg_input_check (sibling, error))
    {
      g_prefix_error (error, "%s: ", name);
      return FALSE;
    }
  warn (&reader, names != NULL, times != NULL, name);
  return TRUE;
}

static gboolean
sniff_snoop_llvm (const FlgHead *head)
{
  return flg_transcript_sniff (head, is_name_row)
         || (flg_transcript_sniff (head, is_time_line)
             && flg_transcript_sniff (head, is_level_line));
}

const FlgFormat flg_format_snoop_llvm = { "snoop-llvm", sniff_snoop_llvm, read_snoop_llvm };
