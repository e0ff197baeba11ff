import json
import re

from program import INFERENCE, ProgramTest
from recording import Recording, save_demo, save_edited_demo

INVALIDATED = 4096


def save_causes(path, **n_victims):
    demo = Recording(outside=100)
    for name, count in n_victims.items():
        cause = demo.infer(-1, f"{name}(::Index)", 0)
        demo.add("invalidations", cause=cause, reason=demo.text("inserted"))
        for number in range(count):
            demo.infer(cause, f"user(::Row{number})", 0, flags=INVALIDATED)

    file = json.loads(demo.save(path).read_text())
    file["metrics"].append({"name": "invalidations", "unit": "count", "kind": "invalidation"})
    file["samples"]["weights"].append([int(flags == INVALIDATED)
                                       for flags in file["frames"]["flags"]])
    path.write_text(json.dumps(file))
    return path


class Check(ProgramTest):
    def setUp(self):
        super().setUp()
        self.demo = save_demo(self.folder / "demo.flameglass")
        self.edited = save_edited_demo(self.folder / "edited.flameglass")

    def budget(self, *arguments, status=0):
        report = self.report("check", *arguments, status=status)
        self.assertEqual(report["passed"], status == 0)
        return report["budgets"][0]

    def refusal(self, *arguments, status=2):
        done = self.cli("check", *arguments, status=status)
        self.assertEqual(done.stdout, "")
        return done.stderr

    def test_a_figure_may_reach_its_limit_but_not_pass_it(self):
        figures = {"total": 2750, "count": 9, "specializations": 8, "entrances": 5}
        for figure, value in figures.items():
            self.assertEqual(self.budget(self.demo, "--max", f"{figure}={value}")["value"], value)
            self.budget(self.demo, "--max", f"{figure}={value - 1}", status=3)

    def test_root_is_no_inference(self):
        self.assertEqual(self.budget(self.demo, "--raw", "--max", "count=9")["value"], 9)

    def test_a_limit_has_a_unit_and_decimals(self):
        self.budget(self.demo, "--max", "total=2.75us")
        self.budget(self.demo, "--max", "total=2.7499us", status=3)
        self.budget(self.folded("main 0.29\n"), "--max", "total=0.29")
        self.assertIn("bytes", self.refusal(self.demo, "--max", "total=1MB"))

    def test_growth_is_a_share_of_the_base(self):
        files = self.folded("main 1029\n"), "--base", self.folded("main 1000\n", "before")
        self.assertEqual(self.budget(*files, "--max-growth", "total=2.9%")["limit"], 1029)
        self.budget(*files, "--max-growth", "total=2.89%", status=3)
        self.budget(self.demo, "--base", self.demo, "--max-growth", "count=0%")

    def test_one_broken_budget_fails_the_check(self):
        report = self.report("check", self.edited, "--base", self.demo, "--max-growth", "count=0%",
                             "--max-growth", "entrances=10%", "--max", "total=1s", status=3)
        keys = "figure", "kind", "passed", "delta_value"
        self.assertEqual([tuple(budget[key] for key in keys) for budget in report["budgets"]],
                         [("total", "max", True, -1910), ("count", "max-growth", True, -2),
                          ("entrances", "max-growth", False, 1)])
        self.assertEqual([[(row["name"], row["line"], row["delta_value"]) for row in budget["rows"]]
                          for budget in report["budgets"]],
                         [[("sort", 1, 100)], [("sort", 1, 4)], [("main()", 4, 4)]])

    def test_any_growth_from_zero_breaks_a_budget(self):
        options = self.edited, "--base", self.demo, "--focus", "^sort", "--max-growth", "count=900%"
        budget = self.budget(*options, status=3)
        self.assertEqual([budget[key] for key in ("base_value", "limit", "value")], [0, 0, 4])
        self.assertIn("+4 (from zero)", self.cli("check", *options, status=3).stdout)

    def test_a_recording_without_inference_has_figures_of_zero(self):
        empty = Recording(outside=100).save(self.folder / "empty.flameglass")
        for figure in "count", "specializations", "entrances":
            limit = "--max-growth", f"{figure}=0%"
            self.assertEqual(self.budget(empty, "--base", empty, *limit)["value"], 0)
            self.budget(self.demo, "--base", empty, *limit, status=3)

    def test_invalidations_are_their_victims(self):
        before = save_causes(self.folder / "before", less=2, gone=1)
        after = save_causes(self.folder / "after", less=3, greater=4)
        limit = "--max-growth", "invalidations=100%"
        budget = self.budget(after, "--base", before, *limit, status=3)
        self.assertEqual([budget[key] for key in ("base_value", "limit", "value")], [3, 6, 7])
        self.assertEqual([(row["name"], row["delta_value"]) for row in budget["rows"]],
                         [("greater(::Index)", 4), ("less(::Index)", 1)])
        self.budget(after, "--focus", "^less", "--max", "invalidations=3")
        self.assertIn("demo.flameglass: the file does not record invalidations",
                      self.refusal(after, "--base", self.demo, *limit, status=1))

    def test_what_matches_nothing_is_an_error(self):
        for option in "focus", "ignore", "hide", "show", "root-at", "mine", "thread", "task":
            message = self.refusal(self.demo, "--max", "count=99", f"--{option}=paint")
            self.assertIn("“paint”", message)
        self.refusal(self.demo, "--max", "count=99", "--label", "a=b")

    def test_a_name_that_only_the_base_has_is_an_error(self):
        self.assertIn("edited.flameglass: no frame matches",
                      self.refusal(self.edited, "--base", self.demo, "--focus", "^log",
                                   "--max-growth", "count=0%"))

    def test_a_view_that_leaves_nothing_is_an_error(self):
        # It is only ever a caller.
        self.assertIn("leaves nothing",
                      self.refusal(self.demo, "--focus", "^loop", "--max", "count=0"))

    def test_a_figure_that_a_file_lacks_is_an_error(self):
        for figure in "count", "specializations", "entrances", "invalidations":
            self.assertIn("stacks.folded: the file does not record",
                          self.refusal(self.folded(), "--max", f"{figure}=99", status=1))
        self.assertIn(f"{INFERENCE.name}: the file does not record",
                      self.refusal(self.demo, "--base", INFERENCE, "--max-growth", "entrances=5%",
                                   status=1))

    def test_a_file_that_is_cut_off_is_an_error(self):
        self.assertIn("cut off", self.refusal(self.folded("main;a 30\nmain;b"), "--max", "total=99",
                                              status=1))

    def test_wrong_budgets(self):
        self.assertIn("Give a budget", self.refusal(self.demo))
        self.assertIn("--base", self.refusal(self.demo, "--max-growth", "count=5%"))
        for text in "", "count", "count=", "count=5%", "count=1.5", "count=1s", "count=-1", "x=1":
            self.refusal(self.demo, "--max", text)
        for text in "count=5", "count=nan%", "total=1s":
            self.refusal(self.demo, "--base", self.demo, "--max-growth", text)
        self.refusal(self.edited, "--base", self.demo, "--normalize", "--max-growth", "total=5%")

    def test_the_text_is_markdown_in_which_names_stay_text(self):
        names = "``` | <img src=x> @everyone", "**a**\x1b[31m"
        after = self.folded("".join(f"main;{name} 5\n" for name in names), "a`<b>.folded")
        text = self.cli("check", after, "--base", self.folded("main 4\n"), "--max-growth",
                        "total=50%", status=3).stdout
        self.assertRegex(text, r"total +\| +4 +\| +10 +\| +\+6 \(150.* 6 \(\+50%\) +\| +\*\*fail")
        prose, block, rest = re.split(r"(?m)^ {0,3}```.*\n", text)
        self.assertIn("`` a`<b>.folded ``", prose)
        self.assertIn("@everyone", block)
        self.assertIn("**a** [31m", block)
        self.assertEqual(rest, "")
