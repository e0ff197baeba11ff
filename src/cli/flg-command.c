#include "config.h"

#include "flg-command.h"

#include <gio/gunixinputstream.h>
#include <glib/gi18n.h>
#include <unistd.h>

#include "flg-load.h"
#include "flg-progress.h"
#include "flg-terminal.h"
#include "flg-view-options.h"
#include "flg-weight.h"

void
flg_command_init (FlgCommand *self, char **arguments, const char *usage, const char *summary)
{
  *self = (FlgCommand){ g_option_context_new (usage), g_strdupv (arguments), flg_view_new () };
  g_option_context_set_summary (self->options, summary);
  g_option_context_set_description (self->options, _ ("INPUT is a file, or - for standard input."));

  /* GLib's own help would exit without noticing that it could not be written. */
  g_option_context_set_help_enabled (self->options, FALSE);
}

void
flg_command_clear (FlgCommand *self)
{
  g_option_context_free (self->options);
  g_strfreev (self->arguments);
  flg_view_free (self->view);
  g_strfreev (self->inputs);
  g_free (self->input_name);
}

static gboolean
reads_standard_input (FlgCommand *self)
{
  return g_str_equal (self->inputs[0], "-");
}

gboolean
flg_command_parse (FlgCommand *self, const GOptionEntry *entries, GOptionGroup *group,
                   GError **error)
{
  const GOptionEntry common[] = {
    { "help", 'h', 0, G_OPTION_ARG_NONE, &self->wants_help, N_ ("Show this help") },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->inputs },
    { NULL },
  };

  g_option_context_add_main_entries (self->options, entries, GETTEXT_PACKAGE);
  g_option_context_add_main_entries (self->options, common, GETTEXT_PACKAGE);
  g_option_context_add_group (self->options, flg_view_options_new (self->view));
  if (group != NULL)
    g_option_context_add_group (self->options, group);
  if (!g_option_context_parse_strv (self->options, &self->arguments, error))
    return FALSE;

  if (self->wants_help)
    {
      g_autofree char *help = g_option_context_get_help (self->options, FALSE, NULL);

      flg_terminal_print (help);
      return FALSE;
    }
  if (self->inputs == NULL || self->inputs[1] != NULL)
    {
      g_set_error_literal (error, FLG_ERROR, FLG_ERROR_USAGE,
                           _ ("Give one INPUT: a file, or - for standard input"));
      return FALSE;
    }

  self->input_name = reads_standard_input (self) ? g_strdup (_ ("standard input"))
                                                 : g_filename_display_basename (self->inputs[0]);
  return TRUE;
}

static FlgProfile *
load_profile (FlgCommand *self, GError **error)
{
  g_autoptr (FlgProgress) progress = flg_progress_new (_ ("Reading"));
  g_autoptr (GInputStream) stream = NULL;
  g_autoptr (GFile) file = NULL;

  if (reads_standard_input (self))
    {
      stream = g_unix_input_stream_new (STDIN_FILENO, FALSE);
      return flg_load_stream (stream, self->input_name, 0, flg_progress_update, progress, NULL,
                              error);
    }
  file = g_file_new_for_path (self->inputs[0]);
  return flg_load_file (file, flg_progress_update, progress, NULL, error);
}

void
flg_command_warn (FlgCommand *self, const char *text)
{
  flg_terminal_report (_ ("%s: warning: %s"), self->input_name, text);
}

static void
report_warnings (FlgCommand *self, GPtrArray *warnings)
{
  for (guint i = 0; i < warnings->len; i++)
    flg_command_warn (self, warnings->pdata[i]);
}

static void
report_caveats (FlgCommand *self, const FlgForest *forest)
{
  const FlgMetric *metric = forest->metric;
  g_autofree char *dropped = flg_weight_format (metric, metric->total - forest->weight);
  g_autofree char *whole = flg_weight_format (metric, metric->total);
  g_autofree char *share = flg_weight_format_share (metric->total - forest->weight, metric->total);

  report_warnings (self, forest->profile->warnings);
  report_warnings (self, forest->warnings);
  if (forest->weight != metric->total)
    /* Translators: for example, “a.pb.gz: the view leaves out 2.00 s of 8.00 s (25.0%)”. */
    flg_terminal_report (_ ("%s: the view leaves out %s of %s (%s)"), self->input_name, dropped,
                         whole, share);
}

FlgProfile *
flg_command_load_profile (FlgCommand *self, GError **error)
{
  FlgProfile *profile = load_profile (self, error);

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
    report_caveats (self, tree->forest);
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
    report_caveats (self, forest);
  return forest;
}

gboolean
flg_command_parse_nothing (FlgCommand *self, GError **error)
{
  const GOptionEntry entries[] = {
    { "help", 'h', 0, G_OPTION_ARG_NONE, &self->wants_help, N_ ("Show this help") },
    { NULL },
  };

  g_option_context_set_description (self->options, NULL);
  g_option_context_add_main_entries (self->options, entries, GETTEXT_PACKAGE);
  if (!g_option_context_parse_strv (self->options, &self->arguments, error))
    return FALSE;

  if (self->wants_help)
    {
      g_autofree char *help = g_option_context_get_help (self->options, FALSE, NULL);

      flg_terminal_print (help);
    }
  else if (self->arguments[1] != NULL)
    g_set_error_literal (error, FLG_ERROR, FLG_ERROR_USAGE, _ ("This command takes no arguments"));
  return !self->wants_help && self->arguments[1] == NULL;
}
