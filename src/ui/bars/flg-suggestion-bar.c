#include "config.h"

#include "flg-suggestion-bar.h"

#include <glib/gi18n.h>
#include <math.h>

#include "flg-job.h"
#include "flg-preset-suggestion.h"
#include "flg-prose.h"

struct _FlgSuggestionBar
{
  FlgPane parent_instance;

  GtkLabel *suggestion_label, *suggestion_title;
  FlgJob job;
  char *name;
  FlgForest *judged; /* the last one shown; the same nodes get the same offer */

  /* The profile for which an offer was taken or dismissed, and which gets no other. */
  GWeakRef answered;
};

G_DEFINE_FINAL_TYPE (FlgSuggestionBar, flg_suggestion_bar, FLG_TYPE_PANE)

static void
on_dismiss (FlgSuggestionBar *self)
{
  g_weak_ref_set (&self->answered, flg_pane_get_tree (self)->profile);
  flg_job_cancel (&self->job);
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}

static void
on_accept (FlgSuggestionBar *self)
{
  on_dismiss (self);
  flg_pane_add_transform (self, FLG_TRANSFORM_PRESET, self->name);
}

static gpointer
find_suggestion (gpointer tree, GCancellable *cancellable, GError **error)
{
  return flg_preset_suggestion_new (tree, cancellable, error);
}

static void
show_suggestion (gpointer owner, gpointer tree, gpointer result, const GError *error)
{
  FlgSuggestionBar *self = owner;
  const FlgPresetSuggestion *suggestion = result;
  gboolean has_preset = suggestion != NULL && suggestion->preset != NULL;
  g_autofree char *text = NULL;

  gtk_widget_set_visible (owner, has_preset);
  if (!has_preset)
    return;

  text = g_strdup_printf (_ ("About %.0f%% of these frames can be hidden"),
                          floor (100 * suggestion->share));
  gtk_label_set_text (self->suggestion_label, text);
  flg_prose_set_text (self->suggestion_title, suggestion->preset->title);
  g_free (self->name);
  self->name = g_strdup (suggestion->preset->name);
}

static void
flg_suggestion_bar_tree_changed (FlgPane *pane, FlgTree *tree)
{
  static const FlgJobKind kind = { find_suggestion, show_suggestion, g_object_unref,
                                   (GDestroyNotify) flg_preset_suggestion_free };
  FlgSuggestionBar *self = FLG_SUGGESTION_BAR (pane);
  g_autoptr (FlgProfile) answered = g_weak_ref_get (&self->answered);
  gboolean is_judged = self->judged != NULL && self->judged->profile == tree->profile
                       && flg_forest_views_agree (self->judged->view, tree->view);

  flg_job_discard (self->judged, (GDestroyNotify) flg_forest_unref);
  self->judged = flg_forest_ref (tree->forest);
  if (answered != tree->profile && !is_judged)
    flg_job_start_later (&self->job, &kind, self, g_object_ref (tree));
}

static void
flg_suggestion_bar_dispose (GObject *object)
{
  FlgSuggestionBar *self = FLG_SUGGESTION_BAR (object);

  flg_job_cancel (&self->job);
  g_clear_pointer (&self->judged, flg_forest_unref);

  G_OBJECT_CLASS (flg_suggestion_bar_parent_class)->dispose (object);
}

static void
flg_suggestion_bar_finalize (GObject *object)
{
  FlgSuggestionBar *self = FLG_SUGGESTION_BAR (object);

  g_weak_ref_clear (&self->answered);
  g_free (self->name);

  G_OBJECT_CLASS (flg_suggestion_bar_parent_class)->finalize (object);
}

static void
flg_suggestion_bar_class_init (FlgSuggestionBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = flg_suggestion_bar_dispose;
  G_OBJECT_CLASS (klass)->finalize = flg_suggestion_bar_finalize;
  FLG_PANE_CLASS (klass)->tree_changed = flg_suggestion_bar_tree_changed;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/flameglass/Flameglass/flg-suggestion-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, FlgSuggestionBar, suggestion_label);
  gtk_widget_class_bind_template_child (widget_class, FlgSuggestionBar, suggestion_title);
  gtk_widget_class_bind_template_callback (widget_class, on_accept);
  gtk_widget_class_bind_template_callback (widget_class, on_dismiss);
}

static void
flg_suggestion_bar_init (FlgSuggestionBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
