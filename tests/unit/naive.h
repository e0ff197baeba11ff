/* A profile as a plain list of samples, and the slowest, plainest way to work out each view of it.
 * Property tests hold the real code against it. */

#pragma once

#include "flg-view.h"

G_BEGIN_DECLS

#define NAIVE_MAX_DEPTH 8
#define NAIVE_N_FRAMES 48
#define NAIVE_N_THREADS 3

typedef struct
{
  guint keys[FLG_N_LEVELS]; /* each below NAIVE_N_FRAMES */
  FlgFlags flags;
  gboolean has_signature;
  char name[32]; /* with its module */
} NaiveFrame;

typedef struct
{
  FlgId frame; /* the same number in the built profile */
  guint call;  /* 0 where samples share their stacks */
  guint n_calls;
  guint position; /* in the sample as it was recorded */
} NaiveStep;

typedef struct
{
  NaiveStep steps[NAIVE_MAX_DEPTH]; /* from the root */
  guint depth;                      /* 0 once a view has dropped the sample */
  gint64 weight, time;
  FlgId thread;
  gboolean idle;
  FlgId recorded[NAIVE_MAX_DEPTH]; /* its frames before any transform */
  guint n_recorded;
} NaiveSample;

typedef struct
{
  NaiveFrame frames[NAIVE_N_FRAMES];
  GArray *samples;
  FlgClock clock;
  gboolean has_calls, has_negatives, spans_time;
  FlgProfile *built;
} NaiveProfile;

/* NOLINTBEGIN(bugprone-macro-parentheses): the argument is declared here. */
#define NAIVE_FOREACH(sample, samples)                                                             \
  for (NaiveSample *sample = (gpointer) (samples)->data;                                           \
       sample != NULL && sample < &g_array_index (samples, NaiveSample, (samples)->len); sample++)
/* NOLINTEND(bugprone-macro-parentheses) */

static inline guint
naive_get_key (const NaiveProfile *self, const NaiveSample *sample, guint depth, FlgLevel level)
{
  return self->frames[sample->steps[depth].frame].keys[level];
}

NaiveProfile *naive_profile_new (GRand *rand);
void naive_profile_free (NaiveProfile *self);

/* Patterns are plain words or `@flag=NAME`, which is all that naive_match() understands. */
char *naive_pick_pattern (GRand *rand);
FlgView *naive_pick_view (GRand *rand);

/* What naive_apply_view() takes any preset to be. */
#define NAIVE_PRESET                                                                               \
  "{\"version\": 1, \"title\": \"Naive\", \"transforms\": [{\"hide\": [\"f1\"]}, {\"hide\": "      \
  "[\"f2\"]}, {\"collapse\": \"cycles\"}]}"

gboolean naive_match (const NaiveFrame *frame, const char *pattern);

/* Returns the samples that @view looks at. Those that it drops stay, without frames. */
GArray *naive_apply_view (const NaiveProfile *self, const FlgView *view);

typedef struct
{
  gint64 self, total, dispatch, gc;
  guint64 count;
  guint specializations;
  FlgFlags flags;
  gboolean is_present;
} NaiveSums;

typedef struct
{
  guint depth, key;
  gint64 start, width;
  NaiveSums sums;
} NaiveBox;

gint64 naive_weigh (GArray *samples);
gint64 naive_weigh_matches (const NaiveProfile *self, GArray *samples, const char *pattern);
NaiveSums naive_sum_row (const NaiveProfile *self, GArray *samples, FlgLevel level, guint key);

/* Returns NaiveSums by the path of keys, written as `/3/0/3`. */
GHashTable *naive_merge (const NaiveProfile *self, GArray *samples, FlgLevel level);

/* Returns each NaiveBox of the time order, in preorder. */
GArray *naive_lay_out (const NaiveProfile *self, GArray *samples, FlgLevel level, gboolean has_gaps,
                       gint64 *extent);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NaiveProfile, naive_profile_free)

G_END_DECLS
