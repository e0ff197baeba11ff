#include "flg-json-signs.h"

/* These two pass the whole value if they return FALSE. */
static gboolean
has_key (FlgJson *json, const char *const *keys)
{
  guint index;

  if (flg_json_peek (json) != FLG_JSON_OBJECT)
    return FALSE;
  flg_json_enter_object (json);
  return flg_json_next_known (json, keys, &index);
}

static gboolean
holds_key (FlgJson *json, const char *const *keys)
{
  if (flg_json_peek (json) != FLG_JSON_ARRAY)
    return has_key (json, keys);

  flg_json_enter_array (json);
  while (flg_json_next_item (json))
    if (has_key (json, keys))
      return TRUE;
  return FALSE;
}

static gboolean
is_sign (FlgJson *json, FlgSlice key, const FlgJsonSign *signs)
{
  for (; signs->key != NULL; signs++)
    if (flg_json_equals (key, signs->key))
      return signs->inner[0] == NULL || holds_key (json, signs->inner);
  return FALSE;
}

gboolean
flg_json_has_sign (const FlgHead *head, const FlgJsonSign *signs)
{
  g_auto (FlgJson) json = { 0 };
  FlgSlice key = { "", 0 };

  flg_json_init_head (&json, head);
  if (flg_json_peek (&json) == FLG_JSON_ARRAY)
    return is_sign (&json, key, signs);

  flg_json_enter_object (&json);
  while (flg_json_next_member (&json, &key))
    if (key.size > 0 && is_sign (&json, key, signs))
      return TRUE;
  return FALSE;
}

gboolean
flg_json_outlasts (const FlgHead *head)
{
  g_auto (FlgJson) json = { 0 };
  g_autoptr (GError) error = NULL;

  flg_json_init_head (&json, head);
  if (head->is_whole
      || (flg_json_peek (&json) != FLG_JSON_OBJECT && flg_json_peek (&json) != FLG_JSON_ARRAY))
    return FALSE;
  flg_json_skip (&json);
  return !flg_json_check (&json, &error) && error->code == FLG_ERROR_TRUNCATED;
}
