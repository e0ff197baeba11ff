#include "flg-overview.h"

#include "flg-job.h"
#include "flg-timeline.h"

#define MAX_BUCKETS 512

struct _FlgOverview
{
  FlgPane parent_instance;

  FlgJob job;
  GtkWidget *band;
  FlgTimeline *timeline;
};

G_DEFINE_FINAL_TYPE (FlgOverview, flg_overview, FLG_TYPE_PANE)

/* A graph in time order shows the same, unless it is cut to a range. */
static gboolean
needs_activity (const FlgTree *tree)
{
  return flg_activity_is_known (tree->profile)
         && (tree->view->order != FLG_ORDER_TIME || tree->forest->filter.has_range);
}

static void
on_picked (FlgOverview *self)
{
  g_autoptr (FlgView) view = flg_document_copy_view (flg_pane_get_document (self));

  g_free (view->range);
  view->range =
      flg_span_to_range (flg_timeline_get_span (self->timeline), flg_pane_get_tree (self)->profile);
  flg_document_set_view (flg_pane_get_document (self), view);
}

static gpointer
measure_activity (gpointer forest, GCancellable *cancellable, GError **error)
{
  return flg_activity_new (forest, FLG_TIMELINE_MAX_ROWS, MAX_BUCKETS, cancellable, error);
}

static void
on_measured (gpointer owner, gpointer forest, gpointer activity, const GError *error)
{
  flg_timeline_set_activity (FLG_OVERVIEW (owner)->timeline, activity);
}

static void
update_activity (FlgOverview *self)
{
  static const FlgJobKind kind = { measure_activity, on_measured, (GDestroyNotify) flg_forest_unref,
                                   (GDestroyNotify) flg_activity_unref };
  FlgTree *tree = flg_pane_get_tree (self);
  gboolean is_shown =
      tree != NULL && needs_activity (tree) && gtk_widget_get_mapped (GTK_WIDGET (self));
  FlgActivity *old = flg_timeline_get_activity (self->timeline);
  g_autoptr (FlgActivity) activity =
      is_shown && old != NULL ? flg_activity_new_from (old, tree->forest) : NULL;

  flg_job_cancel (&self->job);
  if (is_shown && activity == NULL)
    flg_job_start_later (&self->job, &kind, self, flg_forest_ref (tree->forest));
  else
    flg_timeline_set_activity (self->timeline, activity);
}

static void
flg_overview_tree_changed (FlgPane *pane, FlgTree *tree)
{
  FlgOverview *self = FLG_OVERVIEW (pane);

  gtk_widget_set_visible (self->band, needs_activity (tree));
  flg_timeline_set_span (self->timeline, flg_span_from_forest (tree->forest));
  update_activity (self);
}

static void
flg_overview_dispose (GObject *object)
{
  flg_job_cancel (&FLG_OVERVIEW (object)->job);

  G_OBJECT_CLASS (flg_overview_parent_class)->dispose (object);
}

static void
flg_overview_class_init (FlgOverviewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = flg_overview_dispose;
  FLG_PANE_CLASS (klass)->tree_changed = flg_overview_tree_changed;

  g_type_ensure (FLG_TYPE_TIMELINE);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/flameglass/Flameglass/flg-overview.ui");
  gtk_widget_class_bind_template_child (widget_class, FlgOverview, band);
  gtk_widget_class_bind_template_child (widget_class, FlgOverview, timeline);
  gtk_widget_class_bind_template_callback (widget_class, on_picked);
  gtk_widget_class_bind_template_callback (widget_class, update_activity);
}

static void
flg_overview_init (FlgOverview *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
