/* Pairing goes in rounds, from firm evidence to weak. In each, the rows that are still single get a
 * key, and those of the two runs that share one are paired in order if a rule allows it. */

#include "flg-pairing.h"

#include "flg-fingerprint.h"
#include "flg-label.h"

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))
#define MIX flg_fingerprint_mix

enum
{
  PROFILE,
  BASE,
  N_RUNS
};

typedef enum
{
  IF_ALONE,   /* each run has one row with the key */
  IF_SHIFTED, /* as many in each, moved as insertions alone or deletions alone would move them */
  IF_AS_MANY,
} Rule;

typedef struct
{
  guint64 key;
  gint64 position, number;
  guint run;
  FlgId row;
  guint64 spelling; /* orders what nothing else does, whatever the order of the rows */
} Candidate;

typedef struct
{
  GArray *candidates;
  FlgId *partners[N_RUNS];
} Rounds;

typedef struct
{
  const FlgProfile *profile;
  FlgFingerprint *functions, *signatures;
} Run;

static Rounds
start_rounds (guint n_rows, guint n_base_rows)
{
  return (Rounds){ g_array_new (FALSE, FALSE, sizeof (Candidate)),
                   { flg_ids_new (n_rows), flg_ids_new (n_base_rows) } };
}

static FlgId *
end_rounds (Rounds *self)
{
  g_array_unref (self->candidates);
  g_free (self->partners[PROFILE]);
  return self->partners[BASE];
}

static void
enter (Rounds *self, Candidate candidate)
{
  if (self->partners[candidate.run][candidate.row] == FLG_NONE)
    g_array_append_val (self->candidates, candidate);
}

static int
compare_candidates (gconstpointer a, gconstpointer b)
{
  const Candidate *x = a, *y = b;

  if (x->key != y->key)
    return COMPARE (x->key, y->key);
  if (x->run != y->run)
    return COMPARE (x->run, y->run);
  if (x->position != y->position)
    return COMPARE (x->position, y->position);
  return x->number != y->number ? COMPARE (x->number, y->number)
                                : COMPARE (x->spelling, y->spelling);
}

static gboolean
is_shifted (const Candidate *ours, const Candidate *theirs, guint n)
{
  gint64 last = 0;

  for (guint i = 0; i < n; i++)
    {
      gint64 shift = ours[i].position - theirs[i].position;

      if ((last > 0 && shift < last) || (last < 0 && shift > last))
        return FALSE;
      last = shift;
    }
  return TRUE;
}

static void
pair_group (Rounds *self, const Candidate *group, guint size, Rule rule)
{
  guint n = size / 2;
  const Candidate *theirs = group + n;

  if (size % 2 != 0 || theirs[-1].run != PROFILE || theirs[0].run != BASE
      || (rule == IF_ALONE && n > 1) || (rule == IF_SHIFTED && !is_shifted (group, theirs, n)))
    return;

  for (guint i = 0; i < n; i++)
    if (self->partners[PROFILE][group[i].row] == FLG_NONE
        && self->partners[BASE][theirs[i].row] == FLG_NONE)
      {
        self->partners[PROFILE][group[i].row] = theirs[i].row;
        self->partners[BASE][theirs[i].row] = group[i].row;
      }
}

static void
play_round (Rounds *self, Rule rule)
{
  const Candidate *all;

  g_array_sort (self->candidates, compare_candidates);
  all = (const Candidate *) (gpointer) self->candidates->data;
  for (guint first = 0, end = 0; first < self->candidates->len; first = end)
    {
      while (end < self->candidates->len && all[end].key == all[first].key)
        end++;
      pair_group (self, all + first, end - first, rule);
    }
  g_array_set_size (self->candidates, 0);
}

typedef enum
{
  BY_EXACT,
  BY_UNNUMBERED,
  BY_BARE,
  BY_ARGUMENTS, /* the unnumbered name, and the names of the arguments */
  BY_LINE,      /* the exact name, and where it is defined */
  BY_SIGNATURE, /* of any of a method's specializations */
} Evidence;

typedef struct
{
  Evidence evidence;
  Rule rule;
} Round;

static guint64
choose_hash (const FlgFingerprint *print, Evidence evidence)
{
  if (evidence == BY_BARE)
    return print->bare;
  return evidence == BY_UNNUMBERED || evidence == BY_ARGUMENTS ? print->unnumbered : print->exact;
}

