/* A specialization report in words, the same in the window and on the command line. */

#pragma once

#include "flg-specialization-report.h"

G_BEGIN_DECLS

/* What the base has, and whether a signature is “new” or “gone”. Both are NULL without a base. */
char *flg_specialization_report_describe_base (const FlgSpecializationReport *self);
const char *flg_signatures_get_note (const FlgSignatures *self, guint index);

char *flg_specialization_report_describe_cost (const FlgSpecializationReport *self);
char *flg_argument_dup_title (const FlgArgument *self);
char *flg_argument_describe_variety (const FlgArgument *self);
const char *flg_type_count_get_title (const FlgTypeCount *self);

G_END_DECLS
