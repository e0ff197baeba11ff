#include "config.h"

#include "flg-finding-text.h"

#include <glib/gi18n.h>
#include <string.h>

#include "flg-label.h"
#include "flg-libraries.h"
#include "flg-weight.h"

/* From this share of a hot method on, one cause is what to work on. */
#define MIN_RUNTIME_SHARE 0.15
#define MIN_CALLEE_SHARE 0.5

#define MIN_MENTIONED_SHARE 0.05
#define MAX_NAMED_ENTRY_POINTS 3

/* The pieces that sentences are made of, which live as long as this does. */
typedef struct
{
  const FlgFinding *finding;
  const FlgFindings *findings;
  GPtrArray *pieces;
} Writer;

static const char *
keep (Writer *self, char *piece)
{
  g_ptr_array_add (self->pieces, piece);
  return piece;
}

static const char *
name (Writer *self, FlgId frame)
{
  return flg_label_get_short (self->findings->profile, frame, FLG_LEVEL_METHOD);
}

static const char *
package (Writer *self, FlgId frame)
{
  const char *module = flg_label_get_short (self->findings->profile, frame, FLG_LEVEL_MODULE);

  return keep (self, flg_find_package (module, ""));
}

static const char *
amount (Writer *self, gint64 weight)
{
  return keep (self, flg_weight_format (self->findings->metric, weight));
}

static const char *
count (Writer *self, gint64 number)
{
  return keep (self, flg_weight_format_count (number));
}

static const char *
share (Writer *self, gint64 part, gint64 whole)
{
  return keep (self, flg_weight_format_share (part, whole));
}

static const char *
argument (Writer *self, const FlgSaving *saving)
{
  const FlgProfile *profile = self->findings->profile;
  g_auto (GStrv) names = g_strsplit (
      flg_profile_get_string (profile, flg_profile_get_method (profile, saving->frame)->arguments),
      ",", 0);
  const char *declaration = g_strstrip (names[saving->position - 1]);

  /* An argument that is there only for dispatch has no name. */
  if (declaration[0] == '_' && strcspn (declaration, ":") == 1)
    return keep (self, g_strdup_printf ("arg%u", saving->position));
  return keep (self, g_strndup (declaration, strcspn (declaration, ":")));
}

static char *
state_invalidation (Writer *self)
{
  const FlgFinding *finding = self->finding;
  gint64 victims = finding->invalidation.victims;

  return g_strdup_printf (
      finding->invalidation.reason == FLG_REASON_INSERTED
          /* Translators: a function, a package, a number and a time. */
          ? ngettext ("A method of “%s” in %s invalidated %s specialization, which cost %s of "
                      "recompilation.",
                      "A method of “%s” in %s invalidated %s specializations, which cost %s of "
                      "recompilation.",
                      victims)
          : ngettext ("Redefining “%s” in %s invalidated %s specialization, which cost %s of "
                      "recompilation.",
                      "Redefining “%s” in %s invalidated %s specializations, which cost %s of "
                      "recompilation.",
                      victims),
      name (self, finding->frame), package (self, finding->frame), count (self, victims),
      amount (self, finding->weight));
}

static char *
advise_on_invalidation (Writer *self)
{
  const FlgFinding *finding = self->finding;
  FlgId caller = finding->invalidation.caller;

  if (finding->invalidation.reason == FLG_REASON_REDEFINED)
    return g_strdup (_ ("Give the constant its value once, or keep what changes in a Ref."));
  if (finding->invalidation.remedy == FLG_REMEDY_IMPORT)
    return g_strdup_printf (_ ("Report it to %s; until that is fixed, load it in a package of your "
                               "own inside PrecompileTools.@recompile_invalidations."),
                            package (self, finding->frame));
  if (finding->invalidation.reason == FLG_REASON_DELETED)
    return g_strdup (_ ("Define the method only once, before any code calls it."));
  if (finding->invalidation.remedy == FLG_REMEDY_CALLER)
    return g_strdup_printf (_ ("In “%s”, declare the types of the arguments of “%s”, so that the "
                               "call does not depend on methods for other types."),
                            name (self, caller), name (self, finding->frame));
  return g_strdup_printf (_ ("Remove the method if a more general one would do, since code that "
                             "does not know its types depends on every method of “%s”."),
                          name (self, finding->frame));
}

