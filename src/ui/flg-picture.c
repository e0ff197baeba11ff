#include "flg-picture.h"

GskRenderNode *
flg_picture_render (GtkWidget *widget, FlgPaintFunc paint)
{
  int width = gtk_widget_get_width (widget), height = gtk_widget_get_height (widget);
  int scale = gtk_widget_get_scale_factor (widget);
  cairo_surface_t *surface =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width * scale, height * scale);
  gsize stride = cairo_image_surface_get_stride (surface);
  cairo_t *cr = cairo_create (surface);
  g_autoptr (GBytes) pixels = NULL;
  g_autoptr (GdkTexture) texture = NULL;

  cairo_scale (cr, scale, scale);
  paint (widget, cr, width, height);
  cairo_destroy (cr);
  cairo_surface_flush (surface);

  pixels =
      g_bytes_new_with_free_func (cairo_image_surface_get_data (surface), stride * height * scale,
                                  (GDestroyNotify) cairo_surface_destroy, surface);
  texture =
      gdk_memory_texture_new (width * scale, height * scale, GDK_MEMORY_DEFAULT, pixels, stride);
  return gsk_texture_node_new (texture, &GRAPHENE_RECT_INIT (0, 0, width, height));
}
