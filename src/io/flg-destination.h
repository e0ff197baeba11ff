/* Where a local output goes: into a draft that takes the file's place when it is complete, or
 * straight into a pipe, a character device or a descriptor that is already open. */

#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

typedef struct
{
  int fd; /* -1 unless open */

  /*< private >*/
  char *target;      /* the path without links at its end */
  const char *draft; /* NULL for a stream */
} FlgDestination;

/* A command waits for a FIFO to get a reader, and can be interrupted. A window cannot, so its
 * program calls this before any write, and opening such a FIFO then fails. */
void flg_destination_refuse_unread_pipes (void);

/* @path is NULL for standard output. An error gives only the cause. */
gboolean flg_destination_open (FlgDestination *self, const char *path, GError **error);
gboolean flg_destination_publish (FlgDestination *self, GError **error);

/* Removes a draft that was not published. */
void flg_destination_clear (FlgDestination *self);

G_END_DECLS
