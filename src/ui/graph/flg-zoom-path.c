#include "config.h"

#include "flg-zoom-path.h"

#include <glib/gi18n.h>

#include "flg-label.h"
#include "flg-signature.h"

#define MAX_FRAMES 12
#define MAX_NAME_CHARS 32

/* The steps, from left to right. The frames fill theirs from the last one backwards. */
enum
{
  STEP_WHOLE,
  STEP_OMITTED, /* stands for the frames that have no room, and leads to the last of them */
  STEP_FIRST_FRAME,
  N_STEPS = STEP_FIRST_FRAME + MAX_FRAMES
};

typedef struct
{
  GtkWidget *box; /* the button, and the arrow before it; NULL until it is needed */
  GtkLabel *label;
  FlgId node, parent;
} Step;

struct _FlgZoomPath
{
  GtkWidget parent_instance;

  Step steps[N_STEPS];
  guint n_frames;
};

G_DEFINE_FINAL_TYPE (FlgZoomPath, flg_zoom_path, GTK_TYPE_WIDGET)

static void
on_clicked (GtkWidget *button, const Step *step)
{
  g_signal_emit_by_name (gtk_widget_get_parent (step->box), "picked", step->node);
}

/* Frames are added from the right, each just after the step for those that are omitted. */
static void
add_step (FlgZoomPath *self, guint index, const char *text, const char *name, const char *tooltip)
{
  static const char *const classes[] = { "flat", NULL };
  Step *step = &self->steps[index];
  GtkWidget *button;

  step->node = FLG_NONE;
  step->label = g_object_new (GTK_TYPE_LABEL, "label", text, "single-line-mode", TRUE, "ellipsize",
                              PANGO_ELLIPSIZE_END, NULL);
  button = g_object_new (GTK_TYPE_BUTTON, "child", step->label, "css-classes", classes,
                         "focus-on-click", FALSE, "tooltip-text", tooltip, "name", name, NULL);
  gtk_accessible_update_relation (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_RELATION_LABELLED_BY,
                                  step->label, NULL, -1);
  g_signal_connect (button, "clicked", G_CALLBACK (on_clicked), step);

  step->box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  if (index != STEP_WHOLE)
    gtk_box_append (GTK_BOX (step->box),
                    g_object_new (GTK_TYPE_LABEL, "label", "›", "accessible-role",
                                  GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
  gtk_box_append (GTK_BOX (step->box), button);
  gtk_widget_insert_after (step->box, GTK_WIDGET (self),
                           index == STEP_WHOLE ? NULL
                                               : self->steps[MIN (index - 1, STEP_OMITTED)].box);
}

void
flg_zoom_path_set_node (FlgZoomPath *self, const FlgTree *tree, FlgId node)
{
  for (self->n_frames = 0; node != FLG_NONE && self->n_frames < MAX_FRAMES;
       node = tree->parent[node])
    {
      guint index = N_STEPS - ++self->n_frames;
      Step *step = &self->steps[index];
      g_autofree char *text = flg_signature_fold (
          flg_label_get_short (tree->profile, tree->frame[node], tree->level), MAX_NAME_CHARS);

      if (step->box == NULL)
        add_step (self, index, NULL, self->n_frames == 2 ? "zoom-path-caller" : NULL, NULL);
      gtk_label_set_text (step->label, text);
      step->node = node;
      step->parent = tree->parent[node];
    }
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}

char *
flg_zoom_path_dup_text (FlgZoomPath *self)
{
  GString *text = g_string_new (NULL);

  for (const Step *step = self->steps; step < self->steps + N_STEPS; step++)
    if (step->box != NULL && gtk_widget_get_mapped (step->box))
      g_string_append_printf (text, "%s%s", text->len > 0 ? " › " : "",
                              gtk_label_get_text (step->label));
  return g_string_free (text, FALSE);
}

static int
measure_step (FlgZoomPath *self, guint index, int *minimum)
{
  int natural;

  gtk_widget_measure (self->steps[index].box, GTK_ORIENTATION_HORIZONTAL, -1, minimum, &natural,
                      NULL, NULL);
  return natural;
}

/* Returns the first of the frames that fit. The last is always among them. */
static guint
find_first_shown (FlgZoomPath *self, int width)
{
  int room = width - measure_step (self, STEP_WHOLE, NULL);
  guint first = N_STEPS;

  for (; first > N_STEPS - self->n_frames; first--)
    {
      int reserve =
          self->steps[first - 1].parent != FLG_NONE ? measure_step (self, STEP_OMITTED, NULL) : 0;

      room -= measure_step (self, first - 1, NULL);
      if (room < reserve && first < N_STEPS)
        break;
    }
  return first;
}

static void
flg_zoom_path_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  FlgZoomPath *self = FLG_ZOOM_PATH (widget);
  gboolean is_mirrored = gtk_widget_get_direction (widget) == GTK_TEXT_DIR_RTL;
  guint first = find_first_shown (self, width);
  FlgId omitted = first < N_STEPS ? self->steps[first].parent : FLG_NONE;
  int x = 0;

  self->steps[STEP_OMITTED].node = omitted;
  for (guint i = 0; i < N_STEPS; i++)
    {
      gboolean is_shown =
          i == STEP_WHOLE || i >= first || (i == STEP_OMITTED && omitted != FLG_NONE);
      int minimum, size;

      if (self->steps[i].box != NULL)
        gtk_widget_set_child_visible (self->steps[i].box, is_shown);
      if (!is_shown)
        continue;
      size = measure_step (self, i, &minimum);
      size = CLAMP (width - x, minimum, size);
      gtk_widget_size_allocate (
          self->steps[i].box,
          &(GtkAllocation){ is_mirrored ? width - x - size : x, 0, size, height }, -1);
      x += size;
    }
}

static void
flg_zoom_path_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                       int *natural, int *minimum_baseline, int *natural_baseline)
{
  *minimum = 0;
  for (GtkWidget *child = gtk_widget_get_first_child (widget);
       orientation == GTK_ORIENTATION_VERTICAL && child != NULL;
       child = gtk_widget_get_next_sibling (child))
    {
      int height;

      gtk_widget_measure (child, orientation, -1, &height, NULL, NULL, NULL);
      *minimum = MAX (*minimum, height);
    }
  *natural = *minimum;
}

static void
flg_zoom_path_dispose (GObject *object)
{
  for (guint i = 0; i < N_STEPS; i++)
    g_clear_pointer (&FLG_ZOOM_PATH (object)->steps[i].box, gtk_widget_unparent);

  G_OBJECT_CLASS (flg_zoom_path_parent_class)->dispose (object);
}

static void
flg_zoom_path_class_init (FlgZoomPathClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = flg_zoom_path_dispose;
  widget_class->measure = flg_zoom_path_measure;
  widget_class->size_allocate = flg_zoom_path_size_allocate;

  g_signal_new ("picked", FLG_TYPE_ZOOM_PATH, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                1, G_TYPE_UINT);
  gtk_widget_class_set_css_name (widget_class, "zoompath");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void
flg_zoom_path_init (FlgZoomPath *self)
{
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Path from the root"), -1);
  add_step (self, STEP_WHOLE, _ ("Whole Graph"), "zoom-path-whole", _ ("Reset the Zoom"));
  add_step (self, STEP_OMITTED, "…", "zoom-path-omitted", _ ("Zoom Out to Earlier Callers"));
}
