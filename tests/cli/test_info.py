from program import DATA, INFERENCE, ProgramTest


class Info(ProgramTest):
    def test_json(self):
        self.assertEqual(self.report("info", self.folded()), {
            "schema": 1,
            "format": "folded", "default_metric": "weight",
            "metrics": [{"name": "weight", "unit": "count", "total": 100}],
            "threads": None, "tasks": None, "labels": None,
            "nodes": 5, "depth": 3, "mine": ["main", "parse", "solve"], "wait": None,
            "warnings": [],
        })

    def test_table(self):
        text = self.cli("info", self.folded()).stdout
        for line in "Format +folded", "Nodes +5", "Depth +3", "weight +100 +default":
            self.assertRegex(text, f"(?m)^{line}$")

    def test_size_describes_the_view(self):
        info = self.report("info", self.folded(), "--hide", "main")
        self.assertEqual((info["nodes"], info["depth"]), (4, 2))
        self.assertEqual(info["metrics"][0]["total"], 100)

    def test_threads_add_up_to_the_view(self):
        path = DATA / "thread-metadata.jlprof"
        for view, total in ([], 6), (["--hide", "run_model|write_state"], 5):
            threads = self.report("info", path, "--raw", *view)["threads"]
            self.assertEqual(sum(thread["total"] for thread in threads), total)

    def test_tasks_are_those_in_the_view(self):
        info = self.report("info", DATA / "cpu-threads-1.10-meta.jlprof.gz",
                           "--task", "139898607701536")
        self.assertEqual(info["tasks"], 1)

    def test_warnings_are_in_json_and_on_standard_error(self):
        for arguments, word in [([DATA / "infer-snoopdemo-1.12.pb.gz"], "1.12"),
                                ([INFERENCE, "--hide", "absent"], "absent")]:
            self.assertIn(word, " ".join(self.report("info", *arguments)["warnings"]))
            self.assertRegex(self.cli("info", *arguments).stderr, f"warning: .*{word}")
