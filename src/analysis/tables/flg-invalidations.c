#include "flg-invalidations.h"

typedef enum
{
  MEASURE_VICTIMS,
  MEASURE_INFERENCE,
  MEASURE_CODEGEN,
  N_MEASURES
} Measure;

/* A node in the making. Drafts are in the order of their stacks, so parents come first. */
typedef struct
{
  FlgVictimNode node;
  FlgReason reason;
  guint size;   /* of its subtree; 0 if nothing in that counts */
  guint offset; /* from its parent's first child */
  FlgId place;  /* among the finished nodes */
} Draft;

static const FlgMetric *
find_metric (const FlgProfile *profile, Measure measure)
{
  if (measure != MEASURE_VICTIMS)
    return flg_profile_find_time (profile, measure == MEASURE_INFERENCE ? FLG_METRIC_INFERENCE
                                                                        : FLG_METRIC_CODEGEN);
  for (guint i = 0; i < profile->n_metrics; i++)
    if (profile->metrics[i].kind == FLG_METRIC_INVALIDATION)
      return &profile->metrics[i];
  return NULL;
}

gboolean
flg_invalidations_are_logged (const FlgProfile *profile)
{
  return find_metric (profile, MEASURE_VICTIMS) != NULL;
}

/* Makes a draft of each stack that starts at a cause, and fills @draft_of_stack. */
static GArray *
list_drafts (const FlgProfile *profile, FlgId *draft_of_stack)
{
  GArray *drafts = g_array_new (FALSE, FALSE, sizeof (Draft));
  g_autofree FlgId *reasons = flg_ids_new (profile->n_stacks);

  for (guint i = 0; i < profile->n_invalidations; i++)
    reasons[profile->invalidations[i].cause] = profile->invalidations[i].reason;
  for (FlgId id = 0; id < profile->n_stacks; id++)
    {
      const FlgStack *stack = &profile->stacks[id];
      Draft draft = { { .role = FLG_ROLE_CAUSE, .frame = stack->frame, .parent = FLG_NONE } };

      if (reasons[id] != FLG_NONE)
        draft.reason = reasons[id];
      else if (stack->parent == FLG_NONE || draft_of_stack[stack->parent] == FLG_NONE)
        continue;
      else
        {
          draft.node.parent = draft_of_stack[stack->parent];
          draft.node.role = profile->frames[stack->frame].flags & FLG_FLAG_INVALIDATED
                                ? FLG_ROLE_VICTIM
                                : FLG_ROLE_CALL;
        }
      draft_of_stack[id] = drafts->len;
      g_array_append_val (drafts, draft);
    }
  return drafts;
}

static void
assign_recompilations (const FlgProfile *profile, FlgId *draft_of_stack)
{
  for (guint i = 0; i < profile->n_recompilations; i++)
    if (draft_of_stack[profile->recompilations[i].call] == FLG_NONE)
      draft_of_stack[profile->recompilations[i].call] =
          draft_of_stack[profile->recompilations[i].victim];
  for (FlgId stack = 0; stack < profile->n_stacks; stack++)
    if (draft_of_stack[stack] == FLG_NONE && profile->stacks[stack].parent != FLG_NONE)
      draft_of_stack[stack] = draft_of_stack[profile->stacks[stack].parent];
}

/* @forest (nullable) has the metric of @measure. Stacks that it keeps are flagged in @is_kept. */
static void
weigh_drafts (const FlgInvalidations *self, Draft *drafts, Measure measure, const FlgForest *forest,
              guint8 *is_kept)
{
  const FlgProfile *profile = self->profile;
  const FlgMetric *metric = find_metric (profile, measure);

  for (guint sample = 0; metric != NULL && sample < profile->samples.n_rows; sample++)
    {
      FlgId stack = profile->samples.stack[sample], draft = self->node_of_stack[stack];
      gint64 weight = profile->samples.weights[metric - profile->metrics][sample];

      if (draft == FLG_NONE
          || (forest != NULL && flg_forest_place_sample (forest, sample, &weight) == FLG_NONE))
        continue;
      is_kept[stack] = TRUE;
      *(measure == MEASURE_VICTIMS ? &drafts[draft].node.victims : &drafts[draft].node.time) +=
          weight;
    }
}

static void
count_recompiled (const FlgInvalidations *self, Draft *drafts, const guint8 *is_kept)
{
  for (guint i = 0; i < self->profile->n_recompilations; i++)
    {
      FlgId call = self->profile->recompilations[i].call, draft = self->node_of_stack[call];

      /* Julia can infer one specialization twice, and merged recordings share their victims. */
      if (draft != FLG_NONE && is_kept[call]
          && drafts[draft].node.recompiled < drafts[draft].node.victims)
        drafts[draft].node.recompiled++;
    }
}

