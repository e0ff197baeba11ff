#include "config.h"

#include "flg-export.h"

#include <glib/gi18n.h>

#include "flg-picture.h"

#define BLOG_WIDTH 800
#define SLIDE_WIDTH 960
#define SLIDE_HEIGHT 540

/* As many as fit into a PNG at the largest scale that the dialog offers. */
#define DEEP_LEVELS 400

FlgExport *
flg_export_copy (const FlgExport *self)
{
  FlgExport *copy = g_new0 (FlgExport, 1);

  copy->tree = g_object_ref (self->tree);
  copy->closes_gaps = self->closes_gaps;
  copy->is_view = self->is_view;
  copy->options = flg_image_options_copy (self->options);
  copy->exporter = self->exporter;
  copy->input = g_object_ref (self->input);
  copy->input_name = g_strdup (self->input_name);
  copy->stem = g_strdup (self->stem);
  g_set_object (&copy->base, self->base);
  return copy;
}

void
flg_export_free (FlgExport *self)
{
  g_object_unref (self->tree);
  flg_image_options_free (self->options);
  g_object_unref (self->input);
  g_clear_object (&self->base);
  g_free (self->input_name);
  g_free (self->stem);
  g_free (self);
}

FlgExportPart
flg_export_suggest_part (const FlgExport *self)
{
  const FlgImageOptions *options = self->options;

  return options->zoom != NULL || options->skip_levels > 0 ? FLG_EXPORT_VISIBLE : FLG_EXPORT_WHOLE;
}

FlgImagePicture
flg_export_suggest_picture (const FlgExport *self)
{
  return flg_picture_applies (FLG_IMAGE_BEFORE_AFTER, self->tree) ? FLG_IMAGE_BEFORE_AFTER
                                                                  : FLG_IMAGE_GRAPH;
}

gboolean
flg_export_takes (const FlgExport *self, const char *name)
{
  return self->exporter->takes (name) && flg_image_options_takes (self->options, name);
}

gboolean
flg_export_is_whole (const FlgExport *self)
{
  return self->exporter->flags & FLG_EXPORTER_HOLDS_ALL && !self->is_view;
}

/* A zoom is a place on the axis that has the gaps. */
gboolean
flg_export_can_close_gaps (const FlgExport *self)
{
  return self->exporter->kind == FLG_EXPORTER_PICTURE && self->options->picture == FLG_IMAGE_GRAPH
         && self->options->zoom == NULL;
}

static gboolean
setting_is (GSettings *settings, const char *key, const char *word)
{
  g_autofree char *value = g_settings_get_string (settings, key);

  return g_str_equal (value, word);
}

static void
apply_settings (FlgExport *self, GSettings *settings)
{
  FlgImageOptions *options = self->options;
  gboolean is_slide = setting_is (settings, "export-size", "slide");

  options->height = is_slide ? SLIDE_HEIGHT : 0;
  options->width = is_slide ? SLIDE_WIDTH : BLOG_WIDTH;
  if (setting_is (settings, "export-size", "custom"))
    options->width = g_settings_get_int (settings, "export-width");
  options->scale = g_settings_get_double (settings, "export-scale");
  options->dark = setting_is (settings, "export-theme", "dark");
  options->transparent = g_settings_get_boolean (settings, "export-transparent");
  options->no_legend = !g_settings_get_boolean (settings, "export-legend");
  options->no_axis = !g_settings_get_boolean (settings, "export-axis");
}

void
flg_export_configure (FlgExport *self, GSettings *settings, FlgExportPart part,
                      gboolean closes_gaps)
{
  g_autoptr (FlgImageOptions) usual = flg_image_options_new ();
  FlgImageOptions *options = self->options;

  apply_settings (self, settings);
  if (!flg_export_takes (self, "--zoom"))
    part = FLG_EXPORT_WHOLE;
  if (part != FLG_EXPORT_VISIBLE)
    {
      g_clear_pointer (&options->zoom, g_free);
      g_clear_pointer (&options->lane_levels, g_free);
      options->skip_levels = 0;
      options->min_levels = part == FLG_EXPORT_DEEP ? DEEP_LEVELS : usual->min_levels;
    }

  self->closes_gaps = closes_gaps && flg_export_can_close_gaps (self);
}

char *
flg_export_suggest_name (const FlgExport *self)
{
  const char *suffix = self->exporter->suffix;

  /* The plain name may be that of the input. */
  if (self->exporter->kind == FLG_EXPORTER_PROFILE)
    return g_strdup_printf ("%s-%s%s", self->stem, flg_export_is_whole (self) ? "copy" : "view",
                            suffix);
  if (self->options->picture == FLG_IMAGE_GRAPH)
    return g_strdup_printf ("%s%s", self->stem, suffix);
  return g_strdup_printf ("%s-%s%s", self->stem, flg_image_picture_names[self->options->picture],
                          suffix);
}

static gboolean
close_gaps (FlgExport *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (FlgView) view = flg_view_copy (self->tree->view);
  g_autoptr (FlgTree) tree = NULL;

  if (!self->closes_gaps || view->gaps == FLG_HIDE)
    return TRUE;

  view->gaps = FLG_HIDE;
  tree = flg_tree_new (self->tree->profile, view, cancellable, error);
  if (tree != NULL)
    g_set_object (&self->tree, tree);
  return tree != NULL;
}

FlgImage *
flg_export_draw (FlgExport *self, FlgImageFormat format, GCancellable *cancellable, GError **error)
{
  if (!close_gaps (self, cancellable, error))
    return NULL;
  return flg_image_new (self->tree, self->options, self->input_name, format, cancellable, error);
}

static gboolean
write_file (gpointer data, GFile *file, GError **error)
{
  FlgExport *self = data;
  g_autofree char *name = flg_file_dup_name (file);
  const FlgExporter *named = flg_exporter_find_by_suffix (name, FLG_EXPORTER_ANY);

  if (flg_output_is_input (file, self->input)
      || (self->base != NULL && flg_output_is_input (file, self->base)))
    return flg_fail (error, FLG_ERROR_USAGE, _ ("%s: the output would replace the input"), name);

  if (named != NULL)
    self->exporter = named;
  return close_gaps (self, NULL, error)
         && flg_exporter_save (
             self->exporter,
             &(FlgExportContent){ .tree = self->tree,
                                  .whole = flg_export_is_whole (self) ? self->tree->profile : NULL,
                                  .options = self->options,
                                  .source_name = self->input_name },
             file, NULL, error);
}

void
flg_export_save (FlgExport *self, FlgDocument *document, GFile *file)
{
  flg_document_write (document, file, write_file, self, (GDestroyNotify) flg_export_free);
}
