/* The signatures of the selected method or function. */

#pragma once

#include "flg-pane.h"

G_BEGIN_DECLS

#define FLG_TYPE_SIGNATURE_LIST (flg_signature_list_get_type ())
G_DECLARE_FINAL_TYPE (FlgSignatureList, flg_signature_list, FLG, SIGNATURE_LIST, FlgPane)

guint flg_signature_list_count (FlgSignatureList *self);

G_END_DECLS
