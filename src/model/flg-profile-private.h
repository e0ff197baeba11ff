#pragma once

#include "flg-profile.h"

G_BEGIN_DECLS

typedef struct _FlgLabelCache FlgLabelCache;

FlgLabelCache *flg_label_cache_new (void);
void flg_label_cache_free (FlgLabelCache *self);

/* Works out everything that follows from the tables, once they are filled. */
void flg_profile_index (FlgProfile *self);

G_END_DECLS