/* A module may be the path of a binary, or a crate with a hash. */
static guint64
hash_home (const FlgProfile *profile, const FlgMethod *method, guint n_parts)
{
  const char *module = flg_profile_get_string (profile, method->module);

  return MIX (*module == '/' ? flg_fingerprint_take_path (module, n_parts)
                             : flg_fingerprint_take (module, "").bare,
              flg_fingerprint_take_path (flg_profile_get_string (profile, method->file), n_parts));
}

static void
enter_methods (Rounds *rounds, const Run *runs, guint run, Evidence evidence, guint n_parts)
{
  const FlgProfile *profile = runs[run].profile;
  gboolean by_signature = evidence == BY_SIGNATURE;

  for (FlgId i = 0; i < (by_signature ? profile->n_specializations : profile->n_methods); i++)
    {
      FlgId id = by_signature ? profile->specializations[i].method : i;
      const FlgMethod *method = &profile->methods[id];
      const FlgFingerprint *print =
          by_signature ? &runs[run].signatures[i] : &runs[run].functions[method->function];
      guint64 key, arguments;

      /* Without its file, only a module tells one `run` from another. */
      if (rounds->partners[run][id] != FLG_NONE
          || (by_signature && !profile->specializations[i].has_signature)
          || (n_parts == 0 && method->file != 0 && method->module == 0))
        continue;

      key = MIX (hash_home (profile, method, n_parts), choose_hash (print, evidence));
      arguments = g_str_hash (flg_profile_get_string (profile, method->arguments));
      key = MIX (key, evidence == BY_LINE        ? method->line
                      : evidence == BY_ARGUMENTS ? arguments
                                                 : 0);
      enter (rounds, (Candidate){ key, method->line > 0 ? method->line : print->number,
                                  print->number, run, id, MIX (print->exact, arguments) });
    }
}

static FlgId *
pair_methods (const Run *runs)
{
  static const guint path_lengths[] = { G_MAXUINT, 3, 2, 1, 0 };
  static const Round plan[] = {
    { BY_ARGUMENTS, IF_SHIFTED }, { BY_UNNUMBERED, IF_SHIFTED }, { BY_SIGNATURE, IF_ALONE },
    { BY_LINE, IF_AS_MANY },      { BY_EXACT, IF_AS_MANY },      { BY_UNNUMBERED, IF_AS_MANY },
    { BY_BARE, IF_ALONE },
  };
  Rounds rounds = start_rounds (runs[PROFILE].profile->n_methods, runs[BASE].profile->n_methods);

  for (guint i = 0; i < G_N_ELEMENTS (path_lengths); i++)
    for (const Round *round = plan; round < plan + G_N_ELEMENTS (plan); round++)
      {
        /* The closures of a whole module are too many to tell by their order. */
        if (path_lengths[i] == 0
            && (round->evidence == BY_UNNUMBERED || round->evidence == BY_ARGUMENTS))
          continue;
        for (guint run = 0; run < N_RUNS; run++)
          enter_methods (&rounds, runs, run, round->evidence, path_lengths[i]);
        play_round (&rounds, round->rule);
      }
  return end_rounds (&rounds);
}

/* Julia leaves out the module of a name that is visible from Main, so `using` changes signatures.
 * `A.T` may be the `T` of the other run, but not its `B.T`. */
static void
pair_unqualified (Rounds *rounds, const Run *runs, const FlgId *methods)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GString) other_text = g_string_new (NULL);
  g_autoptr (GArray) singles = g_array_new (FALSE, FALSE, sizeof (FlgId));

  for (guint run = 0; run < N_RUNS; run++)
    for (FlgId id = 0; id < runs[run].profile->n_specializations; id++)
      {
        const FlgSpecialization *row = &runs[run].profile->specializations[id];
        guint64 owner = MIX (run == BASE ? methods[row->method] : row->method, 0);

        if (row->term == FLG_NONE || rounds->partners[run][id] != FLG_NONE)
          continue;
        flg_label_format_signature (runs[run].profile, id, text);
        enter (rounds,
               (Candidate){ .key = MIX (owner, flg_fingerprint_take_unqualified (text->str)),
                            .run = run,
                            .row = id });
        if (run == BASE)
          g_array_append_val (singles, id);
      }
  play_round (rounds, IF_ALONE);

  for (guint i = 0; i < singles->len; i++)
    {
      FlgId id = g_array_index (singles, FlgId, i), partner = rounds->partners[BASE][id];

      if (partner == FLG_NONE)
        continue;
      flg_label_format_signature (runs[BASE].profile, id, text);
      flg_label_format_signature (runs[PROFILE].profile, partner, other_text);
      if (!flg_fingerprint_modules_agree (text->str, other_text->str))
        rounds->partners[BASE][id] = rounds->partners[PROFILE][partner] = FLG_NONE;
    }
}

