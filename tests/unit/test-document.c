/* The life of an open file. What it shows must equal what a fresh open would show. */

#include <glib/gstdio.h>

#include "flg-document.h"
#include "flg-job.h"
#include "flg-label.h"
#include "flg-view-options.h"

typedef struct
{
  FlgDocument *document;
  GString *log; /* a line for each failure and each write that ended */
} Fixture;

static GFile *
new_file (const char *name)
{
  g_assert_cmpint (g_mkdir_with_parents (g_get_user_cache_dir (), 0700), ==, 0);
  return g_file_new_build_filename (g_get_user_cache_dir (), name, NULL);
}

static GFile *
new_example (void)
{
  return g_file_new_for_path (
      g_test_get_filename (G_TEST_DIST, "recordings", "weather.flameglass", NULL));
}

static GFile *
put (const char *name, const char *text)
{
  GFile *file = new_file (name);

  g_assert_true (g_file_set_contents (g_file_peek_path (file), text, -1, NULL));
  return file;
}

static void
assert_contents (GFile *file, const char *expected)
{
  g_autofree char *text = NULL;

  g_assert_true (g_file_load_contents (file, NULL, &text, NULL, NULL, NULL));
  g_assert_cmpstr (text, ==, expected);
}

static gboolean
get_flag (FlgDocument *document, const char *property)
{
  gboolean value;

  g_object_get (document, property, &value, NULL);
  return value;
}

static const FlgTree *
settle (FlgDocument *document)
{
  while (get_flag (document, "busy") || flg_job_any_running ())
    g_main_context_iteration (NULL, TRUE);
  return flg_document_get_tree (document);
}

static void
on_failed (GString *log, const char *message)
{
  g_string_append_printf (log, "%s\n", message);
}

static void
on_written (GString *log, GFile *file, const GError *error)
{
  g_autofree char *name = flg_file_dup_name (file);

  g_string_append_printf (log, "%s %s\n", error == NULL ? "wrote" : "failed", name);
}

static void
set_up (Fixture *self, gconstpointer unused)
{
  self->document = g_object_new (FLG_TYPE_DOCUMENT, NULL);
  self->log = g_string_new (NULL);
  g_signal_connect_swapped (self->document, "failed", G_CALLBACK (on_failed), self->log);
  g_signal_connect_swapped (self->document, "written", G_CALLBACK (on_written), self->log);
}

static void
tear_down (Fixture *self, gconstpointer unused)
{
  g_clear_object (&self->document);
  g_string_free (self->log, TRUE);
}

static const FlgTree *
open_text (Fixture *self, const char *text, const char *base_text)
{
  g_autoptr (GFile) file = put ("new", text);
  g_autoptr (GFile) base = base_text != NULL ? put ("base", base_text) : NULL;

  flg_document_load (self->document, file, base, NULL);
  return settle (self->document);
}

static const FlgTree *
rewrite (Fixture *self, const char *text)
{
  g_object_unref (put ("new", text));
  flg_document_reload (self->document);
  return settle (self->document);
}

static void
ask (FlgDocument *document, const char *option, const char *value)
{
  g_autoptr (FlgView) view = flg_document_copy_view (document);

  g_assert_true (flg_view_options_apply (view, (const char *[]){ option, value, NULL }, NULL));
  flg_document_set_view (document, view);
}

static char *
describe (FlgDocument *document)
{
  const FlgTree *tree = settle (document);
  const FlgTable *table = flg_document_get_table (document, tree->level);
  g_auto (GStrv) options = flg_view_options_print (tree->view);
  g_autofree char *view = g_strjoinv (" ", options);
  GString *text = g_string_new (view);

  g_string_append_printf (text, "\n%u frames\n", tree->profile->n_frames);
  for (guint i = 0; i < tree->profile->warnings->len; i++)
    g_string_append_printf (text, "%s\n", (char *) tree->profile->warnings->pdata[i]);
  for (FlgId row = 0; row < table->n_rows; row++)
    g_string_append_printf (
        text, "%s %" G_GINT64_FORMAT "\n",
        flg_label_get_short (tree->profile, table->rows[row].frame, tree->level),
        flg_table_get (table, row,
                       tree->forest->base != NULL ? FLG_COLUMN_SELF_CHANGE : FLG_COLUMN_SELF));
  return g_string_free (text, FALSE);
}

