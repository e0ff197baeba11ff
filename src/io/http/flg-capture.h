/* The requests that make a running server record a profile. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef struct
{
  const char *id;
  const char *title;   /* to be translated */
  const char *address; /* an example: where such a server usually listens */

  /* Routes below the address, or NULL where the server has none. */
  const char *timed; /* the seconds follow it */
  const char *start;
  const char *fetch; /* ends what @start began, or else answers at once */
} FlgCaptureKind;

/* The first takes its address as a whole URL. */
extern const FlgCaptureKind flg_capture_kinds[];
extern const guint flg_n_capture_kinds;

/* Returns the index of the kind called @id, or 0. */
guint flg_capture_find_kind (const char *id);

typedef struct
{
  char *start; /* to request first, or NULL */
  char *fetch; /* answers with the profile */
} FlgCapture;

/* @address may lack its scheme. With @seconds of 0, or for a kind that cannot be timed, the capture
 * starts and stops if the kind can. */
FlgCapture *flg_capture_new (const FlgCaptureKind *kind, const char *address, guint seconds,
                             GError **error);
void flg_capture_free (FlgCapture *self);

/* Returns @address without its user and password, or "" if it is not valid. */
char *flg_capture_hide_credentials (const char *address);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FlgCapture, flg_capture_free)

G_END_DECLS
