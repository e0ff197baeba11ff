/* The callouts of one graph, laid out and drawn: each as a note, with a leader to its box. */

#pragma once

#include "flg-drawn-graph.h"

G_BEGIN_DECLS

typedef struct _FlgCalloutLayout FlgCalloutLayout;

/* @callouts are as in flg-callout.h. @pen must outlive the layout. */
FlgCalloutLayout *flg_callout_layout_new (FlgTree *tree, const char *const *callouts, FlgPen *pen,
                                          GCancellable *cancellable, GError **error);
void flg_callout_layout_free (FlgCalloutLayout *self);

/* Returns the FlgIds that the notes would point at if every level from @first_depth were drawn. */
GArray *flg_callout_layout_list_targets (const FlgCalloutLayout *self, const FlgViewport *viewport,
                                         guint first_depth);

/* Places the notes in @area, sparing @text; both are in the viewport, and may reach beyond it.
 * Returns how badly they fit: 0 if each lies over empty space. */
guint flg_callout_layout_place (FlgCalloutLayout *self, const FlgDrawnGraph *graph, FlgRect area,
                                FlgRect text);

/* The rest go by the last placing. */

/* The height of a row that has room for any one note. */
int flg_callout_layout_measure_row (const FlgCalloutLayout *self);

/* How far the notes reach beyond the viewport, on the side of the leaves. */
int flg_callout_layout_measure_overhang (const FlgCalloutLayout *self, const FlgViewport *viewport);

/* A line for each note that is not drawn. */
GStrv flg_callout_layout_list_warnings (const FlgCalloutLayout *self);

/* Appends a sentence to @alt_text for each note that is drawn. */
void flg_callout_layout_describe (const FlgCalloutLayout *self, GString *alt_text);

/* The viewport's top left is at the origin of @cr. */
void flg_callout_layout_paint (const FlgCalloutLayout *self, cairo_t *cr);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FlgCalloutLayout, flg_callout_layout_free)

G_END_DECLS
