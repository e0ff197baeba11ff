/* Puts a profile through all that the programs would do with it. */

#pragma once

#include "flg-profile.h"

/* @choice picks the view. A broken invariant aborts. */
void exercise_profile (FlgProfile *profile, guint32 choice);
