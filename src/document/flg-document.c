#include "flg-document.h"

#include "flg-color-stats.h"
#include "flg-combine.h"
#include "flg-history.h"
#include "flg-job.h"
#include "flg-label.h"
#include "flg-memory.h"
#include "flg-preload.h"

#define PROGRESS_STEPS 1000

/* All that one view needs, made together so that the panes never show different views. */
typedef struct
{
  FlgForest *forest;
  FlgTree *tree;
  FlgTable *tables[FLG_N_LEVELS];
  GArray *rows_by_self; /* of the table at the tree's level */
} Analysis;

typedef struct
{
  GFile *file; /* to load, unless there is a profile */
  FlgProfile *profile;
  FlgView *view;
  FlgForest *shown; /* of the same profile, or NULL */
  int progress;     /* atomic; in PROGRESS_STEPS, or -1 */
} Request;

struct _FlgDocument
{
  GObject parent_instance;

  GFile *file;
  Analysis analysis;
  FlgSelection selection;
  FlgHistory history;
  gboolean is_fresh;

  /* The requests belong to their jobs, and are valid while those run. */
  FlgJob load_job, view_job;
  Request *load_request, *view_request;
};

G_DEFINE_FINAL_TYPE (FlgDocument, flg_document, G_TYPE_OBJECT)

enum
{
  PROP_LOADING = 1,
  N_PROPS
};

enum
{
  TREE_CHANGED,
  SELECTION_CHANGED,
  REVEAL,
  FAILED,
  N_SIGNALS
};

static GParamSpec *properties[N_PROPS];
static guint signals[N_SIGNALS];

static void
analysis_clear (Analysis *self)
{
  g_clear_pointer (&self->forest, flg_forest_unref);
  g_clear_object (&self->tree);
  g_clear_pointer (&self->rows_by_self, g_array_unref);
  for (FlgLevel level = 0; level < FLG_N_LEVELS; level++)
    g_clear_pointer (&self->tables[level], flg_table_unref);
}

static void
analysis_free (gpointer self)
{
  analysis_clear (self);
  g_free (self);
}

static void
request_free (gpointer data)
{
  Request *self = data;

  g_clear_object (&self->file);
  g_clear_object (&self->profile);
  g_clear_pointer (&self->shown, flg_forest_unref);
  flg_view_free (self->view);
  g_free (self);
}

static void
on_progress (guint64 position, guint64 size, gpointer data)
{
  Request *request = data;

  g_atomic_int_set (&request->progress,
                    size > 0 ? (int) (PROGRESS_STEPS * MIN (position, size) / size) : -1);
}

static FlgProfile *
load_profile (Request *request, GCancellable *cancellable, GError **error)
{
  g_autoptr (FlgProfile) profile =
      flg_preload_finish (request->file, on_progress, request, cancellable, error);

  if (profile == NULL || request->view->raw || request->view->metric != NULL)
    return g_steal_pointer (&profile);
  return flg_combine_compare_columns (profile, error);
}

static gpointer
add_tables (gpointer data)
{
  Analysis *self = data;
  FlgForest *forest = self->forest;

  for (int level = 0; level < FLG_N_LEVELS; level++)
    if (level == forest->view->level || level == FLG_LEVEL_METHOD
        || (level == FLG_LEVEL_SPECIALIZATION && forest->profile->has_signatures))
      self->tables[level] = flg_table_new (forest, level);
  self->rows_by_self = flg_table_sort (self->tables[forest->view->level], FLG_COLUMN_SELF);
  return NULL;
}

/* The tree and the tables need only the forest, so they are made side by side. */
static Analysis *
analysis_new (FlgForest *forest, GError **error)
{
  Analysis *self = g_new0 (Analysis, 1);
  GThread *thread;

  self->forest = flg_forest_ref (forest);
  thread = g_thread_new ("tables", add_tables, self);
  self->tree = flg_tree_new_for_forest (forest, error);
  if (self->tree != NULL)
    flg_color_stats_get (self->tree);
  g_thread_join (thread);

  if (self->tree == NULL)
    g_clear_pointer (&self, analysis_free);
  return self;
}

