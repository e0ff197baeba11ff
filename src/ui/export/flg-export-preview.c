#include "config.h"

#include "flg-export-preview.h"
#include "flg-prose.h"

#include <glib/gi18n.h>

/* In pixels. More would only be scaled down again, and may not fit into a texture. */
#define MAX_SIDE 4096.0

struct _FlgExportPreview
{
  AdwBin parent_instance;

  GtkStack *stack;
  GtkWidget *backdrop;
  GtkPicture *picture;
  GtkLabel *fault, *size, *description;

  FlgJob job;
};

G_DEFINE_FINAL_TYPE (FlgExportPreview, flg_export_preview, ADW_TYPE_BIN)

typedef struct
{
  FlgImage *image;
  GdkTexture *texture;
} Proof;

static void
proof_free (gpointer data)
{
  Proof *self = data;

  flg_image_free (self->image);
  g_object_unref (self->texture);
  g_free (self);
}

static GdkTexture *
make_texture (FlgExport *export, const FlgImage *image, GCancellable *cancellable, GError **error)
{
  double shrink = MAX_SIDE / MAX (image->width, image->height);
  g_autoptr (FlgImage) smaller = NULL;

  if (shrink >= 1)
    return gdk_texture_new_from_bytes (image->bytes, error);
  export->options->scale *= shrink;
  smaller = flg_export_draw (export, FLG_IMAGE_PNG, cancellable, error);
  return smaller != NULL ? gdk_texture_new_from_bytes (smaller->bytes, error) : NULL;
}

static gpointer
draw (gpointer export, GCancellable *cancellable, GError **error)
{
  g_autoptr (FlgImage) image = flg_export_draw (export, FLG_IMAGE_PNG, cancellable, error);
  GdkTexture *texture = image != NULL ? make_texture (export, image, cancellable, error) : NULL;
  Proof *proof;

  if (texture == NULL)
    return NULL;
  proof = g_new (Proof, 1);
  *proof = (Proof){ g_steal_pointer (&image), texture };
  return proof;
}

static void
on_drawn (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  FlgExportPreview *self = owner;
  const FlgImageOptions *options = ((FlgExport *) input)->options;
  const Proof *proof = result;
  g_autofree char *size = NULL;

  gtk_stack_set_visible_child_name (self->stack, proof != NULL ? "picture" : "fault");
  flg_prose_set_text (self->description, proof != NULL ? proof->image->description : "");
  if (proof == NULL)
    {
      flg_prose_set_text (self->fault, error->message);
      gtk_label_set_text (self->size, "");
      return;
    }

  size = g_strdup_printf (_ ("%d × %d pixels"), proof->image->width, proof->image->height);
  gtk_label_set_text (self->size, size);
  gtk_picture_set_paintable (self->picture, GDK_PAINTABLE (proof->texture));
  gtk_picture_set_alternative_text (self->picture, proof->image->description);
  gtk_widget_set_css_classes (
      self->backdrop, (const char *[]){ "export-backdrop", options->dark ? "dark" : NULL, NULL });
}

void
flg_export_preview_show (FlgExportPreview *self, FlgExport *export)
{
  static const FlgJobKind kind = { draw, on_drawn, (GDestroyNotify) flg_export_free, proof_free };

  flg_job_start (&self->job, &kind, self, export);
}

static void
flg_export_preview_dispose (GObject *object)
{
  flg_job_cancel (&FLG_EXPORT_PREVIEW (object)->job);

  G_OBJECT_CLASS (flg_export_preview_parent_class)->dispose (object);
}

static void
flg_export_preview_class_init (FlgExportPreviewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = flg_export_preview_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/flameglass/Flameglass/flg-export-preview.ui");
  gtk_widget_class_bind_template_child (widget_class, FlgExportPreview, backdrop);
  gtk_widget_class_bind_template_child (widget_class, FlgExportPreview, description);
  gtk_widget_class_bind_template_child (widget_class, FlgExportPreview, fault);
  gtk_widget_class_bind_template_child (widget_class, FlgExportPreview, picture);
  gtk_widget_class_bind_template_child (widget_class, FlgExportPreview, size);
  gtk_widget_class_bind_template_child (widget_class, FlgExportPreview, stack);
}

static void
flg_export_preview_init (FlgExportPreview *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