static char *
state_dispatch (Writer *self)
{
  const FlgFinding *finding = self->finding;
  g_autofree char *place =
      flg_label_dup_place (self->findings->profile, finding->line, finding->line_level);

  /* Translators: a line of source, a function, a number and a time. */
  return g_strdup_printf (
      ngettext ("%s dispatches at run time, and had “%s” compiled for %s signature in %s.",
                "%s dispatches at run time, and had “%s” compiled for %s signatures in %s.",
                finding->dispatch.n_signatures),
      place != NULL ? place : name (self, finding->frame), name (self, finding->dispatch.callee),
      count (self, finding->dispatch.n_signatures), amount (self, finding->dispatch.cost));
}

static char *
advise_on_dispatch (Writer *self)
{
  return g_strdup_printf (_ ("If the values can have one concrete type, convert them before this "
                             "line or where they are stored, to save about %s."),
                          amount (self, self->finding->weight));
}

static char *
state_specialization (Writer *self)
{
  const FlgSaving *saving = &self->finding->specialization;

  return g_strdup_printf (
      ngettext ("“%s” was compiled for %s type of its argument “%s”.",
                "“%s” was compiled for %s types of its argument “%s”.", saving->n_types),
      name (self, saving->frame), count (self, saving->n_types), argument (self, saving));
}

static char *
advise_on_saving (Writer *self, const FlgSaving *saving)
{
  switch (saving->verdict)
    {
    case FLG_VERDICT_SAVES:
      return g_strdup_printf (
          saving->is_hot
              ? _ ("@nospecialize(%s) would save about %s of compilation, but the method "
                   "is hot at run time and would get slower.")
              : _ ("Write @nospecialize(%s) in its signature, to save about %s."),
          argument (self, saving), amount (self, saving->weight));
    case FLG_VERDICT_CALLERS_KNOW:
      return g_strdup (
          saving->is_hot ? _ ("Its callers know the types, so @nospecialize would not stop its "
                              "inference. It is hot at run time too, so leave it as it is.")
                         : _ ("Its callers know the types, so @nospecialize would not stop its "
                              "inference. Base.@nospecializeinfer would, but can slow it a lot."));
    case FLG_VERDICT_IN_CALLEES:
      return g_strdup (_ ("Most of its time is in what it calls, which @nospecialize would still "
                          "leave to be compiled for each type."));
    case FLG_VERDICT_ALWAYS_SPECIALIZED:
      return g_strdup (
          _ ("It has type parameters, or Julia wrote it, so @nospecialize does not apply."));
    case FLG_VERDICT_NOT_MINE:
      return g_strdup (_ ("It is not your code. To have fewer of it, pass it fewer types."));
    default:
      return NULL;
    }
}

static char *
advise_on_specialization (Writer *self)
{
  return advise_on_saving (self, &self->finding->specialization);
}

static char *
state_generator (Writer *self)
{
  const FlgFinding *finding = self->finding;

  /* Translators: a name such as “@generated f”, a number and a time. */
  return g_strdup_printf (
      ngettext ("“%s” wrote code %s time, which took %s with compiling the generator itself.",
                "“%s” wrote code %s times, which took %s with compiling the generator itself.",
                finding->generated.n_runs),
      name (self, finding->frame), count (self, finding->generated.n_runs),
      amount (self, finding->weight));
}

static char *
advise_on_generator (Writer *self)
{
  return g_strdup (_ ("Call it in a precompile workload, which caches what the generator runs; or "
                      "make it an ordinary method, if the compiler can work out the same."));
}

static char *
state_workload (Writer *self)
{
  const FlgFinding *finding = self->finding;
  gboolean has_codegen = self->findings->coverage->has_codegen;

  if (finding->precompile.is_script)
    return g_strdup_printf (
        has_codegen
            ? _ ("The script spends %s on inference and code generation each time that it runs.")
            : _ ("The script spends %s on inference alone each time that it runs."),
        amount (self, finding->weight));
  return g_strdup_printf (
      has_codegen
          ? _ ("Calls into %s spend %s on inference and code generation that it could cache.")
          : _ ("Calls into %s spend %s on inference that it could cache."),
      finding->precompile.workload->package, amount (self, finding->weight));
}

