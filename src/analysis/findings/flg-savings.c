#include "flg-savings.h"

#include <string.h>

#include "flg-interner.h"

/* Inferring callees for an unknown type comes on top of compiling them for each known one. Where a
 * method's own part is less than this, that can cost more than is saved. */
#define MIN_OWN_SHARE 0.25

#define MIN_HOT_SHARE 0.05

/* Julia keeps @nospecialize in the bits of a word. */
#define MAX_POSITION 32

typedef struct
{
  FlgId frame; /* FLG_NONE if it was not compiled */
  FlgId next;  /* of the same method */
  gint64 self, total;
  gboolean is_known; /* to a caller, whose inference asked for it */
} Signature;

typedef struct
{
  const FlgProfile *profile;
  Signature *signatures; /* by key */
  FlgId first;           /* of the method at hand */
} Estimator;

/* The signatures that would become one. */
typedef struct
{
  guint size, n_dynamic;
  gint64 self, total; /* of the dynamic ones */
} Merger;

/* Returns the term that lists the arguments, which a callee or a `where` may stand beside. */
static const FlgTerm *
find_arguments (const FlgProfile *profile, FlgId frame)
{
  const FlgTerms *terms = &profile->terms;
  FlgId id = profile->specializations[profile->frames[frame].specialization].term;
  const FlgTerm *term = id != FLG_NONE ? &terms->rows[id] : NULL;

  if (term == NULL || term->kind == FLG_TERM_CALL)
    return term;
  for (guint i = 0; term->kind == FLG_TERM_JOIN && i < term->n_children; i++)
    if (terms->rows[terms->children[term->first_child + i]].kind == FLG_TERM_CALL)
      return &terms->rows[terms->children[term->first_child + i]];
  return NULL;
}

static guint
count_arguments (const FlgProfile *profile, FlgId frame)
{
  const char *names =
      flg_profile_get_string (profile, flg_profile_get_method (profile, frame)->arguments);
  guint count = *names != '\0';

  for (; (names = strchr (names, ',')) != NULL; names++)
    count++;
  return count;
}

/* Numbers a list of types by its prefixes, so that equal lists get one number. */
static FlgId
number_types (FlgInterner *lists, const FlgProfile *profile, const FlgTerm *arguments, guint from,
              guint to, FlgId list)
{
  for (guint i = from; i < MIN (to, arguments->n_children); i++)
    list = flg_interner_add (
        lists, (FlgId[]){ list, profile->terms.children[arguments->first_child + i] });
  return list;
}

/* Signatures that differ in this argument alone become one, which is taken to cost their mean. That
 * holds only for those that Julia's runtime asked for. */
static FlgSaving
try_argument (const Estimator *self, guint position, guint n_arguments)
{
  FlgSaving saving = { FLG_VERDICT_NONE, self->signatures[self->first].frame, position };
  g_autoptr (GArray) mergers = g_array_new (FALSE, TRUE, sizeof (Merger));
  g_auto (FlgInterner) lists = { 0 };
  g_auto (FlgInterner) types = { 0 };
  guint end = position < n_arguments ? position : G_MAXUINT; /* the last takes any number */
  gint64 with_callees = 0;

  flg_interner_init (&lists, 2 * sizeof (FlgId));
  flg_interner_init (&types, sizeof (FlgId));
  for (FlgId key = self->first; key != FLG_NONE; key = self->signatures[key].next)
    {
      const Signature *signature = &self->signatures[key];
      const FlgTerm *arguments = find_arguments (self->profile, signature->frame);
      FlgId start = flg_interner_add (&lists, (FlgId[]){ FLG_NONE, FLG_NONE });
      FlgId type = number_types (&lists, self->profile, arguments, position - 1, end, start);
      FlgId before = number_types (&lists, self->profile, arguments, 0, position - 1, start);
      FlgId others = number_types (&lists, self->profile, arguments, end, G_MAXUINT, before);
      Merger *merger =
          &g_array_index (g_array_set_size (mergers, lists.records->len), Merger, others);

      flg_interner_add (&types, &type);
      if (merger->size++ > 0)
        saving.verdict = FLG_VERDICT_CALLERS_KNOW;
      merger->n_dynamic += !signature->is_known;
      merger->self += signature->is_known ? 0 : signature->self;
      merger->total += signature->is_known ? 0 : signature->total;
    }

  saving.n_types = types.records->len;
  for (guint i = 0; i < mergers->len; i++)
    {
      const Merger *merger = &g_array_index (mergers, Merger, i);

      if (merger->n_dynamic < 2)
        continue;
      saving.n_removed += merger->n_dynamic - 1;
      saving.weight += merger->self - merger->self / merger->n_dynamic;
      with_callees += merger->total - merger->total / merger->n_dynamic;
    }

  if (saving.n_removed > 0)
    saving.verdict = (double) saving.weight < MIN_OWN_SHARE * (double) with_callees
                         ? FLG_VERDICT_IN_CALLEES
                         : FLG_VERDICT_SAVES;
  if (saving.verdict != FLG_VERDICT_SAVES)
    saving.weight = 0;
  return saving;
}

