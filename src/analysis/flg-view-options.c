#include "config.h"

#include "flg-view-options.h"

#include <glib/gi18n.h>

#include "flg-pattern.h"

int
flg_options_parse_word (const char *option, const char *value, const char *const *names,
                        GError **error)
{
  int index = flg_names_find (names, value);

  if (index < 0)
    {
      g_autofree char *list = g_strjoinv (", ", (char **) names);

      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                   _ ("%s cannot be “%s”; choose one of: %s"), option, value, list);
    }
  return index;
}

/* Options that choose one word. */
static const struct
{
  const char *name;
  const char *const *words;
  glong offset;
} choices[] = {
  { "--group", flg_level_names, G_STRUCT_OFFSET (FlgView, level) },
  { "--order", flg_order_names, G_STRUCT_OFFSET (FlgView, order) },
  { "--gaps", flg_visibility_names, G_STRUCT_OFFSET (FlgView, gaps) },
  { "--idle", flg_visibility_names, G_STRUCT_OFFSET (FlgView, idle) },
  { "--native", flg_visibility_names, G_STRUCT_OFFSET (FlgView, native) },
};

static gboolean
parse_choice (const char *option, const char *value, gpointer view, GError **error)
{
  guint i = 0;
  int *field;

  while (!g_str_equal (choices[i].name, option))
    i++;
  field = G_STRUCT_MEMBER_P (view, choices[i].offset);
  *field = flg_options_parse_word (option, value, choices[i].words, error);
  return *field >= 0;
}

static gboolean
parse_transform (const char *option, const char *value, gpointer view, GError **error)
{
  g_autofree char *argument = g_utf8_make_valid (value, -1);

  if (!flg_pattern_check (argument, error))
    {
      g_prefix_error (error, "%s: ", option);
      return FALSE;
    }
  flg_view_add_transform (view, flg_names_find (flg_transform_names, option + strlen ("--")),
                          argument);
  return TRUE;
}

static gboolean
parse_metric (const char *option, const char *value, gpointer data, GError **error)
{
  FlgView *view = data;

  g_free (view->metric);
  view->metric = g_utf8_make_valid (value, -1);
  return TRUE;
}

/* Values arrive as bytes: GLib would refuse `∇loss` under the C locale. */
#define VALUE(name, parse, description, placeholder)                                               \
  {                                                                                                \
    name, 0, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, parse, description, placeholder        \
  }

GOptionGroup *
flg_view_options_new (FlgView *view)
{
  GOptionGroup *group = g_option_group_new ("view", _ ("View options:"),
                                            _ ("Show the options that choose a view"), view, NULL);
  const GOptionEntry entries[] = {
    { "raw", 0, 0, G_OPTION_ARG_NONE, &view->raw,
      _ ("Hide nothing that this kind of file hides by default") },
    VALUE ("metric", parse_metric, _ ("Weigh by one of the metrics that info lists"), _ ("NAME")),
    VALUE ("group", parse_choice,
           _ ("One frame is a line, specialization, method, function or module"), _ ("LEVEL")),
    VALUE ("order", parse_choice, _ ("Order of siblings"), "time|weight|name"),
    VALUE ("gaps", parse_choice, _ ("In time order, the room that dropped time took"), "show|hide"),
    VALUE ("idle", parse_choice, _ ("Sleeping samples and idle runtime threads"), "show|hide"),
    VALUE ("native", parse_choice, _ ("C frames in a Julia profile"), "show|hide"),
    VALUE ("hide", parse_transform, _ ("Remove the frames that match"), _ ("REGEX")),
    G_OPTION_ENTRY_NULL,
  };

  g_option_group_add_entries (group, entries);
  return group;
}

GStrv
flg_view_options_print (const FlgView *view)
{
  g_autoptr (GStrvBuilder) arguments = g_strv_builder_new ();

  if (view->raw)
    g_strv_builder_add (arguments, "--raw");
  if (view->metric != NULL)
    g_strv_builder_add_many (arguments, "--metric", view->metric, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (choices); i++)
    {
      int value = G_STRUCT_MEMBER (int, view, choices[i].offset);

      if (value != FLG_AUTO)
        g_strv_builder_add_many (arguments, choices[i].name, choices[i].words[value], NULL);
    }

  for (guint i = 0; i < view->transforms->len; i++)
    {
      const FlgTransform *transform = &g_array_index (view->transforms, FlgTransform, i);
      g_autofree char *option = g_strconcat ("--", flg_transform_names[transform->kind], NULL);

      g_strv_builder_add_many (arguments, option, transform->argument, NULL);
    }
  return g_strv_builder_end (arguments);
}

gboolean
flg_view_options_apply (FlgView *view, const char *const *arguments, GError **error)
{
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) command = NULL;

  g_strv_builder_add (builder, GETTEXT_PACKAGE);
  if (arguments != NULL)
    g_strv_builder_addv (builder, (const char **) arguments);
  command = g_strv_builder_end (builder);

  g_option_context_set_help_enabled (context, FALSE);
  g_option_context_set_main_group (context, flg_view_options_new (view));
  return g_option_context_parse_strv (context, &command, error);
}
