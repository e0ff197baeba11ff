#include "flg-memory.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

/* Only the first arena can be trimmed fully. Workers allocate rarely, so they can share it. */
void
flg_memory_init (void)
{
#ifdef __GLIBC__
  mallopt (M_ARENA_MAX, 1);
#endif
}

static void
trim (gpointer unused)
{
#ifdef __GLIBC__
  malloc_trim (0);
#endif
}

/* An object's data is dropped after its finalizers have run; a weak reference would be before. */
void
flg_memory_return_after (GObject *object)
{
  if (g_object_get_data (object, "flg-memory") == NULL)
    g_object_set_data_full (object, "flg-memory", object, trim);
}
