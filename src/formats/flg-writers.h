/* The writers of profiles. A new one joins the table in flg-exporter.c. */

#pragma once

#include "flg-output.h"
#include "flg-profile.h"

G_BEGIN_DECLS

typedef void (*FlgProfileWriter) (const FlgProfile *profile, FlgOutput *output);

void flg_write_flameglass (const FlgProfile *profile, FlgOutput *output);

/* These write the default metric alone. */
void flg_write_pprof (const FlgProfile *profile, FlgOutput *output);
void flg_write_speedscope (const FlgProfile *profile, FlgOutput *output);

/* So does this, but some names do not fit the format. @warnings may be NULL. */
gboolean flg_write_folded (const FlgProfile *profile, FlgOutput *output, GPtrArray *warnings,
                           GError **error);

G_END_DECLS
