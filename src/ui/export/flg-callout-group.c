#include "config.h"

#include "flg-callout-group.h"

#include <glib/gi18n.h>

#include "flg-box-name.h"
#include "flg-callout.h"
#include "flg-caption.h"
#include "flg-finding-text.h"
#include "flg-job.h"
#include "flg-prose.h"

#define MAX_FINDINGS 8
#define MAX_NAME_CHARS 60

/* What a row stands for: an Entry, or a Target. */
#define ROW_DATA "flg-callout"

typedef struct
{
  char *name; /* of the frame */
  FlgCallout callout;
} Entry;

/* What a callout could point at: a finding, or else a node, or else a frame at a level. */
typedef struct
{
  FlgTree *tree;
  FlgFindings *findings;
  guint index;
  FlgId node, frame;
  FlgLevel level;
} Target;

struct _FlgCalloutGroup
{
  AdwPreferencesGroup parent_instance;

  AdwExpanderRow *offers;
  GPtrArray *entries;
  FlgJob job;
};

G_DEFINE_FINAL_TYPE (FlgCalloutGroup, flg_callout_group, ADW_TYPE_PREFERENCES_GROUP)

static void
entry_clear (gpointer data)
{
  Entry *self = data;

  g_free (self->name);
  flg_callout_clear (&self->callout);
}

static void
entry_release (gpointer self)
{
  g_atomic_rc_box_release_full (self, entry_clear);
}

GPtrArray *
flg_callout_entries_new (void)
{
  return g_ptr_array_new_with_free_func (entry_release);
}

void
flg_callout_entries_apply (const GPtrArray *list, FlgImageOptions *options)
{
  for (guint i = 0; i < list->len; i++)
    {
      const Entry *entry = g_ptr_array_index (list, i);
      g_autofree char *argument = flg_callout_print (&entry->callout);

      flg_image_options_add_callout (options, argument);
    }
}

static Target *
target_copy (const Target *self)
{
  g_object_ref (self->tree);
  if (self->findings != NULL)
    flg_findings_ref (self->findings);
  return g_memdup2 (self, sizeof *self);
}

static void
target_free (gpointer data)
{
  Target *self = data;

  g_object_unref (self->tree);
  g_clear_pointer (&self->findings, flg_findings_unref);
  g_free (self);
}

static char *
dup_finding_title (const Target *self)
{
  return flg_finding_dup_title (flg_findings_get (self->findings, self->index), self->findings);
}

static char *
dup_name (const FlgTree *tree, FlgId frame, FlgLevel level)
{
  g_auto (FlgBoxName) name = flg_box_name_make (tree->profile, frame, level);

  return g_steal_pointer (&name.brief);
}

static FlgId
find_node (const Target *self)
{
  g_autoptr (FlgMatches) matches = NULL;
  g_autofree guint8 *stacks = NULL;

  if (self->node != FLG_NONE)
    return self->node;
  if (self->findings != NULL)
    stacks =
        flg_findings_mark_stacks (self->findings, flg_findings_get (self->findings, self->index));
  matches = stacks != NULL ? flg_matches_new_for_stacks (self->tree, stacks)
                           : flg_matches_new_for_frame (self->tree, self->frame, self->level);
  return flg_matches_get_widest (matches);
}

static gpointer
make_entry (gpointer input, GCancellable *cancellable, GError **error)
{
  const Target *target = input;
  FlgTree *tree = target->tree;
  FlgId node = find_node (target);
  g_autofree char *text = target->findings != NULL ? dup_finding_title (target) : NULL;
  g_autofree char *argument = NULL;
  Entry *entry;

  if (node == FLG_NONE)
    {
      flg_fail (error, FLG_ERROR_USAGE, _ ("This view of the graph has no frame to point at"));
      return NULL;
    }

  argument = flg_callout_print_for_node (tree, node, text);
  entry = g_atomic_rc_box_new0 (Entry);
  entry->name = dup_name (tree, tree->frame[node], tree->level);
  if (!flg_callout_parse (&entry->callout, argument, error))
    g_clear_pointer (&entry, entry_release);
  return entry;
}

static void
on_edited (FlgCalloutGroup *self, GtkEditable *row)
{
  Entry *entry = g_object_get_data (G_OBJECT (row), ROW_DATA);

  g_free (entry->callout.text);
  entry->callout.text = g_strdup (gtk_editable_get_text (row));
  g_signal_emit_by_name (self, "changed");
}

static void
on_remove (FlgCalloutGroup *self, GtkWidget *button)
{
  GtkWidget *row = gtk_widget_get_ancestor (button, ADW_TYPE_ENTRY_ROW);

  gtk_widget_child_focus (GTK_WIDGET (self->offers), GTK_DIR_TAB_FORWARD);
  g_ptr_array_remove (self->entries, g_object_get_data (G_OBJECT (row), ROW_DATA));
  adw_preferences_group_remove (ADW_PREFERENCES_GROUP (self), row);
  g_signal_emit_by_name (self, "changed");
}

