#include <string.h>

#include "flg-corrections.h"
#include "flg-document-private.h"
#include "flg-view-options.h"

G_DEFINE_FINAL_TYPE (FlgDocument, flg_document, G_TYPE_OBJECT)

enum
{
  PROP_FILE = 1,
  PROP_BASE,
  PROP_LOADING_FILE,
  PROP_WRITING_FILE,
  PROP_BUSY,
  PROP_CAN_UNDO,
  PROP_CAN_REDO,
  PROP_AUTO_RELOAD,
  PROP_SEARCH,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];

typedef struct
{
  FlgSubject subject;
  FlgAnalysis *previous;
  gboolean needs_metric;
  FlgAnalysis *ready; /* (nullable): of the subject, if only the bearings are left to do */
  FlgBearings old_bearings, bearings;
} Request;

static void
request_free (gpointer data)
{
  Request *self = data;

  flg_subject_set (&self->subject, NULL);
  g_clear_pointer (&self->previous, flg_analysis_unref);
  g_clear_pointer (&self->ready, flg_analysis_unref);
  g_free (self);
}

static gboolean
get_flag (FlgDocument *self, guint id)
{
  if (id != PROP_BUSY)
    return flg_history_can_step (&self->history, id == PROP_CAN_UNDO ? -1 : 1);
  return flg_job_is_running (&self->load_job) || flg_job_is_running (&self->reload_job)
         || flg_job_is_running (&self->base_job) || flg_job_is_running (&self->view_job)
         || flg_job_is_running (&self->match_job) || flg_job_is_running (&self->findings_job)
         || self->writes.length > 0;
}

void
flg_document_notify_flags (FlgDocument *self)
{
  for (guint id = PROP_BUSY; id <= PROP_CAN_REDO; id++)
    if (get_flag (self, id) != (gboolean) (self->notified >> id & 1))
      {
        self->notified ^= 1U << id;
        g_object_notify_by_pspec (G_OBJECT (self), properties[id]);
      }
}

void
flg_document_keep_corrections (FlgDocument *self, GSettings *settings)
{
  g_set_object (&self->settings, settings);
}

void
flg_document_show (FlgDocument *self, FlgAnalysis *analysis, const FlgBearings *bearings)
{
  gboolean is_fresh = bearings == NULL;
  FlgAnalysis *old = self->shown;

  self->shown = g_atomic_rc_box_acquire (analysis);
  self->is_fresh = is_fresh;
  flg_subject_set (&self->wanted, &analysis->subject);
  if (is_fresh)
    flg_history_clear (&self->history);
  else if (self->settings != NULL && !flg_corrections_equal (old->subject.view, self->wanted.view))
    flg_corrections_write (self->settings, &self->wanted);
  flg_history_record (&self->history, self->wanted.view);
  flg_document_set_bearings (self, bearings);
  flg_document_update_findings (self, is_fresh ? NULL : old->forest);

  g_signal_emit_by_name (self, "tree-changed");
  g_signal_emit_by_name (self, "selection-changed");
  flg_document_show_awaited_finding (self);
  if (is_fresh)
    g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_FILE]);
  if (old != NULL && old->subject.base != analysis->subject.base)
    g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_BASE]);
  if (self->wants_lines || self->wanted.view->level == FLG_LEVEL_LINE)
    flg_document_request_lines (self);
  flg_job_discard (old, flg_analysis_unref);
}

/* Gives up one of the changes under way, so that a wrong view or base does not take a reload down
 * with it. */
static void
retreat (FlgDocument *self, const GError *error)
{
  const FlgSubject *shown = &self->shown->subject;
  FlgSubject rest = self->wanted;

  if (!flg_view_options_equal (rest.view, shown->view))
    rest.view = shown->view;
  else if (rest.base != shown->base)
    {
      rest.base = shown->base;
      rest.base_file = shown->base_file;
    }
  else
    rest.profile = shown->profile;

  if (rest.profile != self->wanted.profile)
    flg_document_fail_reload (self, error);
  else
    g_signal_emit_by_name (self, "failed", error->message);
  flg_subject_set (&self->wanted, &rest);
  if (rest.profile != shown->profile || rest.base != shown->base)
    flg_document_update (self);
  flg_document_resume_findings (self);
}

