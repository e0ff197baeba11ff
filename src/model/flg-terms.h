/* Signatures as shared trees, which cost nothing until one is printed. */

#pragma once

#include "flg-strings.h"

G_BEGIN_DECLS

typedef enum
{
  FLG_TERM_JOIN,   /* head, then the children with nothing between: `Int64`, `<:Real` */
  FLG_TERM_BRACES, /* head{a, b} */
  FLG_TERM_PARENS, /* head(a, b) */
  FLG_TERM_CALL,   /* head(::a, ::b) */
  FLG_N_TERM_KINDS
} FlgTermKind;

/* Children come before their parents in the table, which rules out cycles. */
typedef struct
{
  guint32 kind;
  FlgId head;
  guint32 first_child; /* in FlgTerms.children */
  guint32 n_children;
} FlgTerm;

typedef struct
{
  FlgTerm *rows;
  guint n_rows;
  FlgId *children;
} FlgTerms;

/* Sharing lets a small table stand for an astronomically long text. A term longer than this is
 * printed with its deepest lists folded to `{…}`. */
#define FLG_MAX_TERM_LENGTH 65536

void flg_terms_print (const FlgTerms *self, const FlgStrings *strings, FlgId term, GString *out);

G_END_DECLS
