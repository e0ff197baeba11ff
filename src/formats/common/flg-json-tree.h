/* A tree of JSON objects, each of which lists the next level as its "children". */

#pragma once

#include "flg-json-fields.h"

G_BEGIN_DECLS

/* Is called for every other member of @node, and may leave the value unread. */
typedef void (*FlgJsonMemberFunc) (FlgJson *json, FlgSlice key, gpointer node, gpointer user_data);

/* Appends the nodes in preorder. @nodes must clear its rows, which start with the FlgId of their
 * parent: FLG_NONE for the root. */
void flg_json_read_tree (FlgJson *json, GArray *nodes, FlgJsonMemberFunc read_member,
                         gpointer user_data);

G_END_DECLS
