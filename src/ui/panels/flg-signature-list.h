/* The signatures of a report, linked to the selection. */

#pragma once

#include "flg-pane.h"
#include "flg-specialization-report.h"

G_BEGIN_DECLS

#define FLG_TYPE_SIGNATURE_LIST (flg_signature_list_get_type ())
G_DECLARE_FINAL_TYPE (FlgSignatureList, flg_signature_list, FLG, SIGNATURE_LIST, FlgPane)

/* @report may be NULL. */
void flg_signature_list_set_report (FlgSignatureList *self, FlgSpecializationReport *report);

G_END_DECLS
