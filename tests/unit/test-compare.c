/* Merges and differences of random profiles, against sums over their plain lists of stacks. */

#include <string.h>

#include "flg-builder.h"
#include "flg-combine.h"
#include "flg-comparison.h"
#include "flg-label.h"
#include "flg-table.h"

#define N_SEEDS 300
#define N_STACKS 24
#define MAX_DEPTH 5

/* A frame is a letter, and a stack a word. */
typedef struct
{
  char frames[MAX_DEPTH + 1];
  char thread;
  gint64 weight;
} Stack;

static void
invent_stacks (GRand *rand, Stack *stacks)
{
  for (Stack *stack = stacks; stack < stacks + N_STACKS; stack++)
    {
      int depth = g_rand_int_range (rand, 1, MAX_DEPTH + 1);
      int n_letters = g_rand_boolean (rand) ? 3 : 12;

      *stack = (Stack){ .weight = g_rand_int_range (rand, 1, 100) };
      stack->thread = (char) ('1' + g_rand_int_range (rand, 0, 3));
      for (int i = 0; i < depth; i++)
        stack->frames[i] = (char) ('a' + g_rand_int_range (rand, 0, n_letters));
    }
}

static FlgProfile *
build (const Stack *stacks, guint n_stacks)
{
  g_autoptr (FlgBuilder) builder = flg_builder_new ();

  flg_builder_set_clock (builder, FLG_CLOCK_ORDER);
  flg_builder_add_metric (builder, &(FlgMetric){ flg_builder_add_string (builder, "weight", -1) });
  for (const Stack *stack = stacks; stack < stacks + n_stacks; stack++)
    {
      FlgSample sample = FLG_SAMPLE_INIT;

      sample.thread =
          flg_builder_add_thread (builder, flg_builder_add_string (builder, &stack->thread, 1), 0);
      for (const char *frame = stack->frames; *frame != '\0'; frame++)
        sample.stack = flg_builder_add_stack (builder, sample.stack,
                                              flg_builder_add_named_frame (builder, frame, 1));
      g_assert_true (flg_builder_add_sample (builder, &sample, &stack->weight, NULL));
    }
  return flg_builder_finish (builder, NULL);
}

static FlgView *
invent_view (GRand *rand)
{
  FlgView *view = flg_view_new ();

  view->order = g_rand_int_range (rand, 0, 3);
  view->invert = g_rand_boolean (rand);
  view->split = g_rand_boolean (rand);
  return view;
}

/* Of a thread's root, its id. */
static char
get_letter (const FlgProfile *profile, FlgId frame)
{
  const char *name = flg_label_get_short (profile, frame, FLG_LEVEL_FUNCTION);

  return name[strlen (name) - 1];
}

static gint64
sum_letter (const Stack *stacks, char letter, FlgColumn column)
{
  gint64 sum = 0;

  for (const Stack *stack = stacks; stack < stacks + N_STACKS; stack++)
    if (column == FLG_COLUMN_SELF ? stack->frames[strlen (stack->frames) - 1] == letter
                                  : strchr (stack->frames, letter) != NULL)
      sum += stack->weight;
  return sum;
}

static gint64
sum_path (const Stack *stacks, const FlgTree *tree, FlgId node)
{
  g_autoptr (GString) path = g_string_new (NULL);
  gint64 sum = 0;

  for (; node != FLG_NONE; node = tree->parent[node])
    g_string_prepend_c (path, get_letter (tree->profile, tree->frame[node]));
  for (const Stack *stack = stacks; stack < stacks + N_STACKS; stack++)
    {
      g_autoptr (GString) word = g_string_new (stack->frames);

      if (tree->view->invert)
        g_strreverse (word->str);
      if (tree->view->split)
        g_string_prepend_c (word, stack->thread);
      sum += g_str_has_prefix (word->str, path->str) ? stack->weight : 0;
    }
  return sum;
}

static void
check_table (FlgForest *forest, const Stack *after, const Stack *before)
{
  g_autoptr (FlgTable) table = flg_table_new (forest, FLG_LEVEL_FUNCTION);
  guint n_present = 0, n_vanished = 0;

  for (const char *letter = "abcdefghijklmnopqrstuvwxyz"; *letter != '\0'; letter++)
    if (sum_letter (after, *letter, FLG_COLUMN_TOTAL) > 0)
      n_present++;
    else
      n_vanished += sum_letter (before, *letter, FLG_COLUMN_TOTAL) > 0;
  g_assert_cmpuint (table->n_rows, ==, n_present);
  g_assert_cmpuint (table->n_vanished, ==, n_vanished);

  for (FlgId row = 0; row < n_present + n_vanished; row++)
    for (FlgColumn column = FLG_COLUMN_SELF; column <= FLG_COLUMN_TOTAL; column++)
      {
        char letter = get_letter (forest->profile, table->rows[row].frame);

        g_assert_cmpint (flg_table_get (table, row, FLG_COLUMN_SELF_CHANGE + column), ==,
                         sum_letter (after, letter, column) - sum_letter (before, letter, column));
      }
}