static gboolean
is_better (const FlgSaving *saving, const FlgSaving *other)
{
  if (saving->verdict != other->verdict)
    return saving->verdict > other->verdict;
  return saving->weight != other->weight ? saving->weight > other->weight
                                         : saving->n_types > other->n_types;
}

static FlgSaving
estimate_method (const Estimator *self, const guint8 *is_mine)
{
  FlgId frame = self->signatures[self->first].frame;
  guint n_arguments = count_arguments (self->profile, frame);
  FlgSaving best = { FLG_VERDICT_NONE, frame };

  if (self->signatures[self->first].next == FLG_NONE)
    return best;
  if (!is_mine[frame])
    return (FlgSaving){ FLG_VERDICT_NOT_MINE, frame };
  if (self->profile->frames[frame].flags & FLG_FLAG_ALWAYS_SPECIALIZED)
    return (FlgSaving){ FLG_VERDICT_ALWAYS_SPECIALIZED, frame };

  for (guint position = 1; position <= MIN (n_arguments, MAX_POSITION); position++)
    {
      FlgSaving saving = try_argument (self, position, n_arguments);

      if (is_better (&saving, &best))
        best = saving;
    }
  return best;
}

/* Returns the first signature of each method. */
static FlgId *
list_signatures (Estimator *self, const FlgCompilation *compilation)
{
  const FlgKeys *keys = self->profile->keys;
  FlgId *firsts = flg_ids_new (keys[FLG_LEVEL_METHOD].n_keys);

  for (FlgId key = 0; key < keys[FLG_LEVEL_SPECIALIZATION].n_keys; key++)
    self->signatures[key] = (Signature){ FLG_NONE };

  for (FlgId stack = 0; stack < self->profile->n_stacks; stack++)
    {
      FlgId frame = self->profile->stacks[stack].frame;
      FlgId key = keys[FLG_LEVEL_SPECIALIZATION].of_frame[frame];
      FlgId *first = &firsts[keys[FLG_LEVEL_METHOD].of_frame[frame]];
      Signature *signature = &self->signatures[key];

      if (compilation->total[stack] == 0 || find_arguments (self->profile, frame) == NULL)
        continue;
      if (signature->frame == FLG_NONE)
        {
          *signature = (Signature){ frame, *first };
          *first = key;
        }
      signature->self += compilation->self[stack];
      signature->total += compilation->total[stack];
      signature->is_known |= !flg_compilation_is_entrance (compilation, stack);
    }
  return firsts;
}

FlgSaving *
flg_savings_estimate (const FlgCompilation *compilation, const FlgHotSpots *hot_spots)
{
  const FlgKeys *keys = compilation->profile->keys;
  g_autofree Signature *signatures = g_new0 (Signature, keys[FLG_LEVEL_SPECIALIZATION].n_keys + 1);
  Estimator self = { compilation->profile, signatures };
  g_autofree FlgId *firsts = list_signatures (&self, compilation);
  FlgSaving *savings = g_new0 (FlgSaving, keys[FLG_LEVEL_METHOD].n_keys + 1);

  for (FlgId key = 0; key < keys[FLG_LEVEL_METHOD].n_keys; key++)
    {
      if ((self.first = firsts[key]) == FLG_NONE)
        continue;
      savings[key] = estimate_method (&self, compilation->is_mine);
      savings[key].is_hot =
          hot_spots != NULL
          && (double) hot_spots->spots[key].weight > MIN_HOT_SHARE * (double) hot_spots->weight;
    }
  return savings;
}
