/* Files that people try to open and no reader takes, with what to do about each. */

#include "config.h"

#include <glib/gi18n.h>

#include "flg-format.h"

#define MAGIC(text)                                                                                \
  {                                                                                                \
    (text), sizeof (text) - 1                                                                      \
  }

static const char legacy_pprof[] =
    N_ ("this is one of pprof’s legacy formats; convert it with “pprof -proto PROGRAM FILE”");
static const char archive[] = N_ ("only gzip compression can be read; unpack the file first");

static const struct
{
  FlgSlice magic;
  const char *advice;
} known_files[] = {
  /* A CPU profile starts with the words 0, 3 and 0, in either size and byte order. */
  { MAGIC ("\0\0\0\0\3\0\0\0\0\0\0\0"), legacy_pprof },
  { MAGIC ("\0\0\0\0\0\0\0\3\0\0\0\0"), legacy_pprof },
  { MAGIC ("\0\0\0\0\0\0\0\0\3\0\0\0\0\0\0\0"), legacy_pprof },
  { MAGIC ("\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\3"), legacy_pprof },
  { MAGIC ("heap profile: "), legacy_pprof },
  { MAGIC ("goroutine profile: "), legacy_pprof },
  { MAGIC ("threadcreate profile: "), legacy_pprof },
  { MAGIC ("--- contention"), legacy_pprof },
  { MAGIC ("--- heapz"), legacy_pprof },
  { MAGIC ("--- mutex:"), legacy_pprof },
  { MAGIC ("--- threadz"), legacy_pprof },
  { MAGIC ("7JL"), N_ ("only Julia can read its own serialization; save the profile with PProf.jl "
                       "or as .jlprof") },
  { MAGIC ("PERFILE2"),
    N_ ("perf.data holds no function names; run “perf script” where it was recorded, and open "
        "its output") },
  { MAGIC ("PK\3\4"), archive },
  { MAGIC ("\x28\xb5\x2f\xfd"), archive },
  { MAGIC ("\3757zXZ"), archive },
  { MAGIC ("BZh91AY"), archive },
};

const char *
flg_format_find_advice (const FlgHead *head)
{
  for (guint i = 0; i < G_N_ELEMENTS (known_files); i++)
    if (flg_head_has_prefix (head, known_files[i].magic.data, known_files[i].magic.size))
      return _ (known_files[i].advice);
  return NULL;
}