/* @option may be NULL. */
static void
assert_as_if_fresh (FlgDocument *document, const char *option, const char *value)
{
  g_autoptr (FlgDocument) fresh = g_object_new (FLG_TYPE_DOCUMENT, NULL);
  g_autoptr (FlgView) view = flg_view_new ();
  g_autofree char *shown = describe (document), *expected = NULL;

  g_assert_true (flg_view_options_apply (view, (const char *[]){ option, value, NULL }, NULL));
  flg_document_load (fresh, flg_document_get_file (document), flg_document_get_base (document),
                     view);
  expected = describe (fresh);
  g_assert_cmpstr (shown, ==, expected);
}

static void
test_failed_load (Fixture *self, gconstpointer unused)
{
  g_autoptr (GFile) absent = new_file ("absent");
  const FlgTree *tree = open_text (self, "main 5\n", NULL);

  flg_document_load (self->document, absent, absent, NULL);
  g_assert_true (flg_document_get_loading_file (self->document) == absent);
  g_assert_true (settle (self->document) == tree);
  g_assert_nonnull (strstr (self->log->str, "absent"));
}

static void
test_reload_keeps_base (Fixture *self, gconstpointer unused)
{
  g_autofree char *text = NULL;

  /* The last line is cut off, which is the warning that the base must not inherit. */
  g_assert_cmpuint (open_text (self, "main;M.#3#4(::Int64) 100\nmain;M.#5#6(::Int64) 7\nmain;cu",
                               "main;M.#3#4(::Int64) 100\n")
                        ->profile->warnings->len,
                    >, 0);
  for (int i = 0; i < 12; i++)
    {
      g_autofree char *stacks = g_strdup_printf ("main;M.#7#8(::Int64) 100\nmain;f%d 1\n", i);

      g_assert_cmpuint (rewrite (self, stacks)->profile->warnings->len, ==, 0);
      assert_as_if_fresh (self->document, NULL, NULL);
    }
  text = describe (self->document);
  g_assert_true (g_regex_match_simple ("#7.* 0$", text, G_REGEX_MULTILINE, 0));

  g_object_unref (put ("base", "main 1\n"));
  g_assert_cmpint (rewrite (self, "main 3\n")->forest->base->weight, ==, 100);
}

static void
test_reload_unlike_base (Fixture *self, gconstpointer unused)
{
  const FlgTree *tree = open_text (self, "main 5\n", "main 7\n");
  g_autoptr (GFile) file = new_file ("new");
  g_autoptr (GFile) other =
      g_file_new_for_path (g_test_get_filename (G_TEST_DIST, "data", "v1.flameglass", NULL));

  g_assert_true (g_file_copy (other, file, G_FILE_COPY_OVERWRITE, NULL, NULL, NULL, NULL));
  flg_document_reload (self->document);
  g_assert_true (settle (self->document) == tree);
  g_assert_true (
      g_regex_match_simple ("last good version.*cannot be combined", self->log->str, 0, 0));

  flg_document_stop_comparing (self->document);
  g_assert_cmpint (settle (self->document)->forest->weight, ==, 5);
}

static void
test_reload_as_other_kind (Fixture *self, gconstpointer unused)
{
  g_autoptr (GFile) example = new_example ();
  g_autoptr (GFile) file = new_file ("new");

  open_text (self, "main 5\n", NULL);
  ask (self->document, "--group", "method");
  settle (self->document);
  g_assert_true (g_file_copy (example, file, G_FILE_COPY_OVERWRITE, NULL, NULL, NULL, NULL));
  flg_document_reload (self->document);
  g_assert_cmpint (settle (self->document)->view->order, ==, FLG_ORDER_TIME);
  assert_as_if_fresh (self->document, "--group", "method");

  g_assert_cmpint (rewrite (self, "main 7 9\n")->forest->base->weight, ==, 7);
  assert_as_if_fresh (self->document, "--group", "method");
}

