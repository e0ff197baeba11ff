/* Copies an export to the clipboard: as a picture, Markdown, a description or a command. */

#include "config.h"

#include <glib/gi18n.h>

#include "flg-combine.h"
#include "flg-export.h"
#include "flg-picture.h"
#include "flg-url.h"
#include "flg-view-options.h"

#define UNQUOTED G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_./:,+"

static gboolean
resolves_to (const FlgView *view, const FlgProfile *profile, const FlgView *goal)
{
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (FlgView) resolved = flg_view_resolve (view, profile, warnings, NULL);

  return resolved != NULL && flg_view_options_equal (resolved, goal);
}

/* The file's own transforms come first, if they are still there. */
static FlgView *
drop_default_transforms (const FlgView *goal, const FlgProfile *profile)
{
  g_autoptr (FlgView) view = flg_view_copy (goal);

  view->raw = FALSE;
  while (!resolves_to (view, profile, goal))
    {
      if (view->transforms->len == 0)
        return flg_view_copy (goal);
      g_array_remove_index (view->transforms, 0);
    }
  return g_steal_pointer (&view);
}

static FlgView *
drop_defaults (const FlgView *goal, const FlgProfile *profile)
{
  FlgView *view = drop_default_transforms (goal, profile);
  int *choices[] = { &view->level,  &view->order, &view->idle,
                     &view->native, &view->gaps,  &view->lanes };
  g_autofree char *metric = g_steal_pointer (&view->metric);

  if (!resolves_to (view, profile, goal))
    view->metric = g_steal_pointer (&metric);
  for (guint i = 0; i < G_N_ELEMENTS (choices); i++)
    {
      int choice = *choices[i];

      *choices[i] = FLG_AUTO;
      if (!resolves_to (view, profile, goal))
        *choices[i] = choice;
    }
  return view;
}

/* Only --raw or --metric keeps a file with two columns from being compared with itself. */
static gboolean
has_uncompared_columns (FlgProfile *profile)
{
  g_autoptr (FlgProfile) compared =
      profile->base == NULL ? flg_combine_compare_within (profile, NULL) : NULL;

  return compared != NULL && compared != profile;
}

static GStrv
print_view (const FlgExport *self)
{
  FlgProfile *profile = self->tree->profile;
  g_autoptr (FlgView) goal = flg_view_copy (self->tree->view);
  g_autoptr (FlgView) view = NULL;

  if (flg_export_is_whole (self))
    return g_new0 (char *, 1);

  goal->is_for_report =
      (self->exporter->kind & (FLG_EXPORTER_PROFILE | FLG_EXPORTER_MARKDOWN)) != 0;
  if (self->closes_gaps)
    goal->gaps = FLG_HIDE;
  view = has_uncompared_columns (profile) ? flg_view_copy (goal) : drop_defaults (goal, profile);
  /* Unless told, the command takes a zoom for a stretch of the clock. */
  if (flg_export_takes (self, "--zoom") && self->options->zoom != NULL
      && goal->order == FLG_ORDER_TIME && goal->gaps == FLG_NARROW)
    view->gaps = FLG_NARROW;
  /* With no option at all, it would save the whole profile. */
  if (self->exporter->flags & FLG_EXPORTER_HOLDS_ALL && view->metric == NULL)
    view->metric = g_strdup (flg_profile_get_string (profile, self->tree->metric->name));
  return flg_view_options_print (view);
}

static void
append_word (GString *line, const char *word)
{
  gboolean is_plain = *word != '\0' && word[strspn (word, UNQUOTED)] == '\0';
  g_autofree char *quoted = is_plain ? g_strdup (word) : g_shell_quote (word);

  g_string_append_c (line, ' ');
  g_string_append (line, quoted);
}

static void
append_words (GString *line, GStrv words)
{
  for (; *words != NULL; words++)
    append_word (line, *words);
}

