#include "flg-json-tree.h"

static FlgId *
get_node (GArray *nodes, FlgId row)
{
  return (gpointer) (nodes->data + (gsize) row * g_array_get_element_size (nodes));
}

static FlgId
open_node (FlgJson *json, GArray *nodes, FlgId parent)
{
  FlgId row = nodes->len;

  *get_node (g_array_set_size (nodes, row + 1), row) = parent;
  if (parent != FLG_NONE)
    {
      flg_json_forget_level (json);
      flg_json_forget_level (json);
    }
  flg_json_enter_object (json);
  return row;
}

static FlgId
return_to_parent (FlgJson *json, GArray *nodes, FlgId row)
{
  FlgId parent = *get_node (nodes, row);

  if (parent != FLG_NONE)
    {
      flg_json_recall_level (json, FLG_JSON_OBJECT);
      flg_json_recall_level (json, FLG_JSON_ARRAY);
    }
  return parent;
}

void
flg_json_read_tree (FlgJson *json, GArray *nodes, FlgJsonMemberFunc read_member, gpointer user_data)
{
  gboolean in_children = FALSE;
  FlgSlice key;

  for (FlgId row = open_node (json, nodes, FLG_NONE); row != FLG_NONE;)
    if (in_children)
      {
        if (flg_json_next_row (json, nodes))
          row = open_node (json, nodes, row);
        in_children = FALSE;
      }
    else if (!flg_json_next_member (json, &key))
      {
        row = return_to_parent (json, nodes, row);
        in_children = TRUE;
      }
    else if (!flg_json_equals (key, "children"))
      read_member (json, key, get_node (nodes, row), user_data);
    else if (!flg_json_take_null (json))
      {
        flg_json_enter_array (json);
        in_children = TRUE;
      }
}
