/* How long a recording took on the clock, and the phases that this time splits into. */

#pragma once

#include "flg-types.h"

G_BEGIN_DECLS

/* Julia's own figures, which overlap. */
typedef enum
{
  FLG_COUNTER_WALL,
  FLG_COUNTER_CPU,
  FLG_COUNTER_COMPILE,
  FLG_COUNTER_RECOMPILE,
  FLG_COUNTER_GC,
  FLG_N_COUNTERS
} FlgCounter;

/* These do not overlap, and add up to the wall time. */
typedef enum
{
  FLG_PHASE_LOAD,
  FLG_PHASE_INIT,
  FLG_PHASE_INFERENCE,
  FLG_PHASE_CODEGEN,
  FLG_PHASE_RUN,
  FLG_N_PHASES
} FlgPhase;

/* The words of files and reports. They end in NULL. */
extern const char *const flg_counter_names[];
extern const char *const flg_phase_names[];

/* Times are in nanoseconds. */
typedef struct
{
  gint64 counters[FLG_N_COUNTERS];
  gboolean has_phases;
  gint64 phases[FLG_N_PHASES];
  FlgId metrics[FLG_N_PHASES]; /* the index of the one that shows each phase, or FLG_NONE */
} FlgWait;

#define FLG_WAIT_INIT ((FlgWait){ .metrics = { FLG_NONE, FLG_NONE, FLG_NONE, FLG_NONE, FLG_NONE } })

/* Returns the phase that the metric shows, or FLG_N_PHASES. @self may be NULL. */
FlgPhase flg_wait_find_phase (const FlgWait *self, guint metric);

G_END_DECLS
