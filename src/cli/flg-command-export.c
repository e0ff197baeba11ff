#include "config.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "flg-command.h"
#include "flg-exporter.h"
#include "flg-picture.h"
#include "flg-preset-suggestion.h"
#include "flg-progress.h"
#include "flg-terminal.h"
#include "flg-view-options.h"

static const FlgExporter *
choose_exporter (const char *path, const char *format, GError **error)
{
  g_auto (GStrv) names = flg_exporter_list_names (FLG_EXPORTER_ANY);
  g_autofree char *list = g_strjoinv (", ", names);
  g_autofree char *name = g_filename_display_name (path);
  const FlgExporter *exporter = flg_exporter_find_by_suffix (path, FLG_EXPORTER_ANY);

  if (format != NULL)
    return flg_options_parse_word ("--to", format, (const char *const *) names, error) >= 0
               ? flg_exporter_find_by_name (format, FLG_EXPORTER_ANY)
               : NULL;

  if (g_str_equal (path, "-"))
    flg_fail (error, FLG_ERROR_USAGE, _ ("For standard output, give --to one of: %s"), list);
  else if (exporter == NULL)
    flg_fail (error, FLG_ERROR_USAGE,
              _ ("%s: no known format has this suffix; change it, or give --to one of: %s"), name,
              list);
  return exporter;
}

static gboolean
check_options (const FlgExporter *exporter, FlgImageOptions *options, GError **error)
{
  if (exporter->kind == FLG_EXPORTER_MARKDOWN)
    return flg_image_options_check_for_markdown (options, error)
           && flg_picture_check_markdown (options->picture, error);
  if (exporter->kind == FLG_EXPORTER_WEB_PAGE)
    return flg_image_options_check_for_web_page (options, error);
  return flg_image_options_check (options, exporter->kind == FLG_EXPORTER_PICTURE, error);
}

static gboolean
has_view_options (FlgCommand *self)
{
  g_auto (GStrv) options = flg_view_options_print (self->view);

  return g_strv_length (options) > (self->view->raw ? 1 : 0);
}

static void
advise_on_comparing (FlgCommand *self, const FlgTree *tree, const FlgImageOptions *options)
{
  if (tree->comparison != NULL && options->picture == FLG_IMAGE_GRAPH)
    flg_terminal_report (
        _ ("%s: this graph has only the later profile’s stacks; --picture before-after draws "
           "both profiles on one scale"),
        self->input_name);
  if (tree->comparison != NULL && options->picture == FLG_IMAGE_BEFORE_AFTER
      && self->view->order == FLG_ORDER_TIME)
    flg_command_warn (self, _ ("Before and after merges calls, so it is not in time order."));
}

static void
suggest_preset (FlgCommand *self, const FlgTree *tree)
{
  g_autoptr (FlgPresetSuggestion) suggestion = flg_preset_suggestion_new (tree, NULL, NULL);

  if (suggestion->preset != NULL)
    /* Translators: a file, a preset's name, a number, and the preset's title */
    flg_terminal_report (_ ("%s: --preset %s would hide about %.0f%% of these frames (%s)"),
                         self->input_name, suggestion->preset->name,
                         floor (100 * suggestion->share), suggestion->preset->title);
}

static void
load_and_save (FlgCommand *self, const FlgExporter *exporter, const FlgImageOptions *options,
               GFile *file, GError **error)
{
  gboolean is_picture = exporter->kind == FLG_EXPORTER_PICTURE;
  g_autoptr (FlgProfile) whole = NULL;
  g_autoptr (FlgTree) tree = NULL;
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  FlgProgress *progress;
  gboolean is_saved;

  self->view->is_for_report = !is_picture && exporter->kind != FLG_EXPORTER_WEB_PAGE;

  /* Such a file gets the defaults of its view again when it is opened, so it can stay whole. */
  if (exporter->flags & FLG_EXPORTER_HOLDS_ALL && !has_view_options (self))
    whole = flg_command_load_profile (self, error);
  else if (exporter->kind != FLG_EXPORTER_PROFILE || flg_command_refuse_base (self, error))
    tree = flg_command_load_tree (self, error);
  if (whole == NULL && tree == NULL)
    return;

  if (is_picture && tree != NULL)
    advise_on_comparing (self, tree, options);
  progress = flg_progress_new (is_picture ? _ ("Drawing") : _ ("Writing"));
  is_saved = flg_exporter_save (exporter,
                                &(FlgExportContent){ .tree = tree,
                                                     .whole = whole,
                                                     .options = options,
                                                     .source_name = self->input_name,
                                                     .warnings = warnings },
                                file, NULL, error);
  flg_progress_free (progress);

  for (guint i = 0; i < warnings->len; i++)
    flg_command_warn (self, warnings->pdata[i]);
  if (is_saved && is_picture && options->picture == FLG_IMAGE_GRAPH)
    suggest_preset (self, tree);
}

void
flg_command_export (FlgCommand *self, GError **error)
{
  g_autoptr (FlgImageOptions) image = flg_image_options_new ();
  g_autoptr (GFile) file = NULL;
  g_autofree char *path = NULL;
  g_autofree char *format = NULL;
  const FlgExporter *exporter = NULL;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &path, N_ ("The file to write"), N_ ("OUTPUT") },
    { "to", 0, 0, G_OPTION_ARG_STRING, &format, N_ ("Its format, if the suffix does not say"),
      N_ ("FORMAT") },
    { NULL },
  };

  if (!flg_command_parse (self, entries, flg_image_options_new_group (image), error))
    return;
  /* A time means a place on the clock, which narrow gaps do not keep. */
  if (self->view->gaps == FLG_AUTO && image->zoom != NULL && strchr (image->zoom, '%') == NULL)
    self->view->gaps = FLG_SHOW;
  if (flg_command_find_output (self, path, &file, error)
      && (exporter = choose_exporter (path, format, error)) != NULL
      && (!(exporter->flags & FLG_EXPORTER_BINARY) || flg_command_refuse_terminal (file, error))
      && check_options (exporter, image, error))
    load_and_save (self, exporter, image, file, error);
}
