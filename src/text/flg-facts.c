#include "config.h"

#include "flg-facts.h"

#include <glib/gi18n.h>

#include "flg-comparison.h"
#include "flg-invalidation-text.h"
#include "flg-lane-text.h"
#include "flg-weight.h"

static void
take_fact (GArray *facts, const char *title, char *value)
{
  FlgFact fact = { title, value };

  g_array_append_val (facts, fact);
}

static void
add_weight (GArray *facts, const char *title, const FlgMetric *metric, gint64 weight, gint64 whole)
{
  g_autofree char *amount = flg_weight_format (metric, weight);
  g_autofree char *share = flg_weight_format_share (weight, whole);

  /* Translators: a weight and its share of the whole, such as “12 ms (3.4%)” */
  take_fact (facts, title, g_strdup_printf (C_ ("weight", "%s (%s)"), amount, share));
}

static void
add_part_of_self (GArray *facts, const char *title, const FlgMetric *metric, gint64 part,
                  gint64 self)
{
  g_autofree char *amount = NULL;
  g_autofree char *share = NULL;

  if (part == 0)
    return;
  amount = flg_weight_format (metric, part);
  share = flg_weight_format_share (part, self);
  /* Translators: such as “12 ms (40.0% of self)” */
  take_fact (facts, title, g_strdup_printf (_ ("%s (%s of self)"), amount, share));
}

static void
add_kind_of_inference (GArray *facts, const FlgTree *tree, FlgId node)
{
  /* Without the flag anywhere, the file may simply have lost it. */
  if (!flg_forest_is_inference (tree->forest) || !(tree->profile->flags & FLG_FLAG_CONST_PROP)
      || tree->count == NULL || tree->count[node] != 1 || tree->flags[node] & FLG_FLAG_ROOT)
    return;
  take_fact (facts, _ ("Kind"),
             g_strdup (tree->flags[node] & FLG_FLAG_CONST_PROP
                           ? _ ("A repeat with constant arguments, not a new specialization")
                       : tree->flags[node] & FLG_FLAG_RECOMPILED
                           ? _ ("A specialization that was compiled before")
                           : _ ("A new specialization")));
}

/* A node of several calls may have had other constants in each. */
static void
add_constants (GArray *facts, const FlgTree *tree, FlgId node)
{
  FlgId constants = tree->profile->frames[tree->frame[node]].constants;

  if (constants && tree->count && tree->count[node] == 1)
    take_fact (facts, _ ("Constants"),
               g_strdup (flg_profile_get_string (tree->profile, constants)));
}

static void
add_cause (GArray *facts, const FlgTree *tree, FlgId node)
{
  const FlgInvalidations *all = tree->invalidations;
  FlgId victim = tree->flags[node] & (FLG_FLAG_RECOMPILED | FLG_FLAG_INVALIDATED)
                     ? flg_tree_find_victim (tree, node)
                     : FLG_NONE;

  if (victim != FLG_NONE && all->nodes[victim].role == FLG_ROLE_VICTIM)
    take_fact (facts, _ ("Invalidated by"),
               flg_invalidations_describe_node (all, all->causes[all->nodes[victim].cause].node));
}

static void
add_place (GArray *facts, FlgPlace place)
{
  if (place.module)
    take_fact (facts, _ ("Module"), g_strdup (place.module));
  if (place.file)
    take_fact (facts, _ ("Source"),
               place.line ? g_strdup_printf ("%s:%u", place.file, place.line)
                          : g_strdup (place.file));
}

static void
add_flags (GArray *facts, FlgFlags flags)
{
  GString *text;

  flags &=
      ~FLG_FLAG_ALWAYS_SPECIALIZED; /* the advice on specializations says it where it matters */
  if (!flags)
    return;
  text = g_string_new (NULL);
  for (guint bit = 0; bit < FLG_N_FLAGS; bit++)
    if (flags & (1u << bit))
      g_string_append_printf (text, "%s%s", text->len ? ", " : "", flg_flag_describe (1u << bit));
  take_fact (facts, _ ("Flags"), g_string_free (text, FALSE));
}

static void
clear_fact (gpointer fact)
{
  g_free (((FlgFact *) fact)->value);
}

static GArray *
new_facts (const FlgForest *forest, gint64 self, gint64 total, guint64 count)
{
  GArray *facts = g_array_new (FALSE, FALSE, sizeof (FlgFact));
  gboolean is_inference =
      flg_forest_has_entrances (forest) || flg_profile_has_phases (forest->profile);

  g_array_set_clear_func (facts, clear_fact);
  add_weight (facts, _ ("Self"), forest->metric, self, forest->weight);
  add_weight (facts, _ ("Total"), forest->metric, total, forest->weight);
  if (count > 0)
    take_fact (facts, is_inference ? _ ("Inferences") : _ ("Calls"),
               flg_weight_format_count ((gint64) count));
  return facts;
}

