/* The text of a frame, made only when something is about to show it. */

#pragma once

#include "flg-profile.h"

G_BEGIN_DECLS

/* The stored bare name, which costs no formatting. */
const char *flg_label_get_short (const FlgProfile *profile, FlgId frame, FlgLevel level);

/* The names of a method's arguments, with commas between, if nothing else tells it from another
 * method. Otherwise, and at coarser levels, NULL. */
const char *flg_label_get_telling_arguments (const FlgProfile *profile, FlgId frame,
                                             FlgLevel level);

/* The full name for people, through a bounded cache. A method gets its telling arguments, as in
 * `f(x, y)`, which the functions that format into a buffer leave out. Free it with g_free(). */
char *flg_label_dup (const FlgProfile *profile, FlgId frame, FlgLevel level);
char *flg_label_dup_signature (const FlgProfile *profile, FlgId specialization);

/* The full name into a scratch buffer, for a pass over many frames that would flush the cache. */
void flg_label_format (const FlgProfile *profile, FlgId frame, FlgLevel level, GString *out);
void flg_label_format_signature (const FlgProfile *profile, FlgId specialization, GString *out);

/* `array.jl:12`, as far as it is known, or NULL. */
char *flg_label_dup_place (const FlgProfile *profile, FlgId frame, FlgLevel level);

/* Whether frames of two profiles have one name and one file. It formats only signatures of the
 * same function. */
gboolean flg_label_equal (const FlgProfile *profile, FlgId frame, const FlgProfile *other,
                          FlgId other_frame, FlgLevel level);

/* Orders by stored text alone, so signatures that are terms tie within a function. */
int flg_label_compare (const FlgProfile *profile, FlgId frame, FlgId other, FlgLevel level);

/* How many signatures have been formatted, which lets tests prove that labels are lazy. */
guint flg_label_count_formatted (const FlgProfile *profile);

G_END_DECLS
