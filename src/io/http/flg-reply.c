#include "flg-reply.h"

struct _FlgReply
{
  GFilterInputStream parent_instance;

  SoupSession *session;
};

G_DEFINE_FINAL_TYPE (FlgReply, flg_reply, G_TYPE_FILTER_INPUT_STREAM)

/* Closing a body reads the rest of it, which may never come, unless that is cancelled. */
static gboolean
flg_reply_close (GInputStream *stream, GCancellable *cancellable, GError **error)
{
  g_autoptr (GCancellable) cancelled = g_cancellable_new ();

  g_cancellable_cancel (cancelled);
  g_input_stream_close (g_filter_input_stream_get_base_stream (G_FILTER_INPUT_STREAM (stream)),
                        cancelled, NULL);
  return TRUE;
}

static void
flg_reply_finalize (GObject *object)
{
  FlgReply *self = FLG_REPLY (object);

  g_clear_object (&self->session);

  G_OBJECT_CLASS (flg_reply_parent_class)->finalize (object);
}

static void
flg_reply_class_init (FlgReplyClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = flg_reply_finalize;
  G_INPUT_STREAM_CLASS (klass)->close_fn = flg_reply_close;
}

static void
flg_reply_init (FlgReply *self)
{
}

GInputStream *
flg_reply_new (SoupSession *session, SoupMessage *message, GCancellable *cancellable,
               GError **error)
{
  g_autoptr (GInputStream) body = soup_session_send (session, message, cancellable, error);
  FlgReply *self;

  if (body == NULL)
    return NULL;

  self = g_object_new (FLG_TYPE_REPLY, "base-stream", body, NULL);
  self->session = g_object_ref (session);
  return G_INPUT_STREAM (self);
}
