#include "flg-capture.h"
#include "flg-url.h"

static void
test_requests (void)
{
  static const struct
  {
    const char *kind, *address;
    guint seconds;
    const char *start, *fetch;
  } cases[] = {
    { "julia-cpu", "localhost:1", 5, NULL, "http://localhost:1/profile?n=10000000&duration=5" },
    { "julia-cpu", " localhost:1/ ", 0, "http://localhost:1/profile_start?n=10000000",
      "http://localhost:1/profile_stop" },
    { "julia-wall", "[::1]:1", 2, NULL, "http://[::1]:1/profile_wall?n=10000000&duration=2" },
    { "julia-wall", "a", 0, "http://a/profile_wall_start?n=10000000",
      "http://a/profile_wall_stop" },
    { "julia-allocs", "a", 3, NULL, "http://a/allocs_profile?sample_rate=0.001&duration=3" },
    { "julia-allocs", "a", 0, "http://a/allocs_profile_start?sample_rate=0.001",
      "http://a/allocs_profile_stop" },
    { "julia-inference", "a", 9, "http://a/inference_start", "http://a/inference_stop" },
    { "go-cpu", "HTTPS://u:p%40@a/app?key=1#x", 30, NULL,
      "https://u:p%40@a/app/debug/pprof/profile?seconds=30&key=1" },
    { "go-cpu", "a", 0, NULL, "http://a/debug/pprof/profile?seconds=1" },
    { "go-heap", "http://a/debug/pprof/?gc=1", 30, NULL, "http://a/debug/pprof/heap?gc=1" },
    { "go-allocs", "a", 0, NULL, "http://a/debug/pprof/allocs" },
    { "go-block", "a", 0, NULL, "http://a/debug/pprof/block" },
    { "go-mutex", "a", 0, NULL, "http://a/debug/pprof/mutex" },
    { "go-goroutine", "a", 0, NULL, "http://a/debug/pprof/goroutine" },
    { "url", "https://a/b%2Fc?q=x%26y&r={é f}", 7, NULL,
      "https://a/b%2Fc?q=x%26y&r=%7B%C3%A9%20f%7D" },
    { "url", "a/get?from=http://b", 0, NULL, "http://a/get?from=http://b" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      const FlgCaptureKind *kind = &flg_capture_kinds[flg_capture_find_kind (cases[i].kind)];
      g_autoptr (FlgCapture) capture =
          flg_capture_new (kind, cases[i].address, cases[i].seconds, NULL);

      g_assert_nonnull (capture);
      g_assert_cmpstr (capture->start, ==, cases[i].start);
      g_assert_cmpstr (capture->fetch, ==, cases[i].fetch);
    }
}

static void
test_bad_addresses (void)
{
  static const char *const addresses[] = {
    "", "https://", "file:///secret", "ftp://a/secret", "a:99999", "a:0", "u:secret@a:port"
  };

  for (guint i = 0; i < G_N_ELEMENTS (addresses); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (flg_capture_new (flg_capture_kinds, addresses[i], 1, &error));
      g_assert_cmpstr (error->message, ==, "not a valid http or https address");
    }
}

static void
test_credentials (void)
{
  g_autofree char *name = flg_url_dup_name ("https://u:secret@a:8/b?token=secret#secret");
  g_autofree char *invalid = flg_url_dup_name ("https://u:se/cret@a");
  g_autofree char *kept = flg_capture_hide_credentials ("u:secret@a:8/b?q=1");

  g_assert_cmpstr (name, ==, "https://a:8/b");
  g_assert_cmpstr (invalid, ==, "URL");
  g_assert_cmpstr (kept, ==, "http://a:8/b?q=1");
}

static void
test_redirects (void)
{
  static const struct
  {
    const char *from, *location, *to;
  } cases[] = {
    { "http://u:p@a/b/c?q", "d", "http://u:p@a/b/d" },
    { "http://u:p@a/b", "//e/f", "http://e/f" },
    { "http://u:p@a/b", "https://e/f", "https://e/f" },
    { "http://u:p%40@a/b", "HTTP://A:80/c", "http://u:p%40@A:80/c" },
    { "https://u:p@a:443/b", "//a/c", "https://u:p@a/c" },
    { "http://u:p@a/b", "http://a:81/b", "http://a:81/b" },
    { "http://u:p@a:443/b", "https://a/b", "https://a/b" },
    { "http://u:p@a/b", "http://v:q@a/c", "http://v:q@a/c" },
    { "https://a/b", "http://a/b", NULL },
    { "https://a/b", "HTTP://a/b", NULL },
    { "http://a/b", "file:///b", NULL },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GUri) from = flg_url_parse (cases[i].from, NULL);
      g_autoptr (GUri) to = flg_url_follow (from, cases[i].location, NULL);
      g_autofree char *text = to != NULL ? g_uri_to_string (to) : NULL;

      g_assert_cmpstr (text, ==, cases[i].to);
    }
}

static void
test_seconds (void)
{
  static const struct
  {
    const char *url;
    double seconds;
  } cases[] = {
    { "http://a/?seconds=30", 30 },    { "http://a/?n=1e6&duration=0.5", 0.5 },
    { "http://a/?duration=abc", 0 },   { "http://a/?duration=nan", 0 },
    { "http://a/?seconds=-1", 0 },     { "http://a/?seconds=1e300", 7 * 24 * 3600 },
    { "http://a/?milliseconds=4", 0 }, { "http://a/", 0 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GUri) url = flg_url_parse (cases[i].url, NULL);

      g_assert_cmpfloat (flg_url_get_seconds (url), ==, cases[i].seconds);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/capture/requests", test_requests);
  g_test_add_func ("/capture/bad-addresses", test_bad_addresses);
  g_test_add_func ("/capture/credentials", test_credentials);
  g_test_add_func ("/capture/redirects", test_redirects);
  g_test_add_func ("/capture/seconds", test_seconds);
  return g_test_run ();
}
