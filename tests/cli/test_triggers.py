from program import INFERENCE, ProgramTest
from recording import save_demo
from support import EXAMPLE


class Triggers(ProgramTest):
    def setUp(self):
        super().setUp()
        self.demo = save_demo(self.folder / "demo.flameglass")

    def lines(self, *options):
        rows = self.report("triggers", self.demo, *options)["rows"]
        return [(row["line"], row["count"], row["total"]) for row in rows]

    def test_entrances_are_grouped_by_line_whatever_specialization_ran(self):
        self.assertEqual(self.lines(), [(9, 1, 1500), (7, 3, 1200), (None, 1, 50)])

    def test_the_chain_is_that_of_the_heaviest_entrance(self):
        row = self.report("triggers", self.demo)["rows"][1]
        self.assertEqual(row["callee"], "draw(::IO, ::Circle)")
        self.assertEqual([(caller["name"], caller["line"]) for caller in row["callers"]],
                         [("loop(::Int64)", 7), ("main()", 3)])

    def test_a_hidden_entrance_keeps_what_is_left_of_it(self):
        self.assertEqual(self.lines("--hide", "^draw"), [(7, 1, 600), (None, 1, 50)])

    def test_the_summary_is_the_same_with_root_in_view(self):
        for options in [], ["--raw"]:
            report = self.report("triggers", self.demo, *options)
            keys = "entrances", "inference", "outside", "not_precompilable"
            self.assertEqual([report[key] for key in keys], [5, 2750, 5000, 40])
            self.assertEqual([tuple(module.values()) for module in report["modules"]],
                             [("Demo", 2110, 0), ("Base", 600, 0), ("Main", 40, 40)])

    def test_a_range_cuts_the_time_outside_inference_too(self):
        whole, first, second = (self.report("triggers", EXAMPLE, "--range", part)
                                for part in ("0%:", ":50%", "50%:"))
        for key in "inference", "outside":
            self.assertEqual(first[key] + second[key], whole[key])

    def test_stale_instances_are_listed(self):
        stale = self.report("triggers", self.demo)["stale"]
        self.assertEqual([row["name"] for row in stale], ["log(::String, ::Char)"])
        self.assertRegex(self.cli("info", self.demo).stderr, r"invalidated.*log \(demo.jl:1\)")

    def test_text(self):
        text = self.cli("triggers", self.demo).stdout
        self.assertIn("Inference was entered 5 times.", text)
        self.assertRegex(text, r"3  demo.jl:7 in loop\n +calls draw.*\n +from demo.jl:3 in main")

    def test_files_without_triggers(self):
        report = self.report("triggers", INFERENCE)
        self.assertEqual([report[key] for key in ("entrances", "not_precompilable", "rows")],
                         [None, None, []])
        self.assertIn("no triggers", self.cli("triggers", self.folded(), status=1).stderr)
