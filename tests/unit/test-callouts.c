#include "flg-callout.h"
#include "flg-note-placement.h"
#include "sketch.h"

static void
test_syntax (void)
{
  static const struct
  {
    const char *argument, *pattern, *text;
    guint nth;
  } good[] = {
    { "sort!", "sort!" },
    { "sort=n = 3", "sort", "n = 3" },
    { "@function=sort=slow", "@function=sort", "slow" },
    { "@function=\\=\\==equality", "@function===", "equality" },
    { "@function=\\", "@function=\\" },
    { "@function=\\\\=solve", "@function=\\", "solve" },
    { "a\\.b(?\\=c)", "a\\.b(?=c)" },
    { "@nth=12:@module=Base=x", "@module=Base", "x", 12 },
  };
  static const char *const bad[] = { "",       "=text",    "==",      "@function===", "(",
                                     "@nth=2", "@nth=0:a", "@nth=:a", "@flag=no" };

  for (guint i = 0; i < G_N_ELEMENTS (good); i++)
    {
      g_auto (FlgCallout) callout = { 0 };
      g_autofree char *printed = NULL;

      g_assert_true (flg_callout_parse (&callout, good[i].argument, NULL));
      g_assert_cmpstr (callout.pattern, ==, good[i].pattern);
      g_assert_cmpstr (callout.text, ==, good[i].text);
      g_assert_cmpuint (callout.nth, ==, good[i].nth);
      printed = flg_callout_print (&callout);
      g_assert_cmpstr (printed, ==, good[i].argument);
    }
  for (guint i = 0; i < G_N_ELEMENTS (bad); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_false (flg_callout_check (bad[i], &error));
      g_assert_error (error, FLG_ERROR, FLG_ERROR_USAGE);
    }
}

static void
test_every_node_can_be_named (void)
{
  static const char *const names[] = { "==", "\\", "f(a=1)", "@nth=2:f", "==" };
  FlgBuilder *builder = sketch_new ();
  g_autoptr (FlgTree) tree = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (names) - 1; i++)
    {
      FlgId root = sketch_add (builder, FLG_NONE, (SketchNode){ names[i], .self = 1 });

      for (guint j = 0; j < G_N_ELEMENTS (names); j++)
        sketch_add (builder, root, (SketchNode){ names[j], .self = 1 + i * j % 3 });
    }
  tree = sketch_finish (builder);
  g_assert_cmpuint (tree->n_nodes, >=, 20);

  for (FlgId node = 0; node < tree->n_nodes; node++)
    {
      g_autofree char *argument = flg_callout_print_for_node (tree, node, "a=b");
      g_auto (FlgCallout) callout = { 0 };
      g_autoptr (GArray) nodes = NULL;

      g_assert_true (flg_callout_parse (&callout, argument, NULL));
      g_assert_cmpstr (callout.text, ==, "a=b");
      nodes = flg_callout_list_nodes (&callout, tree, NULL, NULL);
      g_assert_cmpuint (g_array_index (nodes, FlgId, 0), ==, node);
    }
}

static gboolean
overlap (FlgRect a, FlgRect b)
{
  return MAX (a.x, b.x) < MIN (a.x + a.width, b.x + b.width)
         && MAX (a.y, b.y) < MIN (a.y + a.height, b.y + b.height);
}

static gboolean
holds (FlgRect rect, FlgPoint point)
{
  return point.x >= rect.x && point.x <= rect.x + rect.width && point.y >= rect.y
         && point.y <= rect.y + rect.height;
}

static void
test_notes_cover_no_note_or_frame (void)
{
  const FlgRect area = { 0, -40, 600, 400 };

  for (guint seed = 0; seed < 10; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (GArray) boxes = g_array_new (FALSE, FALSE, sizeof (FlgRect));
      FlgNotePlace places[8];

      for (guint i = 0; i < G_N_ELEMENTS (places); i++)
        {
          places[i] = (FlgNotePlace){
            { g_rand_int_range (random, 200, 300), 18 * g_rand_int_range (random, 16, 20),
              g_rand_int_range (random, 1, 300), 17 },
            { .width = g_rand_int_range (random, 30, 160),
              .height = g_rand_int_range (random, 25, 41) },
          };
          g_array_append_val (boxes, places[i].target);
        }
      flg_note_places_find (places, G_N_ELEMENTS (places), area, boxes, (FlgRect){ 0 });

      for (guint i = 0; i < G_N_ELEMENTS (places); i++)
        {
          FlgRect rect = places[i].rect;

          g_assert_true (places[i].is_placed);
          g_assert_true (holds (area, (FlgPoint){ rect.x, rect.y }));
          g_assert_true (holds (area, (FlgPoint){ rect.x + rect.width, rect.y + rect.height }));
          g_assert_true (holds (rect, places[i].from));
          g_assert_true (holds (places[i].target, places[i].to));
          for (guint j = 0; j < G_N_ELEMENTS (places); j++)
            {
              g_assert_false (overlap (rect, places[j].target));
              g_assert_true (i == j || !overlap (rect, places[j].rect));
            }
        }
    }
}

static void
test_note_seeks_empty_space (void)
{
  const FlgRect full = { 0, 100, 400, 100 }, frame = { 0, 183, 400, 17 };
  g_autoptr (GArray) boxes = g_array_new (FALSE, FALSE, sizeof (FlgRect));
  FlgNotePlace place = { frame, { .width = 100, .height = 40 } };

  g_array_append_val (boxes, full);
  flg_note_places_find (&place, 1, (FlgRect){ 0, 0, 400, 200 }, boxes, (FlgRect){ 0 });
  g_assert_true (place.is_clear);
  g_assert_false (overlap (place.rect, full));

  flg_note_places_find (&place, 1, full, boxes, (FlgRect){ 0 });
  g_assert_true (place.is_placed);
  g_assert_false (place.is_clear);

  flg_note_places_find (&place, 1, frame, boxes, (FlgRect){ 0 });
  g_assert_false (place.is_placed);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/callouts/syntax", test_syntax);
  g_test_add_func ("/callouts/every-node-can-be-named", test_every_node_can_be_named);
  g_test_add_func ("/callouts/cover-no-note-or-frame", test_notes_cover_no_note_or_frame);
  g_test_add_func ("/callouts/seek-empty-space", test_note_seeks_empty_space);
  return g_test_run ();
}
