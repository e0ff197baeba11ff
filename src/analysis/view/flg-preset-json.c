#include "config.h"

#include "flg-preset-json.h"

#include <glib/gi18n.h>
#include <json-glib/json-glib.h>

#include "flg-pattern.h"

#define FORMAT_VERSION 1

/* json-glib recurses on nesting. This is more than a preset needs, and less than a stack holds. */
#define MAX_BRACKETS 8192

static gboolean fail (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);

static gboolean
fail (GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (FLG_ERROR, FLG_ERROR_INVALID, format, arguments));
  va_end (arguments);
  return FALSE;
}

/* Even brackets in strings count, since json-glib has its own ideas of where a string ends. */
static gboolean
may_nest_too_deeply (const char *text, gsize size)
{
  gsize n_brackets = 0;

  for (gsize i = 0; i < size; i++)
    n_brackets += text[i] == '[' || text[i] == '{';
  return n_brackets > MAX_BRACKETS;
}

static gboolean
holds (JsonNode *node, GType type)
{
  return node != NULL && json_node_get_value_type (node) == type;
}

static gboolean
add_transform (FlgView *view, FlgTransformKind kind, JsonNode *value, GError **error)
{
  if (kind == FLG_TRANSFORM_ONLY_MINE)
    {
      if (!holds (value, G_TYPE_BOOLEAN) || !json_node_get_boolean (value))
        return fail (error, _ ("“%s” takes the value true"), flg_transform_names[kind]);
      flg_view_add_transform (view, kind, "");
      return TRUE;
    }
  if (!holds (value, G_TYPE_STRING))
    return fail (error, _ ("“%s” takes a text"), flg_transform_names[kind]);

  flg_view_add_transform (view, kind, json_node_get_string (value));
  return flg_transform_check (kind, json_node_get_string (value), error);
}

static gboolean
parse_transform (JsonNode *node, FlgView *view, GError **error)
{
  JsonObjectIter members;
  const char *option;
  JsonNode *value;
  JsonArray *list;
  int kind;

  if (!holds (node, JSON_TYPE_OBJECT) || json_object_get_size (json_node_get_object (node)) != 1)
    return fail (error, _ ("expected an object with one member, such as “hide”"));

  json_object_iter_init (&members, json_node_get_object (node));
  json_object_iter_next (&members, &option, &value);
  kind = flg_names_find (flg_transform_names, option);
  if (kind < 0 || kind == FLG_TRANSFORM_PRESET)
    return fail (error, _ ("a preset cannot hold “%s”"), option);
  if (!holds (value, JSON_TYPE_ARRAY))
    return add_transform (view, kind, value, error);

  list = json_node_get_array (value);
  for (guint i = 0; i < json_array_get_length (list); i++)
    if (!add_transform (view, kind, json_array_get_element (list, i), error))
      return FALSE;
  return TRUE;
}

static gboolean
parse_transforms (FlgPreset *self, JsonArray *list, GError **error)
{
  g_autoptr (FlgView) view = flg_view_new ();
  g_autoptr (GError) cause = NULL;

  for (guint i = 0; i < json_array_get_length (list); i++)
    if (!parse_transform (json_array_get_element (list, i), view, &cause))
      return fail (error, _ ("transform %u: %s"), i + 1, cause->message);

  self->transforms = g_array_ref (view->transforms);
  return TRUE;
}

static gboolean
parse_object (FlgPreset *self, JsonObject *object, GError **error)
{
  JsonNode *version = json_object_get_member (object, "version");
  JsonNode *title = json_object_get_member (object, "title");
  JsonNode *transforms = json_object_get_member (object, "transforms");
  JsonNode *offer_if = json_object_get_member (object, "offer-if");

  if (!holds (version, G_TYPE_INT64) || json_node_get_int (version) < 1)
    return fail (error, _ ("“version” must be a whole number from 1 up"));
  if (json_node_get_int (version) > FORMAT_VERSION)
    return fail (error, _ ("this preset needs a newer release of Flameglass"));
  if (!holds (title, G_TYPE_STRING) || json_node_get_string (title)[0] == '\0')
    return fail (error, _ ("“title” must be a text that is not empty"));
  if (!holds (transforms, JSON_TYPE_ARRAY))
    return fail (error, _ ("“transforms” must be a list"));
  if (offer_if != NULL
      && !(holds (offer_if, G_TYPE_STRING)
           && flg_pattern_check (json_node_get_string (offer_if), NULL)))
    return fail (error, _ ("“offer-if” must be a valid pattern"));

  self->offer_if = offer_if != NULL ? json_node_dup_string (offer_if) : NULL;
  self->title = g_utf8_make_valid (json_node_get_string (title), -1);
  return parse_transforms (self, json_node_get_array (transforms), error);
}

gboolean
flg_preset_parse (FlgPreset *self, GBytes *text, GError **error)
{
  g_autoptr (JsonParser) parser = json_parser_new_immutable ();
  g_autoptr (GError) cause = NULL;
  gsize size;
  const char *data = g_bytes_get_data (text, &size);

  if (size >= 3 && memcmp (data, "\xef\xbb\xbf", 3) == 0)
    {
      data += 3;
      size -= 3;
    }
  if (size == 0)
    return fail (error, _ ("the file is empty"));
  if (may_nest_too_deeply (data, size))
    return fail (error, _ ("brackets nest too deeply"));
  if (!json_parser_load_from_data (parser, data, (gssize) size, &cause))
    return fail (error, _ ("not valid JSON: %s"), cause->message);
  if (!holds (json_parser_get_root (parser), JSON_TYPE_OBJECT))
    return fail (error, _ ("expected a JSON object"));
  return parse_object (self, json_node_get_object (json_parser_get_root (parser)), error);
}

char *
flg_preset_print (const char *title, const GArray *transforms)
{
  g_autoptr (JsonObject) object = json_object_new ();
  g_autoptr (JsonNode) root = json_node_init_object (json_node_alloc (), object);
  g_autofree char *text = NULL;
  JsonArray *list = json_array_new ();

  for (guint i = 0; i < transforms->len; i++)
    {
      const FlgTransform *transform = &g_array_index (transforms, FlgTransform, i);
      JsonObject *item = json_object_new ();

      if (transform->kind == FLG_TRANSFORM_ONLY_MINE)
        json_object_set_boolean_member (item, flg_transform_names[transform->kind], TRUE);
      else
        json_object_set_string_member (item, flg_transform_names[transform->kind],
                                       transform->argument);
      json_array_add_object_element (list, item);
    }
  json_object_set_int_member (object, "version", FORMAT_VERSION);
  json_object_set_string_member (object, "title", title);
  json_object_set_array_member (object, "transforms", list);
  text = json_to_string (root, TRUE);
  return g_strconcat (text, "\n", NULL);
}
