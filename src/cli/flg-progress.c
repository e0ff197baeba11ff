#include "flg-progress.h"

#include <unistd.h>

#include "flg-signature.h"
#include "flg-terminal.h"
#include "flg-weight.h"

#define PATIENCE (500 * G_TIME_SPAN_MILLISECOND)
#define INTERVAL (100 * G_TIME_SPAN_MILLISECOND)
#define BAR_WIDTH 24

/* A thread draws it, so that it moves while a pipe is silent or a step reports nothing. */
struct _FlgProgress
{
  GThread *thread;
  GMutex mutex;
  GCond cond;
  char *activity;
  guint64 position, size;
  gboolean done;
};

static char *
format_line (FlgProgress *self, guint tick)
{
  guint64 position = MIN (self->position, self->size);
  g_autofree char *amount = NULL;
  char bar[BAR_WIDTH + 1] = { 0 };

  for (guint i = 0; i < BAR_WIDTH; i++)
    {
      gboolean is_filled =
          self->size > 0 ? i < position * BAR_WIDTH / self->size : i == tick % BAR_WIDTH;

      bar[i] = is_filled ? '#' : ' ';
    }

  if (self->size > 0)
    amount = flg_weight_format_share (position, self->size);
  else if (self->position > 0)
    amount = flg_weight_format (&(FlgMetric){ .unit = FLG_UNIT_BYTES }, self->position);
  return g_strdup_printf ("%s [%s] %s", self->activity, bar, amount != NULL ? amount : "");
}

static gpointer
draw_until_done (gpointer data)
{
  FlgProgress *self = data;
  gint64 due = g_get_monotonic_time () + PATIENCE;
  guint n_drawn = 0;

  g_mutex_lock (&self->mutex);
  while (!self->done)
    if (!g_cond_wait_until (&self->cond, &self->mutex, due))
      {
        g_autofree char *line = format_line (self, n_drawn++);
        g_autofree char *fitted =
            flg_signature_fold (line, MAX (flg_terminal_get_width (STDERR_FILENO), 1) - 1);

        g_printerr ("\r%s\033[K", fitted);
        due = g_get_monotonic_time () + INTERVAL;
      }
  g_mutex_unlock (&self->mutex);

  if (n_drawn > 0)
    g_printerr ("\r\033[K");
  return NULL;
}

FlgProgress *
flg_progress_new (const char *activity)
{
  FlgProgress *self = g_new0 (FlgProgress, 1);

  g_mutex_init (&self->mutex);
  g_cond_init (&self->cond);
  self->activity = g_strdup (activity);
  if (isatty (STDERR_FILENO) && g_strcmp0 (g_getenv ("TERM"), "dumb") != 0)
    self->thread = g_thread_new ("progress", draw_until_done, self);
  return self;
}

void
flg_progress_free (FlgProgress *self)
{
  g_mutex_lock (&self->mutex);
  self->done = TRUE;
  g_cond_signal (&self->cond);
  g_mutex_unlock (&self->mutex);

  g_clear_pointer (&self->thread, g_thread_join);
  g_mutex_clear (&self->mutex);
  g_cond_clear (&self->cond);
  g_free (self->activity);
  g_free (self);
}

void
flg_progress_update (guint64 position, guint64 size, gpointer data)
{
  FlgProgress *self = data;

  g_mutex_lock (&self->mutex);
  self->position = position;
  self->size = size;
  g_mutex_unlock (&self->mutex);
}
