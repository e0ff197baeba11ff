/* One finding in a list. It emits "edit" when the user asks for its line. */

#pragma once

#include <adwaita.h>

#include "flg-findings.h"

G_BEGIN_DECLS

#define FLG_TYPE_FINDING_ROW (flg_finding_row_get_type ())
G_DECLARE_FINAL_TYPE (FlgFindingRow, flg_finding_row, FLG, FINDING_ROW, GtkListBoxRow)

void flg_finding_row_set (FlgFindingRow *self, FlgFindings *findings, guint index);

/* Takes @sentence, and returns it short enough for Pango: a name in it may be of any length. */
char *flg_finding_row_fit (char *sentence);

G_END_DECLS
