#include "config.h"

#include "flg-chips.h"

#include <glib/gi18n.h>

#include "flg-caption.h"
#include "flg-prose.h"
#include "flg-signature.h"
#include "flg-view-text.h"

#define MAX_CHIP_CHARS 40
#define MAX_HINT_CHARS 400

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
  FlgView *view = flg_document_copy_view (flg_pane_get_document (self));
  g_autofree char *whole = flg_signature_fold (text, MAX_HINT_CHARS);
  g_autofree char *hint = g_strdup_printf (_ ("Remove “%s”"), whole);
  GtkWidget *content = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);
  g_autofree char *shown = flg_signature_shorten (text, MAX_CHIP_CHARS);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", shown, "single-line-mode", TRUE, NULL);
  GtkWidget *chip = g_object_new (GTK_TYPE_BUTTON, "child", content, NULL);

  flg_prose_set_tooltip (chip, hint);
  gtk_box_append (GTK_BOX (content), label);
  gtk_box_append (GTK_BOX (content), gtk_image_new_from_icon_name ("window-close-symbolic"));
  gtk_widget_set_name (chip, "chip");
  gtk_widget_add_css_class (chip, "chip");
  gtk_accessible_update_property (GTK_ACCESSIBLE (chip), GTK_ACCESSIBLE_PROPERTY_LABEL, hint, -1);
  g_object_set_data_full (G_OBJECT (chip), "view", view, (GDestroyNotify) flg_view_free);
  g_signal_connect_swapped (chip, "clicked", G_CALLBACK (on_chip_clicked), self);
  g_object_set_data_full (G_OBJECT (chip), "text", g_steal_pointer (&shown), g_free);
  gtk_box_append (self->box, chip);
  return view;
}

static FlgView *
add_filter_chip (FlgChips *self, const FlgTree *tree, char *(*describe) (const FlgForest *) )
{
  g_autofree char *text = describe (tree->forest);

  return add_chip (self, text);
}

static void
add_filter_chips (FlgChips *self, const FlgTree *tree)
{
  const FlgFilter *filter = &tree->forest->filter;
  const FlgView *view = tree->view;

  if (filter->threads != NULL)
    g_clear_pointer (&add_filter_chip (self, tree, flg_view_text_threads)->threads, g_free);
  if (filter->tasks != NULL)
    g_clear_pointer (&add_filter_chip (self, tree, flg_view_text_tasks)->tasks, g_free);
  for (guint i = 0; i < view->labels->len; i++)
    g_ptr_array_remove_index (add_chip (self, g_ptr_array_index (view->labels, i))->labels, i);
  if (filter->has_range)
    g_clear_pointer (&add_filter_chip (self, tree, flg_view_text_range)->range, g_free);

  if (!flg_view_text_mentions_idle_and_native (tree->forest))
    return;
  if (view->idle == FLG_HIDE)
    add_chip (self, _ ("Idle time hidden"))->idle = FLG_SHOW;
  if (view->native == FLG_HIDE)
    add_chip (self, _ ("C frames hidden"))->native = FLG_SHOW;
}

/* The transforms that the file gets by default come first, and only a raw view goes without them.
 */
static void
add_transform_chip (FlgChips *self, const FlgView *resolved, guint index)
{
  g_autofree char *text =
      flg_view_text_transform (&g_array_index (resolved->transforms, FlgTransform, index));
  FlgView *view = add_chip (self, text);
  guint n_defaults = resolved->transforms->len - view->transforms->len;

  if (index >= n_defaults)
    {
      g_array_remove_index (view->transforms, index - n_defaults);
      return;
    }

  view->raw = TRUE;
  view->idle = resolved->idle;
  view->native = resolved->native;
  g_array_set_size (view->transforms, 0);
  for (guint i = 0; i < resolved->transforms->len; i++)
    if (i != index)
      {
        const FlgTransform *kept = &g_array_index (resolved->transforms, FlgTransform, i);

        flg_view_add_transform (view, kept->kind, kept->argument);
      }
}

static void
flg_chips_tree_changed (FlgPane *pane, FlgTree *tree)
{
  FlgChips *self = FLG_CHIPS (pane);
  const FlgView *view = tree->view;
  g_autofree char *text = flg_view_text_share (tree->forest);
  g_autofree char *outside = flg_caption_describe_outside_mine (tree->forest);
  g_autofree char *both = g_strjoin (FLG_CAPTION_SEPARATOR, text, outside, NULL);
  GtkWidget *old;

  while ((old = gtk_widget_get_first_child (GTK_WIDGET (self->box))) != NULL)
    gtk_box_remove (self->box, old);

  add_filter_chips (self, tree);
  for (guint i = 0; i < view->transforms->len; i++)
    if (flg_view_text_mentions_transform (tree->forest,
                                          &g_array_index (view->transforms, FlgTransform, i)))
      add_transform_chip (self, view, i);

  gtk_label_set_text (self->share, both);
  gtk_widget_set_visible (GTK_WIDGET (self),
                          gtk_widget_get_first_child (GTK_WIDGET (self->box)) != NULL);
}

static void
flg_chips_describe_state (FlgPane *pane, JsonObject *state)
{
  JsonArray *texts = json_array_new ();

  for (GtkWidget *chip = gtk_widget_get_first_child (GTK_WIDGET (FLG_CHIPS (pane)->box));
       chip != NULL; chip = gtk_widget_get_next_sibling (chip))
    json_array_add_string_element (texts, g_object_get_data (G_OBJECT (chip), "text"));
  json_object_set_array_member (state, "chips", texts);
}

static void
flg_chips_class_init (FlgChipsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  FLG_PANE_CLASS (klass)->describe_state = flg_chips_describe_state;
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