static void
test_change_of_metric (Fixture *self, gconstpointer unused)
{
  g_autoptr (GFile) example = new_example ();
  g_autoptr (FlgProfile) profile = NULL;

  flg_document_load (self->document, example, NULL, NULL);
  profile = g_object_ref (settle (self->document)->profile);
  g_assert_cmpuint (profile->n_metrics, >, 1);
  for (guint i = 0; i < profile->n_metrics; i++)
    {
      const char *name = flg_profile_get_string (profile, profile->metrics[i].name);

      ask (self->document, "--metric", name);
      assert_as_if_fresh (self->document, "--metric", name);
    }
}

static void
test_columns (Fixture *self, gconstpointer unused)
{
  g_assert_nonnull (open_text (self, "main 7 9\n", NULL)->forest->base);
  flg_document_stop_comparing (self->document);
  g_assert_null (settle (self->document)->forest->base);
  g_assert_null (rewrite (self, "main 7 8\n")->forest->base);

  ask (self->document, "--metric", "before");
  g_assert_cmpint (settle (self->document)->forest->weight, ==, 7);
  g_assert_cmpint (rewrite (self, "main 3\n")->forest->weight, ==, 3);
  g_assert_cmpint (rewrite (self, "main 1 2\n")->forest->weight, ==, 1);
  g_assert_cmpstr (self->log->str, ==, "");
}

static void
test_undo (Fixture *self, gconstpointer unused)
{
  open_text (self, "main;a 5\nmain;b 2\n", NULL);
  g_assert_false (get_flag (self->document, "can-undo"));
  ask (self->document, "--ignore", "^a");
  g_assert_cmpint (settle (self->document)->forest->weight, ==, 2);
  ask (self->document, "--metric", "none");
  g_assert_cmpint (settle (self->document)->forest->weight, ==, 2);
  g_assert_nonnull (strstr (self->log->str, "no metric"));

  rewrite (self, "main;a 50\nmain;b 20\n");
  flg_document_undo (self->document);
  g_assert_cmpint (settle (self->document)->forest->weight, ==, 70);
  g_assert_false (get_flag (self->document, "can-undo"));
  flg_document_redo (self->document);
  g_assert_cmpint (settle (self->document)->forest->weight, ==, 20);
  g_assert_false (get_flag (self->document, "can-redo"));
}

static void
test_selection_follows_reload (Fixture *self, gconstpointer unused)
{
  const FlgSelection *selection = flg_document_get_selection (self->document);
  const FlgTree *tree = open_text (self, "main;b 2\n", NULL);

  flg_document_select_node (self->document, tree->n_nodes - 1);
  tree = rewrite (self, "other;a 50\nmain;b 20\n");
  g_assert_cmpstr (flg_label_get_short (tree->profile, selection->frame, tree->level), ==, "b");
}

static FlgId
find_node (const FlgTree *tree, const char *name)
{
  for (FlgId node = 0; node < tree->n_nodes; node++)
    if (g_str_equal (flg_label_get_short (tree->profile, tree->frame[node], tree->level), name))
      return node;
  g_assert_not_reached ();
}

static void
test_selection_made_during_a_change (Fixture *self, gconstpointer unused)
{
  const FlgTree *tree = open_text (self, "main;a 5\nmain;b 3\nmain;c 2\n", NULL);

  flg_document_select_node (self->document, find_node (tree, "b"));
  ask (self->document, "--ignore", "^a$");
  flg_document_select_node (self->document, find_node (tree, "c"));
  flg_document_set_anchor (self->document, find_node (tree, "b"));
  tree = settle (self->document);
  g_assert_cmpuint (tree->n_nodes, ==, 3);
  g_assert_cmpuint (flg_document_get_selection (self->document)->node, ==, find_node (tree, "c"));
  g_assert_cmpuint (flg_document_get_anchor (self->document), ==, find_node (tree, "b"));
}

