/* The source file of the selection, with the weight of each line. */

#include "config.h"

#include <glib/gi18n.h>

#include "flg-compat.h"
#include "flg-finder.h"
#include "flg-job.h"
#include "flg-line-gutter.h"
#include "flg-lines.h"
#include "flg-panels.h"
#include "flg-prose.h"
#include "flg-source-request.h"
#include "flg-source-text.h"

typedef struct
{
  char *path, *text;
  guint line; /* 0 if unknown */
  FlgLines *lines;
  gboolean is_newer; /* than the profile */
} FlgSourceFile;

#define FLG_TYPE_SOURCE_PAGE (flg_source_page_get_type ())
G_DECLARE_FINAL_TYPE (FlgSourcePage, flg_source_page, FLG, SOURCE_PAGE, FlgPane)

/* How far down the view the selected line comes to lie. */
#define LINE_ALIGNMENT 0.3

/* The key of the page on its window, while a file chooser is open for it. */
#define LOCATING "flg-locating-page"

static const struct
{
  FlgColumn column;
  const char *title, *compared_title; /* NULL where it does not show */
} figures[] = {
  { FLG_COLUMN_SELF, N_ ("Self"), NULL },
  { FLG_COLUMN_TOTAL_BEFORE, NULL, N_ ("Before") },
  { FLG_COLUMN_TOTAL, N_ ("Total"), N_ ("After") },
  { FLG_COLUMN_TOTAL_CHANGE, NULL, N_ ("Δ Total") },
};

#define N_FIGURES G_N_ELEMENTS (figures)

struct _FlgSourcePage
{
  FlgPane parent_instance;

  GtkStack *stack;
  GtkLabel *message, *path_label;
  GtkWidget *locate_button, *mismatch;
  GtkBox *titles;
  GtkSourceView *source_view;
  GtkSourceBuffer *buffer;
  GtkTextTag *line_tag;
  FlgLineGutter *gutters[N_FIGURES];
  GtkLabel *gutter_titles[N_FIGURES];

  GSettings *settings;
  FlgJob job;
  guint scroll_tick, scroll_idle;
  FlgSourceFile *source;
  char *recorded; /* the profile's name for the file, found or not */
};

G_DEFINE_FINAL_TYPE (FlgSourcePage, flg_source_page, FLG_TYPE_PANE)

static void
source_clear (gpointer data)
{
  FlgSourceFile *source = data;

  g_free (source->path);
  g_free (source->text);
  flg_lines_unref (source->lines);
}

static void
source_unref (gpointer source)
{
  g_atomic_rc_box_release_full (source, source_clear);
}

static gpointer
load_source (gpointer data, GCancellable *cancellable, GError **error)
{
  FlgSourceRequest *request = data;
  g_autofree char *path = flg_source_request_run (request, cancellable, error);
  guint n_lines = 0;
  char *text = path != NULL ? flg_source_text_read (path, &n_lines, cancellable, error) : NULL;
  FlgSourceFile *source;

  if (text == NULL)
    return NULL;

  source = g_atomic_rc_box_new (FlgSourceFile);
  *source = (FlgSourceFile){ g_steal_pointer (&path), text, request->place.line,
                             flg_lines_new (request->forest, request->place.file, n_lines) };
  source->is_newer = flg_source_request_is_outdated (request, source->path);
  return source;
}

static void
show_figures (FlgSourcePage *self, FlgLines *lines)
{
  for (guint i = 0; i < N_FIGURES; i++)
    {
      const char *title =
          lines != NULL && lines->base_lines != NULL ? figures[i].compared_title : figures[i].title;

      flg_line_gutter_set_lines (self->gutters[i], title != NULL ? lines : NULL);
      gtk_widget_set_visible (GTK_WIDGET (self->gutters[i]), title != NULL);
      gtk_widget_set_visible (GTK_WIDGET (self->gutter_titles[i]), title != NULL);
      if (title != NULL)
        gtk_label_set_text (self->gutter_titles[i], _ (title));
    }
}

