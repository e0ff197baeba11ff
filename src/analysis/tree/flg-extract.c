#include "config.h"

#include "flg-extract.h"

#include <glib/gi18n.h>

#include "flg-combine.h"
#include "flg-import.h"
#include "flg-label.h"
#include "flg-triggers.h"

#define MAX_COLUMNS 2

static gboolean
add_sample (FlgImport *import, const FlgSample *sample, guint column, gint64 weight, GError **error)
{
  gint64 weights[MAX_COLUMNS] = { 0 };

  weights[column] = weight;
  return flg_builder_add_sample (import->builder, sample, weights, error);
}

/* Whether weights belong to signatures, and not just to whole methods. */
static gboolean
keeps_signatures (const FlgTree *tree)
{
  return tree->level <= FLG_LEVEL_SPECIALIZATION;
}

/* Returns a specialization that stands for all that the tree groups with @frame. */
static FlgId
add_group (FlgImport *import, const FlgTree *tree, FlgId frame)
{
  FlgBuilder *builder = import->builder;
  g_autoptr (GString) label = g_string_new (NULL);
  const char *arguments = flg_label_get_telling_arguments (tree->profile, frame, tree->level);
  FlgPlace place = flg_profile_get_place (tree->profile, frame, tree->level);
  FlgMethod method;
  FlgId name;

  flg_label_format (tree->profile, frame, tree->level, label);
  name = flg_builder_add_string (builder, label->str, -1);
  method = (FlgMethod){
    flg_builder_add_function (
        builder, name,
        flg_builder_add_string (builder, flg_label_get_short (tree->profile, frame, tree->level),
                                -1)),
    flg_builder_add_string (builder, place.module != NULL ? place.module : "", -1),
    flg_builder_add_string (builder, place.file != NULL ? place.file : "", -1),
    place.line,
    flg_builder_add_string (builder, arguments != NULL ? arguments : "", -1),
  };

  return flg_builder_add_specialization (
      builder, &(FlgSpecialization){ flg_builder_add_method (builder, &method), name, FLG_NONE });
}

static FlgId
add_frame (FlgImport *import, const FlgTree *tree, FlgId id, FlgFlags flags)
{
  FlgFrame frame = tree->profile->frames[id];
  FlgId *specialization = &import->specializations[frame.specialization];

  if (*specialization == FLG_NONE)
    *specialization = add_group (import, tree, id);

  if (keeps_signatures (tree))
    frame = (FlgFrame){ *specialization, flg_import_string (import, frame.file), frame.line, flags,
                        flg_import_string (import, frame.constants) };
  else
    frame = (FlgFrame){ *specialization, .flags = flags };
  return flg_builder_add_frame (import->builder, &frame);
}

/* It loses its signature, which would count as one that was compiled. */
static FlgId
add_calling_line (FlgImport *import, const FlgProfile *profile, FlgId id)
{
  const FlgFrame *frame = &profile->frames[id];
  FlgId method = profile->specializations[frame->specialization].method;
  FlgId name =
      flg_import_string (import, profile->functions[profile->methods[method].function].name);
  FlgId specialization = flg_builder_add_specialization (
      import->builder, &(FlgSpecialization){ import->methods[method], name, FLG_NONE });

  return flg_builder_add_frame (
      import->builder, &(FlgFrame){ specialization, flg_import_string (import, frame->file),
                                    frame->line, frame->flags });
}

static gboolean
extract_nodes (FlgImport *import, const FlgTree *tree, guint column, GError **error)
{
  g_autofree FlgId *stacks = g_new (FlgId, tree->n_nodes);

  for (FlgId node = 0; node < tree->n_nodes; node++)
    {
      FlgSample sample = FLG_SAMPLE_INIT;
      FlgId parent = tree->parent[node];
      gint64 weight = tree->total[node];

      /* Inverted, a node's self is not what ends there. */
      for (FlgId child = node + 1; child < tree->end[node]; child = tree->end[child])
        weight -= tree->total[child];

      stacks[node] =
          flg_builder_add_stack (import->builder, parent == FLG_NONE ? FLG_NONE : stacks[parent],
                                 add_frame (import, tree, tree->frame[node], tree->flags[node]));
      sample.stack = stacks[node];
      if (weight != 0 && !add_sample (import, &sample, column, weight, error))
        return FALSE;
    }
  return TRUE;
}

static void
extract_triggers (FlgImport *import, const FlgTree *tree, const FlgId *stacks)
{
  const FlgProfile *profile = tree->profile;

  for (guint index = 0; index < profile->n_triggers; index++)
    {
      const FlgTrigger *trigger = &profile->triggers[index];
      FlgId node = tree->forest->node_of_stack[trigger->call], caller = FLG_NONE;
      g_autoptr (GArray) chain = NULL;

      if (node == FLG_NONE || tree->forest->stack[node] != trigger->call)
        continue;

      chain = flg_triggers_list_chain (tree->forest, trigger->caller);
      for (guint i = chain->len; i-- > 0;)
        caller = flg_builder_add_stack (import->builder, caller,
                                        import->frames[g_array_index (chain, FlgId, i)]);
      flg_builder_add_trigger (import->builder, stacks[node], caller);
    }
}

