/* What all commands share: INPUT and VIEW, and the way from them to a tree or a table. */

#pragma once

#include "flg-table.h"
#include "flg-tree.h"

G_BEGIN_DECLS

typedef struct
{
  GOptionContext *options;
  char **arguments; /* from the command's name on */
  FlgView *view;
  GPtrArray *warnings; /* all that were printed */
  gboolean has_failed; /* for a failure that has been shown already */
  gboolean is_over_budget;
  gboolean needs_whole_files; /* one that is cut off is then an error */

  /* Set by flg_command_parse(). */
  char **inputs;
  char **bases;     /* NULL without --base */
  char *input_name; /* for people */
} FlgCommand;

void flg_command_init (FlgCommand *self, char **arguments, const char *usage, const char *summary);
void flg_command_clear (FlgCommand *self);

/* Parses @entries, VIEW and @group, which it takes and which may be NULL. Returns FALSE without an
 * error after it has printed help. */
gboolean flg_command_parse (FlgCommand *self, const GOptionEntry *entries, GOptionGroup *group,
                            GError **error);

/* The same for a command that takes no arguments. */
gboolean flg_command_parse_nothing (FlgCommand *self, GError **error);

/* For a command that cannot show a difference. Fails with FLG_ERROR_USAGE. */
gboolean flg_command_refuse_base (FlgCommand *self, GError **error);

/* Gives the @file (transfer full) that -o names, which is NULL for standard output. Fails with
 * FLG_ERROR_USAGE if @path is not given, or is an input. */
gboolean flg_command_find_output (FlgCommand *self, const char *path, GFile **file, GError **error);

/* For a format that is not text. Fails with FLG_ERROR_USAGE. */
gboolean flg_command_refuse_terminal (GFile *output, GError **error);

/* Reads the input for a command that applies no view, and reports its warnings. */
FlgProfile *flg_command_load_profile (FlgCommand *self, GError **error);

/* Each reads the input, and reports its warnings and the weight that the view leaves out. */
FlgTree *flg_command_load_tree (FlgCommand *self, GError **error);
FlgForest *flg_command_load_forest (FlgCommand *self, GError **error);

void flg_command_warn (FlgCommand *self, const char *text);

/* Each fails by setting @error. */
void flg_command_check (FlgCommand *self, GError **error);
void flg_command_export (FlgCommand *self, GError **error);
void flg_command_findings (FlgCommand *self, GError **error);
void flg_command_info (FlgCommand *self, GError **error);
void flg_command_invalidations (FlgCommand *self, GError **error);
void flg_command_julia_path (FlgCommand *self, GError **error);
void flg_command_presets (FlgCommand *self, GError **error);
void flg_command_record (FlgCommand *self, GError **error);
void flg_command_specializations (FlgCommand *self, GError **error);
void flg_command_thumbnail (FlgCommand *self, GError **error);
void flg_command_top (FlgCommand *self, GError **error);
void flg_command_triggers (FlgCommand *self, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FlgCommand, flg_command_clear)

G_END_DECLS
