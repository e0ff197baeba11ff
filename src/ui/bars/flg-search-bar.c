#include "config.h"

#include "flg-search-bar.h"

#include <glib/gi18n.h>

#include "flg-job.h"
#include "flg-menu.h"
#include "flg-pattern.h"
#include "flg-weight.h"

struct _FlgSearchBar
{
  FlgPane parent_instance;

  GtkSearchBar *bar;
  GtkEditable *entry;
  GtkToggleButton *regex_button;
  GtkMenuButton *apply_button;
  GtkLabel *status;

  FlgFlameGraph *graph;
  FlgJob job;
  FlgMatches *matches;
  int waiting_step; /* asked for before the matches came */
};

G_DEFINE_FINAL_TYPE (FlgSearchBar, flg_search_bar, FLG_TYPE_PANE)

enum
{
  PROP_ACTIVE = 1,
  PROP_PATTERN,
};

typedef struct
{
  FlgTree *tree;
  char *pattern;
} Query;

static void
query_free (gpointer data)
{
  Query *query = data;

  g_object_unref (query->tree);
  g_free (query->pattern);
  g_free (query);
}

static char *
describe_matches (const FlgMatches *matches, FlgId selected)
{
  guint index = flg_ids_bisect (matches->nodes, matches->n_nodes, selected);
  g_autofree char *count = flg_weight_format_count (matches->n_nodes);
  g_autofree char *position = flg_weight_format_count (index + 1);
  g_autofree char *share = flg_weight_format_share (matches->weight, matches->tree->forest->weight);

  if (matches->n_nodes == 0)
    return g_strdup (_ ("No matches"));
  if (index < matches->n_nodes && matches->nodes[index] == selected)
    /* Translators: as in "3 of 42, 11.2% of the total". */
    return g_strdup_printf (_ ("%s of %s, %s of the total"), position, count, share);
  return g_strdup_printf (
      ngettext ("%s match, %s of the total", "%s matches, %s of the total", matches->n_nodes),
      count, share);
}

static void
flg_search_bar_selection_changed (FlgPane *pane, const FlgSelection *selection)
{
  FlgSearchBar *self = FLG_SEARCH_BAR (pane);
  g_autofree char *text =
      self->matches != NULL ? describe_matches (self->matches, selection->node) : NULL;

  if (text != NULL)
    gtk_label_set_text (self->status, text);
}

static void
show_result (FlgSearchBar *self, FlgMatches *matches, const GError *error)
{
  g_clear_pointer (&self->matches, flg_matches_unref);
  self->matches = matches != NULL ? flg_matches_ref (matches) : NULL;
  flg_flame_graph_set_matches (self->graph, matches);
  gtk_widget_set_sensitive (GTK_WIDGET (self->apply_button),
                            matches != NULL && matches->n_nodes > 0);

  gtk_label_set_text (self->status, error != NULL ? error->message : "");
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->status), error != NULL ? error->message : NULL);
  (error != NULL ? gtk_widget_add_css_class
                 : gtk_widget_remove_css_class) (GTK_WIDGET (self->entry), "error");
  flg_search_bar_selection_changed (FLG_PANE (self),
                                    flg_document_get_selection (flg_pane_get_document (self)));
}

static gpointer
find (gpointer data, GCancellable *cancellable, GError **error)
{
  Query *query = data;

  return flg_matches_new_for_pattern (query->tree, query->pattern, cancellable, error);
}

static void
on_found (gpointer owner, gpointer query, gpointer matches, const GError *error)
{
  FlgSearchBar *self = owner;
  g_autoptr (GMenuModel) menu = flg_menu_new_transforms (((Query *) query)->pattern, TRUE);

  gtk_menu_button_set_menu_model (self->apply_button, menu);
  show_result (self, matches, error);
  if (self->waiting_step != 0)
    flg_search_bar_step (self, self->waiting_step);
}

static char *
dup_pattern (FlgSearchBar *self)
{
  const char *text = gtk_editable_get_text (self->entry);

  if (*text == '\0')
    return NULL;
  return gtk_toggle_button_get_active (self->regex_button) ? g_strdup (text)
                                                           : flg_pattern_for_text (text);
}

static void
search (FlgSearchBar *self)
{
  static const FlgJobKind kind = { find, on_found, query_free, (GDestroyNotify) flg_matches_unref };
  FlgTree *tree = flg_pane_get_tree (self);
  Query *query;

  self->waiting_step = 0;
  if (tree == NULL)
    return;
  if (*gtk_editable_get_text (self->entry) == '\0')
    {
      flg_job_cancel (&self->job);
      show_result (self, NULL, NULL);
      return;
    }

  query = g_new (Query, 1);
  *query = (Query){ g_object_ref (tree), dup_pattern (self) };
  flg_job_start (&self->job, &kind, self, query);
}

