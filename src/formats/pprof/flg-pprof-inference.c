/* SnoopCompile's inference flame graph as PProf.jl writes it: depth first, with a sample for each
 * stretch of self time, in nanoseconds that the file calls counts.
 *
 * Unless it was made with `mode=:spec`, all specializations of a method share one location, which
 * points at any one of their signatures. The others are still in the function table. */

#include <string.h>

#include "flg-julia.h"
#include "flg-pprof-julia.h"

/* An entry of the function table. */
typedef struct
{
  FlgMethod definition;
  FlgId name, bare_name;
  gboolean has_signature, is_referenced, is_root;
  gboolean is_keyword_body; /* named like `#sort#12` */
  FlgId method, frame;
} Entry;

/* What the entries of one method have in common. */
typedef struct
{
  FlgId name; /* of the first entry, or 0 */
  gboolean has_several;
  guint n_referenced;
} Signatures;

typedef struct
{
  FlgId node, call;
} Step;

typedef struct
{
  const FlgPprofFile *file;
  FlgBuilder *builder;
  Entry *entries;
  guint n_entries;
  GArray *methods; /* Signatures, by the builder's id */
  GArray *path;    /* Step, from the root to the last sample */
} Reader;

/* Returns FLG_NONE unless the node's location has exactly one line. */
static FlgId
get_function (const FlgPprofFile *file, FlgId node)
{
  const FlgPprofLocation *location =
      FLG_PPROF_ROW (file->locations, Location, FLG_PPROF_ROW (file->nodes, Node, node)->location);

  if (location->n_lines != 1)
    return FLG_NONE;
  return FLG_PPROF_ROW (file->lines, Line, location->first_line)->function;
}

gboolean
flg_pprof_is_inference (const FlgPprofFile *file)
{
  if (file->types->len != 1 || file->labels->len > 0 || !flg_pprof_is_julia (file))
    return FALSE;

  for (guint i = 0; i < file->samples->len; i++)
    if (FLG_PPROF_ROW (file->samples, Sample, i)->node == FLG_NONE)
      return FALSE;
  for (guint i = 0; i < file->nodes->len; i++)
    {
      FlgId function = get_function (file, i);

      if (function == FLG_NONE)
        return FALSE;
      if (FLG_PPROF_ROW (file->nodes, Node, i)->parent == FLG_NONE
          && !flg_julia_is_root (flg_pprof_file_get_string (
              file, FLG_PPROF_ROW (file->functions, Function, function)->name)))
        return FALSE;
    }
  return TRUE;
}

/* On 1.12, ROOT is defined in a file that PProf.jl cannot find, although it finds those of Base. */
static gboolean
is_from_julia_1_12 (const FlgPprofFile *file)
{
  const FlgPprofFunction *root = FLG_PPROF_ROW (file->functions, Function, get_function (file, 0));
  const char *root_path = flg_pprof_get_julia_path (file, root);

  if (root_path[0] != '\0')
    return strstr (root_path, "Compiler") != NULL && !strstr (root_path, "compiler");

  for (guint i = 0; i < file->samples->len; i++)
    if (*flg_pprof_file_get_values (file, i) == 0)
      return TRUE;
  for (guint i = 0; i < file->functions->len; i++)
    {
      const FlgPprofFunction *function = FLG_PPROF_ROW (file->functions, Function, i);
      g_autofree char *module = flg_julia_find_module (flg_pprof_get_julia_path (file, function));

      if (g_strcmp0 (module, "Base") == 0)
        return TRUE;
    }

  /* Without any such sign, the order tells: up to 1.11, ROOT has time before its first child. */
  return FLG_PPROF_ROW (file->samples, Sample, 0)->node != 0;
}

static void
describe_entries (Reader *self)
{
  const FlgPprofFile *file = self->file;
  g_auto (FlgName) parts;

  flg_name_init (&parts);
  for (guint i = 0; i < self->n_entries; i++)
    {
      const FlgPprofFunction *function = FLG_PPROF_ROW (file->functions, Function, i);
      const char *path = flg_pprof_get_julia_path (file, function);
      g_autofree char *name = flg_pprof_dup_julia_name (file, function);
      Entry *entry = &self->entries[i];

      entry->definition =
          flg_julia_describe_method (self->builder, &parts, name, path, function->line);
      entry->name = flg_builder_add_string (self->builder, name, -1);
      entry->bare_name = flg_builder_add_string (self->builder, parts.function->str, -1);
      entry->has_signature = parts.has_signature;
      entry->is_keyword_body = strchr (parts.function->str, '#') != NULL;
      entry->is_root = flg_julia_is_root (name);
    }

  for (guint i = 0; i < file->nodes->len; i++)
    self->entries[get_function (file, i)].is_referenced = TRUE;
}

/* Ways to find the method of an entry that no location points at, best first. Its name may differ
 * from that of the method, as those of constructors do; and a method with keywords shares its line
 * with the method that holds its body. */
enum
{
  MATCH_NAME,
  MATCH_KIND,
  N_MATCHES
};

static FlgId *
reach_match (FlgIdMap *methods, FlgInterner *keys, const Entry *entry, guint match)
{
  const FlgMethod *definition = &entry->definition;
  guint32 detail = match == MATCH_NAME ? definition->function : (guint32) entry->is_keyword_body;
  guint32 key[] = { match, definition->file, definition->line, detail };

  return flg_id_map_reach (methods, flg_interner_add (keys, key));
}

