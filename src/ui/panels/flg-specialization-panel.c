/* Explains the specializations of the selection, or of what the document's search matches,
 * whichever changed last. */

#include "config.h"

#include <glib/gi18n.h>

#include "flg-finding-text.h"
#include "flg-frame-table.h"
#include "flg-histogram-plot.h"
#include "flg-job.h"
#include "flg-panels.h"
#include "flg-prose.h"
#include "flg-signature-list.h"
#include "flg-signature.h"
#include "flg-specialization-report.h"
#include "flg-specialization-text.h"
#include "flg-style.h"
#include "flg-weight.h"

#define FLG_TYPE_SPECIALIZATION_PANEL (flg_specialization_panel_get_type ())
G_DECLARE_FINAL_TYPE (FlgSpecializationPanel, flg_specialization_panel, FLG, SPECIALIZATION_PANEL,
                      FlgPane)

#define MAX_LISTED_ARGUMENTS 32
#define MAX_TYPE_CHARS 90
#define MIN_PART_HEIGHT 70
#define PLOT_FONT_SIZE 0.8

/* What a report is of: a search, or else whatever equals a frame at a level. */
typedef struct
{
  FlgTable *table;
  FlgSearch *search;
  FlgId frame;
  FlgLevel level;
} Subject;

struct _FlgSpecializationPanel
{
  FlgPane parent_instance;

  GtkStack *stack;
  GtkStackPage *histogram_page;
  GtkLabel *heading, *finding, *arguments;
  GtkDrawingArea *histogram;
  FlgSignatureList *signatures;

  gboolean follows_search;
  FlgJob job;
  FlgSpecializationReport *report;
  FlgLevel level; /* of the selection that was reported on */
  FlgId key;
};

G_DEFINE_FINAL_TYPE (FlgSpecializationPanel, flg_specialization_panel, FLG_TYPE_PANE)

static void
subject_free (gpointer data)
{
  Subject *subject = data;

  flg_table_unref (subject->table);
  g_clear_pointer (&subject->search, flg_search_unref);
  g_free (subject);
}

/* As flg_signatures_choose(), for the very specializations that the graph lights up. */
static FlgId *
choose_found (const FlgProfile *profile, const FlgSearch *search)
{
  FlgId *sets = g_new (FlgId, profile->n_frames);

  for (FlgId frame = 0; frame < profile->n_frames; frame++)
    sets[frame] = flg_search_finds (search, frame, FLG_LEVEL_SPECIALIZATION) ? 0 : FLG_NONE;
  return sets;
}

static gpointer
report_on_subject (gpointer data, GCancellable *cancellable, GError **error)
{
  const Subject *subject = data;
  const FlgProfile *profile = subject->table->forest->profile;
  g_autofree FlgId *chosen = subject->search != NULL
                                 ? choose_found (profile, subject->search)
                                 : flg_signatures_choose (profile, subject->frame, subject->level);
  g_autoptr (GArray) sets = flg_signatures_group (subject->table, chosen, 1);

  return flg_specialization_report_new (subject->table, &g_array_index (sets, FlgSignatures, 0));
}

static void append_markup (GString *markup, const char *format, ...) G_GNUC_PRINTF (2, 3);

static void
append_markup (GString *markup, const char *format, ...)
{
  g_autofree char *escaped = NULL;
  va_list arguments;

  va_start (arguments, format);
  escaped = g_markup_vprintf_escaped (format, arguments);
  va_end (arguments);
  g_string_append (markup, escaped);
}

static void
show_arguments (FlgSpecializationPanel *self)
{
  g_autoptr (GString) markup = g_string_new (NULL);
  const FlgArgument *most_varied = flg_specialization_report_get_most_varied (self->report);
  guint n_unlisted = 0;

  for (guint i = 0; i < self->report->arguments->len; i++)
    {
      const FlgArgument *argument = &g_array_index (self->report->arguments, FlgArgument, i);
      g_autofree char *whole = NULL;
      g_autofree char *variety = NULL;

      if (i >= MAX_LISTED_ARGUMENTS && argument != most_varied)
        {
          n_unlisted++;
          continue;
        }
      whole = flg_argument_describe_variety (argument);
      variety = flg_prose_fit (whole);
      append_markup (markup, "%s<b>%s</b>", i > 0 ? "\n\n" : "", variety);
      for (guint rank = 0; rank < MIN (argument->n_types, FLG_N_COMMONEST); rank++)
        {
          g_autofree char *count = flg_weight_format_count (argument->commonest[rank].count);
          g_autofree char *type = flg_signature_shorten (
              flg_type_count_get_title (&argument->commonest[rank]), MAX_TYPE_CHARS);

          append_markup (markup, "\n<span alpha=\"60%%\">%s ×</span> %s", count, type);
        }
    }
  if (n_unlisted > 0)
    append_markup (
        g_string_append (markup, "\n\n"),
        ngettext ("%u more argument is not listed", "%u more arguments are not listed", n_unlisted),
        n_unlisted);
  flg_prose_set_markup (self->arguments, markup->str);
}