static void
add_up_subtrees (FlgInvalidations *self, Draft *drafts, guint n_drafts)
{
  for (FlgId id = n_drafts; id-- > 0;)
    {
      Draft *draft = &drafts[id];
      const FlgVictimNode *node = &draft->node;

      draft->size += draft->size > 0 || node->victims != 0 || node->time != 0;
      if (node->parent != FLG_NONE)
        {
          drafts[node->parent].size += draft->size;
          drafts[node->parent].node.victims += node->victims;
          drafts[node->parent].node.recompiled += node->recompiled;
          drafts[node->parent].node.time += node->time;
          continue;
        }
      self->n_causes += draft->size > 0;
      self->victims += node->victims;
      self->recompiled += node->recompiled;
      self->time += node->time;
    }
}

static int
compare_nodes (const FlgVictimNode *left, const FlgVictimNode *right)
{
  if (left->time != right->time)
    return left->time > right->time ? -1 : 1;
  return (left->victims < right->victims) - (left->victims > right->victims);
}

static int
compare_drafts (gconstpointer a, gconstpointer b, gpointer data)
{
  const Draft *drafts = data;

  return compare_nodes (&drafts[*(const FlgId *) a].node, &drafts[*(const FlgId *) b].node);
}

static void
rank_siblings (FlgInvalidations *self, Draft *drafts, guint n_drafts)
{
  g_autofree FlgId *ranked = g_new (FlgId, n_drafts + 1);
  g_autofree guint *filled = g_new0 (guint, n_drafts + 1);

  for (FlgId id = 0; id < n_drafts; id++)
    ranked[id] = id;
  g_qsort_with_data (ranked, (int) n_drafts, sizeof (FlgId), compare_drafts, drafts);
  for (guint i = 0; i < n_drafts; i++)
    {
      Draft *draft = &drafts[ranked[i]];
      guint *next = &filled[MIN (draft->node.parent, n_drafts)];

      draft->offset = *next;
      *next += draft->size;
    }
  self->n_nodes = filled[n_drafts];
}

/* Until it is numbered, the cause of a root holds its reason. */
static void
place_nodes (FlgInvalidations *self, Draft *drafts, guint n_drafts)
{
  self->nodes = g_new0 (FlgVictimNode, self->n_nodes + 1);
  for (Draft *draft = drafts; draft < drafts + n_drafts; draft++)
    {
      FlgVictimNode node = draft->node;

      draft->place = draft->size > 0 ? draft->offset : FLG_NONE;
      if (draft->size == 0)
        continue;
      if (node.parent != FLG_NONE)
        {
          node.parent = drafts[node.parent].place;
          node.depth = self->nodes[node.parent].depth + 1;
          draft->place += node.parent + 1;
        }
      node.end = draft->place + draft->size;
      node.cause = draft->reason;
      self->nodes[draft->place] = node;
    }
  for (FlgId stack = 0; stack < self->profile->n_stacks; stack++)
    if (self->node_of_stack[stack] != FLG_NONE)
      self->node_of_stack[stack] = drafts[self->node_of_stack[stack]].place;
}

static void
find_caller (const FlgInvalidations *self, FlgCause *cause)
{
  const FlgVictimNode *nodes = self->nodes;

  cause->caller = cause->call = FLG_NONE;
  for (FlgId id = cause->node + 1; id < nodes[cause->node].end;)
    {
      if (nodes[id].role != FLG_ROLE_VICTIM)
        {
          id++;
          continue;
        }
      if (cause->caller == FLG_NONE || compare_nodes (&nodes[id], &nodes[cause->caller]) < 0)
        cause->caller = id;
      id = nodes[id].end;
    }
  if (cause->caller != FLG_NONE && nodes[cause->caller].parent != cause->node)
    cause->call = nodes[cause->caller].parent;
}

static void
list_causes (FlgInvalidations *self)
{
  self->causes = g_new (FlgCause, self->n_causes + 1);
  for (FlgId index = 0, root = 0; root < self->n_nodes; index++, root = self->nodes[root].end)
    {
      const FlgVictimNode *node = &self->nodes[root];

      self->causes[index] = (FlgCause){
        .frame = node->frame,
        .place = flg_profile_get_place (self->profile, node->frame, FLG_LEVEL_METHOD),
        .reason = node->cause,
        .victims = node->victims,
        .recompiled = node->recompiled,
        .time = node->time,
        .node = root,
      };
      find_caller (self, &self->causes[index]);
      for (FlgId id = root; id < node->end; id++)
        self->nodes[id].cause = index;
    }
}

/* @forests has one (nullable) for each measure. */
static FlgInvalidations *
invalidations_new (FlgProfile *profile, FlgForest *const *forests)
{
  FlgInvalidations *self = g_atomic_rc_box_new0 (FlgInvalidations);
  g_autofree guint8 *is_kept = g_new0 (guint8, profile->n_stacks);
  g_autofree Draft *drafts = NULL;
  g_autoptr (GArray) list = NULL;
  gsize n_drafts;

  self->profile = g_object_ref (profile);
  self->time_metric = find_metric (profile, MEASURE_INFERENCE);
  self->node_of_stack = flg_ids_new (profile->n_stacks);
  if (profile->n_invalidations == 0 || !flg_invalidations_are_logged (profile))
    return self;

  list = list_drafts (profile, self->node_of_stack);
  drafts = g_array_steal (list, &n_drafts);
  assign_recompilations (profile, self->node_of_stack);
  for (Measure measure = 0; measure < (self->time_metric != NULL ? N_MEASURES : 1); measure++)
    weigh_drafts (self, drafts, measure, forests[measure], is_kept);
  count_recompiled (self, drafts, is_kept);
  add_up_subtrees (self, drafts, n_drafts);
  rank_siblings (self, drafts, n_drafts);
  place_nodes (self, drafts, n_drafts);
  list_causes (self);
  return self;
}

