#include "config.h"

#include "flg-command.h"

#include <gio/gunixinputstream.h>
#include <glib/gi18n.h>
#include <unistd.h>

#include "flg-combine.h"
#include "flg-load.h"
#include "flg-output.h"
#include "flg-progress.h"
#include "flg-terminal.h"
#include "flg-url.h"
#include "flg-view-options.h"
#include "flg-weight.h"

void
flg_command_init (FlgCommand *self, char **arguments, const char *usage, const char *summary)
{
  *self = (FlgCommand){
    .options = g_option_context_new (usage),
    .arguments = g_strdupv (arguments),
    .view = flg_view_new (),
    .warnings = g_ptr_array_new_with_free_func (g_free),
  };
  self->view->is_for_report = TRUE;
  g_option_context_set_summary (self->options, summary);
  g_option_context_set_description (
      self->options, _ ("INPUT is a file, a URL, or - for standard input. Several are merged."));

  /* GLib's own help would exit without noticing that it could not be written. */
  g_option_context_set_help_enabled (self->options, FALSE);
}

void
flg_command_clear (FlgCommand *self)
{
  g_option_context_free (self->options);
  g_strfreev (self->arguments);
  flg_view_free (self->view);
  g_ptr_array_unref (self->warnings);
  g_strfreev (self->inputs);
  g_strfreev (self->bases);
  g_free (self->input_name);
}

static guint
count_standard_inputs (char **inputs)
{
  guint count = 0;

  for (; inputs != NULL && *inputs != NULL; inputs++)
    count += g_str_equal (*inputs, "-");
  return count;
}

static char *
name_input (const char *input)
{
  if (g_str_equal (input, "-"))
    return g_strdup (_ ("standard input"));
  return flg_url_has_scheme (input) ? flg_url_dup_name (input)
                                    : g_filename_display_basename (input);
}

static char *
name_inputs (char **inputs)
{
  guint n_others = g_strv_length (inputs) - 1;
  g_autofree char *first = name_input (*inputs);

  if (n_others == 0)
    return g_steal_pointer (&first);
  return g_strdup_printf (ngettext ("%s and %u more", "%s and %u more", n_others), first, n_others);
}

static gboolean
check_inputs (FlgCommand *self, GError **error)
{
  const char *fault = NULL;

  if (self->inputs == NULL)
    fault = _ ("Give an INPUT: a file, a URL, or - for standard input");
  else if (count_standard_inputs (self->inputs) + count_standard_inputs (self->bases) > 1)
    fault = _ ("Standard input can be read only once");
  if (fault != NULL)
    g_set_error_literal (error, FLG_ERROR, FLG_ERROR_USAGE, fault);
  return fault == NULL;
}

/* Returns NULL for `-`. */
static GFile *
new_input_file (const char *input)
{
  return g_str_equal (input, "-") ? NULL : flg_url_new_file (input);
}

static gboolean
is_among_inputs (GFile *output, char **inputs)
{
  for (; inputs != NULL && *inputs != NULL; inputs++)
    {
      g_autoptr (GFile) input = new_input_file (*inputs);

      if (flg_output_is_input (output, input))
        return TRUE;
    }
  return FALSE;
}

gboolean
flg_command_find_output (FlgCommand *self, const char *path, GFile **file, GError **error)
{
  g_autofree char *name = NULL;

  if (path == NULL || *path == '\0')
    return flg_fail (error, FLG_ERROR_USAGE, _ ("Name the file to write with -o"));

  *file = g_str_equal (path, "-") ? NULL : g_file_new_for_path (path);
  name = *file != NULL ? g_filename_display_name (path) : flg_output_dup_name (NULL);
  if (is_among_inputs (*file, self->inputs) || is_among_inputs (*file, self->bases))
    return flg_fail (error, FLG_ERROR_USAGE, _ ("%s: the output would replace the input"), name);
  return TRUE;
}

