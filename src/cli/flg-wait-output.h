/* The part of `info` that accounts for the wait. */

#pragma once

#include "flg-report.h"

G_BEGIN_DECLS

/* Adds "wait", which is null if the profile has none. */
void flg_wait_output_report (FlgProfile *profile, FlgReport *report);

/* Prints nothing if the profile has no wait. */
void flg_wait_output_print (FlgProfile *profile);

G_END_DECLS
