/* Spells an export as a short `flameglass-cli export` line that gives the same view. */

#include "flg-combine.h"
#include "flg-export.h"
#include "flg-url.h"
#include "flg-view-options.h"

#define UNQUOTED G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_./:,+"

static gboolean
resolves_to (const FlgView *view, const FlgProfile *profile, const FlgView *goal)
{
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (FlgView) resolved = flg_view_resolve (view, profile, warnings, NULL);

  return resolved != NULL && flg_view_options_equal (resolved, goal);
}

/* The file's own transforms come first, if they are still there. */
static FlgView *
drop_default_transforms (const FlgView *goal, const FlgProfile *profile)
{
  g_autoptr (FlgView) view = flg_view_copy (goal);

  view->raw = FALSE;
  while (!resolves_to (view, profile, goal))
    {
      if (view->transforms->len == 0)
        return flg_view_copy (goal);
      g_array_remove_index (view->transforms, 0);
    }
  return g_steal_pointer (&view);
}

static FlgView *
drop_defaults (const FlgView *goal, const FlgProfile *profile)
{
  FlgView *view = drop_default_transforms (goal, profile);
  int *choices[] = { &view->level, &view->order, &view->idle, &view->native, &view->gaps };
  g_autofree char *metric = g_steal_pointer (&view->metric);

  if (!resolves_to (view, profile, goal))
    view->metric = g_steal_pointer (&metric);
  for (guint i = 0; i < G_N_ELEMENTS (choices); i++)
    {
      int choice = *choices[i];

      *choices[i] = FLG_AUTO;
      if (!resolves_to (view, profile, goal))
        *choices[i] = choice;
    }
  return view;
}

/* Only --raw or --metric keeps a file with two columns from being compared with itself. */
static gboolean
has_uncompared_columns (FlgProfile *profile)
{
  g_autoptr (FlgProfile) compared =
      profile->base == NULL ? flg_combine_compare_columns (profile, NULL) : NULL;

  return compared != NULL && compared != profile;
}

static GStrv
print_view (const FlgExport *self)
{
  FlgProfile *profile = self->tree->profile;
  g_autoptr (FlgView) goal = flg_view_copy (self->tree->view);
  g_autoptr (FlgView) view = NULL;

  if (self->closes_gaps)
    goal->gaps = FLG_HIDE;
  view = has_uncompared_columns (profile) ? flg_view_copy (goal) : drop_defaults (goal, profile);
  return flg_view_options_print (view);
}

static void
append_word (GString *line, const char *word)
{
  gboolean is_plain = *word != '\0' && word[strspn (word, UNQUOTED)] == '\0';
  g_autofree char *quoted = is_plain ? g_strdup (word) : g_shell_quote (word);

  g_string_append_c (line, ' ');
  g_string_append (line, quoted);
}

static void
append_words (GString *line, GStrv words)
{
  for (; *words != NULL; words++)
    append_word (line, *words);
}

/* The clipboard holds only UTF-8, so other bytes are spelled in octal. */
static void
append_bytes (GString *line, const char *bytes)
{
  g_string_append (line, " $'");
  for (; *bytes != '\0'; bytes++)
    g_string_append_printf (line, strchr (UNQUOTED, *bytes) ? "%c" : "\\%03o", (guchar) *bytes);
  g_string_append_c (line, '\'');
}

static void
append_file (GString *line, GFile *file)
{
  const char *path = g_file_peek_path (file);
  g_autofree char *uri = g_file_get_uri (file);

  if (path == NULL || flg_url_has_scheme (uri))
    append_word (line, uri);
  else if (g_utf8_validate (path, -1, NULL))
    append_word (line, path);
  else
    append_bytes (line, path);
}

char *
flg_export_format_command (const FlgExport *self)
{
  GString *line = g_string_new ("flameglass-cli export");
  g_auto (GStrv) view = print_view (self);
  g_auto (GStrv) image = flg_image_options_print (self->options);
  g_autofree char *name = flg_export_suggest_name (self);

  append_file (line, self->input);
  if (self->base != NULL)
    {
      append_word (line, "--base");
      append_file (line, self->base);
    }
  append_words (line, view);
  append_words (line, image);
  append_word (line, "-o");
  append_word (line, name);
  return g_string_free (line, FALSE);
}