static gpointer
analyse (gpointer data, GCancellable *cancellable, GError **error)
{
  Request *request = data;
  FlgAnalysis *analysis = request->ready != NULL
                              ? g_steal_pointer (&request->ready)
                              : flg_analysis_new (&request->subject, request->previous,
                                                  request->needs_metric, cancellable, error);

  if (analysis != NULL)
    request->bearings =
        flg_bearings_carry_over (request->old_bearings, request->previous->tree, analysis);

  /* The request ends in the main thread, which must not be the one to free a large tree. */
  g_clear_pointer (&request->previous, flg_analysis_unref);
  return analysis;
}

static void start_request (FlgDocument *self, Request *request);

/* The old tree stays in use while the new one is built, so the user may have moved on in it. */
static void
on_analysed (gpointer self, gpointer input, gpointer analysis, const GError *error)
{
  const Request *request = input;
  FlgBearings bearings = flg_document_get_bearings (self);

  if (error != NULL)
    retreat (self, error);
  else if (memcmp (&bearings, &request->old_bearings, sizeof bearings) == 0)
    flg_document_show (self, analysis, &request->bearings);
  else
    {
      Request *again = g_new0 (Request, 1);

      again->ready = g_atomic_rc_box_acquire (analysis);
      start_request (self, again);
    }
  flg_document_notify_flags (self);
}

static void
start_request (FlgDocument *self, Request *request)
{
  static const FlgJobKind kind = { analyse, on_analysed, request_free, flg_analysis_unref };

  request->previous = g_atomic_rc_box_acquire (self->shown);
  request->old_bearings = flg_document_get_bearings (self);
  flg_job_start (&self->view_job, &kind, self, request);
}

static void
start_analysis (FlgDocument *self, gboolean needs_metric)
{
  Request *request = g_new0 (Request, 1);

  flg_subject_set (&request->subject, &self->wanted);
  request->needs_metric = needs_metric;
  g_clear_pointer (&self->awaited_findings, flg_findings_unref);
  flg_job_cancel (&self->findings_job);
  start_request (self, request);
  flg_document_notify_flags (self);
}

void
flg_document_update (FlgDocument *self)
{
  start_analysis (self, FALSE);
}

FlgView *
flg_document_copy_view (FlgDocument *self)
{
  g_return_val_if_fail (self->shown != NULL, NULL);

  return flg_view_copy (self->wanted.view);
}

void
flg_document_set_view (FlgDocument *self, const FlgView *view)
{
  g_autoptr (FlgView) old = NULL;

  g_return_if_fail (self->shown != NULL && view != NULL);

  old = g_steal_pointer (&self->wanted.view);
  self->wanted.view = flg_view_copy (view);
  start_analysis (self, g_strcmp0 (view->metric, old->metric) != 0);
}

static void
step (FlgDocument *self, int direction)
{
  if (!flg_history_can_step (&self->history, direction))
    return;
  flg_view_free (self->wanted.view);
  self->wanted.view = flg_view_copy (flg_history_step (&self->history, direction));
  flg_document_update (self);
}

void
flg_document_undo (FlgDocument *self)
{
  step (self, -1);
}

void
flg_document_redo (FlgDocument *self)
{
  step (self, 1);
}

GFile *
flg_document_get_file (FlgDocument *self)
{
  return self->shown != NULL ? self->shown->subject.file : NULL;
}

GFile *
flg_document_get_base (FlgDocument *self)
{
  return self->shown != NULL ? self->shown->subject.base_file : NULL;
}

FlgTree *
flg_document_get_tree (FlgDocument *self)
{
  return self->shown != NULL ? self->shown->tree : NULL;
}

gboolean
flg_document_is_fresh (FlgDocument *self)
{
  return self->is_fresh;
}

FlgTable *
flg_document_get_table (FlgDocument *self, FlgLevel level)
{
  return self->shown != NULL ? self->shown->tables[level] : NULL;
}

FlgSearch *
flg_document_get_search (FlgDocument *self)
{
  return self->search;
}

FlgTable *
flg_document_get_main_table (FlgDocument *self)
{
  return self->shown != NULL ? self->shown->main_table : NULL;
}

GArray *
flg_document_get_rows_by_self (FlgDocument *self)
{
  return self->shown != NULL ? self->shown->rows_by_self : NULL;
}

