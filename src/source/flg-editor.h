/* Opens a file in the user's editor. The path comes from a profile, so it is never trusted: it is
 * absolute and thus no option, and it joins the command only once that has been split into words.
 */

#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Returns @setting unless it is empty, else the editor that the environment names, else NULL. */
const char *flg_editor_choose (const char *setting);

/* @command may hold `{file}` and `{line}`. Without `{file}`, it gets the arguments that its program
 * is known to take. @line is 0 if unknown. */
GStrv flg_editor_build_argv (const char *command, const char *path, guint line,
                             gboolean *needs_terminal, GError **error);

/* Returns the command line that GAppInfo splits into @argv again. */
char *flg_editor_quote_argv (GStrv argv);

/* Without a @command, it takes the desktop's default for plain text. @context may be NULL.
 * In a sandbox, the portal stands in for that default and for any editor that cannot run there. */
gboolean flg_editor_launch (const char *command, const char *path, guint line,
                            GAppLaunchContext *context, GError **error);

G_END_DECLS
