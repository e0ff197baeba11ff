/* Copies a finished profile into a builder, which may hold others already. */

#pragma once

#include "flg-builder.h"
#include "flg-pairing.h"

G_BEGIN_DECLS

typedef struct
{
  FlgBuilder *builder;
  const FlgProfile *source;

  /* The builder's id for each of the source's. */
  FlgId *strings, *terms, *functions, *methods, *specializations, *frames, *threads, *tasks,
      *labels;

  /* May be set, to leave out the source's labels for which it returns TRUE. */
  gboolean (*skips_label) (const FlgProfile *source, FlgId label);
} FlgImport;

void flg_import_init (FlgImport *self, FlgBuilder *builder, const FlgProfile *source);
void flg_import_clear (FlgImport *self);

FlgId flg_import_string (FlgImport *self, FlgId string);

/* One of these comes first. The former shares the frames that are equal to the builder's; the
 * latter, exactly those that @pairing gives a partner in what @first imported. */
void flg_import_frames (FlgImport *self);
void flg_import_paired_frames (FlgImport *self, const FlgImport *first, const FlgPairing *pairing);

/* Brings the threads, tasks and labels, after which a sample can be made of a row. */
void flg_import_lanes (FlgImport *self);
FlgSample flg_import_sample (const FlgImport *self, guint row, FlgId stack);

/* Brings the stacks, threads, labels, triggers and invalidations too. The builder's metric i is the
 * source's
 * @metrics[i], and has at least its decimals; for FLG_NONE it weighs 0. @delay is added to every
 * time. */
gboolean flg_import_samples (FlgImport *self, const guint *metrics, gint64 delay, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FlgImport, flg_import_clear)

G_END_DECLS
