/* The card that names the frame under the pointer. It is a drawing and no widget, so it appears at
 * once, takes no input, and never makes the window lay itself out again. */

#pragma once

#include <gtk/gtk.h>

#include "flg-palette.h"
#include "flg-tree.h"

G_BEGIN_DECLS

/* In the font of @widget, and sized to fit it. Formats one label. */
GskRenderNode *flg_hover_card_render (GtkWidget *widget, const FlgPalette *palette,
                                      const FlgTree *tree, FlgId node);

/* The same for any FlgFacts. Those that find no room are removed from @facts. */
GskRenderNode *flg_hover_card_render_facts (GtkWidget *widget, const FlgPalette *palette,
                                            const char *label, GArray *facts);

/* Draws @card beside @pointer, inside @widget. */
void flg_hover_card_snapshot (GskRenderNode *card, GtkWidget *widget, GtkSnapshot *snapshot,
                              const graphene_point_t *pointer);

G_END_DECLS
