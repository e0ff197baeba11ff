/* All about the selection, as text that can be copied. */

#include "config.h"

#include <glib/gi18n.h>

#include "flg-facts.h"
#include "flg-label.h"
#include "flg-panels.h"
#include "flg-prose.h"
#include "flg-signature.h"
#include "flg-weight.h"

#define FLG_TYPE_DETAILS (flg_details_get_type ())
G_DECLARE_FINAL_TYPE (FlgDetails, flg_details, FLG, DETAILS, FlgPane)

#define MAX_HEADING_CHARS 70
#define MAX_PATH_FRAMES 40
#define MAX_PATH_NAME_CHARS 60

struct _FlgDetails
{
  FlgPane parent_instance;

  GtkStack *stack;
  GtkWidget *content;
  GtkLabel *name, *figures, *facts;
  GString *text; /* all of it, for the clipboard */
};

G_DEFINE_FINAL_TYPE (FlgDetails, flg_details, FLG_TYPE_PANE)

static char *
describe_path (const FlgTree *tree, FlgId node)
{
  GString *path = g_string_new (NULL);

  for (guint n_frames = 0; node != FLG_NONE; node = tree->parent[node], n_frames++)
    {
      g_autofree char *name = flg_signature_fold (
          flg_label_get_short (tree->profile, tree->frame[node], tree->level), MAX_PATH_NAME_CHARS);

      if (n_frames > 0)
        g_string_prepend (path, " › ");
      g_string_prepend (path, n_frames < MAX_PATH_FRAMES ? name : "…");
      if (n_frames == MAX_PATH_FRAMES)
        break;
    }
  return g_string_free (path, FALSE);
}

static GArray *
list_facts (FlgDetails *self, const FlgSelection *selection)
{
  FlgTree *tree = flg_pane_get_tree (self);
  FlgTable *table = flg_document_get_table (flg_pane_get_document (self), selection->level);
  GArray *facts;
  FlgFact last;

  if (selection->node != FLG_NONE)
    {
      facts = flg_facts_list (tree, selection->node);
      last = (FlgFact){ _ ("Path"), describe_path (tree, selection->node) };
    }
  else
    {
      FlgId row = flg_table_find_frame (table, selection->frame);

      /* A method of the file's other recording has no row, and weighs nothing here. */
      facts = flg_facts_list_row (table, row != FLG_NONE ? &table->rows[row]
                                                         : &(FlgRow){ selection->frame });
      if (selection->matches == NULL)
        return facts;
      last = (FlgFact){ _ ("Frames"), flg_weight_format_count (selection->matches->n_nodes) };
    }
  return g_array_append_val (facts, last);
}

/* Figures share a line; texts, which can be long, each get their own. */
static gboolean
is_figure (const FlgFact *fact)
{
  return g_ascii_isdigit (fact->value[fact->value[0] == '-' || fact->value[0] == '+']);
}

static void
append_fact (GString *markup, const char *separator, const FlgFact *fact)
{
  g_autofree char *value = flg_prose_fit (fact->value);
  g_autofree char *escaped = g_markup_printf_escaped (
      "<span alpha=\"60%%\" allow_breaks=\"false\">%s</span>\u00a0%s", fact->title, value);

  g_string_append_printf (markup, "%s%s", markup->len > 0 ? separator : "", escaped);
}

static void
flg_details_selection_changed (FlgPane *pane, const FlgSelection *selection)
{
  FlgDetails *self = FLG_DETAILS (pane);
  g_autoptr (GString) figures = g_string_new (NULL);
  g_autoptr (GString) texts = g_string_new (NULL);
  g_autoptr (GArray) facts = NULL;
  g_autofree char *name = NULL;
  g_autofree char *folded = NULL;

  gtk_stack_set_visible_child_name (self->stack,
                                    selection->frame != FLG_NONE ? "frame" : "unselected");
  if (selection->frame == FLG_NONE)
    return;

  name = flg_label_dup (flg_pane_get_tree (self)->profile, selection->frame, selection->level);
  folded = flg_signature_shorten (name, MAX_HEADING_CHARS);
  facts = list_facts (self, selection);
  g_string_assign (self->text, name);
  for (guint i = 0; i < facts->len; i++)
    {
      const FlgFact *fact = &g_array_index (facts, FlgFact, i);

      if (is_figure (fact))
        append_fact (figures, "    ", fact);
      else
        append_fact (texts, "\n", fact);
      g_string_append_printf (self->text, "\n%s\t%s", fact->title, fact->value);
    }

  if (!g_str_equal (folded, name))
    append_fact (texts, "\n", &(FlgFact){ _ ("Full name"), name });

  gtk_label_set_text (self->name, folded);
  gtk_label_set_markup (self->figures, figures->str);
  flg_prose_set_markup (self->facts, texts->str);
}

static void
on_copy (FlgDetails *self)
{
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self)), self->text->str);
}

static void
flg_details_finalize (GObject *object)
{
  g_string_free (FLG_DETAILS (object)->text, TRUE);

  G_OBJECT_CLASS (flg_details_parent_class)->finalize (object);
}

static void
flg_details_class_init (FlgDetailsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = flg_details_finalize;
  FLG_PANE_CLASS (klass)->selection_changed = flg_details_selection_changed;
  FLG_PANE_CLASS (klass)->matches_changed = flg_details_selection_changed;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/flameglass/Flameglass/flg-details.ui");
  gtk_widget_class_bind_template_child (widget_class, FlgDetails, content);
  gtk_widget_class_bind_template_child (widget_class, FlgDetails, facts);
  gtk_widget_class_bind_template_child (widget_class, FlgDetails, figures);
  gtk_widget_class_bind_template_child (widget_class, FlgDetails, name);
  gtk_widget_class_bind_template_child (widget_class, FlgDetails, stack);
  gtk_widget_class_bind_template_callback (widget_class, on_copy);
}

static void
flg_details_init (FlgDetails *self)
{
  self->text = g_string_new (NULL);
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_set_layout_manager (self->content, flg_prose_layout_new ());
}

static GtkWidget *
create (FlgDocument *document, GSettings *settings)
{
  return g_object_new (FLG_TYPE_DETAILS, "document", document, NULL);
}

const FlgPanel flg_panel_frame = {
  .name = "frame",
  .title = N_ ("Frame"),
  .icon_name = "dialog-information-symbolic",
  .create = create,
};
