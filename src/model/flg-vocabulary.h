/* The levels, flags and units that profiles are described in. */

#pragma once

#include "flg-types.h"

G_BEGIN_DECLS

/* What counts as one frame, finest first. */
typedef enum
{
  FLG_LEVEL_LINE,
  FLG_LEVEL_SPECIALIZATION,
  FLG_LEVEL_METHOD,
  FLG_LEVEL_FUNCTION,
  FLG_LEVEL_MODULE,
  FLG_N_LEVELS
} FlgLevel;

typedef enum
{
  FLG_FLAG_NOT_PRECOMPILABLE = 1 << 0,
  FLG_FLAG_CONST_PROP = 1 << 1,
  FLG_FLAG_STALE = 1 << 2,
  FLG_FLAG_DISPATCH = 1 << 3,
  FLG_FLAG_GC = 1 << 4,
  FLG_FLAG_NATIVE = 1 << 5, /* a C frame in a Julia profile */
  FLG_FLAG_INLINED = 1 << 6,
  FLG_FLAG_KERNEL = 1 << 7,
  FLG_FLAG_ROOT = 1 << 8,         /* Julia's ROOT, whose self time is all that is not inference */
  FLG_FLAG_THREAD = 1 << 9,       /* made up, to be the root of one thread's stacks */
  FLG_FLAG_GENERATOR = 1 << 10,   /* writes the body of a @generated method */
  FLG_FLAG_RECOMPILED = 1 << 11,  /* inferred again, after an invalidation */
  FLG_FLAG_INVALIDATED = 1 << 12, /* a victim of an invalidation, or a deleted method */
  FLG_FLAG_ALWAYS_SPECIALIZED = 1 << 13, /* @nospecialize does not apply to its method */
} FlgFlags;
#define FLG_N_FLAGS 14

typedef enum
{
  FLG_UNIT_COUNT,
  FLG_UNIT_NANOSECONDS,
  FLG_UNIT_BYTES,
} FlgUnit;

/* What a metric measures. Panels and wording go by this, never by a metric's name. */
typedef enum
{
  FLG_METRIC_OTHER,
  FLG_METRIC_CPU,
  FLG_METRIC_WALL,
  FLG_METRIC_INFERENCE,
  FLG_METRIC_CODEGEN,
  FLG_METRIC_LOAD,
  FLG_METRIC_ALLOCATION,
  FLG_METRIC_INVALIDATION,
} FlgMetricKind;

/* What happened to a definition, so that Julia threw compiled code away. */
typedef enum
{
  FLG_REASON_UNKNOWN,
  FLG_REASON_INSERTED,
  FLG_REASON_DELETED,   /* or overwritten */
  FLG_REASON_REDEFINED, /* of a constant or a type */
} FlgReason;

/* The words that options, reports and files use, indexed by value (flags: by bit), and ending in
 * NULL. They are never translated. */
extern const char *const flg_level_names[];
extern const char *const flg_flag_names[];
extern const char *const flg_unit_names[];
extern const char *const flg_metric_kind_names[];
extern const char *const flg_reason_names[];

/* Returns a translated description of one flag. */
const char *flg_flag_describe (FlgFlags flag);

G_END_DECLS
