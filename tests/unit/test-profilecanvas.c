#include <string.h>

#include "fixture.h"

#define PAGE_START "<html><div id=\"profiler-container-1\"></div>\nconst ProfileCanvas = 0\n"
#define VIEWER "new ProfileCanvas.ProfileViewer(\"#profiler-container-1\", "

static void
test_threads (void)
{
  g_autoptr (FlgProfile) profile = fixture_load ("two-threads.profilecanvas.html");

  g_assert_cmpstr (profile->format, ==, "profilecanvas");
  g_assert_cmpuint (profile->warnings->len, ==, 0);
  g_assert_cmpuint (profile->n_threads, ==, 2);
  g_assert_cmpint (profile->metrics[0].total, ==, 52);
  g_assert_cmpint (fixture_sum_self (profile, "forecast"), ==, 10);
  g_assert_cmpint (fixture_sum_self (profile, "harmonic"), ==, 40);
  g_assert_cmpint (fixture_sum_self (profile, "[no Julia frames]"), ==, 2);
  g_assert_cmpuint (fixture_find_frame (profile, "harmonic")->flags, ==, FLG_FLAG_DISPATCH);
}

static void
test_missing_thread (void)
{
  g_autoptr (FlgProfile) profile = fixture_load_text (
      PAGE_START VIEWER "{\"1\":{\"count\":2},\"all\":{\"count\":5}})\n" VIEWER "{})");

  g_assert_cmpint (profile->metrics[0].total, ==, 5);
  fixture_assert_warns (profile, "*several profiles*");
}

static void
test_allocations (void)
{
  g_autoptr (FlgProfile) profile = fixture_load ("inflated-sizes.profilecanvas.html");

  g_assert_cmpint (profile->metrics[0].total, ==, 730);
  g_assert_cmpint (profile->metrics[1].total, ==, 5);
  g_assert_cmpint (fixture_sum_self (profile, "Alloc: String"), ==, 100);
  g_assert_cmpint (fixture_sum_self (profile, "Alloc: Float64"), ==, 30);
  g_assert_cmpint (fixture_sum_self (profile, "Alloc: Symbol"), ==, 100);
  g_assert_cmpint (fixture_sum_self (profile, "triple"), ==, 500);
  g_assert_cmpuint (profile->warnings->len, ==, 1);
  fixture_assert_warns (profile, "*wrong sizes*");
}

/* The viewer's script can be longer than the head, and a stack deeper than JSON may nest. */
static void
test_large_page (void)
{
  g_autofree char *script = g_strnfill (600000, 'A');
  g_autoptr (GString) page = g_string_new (PAGE_START);
  g_autoptr (FlgProfile) profile = NULL;

  g_string_append_printf (page, "%s\n" VIEWER "{\"all\":", script);
  for (guint i = 0; i < 3000; i++)
    g_string_append (page, "{\"func\":\"f\",\"count\":7,\"children\":[");
  for (guint i = 0; i < 3000; i++)
    g_string_append (page, "],\"unknown\":[{}]}");
  profile = fixture_load_text (g_string_append (page, "})")->str);

  g_assert_cmpint (fixture_sum_self (profile, "f"), ==, 7);
  g_assert_cmpuint (profile->n_stacks, ==, 2999);
  fixture_assert_refused (page->str, 1000, FLG_ERROR_TRUNCATED, "*before its profile begins");
  fixture_assert_refused (page->str, page->len - 99, FLG_ERROR_TRUNCATED, "*cut off");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/profilecanvas/threads", test_threads);
  g_test_add_func ("/profilecanvas/missing-thread", test_missing_thread);
  g_test_add_func ("/profilecanvas/allocations", test_allocations);
  g_test_add_func ("/profilecanvas/large-page", test_large_page);
  return g_test_run ();
}