static char *
advise_on_workload (Writer *self)
{
  const FlgWorkload *workload = self->finding->precompile.workload;
  const GArray *points = workload->entry_points;
  g_autoptr (GString) names = g_string_new (NULL);

  if (self->finding->precompile.is_script)
    return g_strdup (_ ("Move its code into a package, and run it there once in a "
                        "PrecompileTools.@compile_workload."));

  for (guint i = 0; i < MIN (points->len, MAX_NAMED_ENTRY_POINTS); i++)
    g_string_append_printf (names, "%s“%s”", i > 0 ? ", " : "",
                            name (self, g_array_index (points, FlgEntryPoint, i).frame));
  if (points->len <= MAX_NAMED_ENTRY_POINTS)
    return g_strdup_printf (_ ("Add a PrecompileTools.@compile_workload to %s that calls %s with "
                               "the same types."),
                            workload->package, names->str);
  return g_strdup_printf (_ ("Add a PrecompileTools.@compile_workload to %s that makes the same "
                             "calls with the same types, above all %s."),
                          workload->package, names->str);
}

static char *
state_loading (Writer *self)
{
  const FlgFinding *finding = self->finding;
  const char *module =
      flg_label_get_short (self->findings->profile, finding->frame, FLG_LEVEL_MODULE);
  /* An extension, `Parent → Extension`, is loaded apart from its package. */
  const char *loaded = strstr (module, " → ") != NULL ? module : package (self, finding->frame);
  const char *importer = package (self, finding->load.importer);
  const char *time = amount (self, finding->weight);

  if (finding->load.is_init)
    return g_strdup_printf (_ ("“%s” runs for %s each time that the package is loaded."),
                            name (self, finding->frame), time);
  if (!g_str_equal (loaded, importer))
    return g_strdup_printf (_ ("Loading %s, which %s brings in, takes %s."), loaded, importer,
                            time);
  return g_strdup_printf (finding->load.is_mine
                              ? _ ("Loading %s takes %s.")
                              : _ ("Loading %s takes %s, with the packages that it brings in."),
                          loaded, time);
}

static char *
advise_on_loading (Writer *self)
{
  const FlgFinding *finding = self->finding;

  if (finding->load.is_init)
    return g_strdup (_ ("Do that work at top level, where precompilation keeps the result, or on "
                        "first use."));
  if (finding->load.is_mine)
    return g_strdup (_ ("That grows with its methods and its cached code, so move what few users "
                        "need into an extension or another package."));
  if (finding->line_level == FLG_LEVEL_METHOD)
    return g_strdup (_ ("If only some users need it, make it a weak dependency and move the code "
                        "that uses it into an extension."));
  return g_strdup (_ ("Load it only in the runs that need it, or use a smaller package."));
}

static gboolean
has_share (gint64 part, gint64 whole, double least)
{
  return (double) part >= least * (double) whole;
}

static char *
state_hot_spot (Writer *self)
{
  const FlgHotSpot *spot = &self->finding->hot.spot;
  const char *method = name (self, spot->line);
  const char *of_all = share (self, spot->weight, self->finding->hot.whole);
  gboolean has_callees = has_share (spot->callee_weight, spot->weight, MIN_MENTIONED_SHARE);

  if (self->findings->metric->kind == FLG_METRIC_ALLOCATION)
    return g_strdup_printf (
        has_callees
            ? _ ("“%s” accounts for %s of the allocations, with the library code that it calls.")
            : _ ("“%s” accounts for %s of the allocations."),
        method, of_all);
  if (has_share (spot->dispatch + spot->gc, spot->weight, MIN_MENTIONED_SHARE))
    /* Translators: a function and three percentages. */
    return g_strdup_printf (_ ("“%s” accounts for %s of the run, and %s of that is runtime "
                               "dispatch and %s garbage collection."),
                            method, of_all, share (self, spot->dispatch, spot->weight),
                            share (self, spot->gc, spot->weight));
  return g_strdup_printf (
      has_callees ? _ ("“%s” accounts for %s of the run, with the library code that it calls.")
                  : _ ("“%s” accounts for %s of the run."),
      method, of_all);
}

