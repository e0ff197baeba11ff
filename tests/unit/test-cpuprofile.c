#include "fixture.h"

#define NODE(id, name, more) "{'callFrame':{'functionName':'" name "'}" more ",'id':" #id "}"
#define FILE_OF(nodes) "{'nodes':[" nodes "],'samples':[1,1],'timeDeltas':[1,1]}"

static void
test_negative_delta (void)
{
  g_autoptr (FlgProfile) profile = fixture_load ("negative-time-delta.cpuprofile");
  const FlgFrame *frame = fixture_find_frame (profile, "sumRows");
  const FlgMethod *method = flg_profile_get_method (profile, frame - profile->frames);

  g_assert_cmpstr (profile->format, ==, "cpuprofile");
  g_assert_cmpuint (profile->n_stacks, ==, 3);
  g_assert_cmpint (fixture_sum_self (profile, "sumRows"), ==, 5000000);
  g_assert_cmpint (fixture_sum_total (profile, "buildReport"), ==, 8000000);
  g_assert_cmpstr (flg_profile_get_string (profile, method->file), ==, "/app/report.js");
  g_assert_cmpuint (method->line, ==, 12);
}

/* In time order: b at 10, a at 11, (idle) at 40 and a missing node at 45. */
static void
test_order_and_idle (void)
{
  g_autoptr (FlgProfile) profile =
      fixture_load_json ("{'timeDeltas':[11,-1,30,5],'samples':[7,3,5,99],'nodes':[" NODE (
          3, "b", ",'parent':7") "," NODE (9, "(root)",
                                           ",'children':[7,5]") "," NODE (7, "a",
                                                                          "") "," NODE (5, "(idle)",
                                                                                        "") "]}");

  g_assert_cmpint (fixture_sum_self (profile, "b"), ==, 1000);
  g_assert_cmpint (fixture_sum_total (profile, "a"), ==, 30000);
  g_assert_cmpint (fixture_sum_self (profile, "[unknown]"), ==, 5000);
  g_assert_cmpuint (fixture_count_idle (profile), ==, 1);
  g_assert_true (profile->samples.idle[2]);
  fixture_assert_warns (profile, "1 sample names the missing node 99*");
}

static void
test_old_layout (void)
{
  g_autoptr (FlgProfile) profile = fixture_load_json (
      "{'head':{'children':[{'children':[{'functionName':'b','id':3}],"
      "'functionName':'','url':'lib/x.js','lineNumber':4,'id':2}],'functionName':'(root)','id':1},"
      "'startTime':5,'samples':[2,3,3],'timestamps':[100,110,130,131]}");

  g_assert_cmpint (fixture_sum_self (profile, "b"), ==, 35000);
  g_assert_cmpint (fixture_sum_total (profile, "(anonymous x.js:4)"), ==, 45000);
}

static void
test_deep (void)
{
  g_autoptr (GString) text = g_string_new ("{'nodes':[");
  g_autoptr (FlgProfile) profile = NULL;

  for (guint id = 1; id < 100000; id++)
    g_string_append_printf (text, "{'id':%u,'parent':%u,'callFrame':{'functionName':'f'}},", id,
                            id + 1);
  g_string_append (text, NODE (100000, "main", "") "],'samples':[1,1],'timeDeltas':[0,3]}");
  profile = fixture_load_json (text->str);

  g_assert_cmpuint (profile->n_stacks, ==, 100000);
  g_assert_cmpint (fixture_sum_total (profile, "main"), ==, 6000);
}

static void
test_faults (void)
{
  static const char *const cases[][2] = {
    { FILE_OF (NODE (1, "a", ",'children':[1]")), "*node 1 is its own ancestor" },
    { FILE_OF (NODE (1, "a", ",'parent':2") "," NODE (2, "b", ",'parent':1")),
      "*its own ancestor" },
    { FILE_OF (NODE (1, "a", "") "," NODE (1, "b", "")), "*two nodes have the id 1" },
    { FILE_OF (
          NODE (1, "a", ",'parent':2") "," NODE (2, "b", "") "," NODE (3, "c", ",'children':[1]")),
      "*node 1 has two parents" },
    { FILE_OF ("{'callFrame':{}}"), "*no “id”" },
    { "{'samples':[1,1],'timeDeltas':[1]}", "*differ in number: 2 and 1" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    fixture_assert_json_refused (cases[i][0], FLG_ERROR_INVALID, cases[i][1]);
  fixture_assert_json_refused ("{'samples':[1,1],'timeDeltas':[2e15,2e15]}", FLG_ERROR_LIMIT,
                               "*2^61");
  fixture_assert_json_refused ("{'nodes':[{'callFrame':{", FLG_ERROR_TRUNCATED, "*cut off");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/cpuprofile/negative-delta", test_negative_delta);
  g_test_add_func ("/cpuprofile/order-and-idle", test_order_and_idle);
  g_test_add_func ("/cpuprofile/old-layout", test_old_layout);
  g_test_add_func ("/cpuprofile/deep", test_deep);
  g_test_add_func ("/cpuprofile/faults", test_faults);
  return g_test_run ();
}