static void
on_reveal (FlgId *revealed, FlgId node)
{
  *revealed = node;
}

static void
test_reveal_waits_for_matches (Fixture *self, gconstpointer unused)
{
  const FlgTree *tree = open_text (self, "main;a 5\nmain;b;a 3\n", NULL);
  const FlgSelection *selection = flg_document_get_selection (self->document);
  FlgId revealed = FLG_NONE;

  g_signal_connect_swapped (self->document, "reveal", G_CALLBACK (on_reveal), &revealed);
  flg_document_select_row (self->document, tree->frame[find_node (tree, "a")], tree->level);
  flg_document_reveal_selection (self->document);
  g_assert_null (selection->matches);

  settle (self->document);
  g_assert_cmpuint (selection->matches->n_nodes, ==, 2);
  g_assert_cmpuint (revealed, <, tree->n_nodes);
  g_assert_cmpint (tree->total[revealed], ==, 5);
}

static void
test_auto_reload (Fixture *self, gconstpointer unused)
{
  g_object_set (self->document, "auto-reload", TRUE, NULL);
  open_text (self, "main 5\n", NULL);
  g_object_unref (put ("new", "main;a 6\nmain;b 2\nmain;c 1\nmai"));
  while (self->log->len == 0)
    g_main_context_iteration (NULL, TRUE);
  g_assert_nonnull (strstr (self->log->str, "cut off"));
  g_assert_cmpint (settle (self->document)->forest->weight, ==, 5);

  g_object_unref (put ("new", "main 9\n"));
  while (flg_document_get_tree (self->document)->forest->weight != 9)
    g_main_context_iteration (NULL, TRUE);
  settle (self->document);
}

static void
test_change_while_opening (Fixture *self, gconstpointer unused)
{
  g_autoptr (GFile) file = put ("new", "main 5\n");

  g_assert_true (
      g_file_set_attribute_uint64 (file, G_FILE_ATTRIBUTE_TIME_MODIFIED, 1, 0, NULL, NULL));
  g_object_set (self->document, "auto-reload", TRUE, NULL);
  while (g_main_context_iteration (NULL, FALSE))
    continue;
  flg_document_load (self->document, file, NULL, NULL);

  /* The worker is done, and the document has yet to hear of it. */
  while (!g_main_context_pending (NULL))
    g_usleep (1000);
  g_object_unref (put ("new", "main 9\n"));
  while (settle (self->document)->forest->weight != 9)
    g_main_context_iteration (NULL, TRUE);
  g_assert_cmpstr (self->log->str, ==, "");
}

static gboolean
wait_at_gate (gpointer gate, GFile *file, GError **error)
{
  return g_async_queue_pop (gate) != NULL;
}

static void
test_writes_end_in_order (Fixture *self, gconstpointer unused)
{
  g_autoptr (GAsyncQueue) gate = g_async_queue_new ();
  g_autoptr (GFile) slow = new_file ("slow"), wrong = new_file ("a.wrong");
  g_autoptr (GFile) twice = new_file ("twice.folded"), once = new_file ("once.folded");
  FlgDocument *document = self->document;

  open_text (self, "a 5\nb 2\n", NULL);
  ask (document, "--ignore", "a");
  settle (document);
  flg_document_write (document, slow, wait_at_gate, g_async_queue_ref (gate),
                      (GDestroyNotify) g_async_queue_unref);
  flg_document_save (document, twice);
  flg_document_save (document, wrong);
  flg_document_save (document, once);
  flg_document_save_view (document, twice);
  g_assert_true (flg_document_get_writing_file (document) == slow);

  /* Its owner lets go of it while all five are waiting. */
  g_object_add_weak_pointer (G_OBJECT (document), (gpointer *) &document);
  g_clear_object (&self->document);
  g_async_queue_push (gate, gate);
  while (document != NULL)
    g_main_context_iteration (NULL, TRUE);

  g_assert_cmpstr (
      self->log->str, ==,
      "wrote slow\nwrote twice.folded\nfailed a.wrong\nwrote once.folded\nwrote twice.folded\n");
  assert_contents (once, "a 5\nb 2\n");
  assert_contents (twice, "b 2\n");
}