static FlgId *
pair_specializations (const Run *runs, const FlgId *methods)
{
  static const Round plan[] = {
    { BY_UNNUMBERED, IF_SHIFTED },
    { BY_EXACT, IF_AS_MANY },
    { BY_UNNUMBERED, IF_AS_MANY },
    { BY_BARE, IF_ALONE },
  };
  Rounds rounds = start_rounds (runs[PROFILE].profile->n_specializations,
                                runs[BASE].profile->n_specializations);

  for (const Round *round = plan; round < plan + G_N_ELEMENTS (plan); round++)
    {
      for (guint run = 0; run < N_RUNS; run++)
        for (FlgId id = 0; id < runs[run].profile->n_specializations; id++)
          {
            const FlgFingerprint *print = &runs[run].signatures[id];
            FlgId method = runs[run].profile->specializations[id].method;
            guint64 owner = MIX (run == BASE ? methods[method] : method, 0);

            enter (&rounds, (Candidate){ MIX (owner, choose_hash (print, round->evidence)),
                                         print->number, 0, run, id, print->exact });
          }
      play_round (&rounds, round->rule);
    }
  pair_unqualified (&rounds, runs, methods);
  return end_rounds (&rounds);
}

gboolean
flg_pairing_follows_method (const FlgProfile *profile, FlgId frame)
{
  const FlgMethod *method = flg_profile_get_method (profile, frame);

  return profile->frames[frame].file == 0 && method->line > 0
         && profile->frames[frame].line >= method->line;
}

static FlgId *
pair_lines (const Run *runs, const FlgId *specializations)
{
  Rounds rounds = start_rounds (runs[PROFILE].profile->keys[FLG_LEVEL_LINE].n_keys,
                                runs[BASE].profile->keys[FLG_LEVEL_LINE].n_keys);

  for (guint run = 0; run < N_RUNS; run++)
    {
      const FlgProfile *profile = runs[run].profile;
      const FlgKeys *keys = &profile->keys[FLG_LEVEL_LINE];

      for (FlgId key = 0; key < keys->n_keys; key++)
        {
          const FlgFrame *frame = &profile->frames[keys->first_frame[key]];
          FlgId owner =
              run == BASE ? specializations[frame->specialization] : frame->specialization;
          guint64 file =
              flg_fingerprint_take_path (flg_profile_get_string (profile, frame->file), 1);

          if (!flg_pairing_follows_method (profile, keys->first_frame[key]))
            enter (&rounds, (Candidate){ MIX (MIX (owner, 0), file), frame->line, 0, run, key });
        }
    }
  play_round (&rounds, IF_SHIFTED);
  return end_rounds (&rounds);
}

/* Signatures are compared as text, since one file may hold as a term what the other spells out. */
static Run
report_run (const FlgProfile *profile)
{
  g_autoptr (GString) text = g_string_new (NULL);
  Run run = { profile, g_new (FlgFingerprint, profile->n_functions),
              g_new (FlgFingerprint, profile->n_specializations) };

  for (FlgId id = 0; id < profile->n_functions; id++)
    run.functions[id] =
        flg_fingerprint_take (flg_profile_get_string (profile, profile->functions[id].name), "");
  for (FlgId id = 0; id < profile->n_specializations; id++)
    {
      FlgId file = profile->methods[profile->specializations[id].method].file;

      flg_label_format_signature (profile, id, text);
      run.signatures[id] = flg_fingerprint_take (text->str, flg_profile_get_string (profile, file));
    }
  return run;
}

void
flg_pairing_init (FlgPairing *self, const FlgProfile *profile, const FlgProfile *base)
{
  Run runs[N_RUNS] = { report_run (profile), report_run (base) };

  self->methods = pair_methods (runs);
  self->specializations = pair_specializations (runs, self->methods);
  self->lines = pair_lines (runs, self->specializations);
  for (guint run = 0; run < N_RUNS; run++)
    {
      g_free (runs[run].functions);
      g_free (runs[run].signatures);
    }
}

void
flg_pairing_clear (FlgPairing *self)
{
  g_free (self->methods);
  g_free (self->specializations);
  g_free (self->lines);
}