gboolean
flg_command_refuse_terminal (GFile *output, GError **error)
{
  if (output == NULL && isatty (STDOUT_FILENO))
    return flg_fail (error, FLG_ERROR_USAGE,
                     _ ("This format is not text; send standard output to a file or a pipe"));
  return TRUE;
}

gboolean
flg_command_refuse_base (FlgCommand *self, GError **error)
{
  if (self->bases != NULL)
    g_set_error_literal (error, FLG_ERROR, FLG_ERROR_USAGE,
                         _ ("--base does not apply: this output cannot show a difference"));
  return self->bases == NULL;
}

/* Returns FALSE without an error after it has printed help. */
static gboolean
parse_options (FlgCommand *self, GError **error)
{
  gboolean wants_help = FALSE;
  const GOptionEntry entries[] = {
    { "help", 'h', 0, G_OPTION_ARG_NONE, &wants_help, N_ ("Show this help") },
    { NULL },
  };

  g_option_context_add_main_entries (self->options, entries, GETTEXT_PACKAGE);
  if (!g_option_context_parse_strv (self->options, &self->arguments, error))
    return FALSE;

  if (wants_help)
    {
      g_autofree char *help = g_option_context_get_help (self->options, FALSE, NULL);

      flg_terminal_print (help);
    }
  return !wants_help;
}

gboolean
flg_command_parse_nothing (FlgCommand *self, GError **error)
{
  g_option_context_set_description (self->options, NULL);
  if (!parse_options (self, error))
    return FALSE;

  if (self->arguments[1] != NULL)
    g_set_error_literal (error, FLG_ERROR, FLG_ERROR_USAGE, _ ("This command takes no arguments"));
  return self->arguments[1] == NULL;
}

gboolean
flg_command_parse (FlgCommand *self, const GOptionEntry *entries, GOptionGroup *group,
                   GError **error)
{
  const GOptionEntry common[] = {
    { "base", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->bases,
      N_ ("Show the difference from that profile"), N_ ("INPUT") },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->inputs },
    { NULL },
  };

  g_option_context_add_main_entries (self->options, entries, GETTEXT_PACKAGE);
  g_option_context_add_main_entries (self->options, common, GETTEXT_PACKAGE);
  g_option_context_add_group (self->options, flg_view_options_new (self->view));
  if (group != NULL)
    g_option_context_add_group (self->options, group);
  if (!parse_options (self, error) || !check_inputs (self, error))
    return FALSE;

  self->input_name = name_inputs (self->inputs);
  return TRUE;
}

static FlgProfile *
load_input (const char *input, FlgLoadFlags flags, GError **error)
{
  g_autoptr (FlgProgress) progress = flg_progress_new (_ ("Reading"));
  g_autoptr (GInputStream) stream = NULL;
  g_autoptr (GFile) file = new_input_file (input);

  if (file == NULL)
    {
      stream = g_unix_input_stream_new (STDIN_FILENO, FALSE);
      return flg_load_stream_full (stream, _ ("standard input"), 0, flags, flg_progress_update,
                                   progress, NULL, error);
    }
  return flg_load_file_full (file, flags, flg_progress_update, progress, NULL, error);
}

static FlgProfile *
merge_inputs (FlgCommand *self, char **inputs, GError **error)
{
  FlgLoadFlags flags = self->view->level == FLG_LEVEL_LINE ? FLG_LOAD_LINES : FLG_LOAD_DEFAULT;
  guint n_parts = g_strv_length (inputs);
  g_autofree FlgPart *parts = g_new (FlgPart, n_parts);
  g_autoptr (GPtrArray) profiles = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < n_parts; i++)
    {
      FlgProfile *profile = load_input (inputs[i], flags, error);

      if (profile == NULL)
        return NULL;
      g_ptr_array_add (profiles, profile);
      g_ptr_array_add (names, flg_url_has_scheme (inputs[i]) ? flg_url_dup_name (inputs[i])
                                                             : g_filename_display_name (inputs[i]));
      parts[i] = (FlgPart){ profile, names->pdata[i] };
      if (self->needs_whole_files && profile->is_partial)
        {
          flg_fail (error, FLG_ERROR_INVALID,
                    _ ("%s: the file is cut off, so its figures would be too low"), parts[i].name);
          return NULL;
        }
    }
  return flg_combine_merge (parts, n_parts, error);
}

