/* Writes folded stacks, each distinct one once. */

#include "flg-collapsed-stacks.h"
#include "flg-weight.h"
#include "flg-writers.h"

/* The format has no escapes, so what would end a name or a line is replaced. */
static void
make_safe (char *name)
{
  for (char *at = name; *at != '\0'; at++)
    if (*at == ';' || (guchar) *at < ' ')
      *at = *at == ';' ? ':' : ' ';
}

void
flg_write_folded (const FlgProfile *profile, FlgOutput *output)
{
  g_auto (FlgCollapsedStacks) collapsed;
  g_autofree gint64 *weights = NULL;

  flg_collapsed_stacks_init (&collapsed, profile, FLG_LEVEL_SPECIALIZATION);
  for (guint i = 0; i < collapsed.names->len; i++)
    make_safe (collapsed.names->pdata[i]);

  weights = g_new0 (gint64, collapsed.n_paths);
  for (guint i = 0; i < profile->samples.n_rows; i++)
    weights[collapsed.path_of_stack[profile->samples.stack[i]]] += collapsed.weights[i];

  for (FlgId path = 0; path < collapsed.n_paths; path++)
    {
      g_autofree char *weight = NULL;
      const GArray *names;

      if (weights[path] == 0)
        continue;
      names = flg_collapsed_stacks_walk (&collapsed, path);
      for (guint i = names->len; i-- > 0;)
        {
          flg_output_write (output, collapsed.names->pdata[g_array_index (names, FlgId, i)], -1);
          flg_output_write (output, i > 0 ? ";" : " ", 1);
        }
      weight = flg_weight_format_exact (collapsed.metric, weights[path]);
      flg_output_write (output, weight, -1);
      flg_output_write (output, "\n", 1);
    }
}
