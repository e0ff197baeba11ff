/* A view as command-line options, for both programs. */

#pragma once

#include "flg-view.h"

G_BEGIN_DECLS

/* Parsing fills @view, which must outlive the group. Wrong words and patterns fail the parse. */
GOptionGroup *flg_view_options_new (FlgView *view);

/* Returns the options that give @view again. */
GStrv flg_view_options_print (const FlgView *view);

/* Returns only those that say what my code is. */
GStrv flg_view_options_print_mine (const FlgView *view);

gboolean flg_view_options_equal (const FlgView *view, const FlgView *other);

/* Changes @view as these options would. @arguments may be NULL. */
gboolean flg_view_options_apply (FlgView *view, const char *const *arguments, GError **error);

/* For an option that takes one of @names. Returns the index, or -1 with an error that lists them.
 */
int flg_options_parse_word (const char *option, const char *value, const char *const *names,
                            GError **error);

G_END_DECLS
