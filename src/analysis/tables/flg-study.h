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
} FlgStudy;

/* @signatures were grouped from @table. Formats each of them once. */
FlgStudy *flg_study_new (FlgTable *table, const FlgSignatures *signatures);
FlgStudy *flg_study_ref (FlgStudy *self);
void flg_study_unref (FlgStudy *self);

/* Returns the argument with the most types, or NULL if none varies. */
const FlgArgument *flg_study_get_most_varied (const FlgStudy *self);

/* Whether savings are known: they need the inference time of each signature. */
gboolean flg_study_can_estimate (const FlgForest *forest);

/* For people. The saving is NULL if there is none to speak of. */
char *flg_study_describe_cost (const FlgStudy *self);
char *flg_argument_dup_title (const FlgArgument *self);
char *flg_argument_describe_variety (const FlgArgument *self);
char *flg_argument_describe_saving (const FlgArgument *self, const FlgStudy *study);
const char *flg_type_count_get_title (const FlgTypeCount *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FlgStudy, flg_study_unref)

G_END_DECLS
