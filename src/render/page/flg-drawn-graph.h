/* What can be seen of a graph once it has been fitted to a picture, with lanes or without. */

#pragma once

#include "flg-lane-layout.h"
#include "flg-painter.h"

G_BEGIN_DECLS

/* A box of this width, in logical pixels, has room for a name. */
#define FLG_NAMED_BOX_WIDTH 36

typedef struct
{
  const FlgScene *scene;
  const FlgLaneLayout *lanes; /* NULL unless the tree has them */
  const FlgViewport *viewport;
} FlgDrawnGraph;

/* Returns FALSE if no part of @node is drawn. Rectangles are in the viewport. */
gboolean flg_drawn_graph_get_node_rect (const FlgDrawnGraph *self, FlgId node, FlgRect *rect);

/* Returns the FlgRect of every box, and of every line that sums up lanes. */
GArray *flg_drawn_graph_list_rects (const FlgDrawnGraph *self);

/* A sentence of the alt text, which names the widest boxes; NULL if all are thin. */
char *flg_drawn_graph_describe (const FlgDrawnGraph *self);

G_END_DECLS
