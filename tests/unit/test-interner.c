/* The tables that give equal things one id, at the points where they change their method. */

#include "flg-id-map.h"

static void
test_children (void)
{
  g_auto (FlgInterner) interner = { 0 };

  /* The parents lie in another table, and each has more children than are listed with it. */
  flg_interner_init (&interner, 2 * sizeof (FlgId));
  for (guint round = 0; round < 2; round++)
    for (FlgId id = 0; id < 60; id++)
      {
        FlgId record[] = { id % 3 * 1000, id / 3 };

        g_assert_cmpuint (flg_interner_add_child (&interner, record[0], record), ==, id);
      }
}

static void
test_id_map (void)
{
  /* They count up, jump ahead, and then fill the gap. */
  static const guint64 keys[] = { 1, 2, 0, 5, 3, 4, 6, G_MAXUINT64 };
  g_auto (FlgIdMap) map = { 0 };

  flg_id_map_init (&map);
  for (FlgId row = 0; row < G_N_ELEMENTS (keys); row++)
    {
      g_assert_cmpuint (*flg_id_map_reach (&map, keys[row]), ==, FLG_NONE);
      *flg_id_map_reach (&map, keys[row]) = row;
    }
  for (FlgId row = 0; row < G_N_ELEMENTS (keys); row++)
    g_assert_cmpuint (*flg_id_map_reach (&map, keys[row]), ==, row);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/interner/children", test_children);
  g_test_add_func ("/interner/id-map", test_id_map);
  return g_test_run ();
}
