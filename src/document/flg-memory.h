/* Gives the memory of a closed profile back to the system, which glibc would not do by itself. */

#pragma once

#include <glib-object.h>

G_BEGIN_DECLS

/* Call it before any thread starts. */
void flg_memory_init (void);
void flg_memory_return_after (GObject *object);

G_END_DECLS
