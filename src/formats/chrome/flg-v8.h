/* V8's CPU profiles, as a .cpuprofile holds them whole and a trace in chunks. */

#pragma once

#include "flg-json-fields.h"
#include "flg-linked-tree.h"

G_BEGIN_DECLS

/* The frames of all profiles of a file. */
typedef struct
{
  FlgBuilder *builder;
  FlgInterner call_frames;
  GArray *frames;
  FlgId root_name, idle_name;
} FlgV8Frames;

void flg_v8_frames_init (FlgV8Frames *self, FlgBuilder *builder);
void flg_v8_frames_clear (FlgV8Frames *self);

/* Reads a "callFrame". Returns its frame, or FLG_NONE for the root. */
FlgId flg_v8_frames_read (FlgV8Frames *self, FlgJson *json);

typedef struct
{
  FlgLinkedTree tree;
  GArray *samples; /* of gint64: ids of nodes */
  GArray *times;   /* of gint64: nanoseconds since the sample before, unless they are absolute */
  gboolean times_are_absolute;
  gint64 start_time;
} FlgV8Profile;

FlgV8Profile *flg_v8_profile_new (void);
void flg_v8_profile_free (FlgV8Profile *self);

/* Reads the object that holds a profile or a chunk. */
void flg_v8_profile_read (FlgV8Profile *self, FlgJson *json, FlgV8Frames *frames);

/* Reads a list of times, which a chunk has beside that object. */
void flg_v8_profile_read_times (FlgV8Profile *self, FlgJson *json);

gboolean flg_v8_profile_append (FlgV8Profile *self, const FlgV8Profile *chunk, GError **error);
gboolean flg_v8_profile_build (FlgV8Profile *self, FlgBuilder *builder, FlgId thread, guint metric,
                               GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FlgV8Frames, flg_v8_frames_clear)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FlgV8Profile, flg_v8_profile_free)

G_END_DECLS
