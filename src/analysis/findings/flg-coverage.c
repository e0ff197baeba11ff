#include "flg-coverage.h"

#include "flg-label.h"
#include "flg-libraries.h"

/* Far more than Julia records, with those that were inlined. */
#define MAX_CALLERS 512

const char *const flg_cover_names[] = { "workload",     "invalidated", "script",
                                        "foreign_type", "library",     NULL };

typedef enum
{
  HOME_LIBRARY,
  HOME_SCRIPT,
  HOME_MY_PACKAGE,
} Home;

/* What a call hands on to its callees. */
typedef struct
{
  FlgCover cover;
  FlgId entry;        /* the outermost frame in a package of mine, or FLG_NONE */
  FlgId script_entry; /* the outermost frame in the script, or FLG_NONE */
} Call;

typedef struct
{
  FlgCoverage *coverage;
  const FlgCompilation *compilation;
  const FlgProfile *profile;
  FlgEntryPoint *entry_points; /* by key of methods */
  FlgId *workload_of_module;   /* by key */
} Planner;

static const char *
get_module (const Planner *self, FlgId frame)
{
  return flg_profile_get_string (self->profile,
                                 flg_profile_get_method (self->profile, frame)->module);
}

static Home
find_home (const Planner *self, FlgId frame)
{
  const char *module = get_module (self, frame);

  if (g_str_equal (module, "Main") || g_str_has_prefix (module, "Main."))
    return HOME_SCRIPT;
  return self->compilation->is_mine[frame] && *module != '\0' ? HOME_MY_PACKAGE : HOME_LIBRARY;
}

static Call
read_callers (const Planner *self, FlgId entrance)
{
  Call call = { FLG_COVER_LIBRARY, FLG_NONE, FLG_NONE };
  FlgId stack = self->compilation->callers[entrance];

  for (guint i = 0; stack != FLG_NONE && i < MAX_CALLERS; i++)
    {
      FlgId frame = self->profile->stacks[stack].frame;
      Home home = find_home (self, frame);

      /* A package that called the script back is not what had this compiled. */
      if (home == HOME_MY_PACKAGE && call.script_entry == FLG_NONE)
        call.entry = frame;
      else if (home == HOME_SCRIPT && call.script_entry == FLG_NONE)
        call.script_entry = frame;
      stack = self->profile->stacks[stack].parent;
    }
  if (call.entry != FLG_NONE)
    call.cover = FLG_COVER_WORKLOAD;
  return call;
}

static Call
judge_call (const Planner *self, FlgId stack, Call call)
{
  FlgId frame = self->profile->stacks[stack].frame;
  FlgFlags flags = self->profile->frames[frame].flags;
  gboolean is_precompilable = !(flags & FLG_FLAG_NOT_PRECOMPILABLE);
  Home home = find_home (self, frame);

  if (home == HOME_SCRIPT && call.script_entry == FLG_NONE)
    call.script_entry = frame;

  if (call.cover == FLG_COVER_INVALIDATED || flags & FLG_FLAG_RECOMPILED)
    call.cover = FLG_COVER_INVALIDATED;
  else if (home == HOME_SCRIPT)
    call = (Call){ FLG_COVER_SCRIPT, FLG_NONE, call.script_entry };
  else if (home == HOME_MY_PACKAGE)
    {
      call.cover = is_precompilable ? FLG_COVER_WORKLOAD : FLG_COVER_FOREIGN_TYPE;
      call.entry = call.entry != FLG_NONE ? call.entry : frame;
    }
  /* A library does not know my package's types either, but a workload in that package does. */
  else if (call.cover == FLG_COVER_FOREIGN_TYPE && is_precompilable)
    call.cover = FLG_COVER_WORKLOAD;
  else if (call.cover == FLG_COVER_SCRIPT)
    call.cover = FLG_COVER_LIBRARY;
  return call;
}

static FlgWorkload
make_workload (const char *package)
{
  return (FlgWorkload){ package, 0, g_array_new (FALSE, FALSE, sizeof (FlgEntryPoint)),
                        g_array_new (FALSE, FALSE, sizeof (FlgId)) };
}

static FlgWorkload *
reach_workload (Planner *self, FlgId frame)
{
  GArray *workloads = self->coverage->workloads;
  FlgId *index = &self->workload_of_module[self->profile->keys[FLG_LEVEL_MODULE].of_frame[frame]];

  if (find_home (self, frame) == HOME_SCRIPT)
    return &self->coverage->script;

  if (*index == FLG_NONE)
    {
      /* A workload goes where the method is defined, wherever its text lies. */
      g_autofree char *root = flg_find_package (get_module (self, frame), "");
      const char *package =
          g_string_chunk_insert_const (self->coverage->names, root != NULL ? root : "");

      *index = 0;
      while (*index < workloads->len
             && g_array_index (workloads, FlgWorkload, *index).package != package)
        ++*index;
      if (*index == workloads->len)
        g_array_append_vals (workloads, (FlgWorkload[]){ make_workload (package) }, 1);
    }
  return &g_array_index (workloads, FlgWorkload, *index);
}