static void
test_difference (void)
{
  for (guint seed = 0; seed < N_SEEDS; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (FlgView) view = invent_view (rand);
      g_autoptr (FlgProfile) profile = NULL, base = NULL, compared = NULL;
      g_autoptr (FlgTree) tree = NULL;
      Stack after[N_STACKS], before[N_STACKS];

      invent_stacks (rand, after);
      invent_stacks (rand, before);
      profile = build (after, N_STACKS);
      base = build (before, N_STACKS);
      compared =
          flg_combine_compare (&(FlgPart){ profile, "after" }, &(FlgPart){ base, "before" }, NULL);
      tree = flg_tree_new (compared, view, NULL, NULL);

      check_table (tree->forest, after, before);
      for (FlgId node = 0; node < tree->n_nodes; node++)
        {
          const FlgChange *change = flg_comparison_get_change (tree->comparison, node);

          g_assert_cmpint (change->total, ==, sum_path (after, tree, node));
          g_assert_cmpint (change->base_total, ==, sum_path (before, tree, node));
        }
    }
}

static void
test_merge (void)
{
  for (guint seed = 0; seed < N_SEEDS; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (FlgView) view = invent_view (rand);
      guint cut = g_rand_int_range (rand, 1, N_STACKS);
      g_autoptr (FlgProfile) first = NULL, second = NULL, whole = NULL, merged = NULL;
      g_autoptr (FlgTree) tree = NULL, expected = NULL;
      Stack stacks[N_STACKS];

      invent_stacks (rand, stacks);
      first = build (stacks, cut);
      second = build (stacks + cut, N_STACKS - cut);
      whole = build (stacks, N_STACKS);
      merged = flg_combine_merge ((FlgPart[]){ { first, "first" }, { second, "second" } }, 2, NULL);
      tree = flg_tree_new (merged, view, NULL, NULL);
      expected = flg_tree_new (whole, view, NULL, NULL);

      g_assert_cmpuint (tree->n_nodes, ==, expected->n_nodes);
      g_assert_cmpint (tree->forest->weight, ==, expected->forest->weight);
      for (FlgId node = 0; node < tree->n_nodes; node++)
        g_assert_cmpint (tree->total[node], ==,
                         tree->view->order == FLG_ORDER_TIME ? expected->total[node]
                                                             : sum_path (stacks, tree, node));
    }
}

/* Methods of one function, each of which weighs its rank and ran one line below its definition. */
static FlgProfile *
build_methods (const char *file, const char *const *signatures, const guint *lines)
{
  g_autoptr (FlgBuilder) builder = flg_builder_new ();
  FlgId path = flg_builder_add_string (builder, file, -1);

  flg_builder_add_metric (builder, &(FlgMetric){ flg_builder_add_string (builder, "weight", -1) });
  for (guint i = 0; signatures[i] != NULL; i++)
    {
      FlgId name = flg_builder_add_string (builder, signatures[i], -1);
      FlgFrame frame = { flg_builder_add_symbol (builder, name, 0, path, lines[i]), 0,
                         lines[i] + 1 };
      FlgSample sample = FLG_SAMPLE_INIT;

      sample.stack =
          flg_builder_add_stack (builder, FLG_NONE, flg_builder_add_frame (builder, &frame));
      flg_builder_add_sample (builder, &sample, &(gint64){ i + 1 }, NULL);
    }
  return flg_builder_finish (builder, NULL);
}

/* The builder knows a method by its line, so each signature here is a method of its own. */
static void
test_moved_methods (void)
{
  g_autoptr (FlgProfile) base = build_methods (
      "/old/src/a.jl", (const char *[]){ "f(::A)", "f(::B)", NULL }, (guint[]){ 10, 12 });
  g_autoptr (FlgProfile) profile =
      build_methods ("/new/src/a.jl", (const char *[]){ "f(::A)", "f(::B)", "f(::C)", NULL },
                     (guint[]){ 12, 14, 10 });
  g_autoptr (FlgProfile) compared =
      flg_combine_compare (&(FlgPart){ profile, "after" }, &(FlgPart){ base, "before" }, NULL);
  g_autoptr (FlgView) view = flg_view_new ();
  g_autoptr (FlgForest) forest = flg_forest_new (compared, view, NULL, NULL);

  for (FlgLevel level = FLG_LEVEL_LINE; level <= FLG_LEVEL_METHOD; level++)
    {
      g_autoptr (FlgTable) table = flg_table_new (forest, level);

      g_assert_cmpuint (table->n_rows + table->n_vanished, ==, 3);
      for (FlgId row = 0; row < 3; row++)
        g_assert_cmpint (flg_table_get (table, row, FLG_COLUMN_SELF_CHANGE), ==, row < 2 ? 0 : 3);
    }
}

