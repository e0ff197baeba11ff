/* The painter draws the bars. Clear buttons lie over them, for the pointer, the keys and screen
 * readers. */

#include "config.h"

#include "flg-phase-bar.h"

#include "flg-phase-plot.h"
#include "flg-style.h"
#include "flg-wait-text.h"

struct _FlgPhaseBar
{
  FlgPane parent_instance;

  GtkWidget *area, *advice;
  GtkWidget *buttons[FLG_MAX_PHASE_BARS][FLG_N_PHASES]; /* the profile's, then the base's */
  int level_before_packages;                            /* FlgLevel or FLG_AUTO */
};

G_DEFINE_FINAL_TYPE (FlgPhaseBar, flg_phase_bar, FLG_TYPE_PANE)

static FlgPen *
new_pen (FlgPhaseBar *self)
{
  return flg_style_new_pen (self->area, 0.9);
}

static FlgPhase
get_current_phase (FlgPhaseBar *self)
{
  const FlgTree *tree = flg_pane_get_tree (self);

  return flg_wait_find_phase (tree->profile->wait, tree->forest->metric_index);
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer self)
{
  g_autoptr (FlgPen) pen = new_pen (self);
  FlgPhasePlot plot = flg_phase_plot_lay_out (pen, flg_pane_get_tree (self)->profile, width);

  flg_phase_plot_paint (&plot, cr, pen, get_current_phase (self));
}

static gboolean
place_button (FlgPhaseBar *self, GtkWidget *button, GdkRectangle *place, GtkWidget *overlay)
{
  g_autoptr (FlgPen) pen = new_pen (self);
  FlgPhasePlot plot = flg_phase_plot_lay_out (pen, flg_pane_get_tree (self)->profile,
                                              gtk_widget_get_width (overlay));

  for (guint i = 0; i < plot.n_bars; i++)
    for (FlgPhase phase = 0; phase < FLG_N_PHASES; phase++)
      if (self->buttons[i][phase] == button)
        {
          FlgRect box = plot.boxes[plot.n_bars - 1 - i][phase];

          *place = (GdkRectangle){ (int) box.x, (int) box.y, (int) box.width, (int) box.height };
          return TRUE;
        }
  return FALSE;
}

static void
update_phase (FlgPhaseBar *self, const FlgPhasePlot *plot, FlgPhase phase)
{
  g_autofree char *name = flg_phase_describe (phase, plot->waits[plot->n_bars - 1],
                                              plot->n_bars > 1 ? plot->waits[0] : NULL);
  g_autofree char *tooltip = g_strconcat (name, "\n", flg_phase_explain (phase), NULL);

  for (guint i = 0; i < FLG_MAX_PHASE_BARS; i++)
    {
      GtkWidget *button = self->buttons[i][phase];

      gtk_widget_set_visible (button, i < plot->n_bars
                                          && plot->boxes[plot->n_bars - 1 - i][phase].width > 0);
      gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (button), phase == get_current_phase (self));
      gtk_widget_set_tooltip_text (button, tooltip);
      gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                      GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                      flg_phase_explain (phase), -1);
    }

  /* The keys stop at each phase once. */
  gtk_widget_set_focusable (self->buttons[1][phase],
                            !gtk_widget_get_visible (self->buttons[0][phase]));
}

static void
update (FlgPhaseBar *self)
{
  const FlgTree *tree = flg_pane_get_tree (self);
  gboolean has_phases = tree != NULL && flg_profile_has_phases (tree->profile);
  g_autoptr (FlgPen) pen = NULL;
  FlgPhasePlot plot;

  gtk_widget_set_visible (GTK_WIDGET (self), has_phases);
  if (!has_phases)
    return;

  pen = new_pen (self);
  plot = flg_phase_plot_lay_out (pen, tree->profile, gtk_widget_get_width (self->area));
  for (FlgPhase phase = 0; phase < FLG_N_PHASES; phase++)
    update_phase (self, &plot, phase);
  gtk_drawing_area_set_content_height (GTK_DRAWING_AREA (self->area), (int) plot.height);
  gtk_widget_queue_resize (self->area);
}

/* Packages are modules, so their phases borrow that grouping until another is chosen. */
static void
choose_level (FlgPhaseBar *self, FlgView *view, FlgPhase phase)
{
  gboolean has_borrowed =
      get_current_phase (self) <= FLG_PHASE_INIT && view->level == FLG_LEVEL_MODULE;

  if (phase <= FLG_PHASE_INIT && !has_borrowed)
    {
      self->level_before_packages = view->level;
      view->level = FLG_LEVEL_MODULE;
    }
  else if (phase > FLG_PHASE_INIT && has_borrowed)
    view->level = self->level_before_packages;
}

