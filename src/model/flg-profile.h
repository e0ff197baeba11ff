/* What a file said, as tables of integers. Once loading or combining has returned a profile, it
 * never changes, so threads read the fields directly and without locks. */

#pragma once

#include <glib-object.h>

#include "flg-terms.h"
#include "flg-vocabulary.h"
#include "flg-wait.h"

G_BEGIN_DECLS

typedef struct
{
  FlgId name;
  FlgUnit unit;
  FlgMetricKind kind;
  guint decimals;        /* a stored weight is the value times 10^decimals */
  gboolean spans_time;   /* a sample covers the clock from its time for as long as it weighs */
  gboolean counts_calls; /* its samples lie on calls, so a view of it has counts */
  gint64 total;
} FlgMetric;

typedef struct
{
  FlgId name;       /* without argument and type lists */
  FlgId short_name; /* for a box: without its module too */
} FlgFunction;

/* One definition. */
typedef struct
{
  FlgId function;
  FlgId module; /* a string */
  FlgId file;
  guint32 line;    /* 0 if unknown */
  FlgId arguments; /* a string: their names, with commas between */
} FlgMethod;

/* One signature. Its text is @term if there is one, and else @name. */
typedef struct
{
  FlgId method;
  FlgId name;
  FlgId term;
  gboolean has_signature; /* the text holds types, so it counts as a specialization */
} FlgSpecialization;

typedef struct
{
  FlgId specialization;
  FlgId file; /* 0 for the method's own */
  guint32 line;
  guint32 flags;
  FlgId constants; /* a string: the constant arguments of this inference */
} FlgFrame;

/* A parent comes before its children. A stack is either shared by all samples with the same
 * frames, or one call among others like it. */
typedef struct
{
  FlgId parent;
  FlgId frame;
} FlgStack;

typedef struct
{
  FlgId id; /* a string, as not every format numbers its threads */
  FlgId name;
  FlgId frame;                 /* made up, for a view with a root for each thread */
  FlgId process, process_name; /* strings; 0 if unknown */
} FlgThread;

/* A sample's labels form a chain, so that samples share them as they share stacks. */
typedef struct
{
  FlgId previous;
  FlgId key;
  FlgId value;
} FlgSampleLabel;

/* An entrance into inference, and the code that was running then. */
typedef struct
{
  FlgId call;   /* a stack */
  FlgId caller; /* a stack that no sample lies on, ending in the calling line; or FLG_NONE */
} FlgTrigger;

/* A definition that invalidated compiled code. Above its stack lie the calls whose target it
 * changed, and above those the victims, each under the callers that fell through it. */
typedef struct
{
  FlgId cause; /* a stack; it can be listed twice in a merged profile */
  FlgReason reason;
} FlgInvalidation;

/* An inference that an invalidation made necessary. */
typedef struct
{
  FlgId call, victim; /* stacks */
} FlgRecompilation;

typedef enum
{
  FLG_CLOCK_NONE,  /* the order of samples means nothing */
  FLG_CLOCK_ORDER, /* each thread's samples are in time order, but have no times */
  FLG_CLOCK_TICKS, /* times rise at an unknown rate */
  FLG_CLOCK_NANOSECONDS,
} FlgClock;

typedef enum
{
  /* Signatures are listed, but weights are known only by method. */
  FLG_TRAIT_UNTIMED_SIGNATURES = 1 << 0,
  /* The shape of the tree was reconstructed, not recorded. */
  FLG_TRAIT_ESTIMATED_TREE = 1 << 1,
  /* The tool that wrote it is known to get the times wrong. */
  FLG_TRAIT_WRONG_TIMES = 1 << 2,
} FlgTraits;

/* Columns, of which all but @stack and @weights are NULL where the file has nothing to say. With
 * times, rows are in time order. */
typedef struct
{
  guint n_rows;
  FlgId *stack;
  gint64 *weights[FLG_MAX_METRICS];
  gint64 *time;
  FlgId *thread;
  FlgId *task;
  FlgId *labels;
  guint8 *idle; /* asleep, or on a runtime thread that has no work */
} FlgSamples;

