/* Makes a combo row choose among all exporters, each with a word on what it is for. */

#pragma once

#include <adwaita.h>

#include "flg-exporter.h"

G_BEGIN_DECLS

/* The choice is kept in @settings. */
void flg_format_row_fill (AdwComboRow *row, GSettings *settings);

const FlgExporter *flg_format_row_get_exporter (AdwComboRow *row);

G_END_DECLS
