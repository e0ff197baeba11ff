/* The time that each package took to load and to initialize, over the whole recording. */

#pragma once

#include "flg-profile.h"

G_BEGIN_DECLS

#define FLG_N_PACKAGE_PHASES (FLG_PHASE_INIT + 1)

typedef struct
{
  const char *name; /* the profile's */
  gint64 times[FLG_N_PACKAGE_PHASES], base_times[FLG_N_PACKAGE_PHASES];
} FlgPackage;

/* Returns the FlgPackage of the profile and of its base, heaviest first. */
GArray *flg_packages_list (FlgProfile *profile);

G_END_DECLS
