#include "config.h"

#include "flg-pattern.h"

#include <glib/gi18n.h>
#include <string.h>

#include "flg-label.h"
#include "flg-libraries.h"

#define IGNORE_CASE "(?i)"

typedef enum
{
  SELECT_FLAG,
  SELECT_MODULE,
  SELECT_FUNCTION,
  SELECT_METHOD,
  SELECT_PACKAGE,
  SELECT_FILE,
  SELECT_TEXT,
  SELECT_REGEX,
} Selector;

static const char *const prefixes[] = { "@flag=",    "@module=", "@function=", "@method=",
                                        "@package=", "@file=",   "@text=" };

typedef struct
{
  Selector selector;
  const char *text;
  FlgFlags flag;
  GRegex *regex;
  FlgLevel level; /* frames that are equal at it match alike */
} Pattern;

static void
pattern_clear (Pattern *self)
{
  g_clear_pointer (&self->regex, g_regex_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Pattern, pattern_clear)

static Selector
find_selector (const char *text)
{
  Selector selector = 0;

  while (selector < SELECT_REGEX && !g_str_has_prefix (text, prefixes[selector]))
    selector++;
  return selector;
}

gboolean
flg_pattern_is_selector (const char *pattern)
{
  return find_selector (pattern) != SELECT_REGEX;
}

char *
flg_pattern_for_text (const char *text, gboolean is_regex)
{
  g_autofree char *lower = g_utf8_strdown (text, -1);
  g_autofree char *escaped = g_regex_escape_string (text, -1);

  if (find_selector (text) != SELECT_REGEX)
    return g_strdup (text);
  if (is_regex)
    return g_strconcat (prefixes[SELECT_TEXT], text, NULL);
  return g_strconcat (prefixes[SELECT_TEXT], g_str_equal (text, lower) ? IGNORE_CASE : "", escaped,
                      NULL);
}

static gboolean
pattern_compile (Pattern *self, const char *text, GError **error)
{
  g_autoptr (GError) cause = NULL;

  self->selector = find_selector (text);
  self->text = self->selector == SELECT_REGEX ? text : text + strlen (prefixes[self->selector]);
  if (self->selector >= SELECT_FILE)
    {
      self->regex = g_regex_new (self->text, G_REGEX_OPTIMIZE, 0, &cause);
      if (self->regex == NULL)
        g_set_error_literal (error, FLG_ERROR, FLG_ERROR_USAGE, cause->message);
      return self->regex != NULL;
    }

  if (self->selector == SELECT_FLAG)
    {
      int bit = flg_names_find (flg_flag_names, self->text);

      if (bit < 0)
        {
          g_autofree char *list = g_strjoinv (", ", (char **) flg_flag_names);

          g_set_error (error, FLG_ERROR, FLG_ERROR_USAGE,
                       _ ("there is no flag “%s”; choose one of: %s"), self->text, list);
          return FALSE;
        }
      self->flag = 1 << bit;
    }
  return TRUE;
}

gboolean
flg_pattern_check (const char *pattern, GError **error)
{
  g_auto (Pattern) compiled = { 0 };

  return pattern_compile (&compiled, pattern, error);
}

static void
format_method (const FlgProfile *profile, FlgId frame, GString *out)
{
  FlgPlace place = flg_profile_get_place (profile, frame, FLG_LEVEL_METHOD);

  flg_label_format (profile, frame, FLG_LEVEL_METHOD, out);
  g_string_append_printf (out, " %s:%u", place.file != NULL ? place.file : "", place.line);
}

char *
flg_pattern_for_frame (const FlgProfile *profile, FlgId frame, FlgLevel level)
{
  g_autoptr (GString) name = g_string_new (NULL);
  g_autofree char *escaped = NULL;

  /* A name without types may be that of several methods. */
  if (!profile->specializations[profile->frames[frame].specialization].has_signature)
    level = MAX (level, FLG_LEVEL_METHOD);

  if (level == FLG_LEVEL_METHOD)
    {
      format_method (profile, frame, name);
      return g_strconcat (prefixes[SELECT_METHOD], name->str, NULL);
    }

  flg_label_format (profile, frame, level, name);
  if (level > FLG_LEVEL_METHOD)
    return g_strconcat (prefixes[level == FLG_LEVEL_MODULE ? SELECT_MODULE : SELECT_FUNCTION],
                        name->str, NULL);
  escaped = g_regex_escape_string (name->str, -1);
  return g_strconcat ("^", escaped, "$", NULL);
}

static char *
dup_package (const FlgProfile *profile, FlgId frame)
{
  const FlgMethod *method = flg_profile_get_method (profile, frame);

  return flg_find_package (flg_profile_get_string (profile, method->module),
                           flg_profile_get_string (profile, method->file));
}

char *
flg_pattern_for_home (const FlgProfile *profile, FlgId frame, char **name)
{
  const char *file =
      flg_profile_get_string (profile, flg_profile_get_method (profile, frame)->file);
  g_autofree char *escaped = NULL;

  if ((*name = dup_package (profile, frame)) != NULL)
    return g_strconcat (prefixes[SELECT_PACKAGE], *name, NULL);
  if (file[0] == '\0')
    {
      *name = g_strdup (flg_label_get_short (profile, frame, FLG_LEVEL_FUNCTION));
      return flg_pattern_for_frame (profile, frame, FLG_LEVEL_FUNCTION);
    }

  *name = g_path_get_basename (file);
  escaped = g_regex_escape_string (file, -1);
  return g_strconcat (prefixes[SELECT_FILE], "^", escaped, "$", NULL);
}

/* Returns NULL unless the @length bytes of @pattern match only themselves. */
static char *
dup_literal (const char *pattern, gsize length)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *escaped = NULL;

  for (gsize i = 0; i < length; i++)
    {
      i += pattern[i] == '\\' && i + 1 < length;
      g_string_append_c (text, pattern[i]);
    }
  escaped = g_regex_escape_string (text->str, -1);
  return strlen (escaped) == length && strncmp (escaped, pattern, length) == 0
             ? g_strdup (text->str)
             : NULL;
}

