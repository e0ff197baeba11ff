#include "flg-pane.h"

typedef struct
{
  FlgDocument *document;
} FlgPanePrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (FlgPane, flg_pane, ADW_TYPE_BIN)

enum
{
  PROP_DOCUMENT = 1,
};

FlgDocument *
flg_pane_get_document (gpointer self)
{
  FlgPanePrivate *priv = flg_pane_get_instance_private (FLG_PANE (self));

  return priv->document;
}

FlgTree *
flg_pane_get_tree (gpointer self)
{
  FlgDocument *document = flg_pane_get_document (self);

  return document != NULL ? flg_document_get_tree (document) : NULL;
}

FlgSearch *
flg_pane_get_search (gpointer self, const FlgProfile *profile)
{
  FlgSearch *search = flg_document_get_search (flg_pane_get_document (self));

  return search != NULL && search->matches->tree->profile == profile ? search : NULL;
}

void
flg_pane_reveal_selection (gpointer self)
{
  flg_document_reveal_selection (flg_pane_get_document (self));
}

void
flg_pane_add_transform (gpointer self, FlgTransformKind kind, const char *argument)
{
  g_autoptr (FlgView) view = flg_document_copy_view (flg_pane_get_document (self));

  flg_view_add_transform (view, kind, argument);
  flg_document_set_view (flg_pane_get_document (self), view);
}

void
flg_pane_set_available (gpointer self, gboolean available)
{
  GtkStack *stack = GTK_STACK (gtk_widget_get_parent (self));

  if (!available && gtk_stack_get_visible_child (stack) == self)
    gtk_stack_set_visible_child (stack, gtk_widget_get_first_child (GTK_WIDGET (stack)));
  gtk_stack_page_set_visible (gtk_stack_get_page (stack, self), available);
}

static void
on_tree_changed (FlgPane *self, FlgDocument *document)
{
  if (FLG_PANE_GET_CLASS (self)->tree_changed != NULL)
    FLG_PANE_GET_CLASS (self)->tree_changed (self, flg_document_get_tree (document));
}

static void
on_selection_changed (FlgPane *self, FlgDocument *document)
{
  if (FLG_PANE_GET_CLASS (self)->selection_changed != NULL)
    FLG_PANE_GET_CLASS (self)->selection_changed (self, flg_document_get_selection (document));
}

static void
on_matches_changed (FlgPane *self, FlgDocument *document)
{
  if (FLG_PANE_GET_CLASS (self)->matches_changed != NULL)
    FLG_PANE_GET_CLASS (self)->matches_changed (self, flg_document_get_selection (document));
}

static void
on_findings_changed (FlgPane *self, FlgDocument *document)
{
  if (FLG_PANE_GET_CLASS (self)->findings_changed != NULL)
    FLG_PANE_GET_CLASS (self)->findings_changed (self, flg_document_get_findings (document));
}

void
flg_pane_catch_up (GtkWidget *widget)
{
  g_autoptr (GPtrArray) widgets = g_ptr_array_new ();
  g_autoptr (GPtrArray) panes = g_ptr_array_new ();

  g_ptr_array_add (widgets, widget);
  for (guint i = 0; i < widgets->len; i++)
    {
      if (FLG_IS_PANE (widgets->pdata[i]) && flg_pane_get_tree (widgets->pdata[i]) != NULL)
        g_ptr_array_add (panes, widgets->pdata[i]);
      for (GtkWidget *child = gtk_widget_get_first_child (widgets->pdata[i]); child != NULL;
           child = gtk_widget_get_next_sibling (child))
        g_ptr_array_add (widgets, child);
    }

  for (guint i = 0; i < panes->len; i++)
    on_tree_changed (panes->pdata[i], flg_pane_get_document (panes->pdata[i]));
  for (guint i = 0; i < panes->len; i++)
    {
      FlgDocument *document = flg_pane_get_document (panes->pdata[i]);

      on_selection_changed (panes->pdata[i], document);
      if (flg_document_get_findings (document) != NULL)
        on_findings_changed (panes->pdata[i], document);
    }
}

static void
on_search_changed (FlgPane *self)
{
  if (FLG_PANE_GET_CLASS (self)->search_changed != NULL)
    FLG_PANE_GET_CLASS (self)->search_changed (self);
}

static void
flg_pane_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  FlgPanePrivate *priv = flg_pane_get_instance_private (FLG_PANE (object));

  g_return_if_fail (id == PROP_DOCUMENT && priv->document == NULL);

  priv->document = g_value_dup_object (value);
  g_signal_connect_object (priv->document, "tree-changed", G_CALLBACK (on_tree_changed), object,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (priv->document, "findings-changed", G_CALLBACK (on_findings_changed),
                           object, G_CONNECT_SWAPPED);
  g_signal_connect_object (priv->document, "matches-changed", G_CALLBACK (on_matches_changed),
                           object, G_CONNECT_SWAPPED);
  g_signal_connect_object (priv->document, "notify::search", G_CALLBACK (on_search_changed), object,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (priv->document, "selection-changed", G_CALLBACK (on_selection_changed),
                           object, G_CONNECT_SWAPPED);
}

static void
flg_pane_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_object (value, flg_pane_get_document (object));
}

static void
flg_pane_dispose (GObject *object)
{
  FlgPanePrivate *priv = flg_pane_get_instance_private (FLG_PANE (object));

  G_OBJECT_CLASS (flg_pane_parent_class)->dispose (object);

  g_clear_object (&priv->document);
}

static void
flg_pane_class_init (FlgPaneClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->dispose = flg_pane_dispose;
  object_class->get_property = flg_pane_get_property;
  object_class->set_property = flg_pane_set_property;

  g_object_class_install_property (
      object_class, PROP_DOCUMENT,
      g_param_spec_object ("document", NULL, NULL, FLG_TYPE_DOCUMENT,
                           G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));
}

static void
flg_pane_init (FlgPane *self)
{
}
