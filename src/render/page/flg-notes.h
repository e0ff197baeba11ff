/* The callouts of one graph, laid out and drawn. */

#pragma once

#include "flg-drawn-graph.h"

G_BEGIN_DECLS

typedef struct _FlgNotes FlgNotes;

/* @callouts are as in flg-callout.h. @pen must outlive the notes. */
FlgNotes *flg_notes_new (FlgTree *tree, const char *const *callouts, FlgPen *pen,
                         GCancellable *cancellable, GError **error);
void flg_notes_free (FlgNotes *self);

/* Returns the FlgIds that the notes would point at if every level from @first_depth were drawn. */
GArray *flg_notes_list_targets (const FlgNotes *self, const FlgViewport *viewport,
                                guint first_depth);

/* Places the notes in @area, sparing @text; both are in the viewport, and may reach beyond it.
 * Returns how badly they fit: 0 if each lies over empty space. */
guint flg_notes_place (FlgNotes *self, const FlgDrawnGraph *graph, FlgRect area, FlgRect text);

/* The rest go by the last placing. */

/* The height of a row that has room for any one note. */
int flg_notes_measure_row (const FlgNotes *self);

/* How far the notes reach beyond the viewport, on the side of the leaves. */
int flg_notes_measure_overhang (const FlgNotes *self, const FlgViewport *viewport);

/* A line for each note that is not drawn. */
GStrv flg_notes_list_warnings (const FlgNotes *self);

/* Appends a sentence to @alt_text for each note that is drawn. */
void flg_notes_describe (const FlgNotes *self, GString *alt_text);

/* The viewport's top left is at the origin of @cr. */
void flg_notes_paint (const FlgNotes *self, cairo_t *cr);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FlgNotes, flg_notes_free)

G_END_DECLS
