#include "flg-collapsed-stacks.h"

#include "flg-interner.h"
#include "flg-label.h"

void
flg_collapsed_stacks_init (FlgCollapsedStacks *self, const FlgProfile *profile, FlgLevel level)
{
  const FlgKeys *keys = &profile->keys[level];
  g_autofree FlgId *name_of_key = flg_ids_new (keys->n_keys);
  g_auto (FlgInterner) paths = { 0 };

  *self = (FlgCollapsedStacks){
    .profile = profile,
    .metric = &profile->metrics[profile->default_metric],
    .weights = profile->samples.weights[profile->default_metric],
    .path_of_stack = g_new (FlgId, profile->n_stacks),
    .frames = g_array_new (FALSE, FALSE, sizeof (FlgId)),
    .names = g_ptr_array_new_with_free_func (g_free),
    .scratch = g_array_new (FALSE, FALSE, sizeof (FlgId)),
  };

  flg_interner_init (&paths, sizeof (FlgStack));
  for (FlgId id = 0; id < profile->n_stacks; id++)
    {
      FlgStack stack = profile->stacks[id];
      FlgId *name = &name_of_key[keys->of_frame[stack.frame]];

      if (*name == FLG_NONE)
        {
          *name = self->names->len;
          g_array_append_val (self->frames, stack.frame);
          g_ptr_array_add (self->names, flg_label_dup (profile, stack.frame, level));
        }
      stack = (FlgStack){ stack.parent == FLG_NONE ? FLG_NONE : self->path_of_stack[stack.parent],
                          *name };
      self->path_of_stack[id] = flg_interner_add_child (&paths, stack.parent, &stack);
    }
  self->paths = flg_interner_steal (&paths, &self->n_paths);
}

void
flg_collapsed_stacks_clear (FlgCollapsedStacks *self)
{
  g_free (self->paths);
  g_free (self->path_of_stack);
  g_array_unref (self->frames);
  g_ptr_array_unref (self->names);
  g_array_unref (self->scratch);
}

const GArray *
flg_collapsed_stacks_walk (FlgCollapsedStacks *self, FlgId path)
{
  g_array_set_size (self->scratch, 0);
  for (; path != FLG_NONE; path = self->paths[path].parent)
    g_array_append_val (self->scratch, self->paths[path].frame);
  return self->scratch;
}
