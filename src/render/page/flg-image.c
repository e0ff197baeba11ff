#include "config.h"

#include "flg-image.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <glib/gi18n.h>
#include <math.h>

#include "flg-image-metadata.h"
#include "flg-page.h"

/* A gigabyte of memory. */
#define MAX_PIXELS (1 << 28)

/* A drawing may hold a shape for every pixel of a row. The side is the most that PDF allows. */
#define MAX_VECTOR_PIXELS (1 << 25)
#define MAX_VECTOR_SIDE 14400

static gboolean
check_size (double width, double height, FlgImageFormat format, GError **error)
{
  gboolean is_vector = format != FLG_IMAGE_PNG;

  if (MAX (width, height) <= (is_vector ? MAX_VECTOR_SIDE : FLG_IMAGE_MAX_SIDE)
      && width * height <= (is_vector ? MAX_VECTOR_PIXELS : MAX_PIXELS))
    return TRUE;

  g_set_error (error, FLG_ERROR, FLG_ERROR_USAGE,
               _ ("An image of %.0f × %.0f pixels is too large; lower the width, the height or "
                  "the scale"),
               width, height);
  return FALSE;
}

static cairo_status_t
append_bytes (void *bytes, const unsigned char *data, unsigned int length)
{
  g_string_append_len (bytes, (const char *) data, length);
  return CAIRO_STATUS_SUCCESS;
}

static cairo_surface_t *
create_surface (const FlgImage *self, const FlgPage *page, FlgImageFormat format,
                gboolean transparent, GString *bytes)
{
  cairo_surface_t *surface;

  switch (format)
    {
    case FLG_IMAGE_SVG:
      surface =
          cairo_svg_surface_create_for_stream (append_bytes, bytes, self->width, self->height);
      cairo_svg_surface_set_document_unit (surface, CAIRO_SVG_UNIT_PX);
      return surface;
    case FLG_IMAGE_PDF:
      surface =
          cairo_pdf_surface_create_for_stream (append_bytes, bytes, self->width, self->height);
      cairo_pdf_surface_set_metadata (surface, CAIRO_PDF_METADATA_TITLE, flg_page_get_title (page));
      cairo_pdf_surface_set_metadata (surface, CAIRO_PDF_METADATA_SUBJECT, self->description);
      /* What is not a date takes the place of the current time, and is left out. */
      cairo_pdf_surface_set_metadata (surface, CAIRO_PDF_METADATA_CREATE_DATE, "none");
      return surface;
    case FLG_IMAGE_PNG:
    default:
      return cairo_image_surface_create (transparent ? CAIRO_FORMAT_ARGB32 : CAIRO_FORMAT_RGB24,
                                         self->width, self->height);
    }
}

static cairo_status_t
draw (const FlgImage *self, FlgPage *page, const FlgImageOptions *options, FlgImageFormat format,
      GString *bytes)
{
  cairo_surface_t *surface = create_surface (self, page, format, options->transparent, bytes);
  cairo_t *cr = cairo_create (surface);
  cairo_status_t status;

  cairo_scale (cr, options->scale, options->scale);
  flg_page_paint (page, cr);
  status = cairo_status (cr);
  cairo_destroy (cr);

  if (status == CAIRO_STATUS_SUCCESS && format == FLG_IMAGE_PNG)
    status = cairo_surface_write_to_png_stream (surface, append_bytes, bytes);
  cairo_surface_finish (surface);
  if (status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_status (surface);
  cairo_surface_destroy (surface);
  return status;
}

FlgImage *
flg_image_new (FlgTree *tree, const FlgImageOptions *options, const char *source_name,
               FlgImageFormat format, GCancellable *cancellable, GError **error)
{
  g_autoptr (FlgPage) page = flg_page_new (tree, options, source_name, cancellable, error);
  g_autoptr (FlgImage) self = g_new0 (FlgImage, 1);
  g_autoptr (GString) bytes = g_string_new (NULL);
  double width, height;
  cairo_status_t status;

  if (page == NULL || g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  width = round (options->width * options->scale);
  height = round (flg_page_get_height (page) * options->scale);
  if (!check_size (width, height, format, error))
    return NULL;

  *self = (FlgImage){ NULL, (int) width, (int) height, g_strdup (flg_page_get_description (page)) };
  self->warnings = flg_page_dup_warnings (page);
  status = draw (self, page, options, format, bytes);
  if (status != CAIRO_STATUS_SUCCESS)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("Cannot draw the image: %s"),
                   cairo_status_to_string (status));
      return NULL;
    }

  if (format == FLG_IMAGE_PNG)
    flg_image_annotate_png (bytes, flg_page_get_title (page), self->description);
  else if (format == FLG_IMAGE_SVG)
    flg_image_annotate_svg (bytes, flg_page_get_title (page), self->description);
  self->bytes = g_string_free_to_bytes (g_steal_pointer (&bytes));
  return g_steal_pointer (&self);
}

void
flg_image_free (FlgImage *self)
{
  g_clear_pointer (&self->bytes, g_bytes_unref);
  g_free (self->description);
  g_strfreev (self->warnings);
  g_free (self);
}