/* A view of time has no victims, and one of victims has no time, so recompilations are lost. */
static void
extract_causes (FlgImport *import, const FlgForest *forest, const FlgId *stacks)
{
  for (guint i = 0; i < forest->profile->n_invalidations; i++)
    {
      const FlgInvalidation *invalidation = &forest->profile->invalidations[i];
      FlgId node = forest->node_of_stack[invalidation->cause];

      if (node != FLG_NONE && forest->stack[node] == invalidation->cause)
        flg_builder_add_invalidation (import->builder, stacks[node], invalidation->reason);
    }
}

static gboolean
extract_samples (FlgImport *import, const FlgTree *tree, guint column, GError **error)
{
  const FlgForest *forest = tree->forest;
  g_autofree FlgId *stacks = g_new (FlgId, forest->n_nodes);

  for (FlgId node = 0; node < forest->n_nodes; node++)
    {
      FlgId parent = forest->parent[node] == FLG_NONE ? FLG_NONE : stacks[forest->parent[node]];
      gboolean is_calling_line = flg_forest_is_calling_line (forest, node);
      FlgId frame = is_calling_line && keeps_signatures (tree)
                        ? add_calling_line (import, tree->profile, forest->frame[node])
                        : add_frame (import, tree, forest->frame[node], forest->flags[node]);

      stacks[node] = forest->count != NULL && (forest->count[node] > 0 || is_calling_line)
                         ? flg_builder_add_call (import->builder, parent, frame,
                                                 MIN (forest->count[node], G_MAXUINT32))
                         : flg_builder_add_stack (import->builder, parent, frame);
    }
  if (keeps_signatures (tree) && forest->n_nodes > 0)
    extract_triggers (import, tree, stacks);
  if (forest->n_nodes > 0)
    extract_causes (import, forest, stacks);

  flg_import_lanes (import);
  for (guint row = 0; row < tree->profile->samples.n_rows; row++)
    {
      gint64 weight;
      FlgId node = flg_forest_place_sample (forest, row, &weight);
      FlgSample sample;

      if (node == FLG_NONE)
        continue;
      sample = flg_import_sample (import, row, stacks[node]);
      sample.time = forest->filter.has_range ? MAX (sample.time, forest->filter.from) : sample.time;
      if (!add_sample (import, &sample, column, weight, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
is_rearranged (const FlgTree *tree)
{
  return tree->view->invert || tree->view->split;
}

static gboolean
extract_column (FlgBuilder *builder, const FlgTree *tree, guint column, GError **error)
{
  g_auto (FlgImport) import = { 0 };

  flg_import_init (&import, builder, tree->profile);
  if (keeps_signatures (tree))
    flg_import_frames (&import);
  return is_rearranged (tree) ? extract_nodes (&import, tree, column, error)
                              : extract_samples (&import, tree, column, error);
}

static guint
add_metric (FlgBuilder *builder, const FlgTree *tree, const char *name)
{
  FlgMetric metric = *tree->metric;

  metric.name = flg_builder_add_string (builder, name, -1);
  /* Without its causes at the roots, it would pass for a log in which nothing fell. */
  if (metric.kind == FLG_METRIC_INVALIDATION && is_rearranged (tree))
    metric.kind = FLG_METRIC_OTHER;
  metric.spans_time &= !is_rearranged (tree);
  metric.counts_calls &= !is_rearranged (tree);
  return flg_builder_add_metric (builder, &metric);
}

/* @base (nullable) becomes a metric of its own, ahead of that of @tree. */
static FlgProfile *
extract (const FlgTree *tree, const FlgTree *base, GError **error)
{
  const FlgProfile *profile = tree->profile;
  g_autoptr (FlgBuilder) builder = flg_builder_new ();
  guint column;

  if (tree->n_nodes == 0 && (base == NULL || base->n_nodes == 0))
    {
      g_set_error_literal (error, FLG_ERROR, FLG_ERROR_INVALID,
                           _ ("the view is empty, so there is nothing to save"));
      return NULL;
    }

  if (base != NULL)
    add_metric (builder, base, profile->base_name);
  column = add_metric (
      builder, tree, base != NULL ? "after" : flg_profile_get_string (profile, tree->metric->name));
  flg_builder_set_default_metric (builder, column);
  flg_builder_set_format (builder, profile->format);
  flg_builder_set_project (builder, profile->project);
  flg_builder_set_clock (builder, is_rearranged (tree) ? FLG_CLOCK_NONE : profile->clock);
  flg_builder_add_traits (builder, profile->traits & ~FLG_TRAIT_UNTIMED_SIGNATURES);
  for (guint i = 0; i < profile->warnings->len; i++)
    flg_builder_warn (builder, "%s", (const char *) profile->warnings->pdata[i]);

  if (!extract_column (builder, tree, column, error)
      || (base != NULL && !extract_column (builder, base, 0, error)))
    return NULL;
  return flg_builder_finish (builder, error);
}

FlgProfile *
flg_extract_view (const FlgTree *tree, GError **error)
{
  return extract (tree, NULL, error);
}

FlgProfile *
flg_extract_view_with_own_base (const FlgTree *tree, GError **error)
{
  g_autoptr (FlgTree) base = NULL;

  if (flg_combine_has_own_base (tree->profile)
      && (tree->forest->metric_index == tree->profile->default_metric
          || flg_combine_has_base_samples (tree->profile->uncompared))
      && (base = flg_tree_new_for_forest (tree->forest->base, NULL, error)) == NULL)
    return NULL;
  return extract (tree, base, error);
}