/* Returns NULL unless all the signatures are of one method, since advice is about a definition. */
static char *
dup_advice (FlgSpecializationPanel *self)
{
  const FlgFindings *findings = flg_document_get_findings (flg_pane_get_document (self));
  const GArray *signatures = self->report->signatures.list;
  const FlgSaving *saving = NULL;

  if (findings == NULL || findings->profile != self->report->table->forest->profile)
    return NULL;
  for (guint i = 0; i < signatures->len; i++)
    {
      const FlgRow *row = g_array_index (signatures, FlgSignature, i).row;
      const FlgSaving *own = row != NULL ? flg_findings_get_saving (findings, row->frame) : NULL;

      if (own == NULL || (saving != NULL && own != saving))
        return NULL;
      saving = own;
    }
  return saving != NULL ? flg_saving_describe (saving, findings) : NULL;
}

static void
show_finding (FlgSpecializationPanel *self)
{
  const FlgArgument *most = flg_specialization_report_get_most_varied (self->report);
  g_autofree char *variety = most != NULL ? flg_argument_describe_variety (most) : NULL;
  g_autofree char *advice = most != NULL ? dup_advice (self) : NULL;
  g_autofree char *text = g_strjoin (". ", variety, advice, NULL);

  flg_prose_set_text (self->finding, text);
  gtk_widget_set_visible (GTK_WIDGET (self->finding), most != NULL);
}

static void
show_report (FlgSpecializationPanel *self, FlgSpecializationReport *report)
{
  g_autofree char *cost = NULL, *base_cost = NULL, *heading = NULL;

  g_clear_pointer (&self->report, flg_specialization_report_unref);
  self->report = report != NULL ? flg_specialization_report_ref (report) : NULL;
  flg_signature_list_set_report (self->signatures, report);
  if (report == NULL || flg_signatures_count_compared (&report->signatures) == 0)
    {
      gtk_stack_set_visible_child_name (self->stack, report == NULL ? "unselected" : "plain");
      return;
    }

  cost = flg_specialization_report_describe_cost (report);
  base_cost = flg_specialization_report_describe_base (report);
  heading = g_strjoin ("\n", cost, base_cost, NULL);
  flg_prose_set_text (self->heading, heading);
  gtk_stack_page_set_visible (self->histogram_page,
                              report->is_timed && report->signatures.list->len > 0);
  gtk_widget_queue_draw (GTK_WIDGET (self->histogram));
  show_finding (self);
  show_arguments (self);
  gtk_stack_set_visible_child_name (self->stack, "report");
}

static void
on_studied (gpointer self, gpointer subject, gpointer report, const GError *error)
{
  show_report (self, report);
}

/* A report formats every signature, so none is made for a panel that nobody sees. */
static void
update (FlgSpecializationPanel *self)
{
  static const FlgJobKind kind = { report_on_subject, on_studied, subject_free,
                                   (GDestroyNotify) flg_specialization_report_unref };
  FlgDocument *document = flg_pane_get_document (self);
  const FlgSelection *selection = flg_document_get_selection (document);
  FlgTable *table = flg_document_get_table (document, FLG_LEVEL_SPECIALIZATION);
  FlgLevel level = MAX (selection->level, FLG_LEVEL_METHOD);
  FlgSearch *search = table != NULL ? flg_pane_get_search (self, table->forest->profile) : NULL;
  gboolean by_search = search != NULL && (self->follows_search || selection->frame == FLG_NONE);
  FlgId key = FLG_NONE;
  Subject *subject;

  if (table == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self))
      || (!by_search && selection->frame == FLG_NONE))
    {
      flg_job_cancel (&self->job);
      show_report (self, NULL);
      return;
    }

  if (!by_search)
    key = table->forest->profile->keys[level].of_frame[selection->frame];
  if (!by_search && key == self->key && level == self->level && self->report != NULL
      && self->report->table == table)
    return;

  self->key = key;
  self->level = level;
  subject = g_new (Subject, 1);
  *subject = (Subject){ flg_table_ref (table), by_search ? flg_search_ref (search) : NULL,
                        selection->frame, level };
  flg_job_start (&self->job, &kind, self, subject);
}

static void
flg_specialization_panel_selection_changed (FlgPane *pane, const FlgSelection *selection)
{
  FlgSpecializationPanel *self = FLG_SPECIALIZATION_PANEL (pane);
  gboolean is_current =
      self->report != NULL && self->report->table->forest == flg_pane_get_tree (self)->forest;

  /* Choosing one of the listed signatures must not replace the list. */
  if (is_current && gtk_widget_get_focus_child (GTK_WIDGET (self)) != NULL
      && selection->frame != FLG_NONE && selection->node == FLG_NONE
      && selection->level == FLG_LEVEL_SPECIALIZATION)
    return;

  self->follows_search = FALSE;
  update (self);
}

