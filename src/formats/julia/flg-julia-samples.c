#include "flg-julia-samples.h"

#include <string.h>

#include "flg-format.h"

#define RUNTIME_FLAGS (FLG_FLAG_DISPATCH | FLG_FLAG_GC)

static const char *const dispatchers[] = {
  "jl_invoke",
  "jl_apply_generic",
  "ijl_apply_generic",
  NULL,
};

static const char *const gc_thread_entries[] = {
  "jl_gc_mark_threadfun",
  "jl_gc_sweep_threadfun",
  "jl_parallel_gc_threadfun",
  "jl_concurrent_gc_threadfun",
  NULL,
};

gboolean
flg_julia_guess_native (const char *name, const char *path, guint line)
{
  static const char *const c_suffixes[] = { ".c",   ".h", ".cc", ".cpp", ".hpp",
                                            ".inc", ".s", ".S",  ".f",   NULL };
  const char *suffix = strrchr (path, '.');

  if (suffix != NULL && g_strv_contains (c_suffixes, suffix))
    return TRUE;
  if (strstr (path, "/include/") != NULL && !g_str_has_suffix (path, ".jl"))
    return TRUE;
  return line == 0 && !g_str_has_suffix (path, ".jl") && strstr (name, "(::") == NULL
         && !g_str_has_suffix (name, "()") && !g_str_has_prefix (name, "Alloc: ");
}

FlgJuliaFrame
flg_julia_frame_make (FlgBuilder *builder, const char *name, const char *path, guint line,
                      FlgFlags flags)
{
  FlgJuliaFrame self = { { flg_julia_add_symbol (builder, name, path, 0), 0, line, flags } };

  if (!(flags & FLG_FLAG_NATIVE))
    return self;

  /* These are the rules of FlameGraphs.jl, so that the same frames stand out. */
  if (g_strv_contains (dispatchers, name))
    self.frame.flags |= FLG_FLAG_DISPATCH;
  if (g_str_has_prefix (name, "jl_gc_"))
    self.frame.flags |= FLG_FLAG_GC;

  if (g_strv_contains (gc_thread_entries, name))
    self.role = FLG_JULIA_ROLE_GC_THREAD;
  else if (g_str_has_prefix (name, "gc_"))
    self.role = FLG_JULIA_ROLE_GC_WORK;
  return self;
}

static gboolean
has_role (const GArray *frames, FlgJuliaRole role)
{
  for (guint i = 0; i < frames->len; i++)
    if (g_array_index (frames, FlgJuliaFrame, i).role == role)
      return TRUE;
  return FALSE;
}

/* A Julia frame takes the flags of the C frames that it called, which are usually hidden. */
static void
blame_callers (GArray *frames)
{
  FlgFlags pending = 0;

  for (guint i = 0; i < frames->len; i++)
    {
      FlgFrame *frame = &g_array_index (frames, FlgJuliaFrame, i).frame;

      if (frame->flags & FLG_FLAG_NATIVE)
        pending |= frame->flags & RUNTIME_FLAGS;
      else
        {
          frame->flags |= pending;
          pending = 0;
        }
    }
}

void
flg_julia_sample_set_stack (FlgSample *sample, FlgBuilder *builder, GArray *frames)
{
  blame_callers (frames);
  sample->stack =
      frames->len > 0 ? FLG_NONE : flg_format_add_stand_in (builder, FLG_NAME_NO_FRAMES);
  for (guint i = frames->len; i-- > 0;)
    {
      FlgId frame =
          flg_builder_add_frame (builder, &g_array_index (frames, FlgJuliaFrame, i).frame);

      sample->stack = flg_builder_add_stack (builder, sample->stack, frame);
    }

  /* Julia records these threads as awake even while they wait. */
  if (has_role (frames, FLG_JULIA_ROLE_GC_THREAD))
    sample->idle = !has_role (frames, FLG_JULIA_ROLE_GC_WORK);
}

FlgId
flg_julia_add_thread (FlgBuilder *builder, guint64 number, const GArray *frames)
{
  FlgId name = 0;
  char id[32];

  g_snprintf (id, sizeof id, "%" G_GUINT64_FORMAT, number);
  if (has_role (frames, FLG_JULIA_ROLE_GC_THREAD))
    name = flg_builder_add_string (builder, "GC", -1);
  return flg_builder_add_thread (builder, flg_builder_add_string (builder, id, -1), name);
}