static void
test_saved_columns (Fixture *self, gconstpointer unused)
{
  g_autoptr (GFile) saved = new_file ("saved.flameglass");

  open_text (self, "main 7 9\n", NULL);
  flg_document_save (self->document, saved);
  settle (self->document);
  flg_document_load (self->document, saved, NULL, NULL);
  g_assert_nonnull (settle (self->document)->forest->base);
  g_assert_cmpint (settle (self->document)->forest->base->weight, ==, 7);
  g_assert_cmpstr (self->log->str, ==, "wrote saved.flameglass\n");
}

static void
test_saving_spares_inputs (Fixture *self, gconstpointer unused)
{
  g_autoptr (GFile) file = put ("in.folded", "a 5\nb 2\n"), base = put ("base.folded", "a 1\n");
  g_autoptr (GFile) own = new_file ("own.flameglass");

  flg_document_load (self->document, file, base, NULL);
  settle (self->document);
  ask (self->document, "--ignore", "a");
  settle (self->document);
  flg_document_save_view (self->document, file);
  flg_document_save (self->document, file);
  flg_document_save (self->document, base);
  flg_document_save (self->document, own);
  settle (self->document);
  assert_contents (file, "a 5\nb 2\n");
  assert_contents (base, "a 1\n");

  flg_document_load (self->document, own, NULL, NULL);
  settle (self->document);
  flg_document_save_view (self->document, own);
  flg_document_save (self->document, own);
  settle (self->document);
  g_assert_cmpstr (self->log->str, ==,
                   "failed in.folded\nfailed in.folded\nfailed base.folded\nwrote own.flameglass\n"
                   "failed own.flameglass\nwrote own.flameglass\n");
}

static void
count_signal (guint *count)
{
  ++*count;
}

static void
assert_no_findings_yet (FlgDocument *document)
{
  g_assert_null (flg_document_get_findings (document));
  g_assert_true (get_flag (document, "busy"));
}

static const char *
name_finding (FlgDocument *document, guint index)
{
  const FlgFindings *findings = flg_document_get_findings (document);

  return flg_label_get_short (findings->profile, flg_findings_get (findings, index)->frame,
                              FLG_LEVEL_METHOD);
}

static void
test_findings_follow_forest (Fixture *self, gconstpointer unused)
{
  gulong check =
      g_signal_connect (self->document, "tree-changed", G_CALLBACK (assert_no_findings_yet), NULL);
  guint n_changes = 0;

  g_signal_connect_swapped (self->document, "findings-changed", G_CALLBACK (count_signal),
                            &n_changes);
  open_text (self, "main;parse (app.py:3) 70\nmain;write (app.py:9) 30\n", NULL);
  g_assert_cmpstr (name_finding (self->document, 0), ==, "parse");
  rewrite (self, "main;parse (app.py:3) 30\nmain;write (app.py:9) 70\n");
  g_assert_cmpstr (name_finding (self->document, 0), ==, "write");
  g_signal_handler_disconnect (self->document, check);

  ask (self->document, "--group", "function");
  settle (self->document);
  ask (self->document, "--invert", NULL);
  settle (self->document);
  g_assert_cmpuint (n_changes, ==, 2);

  ask (self->document, "--ignore", "write");
  settle (self->document);
  g_assert_cmpuint (n_changes, ==, 3);
  g_assert_cmpuint (flg_document_get_findings (self->document)->list->len, ==, 1);
  g_assert_cmpstr (name_finding (self->document, 0), ==, "parse");
}