/* The clipboard holds only UTF-8, so other bytes are spelled in octal. */
static void
append_bytes (GString *line, const char *bytes)
{
  g_string_append (line, " $'");
  for (; *bytes != '\0'; bytes++)
    g_string_append_printf (line, strchr (UNQUOTED, *bytes) ? "%c" : "\\%03o", (guchar) *bytes);
  g_string_append_c (line, '\'');
}

static void
append_file (GString *line, GFile *file)
{
  const char *path = g_file_peek_path (file);
  g_autofree char *uri = g_file_get_uri (file);

  if (path == NULL || flg_url_has_scheme (uri))
    append_word (line, uri);
  else if (g_utf8_validate (path, -1, NULL))
    append_word (line, path);
  else
    append_bytes (line, path);
}

/* A short shell command that writes the same bytes. */
static char *
format_command (const FlgExport *self)
{
  GString *line = g_string_new ("flameglass-cli export");
  g_auto (GStrv) view = print_view (self);
  g_auto (GStrv) image = flg_image_options_print (self->options, self->exporter->takes);
  g_autofree char *name = flg_export_suggest_name (self);

  append_file (line, self->input);
  if (self->base != NULL && self->exporter->kind != FLG_EXPORTER_PROFILE)
    {
      append_word (line, "--base");
      append_file (line, self->base);
    }
  append_words (line, view);
  append_words (line, image);
  append_word (line, "-o");
  append_word (line, name);
  return g_string_free (line, FALSE);
}

typedef struct
{
  FlgExport *export;
  FlgExportAction action;
  FlgExportDoneFunc done;
  GdkContentProvider *content; /* for the clipboard */
} Request;

static void
request_free (gpointer data)
{
  Request *self = data;

  flg_export_free (self->export);
  g_clear_object (&self->content);
  g_free (self);
}

static char *
offer_text (Request *request, char *text, const char *message)
{
  request->content = gdk_content_provider_new_typed (G_TYPE_STRING, text);
  g_free (text);
  return g_strdup (message);
}

static char *
offer_markdown (Request *request, GCancellable *cancellable, GError **error)
{
  const FlgExport *export = request->export;
  char *text = flg_picture_format_markdown (export->tree, export->options, cancellable, error);

  return text != NULL ? offer_text (request, text, _ ("Markdown copied")) : NULL;
}

static char *
offer_image (Request *request, GCancellable *cancellable, GError **error)
{
  g_autoptr (FlgImage) image = flg_export_draw (request->export, FLG_IMAGE_PNG, cancellable, error);

  if (image == NULL)
    return NULL;
  if (request->action == FLG_EXPORT_COPY_DESCRIPTION)
    return offer_text (request, g_strdup (image->description), _ ("Alt text copied"));
  request->content = gdk_content_provider_new_for_bytes ("image/png", image->bytes);
  return g_strdup (_ ("Image copied"));
}

static gpointer
run (gpointer data, GCancellable *cancellable, GError **error)
{
  Request *request = data;

  switch (request->action)
    {
    case FLG_EXPORT_COPY_TABLE:
      return offer_markdown (request, cancellable, error);
    case FLG_EXPORT_COPY_COMMAND:
      return offer_text (request, format_command (request->export), _ ("Command copied"));
    case FLG_EXPORT_COPY_IMAGE:
    case FLG_EXPORT_COPY_DESCRIPTION:
    default:
      return offer_image (request, cancellable, error);
    }
}

static void
on_done (gpointer owner, gpointer input, gpointer message, const GError *error)
{
  Request *request = input;

  if (request->content != NULL)
    gdk_clipboard_set_content (gtk_widget_get_clipboard (owner), request->content);
  request->done (owner, message, error);
}

void
flg_export_start (FlgExport *self, FlgExportAction action, FlgJob *job, GtkWidget *owner,
                  FlgExportDoneFunc done)
{
  static const FlgJobKind kind = { run, on_done, request_free, g_free };
  Request *request = g_new (Request, 1);

  *request = (Request){ self, action, done };
  flg_job_start (job, &kind, owner, request);
}
