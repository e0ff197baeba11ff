/* Findings in words. They use stored names, so no signature is formatted. */

#pragma once

#include "flg-findings.h"

G_BEGIN_DECLS

/* One sentence of fact, and one of advice. */
char *flg_finding_dup_title (const FlgFinding *self, const FlgFindings *findings);
char *flg_finding_dup_advice (const FlgFinding *self, const FlgFindings *findings);

/* A word or two, such as “Invalidation”. */
const char *flg_finding_kind_get_title (FlgFindingKind kind);

/* Says why the list is empty, and what to do next. */
const char *flg_findings_explain_none (const FlgFindings *self);

/* What a part of the compilation is, as in “Code in Main, which no package can cache”. */
const char *flg_cover_describe (FlgCover cover);

/* Whether @nospecialize is worth trying on a method, and why. NULL if nothing varies. */
char *flg_saving_describe (const FlgSaving *self, const FlgFindings *findings);

/* Counts those after the first @n_shown; NULL if there are none. */
char *flg_findings_describe_rest (const FlgFindings *self, guint n_shown);

/* flg-findings-markdown.c. A numbered list of the first @max_rows, and a count of the rest. */
char *flg_findings_format_markdown (const FlgFindings *self, guint max_rows);

G_END_DECLS
