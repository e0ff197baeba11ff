/* The signatures of a study, linked to the selection. */

#pragma once

#include "flg-pane.h"
#include "flg-study.h"

G_BEGIN_DECLS

#define FLG_TYPE_SIGNATURE_LIST (flg_signature_list_get_type ())
G_DECLARE_FINAL_TYPE (FlgSignatureList, flg_signature_list, FLG, SIGNATURE_LIST, FlgPane)

/* @study may be NULL. */
void flg_signature_list_set_study (FlgSignatureList *self, FlgStudy *study);

G_END_DECLS