char *
flg_pattern_describe (const char *pattern)
{
  Selector selector = find_selector (pattern);
  const char *text = selector != SELECT_REGEX ? pattern + strlen (prefixes[selector]) : pattern;
  gboolean is_whole = text[0] == '^' && g_str_has_suffix (text, "$");
  char *literal;

  if (g_str_equal (pattern, FLG_PATTERN_ROOT))
    return g_strdup ("ROOT");
  if (selector == SELECT_MODULE)
    return g_strdup_printf (_ ("module %s"), text);
  if (selector == SELECT_PACKAGE)
    return g_strdup_printf (_ ("package %s"), text);
  if (selector == SELECT_METHOD && g_str_has_suffix (text, " :0"))
    return g_strndup (text, strlen (text) - strlen (" :0"));
  if (selector < SELECT_TEXT)
    return g_strdup (text);

  pattern = text;
  text += g_str_has_prefix (text, IGNORE_CASE) ? strlen (IGNORE_CASE) : (gsize) is_whole;
  literal = dup_literal (text, strlen (text) - is_whole);
  return literal != NULL ? literal : g_strdup (pattern);
}

static gboolean
match_regex (const Pattern *self, const FlgProfile *profile, FlgId frame, GString *name,
             GError **error)
{
  const char *module =
      flg_profile_get_string (profile, flg_profile_get_method (profile, frame)->module);
  gsize length = strlen (module);
  gssize size;

  flg_label_format (profile, frame, self->level, name);
  if (g_regex_match_full (self->regex, name->str, (gssize) name->len, 0, 0, NULL, error))
    return TRUE;
  if (length == 0 || *error != NULL)
    return FALSE;

  size = (gssize) length;
  if (g_str_has_prefix (name->str, module) && name->str[length] == '.')
    g_string_erase (name, 0, size + 1);
  else if (g_str_has_prefix (name->str, module) && g_str_has_prefix (name->str + length, "::"))
    g_string_erase (name, 0, size + 2);
  else
    g_string_prepend (g_string_prepend_c (name, '.'), module);
  return g_regex_match_full (self->regex, name->str, (gssize) name->len, 0, 0, NULL, error);
}

