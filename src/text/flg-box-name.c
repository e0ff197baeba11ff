#include "config.h"

#include "flg-box-name.h"

#include <glib/gi18n.h>
#include <string.h>

#include "flg-label.h"
#include "flg-name.h"

#define DIGITS "0123456789"
#define GENERATOR_PREFIX "@generated "

/* No box is wide enough for more. */
#define MAX_NAME_BYTES 2048

static gboolean
is_path (const char *text)
{
  return strpbrk (text, "/\\") != NULL && strpbrk (text, "<>(") == NULL;
}

const char *
flg_box_name_get_detail (const FlgProfile *profile, FlgId frame)
{
  const FlgSpecialization *row = &profile->specializations[profile->frames[frame].specialization];
  const FlgMethod *method = &profile->methods[row->method];
  const FlgFunction *function = &profile->functions[method->function];
  const char *text, *name;

  if (!row->has_signature || row->term != FLG_NONE || method->module != 0 || method->file != 0
      || function->name != function->short_name)
    return NULL;

  /* A signature begins with its function, or holds it. */
  text = flg_profile_get_string (profile, row->name);
  name = flg_profile_get_string (profile, function->name);
  return g_ascii_isupper (name[0]) && (strstr (text, name) == NULL || is_path (text)) ? text : NULL;
}

/* The last part of a path, or a symbol without its namespace and arguments. */
static char *
shorten_detail (const char *detail)
{
  const char *slash = strrchr (detail, strchr (detail, '\\') != NULL ? '\\' : '/');
  g_auto (FlgName) parts;

  flg_name_init (&parts);
  if (slash != NULL && slash[1] != '\0' && strpbrk (slash, "<>()") == NULL)
    return g_strdup (slash + 1);
  if (strpbrk (detail, ":<(") == NULL)
    return g_strdup (detail);
  flg_name_parse (&parts, detail);
  return g_strdup (parts.short_name->str);
}

/* All passes over a whole module have it for their detail. */
static gboolean
is_translation_unit (const char *name)
{
  static const char *const suffixes[] = { ".c", ".cc", ".cpp", ".cxx", ".m", ".mm", NULL };
  const char *dot = strrchr (name, '.');

  return dot != NULL && g_strv_contains (suffixes, dot);
}

/* Julia calls the body of a method with keywords `#sort!#25`, and a closure `#3#4` or, from 1.12
 * on, `#sort!##0`. Returns FALSE for any other name. */
static gboolean
read_generated_name (const char *name, FlgBoxName *self)
{
  const char *start = name + strspn (name, "#");
  gsize length = strcspn (start, "#");
  const char *rest = start + length;

  if (start == name || length == 0)
    return FALSE;

  if (strspn (start, DIGITS) == length)
    {
      /* Translators: in a box of the graph, a function that has no name */
      self->brief = g_strdup (_ ("closure"));
      self->full = g_strdup_printf (_ ("closure %s"), name);
      return TRUE;
    }
  if (*rest == '\0' || !g_ascii_isdigit (rest[strspn (rest, "#")]))
    return FALSE;

  self->brief = g_strndup (start, length);
  if (g_str_has_prefix (rest, "##"))
    /* Translators: in a box of the graph; %s is a function */
    self->full = g_strdup_printf (_ ("closure in %s"), self->brief);
  return TRUE;
}

FlgBoxName
flg_box_name_make (const FlgProfile *profile, FlgId frame, FlgLevel level)
{
  const char *name = flg_label_get_short (profile, frame, level);
  const char *detail =
      level <= FLG_LEVEL_SPECIALIZATION ? flg_box_name_get_detail (profile, frame) : NULL;
  FlgBoxName self = { 0 };

  if (detail != NULL)
    {
      g_autofree char *subject = shorten_detail (detail);

      self.full = g_strdup_printf ("%s %s", name, subject);
      self.brief = g_strdup (is_translation_unit (subject) ? name : subject);
    }
  else if (g_str_has_prefix (name, GENERATOR_PREFIX))
    self = (FlgBoxName){ g_strdup (name + strlen (GENERATOR_PREFIX)), g_strdup (name) };
  else if (!read_generated_name (name, &self))
    self.brief = g_utf8_make_valid (name, (gssize) strnlen (name, MAX_NAME_BYTES));
  return self;
}

void
flg_box_name_clear (FlgBoxName *self)
{
  g_free (self->brief);
  g_free (self->full);
}
