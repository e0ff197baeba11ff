#include "config.h"

#include "fixture.h"
#include "flg-demangle.h"

static void
test_names (void)
{
  static const char *const cases[][2] = {
    { "_ZN6linalg6Matrix5solveEi", "linalg::Matrix::solve(int)" },
    { "__Z4betav", "beta()" },
    { "_Z4betav@plt", "beta()@plt" },
    { "_Z4betav_[k]", "beta()_[k]" },
    { "_Z4betav.cold", "beta() [clone .cold]" },
    { "_Z1fIJidEEvDpT_", "void f<int, double>(int, double)" },
    { "_ZN6octree4Tree6insert17h0123456789abcdefE", "octree::Tree::insert" },
    { "_RNvNtCs1234_6octree4tree6insert", "octree::tree::insert" },
    { "_Z99cut", NULL },
    { "_Run", NULL },
    { "_Z", NULL },
    { "main", NULL },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *name = flg_demangle (cases[i][0]);

      g_assert_cmpstr (name, ==, HAVE_LIBIBERTY ? cases[i][1] : NULL);
    }
}

static void
test_in_profile (void)
{
  g_autoptr (FlgProfile) profile = fixture_load_text ("main;_Z4betav 3\nmain;beta() 4\n_Z99 1\n");

  g_assert_cmpint (fixture_sum_self (profile, "beta()"), ==, HAVE_LIBIBERTY ? 7 : 4);
  g_assert_cmpint (fixture_sum_self (profile, "_Z99"), ==, 1);
}

/* Each level is a template whose two arguments are both the level below. */
static char *
make_doubling_symbol (const char *start)
{
  GString *symbol = g_string_new (start);

  g_string_append (symbol, "1AI");
  for (guint i = 0; i < 34; i++)
    g_string_append (symbol, "S_I");
  g_string_append (symbol, "iiE");
  for (guint i = 0; i < 34; i++)
    g_string_append_printf (symbol, "S%c_E", "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"[i]);
  return g_string_free (symbol, FALSE);
}

static void
test_absurd_names (void)
{
  g_autofree char *doubling = make_doubling_symbol ("_Z1f");
  g_autofree char *pack = make_doubling_symbol ("_Z1fDp");
  g_autofree char *pointers = g_strnfill (8000, 'P');
  g_autofree char *deep = g_strconcat ("_Z1f", pointers, "i", NULL);

  g_assert_null (flg_demangle (doubling));
  g_assert_null (flg_demangle (pack));
  g_assert_null (flg_demangle (deep));
  g_assert_null (flg_demangle ("_RNvC1a1fINvC1a1gFGzzzzzzzzz_EuE"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/demangle/names", test_names);
  g_test_add_func ("/demangle/in-profile", test_in_profile);
  g_test_add_func ("/demangle/absurd-names", test_absurd_names);
  return g_test_run ();
}
