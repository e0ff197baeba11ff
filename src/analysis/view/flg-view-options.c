#include "config.h"

#include "flg-view-options.h"

#include <glib/gi18n.h>

#include "flg-filter.h"
#include "flg-pattern.h"
#include "flg-preset.h"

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
  { "--gaps", flg_gaps_names, G_STRUCT_OFFSET (FlgView, gaps) },
  { "--lanes", flg_lane_kind_names, G_STRUCT_OFFSET (FlgView, lanes) },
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
  FlgTransformKind kind = flg_names_find (flg_transform_names, option + strlen ("--"));

  if (kind == FLG_TRANSFORM_PRESET ? !flg_preset_check (argument, error)
                                   : !flg_transform_check (kind, argument, error))
    {
      g_prefix_error (error, "%s: ", option);
      return FALSE;
    }
  flg_view_add_transform (view, kind, argument);
  return TRUE;
}

static gboolean
parse_mine (const char *option, const char *value, gpointer view, GError **error)
{
  g_autofree char *pattern = g_utf8_make_valid (value, -1);
  FlgMineKind kind = flg_names_find (flg_mine_kind_names, option + strlen ("--"));

  if (!flg_pattern_check (pattern, error))
    {
      g_prefix_error (error, "%s: ", option);
      return FALSE;
    }
  flg_view_add_mine_rule (view, kind, pattern);
  return TRUE;
}

static gboolean
parse_only_mine (const char *option, const char *value, gpointer view, GError **error)
{
  flg_view_add_transform (view, FLG_TRANSFORM_ONLY_MINE, "");
  return TRUE;
}

/* Options that give a text. */
static const struct
{
  const char *name;
  glong offset;
  gboolean is_list; /* to which a repeated option adds */
} texts[] = {
  { "--metric", G_STRUCT_OFFSET (FlgView, metric) },
  { "--thread", G_STRUCT_OFFSET (FlgView, threads), TRUE },
  { "--task", G_STRUCT_OFFSET (FlgView, tasks), TRUE },
  { "--range", G_STRUCT_OFFSET (FlgView, range) },
};

static gboolean
parse_text (const char *option, const char *value, gpointer view, GError **error)
{
  g_autofree char *text = g_utf8_make_valid (value, -1);
  g_autofree char *old = NULL;
  guint i = 0;
  char **field;

  while (!g_str_equal (texts[i].name, option))
    i++;
  field = G_STRUCT_MEMBER_P (view, texts[i].offset);
  old = *field;
  *field =
      texts[i].is_list && old != NULL ? g_strjoin (",", old, text, NULL) : g_steal_pointer (&text);
  return TRUE;
}

static gboolean
parse_range (const char *option, const char *value, gpointer view, GError **error)
{
  return parse_text (option, value, view, error)
         && flg_filter_check_range (((FlgView *) view)->range, error);
}

