#include "config.h"

#include "flg-search-bar.h"

#include <glib/gi18n.h>

#include "flg-job.h"
#include "flg-menu.h"
#include "flg-pattern.h"
#include "flg-prose.h"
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
  FlgSearch *found; /* in the current tree */
  gboolean is_stepping;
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

/* It counts the rows that the Methods panel is left with. */
static char *
describe_rows (const FlgSearch *found, FlgLevel level)
{
  const FlgMatches *matches = found->matches;
  guint n_rows = found->n_keys[level];
  g_autofree char *count = flg_weight_format_count (n_rows);
  g_autofree char *share = flg_weight_format_share (matches->weight, matches->tree->forest->weight);

  if (n_rows == 0)
    return g_strdup (_ ("No matches"));
  switch (level)
    {
    case FLG_LEVEL_LINE:
      return g_strdup_printf (
          ngettext ("%s line, %s of the total", "%s lines, %s of the total", n_rows), count, share);
    case FLG_LEVEL_SPECIALIZATION:
      return g_strdup_printf (ngettext ("%s specialization, %s of the total",
                                        "%s specializations, %s of the total", n_rows),
                              count, share);
    case FLG_LEVEL_FUNCTION:
      return g_strdup_printf (
          ngettext ("%s function, %s of the total", "%s functions, %s of the total", n_rows), count,
          share);
    case FLG_LEVEL_MODULE:
      return g_strdup_printf (
          ngettext ("%s module, %s of the total", "%s modules, %s of the total", n_rows), count,
          share);
    default:
      return g_strdup_printf (
          ngettext ("%s method, %s of the total", "%s methods, %s of the total", n_rows), count,
          share);
    }
}

/* Returns NULL unless @node is a match. */
static char *
describe_step (const FlgMatches *matches, FlgId node)
{
  guint index = flg_ids_bisect (matches->nodes, matches->n_nodes, node);
  g_autofree char *count = flg_weight_format_count (matches->n_nodes);
  g_autofree char *position = flg_weight_format_count (index + 1);

  if (index == matches->n_nodes || matches->nodes[index] != node)
    return NULL;
  /* Translators: while stepping through the matches in the graph. */
  return g_strdup_printf (_ ("Box %s of %s"), position, count);
}

static void
flg_search_bar_selection_changed (FlgPane *pane, const FlgSelection *selection)
{
  FlgSearchBar *self = FLG_SEARCH_BAR (pane);
  g_autofree char *text = NULL;

  if (self->found == NULL)
    return;
  if (self->is_stepping)
    text = describe_step (self->found->matches, selection->node);
  if (text == NULL)
    text = describe_rows (self->found,
                          flg_document_get_main_table (flg_pane_get_document (self))->level);
  gtk_label_set_text (self->status, text);
}

static void
show_result (FlgSearchBar *self, FlgSearch *found, const GError *error)
{
  FlgMatches *matches = found != NULL ? found->matches : NULL;

  g_clear_pointer (&self->found, flg_search_unref);
  self->found = found != NULL ? flg_search_ref (found) : NULL;
  flg_flame_graph_set_matches (self->graph, matches);
  gtk_widget_set_sensitive (GTK_WIDGET (self->apply_button),
                            matches != NULL && matches->n_nodes > 0);

  flg_prose_set_text (self->status, error != NULL ? error->message : "");
  flg_prose_set_tooltip (GTK_WIDGET (self->status), error != NULL ? error->message : NULL);
  (error != NULL ? gtk_widget_add_css_class
                 : gtk_widget_remove_css_class) (GTK_WIDGET (self->entry), "error");
  flg_search_bar_selection_changed (FLG_PANE (self),
                                    flg_document_get_selection (flg_pane_get_document (self)));
}

static void
publish (FlgSearchBar *self)
{
  if (self->found != flg_document_get_search (flg_pane_get_document (self)))
    g_object_set (flg_pane_get_document (self), "search", self->found, NULL);
}

static gpointer
find (gpointer data, GCancellable *cancellable, GError **error)
{
  Query *query = data;

  return flg_search_new (query->tree, query->pattern, cancellable, error);
}

static void
on_found (gpointer owner, gpointer query, gpointer found, const GError *error)
{
  FlgSearchBar *self = owner;
  g_autoptr (GMenuModel) menu = flg_menu_new_transforms (((Query *) query)->pattern, TRUE);

  gtk_menu_button_set_menu_model (self->apply_button, menu);
  show_result (self, found, error);
  publish (self);
  if (self->waiting_step != 0)
    flg_search_bar_step (self, self->waiting_step);
}

static char *
dup_pattern (FlgSearchBar *self)
{
  const char *text = gtk_editable_get_text (self->entry);

  if (*text == '\0')
    return NULL;
  return flg_pattern_for_text (text, gtk_toggle_button_get_active (self->regex_button));
}

static void
search (FlgSearchBar *self)
{
  static const FlgJobKind kind = { find, on_found, query_free, (GDestroyNotify) flg_search_unref };
  FlgTree *tree = flg_pane_get_tree (self);
  Query *query;

  self->waiting_step = 0;
  if (tree == NULL)
    return;
  if (*gtk_editable_get_text (self->entry) == '\0')
    {
      flg_job_cancel (&self->job);
      show_result (self, NULL, NULL);
      publish (self);
      return;
    }

  query = g_new (Query, 1);
  *query = (Query){ g_object_ref (tree), dup_pattern (self) };
  flg_job_start (&self->job, &kind, self, query);
}

/* The panels keep the last search until the next is ready, or else they would blink. */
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
  const FlgMatches *matches = flg_search_bar_get_matches (self);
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
  self->is_stepping = TRUE;
  flg_document_select_node (document, selected);
  self->is_stepping = FALSE;
  flg_flame_graph_reveal (self->graph, selected);
}

/* GTK lays out even a closed bar, so it is hidden until it is first used. */
static void
set_active (FlgSearchBar *self, gboolean is_active)
{
  if (is_active)
    gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  gtk_search_bar_set_search_mode (self->bar, is_active);
}

void
flg_search_bar_start (FlgSearchBar *self)
{
  set_active (self, TRUE);
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
  gtk_editable_select_region (self->entry, 0, -1);
}

const FlgMatches *
flg_search_bar_get_matches (FlgSearchBar *self)
{
  return self->found != NULL ? self->found->matches : NULL;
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
    gtk_widget_activate_action (GTK_WIDGET (self), "win.focus-graph", NULL);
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
  set_active (FLG_SEARCH_BAR (object), g_value_get_boolean (value));
}

static void
flg_search_bar_describe_state (FlgPane *pane, JsonObject *state)
{
  json_object_set_string_member (state, "search_status",
                                 gtk_label_get_text (FLG_SEARCH_BAR (pane)->status));
}

static void
flg_search_bar_dispose (GObject *object)
{
  FlgSearchBar *self = FLG_SEARCH_BAR (object);

  flg_job_cancel (&self->job);
  g_clear_pointer (&self->found, flg_search_unref);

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
  FLG_PANE_CLASS (klass)->describe_state = flg_search_bar_describe_state;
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
