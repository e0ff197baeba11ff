#include "config.h"

#include "flg-fetch.h"

#include <glib/gi18n.h>

#include "flg-reply.h"
#include "flg-url.h"

#define MAX_REDIRECTS 10
#define MAX_EXCERPT_SIZE 500
#define TICK (100 * G_TIME_SPAN_MILLISECOND)

/* Julia looks up symbols before it answers, which takes minutes in a large program. */
#define PATIENCE_SECONDS 600

/* Reports the time that the server has recorded for, while the request blocks. */
typedef struct
{
  FlgProgressFunc progress;
  gpointer user_data;
  gint64 duration;
  GAsyncQueue *stop;
} Clock;

static gpointer
run_clock (gpointer data)
{
  Clock *clock = data;
  gint64 start = g_get_monotonic_time ();

  for (gint64 elapsed = 0; elapsed < clock->duration; elapsed = g_get_monotonic_time () - start)
    {
      clock->progress (elapsed, clock->duration, clock->user_data);
      if (g_async_queue_timeout_pop (clock->stop, TICK) != NULL)
        break;
    }
  clock->progress (0, 0, clock->user_data);
  return NULL;
}

/* Returns the start of @body as one line without control characters, or "" if it is not text. */
static char *
read_excerpt (GInputStream *body, GCancellable *cancellable)
{
  char bytes[MAX_EXCERPT_SIZE];
  gsize size = 0;
  g_autofree char *valid = NULL;
  GString *text = g_string_new (NULL);

  g_input_stream_read_all (body, bytes, sizeof bytes, &size, cancellable, NULL);
  valid = g_utf8_make_valid (bytes, memchr (bytes, '\0', size) == NULL ? (gssize) size : 0);
  for (const char *at = valid; *at != '\0'; at = g_utf8_next_char (at))
    {
      gunichar character = g_utf8_get_char (at);

      if (g_unichar_isgraph (character))
        g_string_append_unichar (text, character);
      else if (text->len > 0 && text->str[text->len - 1] != ' ')
        g_string_append_c (text, ' ');
    }
  if (text->len > 0 && size == sizeof bytes)
    g_string_append (text, "…");
  return g_strchomp (g_string_free (text, FALSE));
}

static void
report_status (guint status, GInputStream *body, GCancellable *cancellable, GError **error)
{
  g_autofree char *excerpt = read_excerpt (body, cancellable);

  /* Translators: as in “the server answered 404 Not Found”, which the server's own text follows. */
  g_autofree char *answer =
      g_strdup_printf (_ ("the server answered %u %s"), status, soup_status_get_phrase (status));

  g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, "%s%s%s", answer,
               excerpt[0] != '\0' ? ": " : "", excerpt);
}

static void
report_failure (const GError *cause, GError **error)
{
  const char *text = cause->message;

  if (g_error_matches (cause, G_TLS_ERROR, G_TLS_ERROR_BAD_CERTIFICATE))
    text = _ ("the server’s TLS certificate is not trusted for this address");
  else if (g_error_matches (cause, G_TLS_ERROR, G_TLS_ERROR_UNAVAILABLE))
    text = _ ("https needs glib-networking, which is not installed");
  else if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_CONNECTION_REFUSED))
    text = _ ("the connection was refused; is the server running?");
  g_set_error_literal (error, cause->domain, cause->code, text);
}

static SoupSession *
create_session (double seconds)
{
  SoupSession *session = soup_session_new_with_options (
      "user-agent", "Flameglass/" PACKAGE_VERSION, "proxy-resolver", NULL, "timeout",
      (guint) (2 * seconds) + PATIENCE_SECONDS, NULL);

  /* The loader unpacks, within its limits. */
  soup_session_remove_feature_by_type (session, SOUP_TYPE_CONTENT_DECODER);
  return session;
}

/* As with curl, Julia and Go, this variable names the certificates to trust instead of the
 * system's. */