/* Numbers the distinct frames of one level densely. */
typedef struct
{
  guint n_keys;
  FlgId *of_frame;
  FlgId *first_frame; /* of each key */
} FlgKeys;

#define FLG_TYPE_PROFILE (flg_profile_get_type ())
G_DECLARE_FINAL_TYPE (FlgProfile, flg_profile, FLG, PROFILE, GObject)

struct _FlgProfile
{
  GObject parent_instance;

  char *format;
  char *project; /* (nullable): the folder of the project that was recorded */
  GPtrArray *warnings;
  FlgTraits traits;
  gboolean defers_lines; /* reading the file again with FLG_LOAD_LINES would add source lines */
  FlgFlags flags;        /* of all frames together */
  gboolean has_signatures;
  gboolean is_partial; /* the file ends within a line or a record */

  FlgClock clock;
  gint64 start_time, end_time;
  FlgWait *wait; /* (nullable) */

  FlgMetric metrics[FLG_MAX_METRICS];
  guint n_metrics, default_metric;

  FlgStrings *strings;
  FlgTerms terms;
  FlgFunction *functions;
  FlgMethod *methods;
  FlgSpecialization *specializations;
  FlgFrame *frames;
  guint n_functions, n_methods, n_specializations, n_frames;
  FlgKeys keys[FLG_N_LEVELS];

  FlgStack *stacks;
  guint32 *calls; /* how many calls each stack stands for; NULL without any */
  guint n_stacks;

  FlgSamples samples;
  FlgThread *threads;
  guint64 *tasks;
  FlgSampleLabel *labels;
  FlgTrigger *triggers;
  guint n_threads, n_tasks, n_labels, n_triggers;

  FlgInvalidation *invalidations;
  FlgRecompilation *recompilations;
  guint n_invalidations, n_recompilations;

  /* While comparing. The base has the same metrics, and the same frames and keys under the same
   * ids, but its own stacks, samples and threads. */
  FlgProfile *base;
  char *base_name;
  FlgProfile *uncompared; /* what this was made from */

  /*< private >*/
  FlgMethod *shared_places; /* by function: what its methods have in common */
  guint8 *shares_line;      /* by method: only its arguments tell it from another; may be NULL */
  struct _FlgLabelCache *label_cache;
};

static inline const char *
flg_profile_get_string (const FlgProfile *self, FlgId string)
{
  return flg_strings_get (self->strings, string);
}

static inline const FlgMethod *
flg_profile_get_method (const FlgProfile *self, FlgId frame)
{
  return &self->methods[self->specializations[self->frames[frame].specialization].method];
}

static inline FlgProfile *
flg_profile_get_uncompared (FlgProfile *self)
{
  return self->uncompared != NULL ? self->uncompared : self;
}

/* Returns the index of the metric, or -1. */
int flg_profile_find_metric (const FlgProfile *self, const char *name);

static inline gboolean
flg_profile_has_phases (const FlgProfile *self)
{
  return self->wait != NULL && self->wait->has_phases;
}

/* Returns a metric of @kind that is a time, or NULL: one that shows a phase, or else the first. */
const FlgMetric *flg_profile_find_time (const FlgProfile *self, FlgMetricKind kind);

/* Returns the innermost trigger of each stack, or FLG_NONE. */
FlgId *flg_profile_find_triggers (const FlgProfile *self);

/* Go through the samples thread by thread, or task by task, each in their order. @row is FLG_NONE
 * for those that have none, and @samples is NULL if that is all of them. */
typedef void (*FlgLaneFunc) (FlgId row, const FlgId *samples, guint n_samples, gpointer data);
void flg_profile_foreach_thread (const FlgProfile *self, FlgLaneFunc func, gpointer data);
void flg_profile_foreach_task (const FlgProfile *self, FlgLaneFunc func, gpointer data);

/* Where a frame is, as far as all frames that equal it at some level agree. */
typedef struct
{
  const char *module, *file; /* NULL if unknown */
  guint line;                /* 0 if unknown */
} FlgPlace;

FlgPlace flg_profile_get_place (const FlgProfile *self, FlgId frame, FlgLevel level);

G_END_DECLS
