/* Chooses frames. A pattern is a regular expression, tried on the full name with and without its
 * module, or one of these selectors, which format no label:
 *
 *   @flag=NAME   @module=NAME   @function=NAME   @method=NAME FILE:LINE   @file=REGEX
 *   @package=NAME
 *
 * @text=REGEX is tried on the full name, and on the name of the file too.
 */

#pragma once

#include <gio/gio.h>

#include "flg-profile.h"

G_BEGIN_DECLS

#define FLG_PATTERN_ROOT "@flag=root"
#define FLG_PATTERN_NATIVE "@flag=native"

gboolean flg_pattern_is_selector (const char *pattern);

/* Returns a pattern for what a person typed to search for: a selector as it is, and else a part of
 * a name or of a file's name. Plain text ignores case unless it has a capital. */
char *flg_pattern_for_text (const char *text, gboolean is_regex);

/* Returns a pattern for whatever equals @frame at @level; a line stands for its specialization. */
char *flg_pattern_for_frame (const FlgProfile *profile, FlgId frame, FlgLevel level);

/* Returns a pattern for the package of @frame, or else for its file, or else for its function.
 * @name receives what that is called. */
char *flg_pattern_for_home (const FlgProfile *profile, FlgId frame, char **name);

/* For people: without the escapes that the two functions above add. */
char *flg_pattern_describe (const char *pattern);

/* Fails with FLG_ERROR_USAGE. */
gboolean flg_pattern_check (const char *pattern, GError **error);

/* Returns a flag for each frame of @profile. Each distinct name is tried once. */
guint8 *flg_pattern_match (const char *pattern, const FlgProfile *profile,
                           GCancellable *cancellable, GError **error);

/* Like flg_pattern_match(), but tries a regular expression on the function's name, without the
 * arguments, so that no label is formatted. */
guint8 *flg_pattern_match_stored (const char *pattern, const FlgProfile *profile,
                                  GCancellable *cancellable, GError **error);

G_END_DECLS