static FlgInvalidations *
invalidations_new_with_base (FlgProfile *profile, FlgForest *const *forests)
{
  FlgInvalidations *self = invalidations_new (profile, forests);
  FlgForest *bases[N_MEASURES];

  for (Measure measure = 0; measure < N_MEASURES; measure++)
    bases[measure] = forests[measure] != NULL ? forests[measure]->base : NULL;
  if (profile->base != NULL)
    self->base = invalidations_new (profile->base, bases);
  return self;
}

FlgInvalidations *
flg_invalidations_new (FlgProfile *profile)
{
  FlgForest *forests[N_MEASURES] = { NULL };

  g_return_val_if_fail (FLG_IS_PROFILE (profile), NULL);

  return invalidations_new_with_base (profile, forests);
}

FlgInvalidations *
flg_invalidations_new_for_view (FlgProfile *profile, const FlgView *view, GCancellable *cancellable,
                                GError **error)
{
  FlgForest *forests[N_MEASURES] = { NULL };
  FlgInvalidations *self = NULL;
  gboolean is_built = TRUE;

  g_return_val_if_fail (FLG_IS_PROFILE (profile), NULL);

  for (Measure measure = 0; is_built && measure < N_MEASURES; measure++)
    {
      const FlgMetric *metric = find_metric (profile, measure);
      g_autoptr (FlgView) adapted = flg_view_copy (view);

      if (metric == NULL)
        continue;

      /* A range is taken to be on the clock of the metric, if that has one. */
      flg_view_switch_metric (adapted, profile, metric, metric);
      is_built = (forests[measure] = flg_forest_new (profile, adapted, cancellable, error)) != NULL;
    }
  if (is_built)
    self = invalidations_new_with_base (profile, forests);
  for (Measure measure = 0; measure < N_MEASURES; measure++)
    g_clear_pointer (&forests[measure], flg_forest_unref);
  return self;
}

FlgInvalidations *
flg_invalidations_ref (FlgInvalidations *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
invalidations_clear (gpointer data)
{
  FlgInvalidations *self = data;

  g_clear_pointer (&self->base, flg_invalidations_unref);
  g_object_unref (self->profile);
  g_free (self->causes);
  g_free (self->nodes);
  g_free (self->node_of_stack);
}

void
flg_invalidations_unref (FlgInvalidations *self)
{
  g_atomic_rc_box_release_full (self, invalidations_clear);
}

const FlgCause *
flg_invalidations_get_owner (const FlgInvalidations *self, FlgId stack)
{
  FlgId node = self->node_of_stack[stack];

  return node != FLG_NONE ? &self->causes[self->nodes[node].cause] : NULL;
}

const FlgCause *
flg_invalidations_find (const FlgInvalidations *self, const FlgCause *other)
{
  const FlgId *keys = self->profile->keys[FLG_LEVEL_SPECIALIZATION].of_frame;

  for (const FlgCause *cause = self->causes; cause < self->causes + self->n_causes; cause++)
    if (keys[cause->frame] == keys[other->frame] && cause->reason == other->reason)
      return cause;
  return NULL;
}

static int
compare_weights (gconstpointer a, gconstpointer b, gpointer data)
{
  const FlgVictimNode *nodes = data;

  return compare_nodes (&nodes[*(const FlgId *) a], &nodes[*(const FlgId *) b]);
}

static int
compare_ids (gconstpointer a, gconstpointer b)
{
  FlgId left = *(const FlgId *) a, right = *(const FlgId *) b;

  return (left > right) - (left < right);
}

GArray *
flg_invalidations_list_heaviest (const FlgInvalidations *self, FlgId node, guint limit)
{
  GArray *ids = g_array_new (FALSE, FALSE, sizeof (FlgId));

  /* The sort is stable, so a node never ranks before its parent. */
  for (FlgId id = node + 1; id < self->nodes[node].end; id++)
    g_array_append_val (ids, id);
  g_array_sort_with_data (ids, compare_weights, self->nodes);
  g_array_sort (g_array_set_size (ids, MIN (ids->len, limit)), compare_ids);
  return ids;
}

guint8 *
flg_invalidations_mark_stacks (const FlgInvalidations *self, FlgId node)
{
  guint8 *marks = g_new (guint8, self->profile->n_stacks);

  for (FlgId stack = 0; stack < self->profile->n_stacks; stack++)
    marks[stack] =
        self->node_of_stack[stack] >= node && self->node_of_stack[stack] < self->nodes[node].end;
  return marks;
}
