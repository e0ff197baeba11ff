/* How far the lanes are unfolded, as the option --lane-levels spells it. */

#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "flg-lane-layout.h"

/* Returns the levels of each id. */
static GHashTable *
parse (const char *text, GError **error)
{
  g_autoptr (GHashTable) levels = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_auto (GStrv) items = g_strsplit (text, ",", -1);

  for (char **item = items; *item != NULL; item++)
    {
      const char *sign = strrchr (*item, '=');
      char *id = NULL;
      guint64 number;

      if (sign != NULL && g_ascii_string_to_unsigned (sign + 1, 10, 0, G_MAXINT, &number, NULL))
        id = g_uri_unescape_segment (*item, sign, NULL);
      if (id == NULL)
        {
          g_set_error (error, FLG_ERROR, FLG_ERROR_USAGE,
                       _ ("“%s” is no lane with its levels; write ID=LEVELS, such as %s"), *item,
                       "1=12,2=0");
          return NULL;
        }
      g_hash_table_insert (levels, id, GINT_TO_POINTER (number));
    }
  return g_steal_pointer (&levels);
}

gboolean
flg_lane_levels_check (const char *text, GError **error)
{
  g_autoptr (GHashTable) levels = parse (text, error);

  return levels != NULL;
}

gboolean
flg_lane_layout_parse_levels (FlgLaneLayout *self, const char *text, GError **error)
{
  g_autoptr (GHashTable) levels = parse (text, error);
  GHashTableIter unknown;
  gpointer value;

  if (levels == NULL)
    return FALSE;

  for (FlgLaneState *state = self->states; state < self->states + self->tree->n_lanes; state++)
    {
      g_autofree char *id = flg_tree_dup_lane_id (self->tree, state->lane);

      state->is_set = TRUE;
      state->n_levels = g_hash_table_lookup_extended (levels, id, NULL, &value)
                            ? GPOINTER_TO_INT (value)
                            : FLG_LANE_GATHERED;
      g_hash_table_remove (levels, id);
    }

  g_hash_table_iter_init (&unknown, levels);
  if (!g_hash_table_iter_next (&unknown, &value, NULL))
    return TRUE;
  g_set_error (error, FLG_ERROR, FLG_ERROR_USAGE, _ ("No lane of this view has the id “%s”"),
               (const char *) value);
  return FALSE;
}

char *
flg_lane_layout_print_levels (const FlgLaneLayout *self)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < self->tree->n_lanes; i++)
    {
      const FlgLaneState *state = &self->states[i];
      g_autofree char *id = NULL;

      if (state->n_levels == FLG_LANE_GATHERED)
        continue;
      id = flg_tree_dup_lane_id (self->tree, state->lane);
      if (text->len > 0)
        g_string_append_c (text, ',');
      g_string_append_uri_escaped (text, id, "/:#", TRUE);
      g_string_append_printf (text, "=%u", MIN ((guint) state->n_levels, state->lane->n_depths));
    }
  return g_string_free (text, FALSE);
}
