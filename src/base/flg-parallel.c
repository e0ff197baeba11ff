#include "flg-parallel.h"

void
flg_run_halves (GThreadFunc func, gpointer first, gpointer second, guint n_items)
{
  GThread *thread =
      n_items >= FLG_PARALLEL_MIN_ITEMS ? g_thread_try_new ("half", func, second, NULL) : NULL;

  func (first);
  if (thread != NULL)
    g_thread_join (thread);
  else
    func (second);
}
