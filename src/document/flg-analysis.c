#include "flg-analysis.h"

#include "flg-color-stats.h"
#include "flg-combine.h"
#include "flg-memory.h"
#include "flg-url.h"

char *
flg_file_dup_name (GFile *file)
{
  g_autofree char *url = flg_url_from_file (file);
  g_autofree char *name = url != NULL ? flg_url_dup_name (url) : g_file_get_basename (file);

  return g_filename_display_name (name != NULL ? name : "");
}

void
flg_subject_set (FlgSubject *self, const FlgSubject *other)
{
  FlgSubject source = other != NULL ? *other : (FlgSubject){ 0 };
  FlgView *view = other != NULL ? flg_view_copy (other->view) : NULL;

  g_set_object (&self->file, source.file);
  g_set_object (&self->base_file, source.base_file);
  g_set_object (&self->profile, source.profile);
  g_set_object (&self->base, source.base);
  g_clear_pointer (&self->view, flg_view_free);
  self->view = view;
}

static void
analysis_clear (gpointer data)
{
  FlgAnalysis *self = data;

  flg_subject_set (&self->subject, NULL);
  g_clear_pointer (&self->forest, flg_forest_unref);
  g_clear_object (&self->tree);
  g_clear_pointer (&self->rows_by_self, g_array_unref);
  for (FlgLevel level = 0; level < FLG_N_LEVELS; level++)
    g_clear_pointer (&self->tables[level], flg_table_unref);
}

void
flg_analysis_unref (gpointer self)
{
  g_atomic_rc_box_release_full (self, analysis_clear);
}

static FlgProfile *
combine (const FlgAnalysis *self, const FlgAnalysis *previous, GError **error)
{
  const FlgSubject *subject = &self->subject;
  g_autofree char *name = NULL, *base_name = NULL;

  if (previous != NULL && previous->subject.profile == subject->profile
      && previous->subject.base == subject->base
      && previous->compares_within == self->compares_within)
    return g_object_ref (previous->forest->profile);
  if (self->compares_within)
    return flg_combine_compare_within (subject->profile, error);
  if (subject->base == NULL)
    return g_object_ref (subject->profile);

  name = flg_file_dup_name (subject->file);
  base_name = flg_file_dup_name (subject->base_file);
  return flg_combine_compare (&(FlgPart){ subject->profile, name },
                              &(FlgPart){ subject->base, base_name }, error);
}

static void
drop_missing_metric (FlgView *view, const FlgProfile *profile)
{
  if (view->metric != NULL && flg_profile_find_metric (profile, view->metric) < 0)
    g_clear_pointer (&view->metric, g_free);
}

static FlgForest *
make_forest (FlgAnalysis *self, const FlgAnalysis *previous, gboolean needs_metric,
             GCancellable *cancellable, GError **error)
{
  g_autoptr (FlgView) view = flg_view_copy (self->subject.view);
  g_autoptr (FlgProfile) profile = NULL;

  if (!needs_metric)
    drop_missing_metric (view, self->subject.profile);
  self->compares_within = self->subject.base == NULL && !view->raw
                          && flg_combine_may_compare_within (self->subject.profile, view->metric);
  if ((profile = combine (self, previous, error)) == NULL)
    return NULL;
  flg_memory_return_after (G_OBJECT (profile));

  /* A comparison has only the metrics that the base has too. */
  if (!needs_metric)
    drop_missing_metric (view, profile);
  if (previous != NULL && previous->forest->profile == profile)
    return flg_forest_new_from (previous->forest, view, cancellable, error);
  return flg_forest_new (profile, view, cancellable, error);
}

typedef struct
{
  FlgAnalysis *analysis;
  const FlgAnalysis *previous; /* (nullable) */
  GCancellable *cancellable;
} Tabulation;

static FlgTable *
make_table (const Tabulation *self, FlgLevel level, GError **error)
{
  FlgForest *forest = self->analysis->forest;
  const FlgTable *old = self->previous != NULL ? self->previous->tables[level] : NULL;
  FlgTable *table = old != NULL ? flg_table_new_from (old, forest) : NULL;

  return table != NULL ? table : flg_table_try_new (forest, level, self->cancellable, error);
}

/* Returns an error, or NULL. */
static gpointer
add_tables (gpointer data)
{
  const Tabulation *tabulation = data;
  FlgAnalysis *self = tabulation->analysis;
  FlgForest *forest = self->forest;
  GError *error = NULL;

  for (int level = 0; level < FLG_N_LEVELS && error == NULL; level++)
    if (level == forest->view->level || level == FLG_LEVEL_METHOD
        || (level == FLG_LEVEL_SPECIALIZATION && forest->profile->has_signatures))
      self->tables[level] = make_table (tabulation, level, &error);
  self->main_table =
      self->tables[self->subject.view->level == FLG_AUTO ? FLG_LEVEL_METHOD : forest->view->level];
  if (error == NULL)
    self->rows_by_self = flg_table_sort (self->main_table, FLG_COLUMN_SELF);
  return error;
}

/* Both need only the forest, so they are made side by side. */
static gboolean
add_tree_and_tables (FlgAnalysis *self, const FlgAnalysis *previous, GCancellable *cancellable,
                     GError **error)
{
  Tabulation tabulation = { self, previous, cancellable };
  GThread *thread = g_thread_try_new ("tables", add_tables, &tabulation, error);
  g_autoptr (GError) table_error = NULL;

  if (thread == NULL)
    return FALSE;
  self->tree = flg_tree_new_for_forest (self->forest, cancellable, error);
  if (self->tree != NULL)
    flg_color_stats_get (self->tree);
  table_error = g_thread_join (thread);

  if (self->tree == NULL || table_error == NULL)
    return self->tree != NULL;
  g_propagate_error (error, g_steal_pointer (&table_error));
  return FALSE;
}

FlgAnalysis *
flg_analysis_new (const FlgSubject *subject, const FlgAnalysis *previous, gboolean needs_metric,
                  GCancellable *cancellable, GError **error)
{
  FlgAnalysis *self = g_atomic_rc_box_new0 (FlgAnalysis);

  flg_subject_set (&self->subject, subject);
  self->forest = make_forest (self, previous, needs_metric, cancellable, error);
  if (self->forest == NULL || !add_tree_and_tables (self, previous, cancellable, error))
    g_clear_pointer (&self, flg_analysis_unref);
  return self;
}
