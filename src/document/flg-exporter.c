#include "config.h"

#include "flg-exporter.h"

#include <glib/gi18n.h>

#include "flg-extract.h"
#include "flg-picture.h"
#include "flg-web-page.h"

#define GZIP_SUFFIX ".gz"

static gboolean
has_suffix (const char *path, const char *suffix)
{
  g_autofree char *lower = g_ascii_strdown (path, -1);

  return g_str_has_suffix (lower, suffix);
}

static gboolean
write_image (const FlgExporter *self, const FlgExportContent *content, FlgOutput *output,
             GCancellable *cancellable, GError **error)
{
  g_autoptr (FlgImage) image = flg_image_new (content->tree, content->options, content->source_name,
                                              self->image_format, cancellable, error);

  if (image == NULL)
    return FALSE;
  for (char **line = image->warnings; content->warnings != NULL && *line != NULL; line++)
    g_ptr_array_add (content->warnings, g_strdup (*line));
  flg_output_write (output, g_bytes_get_data (image->bytes, NULL),
                    (gssize) g_bytes_get_size (image->bytes));
  return TRUE;
}

static gboolean
write_markdown (const FlgExporter *self, const FlgExportContent *content, FlgOutput *output,
                GCancellable *cancellable, GError **error)
{
  g_autofree char *text =
      flg_picture_format_markdown (content->tree, content->options, cancellable, error);

  if (text != NULL)
    flg_output_write (output, text, -1);
  return text != NULL;
}

static gboolean
write_web_page (const FlgExporter *self, const FlgExportContent *content, FlgOutput *output,
                GCancellable *cancellable, GError **error)
{
  g_autofree char *html = flg_web_page_format (content->tree, content->options,
                                               content->source_name, cancellable, error);

  if (html != NULL)
    flg_output_write (output, html, -1);
  return html != NULL;
}

/* Rounding or dropping a weight would save wrong numbers. */
static gboolean
check_weights (const FlgExporter *self, const FlgProfile *profile, const char *name, GError **error)
{
  const gint64 *weights = profile->samples.weights[profile->default_metric];
  gboolean has_long_fractions =
      profile->metrics[profile->default_metric].decimals > self->max_decimals;
  gboolean has_negatives = FALSE;

  for (guint i = 0; i < profile->samples.n_rows; i++)
    has_negatives |= weights[i] < 0;

  if (has_negatives && !(self->flags & FLG_EXPORTER_HOLDS_NEGATIVES))
    return flg_fail (error, FLG_ERROR_INVALID, _ ("%s: the %s format cannot hold negative weights"),
                     name, self->name);
  if (has_long_fractions && self->max_decimals == 0)
    return flg_fail (error, FLG_ERROR_INVALID,
                     _ ("%s: the %s format cannot hold fractional weights"), name, self->name);
  if (has_long_fractions)
    return flg_fail (
        error, FLG_ERROR_INVALID,
        _ ("%s: weights with over %u decimals would be rounded when the %s format is read"), name,
        self->max_decimals, self->name);
  return TRUE;
}

static FlgProfile *
extract_profile (const FlgExporter *self, const FlgExportContent *content, FlgOutput *output,
                 GError **error)
{
  g_autoptr (FlgProfile) profile = NULL;

  if (content->whole != NULL)
    profile = g_object_ref (flg_profile_get_uncompared (content->whole));
  else if (self->flags & FLG_EXPORTER_HOLDS_ALL)
    profile = flg_extract_view_with_own_base (content->tree, error);
  else
    profile = flg_extract_view (content->tree, error);
  if (profile == NULL || !check_weights (self, profile, flg_output_get_name (output), error))
    return NULL;
  return g_steal_pointer (&profile);
}

static gboolean
write_profile (const FlgExporter *self, const FlgExportContent *content, FlgOutput *output,
               GCancellable *cancellable, GError **error)
{
  g_autoptr (FlgProfile) profile = extract_profile (self, content, output, error);

  if (profile != NULL)
    self->writer (profile, output);
  return profile != NULL;
}

static gboolean
write_folded (const FlgExporter *self, const FlgExportContent *content, FlgOutput *output,
              GCancellable *cancellable, GError **error)
{
  g_autoptr (FlgProfile) profile = extract_profile (self, content, output, error);

  return profile != NULL && flg_write_folded (profile, output, content->warnings, error);
}

static gboolean
takes_all (const char *name)
{
  return TRUE;
}

static gboolean
takes_none (const char *name)
{
  return FALSE;
}

#define IMAGE(format)                                                                              \
  .kind = FLG_EXPORTER_PICTURE, .takes = takes_all, .write = write_image, .image_format = (format)
#define DATA(function) .kind = FLG_EXPORTER_PROFILE, .takes = takes_none, .write = (function)
#define PROFILE(format) DATA (write_profile), .writer = (format)