static char *
advise_on_hot_spot (Writer *self)
{
  const FlgHotSpot *spot = &self->finding->hot.spot;

  if (spot->dispatch >= spot->gc && has_share (spot->dispatch, spot->weight, MIN_RUNTIME_SHARE))
    return g_strdup (_ ("Give its values types that the compiler can know; @code_warntype shows "
                        "those that it cannot."));
  if (self->findings->metric->kind == FLG_METRIC_ALLOCATION
      || has_share (spot->gc, spot->weight, MIN_RUNTIME_SHARE))
    return g_strdup (_ ("Allocate less there, for example by reusing a buffer or by reserving its "
                        "size ahead."));
  if (has_share (spot->callee_weight, spot->weight, MIN_CALLEE_SHARE))
    return g_strdup_printf (
        _ ("%s of that is in “%s”, so call that less often or on less data."),
        share (self, spot->callee_weight, spot->weight),
        keep (self, flg_label_dup (self->findings->profile, spot->callee, FLG_LEVEL_FUNCTION)));
  if (spot->line_weight < spot->weight && self->finding->line_level == FLG_LEVEL_LINE)
    return g_strdup_printf (_ ("Make it do less, starting at the line that has %s of that."),
                            share (self, spot->line_weight, spot->weight));
  return g_strdup (_ ("Make it do less, or call it less often."));
}

static const struct
{
  const char *title;
  char *(*state) (Writer *self), *(*advise) (Writer *self);
} kinds[FLG_N_FINDING_KINDS] = {
  [FLG_FINDING_INVALIDATION] = { N_ ("Invalidation"), state_invalidation, advise_on_invalidation },
  [FLG_FINDING_DISPATCH] = { N_ ("Runtime dispatch"), state_dispatch, advise_on_dispatch },
  [FLG_FINDING_SPECIALIZATION] = { N_ ("Specialization"), state_specialization,
                                   advise_on_specialization },
  [FLG_FINDING_GENERATED] = { N_ ("Generator"), state_generator, advise_on_generator },
  [FLG_FINDING_PRECOMPILE] = { N_ ("Precompilation"), state_workload, advise_on_workload },
  [FLG_FINDING_LOAD] = { N_ ("Loading"), state_loading, advise_on_loading },
  [FLG_FINDING_HOT] = { N_ ("Hot spot"), state_hot_spot, advise_on_hot_spot },
};

char *
flg_finding_dup_title (const FlgFinding *self, const FlgFindings *findings)
{
  g_autoptr (GPtrArray) pieces = g_ptr_array_new_with_free_func (g_free);

  return kinds[self->kind].state (&(Writer){ self, findings, pieces });
}

char *
flg_finding_dup_advice (const FlgFinding *self, const FlgFindings *findings)
{
  g_autoptr (GPtrArray) pieces = g_ptr_array_new_with_free_func (g_free);

  return kinds[self->kind].advise (&(Writer){ self, findings, pieces });
}

char *
flg_saving_describe (const FlgSaving *self, const FlgFindings *findings)
{
  g_autoptr (GPtrArray) pieces = g_ptr_array_new_with_free_func (g_free);

  return advise_on_saving (&(Writer){ NULL, findings, pieces }, self);
}

const char *
flg_finding_kind_get_title (FlgFindingKind kind)
{
  return _ (kinds[kind].title);
}

const char *
flg_findings_explain_none (const FlgFindings *self)
{
  if (self->metric == NULL)
    return _ ("Findings need run time, allocations, or the inference time of each signature. In "
              "Julia, record with Flameglass.@latency.");
  if (!self->has_mine)
    return _ ("No code in this profile is known to be yours. Choose “Is Mine” in the menu of a "
              "frame, or give --mine.");
  return _ ("No single change to your code would save three percent or more.");
}

const char *
flg_cover_describe (FlgCover cover)
{
  static const char *const texts[FLG_N_COVERS] = {
    [FLG_COVER_WORKLOAD] = N_ ("A precompile workload in your packages could cover it"),
    [FLG_COVER_INVALIDATED] = N_ ("It had been compiled, and was invalidated"),
    [FLG_COVER_SCRIPT] = N_ ("It is code in Main, which has no cache"),
    [FLG_COVER_FOREIGN_TYPE] = N_ ("It is your package’s code for types that it does not know"),
    [FLG_COVER_LIBRARY] = N_ ("It is library code that no package of yours calls"),
  };

  return _ (texts[cover]);
}

char *
flg_findings_describe_rest (const FlgFindings *self, guint n_shown)
{
  guint n_left = self->list->len - MIN (n_shown, self->list->len);

  if (n_left == 0)
    return NULL;
  return g_strdup_printf (
      ngettext ("%u more finding is left out", "%u more findings are left out", n_left), n_left);
}
