#include "flg-preload.h"

#include "flg-paths.h"

#define PRELOAD_KEY "flg-preload"

typedef struct
{
  FlgProgressFunc func;
  gpointer user_data;
} Listener;

typedef struct
{
  GFile *file;
  GCancellable *cancellable;
  GThread *thread;
  GError *error;
  Listener *listener; /* atomic; NULL until the work is taken over */
} Preload;

static void
on_progress (guint64 position, guint64 size, gpointer data)
{
  const Listener *listener = g_atomic_pointer_get (&((Preload *) data)->listener);

  if (listener != NULL)
    listener->func (position, size, listener->user_data);
}

static gpointer
run (gpointer data)
{
  Preload *self = data;

  return flg_load_file (self->file, on_progress, self, self->cancellable, &self->error);
}

static void
preload_free (gpointer data)
{
  Preload *self = data;
  FlgProfile *unclaimed;

  g_cancellable_cancel (self->cancellable);
  unclaimed = self->thread != NULL ? g_thread_join (self->thread) : NULL;
  g_clear_object (&unclaimed);
  g_clear_error (&self->error);
  g_object_unref (self->cancellable);
  g_object_unref (self->file);
  g_free (self);
}

void
flg_preload_start (GFile *file)
{
  Preload *self;

  /* Nothing else is sure to answer, so that the thread can be waited for. */
  if (!flg_paths_is_regular (file))
    return;

  self = g_new0 (Preload, 1);
  self->file = g_file_new_for_path (g_file_peek_path (file));
  self->cancellable = g_cancellable_new ();
  self->thread = g_thread_new ("preload", run, self);
  g_object_set_data_full (G_OBJECT (file), PRELOAD_KEY, self, preload_free);
}

static void
pass_on_cancelling (GCancellable *cancellable, gpointer own)
{
  g_cancellable_cancel (own);
}

FlgProfile *
flg_preload_finish (GFile *file, FlgProgressFunc progress, gpointer user_data,
                    GCancellable *cancellable, GError **error)
{
  Preload *self = g_object_steal_data (G_OBJECT (file), PRELOAD_KEY);
  Listener listener = { progress, user_data };
  FlgProfile *profile;
  gulong handler;

  if (self == NULL)
    return flg_load_file (file, progress, user_data, cancellable, error);

  g_atomic_pointer_set (&self->listener, &listener);
  handler =
      g_cancellable_connect (cancellable, G_CALLBACK (pass_on_cancelling), self->cancellable, NULL);
  profile = g_thread_join (g_steal_pointer (&self->thread));
  g_cancellable_disconnect (cancellable, handler);

  if (profile == NULL)
    g_propagate_error (error, g_steal_pointer (&self->error));
  preload_free (self);
  return profile;
}
