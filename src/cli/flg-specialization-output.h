/* The insides of a FlgSpecializationReport: its histogram, arguments and signatures. */

#pragma once

#include "flg-report.h"
#include "flg-specialization-report.h"

G_BEGIN_DECLS

/* Adds the arrays "histogram", "arguments" and "signatures". */
void flg_specialization_output_report (const FlgSpecializationReport *method_report,
                                       FlgReport *report);

void flg_specialization_output_print (const FlgSpecializationReport *method_report,
                                      guint max_signatures);

G_END_DECLS