static guint
find_kind (FlgDocument *document, FlgFindingKind kind)
{
  const FlgFindings *findings = flg_document_get_findings (document);

  for (guint i = 0; i < findings->list->len; i++)
    if (flg_findings_get (findings, i)->kind == kind)
      return i;
  g_assert_not_reached ();
}

static void
test_show_finding (Fixture *self, gconstpointer unused)
{
  g_autoptr (GFile) file = new_example ();
  const FlgSelection *selection = flg_document_get_selection (self->document);
  const FlgFinding *finding;
  const FlgTree *tree;

  flg_document_load (self->document, file, NULL, NULL);
  tree = settle (self->document);
  g_assert_cmpuint (flg_label_count_formatted (tree->profile), ==, 0);

  /* The method was inferred too, but those frames are not what is hot. */
  flg_document_show_finding (self->document, find_kind (self->document, FLG_FINDING_HOT));
  tree = settle (self->document);
  g_assert_cmpint (tree->metric->kind, ==, FLG_METRIC_CPU);
  g_assert_cmpstr (flg_label_get_short (tree->profile, selection->frame, tree->level), ==,
                   "frost_hours");
  g_assert_cmpuint (
      flg_profile_get_place (tree->profile, selection->line, selection->line_level).line, ==, 28);

  /* No inference has a thread, so that filter must not follow. */
  ask (self->document, "--thread", "1");
  settle (self->document);
  flg_document_show_finding (self->document, find_kind (self->document, FLG_FINDING_DISPATCH));
  tree = settle (self->document);
  finding = flg_findings_get (flg_document_get_findings (self->document),
                              find_kind (self->document, FLG_FINDING_DISPATCH));
  g_assert_cmpint (tree->metric->kind, ==, FLG_METRIC_INFERENCE);
  g_assert_cmpuint (selection->matches->n_nodes, ==, 4);
  g_assert_cmpint (selection->matches->weight, ==, finding->dispatch.cost);
  g_assert_cmpuint (selection->node, ==, flg_matches_get_widest (selection->matches));
  g_assert_true (flg_document_shows_finding (self->document, finding));

  flg_document_select_node (self->document, FLG_NONE);
  g_assert_false (flg_document_shows_finding (self->document, finding));

  /* A later change of view overtakes the request. */
  flg_document_show_finding (self->document, find_kind (self->document, FLG_FINDING_HOT));
  ask (self->document, "--group", "function");
  settle (self->document);
  g_assert_cmpuint (selection->frame, ==, FLG_NONE);
  g_assert_cmpstr (self->log->str, ==, "");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
#define ADD(name, test) g_test_add ("/document/" name, Fixture, NULL, set_up, test, tear_down)
  ADD ("failed-load", test_failed_load);
  ADD ("reload-keeps-base", test_reload_keeps_base);
  ADD ("reload-unlike-base", test_reload_unlike_base);
  ADD ("reload-as-other-kind", test_reload_as_other_kind);
  ADD ("change-of-metric", test_change_of_metric);
  ADD ("columns", test_columns);
  ADD ("undo", test_undo);
  ADD ("selection-follows-reload", test_selection_follows_reload);
  ADD ("selection-made-during-a-change", test_selection_made_during_a_change);
  ADD ("reveal-waits-for-matches", test_reveal_waits_for_matches);
  ADD ("findings-follow-forest", test_findings_follow_forest);
  ADD ("show-finding", test_show_finding);
  ADD ("auto-reload", test_auto_reload);
  ADD ("change-while-opening", test_change_while_opening);
  ADD ("writes-end-in-order", test_writes_end_in_order);
  ADD ("saved-columns", test_saved_columns);
  ADD ("saving-spares-inputs", test_saving_spares_inputs);
  return g_test_run ();
}
