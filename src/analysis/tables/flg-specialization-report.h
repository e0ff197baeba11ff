/* Why a method has so many specializations, and what fewer would save. It never changes. */

#pragma once

#include "flg-histogram.h"
#include "flg-signatures.h"

G_BEGIN_DECLS

#define FLG_N_COMMONEST 3

typedef struct
{
  const char *type; /* empty for the signatures that lack the argument */
  guint count;
} FlgTypeCount;

typedef struct
{
  guint position;   /* from 1; 0 is the callee, as in a constructor or a closure */
  const char *name; /* NULL if unknown */
  guint n_types;
  FlgTypeCount commonest[FLG_N_COMMONEST]; /* as many as there are types */

  /* Estimates, were the method not specialized on this argument. */
  guint n_left; /* specializations */
  gboolean has_saving;
  gint64 saving;              /* of the method's own inference */
  gint64 saving_with_callees; /* if what it calls need not be inferred either */
} FlgArgument;

typedef struct
{
  FlgTable *table;
  FlgSignatures signatures;
  gboolean is_timed;
  FlgHistogram histogram; /* of the signatures' self weights */
  GArray *arguments;      /* of FlgArgument, by position; the callee only if it varies */

  /*< private >*/
  FlgStrings *strings;
} FlgSpecializationReport;

/* @signatures were grouped from @table. Formats each of them once. */
FlgSpecializationReport *flg_specialization_report_new (FlgTable *table,
                                                        const FlgSignatures *signatures);
FlgSpecializationReport *flg_specialization_report_ref (FlgSpecializationReport *self);
void flg_specialization_report_unref (FlgSpecializationReport *self);

/* Returns the argument with the most types, or NULL if none varies. */
const FlgArgument *flg_specialization_report_get_most_varied (const FlgSpecializationReport *self);

/* Whether savings are known: they need the inference time of each signature. */
gboolean flg_specialization_report_can_estimate (const FlgForest *forest);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FlgSpecializationReport, flg_specialization_report_unref)

G_END_DECLS
