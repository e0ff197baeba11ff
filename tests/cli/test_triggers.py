from program import INFERENCE, ProgramTest
from recording import Recording, save_demo, save_edited_demo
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

    def changes(self, path, base, *options):
        report = self.report("triggers", path, "--base", base, *options)
        keys = "line", "base_count", "count", "delta_count", "base_total", "total", "delta_total"
        return report, [tuple(row[key] for key in keys) for row in report["rows"]]

    def test_a_base_gives_lines_that_changed_moved_came_and_went(self):
        edited = save_edited_demo(self.folder / "edited.flameglass")
        report, rows = self.changes(edited, self.demo)
        self.assertEqual(rows, [(9, 1, 0, -1, 1500, 0, -1500), (8, 3, 1, -2, 1200, 700, -500),
                                (4, 0, 4, 4, 0, 100, 100), (None, 1, 1, 0, 50, 40, -10)])
        self.assertEqual([report[key + "entrances"] for key in ("base_", "", "delta_")], [5, 6, 1])
        self.assertEqual(sum(row[-1] for row in rows), report["total"])
        self.assertEqual(report["rows"][0]["callee"], "draw(::File, ::Line)")

        text = self.cli("triggers", edited, "--base", self.demo).stdout
        self.assertRegex(text, r"demo.jl:9 in loop \(gone\)")
        self.assertRegex(text, r"\+4  demo.jl:4 in main \(new\)")

    def test_a_moved_line_is_paired_whichever_of_its_entrances_was_slowest(self):
        def save(line, *weights):
            demo = Recording(outside=0)
            for callee, weight in zip(["read(::IO)", "show(::IO)"], weights):
                demo.enter([("main()", line)], callee, weight)
            return demo.save(self.folder / f"{line}.flameglass")

        self.assertEqual(self.changes(save(6, 10, 20), save(5, 20, 10))[1],
                         [(6, 2, 2, 0, 30, 30, 0)])

    def test_a_normalized_base_has_scaled_times_and_plain_counts(self):
        _, rows = self.changes(self.demo, self.demo, "--base", self.demo, "--normalize")
        self.assertEqual(rows[1], (7, 6, 3, -3, 1200, 1200, 0))

    def test_a_base_without_triggers_makes_no_line_new(self):
        report, rows = self.changes(self.demo, INFERENCE)
        self.assertEqual(rows[0], (9, None, 1, None, None, 1500, None))
        self.assertRegex(report["warnings"][-1], "no line is compared")