static gboolean
set_certificates (SoupSession *session, GError **error)
{
  const char *path = g_getenv ("SSL_CERT_FILE");
  g_autofree char *absolute = NULL;
  g_autoptr (GTlsDatabase) database = NULL;

  if (path == NULL || path[0] == '\0')
    return TRUE;
  absolute = g_canonicalize_filename (path, NULL);
  if ((database = g_tls_file_database_new (absolute, error)) == NULL)
    {
      g_prefix_error (error, "SSL_CERT_FILE: ");
      return FALSE;
    }
  soup_session_set_tls_database (session, database);
  return TRUE;
}

/* libsoup waits to be asked for it, which not every server does. */
static void
offer_login (SoupMessage *message, GUri *url)
{
  g_autofree char *login = g_strconcat (g_uri_get_user (url), ":", g_uri_get_password (url), NULL);
  g_autofree char *encoded = g_base64_encode ((const guchar *) login, strlen (login));
  g_autofree char *value = g_strconcat ("Basic ", encoded, NULL);

  soup_message_headers_replace (soup_message_get_request_headers (message), "Authorization", value);
}

/* Returns the body, or else sets either @location or @error. */
static GInputStream *
request (GUri *url, guint64 *size, char **location, GCancellable *cancellable, GError **error)
{
  g_autoptr (SoupSession) session = create_session (flg_url_get_seconds (url));
  g_autoptr (SoupMessage) message = soup_message_new_from_uri (SOUP_METHOD_GET, url);
  SoupMessageHeaders *headers = soup_message_get_response_headers (message);
  g_autoptr (GInputStream) body = NULL;
  g_autoptr (GError) cause = NULL;
  guint status;

  if (g_str_equal (g_uri_get_scheme (url), "https") && !set_certificates (session, error))
    return NULL;
  if (g_uri_get_user (url) != NULL)
    offer_login (message, url);
  soup_message_add_flags (message, SOUP_MESSAGE_NO_REDIRECT);
  body = flg_reply_new (session, message, cancellable, &cause);
  if (body == NULL)
    {
      report_failure (cause, error);
      return NULL;
    }

  status = soup_message_get_status (message);
  if (SOUP_STATUS_IS_SUCCESSFUL (status) && status != SOUP_STATUS_PARTIAL_CONTENT)
    {
      *size = soup_message_headers_get_content_length (headers);
      return g_steal_pointer (&body);
    }

  if (SOUP_STATUS_IS_REDIRECTION (status))
    *location = g_strdup (soup_message_headers_get_one (headers, "Location"));
  if (*location == NULL)
    report_status (status, body, cancellable, error);
  return NULL;
}

static GInputStream *
follow_redirects (GUri *first, guint64 *size, GCancellable *cancellable, GError **error)
{
  g_autoptr (GUri) next = g_uri_ref (first);

  for (guint i = 0; i <= MAX_REDIRECTS; i++)
    {
      g_autoptr (GUri) url = g_steal_pointer (&next);
      g_autofree char *location = NULL;
      GInputStream *body = request (url, size, &location, cancellable, error);

      if (location == NULL || (next = flg_url_follow (url, location, error)) == NULL)
        return body;
    }
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_TOO_MANY_LINKS,
               _ ("the server redirects more than %d times"), MAX_REDIRECTS);
  return NULL;
}

GInputStream *
flg_fetch_open (const char *url, guint64 *size, FlgProgressFunc progress, gpointer user_data,
                GCancellable *cancellable, GError **error)
{
  g_autoptr (GUri) parsed = flg_url_parse (url, error);
  g_autoptr (GAsyncQueue) stop = g_async_queue_new ();
  Clock clock = { progress, user_data, 0, stop };
  GThread *thread = NULL;
  GInputStream *body;

  *size = 0;
  if (parsed == NULL)
    return NULL;

  clock.duration = (gint64) (flg_url_get_seconds (parsed) * G_TIME_SPAN_SECOND);
  if (progress != NULL && clock.duration > 0)
    thread = g_thread_new ("clock", run_clock, &clock);
  body = follow_redirects (parsed, size, cancellable, error);
  g_async_queue_push (stop, &clock);
  g_clear_pointer (&thread, g_thread_join);
  return body;
}
