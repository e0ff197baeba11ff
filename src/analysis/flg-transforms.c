#include "config.h"

#include "flg-transforms.h"

#include <glib/gi18n.h>
#include <string.h>

#include "flg-pattern.h"

static void
hide_frames (FlgDraft *draft, const guint8 *matches)
{
  g_autofree FlgId *targets = g_new (FlgId, draft->n_stacks);

  for (FlgId stack = 0; stack < draft->n_stacks; stack++)
    {
      FlgId parent = draft->parent[stack];

      if (!flg_draft_is_live (draft, stack) || !matches[draft->profile->stacks[stack].frame])
        targets[stack] = stack;
      else
        targets[stack] = parent == FLG_NONE ? FLG_NONE : targets[parent];
    }
  flg_draft_redirect (draft, targets, FLG_FATE_HIDDEN);
}

gboolean
flg_transforms_apply (FlgDraft *draft, const FlgView *view, GPtrArray *warnings,
                      GCancellable *cancellable, GError **error)
{
  const FlgProfile *profile = draft->profile;

  if (view->native == FLG_HIDE)
    {
      g_autofree guint8 *matches =
          flg_pattern_match (FLG_PATTERN_NATIVE, profile, cancellable, error);

      if (matches == NULL)
        return FALSE;
      hide_frames (draft, matches);
    }

  for (guint i = 0; i < view->transforms->len; i++)
    {
      const FlgTransform *transform = &g_array_index (view->transforms, FlgTransform, i);
      g_autofree guint8 *matches =
          flg_pattern_match (transform->argument, profile, cancellable, error);

      if (matches == NULL)
        return FALSE;
      if (memchr (matches, TRUE, profile->n_frames) == NULL)
        g_ptr_array_add (warnings,
                         g_strdup_printf (_ ("No frame matches “%s”."), transform->argument));
      hide_frames (draft, matches);
    }
  return TRUE;
}
