/* The insides of a FlgStudy: its histogram, arguments and signatures. */

#pragma once

#include "flg-report.h"
#include "flg-study.h"

G_BEGIN_DECLS

/* Adds the arrays "histogram", "arguments" and "signatures". */
void flg_study_report (const FlgStudy *study, FlgReport *report);

void flg_study_print (const FlgStudy *study, guint max_signatures);

G_END_DECLS
