/* Tells the JSON formats apart by their keys, in whatever order these come. */

#pragma once

#include "flg-json-fields.h"

G_BEGIN_DECLS

/* A member of the outermost object. If there are @inner keys, its value must be an object with one
 * of them, or a list that holds such an object. */
typedef struct
{
  const char *key; /* empty for the whole file, if that is a list */
  const char *inner[8];
} FlgJsonSign;

/* @signs end in one without a key. */
gboolean flg_json_has_sign (const FlgHead *head, const FlgJsonSign *signs);

/* Whether @head starts a JSON object or list that goes on beyond it. */
gboolean flg_json_outlasts (const FlgHead *head);

G_END_DECLS
