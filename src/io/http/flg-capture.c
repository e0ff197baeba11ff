#include "config.h"

#include "flg-capture.h"

#include <glib/gi18n.h>
#include <string.h>

#include "flg-url.h"

#define JULIA "127.0.0.1:16825"
#define GO "127.0.0.1:6060"
#define GO_ROOT "/debug/pprof"

/* In words. The server's default would take 800 MB from the program that it profiles. */
#define BUFFER "n=10000000"
#define ALLOCATION_RATE "sample_rate=0.001"

const FlgCaptureKind flg_capture_kinds[] = {
  { "url", N_ ("Any URL"), "https://" },
  { "julia-inference", N_ ("Julia Inference (Flameglass.serve)"), "127.0.0.1:16826", NULL,
    "/inference_start", "/inference_stop" },
  { "julia-cpu", N_ ("Julia CPU (ProfileEndpoints.jl)"), JULIA,
    "/profile?" BUFFER "&duration=", "/profile_start?" BUFFER, "/profile_stop" },
  { "julia-wall", N_ ("Julia Wall Time (ProfileEndpoints.jl)"), JULIA,
    "/profile_wall?" BUFFER "&duration=", "/profile_wall_start?" BUFFER, "/profile_wall_stop" },
  { "julia-allocs", N_ ("Julia Allocations (ProfileEndpoints.jl)"), JULIA,
    "/allocs_profile?" ALLOCATION_RATE "&duration=", "/allocs_profile_start?" ALLOCATION_RATE,
    "/allocs_profile_stop" },
  { "go-cpu", N_ ("Go CPU"), GO, GO_ROOT "/profile?seconds=" },
  { "go-heap", N_ ("Go Heap"), GO, .fetch = GO_ROOT "/heap" },
  { "go-allocs", N_ ("Go Allocations"), GO, .fetch = GO_ROOT "/allocs" },
  { "go-block", N_ ("Go Blocking"), GO, .fetch = GO_ROOT "/block" },
  { "go-mutex", N_ ("Go Mutexes"), GO, .fetch = GO_ROOT "/mutex" },
  { "go-goroutine", N_ ("Go Goroutines"), GO, .fetch = GO_ROOT "/goroutine" },
};
const guint flg_n_capture_kinds = G_N_ELEMENTS (flg_capture_kinds);

guint
flg_capture_find_kind (const char *id)
{
  for (guint i = 0; i < flg_n_capture_kinds; i++)
    if (g_str_equal (flg_capture_kinds[i].id, id))
      return i;
  return 0;
}

static GUri *
parse_address (const char *address, GError **error)
{
  g_autofree char *text = g_strstrip (g_strdup (address));
  gboolean has_scheme = g_regex_match_simple ("^[[:alnum:]+.-]+://", text, 0, 0);
  g_autofree char *url = g_strconcat (has_scheme ? "" : "http://", text, NULL);

  return flg_url_parse (url, error);
}

/* The path of the address is kept, for a server behind a gateway, and so is its query. */
static char *
add_route (GUri *address, const char *route)
{
  g_autofree char *base = g_uri_to_string_partial (address, G_URI_HIDE_QUERY | G_URI_HIDE_FRAGMENT);
  const char *query = g_uri_get_query (address);
  GString *url = g_string_new (base);

  if (g_str_has_suffix (url->str, "/"))
    g_string_truncate (url, url->len - 1);
  if (g_str_has_prefix (route, GO_ROOT) && g_str_has_suffix (url->str, GO_ROOT))
    route += strlen (GO_ROOT);
  g_string_append (url, route);
  if (query != NULL && query[0] != '\0')
    g_string_append_printf (url, "%c%s", strchr (route, '?') != NULL ? '&' : '?', query);
  return g_string_free (url, FALSE);
}

FlgCapture *
flg_capture_new (const FlgCaptureKind *kind, const char *address, guint seconds, GError **error)
{
  g_autoptr (GUri) url = parse_address (address, error);
  FlgCapture *self;

  if (url == NULL)
    return NULL;

  self = g_new0 (FlgCapture, 1);
  if (kind->timed != NULL && (seconds > 0 || kind->start == NULL))
    {
      g_autofree char *route = g_strdup_printf ("%s%u", kind->timed, MAX (seconds, 1));

      self->fetch = add_route (url, route);
    }
  else
    {
      self->start = kind->start != NULL ? add_route (url, kind->start) : NULL;
      self->fetch = kind->fetch != NULL ? add_route (url, kind->fetch) : g_uri_to_string (url);
    }
  return self;
}

void
flg_capture_free (FlgCapture *self)
{
  g_free (self->start);
  g_free (self->fetch);
  g_free (self);
}

char *
flg_capture_hide_credentials (const char *address)
{
  g_autoptr (GUri) url = parse_address (address, NULL);

  return url != NULL ? g_uri_to_string_partial (url, G_URI_HIDE_USERINFO) : g_strdup ("");
}
