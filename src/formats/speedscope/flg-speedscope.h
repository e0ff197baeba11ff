/* A speedscope file as it was read. Weights wait here, because the frames and the units that give
 * them a meaning may come last. */

#pragma once

#include "flg-interner.h"
#include "flg-json-fields.h"

G_BEGIN_DECLS

typedef struct
{
  FlgDecimal at;
  guint32 frame;
  gboolean opens;
} FlgSpeedscopeEvent;

typedef struct
{
  FlgId name;
  FlgUnit unit;
  int decimals; /* from the file's unit to @unit */
  FlgDecimal end;
  GArray *stacks;  /* of FlgId, which is FLG_NONE for a sample without frames */
  GArray *weights; /* of FlgDecimal */
  GArray *events;
} FlgSpeedscopeProfile;

typedef struct
{
  FlgBuilder *builder;
  GArray *frames; /* of FlgId */
  GArray *profiles;

  /* If samples come before the frames, their stacks are rows of this table and not yet the
   * builder's. It holds FlgStack, with the file's indexes for frames. */
  FlgInterner early_stacks;
  gboolean samples_are_early;
} FlgSpeedscope;

gboolean flg_speedscope_build (FlgSpeedscope *file, GError **error);

G_END_DECLS
