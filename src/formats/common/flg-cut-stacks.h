/* Finds stacks that lost their root end while perf recorded them, and so make false roots. */

#pragma once

#include "flg-profile.h"

G_BEGIN_DECLS

/* Returns a warning with advice if there are many, and else NULL. */
char *flg_cut_stacks_describe (const FlgProfile *profile);

/* Folding puts the process first, and leaves kernel and inlined frames unmarked. */
char *flg_cut_stacks_describe_folded (const FlgProfile *profile);

G_END_DECLS