static void
add_call (Planner *self, FlgId stack, const Call *call, gboolean is_outermost)
{
  gint64 weight = self->compilation->self[stack];
  gboolean is_covered = call->cover == FLG_COVER_WORKLOAD;
  FlgId entry = is_covered ? call->entry : call->script_entry;
  FlgWorkload *workload;

  self->coverage->parts[call->cover] += weight;
  if (call->cover == FLG_COVER_INVALIDATED)
    return;

  workload = is_covered ? reach_workload (self, entry) : &self->coverage->script;
  workload->weight += weight;
  if (is_outermost)
    g_array_append_val (workload->stacks, stack);
  if (entry != FLG_NONE)
    {
      FlgEntryPoint *point =
          &self->entry_points[self->profile->keys[FLG_LEVEL_METHOD].of_frame[entry]];

      point->frame = entry;
      point->weight += weight;
    }
}

static int
compare_entry_points (gconstpointer a, gconstpointer b, gpointer unused)
{
  const FlgEntryPoint *left = a, *right = b;

  return (left->weight < right->weight) - (left->weight > right->weight);
}

/* Closures and the code of macros cannot be called by name. */
static gboolean
can_be_called (const Planner *self, FlgId frame)
{
  const char *name = flg_label_get_short (self->profile, frame, FLG_LEVEL_FUNCTION);

  return name[0] != '#' && !g_str_equal (name, "macro expansion");
}

static void
rank_entry_points (const Planner *self, GArray *points)
{
  g_array_sort_with_data (points, compare_entry_points, NULL);
  for (guint i = points->len; i-- > 0 && points->len > 1;)
    if (!can_be_called (self, g_array_index (points, FlgEntryPoint, i).frame))
      g_array_remove_index (points, i);
}

/* A function is listed once for its package, with its heaviest method. */
static void
list_entry_points (Planner *self)
{
  const FlgKeys *keys = self->profile->keys;
  guint n_methods = keys[FLG_LEVEL_METHOD].n_keys;
  g_autofree FlgId *places = flg_ids_new (keys[FLG_LEVEL_FUNCTION].n_keys);

  g_qsort_with_data (self->entry_points, (int) n_methods, sizeof (FlgEntryPoint),
                     compare_entry_points, NULL);
  for (guint i = 0; i < n_methods && self->entry_points[i].weight > 0; i++)
    {
      const FlgEntryPoint *point = &self->entry_points[i];
      const FlgId *functions = keys[FLG_LEVEL_FUNCTION].of_frame;
      GArray *list = reach_workload (self, point->frame)->entry_points;
      FlgId *place = &places[functions[point->frame]];

      if (*place < list->len
          && functions[g_array_index (list, FlgEntryPoint, *place).frame]
                 == functions[point->frame])
        g_array_index (list, FlgEntryPoint, *place).weight += point->weight;
      else
        *place = g_array_append_vals (list, point, 1)->len - 1;
    }

  rank_entry_points (self, self->coverage->script.entry_points);
  for (guint i = 0; i < self->coverage->workloads->len; i++)
    rank_entry_points (self,
                       g_array_index (self->coverage->workloads, FlgWorkload, i).entry_points);
}

static void
clear_workload (gpointer data)
{
  FlgWorkload *workload = data;

  g_array_unref (workload->entry_points);
  g_array_unref (workload->stacks);
}

FlgCoverage *
flg_coverage_new (const FlgCompilation *compilation)
{
  const FlgProfile *profile = compilation->profile;
  FlgCoverage *coverage = g_new0 (FlgCoverage, 1);
  g_autofree FlgEntryPoint *points =
      g_new0 (FlgEntryPoint, profile->keys[FLG_LEVEL_METHOD].n_keys + 1);
  g_autofree FlgId *workload_of_module = flg_ids_new (profile->keys[FLG_LEVEL_MODULE].n_keys);
  g_autofree Call *calls = g_new0 (Call, profile->n_stacks + 1);
  Planner self = { coverage, compilation, profile, points, workload_of_module };

  coverage->weight = compilation->weight;
  coverage->has_codegen = compilation->has_codegen;
  coverage->names = g_string_chunk_new (64);
  coverage->script = make_workload ("Main");
  coverage->workloads = g_array_new (FALSE, FALSE, sizeof (FlgWorkload));
  g_array_set_clear_func (coverage->workloads, clear_workload);

  for (FlgId stack = 0; stack < profile->n_stacks; stack++)
    {
      gboolean is_entrance = flg_compilation_is_entrance (compilation, stack);
      Call caller;

      if (compilation->total[stack] == 0
          || flg_compilation_get_flags (compilation, stack) & FLG_FLAG_ROOT)
        continue;
      caller = is_entrance ? read_callers (&self, stack) : calls[profile->stacks[stack].parent];
      calls[stack] = judge_call (&self, stack, caller);
      add_call (&self, stack, &calls[stack], is_entrance || caller.cover != calls[stack].cover);
    }
  list_entry_points (&self);
  return coverage;
}

void
flg_coverage_free (FlgCoverage *self)
{
  g_array_unref (self->workloads);
  clear_workload (&self->script);
  g_string_chunk_free (self->names);
  g_free (self);
}
