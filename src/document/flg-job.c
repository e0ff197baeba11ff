#include "flg-job.h"

/* Time for a few frames. */
#define DELAY_MS 80

typedef struct
{
  FlgJob *job;
  const FlgJobKind *kind;
  gpointer owner, input;
  gboolean is_urgent;
} Request;

static guint n_running, n_urgent;

static void
request_free (gpointer data)
{
  Request *request = data;

  request->kind->free_input (request->input);
  g_free (request);
}

static void
run_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Request *request = data;
  GError *error = NULL;
  gpointer result = request->kind->run (request->input, cancellable, &error);

  if (result == NULL)
    g_task_return_error (task, error);
  else
    g_task_return_pointer (task, result, request->kind->free_result);
}

static void
on_finished (GObject *source, GAsyncResult *outcome, gpointer data)
{
  GTask *task = G_TASK (outcome);
  Request *request = data;
  g_autoptr (GError) error = NULL;
  gpointer result;

  n_running--;
  n_urgent -= request->is_urgent;
  if (g_cancellable_is_cancelled (g_task_get_cancellable (task)))
    return;

  g_clear_object (&request->job->cancellable);
  result = g_task_propagate_pointer (task, &error);
  request->kind->done (request->owner, request->input, result, error);
  if (result != NULL)
    request->kind->free_result (result);
}

static GTask *
prepare (FlgJob *self, const FlgJobKind *kind, gpointer owner, gpointer input, gboolean is_urgent)
{
  Request *request = g_new (Request, 1);
  GTask *task;

  flg_job_cancel (self);
  self->cancellable = g_cancellable_new ();
  *request = (Request){ self, kind, owner, input, is_urgent };
  n_running++;
  n_urgent += is_urgent;

  task = g_task_new (NULL, self->cancellable, on_finished, request);
  g_task_set_task_data (task, request, request_free);
  return task;
}

void
flg_job_start (FlgJob *self, const FlgJobKind *kind, gpointer owner, gpointer input)
{
  g_autoptr (GTask) task = prepare (self, kind, owner, input, TRUE);

  g_task_run_in_thread (task, run_in_thread);
}

static void
run_in_turn (gpointer data, gpointer unused)
{
  g_autoptr (GTask) task = data;

  if (!g_task_return_error_if_cancelled (task))
    run_in_thread (task, NULL, g_task_get_task_data (task), g_task_get_cancellable (task));
}

static gboolean
on_delay_over (gpointer task)
{
  static GThreadPool *pool;

  /* One processor stays free for the main thread. */
  if (pool == NULL)
    pool = g_thread_pool_new (run_in_turn, NULL, MAX ((int) g_get_num_processors () - 1, 1), FALSE,
                              NULL);
  g_thread_pool_push (pool, g_object_ref (task), NULL);
  return G_SOURCE_REMOVE;
}

void
flg_job_start_later (FlgJob *self, const FlgJobKind *kind, gpointer owner, gpointer input)
{
  g_timeout_add_full (G_PRIORITY_DEFAULT, DELAY_MS, on_delay_over,
                      prepare (self, kind, owner, input, FALSE), g_object_unref);
}

void
flg_job_cancel (FlgJob *self)
{
  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
}

gboolean
flg_job_is_running (const FlgJob *self)
{
  return self->cancellable != NULL;
}

static void
drop_task_data (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  g_task_set_task_data (task, NULL, NULL);
  g_task_return_boolean (task, TRUE);
}

static void
on_discarded (GObject *source, GAsyncResult *outcome, gpointer data)
{
  n_running--;
}

void
flg_job_discard (gpointer data, GDestroyNotify free_func)
{
  g_autoptr (GTask) task = NULL;

  if (data == NULL)
    return;
  n_running++;
  task = g_task_new (NULL, NULL, on_discarded, NULL);
  g_task_set_task_data (task, data, free_func);
  g_task_run_in_thread (task, drop_task_data);
}

gboolean
flg_job_any_running (void)
{
  return n_running > 0;
}

gboolean
flg_job_any_urgent (void)
{
  return n_urgent > 0;
}
