/* Finds a place for each note of a graph: near its frame, and over as little as can be. */

#pragma once

#include "flg-layout.h"

G_BEGIN_DECLS

typedef struct
{
  double x, y;
} FlgPoint;

typedef struct
{
  FlgRect target; /* the frame */
  FlgRect rect;   /* its size is given */

  gboolean is_placed;
  gboolean is_clear; /* it hides no name and hardly any box, and no leader runs under a note */
  FlgPoint from, to; /* the leader, from the note to the frame */
} FlgNotePlace;

/* Notes lie inside @area, and never cover each other or any target. @boxes has the FlgRects of the
 * graph, and @text is a further part that should stay readable. */
void flg_note_places_find (FlgNotePlace *places, guint n_places, FlgRect area, const GArray *boxes,
                           FlgRect text);

G_END_DECLS
