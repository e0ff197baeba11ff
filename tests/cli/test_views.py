from program import DATA, INFERENCE, ProgramTest

THREADS = DATA / "thread-metadata.jlprof"


class Views(ProgramTest):
    def total(self, *arguments):
        return self.report("top", *arguments)["total"]

    def test_transforms_apply_in_their_order(self):
        path = self.folded()
        self.assertEqual(self.total(path, "--focus", "parse", "--hide", "parse"), 40)
        self.assertEqual(self.total(path, "--hide", "parse", "--focus", "parse"), 0)

    def test_a_deep_stack_in_every_arrangement(self):
        path = self.folded(";".join(f"f{i % 50_000}" for i in range(100_000)) + " 1\n")
        for options, depth in [(["--invert"], 100_000), (["--collapse", "cycles"], 50_000),
                               (["--root-at", "^f7$"], 99_993), (["--min", "2"], 1)]:
            self.assertEqual(self.report("info", path, *options)["depth"], depth)

    def test_an_inverted_graph_that_would_be_quadratic_is_cut(self):
        path = self.folded("".join("a;" * i + "b 1\n" for i in range(4200)))
        info = self.report("info", path, "--invert")
        self.assertLess(info["depth"], 4200)
        self.assertRegex(info["warnings"][0], f"cut after {info['depth']} levels")

    def test_thread_lists(self):
        rows = self.report("info", THREADS, "--raw")["threads"]
        threads = {row["id"]: row["total"] for row in rows}
        first, second = list(threads)[:2]
        self.assertEqual(self.total(THREADS, "--raw", "--thread", first), threads[first])
        self.assertEqual(self.total(THREADS, "--raw", "--thread", first, "--thread", second),
                         threads[first] + threads[second])
        self.assertEqual(self.total(THREADS, "--raw", "--thread", "0-999"), sum(threads.values()))
        self.assertIn("No thread matches “a,b”",
                      self.cli("top", THREADS, "--thread", r"a\,b").stderr)

    def test_the_roots_of_threads_are_not_counted(self):
        thread = self.report("info", THREADS, "--raw")["threads"][0]["id"]
        merged, split = (self.report("info", THREADS, "--raw", "--thread", thread, *options)
                         for options in ([], ["--split"]))
        self.assertEqual(merged, split)

    def test_a_range_cuts_calls_exactly(self):
        self.assertEqual(self.total(INFERENCE, "--raw", "--range", "0.1ms:350us"), 250_000)
        halves = [self.total(INFERENCE, "--range", part) for part in (":3%", "3%:")]
        self.assertEqual(sum(halves), self.total(INFERENCE))
        self.assertNotIn(0, halves)

    def test_what_cannot_work_is_explained(self):
        for path, options, cause in [
            (INFERENCE, ["--range", "1:2"], "with units"),
            (INFERENCE, ["--range", "2s:1s"], "no range"),
            (THREADS, ["--range", "1s:2s"], "how fast its clock ran"),
            (self.folded(), ["--range", "1%:2%"], "no timestamps"),
            (self.folded(), ["--min", "10ms"], "unit is “count”"),
            (self.folded(), ["--label", "tenant"], "KEY=VALUE"),
            (self.folded(), ["--collapse", "all"], "neither"),
        ]:
            self.assertIn(cause, self.cli("top", path, *options, status=2).stderr)
