#include "config.h"

#include "flg-flame-graph-private.h"

#include <adwaita.h>
#include <glib/gi18n.h>
#include <math.h>

#include "flg-facts.h"
#include "flg-label.h"
#include "flg-signature.h"
#include "flg-style.h"
#include "flg-zoom.h"

#define MIN_WIDTH 200
#define MIN_HEIGHT 100
#define MAX_SPOKEN_CHARS 200

G_DEFINE_FINAL_TYPE (FlgFlameGraph, flg_flame_graph, GTK_TYPE_WIDGET)

enum
{
  PROP_SELECTED = 1,
  PROP_HOVERED,
  PROP_ICICLE,
  PROP_COLOR,
  PROP_LABELS,
  PROP_ZOOM_START,
  PROP_ZOOM_END,
  PROP_ZOOMED_NODE,
  PROP_CAN_GO_BACK,
  PROP_CAN_GO_FORWARD,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];

static char *
describe_node (const FlgTree *tree, FlgId node)
{
  g_autofree char *label = flg_label_dup (tree->profile, tree->frame[node], tree->level);
  g_autofree char *folded = flg_signature_fold (label, MAX_SPOKEN_CHARS);
  g_autoptr (GArray) facts = flg_facts_list (tree, node);
  GString *text = g_string_new (folded);

  for (guint i = 0; i < facts->len; i++)
    {
      const FlgFact *fact = &g_array_index (facts, FlgFact, i);
      g_autofree char *value = flg_signature_fold (fact->value, MAX_SPOKEN_CHARS);

      g_string_append_printf (text, "; %s: %s", fact->title, value);
    }
  return g_string_free (text, FALSE);
}

static void
update_description (FlgFlameGraph *self)
{
  g_autofree char *text = self->selected == FLG_NONE
                              ? g_strdup (_ ("No frame is selected. The arrow keys choose one."))
                              : describe_node (self->tree, self->selected);

  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text,
                                  -1);
}

static void
set_hovered (FlgFlameGraph *self, FlgId node)
{
  if (node == self->hovered)
    return;
  self->hovered = node;
  g_clear_pointer (&self->card, gsk_render_node_unref);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_HOVERED]);
}

FlgId
flg_flame_graph_pick (FlgFlameGraph *self, double x, double y)
{
  if (flg_flame_graph_is_empty (self))
    return FLG_NONE;
  return flg_flame_graph_find_node (self, x - self->origin.x, y - self->origin.y);
}

void
flg_flame_graph_update_hovered (FlgFlameGraph *self)
{
  FlgId node = FLG_NONE;

  if (self->has_pointer && self->drag.kind <= FLG_DRAG_PRESSED)
    node = flg_flame_graph_pick (self, self->pointer.x, self->pointer.y);
  set_hovered (self, node);
}

/* The legend and the axis may need other room afterwards. */
static void
rearrange (FlgFlameGraph *self)
{
  flg_flame_graph_invalidate (self);
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}

static void
restyle (FlgFlameGraph *self)
{
  g_clear_pointer (&self->pen, flg_pen_free);
  g_clear_pointer (&self->card, gsk_render_node_unref);
  rearrange (self);
}

static void
recolor (FlgFlameGraph *self)
{
  g_clear_pointer (&self->colors, flg_colors_free);
  if (self->tree)
    self->colors = flg_colors_new (self->tree, self->color_mode);
  rearrange (self);
}

void
flg_flame_graph_set_tree (FlgFlameGraph *self, FlgTree *tree, FlgId zoomed_node)
{
  g_autoptr (FlgTree) old_tree = self->tree;

  g_object_freeze_notify (G_OBJECT (self));
  self->tree = tree ? g_object_ref (tree) : NULL;
  self->selected = FLG_NONE;
  self->drag.kind = FLG_DRAG_NONE;
  g_clear_pointer (&self->matches, flg_matches_unref);
  g_clear_pointer (&self->highlights, flg_matches_unref);
  set_hovered (self, FLG_NONE);
  recolor (self);
  flg_flame_graph_update_lanes (self);
  flg_flame_graph_carry_zoom (self, old_tree, zoomed_node);
  update_description (self);
  g_object_thaw_notify (G_OBJECT (self));
}

FlgId
flg_flame_graph_get_selected (FlgFlameGraph *self)
{
  return self->selected;
}

void
flg_flame_graph_set_selected (FlgFlameGraph *self, FlgId node)
{
  g_return_if_fail (node == FLG_NONE || (self->tree && node < self->tree->n_nodes));

  if (node == self->selected)
    return;
  self->selected = node;
  update_description (self);
  flg_flame_graph_invalidate (self);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_SELECTED]);
}

static void
replace_matches (FlgFlameGraph *self, FlgMatches **field, FlgMatches *matches)
{
  g_return_if_fail (!matches || matches->tree == self->tree);

  if (matches == *field)
    return;
  g_clear_pointer (field, flg_matches_unref);
  *field = matches ? flg_matches_ref (matches) : NULL;
  rearrange (self);
}

