#include "config.h"

#include "flg-vocabulary.h"

#include <glib/gi18n.h>

const char *const flg_level_names[] = { "line",     "specialization", "method",
                                        "function", "module",         NULL };

const char *const flg_flag_names[] = {
  "not-precompilable",
  "const-prop",
  "stale",
  "dispatch",
  "gc",
  "native",
  "inlined",
  "kernel",
  "root",
  "thread",
  "generator",
  "recompiled",
  "invalidated",
  "always-specialized",
  NULL,
};

const char *const flg_unit_names[] = { "count", "nanoseconds", "bytes", NULL };

const char *const flg_metric_kind_names[] = {
  "other", "cpu", "wall", "inference", "codegen", "load", "allocation", "invalidation", NULL,
};

const char *const flg_reason_names[] = { "unknown", "inserted", "deleted", "redefined", NULL };

const char *
flg_flag_describe (FlgFlags flag)
{
  static const char *const descriptions[FLG_N_FLAGS] = {
    N_ ("Not precompilable"),
    N_ ("Constant propagation"),
    N_ ("Stale"),
    N_ ("Runtime dispatch"),
    N_ ("Garbage collection"),
    N_ ("C code"),
    N_ ("Inlined"),
    N_ ("Kernel"),
    N_ ("Outside inference"),
    N_ ("Thread"),
    N_ ("Generator of a @generated method"),
    N_ ("Recompiled"),
    N_ ("Invalidated"),
    N_ ("Always specialized"),
  };
  int bit = g_bit_nth_lsf (flag, -1);

  g_return_val_if_fail (bit >= 0 && bit < FLG_N_FLAGS, NULL);

  return _ (descriptions[bit]);
}
