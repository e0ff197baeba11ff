/* What a reader is, and the helpers that readers share. A new reader defines a FlgFormat and
 * joins the table in flg-load.c. */

#pragma once

#include "flg-builder.h"
#include "flg-head.h"

G_BEGIN_DECLS

typedef struct
{
  const char *name;
  gboolean (*sniff) (const FlgHead *head);

  /* An error gives only the cause: the loader adds the file's name and the input's place. */
  gboolean (*read) (FlgInput *input, FlgBuilder *builder, GError **error);

  /* May be NULL. Returns a warning that takes the whole profile to find, or NULL. */
  char *(*review) (const FlgProfile *profile);
} FlgFormat;

extern const FlgFormat flg_format_bcc;
extern const FlgFormat flg_format_bpftrace;
extern const FlgFormat flg_format_callgrind;
extern const FlgFormat flg_format_cpuprofile;
extern const FlgFormat flg_format_dtrace;
extern const FlgFormat flg_format_firefox;
extern const FlgFormat flg_format_folded;
extern const FlgFormat flg_format_heapprofile;
extern const FlgFormat flg_format_jlprof;
extern const FlgFormat flg_format_flameglass;
extern const FlgFormat flg_format_perf;
extern const FlgFormat flg_format_perf_data;
extern const FlgFormat flg_format_pprof;
extern const FlgFormat flg_format_print_tree;
extern const FlgFormat flg_format_profile_print;
extern const FlgFormat flg_format_profilecanvas;
extern const FlgFormat flg_format_pstats;
extern const FlgFormat flg_format_snoop_llvm;
extern const FlgFormat flg_format_speedscope;
extern const FlgFormat flg_format_trace;
extern const FlgFormat flg_format_trace_compile;

/* Returns the format that claims @head, or NULL. */
const FlgFormat *flg_format_sniff (const FlgHead *head);

/* Returns translated advice if @head starts a known kind of file that no reader takes. */
const char *flg_format_find_advice (const FlgHead *head);

/* Likewise, but by weaker signs, for a file that no reader has claimed. */
const char *flg_format_guess_advice (const FlgHead *head);

/* Frames that keep weight without a name in the total. They are names in reports, and so are not
 * translated. */
#define FLG_NAME_ELIDED "[elided]"
#define FLG_NAME_NO_FRAMES "[no frames]"
#define FLG_NAME_UNKNOWN "[unknown]"

/* Returns the stack whose only frame is @name. */
FlgId flg_format_add_stand_in (FlgBuilder *builder, const char *name);

/* For a metric that has only a name, a unit and a kind. Returns its index. */
guint flg_format_add_metric (FlgBuilder *builder, const char *name, FlgUnit unit,
                             FlgMetricKind kind);

typedef struct
{
  const char *noun; /* translated, in the form that fits @count */
  guint64 count;
} FlgLeftOut;

/* Warns "Not shown: 3 markers, 1 counter", of the @kinds that the file has. */
void flg_format_warn_left_out (FlgBuilder *builder, const FlgLeftOut *kinds, guint n_kinds);

/* Counts the lines that have some fault, for one warning about them all. */
typedef struct
{
  guint64 count, first_line;
} FlgTally;

void flg_tally_add (FlgTally *self, FlgInput *input);

/* Warns "Skipped N lines, the first at line L: REASON", if there were any. */
void flg_tally_warn_skipped (const FlgTally *self, FlgBuilder *builder, const char *reason);

G_END_DECLS