static void
flg_document_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  FlgDocument *self = FLG_DOCUMENT (object);

  if (id == PROP_FILE)
    g_value_set_object (value, flg_document_get_file (self));
  else if (id == PROP_BASE)
    g_value_set_object (value, flg_document_get_base (self));
  else if (id == PROP_LOADING_FILE)
    g_value_set_object (value, flg_document_get_loading_file (self));
  else if (id == PROP_WRITING_FILE)
    g_value_set_object (value, flg_document_get_writing_file (self));
  else if (id == PROP_AUTO_RELOAD)
    g_value_set_boolean (value, self->auto_reload);
  else if (id == PROP_SEARCH)
    g_value_set_boxed (value, self->search);
  else
    g_value_set_boolean (value, get_flag (self, id));
}

static void
flg_document_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  FlgDocument *self = FLG_DOCUMENT (object);

  if (id == PROP_AUTO_RELOAD)
    self->auto_reload = g_value_get_boolean (value);
  else
    {
      flg_job_discard (self->search, (GDestroyNotify) flg_search_unref);
      self->search = g_value_dup_boxed (value);
    }
}

static void
flg_document_dispose (GObject *object)
{
  FlgDocument *self = FLG_DOCUMENT (object);

  flg_document_stop_reading (self);
  flg_job_cancel (&self->findings_job);
  flg_job_cancel (&self->match_job);
  g_clear_pointer (&self->findings, flg_findings_unref);
  g_clear_pointer (&self->awaited_findings, flg_findings_unref);
  g_clear_pointer (&self->selection.matches, flg_matches_unref);
  self->selection = (FlgSelection){ .frame = FLG_NONE, .node = FLG_NONE, .line = FLG_NONE };
  g_clear_pointer (&self->shown, flg_analysis_unref);
  g_clear_pointer (&self->search, flg_search_unref);
  g_clear_object (&self->settings);
  flg_subject_set (&self->wanted, NULL);
  flg_history_clear (&self->history);

  G_OBJECT_CLASS (flg_document_parent_class)->dispose (object);
}

static void
add_signal (const char *name, guint n_arguments, GType first, GType second)
{
  g_signal_new (name, FLG_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                n_arguments, first, second);
}

static void
flg_document_class_init (FlgDocumentClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  const GParamFlags readable = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
  const GParamFlags writable = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;

  object_class->dispose = flg_document_dispose;
  object_class->get_property = flg_document_get_property;
  object_class->set_property = flg_document_set_property;

  properties[PROP_FILE] = g_param_spec_object ("file", NULL, NULL, G_TYPE_FILE, readable);
  properties[PROP_BASE] = g_param_spec_object ("base", NULL, NULL, G_TYPE_FILE, readable);
  properties[PROP_LOADING_FILE] =
      g_param_spec_object ("loading-file", NULL, NULL, G_TYPE_FILE, readable);
  properties[PROP_WRITING_FILE] =
      g_param_spec_object ("writing-file", NULL, NULL, G_TYPE_FILE, readable);
  properties[PROP_BUSY] = g_param_spec_boolean ("busy", NULL, NULL, FALSE, readable);
  properties[PROP_CAN_UNDO] = g_param_spec_boolean ("can-undo", NULL, NULL, FALSE, readable);
  properties[PROP_CAN_REDO] = g_param_spec_boolean ("can-redo", NULL, NULL, FALSE, readable);
  properties[PROP_AUTO_RELOAD] = g_param_spec_boolean ("auto-reload", NULL, NULL, FALSE, writable);
  properties[PROP_SEARCH] = g_param_spec_boxed ("search", NULL, NULL, FLG_TYPE_SEARCH, writable);
  g_object_class_install_properties (object_class, N_PROPS, properties);

  add_signal ("tree-changed", 0, 0, 0);
  add_signal ("selection-changed", 0, 0, 0);
  add_signal ("matches-changed", 0, 0, 0);
  add_signal ("findings-changed", 0, 0, 0);
  add_signal ("finding-shown", 0, 0, 0);
  add_signal ("reveal", 1, G_TYPE_UINT, 0);
  add_signal ("failed", 1, G_TYPE_STRING, 0);
  add_signal ("write-queued", 0, 0, 0);
  add_signal ("written", 2, G_TYPE_FILE, G_TYPE_ERROR);
}

static void
flg_document_init (FlgDocument *self)
{
  self->anchor = FLG_NONE;
  self->selection = (FlgSelection){ .frame = FLG_NONE, .node = FLG_NONE, .line = FLG_NONE };
}
