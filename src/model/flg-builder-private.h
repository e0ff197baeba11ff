#pragma once

#include "flg-builder.h"
#include "flg-interner.h"
#include "flg-name.h"

G_BEGIN_DECLS

/* An optional column is made when the first sample has something to put in it. All have the length
 * of @stack, which runs ahead of @n_rows, as a call to grow each for each sample would be slow. */
typedef struct
{
  guint n_rows;
  GArray *stack, *time, *thread, *task, *labels, *idle;
  GArray *weights[FLG_MAX_METRICS];
  gint64 magnitudes[FLG_MAX_METRICS];
  GArray *row_of_stack; /* where bare samples of a stack are added up */
} FlgSampleColumns;

struct _FlgBuilder
{
  FlgProfile *profile;
  GError *error;
  guint max_rows;

  FlgName name;
  GArray *frame_of_string;
  GArray *terms, *term_children;
  FlgIndex term_index;
  FlgInterner functions, methods, specializations, frames, stacks, threads, tasks, labels;
  GArray *short_names, *thread_rows, *depths, *calls, *triggers, *invalidations, *recompilations;
  FlgSampleColumns samples;

  /* For threads that come with the id of another: the row for each id and name, and by the row that
   * has the plain id, the last serial number that was tried. */
  FlgInterner namesakes;
  GArray *row_of_namesake, *last_serials;
};

void flg_builder_exceed (FlgBuilder *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
void flg_builder_finish_samples (FlgBuilder *self);
void flg_builder_finish_wait (FlgBuilder *self);
void flg_builder_clear_samples (FlgBuilder *self);

/* Returns the place of @index in an array of ids, which grows with FLG_NONE to hold it. */
static inline FlgId *
flg_id_array_reach (GArray *ids, guint index)
{
  const FlgId none = FLG_NONE;

  while (ids->len <= index)
    g_array_append_val (ids, none);
  return &g_array_index (ids, FlgId, index);
}

/* Call it for each new row of a table that grows with the file. */
void flg_builder_check_memory (FlgBuilder *self, guint n_rows);

G_END_DECLS
