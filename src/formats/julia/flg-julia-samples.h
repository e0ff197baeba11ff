/* Turns the samples of Julia's profiler into stacks, whichever format carried them. */

#pragma once

#include "flg-julia.h"

G_BEGIN_DECLS

typedef enum
{
  FLG_JULIA_ROLE_NONE,
  FLG_JULIA_ROLE_GC_THREAD, /* the entry point of a collector's thread */
  FLG_JULIA_ROLE_GC_WORK,
} FlgJuliaRole;

typedef struct
{
  FlgFrame frame;
  FlgJuliaRole role;
} FlgJuliaFrame;

/* For formats that have no mark for C frames. */
gboolean flg_julia_guess_native (const char *name, const char *path, guint line);

/* Samples do not say where a method is defined, so methods are told apart by name and file.
 * @flags are NATIVE and INLINED. */
FlgJuliaFrame flg_julia_frame_make (FlgBuilder *builder, const char *name, const char *path,
                                    guint line, FlgFlags flags);

/* Sets the stack of @sample from @frames, an array of FlgJuliaFrame with the leaf first, whose
 * flags it changes. Makes @sample idle if it shows a collector's thread without work. */
void flg_julia_sample_set_stack (FlgSample *sample, FlgBuilder *builder, GArray *frames);

/* Returns the thread. It is named if @frames, as above, show what it is for. */
FlgId flg_julia_add_thread (FlgBuilder *builder, guint64 number, const GArray *frames);

G_END_DECLS
