/* The one way to make a FlgProfile, and all that a reader knows of the model.
 *
 * The functions that return an id give equal rows one id, and cannot fail: a limit that one of
 * them passes is reported by the next flg_builder_check(), _add_sample() or _finish(). */

#pragma once

#include "flg-profile.h"

G_BEGIN_DECLS

typedef struct _FlgBuilder FlgBuilder;

typedef struct
{
  FlgId stack;
  gint64 time; /* used only with a clock that has times; any order */
  FlgId thread;
  FlgId task;
  FlgId labels;
  gboolean idle;
} FlgSample;

#define FLG_SAMPLE_INIT ((FlgSample){ FLG_NONE, 0, FLG_NONE, FLG_NONE, FLG_NONE, FALSE })

/* Times and the sum of a metric's magnitudes stay below this, so adding three cannot wrap. */
#define FLG_MAX_WEIGHT (G_MAXINT64 / 4)

FlgBuilder *flg_builder_new (void);
void flg_builder_free (FlgBuilder *self);

/* @format is what `info` reports. */
void flg_builder_set_format (FlgBuilder *self, const char *format);
void flg_builder_set_project (FlgBuilder *self, const char *folder);
void flg_builder_add_traits (FlgBuilder *self, FlgTraits traits);

/* Once at most. A wait that cannot be true of the finished profile is dropped, with a warning. */
void flg_builder_set_wait (FlgBuilder *self, const FlgWait *wait);

/* For a reader that gives what is whole of a file that is cut off. */
void flg_builder_mark_partial (FlgBuilder *self);

/* For a reader that leaves out source lines until it is asked for them. */
void flg_builder_defer_lines (FlgBuilder *self);

/* Comes before the first sample. */
void flg_builder_set_clock (FlgBuilder *self, FlgClock clock);

void flg_builder_warn (FlgBuilder *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Takes all of @metric but its total. Earlier samples weigh 0 in it. Returns its index. */
guint flg_builder_add_metric (FlgBuilder *self, const FlgMetric *metric);
void flg_builder_set_default_metric (FlgBuilder *self, guint metric);

/* After the last sample: a default metric that weighs nothing gives way to one that does, of the
 * same unit if there is one, with a warning. */
void flg_builder_replace_empty_default (FlgBuilder *self);

/* Scales the weights so far, for a reader that meets its first fraction late. */
void flg_builder_raise_decimals (FlgBuilder *self, guint metric, guint decimals);

/* @length may be -1. Invalid UTF-8 is repaired. */
FlgId flg_builder_add_string (FlgBuilder *self, const char *text, gssize length);
FlgId flg_builder_add_slice (FlgBuilder *self, FlgSlice text);
const char *flg_builder_get_string (FlgBuilder *self, FlgId string);

/* Several times as fast as adding them one by one, if most are known. */
void flg_builder_add_strings (FlgBuilder *self, const FlgSlice *texts, guint n_texts, FlgId *ids);

FlgId flg_builder_add_term (FlgBuilder *self, FlgTermKind kind, FlgId head, const FlgId *children,
                            guint n_children);

/* For formats that state each level of a frame's identity. */
FlgId flg_builder_add_function (FlgBuilder *self, FlgId name, FlgId short_name);
FlgId flg_builder_add_method (FlgBuilder *self, const FlgMethod *method);
FlgId flg_builder_add_specialization (FlgBuilder *self, const FlgSpecialization *specialization);

/* For formats that give a name: demangles and parses it, and returns the specialization. @module
 * serves if the name has none; @file and @line are those of the definition. Each may be 0. */
FlgId flg_builder_add_symbol (FlgBuilder *self, FlgId name, FlgId module, FlgId file, guint line);

FlgId flg_builder_add_frame (FlgBuilder *self, const FlgFrame *frame);

/* For formats that give nothing but a name. It is parsed once, however often it comes. */
FlgId flg_builder_add_named_frame (FlgBuilder *self, const char *name, gssize length);

/* Gives FLG_NONE for what has not been added, and is several times as fast as adding. */
void flg_builder_find_named_frames (FlgBuilder *self, const FlgSlice *names, guint n_names,
                                    FlgId *frames);

/* @parent is FLG_NONE at a root. */
FlgId flg_builder_add_stack (FlgBuilder *self, FlgId parent, FlgId frame);

/* A stack apart from all others, which stands for @n_calls calls or inferences. Its self weight
 * comes as samples: one for each stretch between its children, and at least one for a leaf. */
FlgId flg_builder_add_call (FlgBuilder *self, FlgId parent, FlgId frame, guint32 n_calls);

/* Threads are the same if their @id strings are. A @name other than 0 replaces an earlier one. */
FlgId flg_builder_add_thread (FlgBuilder *self, FlgId id, FlgId name);

/* Says which process @thread belongs to, and returns @thread. @id and @name are strings, or 0. */
FlgId flg_builder_set_process (FlgBuilder *self, FlgId thread, FlgId id, FlgId name);

FlgId flg_builder_add_task (FlgBuilder *self, guint64 id);
FlgId flg_builder_add_label (FlgBuilder *self, FlgId previous, FlgId key, FlgId value);
void flg_builder_add_trigger (FlgBuilder *self, FlgId call, FlgId caller);
void flg_builder_add_invalidation (FlgBuilder *self, FlgId cause, FlgReason reason);
void flg_builder_add_recompilation (FlgBuilder *self, FlgId call, FlgId victim);

/* @weights has one entry for each metric. Without a clock, samples that have only a stack are
 * added together, so that memory follows the size of the tree and not of the file. */
gboolean flg_builder_add_sample (FlgBuilder *self, const FlgSample *sample, const gint64 *weights,
                                 GError **error);

gboolean flg_builder_check (FlgBuilder *self, GError **error);

/* Only flg_builder_free() may follow. */
FlgProfile *flg_builder_finish (FlgBuilder *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FlgBuilder, flg_builder_free)

G_END_DECLS