void
flg_flame_graph_set_matches (FlgFlameGraph *self, FlgMatches *matches)
{
  replace_matches (self, &self->matches, matches);
}

void
flg_flame_graph_set_highlights (FlgFlameGraph *self, FlgMatches *highlights)
{
  replace_matches (self, &self->highlights, highlights);
}

FlgImageOptions *
flg_flame_graph_dup_image_options (FlgFlameGraph *self)
{
  const FlgViewport *viewport = &self->viewport;
  FlgImageOptions *options = flg_image_options_new ();

  options->width = MAX (gtk_widget_get_width (GTK_WIDGET (self)), FLG_IMAGE_MIN_WIDTH);
  options->scale = gtk_widget_get_scale_factor (GTK_WIDGET (self));
  options->dark = adw_style_manager_get_dark (adw_style_manager_get_default ());
  options->icicle = self->icicle;
  options->color = self->color_mode;
  options->labels = self->labels;
  if (self->lanes != NULL)
    options->lane_levels = flg_lane_layout_print_levels (self->lanes);
  else
    {
      options->skip_levels = (int) (viewport->scroll / viewport->row_height);
      options->min_levels = (int) ceil (viewport->height / viewport->row_height);
    }
  if (flg_flame_graph_is_zoomed (self))
    options->zoom = flg_zoom_format (self->tree, viewport->start, viewport->end);
  return options;
}