static GtkWidget *
add_entry_row (FlgCalloutGroup *self, Entry *entry)
{
  g_autofree char *name = flg_caption_shorten (entry->name, MAX_NAME_CHARS);
  /* Translators: %s is the name of a frame */
  g_autofree char *title = g_markup_printf_escaped (_ ("Note on %s"), name);
  GtkWidget *row =
      g_object_new (ADW_TYPE_ENTRY_ROW, "title", title, "activates-default", TRUE, "text",
                    entry->callout.text != NULL ? entry->callout.text : "", NULL);
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "icon-name", "user-trash-symbolic", "valign", GTK_ALIGN_CENTER,
                    "has-frame", FALSE, "tooltip-text", _ ("Remove Callout"), NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Remove Callout"), -1);
  g_object_set_data (G_OBJECT (row), ROW_DATA, entry);
  g_signal_connect_swapped (row, "changed", G_CALLBACK (on_edited), self);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_remove), self);
  adw_entry_row_add_suffix (ADW_ENTRY_ROW (row), button);
  adw_preferences_group_add (ADW_PREFERENCES_GROUP (self), row);
  return row;
}

static void
on_entry_made (gpointer owner, gpointer target, gpointer entry, const GError *error)
{
  FlgCalloutGroup *self = owner;

  if (entry == NULL)
    {
      g_signal_emit_by_name (self, "failed", error->message);
      return;
    }

  g_ptr_array_add (self->entries, g_atomic_rc_box_acquire (entry));
  gtk_widget_grab_focus (add_entry_row (self, entry));
  adw_expander_row_set_expanded (self->offers, FALSE);
  g_signal_emit_by_name (self, "changed");
}

static void
on_offer_taken (FlgCalloutGroup *self, GObject *row)
{
  static const FlgJobKind kind = { make_entry, on_entry_made, target_free, entry_release };

  flg_job_start (&self->job, &kind, self, target_copy (g_object_get_data (row, ROW_DATA)));
}

static void
offer (FlgCalloutGroup *self, const Target *target, const char *title, const char *detail)
{
  g_autofree char *fitted = flg_prose_fit (detail);
  g_autofree char *markup = g_markup_escape_text (fitted, -1);
  GtkWidget *row =
      g_object_new (ADW_TYPE_ACTION_ROW, "title", title, "subtitle", markup, "subtitle-lines", 3,
                    "activatable", TRUE, "receives-default", TRUE, NULL);

  adw_action_row_add_suffix (ADW_ACTION_ROW (row),
                             gtk_image_new_from_icon_name ("list-add-symbolic"));
  g_object_set_data_full (G_OBJECT (row), ROW_DATA, target_copy (target), target_free);
  g_signal_connect_swapped (row, "activated", G_CALLBACK (on_offer_taken), self);
  adw_expander_row_add_row (self->offers, row);
}

static gboolean
offer_selection (FlgCalloutGroup *self, FlgTree *tree, const FlgSelection *selection)
{
  g_autofree char *name = NULL;

  if (selection->frame == FLG_NONE)
    return FALSE;

  name = dup_name (tree, selection->frame, selection->level);
  offer (self,
         &(Target){ .tree = tree,
                    .node = selection->node,
                    .frame = selection->frame,
                    .level = selection->level },
         _ ("Selected Frame"), name);
  return TRUE;
}

static gboolean
offer_findings (FlgCalloutGroup *self, FlgTree *tree, FlgDocument *document)
{
  FlgFindings *findings = flg_document_get_findings (document);
  guint n_offered = 0;

  for (guint i = 0; findings != NULL && i < findings->list->len && n_offered < MAX_FINDINGS; i++)
    {
      const FlgFinding *finding = flg_findings_get (findings, i);
      Target target = { .tree = tree, .findings = findings, .index = i, .node = FLG_NONE };
      g_autofree char *title = NULL;

      if (!flg_document_measures_finding (document, finding))
        continue;
      title = dup_finding_title (&target);
      offer (self, &target, flg_finding_kind_get_title (finding->kind), title);
      n_offered++;
    }
  return n_offered > 0;
}

void
flg_callout_group_fill (FlgCalloutGroup *self, GPtrArray *list, FlgDocument *document)
{
  FlgTree *tree = flg_document_get_tree (document);
  gboolean has_selection = offer_selection (self, tree, flg_document_get_selection (document));
  gboolean has_findings = offer_findings (self, tree, document);

  gtk_widget_set_sensitive (GTK_WIDGET (self->offers), has_selection || has_findings);
  adw_expander_row_set_subtitle (
      self->offers, has_selection  ? _ ("A note shows the name and value unless you write one")
                    : has_findings ? _ ("Choose a finding, or first select a frame in the graph")
                                   : _ ("First select a frame in the graph"));

  self->entries = g_ptr_array_ref (list);
  for (guint i = 0; i < list->len; i++)
    add_entry_row (self, g_ptr_array_index (list, i));
}

static void
flg_callout_group_dispose (GObject *object)
{
  FlgCalloutGroup *self = FLG_CALLOUT_GROUP (object);

  flg_job_cancel (&self->job);

  G_OBJECT_CLASS (flg_callout_group_parent_class)->dispose (object);

  g_clear_pointer (&self->entries, g_ptr_array_unref);
}

static void
flg_callout_group_class_init (FlgCalloutGroupClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = flg_callout_group_dispose;

  g_signal_new ("changed", FLG_TYPE_CALLOUT_GROUP, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
  g_signal_new ("failed", FLG_TYPE_CALLOUT_GROUP, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
flg_callout_group_init (FlgCalloutGroup *self)
{
  self->offers = g_object_new (ADW_TYPE_EXPANDER_ROW, "title", _ ("Po_int at a Frame"),
                               "use-underline", TRUE, NULL);
  adw_preferences_group_set_title (ADW_PREFERENCES_GROUP (self), _ ("Callouts"));
  adw_preferences_group_add (ADW_PREFERENCES_GROUP (self), GTK_WIDGET (self->offers));
}
