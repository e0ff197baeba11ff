#include "flg-paint-cache.h"

static GskRenderNode *
wrap_in_texture (cairo_surface_t *surface, const graphene_rect_t *bounds)
{
  int height = cairo_image_surface_get_height (surface);
  gsize stride = cairo_image_surface_get_stride (surface);
  g_autoptr (GBytes) pixels = g_bytes_new_with_free_func (
      cairo_image_surface_get_data (surface), stride * height,
      (GDestroyNotify) cairo_surface_destroy, cairo_surface_reference (surface));
  g_autoptr (GdkTexture) texture = gdk_memory_texture_new (
      cairo_image_surface_get_width (surface), height, GDK_MEMORY_DEFAULT, pixels, stride);

  return gsk_texture_node_new (texture, bounds);
}

static cairo_surface_t *
acquire_surface (cairo_pattern_t *pattern, void *surface, cairo_surface_t *target,
                 const cairo_rectangle_int_t *extents)
{
  return surface;
}

static cairo_status_t
hold_surface (cairo_pattern_t *pattern, void *surface, const cairo_pattern_t *original)
{
  cairo_surface_reference (surface);
  return CAIRO_STATUS_SUCCESS;
}

static void
drop_surface (cairo_pattern_t *pattern, void *surface)
{
  cairo_surface_destroy (surface);
}

/* A cairo node records its drawing, and of an ordinary pattern it would copy every pixel. */
static cairo_pattern_t *
share_pixels (cairo_surface_t *surface)
{
  cairo_pattern_t *pattern = cairo_pattern_create_raster_source (
      cairo_surface_reference (surface), CAIRO_CONTENT_COLOR_ALPHA,
      cairo_image_surface_get_width (surface), cairo_image_surface_get_height (surface));

  cairo_raster_source_pattern_set_acquire (pattern, acquire_surface, NULL);
  cairo_raster_source_pattern_set_copy (pattern, hold_surface);
  cairo_raster_source_pattern_set_finish (pattern, drop_surface);
  return pattern;
}

/* The software renderer converts all of a texture for every frame, however little has changed. From
 * a cairo node it copies only the damaged part. */
static GskRenderNode *
wrap_in_cairo_node (cairo_surface_t *surface, const graphene_rect_t *bounds, int scale)
{
  GskRenderNode *node = gsk_cairo_node_new (bounds);
  cairo_t *cr = gsk_cairo_node_get_draw_context (node);
  cairo_pattern_t *pattern = share_pixels (surface);

  cairo_scale (cr, 1.0 / scale, 1.0 / scale);
  cairo_set_source (cr, pattern);
  cairo_paint (cr);
  cairo_pattern_destroy (pattern);
  cairo_destroy (cr);
  return node;
}

GskRenderNode *
flg_paint_cache_render (GtkWidget *widget, FlgPaintFunc paint)
{
  int width = gtk_widget_get_width (widget), height = gtk_widget_get_height (widget);
  int scale = gtk_widget_get_scale_factor (widget);
  graphene_rect_t bounds = GRAPHENE_RECT_INIT (0, 0, width, height);
  cairo_surface_t *surface =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width * scale, height * scale);
  cairo_t *cr = cairo_create (surface);
  GskRenderNode *node;

  cairo_scale (cr, scale, scale);
  paint (widget, cr, width, height);
  cairo_destroy (cr);
  cairo_surface_flush (surface);

  if (GSK_IS_CAIRO_RENDERER (gtk_native_get_renderer (gtk_widget_get_native (widget))))
    node = wrap_in_cairo_node (surface, &bounds, scale);
  else
    node = wrap_in_texture (surface, &bounds);
  cairo_surface_destroy (surface);
  return node;
}