static void
show_message (FlgSourcePage *self, const char *message, const char *recorded)
{
  g_clear_pointer (&self->source, source_unref);
  show_figures (self, NULL);
  g_free (self->recorded);
  self->recorded = g_strdup (recorded);

  flg_prose_set_text (self->message, message);
  gtk_widget_set_visible (self->locate_button, recorded != NULL);
  gtk_stack_set_visible_child_name (self->stack, "message");
}

static void
show_text (FlgSourcePage *self, const FlgSourceFile *source)
{
  GtkSourceLanguage *language = gtk_source_language_manager_guess_language (
      gtk_source_language_manager_get_default (), source->path, NULL);

  gtk_text_buffer_set_text (GTK_TEXT_BUFFER (self->buffer), "", 0);
  gtk_source_buffer_set_language (self->buffer, language);
  gtk_text_buffer_set_text (GTK_TEXT_BUFFER (self->buffer), source->text, -1);
}

static void
measure_cursor_line (FlgSourcePage *self, int *y, int *height)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (self->buffer);
  GtkTextIter cursor;

  gtk_text_buffer_get_iter_at_mark (buffer, &cursor, gtk_text_buffer_get_insert (buffer));
  gtk_text_view_get_line_yrange (GTK_TEXT_VIEW (self->source_view), &cursor, y, height);
}

static gboolean
shows_line (FlgSourcePage *self)
{
  GdkRectangle visible;
  int y, height;

  measure_cursor_line (self, &y, &height);
  gtk_text_view_get_visible_rect (GTK_TEXT_VIEW (self->source_view), &visible);
  return self->scroll_tick == 0 && self->scroll_idle == 0 && y >= visible.y
         && y + height <= visible.y + visible.height;
}

static gboolean
scroll_to_cursor (gpointer data)
{
  FlgSourcePage *self = data;
  GtkScrollable *view = GTK_SCROLLABLE (self->source_view);
  GtkAdjustment *vertical = gtk_scrollable_get_vadjustment (view);
  int y, height;

  self->scroll_idle = 0;
  measure_cursor_line (self, &y, &height);
  gtk_adjustment_set_value (vertical, y - LINE_ALIGNMENT * gtk_adjustment_get_page_size (vertical));
  gtk_adjustment_set_value (gtk_scrollable_get_hadjustment (view), 0);
  return G_SOURCE_REMOVE;
}

/* GTK's own scrolling falls short in a new text. A line has its place only once the view has a size
 * and has measured the lines above, which it does when idle. */
static gboolean
on_next_frame (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  FlgSourcePage *self = FLG_SOURCE_PAGE (widget);

  self->scroll_tick = 0;
  g_clear_handle_id (&self->scroll_idle, g_source_remove);
  self->scroll_idle =
      g_idle_add_full (GTK_TEXT_VIEW_PRIORITY_VALIDATE + 1, scroll_to_cursor, self, NULL);
  return G_SOURCE_REMOVE;
}

static void
show_line (FlgSourcePage *self, guint line)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (self->buffer);
  GtkTextIter start, end;

  gtk_text_buffer_get_bounds (buffer, &start, &end);
  gtk_text_buffer_remove_tag (buffer, self->line_tag, &start, &end);
  if (line > 0 && line <= self->source->lines->n_lines)
    {
      gtk_text_buffer_get_iter_at_line (buffer, &start, (int) line - 1);
      gtk_text_buffer_get_iter_at_line (buffer, &end, (int) line);
      gtk_text_buffer_apply_tag (buffer, self->line_tag, &start, &end);
    }
  gtk_text_buffer_place_cursor (buffer, &start);
  if (self->scroll_tick == 0)
    self->scroll_tick = gtk_widget_add_tick_callback (GTK_WIDGET (self), on_next_frame, NULL, NULL);
}

