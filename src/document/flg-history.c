#include "flg-history.h"

#include "flg-view-options.h"

void
flg_history_clear (FlgHistory *self)
{
  g_clear_pointer (&self->views, g_ptr_array_unref);
  self->current = 0;
}

void
flg_history_record (FlgHistory *self, const FlgView *view)
{
  if (self->views == NULL)
    self->views = g_ptr_array_new_with_free_func ((GDestroyNotify) flg_view_free);
  else if (flg_view_options_equal (view, g_ptr_array_index (self->views, self->current)))
    return;
  else
    g_ptr_array_set_size (self->views, (int) ++self->current);

  g_ptr_array_add (self->views, flg_view_copy (view));
}

gboolean
flg_history_can_step (const FlgHistory *self, int direction)
{
  return self->views != NULL
         && (direction < 0 ? self->current > 0 : self->current + 1 < self->views->len);
}

const FlgView *
flg_history_step (FlgHistory *self, int direction)
{
  g_return_val_if_fail (flg_history_can_step (self, direction), NULL);

  self->current += direction;
  return g_ptr_array_index (self->views, self->current);
}