static void
flg_flame_graph_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  FlgFlameGraph *self = FLG_FLAME_GRAPH (object);

  switch (id)
    {
    case PROP_SELECTED:
      g_value_set_uint (value, self->selected);
      break;
    case PROP_HOVERED:
      g_value_set_uint (value, self->hovered);
      break;
    case PROP_ICICLE:
      g_value_set_boolean (value, self->icicle);
      break;
    case PROP_COLOR:
      g_value_set_string (value, flg_color_names[self->color_mode]);
      break;
    case PROP_LABELS:
      g_value_set_string (value, flg_labels_names[self->labels]);
      break;
    case PROP_ZOOM_START:
      g_value_set_double (value, self->viewport.start);
      break;
    case PROP_ZOOM_END:
      g_value_set_double (value, self->viewport.end);
      break;
    case PROP_ZOOMED_NODE:
      g_value_set_uint (value, self->zoomed_node);
      break;
    case PROP_CAN_GO_BACK:
      g_value_set_boolean (value, self->earlier_stops->len > 0);
      break;
    case PROP_CAN_GO_FORWARD:
      g_value_set_boolean (value, self->later_stops->len > 0);
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static int
find_word (const char *const *names, const GValue *value)
{
  int index = g_value_get_string (value) ? flg_names_find (names, g_value_get_string (value)) : -1;

  g_return_val_if_fail (index >= 0, 0);

  return index;
}

static void
flg_flame_graph_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  FlgFlameGraph *self = FLG_FLAME_GRAPH (object);

  switch (id)
    {
    case PROP_SELECTED:
      flg_flame_graph_set_selected (self, g_value_get_uint (value));
      break;
    case PROP_ICICLE:
      self->icicle = g_value_get_boolean (value);
      self->viewport.icicle = self->icicle || self->lanes != NULL;
      set_hovered (self, FLG_NONE);
      rearrange (self);
      break;
    case PROP_COLOR:
      self->color_mode = find_word (flg_color_names, value);
      recolor (self);
      break;
    case PROP_LABELS:
      self->labels = find_word (flg_labels_names, value);
      flg_flame_graph_invalidate (self);
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
flg_flame_graph_dispose (GObject *object)
{
  FlgFlameGraph *self = FLG_FLAME_GRAPH (object);

  if (self->path != NULL)
    gtk_widget_unparent (GTK_WIDGET (g_steal_pointer (&self->path)));
  g_clear_pointer (&self->hscrollbar, gtk_widget_unparent);
  g_clear_pointer (&self->vscrollbar, gtk_widget_unparent);
  G_OBJECT_CLASS (flg_flame_graph_parent_class)->dispose (object);
}

static void
flg_flame_graph_finalize (GObject *object)
{
  FlgFlameGraph *self = FLG_FLAME_GRAPH (object);

  g_array_unref (self->earlier_stops);
  g_array_unref (self->later_stops);
  g_clear_object (&self->hadjustment);
  g_clear_object (&self->vadjustment);
  g_clear_pointer (&self->picture, gsk_render_node_unref);
  g_clear_pointer (&self->card, gsk_render_node_unref);
  g_clear_pointer (&self->pen, flg_pen_free);
  g_clear_pointer (&self->matches, flg_matches_unref);
  g_clear_pointer (&self->highlights, flg_matches_unref);
  g_clear_pointer (&self->colors, flg_colors_free);
  g_clear_pointer (&self->lanes, flg_lane_layout_free);
  g_clear_object (&self->tree);
  G_OBJECT_CLASS (flg_flame_graph_parent_class)->finalize (object);
}

static void
flg_flame_graph_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                         int *natural, int *minimum_baseline, int *natural_baseline)
{
  *minimum = *natural = orientation == GTK_ORIENTATION_HORIZONTAL ? MIN_WIDTH : MIN_HEIGHT;
}

static void
follow_font (FlgFlameGraph *self)
{
  PangoContext *context = gtk_widget_get_pango_context (GTK_WIDGET (self));

  if (self->pen && self->font_serial != pango_context_get_serial (context))
    restyle (self);
}

static void
flg_flame_graph_css_changed (GtkWidget *widget, GtkCssStyleChange *change)
{
  GTK_WIDGET_CLASS (flg_flame_graph_parent_class)->css_changed (widget, change);
  follow_font (FLG_FLAME_GRAPH (widget));
}

static void
flg_flame_graph_system_setting_changed (GtkWidget *widget, GtkSystemSetting setting)
{
  GTK_WIDGET_CLASS (flg_flame_graph_parent_class)->system_setting_changed (widget, setting);
  restyle (FLG_FLAME_GRAPH (widget));
}

static void
flg_flame_graph_class_init (FlgFlameGraphClass *klass)
{
  const GParamFlags readable = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
  const GParamFlags writable = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->get_property = flg_flame_graph_get_property;
  object_class->set_property = flg_flame_graph_set_property;
  object_class->dispose = flg_flame_graph_dispose;
  object_class->finalize = flg_flame_graph_finalize;
  widget_class->measure = flg_flame_graph_measure;
  widget_class->size_allocate = flg_flame_graph_size_allocate;
  widget_class->snapshot = flg_flame_graph_snapshot;
  widget_class->css_changed = flg_flame_graph_css_changed;
  widget_class->system_setting_changed = flg_flame_graph_system_setting_changed;

  properties[PROP_SELECTED] = g_param_spec_uint ("selected", NULL, NULL, 0, FLG_NONE, FLG_NONE,
                                                 writable | G_PARAM_EXPLICIT_NOTIFY);
  properties[PROP_HOVERED] =
      g_param_spec_uint ("hovered", NULL, NULL, 0, FLG_NONE, FLG_NONE, readable);
  properties[PROP_ICICLE] = g_param_spec_boolean ("icicle", NULL, NULL, FALSE, writable);
  properties[PROP_COLOR] = g_param_spec_string ("color", NULL, NULL, "auto", writable);
  properties[PROP_LABELS] = g_param_spec_string ("labels", NULL, NULL, "name", writable);
  properties[PROP_ZOOM_START] =
      g_param_spec_double ("zoom-start", NULL, NULL, 0, G_MAXDOUBLE, 0, readable);
  properties[PROP_ZOOM_END] =
      g_param_spec_double ("zoom-end", NULL, NULL, 0, G_MAXDOUBLE, 1, readable);
  properties[PROP_ZOOMED_NODE] =
      g_param_spec_uint ("zoomed-node", NULL, NULL, 0, FLG_NONE, FLG_NONE, readable);
  properties[PROP_CAN_GO_BACK] = g_param_spec_boolean ("can-go-back", NULL, NULL, FALSE, readable);
  properties[PROP_CAN_GO_FORWARD] =
      g_param_spec_boolean ("can-go-forward", NULL, NULL, FALSE, readable);
  g_object_class_install_properties (object_class, N_PROPS, properties);

  g_signal_new ("lane-picked", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_STRING);
  g_signal_new ("range-picked", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 2, G_TYPE_DOUBLE, G_TYPE_DOUBLE);

  gtk_widget_class_set_css_name (widget_class, "flamegraph");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  flg_flame_graph_add_bindings (widget_class);
  flg_flame_graph_add_lane_bindings (widget_class);
}

static void
flg_flame_graph_init (FlgFlameGraph *self)
{
  GtkWidget *widget = GTK_WIDGET (self);

  self->selected = self->hovered = FLG_NONE;
  self->labels = FLG_LABELS_NAME;

  /* A likely size, for whatever is revealed before the first allocation. */
  self->viewport =
      (FlgViewport){ .end = 1, .width = 800, .height = 400, .row_height = 18, .scale = 1 };

  gtk_widget_set_focusable (widget, TRUE);
  gtk_widget_set_overflow (widget, GTK_OVERFLOW_HIDDEN);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Flame graph"), -1);
  update_description (self);
  self->earlier_stops = g_array_new (FALSE, FALSE, sizeof (FlgZoomStop));
  self->later_stops = g_array_new (FALSE, FALSE, sizeof (FlgZoomStop));
  flg_flame_graph_init_path (self);
  flg_flame_graph_init_scrollbars (self);
  flg_flame_graph_init_lanes (self);
  flg_flame_graph_add_controllers (self);

  flg_style_watch (self, G_CALLBACK (restyle));
  g_signal_connect (self, "state-flags-changed", G_CALLBACK (gtk_widget_queue_draw), NULL);
}
