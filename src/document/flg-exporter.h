/* The table of all that Flameglass writes, pictures and profiles, for the command line and for
 * every dialog. */

#pragma once

#include "flg-image.h"
#include "flg-writers.h"

G_BEGIN_DECLS

typedef enum
{
  FLG_EXPORTER_PICTURE = 1 << 0,
  FLG_EXPORTER_PROFILE = 1 << 1,
  FLG_EXPORTER_MARKDOWN = 1 << 2, /* of a picture; see flg-picture.h */
  FLG_EXPORTER_WEB_PAGE = 1 << 3, /* see flg-web-page.h for the options that it takes */
  FLG_EXPORTER_ANY =
      FLG_EXPORTER_WEB_PAGE | FLG_EXPORTER_PICTURE | FLG_EXPORTER_PROFILE | FLG_EXPORTER_MARKDOWN,
} FlgExporterKind;

typedef enum
{
  FLG_EXPORTER_BINARY = 1 << 0,
  FLG_EXPORTER_GZIPPED = 1 << 1, /* whatever the file is called */
  FLG_EXPORTER_HOLDS_NEGATIVES = 1 << 2,
  FLG_EXPORTER_HOLDS_ALL = 1 << 3, /* every metric, and all that a view's defaults depend on */
} FlgExporterFlags;

typedef struct
{
  FlgTree *tree;     /* the view; nullable where @whole is given */
  FlgProfile *whole; /* (nullable): a profile is saved from this in place of the view */

  /* For a picture. */
  const FlgImageOptions *options;
  const char *source_name;
  GPtrArray *warnings; /* (nullable): receives those of the image */
} FlgExportContent;

typedef struct _FlgExporter FlgExporter;

struct _FlgExporter
{
  const char *name;    /* for --to and the settings */
  const char *suffix;  /* in lower case; for a profile, `.gz` may follow it */
  const char *title;   /* still to be translated */
  const char *purpose; /* likewise; what it is good for */
  FlgExporterKind kind;
  FlgExporterFlags flags;
  FlgOptionFilter takes; /* which IMAGE options it heeds */

  /*< private >*/
  gboolean (*write) (const FlgExporter *self, const FlgExportContent *content, FlgOutput *output,
                     GCancellable *cancellable, GError **error);
  FlgImageFormat image_format;
  guint max_decimals; /* that a weight keeps when it is read again */
  FlgProfileWriter writer;
};

/* Ends at one without a name. The first of each kind is the usual choice. */
extern const FlgExporter flg_exporters[];

/* These return NULL if none of @kinds fits. */
const FlgExporter *flg_exporter_find_by_name (const char *name, FlgExporterKind kinds);
const FlgExporter *flg_exporter_find_by_suffix (const char *path, FlgExporterKind kinds);

/* Returns (transfer full) the names in the order of the table. */
char **flg_exporter_list_names (FlgExporterKind kinds);

/* Returns (transfer full) the suffixes with commas between, for a message. */
char *flg_exporter_list_suffixes (FlgExporterKind kinds);

/* Blocks. @file is written as flg-output.h says, and is NULL for standard output. */
gboolean flg_exporter_save (const FlgExporter *self, const FlgExportContent *content, GFile *file,
                            GCancellable *cancellable, GError **error);

G_END_DECLS
