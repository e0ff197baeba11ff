#include "config.h"

#include "flg-chips.h"

#include <glib/gi18n.h>

#include "flg-pattern.h"
#include "flg-weight.h"

#define MAX_CHIP_CHARS 32

struct _FlgChips
{
  FlgPane parent_instance;

  GtkBox *box;
  GtkLabel *share;
};

G_DEFINE_FINAL_TYPE (FlgChips, flg_chips, FLG_TYPE_PANE)

/* A chip holds the view that is left without it. */
static void
on_chip_clicked (FlgChips *self, GObject *chip)
{
  flg_document_set_view (flg_pane_get_document (self), g_object_get_data (chip, "view"));
}

/* Returns a copy of the view, from which the caller removes what the chip stands for. */
static FlgView *
add_chip (FlgChips *self, const char *text)
{
  FlgView *view = flg_view_copy (flg_pane_get_tree (self)->view);
  g_autofree char *hint = g_strdup_printf (_ ("Remove “%s”"), text);
  GtkWidget *content = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "single-line-mode", TRUE, NULL);
  GtkWidget *chip = g_object_new (GTK_TYPE_BUTTON, "child", content, "tooltip-text", hint, NULL);

  if (g_utf8_strlen (text, -1) > MAX_CHIP_CHARS)
    g_object_set (label, "ellipsize", PANGO_ELLIPSIZE_END, "width-chars", MAX_CHIP_CHARS,
                  "max-width-chars", MAX_CHIP_CHARS, NULL);
  gtk_box_append (GTK_BOX (content), label);
  gtk_box_append (GTK_BOX (content), gtk_image_new_from_icon_name ("window-close-symbolic"));
  gtk_widget_add_css_class (chip, "chip");
  gtk_accessible_update_property (GTK_ACCESSIBLE (chip), GTK_ACCESSIBLE_PROPERTY_LABEL, hint, -1);
  g_object_set_data_full (G_OBJECT (chip), "view", view, (GDestroyNotify) flg_view_free);
  g_signal_connect_swapped (chip, "clicked", G_CALLBACK (on_chip_clicked), self);
  gtk_box_append (self->box, chip);
  return view;
}

static char *
describe_transform (const FlgTransform *transform)
{
  if (g_str_equal (transform->argument, FLG_PATTERN_ROOT))
    return g_strdup (_ ("Hide ROOT"));
  return g_strdup_printf (_ ("Hide %s"), transform->argument);
}

static void
flg_chips_tree_changed (FlgPane *pane, FlgTree *tree)
{
  FlgChips *self = FLG_CHIPS (pane);
  const FlgView *view = tree->view;
  g_autofree char *share = flg_weight_format_share (tree->forest->weight, tree->metric->total);
  g_autofree char *total = flg_weight_format (tree->metric, tree->metric->total);
  /* Translators: as in "Showing 31.4% of 104 s". */
  g_autofree char *text = g_strdup_printf (_ ("Showing %s of %s"), share, total);
  GtkWidget *old;

  while ((old = gtk_widget_get_first_child (GTK_WIDGET (self->box))) != NULL)
    gtk_box_remove (self->box, old);

  if (view->idle == FLG_HIDE)
    add_chip (self, _ ("Hide idle time"))->idle = FLG_SHOW;
  if (view->native == FLG_HIDE)
    add_chip (self, _ ("Hide C frames"))->native = FLG_SHOW;
  for (guint i = 0; i < view->transforms->len; i++)
    {
      g_autofree char *description =
          describe_transform (&g_array_index (view->transforms, FlgTransform, i));

      g_array_remove_index (add_chip (self, description)->transforms, i);
    }

  gtk_label_set_text (self->share, text);
  gtk_widget_set_visible (GTK_WIDGET (self),
                          gtk_widget_get_first_child (GTK_WIDGET (self->box)) != NULL);
}

static void
flg_chips_class_init (FlgChipsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  FLG_PANE_CLASS (klass)->tree_changed = flg_chips_tree_changed;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/flameglass/Flameglass/flg-chips.ui");
  gtk_widget_class_bind_template_child (widget_class, FlgChips, box);
  gtk_widget_class_bind_template_child (widget_class, FlgChips, share);
}

static void
flg_chips_init (FlgChips *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
