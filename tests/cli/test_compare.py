"""Several inputs, and --base."""

from decimal import Decimal

from program import DATA, INFERENCE, ProgramTest
from support import EXAMPLE, SOURCE_DIR


class Merging(ProgramTest):
    def test_weights_add_up_whatever_their_decimals(self):
        top = self.report("top", self.folded("a;b 2\n", "one"), self.folded("a;b 0.25\na 1\n"))
        self.assertEqual([(row["name"], row["self"]) for row in top["rows"]],
                         [("b", Decimal("2.25")), ("a", 1)])

    def test_a_file_twice_doubles_calls_but_not_signatures(self):
        def rows(*inputs):
            return self.report("top", *inputs, "--group", "method", "-n", "0")["rows"]

        self.assertEqual(rows(INFERENCE, INFERENCE), [
            {**row, **{key: 2 * row[key] for key in ("self", "total", "count")}}
            for row in rows(INFERENCE)])

    def test_one_warning_names_the_metrics_that_a_file_alone_has(self):
        recording = SOURCE_DIR / "data/examples/weather.flameglass"
        warnings = self.report("info", recording, EXAMPLE)["warnings"]
        self.assertEqual([text.split(" of ")[0] for text in warnings if "metric" in text], [
            "The metrics “llvm”, “inference”, “codegen”, “load”, “init”, “invalidations”",
            "The metrics “samples”, “sampled-time”"])

    def test_threads_with_one_id_merge(self):
        path = DATA / "thread-metadata.jlprof"
        self.assertEqual(self.report("info", path, path)["threads"], [
            {**thread, "total": 2 * thread["total"]}
            for thread in self.report("info", path)["threads"]])

    def test_different_units_are_refused(self):
        for between in [], ["--base"]:
            error = self.cli("top", self.folded(), *between, INFERENCE, status=1).stderr
            self.assertRegex(error, f"stacks.folded .*count.*{INFERENCE.name} .*nanoseconds")

    def test_standard_input_is_read_once(self):
        self.cli("top", "-", "--base", "-", status=2)


