#include <glib/gstdio.h>

#include "fixture.h"

#define BUILD "AAAAAAAA2222333344445555555555550"

/* Its samples lie at the addresses 1, 2, 9 above 1, and 77. */
static FlgProfile *
load_beside (const char *name, const char *build, const char *symbols_name, gssize symbols_size)
{
  g_autofree char *folder = g_dir_make_tmp (NULL, NULL);
  g_autofree char *path = g_build_filename (folder, name, NULL);
  g_autofree char *symbols_path = g_build_filename (folder, symbols_name, NULL);
  g_autofree char *text =
      g_strdup_printf ("{'meta':{'interval':1,'preprocessedProfileVersion':49},"
                       "'threads':[{'samples':{'stack':[0,1,2,3],'weight':[1,2,4,8]},"
                       "'stackTable':{'frame':[0,1,2,3],'prefix':[null,null,0,null]},"
                       "'frameTable':{'func':[0,1,2,3],'address':[1,2,9,77]},"
                       "'funcTable':{'name':[0,1,2,3],'resource':[0,0,0,0]},"
                       "'resourceTable':{'lib':[1],'name':[4],'type':[1]},"
                       "'stringArray':['0x1','0x2','0x9','0x4d','kiln']}],"
                       "'libs':[{'debugName':null},{'debugName':'kiln','breakpadId':'%s'}]}",
                       build);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GError) error = NULL;
  g_autofree char *symbols = NULL;
  FlgProfile *profile;

  g_assert_true (g_file_get_contents (
      g_test_get_filename (G_TEST_DIST, "fuzz", "seeds", "inlined.syms.json", NULL), &symbols, NULL,
      NULL));
  g_assert_true (g_file_set_contents (path, g_strdelimit (text, "'", '"'), -1, NULL));
  g_assert_true (g_file_set_contents (symbols_path, symbols, symbols_size, NULL));
  profile = flg_load_file (file, NULL, NULL, NULL, &error);
  g_remove (path);
  g_remove (symbols_path);
  g_rmdir (folder);
  g_assert_no_error (error);
  return profile;
}

static void
test_names (void)
{
  static const char *const names[][2] = {
    { "p.json", "p.syms.json" },
    { "p.json.gz", "p.json.syms.json" },
    { "p.json", "p.json.syms.json" },
    { "p.json.gz", "p.syms.json" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autoptr (FlgProfile) profile = load_beside (names[i][0], BUILD, names[i][1], -1);

      g_assert_cmpuint (profile->warnings->len, ==, 0);
      g_assert_cmpint (fixture_sum_self (profile, "main"), ==, 3000000);
      g_assert_cmpint (fixture_sum_total (profile, "main"), ==, 7000000);
      g_assert_cmpint (fixture_sum_total (profile, "stir"), ==, 4000000);
      g_assert_cmpint (fixture_sum_self (profile, "mix"), ==, 4000000);
      g_assert_cmpint (fixture_sum_self (profile, "0x4d"), ==, 8000000);
      g_assert_cmpuint (fixture_find_frame (profile, "mix")->flags, ==, FLG_FLAG_INLINED);
      g_assert_cmpuint (fixture_find_frame (profile, "stir")->line, ==, 9);
    }
}

static void
test_other_build (void)
{
  g_autoptr (FlgProfile) profile =
      load_beside ("p.json", "BBBBBBBB2222333344445555555555550", "p.syms.json", -1);

  g_assert_cmpint (fixture_sum_self (profile, "0x9"), ==, 4000000);
  fixture_assert_warns (profile, "*only by their addresses*");
}

static void
test_cut_off (void)
{
  g_autoptr (FlgProfile) profile = load_beside ("p.json", BUILD, "p.syms.json", 100);

  g_assert_cmpint (fixture_sum_self (profile, "0x9"), ==, 4000000);
  g_assert_true (
      g_pattern_match_simple ("*p.syms.json: byte *cut off", profile->warnings->pdata[0]));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/samply-symbols/names", test_names);
  g_test_add_func ("/samply-symbols/other-build", test_other_build);
  g_test_add_func ("/samply-symbols/cut-off", test_cut_off);
  return g_test_run ();
}