typedef struct
{
  const char *arguments, *signature;
  gint64 weight;
} Instance;

/* Specializations of methods `f` that one line defines, as the Julia package writes them. */
static FlgProfile *
build_instances (const Instance *instances)
{
  g_autoptr (FlgBuilder) builder = flg_builder_new ();
  FlgId name = flg_builder_add_string (builder, "f", -1);

  flg_builder_add_metric (builder, &(FlgMetric){ flg_builder_add_string (builder, "weight", -1) });
  for (const Instance *instance = instances; instance->signature != NULL; instance++)
    {
      FlgMethod method = { .function = flg_builder_add_function (builder, name, name),
                           .file = flg_builder_add_string (builder, "a.jl", -1),
                           .line = 1,
                           .arguments = flg_builder_add_string (builder, instance->arguments, -1) };
      FlgId head = flg_builder_add_string (builder, instance->signature, -1);
      FlgSpecialization specialization = {
        .method = flg_builder_add_method (builder, &method),
        .term = flg_builder_add_term (builder, FLG_TERM_JOIN, head, NULL, 0),
        .has_signature = TRUE,
      };
      FlgFrame frame = { flg_builder_add_specialization (builder, &specialization) };
      FlgSample sample = FLG_SAMPLE_INIT;

      sample.stack =
          flg_builder_add_stack (builder, FLG_NONE, flg_builder_add_frame (builder, &frame));
      flg_builder_add_sample (builder, &sample, &instance->weight, NULL);
    }
  return flg_builder_finish (builder, NULL);
}

static guint
count_changed_instances (const Instance *before, const Instance *after)
{
  g_autoptr (FlgProfile) base = build_instances (before);
  g_autoptr (FlgProfile) profile = build_instances (after);
  g_autoptr (FlgProfile) compared =
      flg_combine_compare (&(FlgPart){ profile, "after" }, &(FlgPart){ base, "before" }, NULL);
  g_autoptr (FlgView) view = flg_view_new ();
  g_autoptr (FlgForest) forest = flg_forest_new (compared, view, NULL, NULL);
  g_autoptr (FlgTable) table = flg_table_new (forest, FLG_LEVEL_SPECIALIZATION);
  guint n_changed = 0;

  for (FlgId row = 0; row < table->n_rows + table->n_vanished; row++)
    n_changed += flg_table_get (table, row, FLG_COLUMN_SELF_CHANGE) != 0;
  return n_changed;
}

static void
test_instances (void)
{
  static const struct
  {
    Instance before[3], after[3];
    guint n_changed;
  } cases[] = {
    /* The order of the rows does not matter, even if the numbers have the same sum. */
    { { { "x,y", "f(::#1, ::#2)", 1 }, { "x,y", "f(::#2, ::#1)", 2 } },
      { { "x,y", "f(::#2, ::#1)", 2 }, { "x,y", "f(::#1, ::#2)", 1 } },
      0 },
    { { { "x", "f(::A)", 1 }, { "x,y", "f(::A, ::B)", 2 } },
      { { "x,y", "f(::A, ::B)", 2 }, { "x", "f(::A)", 1 } },
      0 },
    /* One of the methods of a line went, one stayed and one came. */
    { { { "x::A", "f(::A)", 1 }, { "x::B", "f(::B)", 2 } },
      { { "x::B", "f(::B)", 2 }, { "x::C", "f(::C)", 4 } },
      2 },
    /* A name may lose its module, but not get another. */
    { { { "x", "f(::A.B.T{1.5, C.U})", 1 } }, { { "x", "f(::T{1.5, C.U})", 1 } }, 0 },
    { { { "x", "f(::A.T)", 1 } }, { { "x", "f(::B.T)", 1 } }, 2 },
    { { { "x", "f(::T{1.5})", 1 } }, { { "x", "f(::T{5})", 1 } }, 2 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_test_message ("case %u", i);
      g_assert_cmpuint (count_changed_instances (cases[i].before, cases[i].after), ==,
                        cases[i].n_changed);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/compare/difference", test_difference);
  g_test_add_func ("/compare/merge", test_merge);
  g_test_add_func ("/compare/moved-methods", test_moved_methods);
  g_test_add_func ("/compare/instances", test_instances);
  return g_test_run ();
}
