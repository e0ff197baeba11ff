"""The account of the wait: read, checked, added up, compared and saved."""

from program import ProgramTest
from recording import MS, PHASES, save_demo, save_latency


class WaitTest(ProgramTest):
    def save(self, name="wait", **options):
        return save_latency(self.folder / f"{name}.flameglass", **options)

    def times(self, wait, key="time"):
        self.assertEqual([phase["name"] for phase in wait["phases"]], PHASES)
        return [phase[key] / MS for phase in wait["phases"]]


class Info(WaitTest):
    def test_json(self):
        report = self.report("info", self.save())
        wait = report["wait"]
        self.assertEqual(report["warnings"], [])
        self.assertEqual([wait[key] / MS for key in ("wall", "cpu", "compile", "recompile", "gc")],
                         [1000, 900, 899, 10, 20])
        self.assertEqual(self.times(wait), [95, 5, 300, 599, 1])
        self.assertEqual(wait["packages"], [{"name": "Dates", "load": 70 * MS, "init": 0},
                                            {"name": "Shop", "load": 25 * MS, "init": 5 * MS}])

    def test_text(self):
        self.assertRegex(self.cli("info", self.save()).stdout,
                         r"(?s)Wall time +1.00 s.*Code generation +599 ms +59.9%.*"
                         r"Recompilation +10.0 ms.*Dates +70.0 ms.*time .*inference timer")

    def test_other_files_have_none(self):
        self.assertIsNone(self.report("info", self.folded())["wait"])

    def test_counters_alone(self):
        path = self.save(edit=lambda file: file["wait"].update(phases=[]))
        wait = self.report("info", path)["wait"]
        self.assertEqual((wait["wall"], wait["phases"], wait["packages"]), (1000 * MS, [], []))

    def test_an_impossible_wait_is_not_shown(self):
        def phase(index, **members):
            return lambda file: file["wait"]["phases"][index].update(members)

        for edit, cause in [(phase(4, time=2 * MS), "do not add up"),
                            (phase(0, time=-1), "negative"),
                            (phase(0, time=2**62), "too large"),
                            (phase(2, metric=0), "differs from the total"),
                            (phase(4, metric=2), "no metric"),
                            (phase(2, metric=-1), "no metric"),
                            (phase(2, metric=2**32 + 2), "no metric"),
                            (lambda file: file["wait"].update(recompile=10**10), "recompiling")]:
            report = self.report("info", self.save(edit=edit))
            self.assertIsNone(report["wait"])
            self.assertRegex(report["warnings"][0], f"Ignored the wait, as .*{cause}")

    def test_a_malformed_wait_is_an_error(self):
        for edit, cause in [(lambda wait: wait.pop("wall"), "“wall” is missing"),
                            (lambda wait: wait["phases"][0].pop("time"), "needs a name and a time"),
                            (lambda wait: wait["phases"][0].update(name="run"), "given twice")]:
            path = self.save(edit=lambda file, edit=edit: edit(file["wait"]))
            self.assertRegex(self.cli("info", path, status=1).stderr, f"wait: .*{cause}")

    def test_an_unknown_phase_leaves_the_counters(self):
        report = self.report("info", self.save(
            edit=lambda file: file["wait"]["phases"][4].update(name="link")))
        self.assertEqual((report["wait"]["wall"], report["wait"]["phases"]), (1000 * MS, []))
        self.assertIn("wait.phases.name=link", report["warnings"][0])


class Combining(WaitTest):
    def test_merging_adds_up_also_where_a_phase_is_empty(self):
        paths = [self.save("a", init=0), self.save("b")]
        for order in paths, paths[::-1]:
            report = self.report("info", *order)
            self.assertEqual(self.times(report["wait"]), [190, 5, 600, 1198, 2])
            self.assertEqual(report["wait"]["packages"][1],
                             {"name": "Shop", "load": 50 * MS, "init": 5 * MS})
            self.assertEqual(report["warnings"], [])

    def test_merging_with_a_file_without_a_wait(self):
        report = self.report("info", self.save(), save_demo(self.folder / "old.flameglass"))
        self.assertIsNone(report["wait"])
        self.assertIn("The wait is left out, as an input lacks it.", report["warnings"])

    def test_comparing(self):
        pair = self.save(init=0, speed=2), "--base", self.save("base")
        wait = self.report("info", *pair)["wait"]
        self.assertEqual([wait[key] / MS for key in ("wall", "base_wall", "delta_wall")],
                         [945, 1000, -55])
        self.assertEqual(self.times(wait, "delta_time"), [0, -5, -50, 0, 0])
        self.assertEqual(wait["packages"][1]["delta_init"], -5 * MS)
        self.assertEqual(self.report("top", *pair, "--metric", "init")["total"], -5 * MS)
        self.assertRegex(self.cli("info", *pair).stdout, r"Inference +300 ms +250 ms +[-−]50.0 ms")

    def test_an_older_file_is_compared_by_the_timer(self):
        old, new = save_demo(self.folder / "old.flameglass"), self.save()
        for profile, base in (new, old), (old, new):
            self.assertEqual(self.report("top", profile, "--base", base)["metric"], "time")
        wait = self.report("info", new, "--base", old)["wait"]
        self.assertEqual((wait["wall"], wait["base_wall"], len(wait["packages"])),
                         (1000 * MS, None, 2))

    def test_a_phase_is_never_taken_for_the_timer(self):
        self.cli("export", self.save(), "--metric", "codegen", "-o", "view.flameglass")
        done = self.cli("top", "view.flameglass", "--base",
                        save_demo(self.folder / "old.flameglass"), status=1)
        self.assertIn("cannot be combined", done.stderr)

    def test_only_a_whole_profile_is_saved_with_its_wait(self):
        path = self.save()
        self.cli("export", path, "-o", "whole.flameglass")
        self.cli("export", path, "--focus", "price", "-o", "view.flameglass")
        self.assertEqual(self.report("info", "whole.flameglass"), self.report("info", path))
        self.assertIsNone(self.report("info", "view.flameglass")["wait"])


class Tables(WaitTest):
    def specializations(self, path, metric):
        rows = self.report("top", path, "--group", "method", "--metric", metric)["rows"]
        return {(row["name"], row.get("argument_names")): row["specializations"] for row in rows
                if row["total"]}

    def test_only_what_was_compiled_is_a_specialization(self):
        path = self.save()
        self.assertEqual(self.specializations(path, "inference"),
                         {("price", "item"): 1, ("price", "item,tax"): 1,
                          ("@generated total", None): 0})
        self.assertEqual(self.specializations(path, "codegen"), {("price", "item"): 2})
        self.assertEqual(set(self.specializations(path, "load").values()), {None})

    def test_methods_of_one_line_are_told_apart(self):
        path = self.save()
        self.cli("export", path, "--group", "method", "-o", "view.flameglass")
        for arguments in [path], [path, "--base", path], ["view.flameglass"]:
            self.assertRegex(self.cli("top", *arguments, "--group", "method").stdout,
                             r"(?s)(?=.*price\(item\) ).*price\(item, tax\) ")

    def test_the_generator_flag_selects(self):
        self.assertEqual(self.report("top", self.save(), "--focus", "@flag=generator")["total"],
                         50 * MS)
