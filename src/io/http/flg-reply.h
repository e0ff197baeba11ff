/* The body of an HTTP reply. It keeps its session alive, and closes without waiting. */

#pragma once

#include <libsoup/soup.h>

G_BEGIN_DECLS

#define FLG_TYPE_REPLY (flg_reply_get_type ())
G_DECLARE_FINAL_TYPE (FlgReply, flg_reply, FLG, REPLY, GFilterInputStream)

/* Sends @message, and waits for the headers of the reply. */
GInputStream *flg_reply_new (SoupSession *session, SoupMessage *message, GCancellable *cancellable,
                             GError **error);

G_END_DECLS