static void
on_loaded (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  FlgSourcePage *self = owner;
  const char *recorded = ((FlgSourceRequest *) input)->place.file;
  FlgSourceFile *source = result;
  g_autofree char *name = NULL;

  if (source == NULL)
    {
      show_message (self, error->message, recorded);
      return;
    }

  if (self->source == NULL || !g_str_equal (self->source->text, source->text))
    show_text (self, source);
  g_clear_pointer (&self->source, source_unref);
  self->source = g_atomic_rc_box_acquire (source);
  g_free (self->recorded);
  self->recorded = g_strdup (recorded);

  name = g_filename_display_name (source->path);
  flg_prose_set_text (self->path_label, name);
  flg_prose_set_tooltip (GTK_WIDGET (self->path_label), name);
  gtk_label_set_text (
      GTK_LABEL (self->mismatch),
      source->lines->overruns
          ? _ ("This file is shorter than the one that was profiled. Locate that, or record again.")
          : _ ("This file is newer than the profile, so lines may have moved. Record again."));
  gtk_widget_set_visible (self->mismatch, source->lines->overruns || source->is_newer);
  show_figures (self, source->lines);
  gtk_stack_set_visible_child_name (self->stack, "text");
  show_line (self, source->line);
}

static void
update (FlgSourcePage *self)
{
  static const FlgJobKind kind = { load_source, on_loaded, flg_source_request_free, source_unref };
  FlgDocument *document = flg_pane_get_document (self);

  flg_job_cancel (&self->job);
  if (flg_document_get_selection (document)->line == FLG_NONE
      || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    show_message (self, _ ("Select a frame to see its source."), NULL);
  else if (flg_document_request_lines (document))
    show_message (self, _ ("Finding source lines…"), NULL);
  else
    flg_job_start (&self->job, &kind, self, flg_source_request_new (document, self->settings));
}

static void
flg_source_page_selection_changed (FlgPane *pane, const FlgSelection *selection)
{
  update (FLG_SOURCE_PAGE (pane));
}

static void
on_located (GtkWindow *window, GFile *file)
{
  FlgSourcePage *self = g_object_get_data (G_OBJECT (window), LOCATING);
  g_autoptr (GVariant) mappings = g_settings_get_value (self->settings, "source-paths");

  if (self->recorded != NULL && g_file_peek_path (file) != NULL)
    g_settings_set_value (
        self->settings, "source-paths",
        flg_finder_add_mapping (mappings, self->recorded, g_file_peek_path (file)));
}

static void
locate (GtkWidget *widget, const char *action, GVariant *parameter)
{
  FlgSourcePage *self = FLG_SOURCE_PAGE (widget);
  GtkWindow *window = GTK_WINDOW (gtk_widget_get_root (widget));
  g_autofree char *name = g_path_get_basename (self->recorded);
  g_autofree char *title = g_strdup_printf (_ ("Locate “%s”"), name);

  g_object_set_data (G_OBJECT (window), LOCATING, self);
  flg_compat_choose_file (window, title, NULL, NULL, on_located);
}

static void
follow_style (FlgSourcePage *self)
{
  gboolean is_dark = adw_style_manager_get_dark (adw_style_manager_get_default ());

  gtk_source_buffer_set_style_scheme (
      self->buffer,
      gtk_source_style_scheme_manager_get_scheme (gtk_source_style_scheme_manager_get_default (),
                                                  is_dark ? "Adwaita-dark" : "Adwaita"));
}

static void
add_gutter (FlgSourcePage *self, guint index)
{
  g_autoptr (GtkSizeGroup) widths = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);
  FlgLineGutter *gutter = flg_line_gutter_new (figures[index].column);
  GtkWidget *title =
      g_object_new (GTK_TYPE_LABEL, "xalign", 1.0, "css-classes",
                    (const char *[]){ "caption-heading", "dim-label", "gutter-title", NULL }, NULL);

  gtk_source_gutter_insert (gtk_source_view_get_gutter (self->source_view, GTK_TEXT_WINDOW_LEFT),
                            GTK_SOURCE_GUTTER_RENDERER (gutter),
                            GTK_SOURCE_VIEW_GUTTER_POSITION_LINES - (int) (N_FIGURES - index));
  gtk_box_append (self->titles, title);
  gtk_size_group_add_widget (widths, GTK_WIDGET (gutter));
  gtk_size_group_add_widget (widths, title);
  self->gutters[index] = gutter;
  self->gutter_titles[index] = GTK_LABEL (title);
}

