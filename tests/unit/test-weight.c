#include "flg-weight.h"

static void
assert_text (char *got, const char *wanted)
{
  g_assert_cmpstr (got, ==, wanted);
  g_free (got);
}

static void
test_units (void)
{
  static const struct
  {
    FlgUnit unit;
    guint decimals;
    gint64 weight;
    const char *text, *exact;
  } cases[] = {
    { FLG_UNIT_NANOSECONDS, 0, 0, "0 s", "0" },
    { FLG_UNIT_NANOSECONDS, 0, 7, "7 ns", "7" },
    { FLG_UNIT_NANOSECONDS, 0, 1000, "1.00 µs", "1000" },
    { FLG_UNIT_NANOSECONDS, 0, 9996, "10.0 µs", "9996" },
    { FLG_UNIT_NANOSECONDS, 0, 999499, "999 µs", "999499" },
    { FLG_UNIT_NANOSECONDS, 0, 999600, "1.00 ms", "999600" },
    { FLG_UNIT_NANOSECONDS, 0, -3643898454, "-3.64 s", "-3643898454" },
    { FLG_UNIT_NANOSECONDS, 0, 3600000000000, "3,600 s", "3600000000000" },
    { FLG_UNIT_NANOSECONDS, 3, 4, "0.004 ns", "0.004" },
    { FLG_UNIT_BYTES, 0, 0, "0 B", "0" },
    { FLG_UNIT_BYTES, 0, 9437184, "9.44 MB", "9437184" },
    { FLG_UNIT_COUNT, 0, 100, "100", "100" },
    { FLG_UNIT_COUNT, 0, 31680, "31,680", "31680" },
    { FLG_UNIT_COUNT, 3, -1234500, "-1,234.5", "-1234.5" },
    { FLG_UNIT_COUNT, 2, 1000, "10", "10" },
    { FLG_UNIT_COUNT, 0, G_MININT64, "-9,223,372,036,854,775,808", "-9223372036854775808" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      FlgMetric metric = { .unit = cases[i].unit, .decimals = cases[i].decimals };

      assert_text (flg_weight_format (&metric, cases[i].weight), cases[i].text);
      assert_text (flg_weight_format_exact (&metric, cases[i].weight), cases[i].exact);
    }
  assert_text (flg_weight_format_count (-123456), "-123,456");
}

static void
test_shares (void)
{
  assert_text (flg_weight_format_share (112, 1000), "11.2%");
  assert_text (flg_weight_format_share (-1, 4), "-25.0%");
  assert_text (flg_weight_format_share (0, 5), "0%");
  assert_text (flg_weight_format_share (0, 0), "0%");
  assert_text (flg_weight_format_share (5, 5), "100%");
  assert_text (flg_weight_format_share (1, 1000000), "<0.1%");
  assert_text (flg_weight_format_share (999999, 1000000), ">99.9%");
  assert_text (flg_weight_format_share (G_MAXINT64 - 1, G_MAXINT64), ">99.9%");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/weight/units", test_units);
  g_test_add_func ("/weight/shares", test_shares);
  return g_test_run ();
}