/* The folders count only for a pattern that has a slash, as a word in them would match all. */
static gboolean
match_file_name (const Pattern *self, const FlgProfile *profile, FlgId frame, GError **error)
{
  const char *path =
      flg_profile_get_string (profile, flg_profile_get_method (profile, frame)->file);
  const char *slash = strchr (self->text, '/') == NULL ? strrchr (path, '/') : NULL;

  return path[0] != '\0'
         && g_regex_match_full (self->regex, slash != NULL ? slash + 1 : path, -1, 0, 0, NULL,
                                error);
}

static gboolean
match_frame (const Pattern *self, const FlgProfile *profile, FlgId frame, GString *scratch,
             GError **error)
{
  if (self->selector == SELECT_REGEX)
    return match_regex (self, profile, frame, scratch, error);
  if (self->selector == SELECT_TEXT)
    return match_file_name (self, profile, frame, error)
           || (*error == NULL && match_regex (self, profile, frame, scratch, error));
  if (self->selector == SELECT_FILE)
    return g_regex_match_full (
        self->regex,
        flg_profile_get_string (profile, flg_profile_get_method (profile, frame)->file), -1, 0, 0,
        NULL, error);

  if (self->selector == SELECT_PACKAGE)
    {
      g_autofree char *package = dup_package (profile, frame);

      return g_strcmp0 (package, self->text) == 0;
    }

  if (self->selector == SELECT_METHOD)
    format_method (profile, frame, scratch);
  else
    flg_label_format (profile, frame, self->level, scratch);
  return g_str_equal (scratch->str, self->text);
}

static guint8 *
match_frames (const char *pattern, const FlgProfile *profile, FlgLevel regex_level,
              GCancellable *cancellable, GError **error)
{
  const FlgLevel levels[] = {
    [SELECT_MODULE] = FLG_LEVEL_MODULE,
    [SELECT_FUNCTION] = FLG_LEVEL_FUNCTION,
    [SELECT_METHOD] = FLG_LEVEL_METHOD,
    [SELECT_FILE] = FLG_LEVEL_METHOD,
    [SELECT_PACKAGE] = FLG_LEVEL_METHOD,
    [SELECT_REGEX] = regex_level,
    [SELECT_TEXT] = MIN (regex_level, FLG_LEVEL_METHOD),
  };
  g_auto (Pattern) compiled = { 0 };
  g_autofree guint8 *matches = g_new (guint8, profile->n_frames);
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_autoptr (GError) cause = NULL;
  const FlgKeys *keys;

  if (!pattern_compile (&compiled, pattern, error))
    return NULL;

  compiled.level = levels[compiled.selector];
  keys = &profile->keys[compiled.level];
  for (FlgId frame = 0; frame < profile->n_frames; frame++)
    {
      FlgId first = keys->first_frame[keys->of_frame[frame]];

      if (compiled.selector == SELECT_FLAG)
        matches[frame] = (profile->frames[frame].flags & compiled.flag) != 0;
      else if (first < frame)
        matches[frame] = matches[first];
      else
        matches[frame] = match_frame (&compiled, profile, frame, scratch, &cause);

      if (cause != NULL)
        {
          g_set_error_literal (error, FLG_ERROR, FLG_ERROR_USAGE, cause->message);
          return NULL;
        }
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return NULL;
    }
  return g_steal_pointer (&matches);
}

guint8 *
flg_pattern_match (const char *pattern, const FlgProfile *profile, GCancellable *cancellable,
                   GError **error)
{
  return match_frames (pattern, profile, FLG_LEVEL_SPECIALIZATION, cancellable, error);
}

guint8 *
flg_pattern_match_stored (const char *pattern, const FlgProfile *profile, GCancellable *cancellable,
                          GError **error)
{
  return match_frames (pattern, profile, FLG_LEVEL_FUNCTION, cancellable, error);
}
