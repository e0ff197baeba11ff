/* A file to make, with all that a worker needs for it. */

#pragma once

#include <gtk/gtk.h>

#include "flg-document.h"
#include "flg-exporter.h"
#include "flg-job.h"

G_BEGIN_DECLS

typedef enum
{
  FLG_EXPORT_VISIBLE,
  FLG_EXPORT_WHOLE, /* but for thin spikes */
  FLG_EXPORT_DEEP,
} FlgExportPart;

typedef enum
{
  FLG_EXPORT_COPY_IMAGE,
  FLG_EXPORT_COPY_TABLE,
  FLG_EXPORT_COPY_DESCRIPTION,
  FLG_EXPORT_COPY_COMMAND,
} FlgExportAction;

typedef struct
{
  FlgTree *tree;
  gboolean closes_gaps;
  gboolean is_view; /* even in a format that could hold the whole profile */
  FlgImageOptions *options;
  const FlgExporter *exporter;

  GFile *input, *base; /* @base may be NULL */
  char *input_name;
  char *stem; /* of the name to suggest */
} FlgExport;

FlgExport *flg_export_copy (const FlgExport *self);
void flg_export_free (FlgExport *self);

/* These two say what suits an export of what is on screen. */
FlgExportPart flg_export_suggest_part (const FlgExport *self);
FlgImagePicture flg_export_suggest_picture (const FlgExport *self);

/* Whether the IMAGE option of this @name applies to the format and the picture. */
gboolean flg_export_takes (const FlgExport *self, const char *name);

/* Whether it saves the whole profile, and not the view. */
gboolean flg_export_is_whole (const FlgExport *self);
gboolean flg_export_can_close_gaps (const FlgExport *self);

/* Turns an export of what is on screen into one of @part, with the choices in @settings. */
void flg_export_configure (FlgExport *self, GSettings *settings, FlgExportPart part,
                           gboolean closes_gaps);

char *flg_export_suggest_name (const FlgExport *self);

/* Slow. It replaces the tree, if gaps are to be closed. */
FlgImage *flg_export_draw (FlgExport *self, FlgImageFormat format, GCancellable *cancellable,
                           GError **error);

/* Takes @self, and queues its write. The suffix of @file overrules the exporter. */
void flg_export_save (FlgExport *self, FlgDocument *document, GFile *file);

/* Gets either a message that says what was done, or an error. */
typedef void (*FlgExportDoneFunc) (gpointer owner, const char *message, const GError *error);

/* flg-export-clipboard.c. Takes @self, and copies it to the clipboard. */
void flg_export_start (FlgExport *self, FlgExportAction action, FlgJob *job, GtkWidget *owner,
                       FlgExportDoneFunc done);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FlgExport, flg_export_free)

G_END_DECLS
