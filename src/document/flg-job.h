/* Work for another thread, of which only the newest request counts. */

#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

typedef struct
{
  /* In a worker. It returns NULL only with an error. */
  gpointer (*run) (gpointer input, GCancellable *cancellable, GError **error);
  /* In the main thread, unless the job was cancelled or replaced. It borrows its arguments. */
  void (*done) (gpointer owner, gpointer input, gpointer result, const GError *error);
  GDestroyNotify free_input;
  GDestroyNotify free_result;
} FlgJobKind;

/* Zero it to begin with. It does not keep its owner alive, so the owner cancels it on disposal. */
typedef struct
{
  GCancellable *cancellable;
} FlgJob;

void flg_job_start (FlgJob *self, const FlgJobKind *kind, gpointer owner, gpointer input);

/* For what can wait. It leaves the processors to the window until a change has been drawn, and
 * one of them after that. */
void flg_job_start_later (FlgJob *self, const FlgJobKind *kind, gpointer owner, gpointer input);

void flg_job_cancel (FlgJob *self);
gboolean flg_job_is_running (const FlgJob *self);

/* Frees @data, which may be NULL, in a worker: giving back a large tree takes a frame or two. */
void flg_job_discard (gpointer data, GDestroyNotify free_func);

/* Whether any job at all has yet to end. */
gboolean flg_job_any_running (void);

/* The same, without those that can wait and those that only free memory. */
gboolean flg_job_any_urgent (void);

G_END_DECLS