static gboolean
parse_label (const char *option, const char *value, gpointer view, GError **error)
{
  if (strchr (value, '=') == NULL)
    {
      g_set_error (error, FLG_ERROR, FLG_ERROR_USAGE, _ ("%s takes KEY=VALUE"), option);
      return FALSE;
    }
  g_ptr_array_add (((FlgView *) view)->labels, g_utf8_make_valid (value, -1));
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
    VALUE ("metric", parse_text, _ ("Weigh by one of the metrics that info lists"), _ ("NAME")),
    VALUE ("group", parse_choice,
           _ ("One frame is a line, specialization, method, function or module"), _ ("LEVEL")),
    VALUE ("order", parse_choice, _ ("Order of siblings"), "time|weight|name"),
    { "normalize", 0, 0, G_OPTION_ARG_NONE, &view->normalize,
      _ ("Scale the base to the same total first") },
    { "invert", 0, 0, G_OPTION_ARG_NONE, &view->invert, _ ("Make callees the roots") },
    { "split", 0, 0, G_OPTION_ARG_NONE, &view->split, _ ("Give each thread a root of its own") },
    VALUE ("gaps", parse_choice, _ ("In time order, the room that dropped time took"),
           "show|narrow|hide"),
    VALUE ("lanes", parse_choice, _ ("In time order, what each lane shows"), "thread|task"),
    VALUE ("thread", parse_text, _ ("Only these threads: ids, ranges or names"), _ ("LIST")),
    VALUE ("task", parse_text, _ ("Only these tasks"), _ ("LIST")),
    VALUE ("label", parse_label, _ ("Only the samples with this label"), _ ("KEY=VALUE")),
    VALUE ("range", parse_range, _ ("Only this time from the start, such as 1.5s:2s"),
           _ ("FROM:TO")),
    VALUE ("idle", parse_choice, _ ("Sleeping samples and idle runtime threads"), "show|hide"),
    VALUE ("native", parse_choice, _ ("C frames in a Julia profile"), "show|hide"),
    VALUE ("mine", parse_mine, _ ("What counts as my code, in place of the default"), _ ("REGEX")),
    VALUE ("also-mine", parse_mine, _ ("Count these frames as my code too"), _ ("REGEX")),
    VALUE ("not-mine", parse_mine, _ ("Do not count these frames as my code"), _ ("REGEX")),
    { "only-mine", 0, G_OPTION_FLAG_NO_ARG, G_OPTION_ARG_CALLBACK, parse_only_mine,
      _ ("Charge libraries to my nearest method or calling line") },
    VALUE ("hide", parse_transform, _ ("Remove the frames that match"), _ ("REGEX")),
    VALUE ("show", parse_transform, _ ("Remove the frames that do not match"), _ ("REGEX")),
    VALUE ("focus", parse_transform, _ ("Keep the stacks that hold a match"), _ ("REGEX")),
    VALUE ("ignore", parse_transform, _ ("Drop the stacks that hold a match"), _ ("REGEX")),
    VALUE ("root-at", parse_transform, _ ("Cut off what called the outermost match"), _ ("REGEX")),
    VALUE ("collapse", parse_transform, _ ("Fold recursion"), "direct|cycles"),
    VALUE ("min", parse_transform, _ ("Fold lighter subtrees into their parents"), _ ("WEIGHT")),
    VALUE ("preset", parse_transform, _ ("Apply a named list of transforms"), _ ("NAME")),
    G_OPTION_ENTRY_NULL,
  };

  g_option_group_add_entries (group, entries);
  return group;
}

static void
add_mine_options (GStrvBuilder *arguments, const FlgView *view)
{
  for (guint i = 0; i < view->mine->len; i++)
    {
      const FlgMineRule *rule = &g_array_index (view->mine, FlgMineRule, i);
      g_autofree char *option = g_strconcat ("--", flg_mine_kind_names[rule->kind], NULL);

      g_strv_builder_add_many (arguments, option, rule->pattern, NULL);
    }
}

GStrv
flg_view_options_print_mine (const FlgView *view)
{
  g_autoptr (GStrvBuilder) arguments = g_strv_builder_new ();

  add_mine_options (arguments, view);
  return g_strv_builder_end (arguments);
}

GStrv
flg_view_options_print (const FlgView *view)
{
  g_autoptr (GStrvBuilder) arguments = g_strv_builder_new ();

  if (view->raw)
    g_strv_builder_add (arguments, "--raw");
  if (view->invert)
    g_strv_builder_add (arguments, "--invert");
  if (view->normalize)
    g_strv_builder_add (arguments, "--normalize");
  if (view->split)
    g_strv_builder_add (arguments, "--split");

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      const char *text = G_STRUCT_MEMBER (const char *, view, texts[i].offset);

      if (text != NULL && *text != '\0')
        g_strv_builder_add_many (arguments, texts[i].name, text, NULL);
    }
  for (guint i = 0; i < view->labels->len; i++)
    g_strv_builder_add_many (arguments, "--label", view->labels->pdata[i], NULL);

  for (guint i = 0; i < G_N_ELEMENTS (choices); i++)
    {
      int value = G_STRUCT_MEMBER (int, view, choices[i].offset);

      if (value != FLG_AUTO)
        g_strv_builder_add_many (arguments, choices[i].name, choices[i].words[value], NULL);
    }

  add_mine_options (arguments, view);

  for (guint i = 0; i < view->transforms->len; i++)
    {
      const FlgTransform *transform = &g_array_index (view->transforms, FlgTransform, i);
      g_autofree char *option = g_strconcat ("--", flg_transform_names[transform->kind], NULL);

      g_strv_builder_add (arguments, option);
      if (transform->kind != FLG_TRANSFORM_ONLY_MINE)
        g_strv_builder_add (arguments, transform->argument);
    }
  return g_strv_builder_end (arguments);
}

gboolean
flg_view_options_equal (const FlgView *view, const FlgView *other)
{
  g_auto (GStrv) options = flg_view_options_print (view);
  g_auto (GStrv) other_options = flg_view_options_print (other);

  return g_strv_equal ((const char *const *) options, (const char *const *) other_options);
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
