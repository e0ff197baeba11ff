#include "config.h"

#include "flg-image.h"

#include <glib/gi18n.h>
#include <math.h>

#include "flg-output.h"
#include "flg-page.h"

/* A gigabyte of memory. */
#define MAX_PIXELS (1 << 28)

static cairo_surface_t *
create_surface (const FlgImageOptions *options, int page_height, GError **error)
{
  double width = round (options->width * options->scale);
  double height = round (page_height * options->scale);

  if (MAX (width, height) > FLG_IMAGE_MAX_SIDE || width * height > MAX_PIXELS)
    {
      g_set_error (error, FLG_ERROR, FLG_ERROR_USAGE,
                   _ ("An image of %.0f × %.0f pixels is too large; lower the width, the height or "
                      "the scale"),
                   width, height);
      return NULL;
    }
  return cairo_image_surface_create (
      options->transparent ? CAIRO_FORMAT_ARGB32 : CAIRO_FORMAT_RGB24, (int) width, (int) height);
}

static cairo_status_t
append_bytes (void *bytes, const unsigned char *data, unsigned int length)
{
  g_byte_array_append (bytes, data, length);
  return CAIRO_STATUS_SUCCESS;
}

static gboolean
draw_png (FlgPage *page, const FlgImageOptions *options, GByteArray *png, GError **error)
{
  cairo_surface_t *surface = create_surface (options, flg_page_get_height (page), error);
  cairo_status_t status;
  cairo_t *cr;

  if (!surface)
    return FALSE;

  cr = cairo_create (surface);
  cairo_scale (cr, options->scale, options->scale);
  flg_page_paint (page, cr);
  status = cairo_status (cr);
  if (status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_write_to_png_stream (surface, append_bytes, png);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);

  if (status != CAIRO_STATUS_SUCCESS)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("Cannot draw the image: %s"),
                 cairo_status_to_string (status));
  return status == CAIRO_STATUS_SUCCESS;
}

gboolean
flg_image_save_png (FlgTree *tree, const FlgImageOptions *options, const char *source_name,
                    GFile *file, GCancellable *cancellable, GError **error)
{
  g_autoptr (FlgPage) page = flg_page_new (tree, options, source_name, cancellable, error);
  g_autoptr (GByteArray) png = g_byte_array_new ();
  g_autoptr (FlgOutput) output = NULL;

  if (!page || !draw_png (page, options, png, error))
    return FALSE;
  output = flg_output_new (file, FALSE, cancellable);
  flg_output_write (output, png->data, png->len);
  return flg_output_commit (output, error);
}
