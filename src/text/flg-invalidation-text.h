/* Invalidations and their causes, in words. All are translated. */

#pragma once

#include "flg-invalidations.h"

G_BEGIN_DECLS

/* One word, for a table. */
const char *flg_reason_get_title (FlgReason reason);

/* The totals, beside Julia's own counter and those of the base. */
char *flg_invalidations_describe (const FlgInvalidations *self);

/* The shortened name of a node and, as far as that is known, where it is defined. */
char *flg_invalidations_describe_node (const FlgInvalidations *self, FlgId node);

/* A sentence on what happened to the definition. */
char *flg_cause_describe (const FlgCause *cause, const FlgInvalidations *invalidations);

/* A sentence on the caller through which the most spread, or NULL if there is none. */
char *flg_cause_describe_caller (const FlgCause *cause, const FlgInvalidations *invalidations);

G_END_DECLS
