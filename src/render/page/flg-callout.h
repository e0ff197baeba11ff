/* A note that points at a box, as --callout takes it: [@nth=N:]PATTERN[=TEXT]. It points at the
 * widest match, or at the Nth widest. An equals sign in the pattern is written `\=`, except the one
 * that ends the name of a selector. */

#pragma once

#include "flg-tree.h"

G_BEGIN_DECLS

typedef struct
{
  char *pattern;
  char *text; /* NULL for the box's name and value */
  guint nth;  /* from 1; 0 for the widest match that can be seen */
} FlgCallout;

/* These fail with FLG_ERROR_USAGE. Clear @self either way. */
gboolean flg_callout_parse (FlgCallout *self, const char *argument, GError **error);
gboolean flg_callout_check (const char *argument, GError **error);

void flg_callout_clear (FlgCallout *self);

/* Returns the argument that flg_callout_parse() reads as @self. */
char *flg_callout_print (const FlgCallout *self);

/* Returns the argument for a note on this very @node. @text may be NULL. */
char *flg_callout_print_for_node (FlgTree *tree, FlgId node, const char *text);

/* Returns the FlgIds of the nodes that it may point at, the widest first. */
GArray *flg_callout_list_nodes (const FlgCallout *self, FlgTree *tree, GCancellable *cancellable,
                                GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FlgCallout, flg_callout_clear)

G_END_DECLS