static void
flg_specialization_panel_findings_changed (FlgPane *pane, FlgFindings *findings)
{
  if (FLG_SPECIALIZATION_PANEL (pane)->report != NULL)
    show_finding (FLG_SPECIALIZATION_PANEL (pane));
}

static void
flg_specialization_panel_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (flg_specialization_panel_parent_class)->map (widget);

  update (FLG_SPECIALIZATION_PANEL (widget));
}

static void
draw_histogram (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  FlgSpecializationPanel *self = data;
  g_autoptr (FlgPen) pen = flg_style_new_pen (GTK_WIDGET (area), PLOT_FONT_SIZE);

  if (self->report != NULL)
    flg_histogram_paint (cr, pen, &self->report->histogram, self->report->table->forest->metric,
                         width, height);
}

static void
flg_specialization_panel_search_changed (FlgPane *pane)
{
  FLG_SPECIALIZATION_PANEL (pane)->follows_search = TRUE;
  update (FLG_SPECIALIZATION_PANEL (pane));
}

static void
flg_specialization_panel_dispose (GObject *object)
{
  FlgSpecializationPanel *self = FLG_SPECIALIZATION_PANEL (object);

  flg_job_cancel (&self->job);
  g_clear_pointer (&self->report, flg_specialization_report_unref);

  G_OBJECT_CLASS (flg_specialization_panel_parent_class)->dispose (object);
}

static void
flg_specialization_panel_describe_state (FlgPane *pane, JsonObject *state)
{
  const FlgSpecializationReport *report = FLG_SPECIALIZATION_PANEL (pane)->report;
  const FlgArgument *varying =
      report != NULL ? flg_specialization_report_get_most_varied (report) : NULL;

  json_object_set_int_member (state, "signatures",
                              report != NULL ? report->signatures.list->len : 0);
  json_object_set_string_member (
      state, "specialization_advice",
      report != NULL ? gtk_label_get_text (FLG_SPECIALIZATION_PANEL (pane)->finding) : NULL);
  json_object_set_int_member (state, "varying", varying != NULL ? (gint64) varying->position : -1);
}

static void
flg_specialization_panel_class_init (FlgSpecializationPanelClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = flg_specialization_panel_dispose;
  widget_class->map = flg_specialization_panel_map;
  FLG_PANE_CLASS (klass)->describe_state = flg_specialization_panel_describe_state;
  FLG_PANE_CLASS (klass)->findings_changed = flg_specialization_panel_findings_changed;
  FLG_PANE_CLASS (klass)->search_changed = flg_specialization_panel_search_changed;
  FLG_PANE_CLASS (klass)->selection_changed = flg_specialization_panel_selection_changed;

  g_type_ensure (FLG_TYPE_SIGNATURE_LIST);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/org/flameglass/Flameglass/flg-specialization-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, FlgSpecializationPanel, arguments);
  gtk_widget_class_bind_template_child (widget_class, FlgSpecializationPanel, finding);
  gtk_widget_class_bind_template_child (widget_class, FlgSpecializationPanel, heading);
  gtk_widget_class_bind_template_child (widget_class, FlgSpecializationPanel, histogram);
  gtk_widget_class_bind_template_child (widget_class, FlgSpecializationPanel, histogram_page);
  gtk_widget_class_bind_template_child (widget_class, FlgSpecializationPanel, signatures);
  gtk_widget_class_bind_template_child (widget_class, FlgSpecializationPanel, stack);
}

static void
flg_specialization_panel_init (FlgSpecializationPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_object_bind_property (self, "document", self->signatures, "document", G_BINDING_DEFAULT);
  gtk_drawing_area_set_draw_func (self->histogram, draw_histogram, self, NULL);
  flg_style_watch (self->histogram, G_CALLBACK (gtk_widget_queue_draw));
}

static gboolean
has_signatures (const FlgTree *tree)
{
  return tree->profile->has_signatures && tree->metric->kind != FLG_METRIC_LOAD;
}

static GtkWidget *
create (FlgDocument *document, GSettings *settings)
{
  GtkWidget *methods =
      g_object_new (FLG_TYPE_FRAME_TABLE, "name", "specializations", "by-specializations", TRUE,
                    "document", document, "height-request", MIN_PART_HEIGHT, NULL);
  GtkWidget *report = g_object_new (FLG_TYPE_SPECIALIZATION_PANEL, "name", "specialization_panel",
                                    "document", document, "height-request", MIN_PART_HEIGHT, NULL);

  return g_object_new (GTK_TYPE_PANED, "orientation", GTK_ORIENTATION_VERTICAL, "start-child",
                       methods, "end-child", report, "shrink-start-child", FALSE,
                       "shrink-end-child", FALSE, NULL);
}

const FlgPanel flg_panel_specializations = {
  .name = "specializations",
  .title = N_ ("Specializations"),
  .icon_name = "edit-copy-symbolic",
  .create = create,
  .has_content = has_signatures,
};
