#include "config.h"

#include "flg-export-preview.h"
#include "flg-picture.h"
#include "flg-prose.h"

#include <glib/gi18n.h>

/* In pixels. More would only be scaled down again, and may not fit into a texture. */
#define MAX_SIDE 4096.0

struct _FlgExportPreview
{
  AdwBin parent_instance;

  GtkStack *stack;
  GtkWidget *backdrop, *alt_text;
  AdwStatusPage *file;
  GtkPicture *picture;
  GtkLabel *fault, *text, *warnings, *size, *description;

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
show_page (FlgExportPreview *self, const char *name)
{
  gtk_stack_set_visible_child_name (self->stack, name);
  gtk_widget_set_visible (self->alt_text, g_str_equal (name, "picture"));
}

static void
show_fault (FlgExportPreview *self, const GError *error)
{
  flg_prose_set_text (self->fault, error->message);
  show_page (self, "fault");
}

static void
on_drawn (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  FlgExportPreview *self = owner;
  const FlgImageOptions *options = ((FlgExport *) input)->options;
  const Proof *proof = result;
  g_autofree char *size = NULL, *warnings = NULL;

  if (proof == NULL)
    {
      show_fault (self, error);
      return;
    }

  show_page (self, "picture");
  flg_prose_set_text (self->description, proof->image->description);
  warnings = g_strjoinv ("\n", proof->image->warnings);
  flg_prose_set_text (self->warnings, warnings);
  gtk_widget_set_visible (GTK_WIDGET (self->warnings), *warnings != '\0');
  size = g_strdup_printf (_ ("%d × %d pixels"), proof->image->width, proof->image->height);
  gtk_label_set_text (self->size, size);
  gtk_picture_set_paintable (self->picture, GDK_PAINTABLE (proof->texture));
  gtk_picture_set_alternative_text (self->picture, proof->image->description);
  gtk_widget_set_css_classes (
      self->backdrop, (const char *[]){ "export-backdrop", options->dark ? "dark" : NULL, NULL });
}

static gpointer
write_markdown (gpointer input, GCancellable *cancellable, GError **error)
{
  const FlgExport *export = input;

  return flg_picture_format_markdown (export->tree, export->options, cancellable, error);
}

static void
on_markdown_written (gpointer owner, gpointer export, gpointer text, const GError *error)
{
  FlgExportPreview *self = owner;

  if (text == NULL)
    {
      show_fault (self, error);
      return;
    }
  flg_prose_set_text (self->text, text);
  show_page (self, "text");
}

static const char *
describe_contents (const FlgExport *export)
{
  if (export->exporter->kind != FLG_EXPORTER_PROFILE)
    return _ ("It shows the current view.");
  if (flg_export_is_whole (export))
    return _ ("It holds the whole profile, whatever the view shows.");
  return export->base != NULL
             ? _ ("It holds the current view, without the profile that it is compared with.")
             : _ ("It holds the current view: one metric, after all filters and transforms.");
}

static void
describe_file (FlgExportPreview *self, const FlgExport *export)
{
  g_autofree char *description = g_markup_printf_escaped ("%s.\n%s", _ (export->exporter->purpose),
                                                          describe_contents (export));

  adw_status_page_set_title (self->file, _ (export->exporter->title));
  adw_status_page_set_description (self->file, description);
  show_page (self, "file");
}

void
flg_export_preview_show (FlgExportPreview *self, FlgExport *export)
{
  static const FlgJobKind picture = { draw, on_drawn, (GDestroyNotify) flg_export_free,
                                      proof_free };
  static const FlgJobKind markdown = { write_markdown, on_markdown_written,
                                       (GDestroyNotify) flg_export_free, g_free };

  if (export->exporter->kind == FLG_EXPORTER_PICTURE)
    flg_job_start (&self->job, &picture, self, export);
  else if (export->exporter->kind == FLG_EXPORTER_MARKDOWN)
    flg_job_start (&self->job, &markdown, self, export);
  else
    {
      flg_job_cancel (&self->job);
      describe_file (self, export);
      flg_export_free (export);
    }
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
  gtk_widget_class_bind_template_child (widget_class, FlgExportPreview, alt_text);
  gtk_widget_class_bind_template_child (widget_class, FlgExportPreview, backdrop);
  gtk_widget_class_bind_template_child (widget_class, FlgExportPreview, description);
  gtk_widget_class_bind_template_child (widget_class, FlgExportPreview, fault);
  gtk_widget_class_bind_template_child (widget_class, FlgExportPreview, file);
  gtk_widget_class_bind_template_child (widget_class, FlgExportPreview, picture);
  gtk_widget_class_bind_template_child (widget_class, FlgExportPreview, size);
  gtk_widget_class_bind_template_child (widget_class, FlgExportPreview, stack);
  gtk_widget_class_bind_template_child (widget_class, FlgExportPreview, text);
  gtk_widget_class_bind_template_child (widget_class, FlgExportPreview, warnings);
}

static void
flg_export_preview_init (FlgExportPreview *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