/* A NULL @metric counts. */
static void
add_change (GArray *facts, const char *title, const FlgMetric *metric, gint64 value, gint64 base)
{
  g_autofree char *change = flg_weight_format_change (metric, value - base);
  g_autofree char *was =
      metric != NULL ? flg_weight_format (metric, base) : flg_weight_format_count (base);

  /* Translators: a change and the base's figure, such as “+12 ms (was 30 ms)” */
  take_fact (facts, title, g_strdup_printf (_ ("%s (was %s)"), change, was));
}

static void
add_node_changes (GArray *facts, const FlgTree *tree, const FlgChange *change)
{
  add_change (facts, _ ("Self change"), tree->metric, change->self, change->base_self);
  add_change (facts, _ ("Total change"), tree->metric, change->total, change->base_total);
  if (change->n_nodes > 1)
    take_fact (facts, _ ("Compared"),
               g_strdup_printf (ngettext ("%u frame with this path",
                                          "%u frames with this path, together", change->n_nodes),
                                change->n_nodes));
}

static void
add_row_changes (GArray *facts, const FlgTable *table, const FlgRow *row)
{
  FlgId index = flg_table_find_compared (table, row->frame);
  const FlgRow *base = index != FLG_NONE ? &table->base_rows[index] : row;

  add_change (facts, _ ("Self change"), table->forest->metric, row->self, base->self);
  add_change (facts, _ ("Total change"), table->forest->metric, row->total, base->total);
  if (table->has_counts)
    add_change (facts, _ ("Count change"), NULL, (gint64) row->count, (gint64) base->count);
  if (table->has_specializations && table->level > FLG_LEVEL_SPECIALIZATION)
    add_change (facts, _ ("Specializations change"), NULL, row->specializations,
                base->specializations);
}

static void
add_time_and_lane (GArray *facts, const FlgTree *tree, FlgId node)
{
  const FlgTreeLane *lane = flg_tree_find_lane (tree, node);
  const FlgThread *thread = lane != NULL ? flg_tree_get_lane_thread (tree, lane) : NULL;

  if (tree->time != NULL)
    take_fact (facts, _ ("Start"), flg_lane_text_start (tree, node));
  if (lane != NULL && lane->row != FLG_NONE)
    take_fact (facts, tree->view->lanes == FLG_LANE_TASK ? _ ("Task") : _ ("Thread"),
               thread != NULL && thread->name != 0 ? flg_lane_text_describe (tree, lane)
                                                   : flg_lane_text_id (tree, lane));
}

GArray *
flg_facts_list (const FlgTree *tree, FlgId node)
{
  GArray *facts = new_facts (tree->forest, tree->self[node], tree->total[node],
                             tree->count ? tree->count[node] : 0);

  if (tree->comparison)
    add_node_changes (facts, tree, flg_comparison_get_change (tree->comparison, node));
  add_time_and_lane (facts, tree, node);
  if (tree->dispatch)
    add_part_of_self (facts, _ ("Dispatch"), tree->metric, tree->dispatch[node], tree->self[node]);
  if (tree->gc)
    add_part_of_self (facts, _ ("GC"), tree->metric, tree->gc[node], tree->self[node]);
  add_cause (facts, tree, node);
  add_kind_of_inference (facts, tree, node);
  add_constants (facts, tree, node);
  add_place (facts, flg_profile_get_place (tree->profile, tree->frame[node], tree->level));
  add_flags (facts, tree->flags[node]);
  return facts;
}

GArray *
flg_facts_list_row (const FlgTable *table, const FlgRow *row)
{
  GArray *facts = new_facts (table->forest, row->self, row->total, row->count);

  if (table->has_specializations && row->specializations > 0
      && table->level > FLG_LEVEL_SPECIALIZATION)
    take_fact (facts, _ ("Specializations"), flg_weight_format_count (row->specializations));
  if (table->base_rows)
    add_row_changes (facts, table, row);
  add_place (facts, flg_profile_get_place (table->forest->profile, row->frame, table->level));
  add_flags (facts, row->flags);
  return facts;
}

GArray *
flg_facts_list_cost (const FlgRunVsInference *costs, const FlgMethodTimes *cost)
{
  GArray *facts = g_array_new (FALSE, FALSE, sizeof (FlgFact));
  const char *titles[FLG_N_TIME_KINDS] = { _ ("Run time"), _ ("Inference") };

  g_array_set_clear_func (facts, clear_fact);
  for (FlgTimeKind phase = 0; phase < FLG_N_TIME_KINDS; phase++)
    add_weight (facts, titles[phase], costs->metrics[phase], cost->self[phase],
                costs->totals[phase]);
  take_fact (facts, _ ("Specializations"), flg_weight_format_count (cost->specializations));
  add_part_of_self (facts, _ ("Dispatch"), costs->metrics[FLG_TIME_RUN], cost->dispatch,
                    cost->self[FLG_TIME_RUN]);
  add_place (facts, flg_profile_get_place (costs->profile, cost->frame, FLG_LEVEL_METHOD));
  return facts;
}