const FlgExporter flg_exporters[] = {
  {
      .name = "png",
      .suffix = ".png",
      .title = N_ ("PNG"),
      .purpose = N_ ("A picture for blog posts, issues and chats"),
      .flags = FLG_EXPORTER_BINARY,
      IMAGE (FLG_IMAGE_PNG),
  },
  {
      .name = "svg",
      .suffix = ".svg",
      .title = N_ ("SVG"),
      .purpose = N_ ("A picture that stays sharp at any size"),
      IMAGE (FLG_IMAGE_SVG),
  },
  {
      .name = "pdf",
      .suffix = ".pdf",
      .title = N_ ("PDF"),
      .purpose = N_ ("A picture for print, with searchable text"),
      .flags = FLG_EXPORTER_BINARY,
      IMAGE (FLG_IMAGE_PDF),
  },
  {
      .name = "html",
      .suffix = ".html",
      .title = N_ ("Web Page"),
      .purpose = N_ ("One file to zoom and search in any browser"),
      .kind = FLG_EXPORTER_WEB_PAGE,
      .takes = flg_web_page_takes,
      .write = write_web_page,
  },
  {
      .name = "markdown",
      .suffix = ".md",
      .title = N_ ("Markdown"),
      .purpose = N_ ("A table or a list for an issue or a README"),
      .kind = FLG_EXPORTER_MARKDOWN,
      .takes = flg_markdown_takes,
      .write = write_markdown,
  },
  {
      .name = "flameglass",
      .suffix = ".flameglass",
      .title = N_ ("Flameglass Profile"),
      .purpose = N_ ("The data, to open again or to compare with later"),
      .flags = FLG_EXPORTER_HOLDS_ALL | FLG_EXPORTER_HOLDS_NEGATIVES,
      .max_decimals = G_MAXUINT,
      PROFILE (flg_write_flameglass),
  },
  {
      .name = "folded",
      .suffix = ".folded",
      .title = N_ ("Folded Stacks"),
      .purpose = N_ ("The data as text, for scripts and flamegraph.pl"),
      .max_decimals = 9,
      DATA (write_folded),
  },
  {
      .name = "pprof",
      .suffix = ".pb.gz",
      .title = N_ ("pprof Profile"),
      .purpose = N_ ("The data, for go tool pprof"),
      .flags = FLG_EXPORTER_BINARY | FLG_EXPORTER_GZIPPED | FLG_EXPORTER_HOLDS_NEGATIVES,
      PROFILE (flg_write_pprof),
  },
  {
      .name = "speedscope",
      .suffix = ".speedscope.json",
      .title = N_ ("speedscope Profile"),
      .purpose = N_ ("The data, to open at speedscope.app"),
      .max_decimals = 6,
      PROFILE (flg_write_speedscope),
  },
  { NULL },
};

const FlgExporter *
flg_exporter_find_by_name (const char *name, FlgExporterKind kinds)
{
  g_return_val_if_fail (name != NULL, NULL);

  for (const FlgExporter *each = flg_exporters; each->name != NULL; each++)
    if (each->kind & kinds && g_str_equal (each->name, name))
      return each;
  return NULL;
}

const FlgExporter *
flg_exporter_find_by_suffix (const char *path, FlgExporterKind kinds)
{
  g_return_val_if_fail (path != NULL, NULL);

  for (const FlgExporter *each = flg_exporters; each->name != NULL; each++)
    {
      g_autofree char *gzipped = g_strconcat (each->suffix, GZIP_SUFFIX, NULL);

      if (each->kind & kinds
          && (has_suffix (path, each->suffix)
              || (each->kind == FLG_EXPORTER_PROFILE && has_suffix (path, gzipped))))
        return each;
    }
  return NULL;
}

char **
flg_exporter_list_names (FlgExporterKind kinds)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (const FlgExporter *each = flg_exporters; each->name != NULL; each++)
    if (each->kind & kinds)
      g_strv_builder_add (names, each->name);
  return g_strv_builder_end (names);
}

char *
flg_exporter_list_suffixes (FlgExporterKind kinds)
{
  GString *list = g_string_new (NULL);

  for (const FlgExporter *each = flg_exporters; each->name != NULL; each++)
    if (each->kind & kinds)
      g_string_append_printf (list, "%s%s", list->len > 0 ? ", " : "", each->suffix);
  return g_string_free (list, FALSE);
}

gboolean
flg_exporter_save (const FlgExporter *self, const FlgExportContent *content, GFile *file,
                   GCancellable *cancellable, GError **error)
{
  g_autofree char *uri = file != NULL ? g_file_get_uri (file) : g_strdup ("");
  g_autoptr (FlgOutput) output = NULL;
  gboolean gzip;

  g_return_val_if_fail (self != NULL && content != NULL, FALSE);
  g_return_val_if_fail (self->kind != FLG_EXPORTER_PROFILE
                            ? content->tree != NULL && content->options != NULL
                            : content->tree != NULL || content->whole != NULL,
                        FALSE);

  gzip = self->flags & FLG_EXPORTER_GZIPPED
         || (self->kind == FLG_EXPORTER_PROFILE && has_suffix (uri, GZIP_SUFFIX));
  output = flg_output_new (file, gzip, cancellable);
  return self->write (self, content, output, cancellable, error)
         && flg_output_commit (output, error);
}
