#include "config.h"

#include "flg-lane-text.h"

#include <glib/gi18n.h>
#include <math.h>

#include "flg-weight.h"

#define MILLISECOND 1e6
#define SECOND 1e9

/* A larger id is an address, which Julia prints in hexadecimal. */
#define MAX_TASK_NUMBER G_MAXUINT32

static gboolean
has_tasks (const FlgTree *tree)
{
  return tree->view->lanes == FLG_LANE_TASK;
}

char *
flg_lane_text_id (const FlgTree *tree, const FlgTreeLane *lane)
{
  if (has_tasks (tree) && lane->row != FLG_NONE
      && tree->profile->tasks[lane->row] > MAX_TASK_NUMBER)
    return g_strdup_printf ("0x%" G_GINT64_MODIFIER "x", tree->profile->tasks[lane->row]);
  return flg_tree_dup_lane_id (tree, lane);
}

char *
flg_lane_text_name (const FlgTree *tree, const FlgTreeLane *lane)
{
  const FlgThread *thread = flg_tree_get_lane_thread (tree, lane);
  g_autofree char *id = NULL;

  if (lane->row == FLG_NONE)
    return g_strdup (has_tasks (tree) ? _ ("No task") : _ ("No thread"));
  if (thread != NULL && thread->name != 0)
    return g_strdup (flg_profile_get_string (tree->profile, thread->name));

  id = flg_lane_text_id (tree, lane);
  return g_strdup_printf (has_tasks (tree) ? _ ("Task %s") : _ ("Thread %s"), id);
}

char *
flg_lane_text_describe (const FlgTree *tree, const FlgTreeLane *lane)
{
  const FlgProfile *profile = tree->profile;
  const FlgThread *thread = flg_tree_get_lane_thread (tree, lane);
  const char *name, *id;

  if (thread == NULL || thread->name == 0)
    return flg_lane_text_name (tree, lane);

  name = flg_profile_get_string (profile, thread->name);
  id = flg_profile_get_string (profile, thread->id);
  if (thread->process_name == 0 || thread->process_name == thread->name)
    /* Translators: a thread's name and its id */
    return g_strdup_printf (C_ ("thread", "%s (%s)"), name, id);
  /* Translators: a thread's name, its id and the name of its process */
  return g_strdup_printf (_ ("%s (%s) in %s"), name, id,
                          flg_profile_get_string (profile, thread->process_name));
}

char *
flg_lane_text_name_process (const FlgTree *tree, FlgId id, FlgId name)
{
  const char *number = flg_profile_get_string (tree->profile, id);

  if (id == 0)
    return g_strdup (_ ("Unknown process"));
  if (name == 0)
    return g_strdup_printf (_ ("Process %s"), number);
  return g_strdup_printf (_ ("%s (process %s)"), flg_profile_get_string (tree->profile, name),
                          number);
}

char *
flg_lane_text_count (const FlgTree *tree, guint n_lanes)
{
  g_autofree char *count = flg_weight_format_count (n_lanes);

  return g_strdup_printf (has_tasks (tree) ? ngettext ("%s task", "%s tasks", n_lanes)
                                           : ngettext ("%s thread", "%s threads", n_lanes),
                          count);
}

char *
flg_lane_text_count_more (const FlgTree *tree, guint n_lanes)
{
  g_autofree char *count = flg_weight_format_count (n_lanes);

  return g_strdup_printf (has_tasks (tree)
                              ? ngettext ("%s more task", "%s more tasks", n_lanes)
                              : ngettext ("%s more thread", "%s more threads", n_lanes),
                          count);
}

static char *
describe_share (const FlgProfile *profile, gint64 ticks)
{
  gint64 length = profile->end_time - profile->start_time;

  return flg_weight_format_share (MIN (ticks, length), length);
}

char *
flg_lane_text_start (const FlgTree *tree, FlgId node)
{
  double time = (double) tree->time[node], unit = time >= SECOND ? SECOND : MILLISECOND;
  double digits = 1 + ceil (log10 (unit / (double) MAX (tree->width[node], 1)));
  g_autofree char *number = NULL;

  if (tree->profile->clock != FLG_CLOCK_NANOSECONDS)
    {
      number = describe_share (tree->profile, tree->time[node]);
      /* Translators: %s is a percentage */
      return g_strdup_printf (_ ("%s into the recording"), number);
    }

  digits = unit == SECOND ? CLAMP (digits, 3, 6) : CLAMP (digits, 1, 3);
  number = g_strdup_printf ("%.*f", (int) digits, time / unit);
  return g_strdup_printf (unit == SECOND ? _ ("%s s") : _ ("%s ms"), number);
}

char *
flg_lane_text_span (const FlgTree *tree, gint64 span)
{
  if (tree->clock == FLG_CLOCK_TICKS)
    return describe_share (tree->profile, span);
  return flg_weight_format (flg_tree_get_axis_metric (tree), span);
}