class Differences(ProgramTest):
    def compare(self, before, after, *view, command="top"):
        return self.report(command, self.folded(after), "--base", self.folded(before, "before"),
                           *view)

    def changes(self, before, after, *view):
        return {row["name"]: row["self"] for row in self.compare(before, after, *view)["rows"]}

    def test_rows_go_by_change_and_include_what_vanished(self):
        top = self.compare("m;same 50\nm;gone 7\nm;up 1\n", "m;same 50\nm;new 2\nm;up 4\n")
        self.assertEqual((top["total"], top["base_total"]), (-2, 58))
        self.assertEqual([(row["name"], row["self"], row["base_self"]) for row in top["rows"]],
                         [("gone", -7, 7), ("up", 3, 1), ("new", 2, 0), ("m", 0, 0),
                          ("same", 0, 50)])

    def test_normalizing_comes_before_the_focus(self):
        view = "--normalize", "--focus", "a"
        self.assertEqual(self.changes("a 10\nb 30\n", "a 40\nb 40\n", *view), {"a": 20})

    def test_names_match_although_numbers_and_paths_moved(self):
        for before, after in [
            ("#3#4", "#7#8"), ('var"#f#12"(::Int64)', 'var"#f#15"(::Int64)'),
            ('map(::var"#1#2")', 'map(::var"#5#6")'), ("main.run.func1", "main.run.func2"),
            ("app::run::{closure#0}", "app::run::{closure#1}"),
            ("run()::{lambda()#2}::operator()", "run()::{lambda()#3}::operator()"),
            ("app::run::h0123456789abcdef", "app::run::hfedcba9876543210"),
            ("fib (/a/src/p.py:12)", "fib (/home/b/src/p.py:19)"),
        ]:
            with self.subTest(before):
                self.assertEqual(self.changes(f"{before} 3\n", f"{after} 5\n"), {after: 2})
                for level in "line", "method", "function":
                    self.assertEqual(list(self.changes(f"{before} 3\n", f"{after} 5\n",
                                                       "--group", level).values()), [2])

    def test_other_numbers_and_files_keep_names_apart(self):
        for before, after in [("sha1", "sha256"), ("f(::Val{1})", "f(::Val{2})"),
                              ("f<1>", "f<2>"), ("run (a.py:1)", "run (b.py:1)")]:
            self.assertEqual(self.changes(f"{before} 3\n", f"{after} 5\n"), {after: 5, before: -3})

    def test_closures_that_shifted_stay_distinct(self):
        self.assertEqual(self.changes("m.f.func1 1\nm.f.func2 20\n", "m.f.func2 2\nm.f.func3 50\n"),
                         {"m.f.func2": 1, "m.f.func3": 30})

    def test_a_new_closure_leaves_the_others_paired(self):
        self.assertEqual(self.changes("m.f.func1 1\n", "m.f.func1 4\nm.f.func2 9\n"),
                         {"m.f.func1": 3, "m.f.func2": 9})

    def test_specializations(self):
        rows = self.compare("f<a> 1\nf<b> 1\nf<c> 1\ng<a> 4\n", "f<a> 2\n",
                            command="specializations")["rows"]
        self.assertEqual([(row["name"], row["specializations"], row["base_specializations"],
                           row["self"]) for row in rows], [("f", 1, 3, -1), ("g", 0, 1, -4)])

    def test_a_profile_does_not_differ_from_itself(self):
        rows = self.report("top", INFERENCE, "--base", INFERENCE, "-n", "0")["rows"]
        self.assertEqual(len(rows), len(self.report("top", INFERENCE, "-n", "0")["rows"]))
        for row in rows:
            self.assertEqual((row["self"], row["total"], row["count"]), (0, 0, row["base_count"]))

    def test_two_columns_are_compared_unless_raw(self):
        path = self.folded("m;a 3 5\nm;b 4 0\n")
        self.assertEqual(self.report("top", path)["total"], -2)
        self.assertEqual(self.report("top", path, "--raw")["total"], 5)

    def test_two_columns_stay_compared_when_saved(self):
        path = self.folded("m;a 3 5\nm;b 4 0\nm;c;a 1 9\n")
        for view in [], ["--hide", "^c$"], ["--focus", "^b$"], ["--group", "function"]:
            with self.subTest(view):
                self.cli("export", path, *view, "-o", "a.flameglass")
                saved = self.report("top", "a.flameglass")
                self.assertEqual(saved, self.report("top", path, *view))
                self.assertIn("base_total", saved)

    def test_two_columns_stay_compared_when_saved_inverted(self):
        self.cli("export", self.folded("m;a 3 5\nm;b 4 0\n"), "--invert", "-o", "a.flameglass")
        self.assertEqual({row["name"]: (row["delta_self"], row["delta_total"])
                          for row in self.report("top", "a.flameglass")["rows"]},
                         {"m": (-2, -2), "a": (0, 2), "b": (0, -4)})

    def test_one_column_can_be_saved_alone(self):
        path = self.folded("m;a 3 5\nm;b 4 0\n")
        self.cli("export", path, "--metric", "before", "-o", "a.flameglass")
        self.assertEqual(self.report("info", "a.flameglass")["metrics"],
                         [{"name": "before", "unit": "count", "total": 7}])

    def test_two_columns_in_a_file_of_the_first_release(self):
        top = self.report("top", DATA / "two-columns.flameglass")
        self.assertEqual((top["total"], top["base_total"]), (-2, 7))

    def test_the_picture_shows_the_difference(self):
        def draw(*options):
            self.cli("export", self.folded(), "--base", self.folded("main 9\n", "before"),
                     "-o", "out.png", *options)
            return (self.folder / "out.png").read_bytes()

        self.assertEqual(draw(), draw("--color", "difference"))
        self.assertNotEqual(draw(), draw("--color", "function"))

    def test_what_cannot_show_a_difference_refuses_a_base(self):
        self.cli("export", INFERENCE, "--base", INFERENCE, "-o", "a.flameglass", status=2)
