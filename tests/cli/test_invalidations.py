import csv
import itertools

from program import ProgramTest
from recording import MS, save_invalidations, save_latency

GREATER, LESS = ">(::Index, ::Int64)", "<(::Index, ::Int64)"
WHOLE = [(GREATER, 3, 2, 600 * MS), (LESS, 5, 1, 4 * MS)]


class Invalidations(ProgramTest):
    def setUp(self):
        super().setUp()
        self.demo = save_invalidations(self.folder / "demo.flameglass")

    def causes(self, *arguments, keys=("name", "victims", "recompiled", "time")):
        rows = self.report("invalidations", *arguments)["rows"]
        return [tuple(row[key] for key in keys) for row in rows]

    def test_the_price_ranks_and_the_nearest_recompiled_call_owns_a_stack(self):
        self.assertEqual(self.causes(self.demo), WHOLE)
        report = self.report("invalidations", self.demo, "-n", "1")
        self.assertEqual((report["victims"], report["time"], len(report["rows"])), (8, 604 * MS, 1))

    def test_a_cause_has_its_place_and_the_caller_that_spread_it(self):
        keys = "module", "file", "line", "reason", "caller", "call"
        self.assertEqual(self.causes(self.demo, keys=keys)[0],
                         ("Chains", "demo.jl", 1, "inserted", "pad(::Any)", ">(::Any, ::Int64)"))

    def test_the_tree_has_the_figures_of_each_subtree(self):
        (row,) = self.report("invalidations", self.demo, "--cause", "^>")["rows"]
        self.assertEqual([(node["depth"], node["role"], node["name"], node["victims"], node["time"])
                          for node in row["tree"]],
                         [(1, "call", ">(::Any, ::Int64)", 3, 600 * MS),
                          (2, "victim", "pad(::Any)", 2, 600 * MS),
                          (3, "victim", "show(::IO)", 1, 300 * MS),
                          (2, "victim", "idle(::Any)", 1, 0)])
        self.assertIn("matches no cause",
                      self.cli("invalidations", self.demo, "--cause", "show").stderr)

    def test_text_has_the_heaviest_part_of_the_first_tree(self):
        text = self.cli("invalidations", self.demo, "-n", "3").stdout
        self.assertIn("3 of them were compiled again, which took 604 ms.", text)
        self.assertIn("100% of the time comes through pad(::Any) (Demo, demo.jl:1)", text)
        self.assertRegex(text, r"600 ms +2 +← pad.*\n *300 ms +1 +← show.*\n1 lighter row")

    def test_csv(self):
        rows = csv.DictReader(self.cli("invalidations", self.demo, "--csv").stdout.splitlines())
        self.assertEqual([(row["name"], int(row["time"])) for row in rows],
                         [(GREATER, 600 * MS), (LESS, 4 * MS)])

    def test_a_view_chooses_victims_and_compilation_alike(self):
        self.assertEqual(self.causes(self.demo, "--focus", "^pad"), [(GREATER, 2, 1, 300 * MS)])
        self.assertEqual(self.causes(self.demo, "--metric", "codegen", "--hide", "^pad"), WHOLE)

    def test_a_choice_of_threads_leaves_the_prices(self):
        self.assertEqual(self.causes(self.demo, "--thread", "1"), WHOLE)

    def test_merged_recordings_share_their_causes(self):
        self.assertEqual(self.causes(self.demo, self.demo),
                         [(GREATER, 6, 4, 1200 * MS), (LESS, 10, 2, 8 * MS)])

    def test_a_cause_that_was_fixed_is_listed_with_what_that_saved(self):
        fixed = save_invalidations(self.folder / "fixed.flameglass", fixed=True)
        self.assertEqual(
            self.causes(fixed, "--base", self.demo,
                        keys=("name", "victims", "delta_victims", "delta_time")),
            [(GREATER, 0, -3, -600 * MS), (LESS, 5, 0, 0)])

    def test_saving_keeps_them(self):
        copy = self.folder / "copy.flameglass"
        self.cli("export", self.demo, "-o", copy)
        self.assertEqual(self.report("invalidations", copy),
                         self.report("invalidations", self.demo))

    def test_a_saved_view_of_the_victims_has_no_prices(self):
        copy = self.folder / "copy.flameglass"
        self.cli("export", self.demo, "--metric", "invalidations", "-o", copy)
        self.assertEqual(self.causes(copy), [(LESS, 5, None, None), (GREATER, 3, None, None)])

    def test_the_file_that_lacks_the_log_is_named(self):
        old = save_latency(self.folder / "old.flameglass")
        for inputs in [old], [old, "--base", self.demo], [self.demo, "--base", old]:
            self.assertRegex(self.cli("invalidations", *inputs, status=1).stderr,
                             "old.flameglass: there is no log.*@latency")

    def test_links_to_the_wrong_stacks_charge_nothing_twice(self):
        for cause, victim in itertools.product((0, 2, 8, 9), (0, 1, 8, 14)):
            def edit(file):
                file["invalidations"]["cause"][0] = cause
                file["recompilations"]["victim"][0] = victim

            path = save_invalidations(self.folder / "odd.flameglass", edit=edit)
            report = self.report("invalidations", path, "--cause", ".")
            self.assertEqual(report["time"], sum(row["time"] for row in report["rows"]))
            self.assertLessEqual(report["time"], 674 * MS)