static void
show_phase (FlgPhaseBar *self, FlgPhase phase)
{
  FlgProfile *profile = flg_pane_get_tree (self)->profile;
  FlgId metric = profile->wait->metrics[phase];
  g_autoptr (FlgView) view = flg_document_copy_view (flg_pane_get_document (self));

  gtk_widget_set_visible (self->advice,
                          metric == FLG_NONE && !gtk_widget_get_visible (self->advice));
  if (metric == FLG_NONE)
    {
      const char *advice = flg_phase_explain_absence (phase, profile);

      gtk_label_set_text (GTK_LABEL (self->advice), advice);
      return;
    }

  choose_level (self, view, phase);
  g_free (view->metric);
  view->metric = g_strdup (flg_profile_get_string (profile, profile->metrics[metric].name));
  flg_document_set_view (flg_pane_get_document (self), view);
}

static void
on_clicked (FlgPhaseBar *self, GtkWidget *button)
{
  for (FlgPhase phase = 0; phase < FLG_N_PHASES; phase++)
    if (button == self->buttons[0][phase] || button == self->buttons[1][phase])
      show_phase (self, phase);

  /* A button is down while its phase is shown, whatever the click did to it. */
  update (self);
}

static void
flg_phase_bar_tree_changed (FlgPane *pane, FlgTree *tree)
{
  gtk_widget_set_visible (FLG_PHASE_BAR (pane)->advice, FALSE);
  update (FLG_PHASE_BAR (pane));
}

static void
flg_phase_bar_describe_state (FlgPane *pane, JsonObject *state)
{
  FlgPhaseBar *self = FLG_PHASE_BAR (pane);
  FlgPhase focused = 0;

  while (focused < FLG_N_PHASES && !gtk_widget_is_focus (self->buttons[0][focused]))
    focused++;
  json_object_set_string_member (state, "focused_phase", flg_phase_names[focused]);
  json_object_set_string_member (
      state, "phase",
      flg_pane_get_tree (self) != NULL ? flg_phase_names[get_current_phase (self)] : NULL);
  json_object_set_string_member (
      state, "phase_advice",
      gtk_widget_get_visible (self->advice) ? gtk_label_get_text (GTK_LABEL (self->advice)) : NULL);
}

static void
flg_phase_bar_class_init (FlgPhaseBarClass *klass)
{
  FLG_PANE_CLASS (klass)->tree_changed = flg_phase_bar_tree_changed;
  FLG_PANE_CLASS (klass)->describe_state = flg_phase_bar_describe_state;
}

static void
flg_phase_bar_init (FlgPhaseBar *self)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6), *overlay = gtk_overlay_new ();

  self->level_before_packages = FLG_AUTO;
  self->area = g_object_new (GTK_TYPE_DRAWING_AREA, "accessible-role",
                             GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
  self->advice = g_object_new (GTK_TYPE_LABEL, "visible", FALSE, "wrap", TRUE, "xalign", 0.0,
                               "accessible-role", GTK_ACCESSIBLE_ROLE_ALERT, NULL);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->area), draw, self, NULL);
  gtk_overlay_set_child (GTK_OVERLAY (overlay), self->area);
  g_signal_connect_swapped (overlay, "get-child-position", G_CALLBACK (place_button), self);

  for (guint i = 0; i < FLG_MAX_PHASE_BARS; i++)
    for (FlgPhase phase = 0; phase < FLG_N_PHASES; phase++)
      {
        g_autofree char *name =
            g_strconcat (i > 0 ? "base_" : "", "phase_", flg_phase_names[phase], NULL);
        GtkWidget *button =
            g_object_new (GTK_TYPE_TOGGLE_BUTTON, "name", name, "focus-on-click", FALSE, NULL);

        g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_clicked), self);
        gtk_overlay_add_overlay (GTK_OVERLAY (overlay), button);
        self->buttons[i][phase] = button;
      }

  gtk_box_append (GTK_BOX (box), overlay);
  gtk_box_append (GTK_BOX (box), self->advice);
  adw_bin_set_child (ADW_BIN (self), box);
  gtk_widget_add_css_class (box, "phases");
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
  flg_style_watch (self, G_CALLBACK (update));
}