static void
flg_search_bar_tree_changed (FlgPane *pane, FlgTree *tree)
{
  show_result (FLG_SEARCH_BAR (pane), NULL, NULL);
  search (FLG_SEARCH_BAR (pane));
}

void
flg_search_bar_step (FlgSearchBar *self, int direction)
{
  FlgDocument *document = flg_pane_get_document (self);
  FlgId selected = flg_document_get_selection (document)->node;
  const FlgMatches *matches = self->matches;
  guint index;

  self->waiting_step = flg_job_is_running (&self->job) ? direction : 0;
  if (self->waiting_step != 0 || matches == NULL || matches->n_nodes == 0)
    return;

  if (direction > 0)
    index =
        selected == FLG_NONE ? 0 : flg_ids_bisect (matches->nodes, matches->n_nodes, selected + 1);
  else
    index = flg_ids_bisect (matches->nodes, matches->n_nodes, selected) + matches->n_nodes - 1;
  selected = matches->nodes[index % matches->n_nodes];
  flg_document_select_node (document, selected);
  flg_flame_graph_reveal (self->graph, selected);
}

void
flg_search_bar_start (FlgSearchBar *self)
{
  gtk_search_bar_set_search_mode (self->bar, TRUE);
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
  gtk_editable_select_region (self->entry, 0, -1);
}

const FlgMatches *
flg_search_bar_get_matches (FlgSearchBar *self)
{
  return self->matches;
}

void
flg_search_bar_set_graph (FlgSearchBar *self, FlgFlameGraph *graph)
{
  g_set_object (&self->graph, graph);
}

static void
on_pattern_changed (FlgSearchBar *self)
{
  search (self);
  g_object_notify (G_OBJECT (self), "pattern");
}

static void
on_activate (FlgSearchBar *self)
{
  flg_search_bar_step (self, 1);
}

static void
on_mode_changed (FlgSearchBar *self)
{
  if (!gtk_search_bar_get_search_mode (self->bar))
    gtk_widget_grab_focus (GTK_WIDGET (self->graph));
  g_object_notify (G_OBJECT (self), "active");
}

static void
flg_search_bar_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  if (id == PROP_PATTERN)
    g_value_take_string (value, dup_pattern (FLG_SEARCH_BAR (object)));
  else
    g_value_set_boolean (value, gtk_search_bar_get_search_mode (FLG_SEARCH_BAR (object)->bar));
}

static void
flg_search_bar_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  gtk_search_bar_set_search_mode (FLG_SEARCH_BAR (object)->bar, g_value_get_boolean (value));
}

static void
flg_search_bar_dispose (GObject *object)
{
  FlgSearchBar *self = FLG_SEARCH_BAR (object);

  flg_job_cancel (&self->job);
  g_clear_pointer (&self->matches, flg_matches_unref);

  G_OBJECT_CLASS (flg_search_bar_parent_class)->dispose (object);

  g_clear_object (&self->graph);
}

static void
flg_search_bar_class_init (FlgSearchBarClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = flg_search_bar_dispose;
  object_class->get_property = flg_search_bar_get_property;
  object_class->set_property = flg_search_bar_set_property;
  FLG_PANE_CLASS (klass)->tree_changed = flg_search_bar_tree_changed;
  FLG_PANE_CLASS (klass)->selection_changed = flg_search_bar_selection_changed;

  g_object_class_install_property (
      object_class, PROP_ACTIVE,
      g_param_spec_boolean ("active", NULL, NULL, FALSE,
                            G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS));
  g_object_class_install_property (
      object_class, PROP_PATTERN,
      g_param_spec_string ("pattern", NULL, NULL, NULL, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS));

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/flameglass/Flameglass/flg-search-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, FlgSearchBar, apply_button);
  gtk_widget_class_bind_template_child (widget_class, FlgSearchBar, bar);
  gtk_widget_class_bind_template_child (widget_class, FlgSearchBar, entry);
  gtk_widget_class_bind_template_child (widget_class, FlgSearchBar, regex_button);
  gtk_widget_class_bind_template_child (widget_class, FlgSearchBar, status);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
  gtk_widget_class_bind_template_callback (widget_class, on_mode_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_pattern_changed);
}

static void
flg_search_bar_init (FlgSearchBar *self)
{
  GtkWidget *revealer;

  gtk_widget_init_template (GTK_WIDGET (self));

  /* A sliding entry gets no keys before its first frame, so quick typing would be lost. */
  revealer = gtk_widget_get_first_child (GTK_WIDGET (self->bar));
  if (GTK_IS_REVEALER (revealer))
    gtk_revealer_set_transition_duration (GTK_REVEALER (revealer), 0);
  gtk_search_bar_connect_entry (self->bar, self->entry);
}
