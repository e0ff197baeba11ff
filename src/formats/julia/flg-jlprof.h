/* What the two forms of .jlprof, the format of FlameGraphs.jl, share. */

#pragma once

#include "flg-format.h"

G_BEGIN_DECLS

/* After a fault every read gives 0, so that a record needs only one check, at its end. */
typedef struct
{
  FlgInput *input;
  FlgBuilder *builder;
  gboolean swapped; /* the writer had the other byte order */
  gboolean cut_off, damaged;

  /* The frame last read. */
  GString *function, *path;
  guint32 line;
  FlgFlags flags;
} FlgJlprof;

guint8 flg_jlprof_read_byte (FlgJlprof *self);
guint64 flg_jlprof_read_word (FlgJlprof *self);

/* Reads a length or a count, which is not negative, of 32 bits. */
guint32 flg_jlprof_read_size (FlgJlprof *self);
void flg_jlprof_read_frame (FlgJlprof *self);

/* Fails after a fault. */
gboolean flg_jlprof_check (FlgJlprof *self, GError **error);

gboolean flg_jlprof_read_samples (FlgJlprof *self, GError **error);
gboolean flg_jlprof_read_tree (FlgJlprof *self, GError **error);

G_END_DECLS
