#include "config.h"

#include "flg-chips.h"

#include <glib/gi18n.h>

#include "flg-caption.h"
#include "flg-pattern.h"
#include "flg-prose.h"
#include "flg-signature.h"
#include "flg-weight.h"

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

static char *
describe_transform (const FlgTransform *transform)
{
  const char *argument = transform->argument;
  g_autofree char *what = flg_pattern_describe (argument);

  switch (transform->kind)
    {
    case FLG_TRANSFORM_HIDE:
      if (g_str_equal (argument, FLG_PATTERN_ROOT))
        return g_strdup (_ ("Time outside inference hidden"));
      return g_strdup_printf (_ ("Hidden: %s"), what);
    case FLG_TRANSFORM_SHOW:
      return g_strdup_printf (_ ("Show only %s"), what);
    case FLG_TRANSFORM_FOCUS:
      return g_strdup_printf (_ ("Focus on %s"), what);
    case FLG_TRANSFORM_IGNORE:
      return g_strdup_printf (_ ("Ignore %s"), what);
    case FLG_TRANSFORM_ROOT_AT:
      return g_strdup_printf (_ ("Cut off callers of %s"), what);
    case FLG_TRANSFORM_COLLAPSE:
      return g_strdup (g_str_equal (argument, "direct") ? _ ("Direct recursion collapsed")
                                                        : _ ("Cycles collapsed"));
    case FLG_TRANSFORM_MIN:
      return g_strdup_printf (_ ("Frames under %s folded"), argument);
    case FLG_TRANSFORM_ONLY_MINE:
      return g_strdup (_ ("Only my code"));
    default:
      return g_strdup_printf (_ ("Preset: %s"), argument);
    }
}

static FlgView *add_filter_chip (FlgChips *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

static FlgView *
add_filter_chip (FlgChips *self, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  return add_chip (self, text);
}

static char *
describe_moment (const FlgProfile *profile, gint64 time)
{
  if (profile->clock == FLG_CLOCK_TICKS)
    return flg_weight_format_share (time - profile->start_time,
                                    profile->end_time - profile->start_time);
  return flg_weight_format (&(FlgMetric){ .unit = FLG_UNIT_NANOSECONDS },
                            time - profile->start_time);
}

static FlgView *
add_threads_chip (FlgChips *self, const FlgTree *tree)
{
  const FlgProfile *profile = tree->profile;
  const FlgThread *thread = NULL;
  guint n_chosen = 0;

  for (guint i = 0; i < profile->n_threads; i++)
    if (tree->forest->filter.threads[i] && n_chosen++ == 0)
      thread = &profile->threads[i];
  if (n_chosen == 1)
    return add_filter_chip (
        self, _ ("Thread: %s"),
        flg_profile_get_string (profile, thread->name != 0 ? thread->name : thread->id));
  return add_filter_chip (self,
                          ngettext ("%u of %u thread", "%u of %u threads", profile->n_threads),
                          n_chosen, profile->n_threads);
}

static void
add_filter_chips (FlgChips *self, const FlgTree *tree)
{
  const FlgFilter *filter = &tree->forest->filter;
  const FlgView *view = tree->view;

  if (filter->threads != NULL)
    g_clear_pointer (&add_threads_chip (self, tree)->threads, g_free);
  if (filter->tasks != NULL)
    g_clear_pointer (&add_filter_chip (self, _ ("Tasks: %s"), view->tasks)->tasks, g_free);
  for (guint i = 0; i < view->labels->len; i++)
    g_ptr_array_remove_index (add_chip (self, g_ptr_array_index (view->labels, i))->labels, i);
  if (filter->has_range)
    {
      g_autofree char *from = describe_moment (tree->profile, filter->from);
      g_autofree char *to = describe_moment (tree->profile, filter->to);

      g_clear_pointer (&add_filter_chip (self, _ ("From %s to %s"), from, to)->range, g_free);
    }

  /* In a file with both recordings, these concern only the samples. */
  if (flg_forest_has_entrances (tree->forest) || tree->metric->kind == FLG_METRIC_LOAD)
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
      describe_transform (&g_array_index (resolved->transforms, FlgTransform, index));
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

/* ROOT is the rest of the inference timer. No loading and no phase lies under it. */
static gboolean
is_moot (const FlgTree *tree, const FlgTransform *transform)
{
  return (tree->metric->kind == FLG_METRIC_LOAD
          || flg_wait_find_phase (tree->profile->wait, tree->forest->metric_index) != FLG_N_PHASES)
         && transform->kind == FLG_TRANSFORM_HIDE
         && g_str_equal (transform->argument, FLG_PATTERN_ROOT);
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
  g_autofree char *outside = flg_caption_describe_outside_mine (tree->forest);
  g_autofree char *both = g_strjoin (FLG_CAPTION_SEPARATOR, text, outside, NULL);
  GtkWidget *old;

  while ((old = gtk_widget_get_first_child (GTK_WIDGET (self->box))) != NULL)
    gtk_box_remove (self->box, old);

  add_filter_chips (self, tree);
  for (guint i = 0; i < view->transforms->len; i++)
    if (!is_moot (tree, &g_array_index (view->transforms, FlgTransform, i)))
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