static FlgProfile *
load_profile (FlgCommand *self, GError **error)
{
  g_autoptr (FlgProfile) profile = merge_inputs (self, self->inputs, error);
  g_autoptr (FlgProfile) base = NULL;
  g_autofree char *base_name = NULL;

  if (profile == NULL)
    return NULL;

  if (self->bases == NULL)
    {
      FlgProfile *result =
          self->view->raw || !flg_combine_may_compare_within (profile, self->view->metric)
              ? g_object_ref (profile)
              : flg_combine_compare_within (profile, error);

      if (result != NULL && result->base == NULL && self->view->normalize)
        flg_command_warn (self, _ ("--normalize does nothing without --base."));
      return result;
    }

  if ((base = merge_inputs (self, self->bases, error)) == NULL)
    return NULL;
  base_name = name_inputs (self->bases);
  return flg_combine_compare (&(FlgPart){ profile, self->input_name },
                              &(FlgPart){ base, base_name }, error);
}

void
flg_command_warn (FlgCommand *self, const char *text)
{
  g_ptr_array_add (self->warnings, g_strdup (text));
  flg_terminal_report (_ ("%s: warning: %s"), self->input_name, text);
}

static void
report_warnings (FlgCommand *self, GPtrArray *warnings)
{
  for (guint i = 0; i < warnings->len; i++)
    flg_command_warn (self, warnings->pdata[i]);
}

static void
report_caveats (FlgCommand *self, const FlgForest *forest, GPtrArray *view_warnings)
{
  const FlgMetric *metric = forest->metric;
  g_autofree char *dropped = flg_weight_format (metric, metric->total - forest->weight);
  g_autofree char *outside = flg_weight_format (metric, forest->weight_outside_mine);
  g_autofree char *whole = flg_weight_format (metric, metric->total);
  g_autofree char *share = flg_weight_format_share (metric->total - forest->weight, metric->total);

  report_warnings (self, forest->profile->warnings);
  report_warnings (self, view_warnings);
  if (forest->weight != metric->total)
    /* Translators: for example, “a.pb.gz: the view leaves out 2.00 s of 8.00 s (25.0%)”. */
    flg_terminal_report (_ ("%s: the view leaves out %s of %s (%s)"), self->input_name, dropped,
                         whole, share);
  if (forest->weight_outside_mine != 0)
    flg_terminal_report (_ ("%s: --only-mine leaves out %s in stacks without any of your code"),
                         self->input_name, outside);
}

FlgProfile *
flg_command_load_profile (FlgCommand *self, GError **error)
{
  FlgProfile *profile =
      flg_command_refuse_base (self, error) ? merge_inputs (self, self->inputs, error) : NULL;

  if (profile != NULL)
    report_warnings (self, profile->warnings);
  return profile;
}

FlgTree *
flg_command_load_tree (FlgCommand *self, GError **error)
{
  g_autoptr (FlgProfile) profile = load_profile (self, error);
  FlgProgress *progress;
  FlgTree *tree;

  if (profile == NULL)
    return NULL;

  progress = flg_progress_new (_ ("Adding up"));
  tree = flg_tree_new (profile, self->view, NULL, error);
  flg_progress_free (progress);
  if (tree != NULL)
    report_caveats (self, tree->forest, tree->warnings);
  return tree;
}

FlgForest *
flg_command_load_forest (FlgCommand *self, GError **error)
{
  g_autoptr (FlgProfile) profile = load_profile (self, error);
  FlgProgress *progress;
  FlgForest *forest;

  if (profile == NULL)
    return NULL;

  progress = flg_progress_new (_ ("Adding up"));
  forest = flg_forest_new (profile, self->view, NULL, error);
  flg_progress_free (progress);
  if (forest != NULL)
    report_caveats (self, forest, forest->warnings);
  return forest;
}
