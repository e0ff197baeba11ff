#include "config.h"

#include "flg-cut-stacks.h"

#include <glib/gi18n.h>

#include "flg-format.h"
#include "flg-weight.h"

/* The default of kernel.perf_event_max_stack. */
#define PERF_MAX_STACK 127

/* One part in this many is worth a warning. */
#define MANY 10

typedef enum
{
  FRAME_UNKNOWN = 1 << 0,
  FRAME_ENTRY = 1 << 1,
  FRAME_INLINED = 1 << 2,
  FRAME_KERNEL = 1 << 3,
} FrameKind;

typedef struct
{
  guint32 depth, user_depth; /* without inlined frames */
  guint8 kinds;              /* FRAME_UNKNOWN of its root, and FRAME_ENTRY of any frame */
} Shape;

/* perf often finds a stray address under these, although the stack is whole. */
static const char *const entry_points[] = {
  "_start",       "_dl_start_user", "__libc_start_main", "__libc_start_call_main", "main",
  "start_thread", "thread_start",   "runtime.goexit",    "runtime.main",           NULL,
};

static guint8 *
classify_frames (const FlgProfile *profile)
{
  guint8 *kinds = g_new (guint8, profile->n_frames);

  for (FlgId frame = 0; frame < profile->n_frames; frame++)
    {
      FlgId specialization = profile->frames[frame].specialization;
      const char *name =
          flg_profile_get_string (profile, profile->specializations[specialization].name);
      gboolean is_kernel = (profile->frames[frame].flags & FLG_FLAG_KERNEL) != 0;

      /* The kernel's frames are unknown for want of permission, and no compiler flag helps. */
      kinds[frame] = (g_str_equal (name, FLG_NAME_UNKNOWN) && !is_kernel ? FRAME_UNKNOWN : 0)
                     | (g_strv_contains (entry_points, name) ? FRAME_ENTRY : 0)
                     | (profile->frames[frame].flags & FLG_FLAG_INLINED ? FRAME_INLINED : 0)
                     | (is_kernel ? FRAME_KERNEL : 0);
    }
  return kinds;
}

/* The first @n_leading frames of a stack may name its process, and are then not its root. */
static Shape *
measure_stacks (const FlgProfile *profile, guint n_leading)
{
  g_autofree guint8 *kinds = classify_frames (profile);
  Shape *shapes = g_new (Shape, profile->n_stacks);

  for (FlgId i = 0; i < profile->n_stacks; i++)
    {
      FlgStack stack = profile->stacks[i];
      FrameKind kind = kinds[stack.frame];
      Shape shape = stack.parent != FLG_NONE ? shapes[stack.parent] : (Shape){ 0 };

      shape.kinds |= kind & (shape.depth <= n_leading ? FRAME_UNKNOWN | FRAME_ENTRY : FRAME_ENTRY);
      shape.depth += !(kind & FRAME_INLINED);
      shape.user_depth += !(kind & (FRAME_INLINED | FRAME_KERNEL));
      shapes[i] = shape;
    }
  return shapes;
}

static char *
word_warning (gint64 unrooted, gint64 too_deep, gint64 total)
{
  g_autofree char *share = flg_weight_format_share (MAX (unrooted, too_deep), total);

  if (MAX (unrooted, too_deep) <= total / MANY)
    return NULL;
  if (too_deep > unrooted)
    return g_strdup_printf (
        _ ("%s of the profile is in stacks that were cut off at perf’s limit of 127 frames, so "
           "their roots are false. Raise kernel.perf_event_max_stack with sysctl, record again, "
           "and give perf script a higher --max-stack."),
        share);
  return g_strdup_printf (
      _ ("At least %s of the profile is in stacks that are cut off or start in [unknown], so "
         "callers are "
         "missing. Build with frame pointers (-fno-omit-frame-pointer; in Rust, -C "
         "force-frame-pointers=yes), or record with “perf record --call-graph dwarf,65528”."),
      share);
}

static char *
describe (const FlgProfile *profile, gboolean is_folded)
{
  g_autofree Shape *shapes = measure_stacks (profile, is_folded);
  const gint64 *weights = profile->samples.weights[profile->default_metric];
  gint64 unrooted = 0, too_deep = 0, total = 0;
  guint deepest = 0;

  for (FlgId i = 0; i < profile->n_stacks; i++)
    deepest = MAX (deepest, shapes[i].depth);
  if (deepest == 1)
    return NULL;

  for (guint i = 0; i < profile->samples.n_rows; i++)
    {
      Shape shape = shapes[profile->samples.stack[i]];
      gboolean is_lone = !is_folded && shape.user_depth == 1;
      gboolean is_at_limit =
          is_folded ? shape.depth == deepest && deepest - PERF_MAX_STACK <= 1
                    : shape.depth == PERF_MAX_STACK || shape.user_depth == PERF_MAX_STACK;
      gint64 weight = ABS (weights[i]);

      total += weight;
      if (shape.kinds & FRAME_ENTRY)
        continue;
      if (is_at_limit)
        too_deep += weight;
      else if (shape.kinds & FRAME_UNKNOWN || is_lone)
        unrooted += weight;
    }
  return word_warning (unrooted, too_deep, total);
}

char *
flg_cut_stacks_describe (const FlgProfile *profile)
{
  return describe (profile, FALSE);
}

char *
flg_cut_stacks_describe_folded (const FlgProfile *profile)
{
  return describe (profile, TRUE);
}