static gpointer
analyse (gpointer data, GCancellable *cancellable, GError **error)
{
  Request *request = data;
  g_autoptr (FlgForest) forest = NULL;

  if (request->profile == NULL)
    request->profile = load_profile (request, cancellable, error);
  if (request->profile == NULL)
    return NULL;
  flg_memory_return_after (G_OBJECT (request->profile));

  forest = request->shown != NULL
               ? flg_forest_new_from (request->shown, request->view, cancellable, error)
               : flg_forest_new (request->profile, request->view, cancellable, error);
  if (forest == NULL || g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  return analysis_new (forest, error);
}

static void
set_selection (FlgDocument *self, FlgId frame, FlgLevel level, FlgId node)
{
  g_clear_pointer (&self->selection.matches, flg_matches_unref);
  self->selection = (FlgSelection){ frame, level, node };
  if (frame != FLG_NONE && node == FLG_NONE)
    self->selection.matches = flg_matches_new_for_frame (self->analysis.tree, frame, level);
}

static void
set_selected_node (FlgDocument *self, FlgId node)
{
  FlgTree *tree = self->analysis.tree;

  set_selection (self, node == FLG_NONE ? FLG_NONE : tree->frame[node], tree->level, node);
}

static FlgId
find_namesake (const FlgProfile *profile, const FlgProfile *other, FlgId frame, FlgLevel level)
{
  const FlgKeys *keys = &profile->keys[level];

  for (FlgId key = 0; key < keys->n_keys; key++)
    if (flg_label_equal (profile, keys->first_frame[key], other, frame, level))
      return keys->first_frame[key];
  return FLG_NONE;
}

static void
carry_selection_over (FlgDocument *self, FlgTree *old_tree)
{
  FlgTree *tree = self->analysis.tree;
  FlgSelection old = self->selection;
  FlgLevel level;

  if (old.frame == FLG_NONE || self->is_fresh)
    set_selected_node (self, FLG_NONE);
  else if (old.node != FLG_NONE)
    set_selected_node (self, flg_tree_find_counterpart (tree, old_tree, old.node));
  else
    {
      level = old.level == old_tree->level ? tree->level : old.level;
      if (old_tree->profile != tree->profile)
        old.frame = find_namesake (tree->profile, old_tree->profile, old.frame, level);
      if (old.frame != FLG_NONE
          && (self->analysis.tables[level] == NULL
              || flg_table_find_compared (self->analysis.tables[level], old.frame) == FLG_NONE))
        old.frame = FLG_NONE;
      set_selection (self, old.frame, level, FLG_NONE);
    }
}

static void
on_analysed (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  FlgDocument *self = owner;
  Request *request = input;

  if (result == NULL)
    g_signal_emit (self, signals[FAILED], 0, error->message);
  else
    {
      Analysis old = self->analysis;

      if (request->file != NULL)
        {
          flg_job_cancel (&self->view_job);
          g_set_object (&self->file, request->file);
        }

      self->analysis = *(Analysis *) result;
      *(Analysis *) result = (Analysis){ 0 };
      self->is_fresh = request->file != NULL;
      if (self->is_fresh)
        flg_history_clear (&self->history);
      flg_history_record (&self->history, self->analysis.tree->view);
      carry_selection_over (self, old.tree);
      g_signal_emit (self, signals[TREE_CHANGED], 0);
      g_signal_emit (self, signals[SELECTION_CHANGED], 0);
      flg_job_discard (g_memdup2 (&old, sizeof old), analysis_free);
    }

  if (request->file != NULL)
    g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_LOADING]);
}

static const FlgJobKind analysis_kind = { analyse, on_analysed, request_free, analysis_free };

void
flg_document_load (FlgDocument *self, GFile *file, const FlgView *view)
{
  Request *request = g_new0 (Request, 1);

  request->file = g_object_ref (file);
  request->view = view != NULL ? flg_view_copy (view) : flg_view_new ();
  request->progress = -1;
  self->load_request = request;
  flg_job_start (&self->load_job, &analysis_kind, self, request);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_LOADING]);
}

void
flg_document_cancel_load (FlgDocument *self)
{
  flg_job_cancel (&self->load_job);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_LOADING]);
}

GFile *
flg_document_get_loading_file (FlgDocument *self)
{
  return flg_job_is_running (&self->load_job) ? self->load_request->file : NULL;
}

double
flg_document_get_progress (FlgDocument *self)
{
  if (!flg_job_is_running (&self->load_job))
    return -1;
  return (double) g_atomic_int_get (&self->load_request->progress) / PROGRESS_STEPS;
}

GFile *
flg_document_get_file (FlgDocument *self)
{
  return self->file;
}

FlgTree *
flg_document_get_tree (FlgDocument *self)
{
  return self->analysis.tree;
}

gboolean
flg_document_is_fresh (FlgDocument *self)
{
  return self->is_fresh;
}

FlgTable *
flg_document_get_table (FlgDocument *self, FlgLevel level)
{
  return self->analysis.tables[level];
}

GArray *
flg_document_get_rows_by_self (FlgDocument *self)
{
  return self->analysis.rows_by_self;
}

