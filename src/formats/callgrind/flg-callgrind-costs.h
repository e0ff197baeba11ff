/* What the lines of a callgrind file add up to. */

#pragma once

#include "flg-format.h"
#include "flg-interner.h"

G_BEGIN_DECLS

/* Strings of the builder. */
typedef struct
{
  FlgId name, file, object;
} FlgCallgrindFunction;

typedef struct
{
  FlgId name;
  FlgUnit unit;
  gint64 factor; /* from the file's unit to @unit */
  gint64 magnitude, total;
  GArray *self_costs, *edge_costs;
} FlgCallgrindEvent;

typedef struct
{
  FlgBuilder *builder;
  FlgInterner functions, edges;
  GArray *first_lines; /* by function; FLG_NONE if it is only ever called */
  GArray *edge_calls;
  gint64 n_calls;
  FlgCallgrindEvent events[FLG_MAX_METRICS];
  guint n_events;
} FlgCallgrindCosts;

void flg_callgrind_costs_init (FlgCallgrindCosts *self, FlgBuilder *builder);
void flg_callgrind_costs_clear (FlgCallgrindCosts *self);

/* Returns NULL if there are too many. */
FlgCallgrindEvent *flg_callgrind_costs_add_event (FlgCallgrindCosts *self, FlgSlice name);
FlgId flg_callgrind_costs_add_function (FlgCallgrindCosts *self,
                                        const FlgCallgrindFunction *function);

/* Notes that @function has costs of its own, at @line if that is not 0. */
void flg_callgrind_costs_define (FlgCallgrindCosts *self, FlgId function, guint32 line);

/* These fail, with FLG_NONE or FALSE, if a sum grows too large. @edge is FLG_NONE for self cost. */
FlgId flg_callgrind_costs_add_calls (FlgCallgrindCosts *self, FlgId caller, FlgId callee,
                                     gint64 n_calls);
gboolean flg_callgrind_event_add_cost (FlgCallgrindEvent *self, FlgId function, FlgId edge,
                                       gint64 cost);

gboolean flg_callgrind_costs_build (FlgCallgrindCosts *self, FlgInput *input, GError **error);

G_END_DECLS
