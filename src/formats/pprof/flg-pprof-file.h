/* The tables of a profile.proto, read as a stream. A table may come after those that refer to
 * it, so references are resolved at the end. Stacks are kept as a tree, not as a list each. */

#pragma once

#include "flg-format.h"
#include "flg-id-map.h"

G_BEGIN_DECLS

/* Strings are indices for flg_pprof_file_get_string(). */
typedef struct
{
  guint64 type, unit;
} FlgPprofType;

typedef struct
{
  guint64 name, system_name, file;
  guint32 line;
} FlgPprofFunction;

typedef struct
{
  guint64 function; /* a row, once the file is read */
  guint32 line;
} FlgPprofLine;

/* Its lines are innermost first; all but the last were inlined. */
typedef struct
{
  guint64 address;
  guint64 mapping; /* the string that names its program or library, once the file is read */
  guint first_line, n_lines;
} FlgPprofLocation;

/* A parent comes before its children. */
typedef struct
{
  guint64 location; /* a row, once the file is read */
  FlgId parent;
  guint32 depth; /* 0 at a root */
} FlgPprofNode;

typedef struct
{
  guint64 key, text, number, unit;
  guint64 previous; /* a row, or FLG_NONE */
} FlgPprofLabel;

typedef struct
{
  FlgId node, labels; /* either may be FLG_NONE */
} FlgPprofSample;

typedef struct
{
  FlgInput *input;
  GArray *types, *functions, *lines, *locations, *nodes, *labels, *samples;
  GArray *values; /* gint64, one for each sample and type */
  GPtrArray *strings;
  FlgPprofType period_type;
  guint64 default_type, drop_frames, keep_frames;
  gboolean has_mappings;
} FlgPprofFile;

#define FLG_PPROF_ROW(table, Type, row) (&g_array_index (table, FlgPprof##Type, row))

gboolean flg_pprof_file_sniff (const FlgHead *head);

/* Every reference in the result is valid. */
FlgPprofFile *flg_pprof_file_read (FlgInput *input, GError **error);
void flg_pprof_file_free (FlgPprofFile *self);

/* Ends each sample above its first frame that matches the file's drop_frames and not its
 * keep_frames. */
void flg_pprof_drop_frames (FlgPprofFile *self, FlgBuilder *builder);

/* Returns @chain with @label added to it. */
FlgId flg_pprof_add_label (const FlgPprofFile *self, FlgBuilder *builder, FlgId chain,
                           const FlgPprofLabel *label);

static inline const char *
flg_pprof_file_get_string (const FlgPprofFile *self, guint64 string)
{
  return g_ptr_array_index (self->strings, string);
}

static inline const gint64 *
flg_pprof_file_get_values (const FlgPprofFile *self, guint sample)
{
  return &g_array_index (self->values, gint64, (gsize) sample * self->types->len);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FlgPprofFile, flg_pprof_file_free)

G_END_DECLS