FlgView *
flg_document_copy_view (FlgDocument *self)
{
  g_return_val_if_fail (self->analysis.tree != NULL, NULL);

  return flg_view_copy (flg_job_is_running (&self->view_job) ? self->view_request->view
                                                             : self->analysis.tree->view);
}

static void
request_view (FlgDocument *self, FlgProfile *profile, const FlgView *view)
{
  self->view_request = g_new0 (Request, 1);
  self->view_request->profile = g_object_ref (profile);
  self->view_request->view = flg_view_copy (view);
  if (profile == self->analysis.forest->profile)
    self->view_request->shown = flg_forest_ref (self->analysis.forest);
  flg_job_start (&self->view_job, &analysis_kind, self, self->view_request);
}

FlgProfile *
flg_document_get_profile (FlgDocument *self)
{
  g_return_val_if_fail (self->analysis.tree != NULL, NULL);

  return flg_job_is_running (&self->view_job) ? self->view_request->profile
                                              : self->analysis.tree->profile;
}

void
flg_document_set_view (FlgDocument *self, const FlgView *view)
{
  g_return_if_fail (self->analysis.tree != NULL);

  request_view (self, flg_document_get_profile (self), view);
}

void
flg_document_set_profile (FlgDocument *self, FlgProfile *profile)
{
  g_autoptr (FlgView) view = flg_document_copy_view (self);

  if (view->metric != NULL && flg_profile_find_metric (profile, view->metric) < 0)
    g_clear_pointer (&view->metric, g_free);
  request_view (self, profile, view);
}

gboolean
flg_document_can_step (FlgDocument *self, int direction)
{
  return flg_history_can_step (&self->history, direction);
}

void
flg_document_step (FlgDocument *self, int direction)
{
  if (flg_history_can_step (&self->history, direction))
    flg_document_set_view (self, flg_history_step (&self->history, direction));
}

const FlgSelection *
flg_document_get_selection (FlgDocument *self)
{
  return &self->selection;
}

void
flg_document_select_node (FlgDocument *self, FlgId node)
{
  set_selected_node (self, node);
  g_signal_emit (self, signals[SELECTION_CHANGED], 0);
}

void
flg_document_select_row (FlgDocument *self, FlgId frame, FlgLevel level)
{
  g_return_if_fail (self->analysis.tables[level] != NULL);

  set_selection (self, frame, level, FLG_NONE);
  g_signal_emit (self, signals[SELECTION_CHANGED], 0);
}

void
flg_document_select_matches (FlgDocument *self, FlgMatches *matches)
{
  set_selected_node (self, flg_matches_get_widest (matches));
  self->selection.matches = flg_matches_ref (matches);
  g_signal_emit (self, signals[SELECTION_CHANGED], 0);
}

void
flg_document_reveal_selection (FlgDocument *self)
{
  FlgId node = self->selection.node;

  if (self->selection.matches != NULL)
    node = flg_matches_get_widest (self->selection.matches);
  if (node != FLG_NONE)
    g_signal_emit (self, signals[REVEAL], 0, node);
}

static void
flg_document_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  if (id == PROP_LOADING)
    g_value_set_boolean (value, flg_job_is_running (&FLG_DOCUMENT (object)->load_job));
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static void
flg_document_dispose (GObject *object)
{
  FlgDocument *self = FLG_DOCUMENT (object);

  flg_job_cancel (&self->load_job);
  flg_job_cancel (&self->view_job);
  set_selection (self, FLG_NONE, 0, FLG_NONE);
  analysis_clear (&self->analysis);
  flg_history_clear (&self->history);
  g_clear_object (&self->file);

  G_OBJECT_CLASS (flg_document_parent_class)->dispose (object);
}

static guint
new_signal (const char *name, GType argument)
{
  return g_signal_new (name, FLG_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                       argument != G_TYPE_NONE, argument);
}

static void
flg_document_class_init (FlgDocumentClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->dispose = flg_document_dispose;
  object_class->get_property = flg_document_get_property;

  properties[PROP_LOADING] = g_param_spec_boolean ("loading", NULL, NULL, FALSE,
                                                   G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_properties (object_class, N_PROPS, properties);

  signals[TREE_CHANGED] = new_signal ("tree-changed", G_TYPE_NONE);
  signals[SELECTION_CHANGED] = new_signal ("selection-changed", G_TYPE_NONE);
  signals[REVEAL] = new_signal ("reveal", G_TYPE_UINT);
  signals[FAILED] = new_signal ("failed", G_TYPE_STRING);
}

static void
flg_document_init (FlgDocument *self)
{
  set_selection (self, FLG_NONE, 0, FLG_NONE);
}
