/* What the reader and the writer of folded stacks agree on. */

#pragma once

#include "flg-format.h"

G_BEGIN_DECLS

/* As the first line, this ends all guessing: each further line is a stack, taken as it stands, then
 * one space and one weight. To other programs it is a comment, or a line without a weight. */
#define FLG_FOLDED_MARK "# folded stacks: each line below is a stack and one weight"

gboolean flg_folded_is_marked (const FlgHead *head);

/* Whether, without the mark, a file that starts with @head is read with one weight to a line. */
gboolean flg_folded_has_one_column (const FlgHead *head);

/* Whether, without the mark, @line is read as a stack of its first @stack_size bytes, and a weight
 * that needs no rounding. */
gboolean flg_folded_is_plain_line (FlgSlice line, gsize stack_size);

G_END_DECLS
