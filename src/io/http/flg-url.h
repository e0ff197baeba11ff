/* The http and https addresses that a profile can be fetched from. */

#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Whether @text starts with http:// or https://, however it goes on. */
gboolean flg_url_has_scheme (const char *text);

/* An error never quotes @text, which may hold a password. */
GUri *flg_url_parse (const char *text, GError **error);

/* Returns where a redirect from @from leads, unless it would be unsafe to go there. The login
 * follows it only to the same scheme, host and port. */
GUri *flg_url_follow (GUri *from, const char *location, GError **error);

/* How long @url asks the server to record, or 0. */
double flg_url_get_seconds (GUri *url);

/* Returns a name for messages and titles. It leaves out the user, the password and the query,
 * where tokens go. */
char *flg_url_dup_name (const char *text);

/* @text is a URL or a path. */
GFile *flg_url_new_file (const char *text);

/* Returns NULL unless @file is an http or https address. */
char *flg_url_from_file (GFile *file);

G_END_DECLS
