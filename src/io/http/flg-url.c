#include "config.h"

#include "flg-url.h"

#include <glib/gi18n.h>
#include <string.h>

#include "flg-types.h"

#define MAX_SECONDS (7 * 24 * 3600)

/* Escapes are kept, so that the server gets what was typed. Those of the login are decoded. */
#define URI_FLAGS                                                                                  \
  (G_URI_FLAGS_HAS_PASSWORD | G_URI_FLAGS_PARSE_RELAXED | G_URI_FLAGS_ENCODED_PATH                 \
   | G_URI_FLAGS_ENCODED_QUERY | G_URI_FLAGS_ENCODED_FRAGMENT)

#define HTTP_PORT 80
#define HTTPS_PORT 443

static gboolean
starts_in_any_case (const char *text, const char *prefix)
{
  return g_ascii_strncasecmp (text, prefix, strlen (prefix)) == 0;
}

gboolean
flg_url_has_scheme (const char *text)
{
  return starts_in_any_case (text, "http://") || starts_in_any_case (text, "https://");
}

static gboolean
is_secure (GUri *url)
{
  return g_str_equal (g_uri_get_scheme (url), "https");
}

static gboolean
is_fetchable (GUri *url)
{
  return url != NULL && (is_secure (url) || g_str_equal (g_uri_get_scheme (url), "http"))
         && g_uri_get_host (url) != NULL && g_uri_get_host (url)[0] != '\0'
         && g_uri_get_port (url) != 0;
}

static GUri *
refuse (GError **error, const char *cause)
{
  g_set_error_literal (error, FLG_ERROR, FLG_ERROR_INVALID, cause);
  return NULL;
}

/* GUri passes spaces and raw UTF-8 through, but a request line must hold neither. */
static GUri *
resolve (GUri *base, const char *text)
{
  g_autofree char *escaped = g_uri_escape_string (
      text,
      G_URI_RESERVED_CHARS_GENERIC_DELIMITERS G_URI_RESERVED_CHARS_SUBCOMPONENT_DELIMITERS "%",
      FALSE);

  return g_uri_parse_relative (base, escaped, URI_FLAGS, NULL);
}

GUri *
flg_url_parse (const char *text, GError **error)
{
  g_autoptr (GUri) url = resolve (NULL, text);

  if (!is_fetchable (url))
    return refuse (error, _ ("not a valid http or https address"));
  return g_steal_pointer (&url);
}

static int
get_port (GUri *url)
{
  if (g_uri_get_port (url) > 0)
    return g_uri_get_port (url);
  return is_secure (url) ? HTTPS_PORT : HTTP_PORT;
}

static gboolean
has_same_origin (GUri *url, GUri *other)
{
  return is_secure (url) == is_secure (other) && get_port (url) == get_port (other)
         && g_ascii_strcasecmp (g_uri_get_host (url), g_uri_get_host (other)) == 0;
}

static GUri *
add_login (GUri *url, GUri *from)
{
  return g_uri_build_with_user (URI_FLAGS, g_uri_get_scheme (url), g_uri_get_user (from),
                                g_uri_get_password (from), NULL, g_uri_get_host (url),
                                g_uri_get_port (url), g_uri_get_path (url), g_uri_get_query (url),
                                g_uri_get_fragment (url));
}

GUri *
flg_url_follow (GUri *from, const char *location, GError **error)
{
  g_autoptr (GUri) url = resolve (from, location);

  if (!is_fetchable (url))
    return refuse (error, _ ("the server redirects to what is not an http or https address"));
  if (is_secure (from) && !is_secure (url))
    return refuse (error, _ ("the server redirects from https to http, which is not encrypted"));
  if (g_uri_get_user (url) == NULL && g_uri_get_user (from) != NULL && has_same_origin (url, from))
    return add_login (url, from);
  return g_steal_pointer (&url);
}

double
flg_url_get_seconds (GUri *url)
{
  const char *query = g_uri_get_query (url);
  g_auto (GStrv) parameters = g_strsplit (query != NULL ? query : "", "&", -1);

  for (char **parameter = parameters; *parameter != NULL; parameter++)
    if (g_str_has_prefix (*parameter, "seconds=") || g_str_has_prefix (*parameter, "duration="))
      {
        char *end;
        double seconds = g_ascii_strtod (strchr (*parameter, '=') + 1, &end);

        return *end == '\0' && seconds > 0 ? MIN (seconds, MAX_SECONDS) : 0;
      }
  return 0;
}

char *
flg_url_dup_name (const char *text)
{
  g_autoptr (GUri) url = flg_url_parse (text, NULL);

  if (url == NULL)
    return g_strdup (_ ("URL"));
  return g_uri_to_string_partial (url,
                                  G_URI_HIDE_USERINFO | G_URI_HIDE_QUERY | G_URI_HIDE_FRAGMENT);
}

GFile *
flg_url_new_file (const char *text)
{
  /* The local VFS keeps the address as it is, and starts no daemon. */
  return flg_url_has_scheme (text) ? g_vfs_get_file_for_uri (g_vfs_get_local (), text)
                                   : g_file_new_for_path (text);
}

char *
flg_url_from_file (GFile *file)
{
  g_autofree char *uri = g_file_get_uri (file);

  return flg_url_has_scheme (uri) ? g_steal_pointer (&uri) : NULL;
}