static void
assign_methods (Reader *self)
{
  g_auto (FlgIdMap) methods;
  g_auto (FlgInterner) keys;

  flg_id_map_init (&methods);
  flg_interner_init (&keys, 4 * sizeof (guint32));

  for (Entry *entry = self->entries; entry < self->entries + self->n_entries; entry++)
    {
      entry->method = FLG_NONE;
      if (!entry->is_referenced)
        continue;
      entry->method = flg_builder_add_method (self->builder, &entry->definition);
      for (guint match = 0; match < N_MATCHES; match++)
        *reach_match (&methods, &keys, entry, match) = entry->method;
    }

  for (Entry *entry = self->entries; entry < self->entries + self->n_entries; entry++)
    {
      for (guint match = 0; match < N_MATCHES && entry->method == FLG_NONE; match++)
        entry->method = *reach_match (&methods, &keys, entry, match);
      if (entry->method == FLG_NONE)
        entry->method = flg_builder_add_method (self->builder, &entry->definition);
    }
}

static Signatures *
reach_signatures (Reader *self, const Entry *entry)
{
  if (entry->method >= self->methods->len)
    g_array_set_size (self->methods, entry->method + 1);
  return &g_array_index (self->methods, Signatures, entry->method);
}

/* Returns whether specializations are merged. Either kind of file has a few entries that suggest
 * the other, so the majority decides. */
static gboolean
survey_signatures (Reader *self)
{
  guint n_without_location = 0, n_with_own_location = 0;

  for (const Entry *entry = self->entries; entry < self->entries + self->n_entries; entry++)
    {
      Signatures *signatures = reach_signatures (self, entry);

      if (signatures->name == 0)
        signatures->name = entry->name;
      signatures->has_several |= signatures->name != entry->name;
      if (!entry->is_referenced)
        n_without_location += entry->has_signature;
      else if (signatures->n_referenced++ > 0)
        n_with_own_location++;
    }
  return n_without_location > n_with_own_location;
}

static FlgId
add_specialization (Reader *self, FlgId method, FlgId name, gboolean has_signature)
{
  return flg_builder_add_specialization (
      self->builder, &(FlgSpecialization){ method, name, FLG_NONE, has_signature });
}

static void
add_frames (Reader *self, gboolean merged)
{
  for (Entry *entry = self->entries; entry < self->entries + self->n_entries; entry++)
    {
      FlgFrame frame = { .line = entry->definition.line };

      frame.specialization =
          add_specialization (self, entry->method, entry->name, entry->has_signature);
      if (!entry->is_referenced)
        continue;
      if (merged && reach_signatures (self, entry)->has_several)
        frame.specialization = add_specialization (self, entry->method, entry->bare_name, FALSE);
      frame.flags = entry->is_root ? FLG_FLAG_ROOT : 0;
      entry->frame = flg_builder_add_frame (self->builder, &frame);
    }
}

/* Returns the call that a sample on @leaf lies in. It is an open one if the last sample lay below
 * it; a stack that simply repeats is the same method inferred again. */
static FlgId
enter_node (Reader *self, FlgId leaf)
{
  const GArray *nodes = self->file->nodes;
  guint depth = FLG_PPROF_ROW (nodes, Node, leaf)->depth + 1, n_open = self->path->len;
  guint n_kept = depth;
  Step *steps;

  if (n_open == depth && depth > 1)
    n_open--;
  steps = (Step *) (gpointer) g_array_set_size (self->path, depth)->data;
  for (FlgId node = leaf; n_kept > 0 && (n_kept > n_open || steps[n_kept - 1].node != node);
       node = FLG_PPROF_ROW (nodes, Node, node)->parent)
    steps[--n_kept].node = node;

  for (guint i = n_kept; i < depth; i++)
    steps[i].call =
        flg_builder_add_call (self->builder, i > 0 ? steps[i - 1].call : FLG_NONE,
                              self->entries[get_function (self->file, steps[i].node)].frame, 1);
  return steps[depth - 1].call;
}

static gboolean
add_samples (Reader *self, GError **error)
{
  const FlgPprofFile *file = self->file;
  FlgSample sample = FLG_SAMPLE_INIT;

  for (guint i = 0; i < file->samples->len; i++)
    {
      const gint64 *weight = flg_pprof_file_get_values (file, i);

      sample.stack = enter_node (self, FLG_PPROF_ROW (file->samples, Sample, i)->node);
      if (!flg_builder_add_sample (self->builder, &sample, weight, error))
        return FALSE;
      sample.time += MAX (*weight, 0);
    }
  return TRUE;
}

gboolean
flg_pprof_build_inference (const FlgPprofFile *file, FlgBuilder *builder, GError **error)
{
  g_autofree Entry *entries = g_new0 (Entry, file->functions->len);
  g_autoptr (GArray) methods = g_array_new (FALSE, TRUE, sizeof (Signatures));
  g_autoptr (GArray) path = g_array_new (FALSE, FALSE, sizeof (Step));
  Reader reader = { file, builder, entries, file->functions->len, methods, path };
  gboolean merged;

  flg_julia_begin_inference (builder);
  if (is_from_julia_1_12 (file))
    flg_julia_distrust_times (builder);

  describe_entries (&reader);
  assign_methods (&reader);
  merged = survey_signatures (&reader);
  if (merged)
    flg_builder_add_traits (builder, FLG_TRAIT_UNTIMED_SIGNATURES);
  add_frames (&reader, merged);
  return add_samples (&reader, error);
}