static void
flg_source_page_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (flg_source_page_parent_class)->map (widget);

  update (FLG_SOURCE_PAGE (widget));
}

static void
flg_source_page_dispose (GObject *object)
{
  FlgSourcePage *self = FLG_SOURCE_PAGE (object);

  flg_job_cancel (&self->job);
  g_clear_handle_id (&self->scroll_idle, g_source_remove);
  g_clear_object (&self->settings);
  g_clear_pointer (&self->source, source_unref);
  g_clear_pointer (&self->recorded, g_free);

  G_OBJECT_CLASS (flg_source_page_parent_class)->dispose (object);
}

static void
flg_source_page_describe_state (FlgPane *pane, JsonObject *state)
{
  FlgSourcePage *self = FLG_SOURCE_PAGE (pane);

  json_object_set_string_member (state, "source", self->source != NULL ? self->source->path : NULL);
  json_object_set_int_member (state, "source_line", self->source != NULL ? self->source->line : 0);
  json_object_set_boolean_member (state, "source_line_shows", shows_line (self));
}

static void
flg_source_page_class_init (FlgSourcePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = flg_source_page_dispose;
  widget_class->map = flg_source_page_map;
  FLG_PANE_CLASS (klass)->describe_state = flg_source_page_describe_state;
  FLG_PANE_CLASS (klass)->selection_changed = flg_source_page_selection_changed;

  gtk_widget_class_install_action (widget_class, "source.locate", NULL, locate);

  gtk_source_init ();
  g_type_ensure (GTK_SOURCE_TYPE_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/flameglass/Flameglass/flg-source-page.ui");
  gtk_widget_class_bind_template_child (widget_class, FlgSourcePage, locate_button);
  gtk_widget_class_bind_template_child (widget_class, FlgSourcePage, message);
  gtk_widget_class_bind_template_child (widget_class, FlgSourcePage, mismatch);
  gtk_widget_class_bind_template_child (widget_class, FlgSourcePage, path_label);
  gtk_widget_class_bind_template_child (widget_class, FlgSourcePage, source_view);
  gtk_widget_class_bind_template_child (widget_class, FlgSourcePage, stack);
  gtk_widget_class_bind_template_child (widget_class, FlgSourcePage, titles);
}

static void
flg_source_page_init (FlgSourcePage *self)
{
  GtkTextBuffer *buffer;

  gtk_widget_init_template (GTK_WIDGET (self));

  buffer = gtk_text_view_get_buffer (GTK_TEXT_VIEW (self->source_view));
  gtk_text_buffer_set_enable_undo (buffer, FALSE);
  self->buffer = GTK_SOURCE_BUFFER (buffer);
  gtk_source_buffer_set_highlight_matching_brackets (self->buffer, FALSE);
  self->line_tag = gtk_text_buffer_create_tag (buffer, NULL, "paragraph-background",
                                               "rgba(246, 211, 45, 0.25)", NULL);
  for (guint i = 0; i < N_FIGURES; i++)
    add_gutter (self, i);

  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (follow_style), self, G_CONNECT_SWAPPED);
  follow_style (self);
}

static GtkWidget *
create (FlgDocument *document, GSettings *settings)
{
  FlgSourcePage *self = g_object_new (FLG_TYPE_SOURCE_PAGE, "document", document, NULL);

  self->settings = g_object_ref (settings);
  g_signal_connect_object (settings, "changed::source-paths", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "failed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}

const FlgPanel flg_panel_source = {
  .name = "source",
  .title = N_ ("Source"),
  .icon_name = "text-x-generic-symbolic",
  .create = create,
};
