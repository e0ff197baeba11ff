"""Pictures of a timeline with several threads or tasks."""

import json

from program import ProgramTest
from support import SOURCE_DIR, require, run

JULIA_THREADS = SOURCE_DIR / "tests/data/cpu-threads-1.10-meta.jlprof.gz"


def named(kind, name, pid, tid=0):
    return {"ph": "M", "name": kind + "_name", "pid": pid, "tid": tid, "args": {"name": name}}


def call(name, pid, tid, start, length):
    return {"ph": "X", "name": name, "pid": pid, "tid": tid, "ts": start * 1000,
            "dur": length * 1000}


EVENTS = [named("process", "Browser", 1), named("thread", "main", 1, 10),
          named("thread", "io", 2, 20), call("read", 2, 20, 200, 300),
          call("load", 1, 10, 0, 800), call("parse", 1, 10, 100, 200)]


class Lanes(ProgramTest):
    def trace(self, events=EVENTS):
        return self.folded(json.dumps(events), "trace.json")

    def words(self, source, *options):
        require("pdftotext")
        self.cli("export", source, "-o", "a.pdf", "--order", "time", *options)
        return " ".join(run("pdftotext", "-layout", self.folder / "a.pdf", "-").split())

    def test_lanes_are_named_and_grouped(self):
        words = self.words(self.trace())
        self.assertIn("2 threads on one clock", words)
        self.assertRegex(words, r"700 ms.* Browser \(process 1\) .*main (1/10 )?800 ms load.* "
                                r"Process 2 .*io 2/20 300 ms read")

    def test_a_saved_file_keeps_its_processes(self):
        self.cli("export", self.trace(), "-o", "saved.flameglass")
        self.assertIn("Browser (process 1)", self.words("saved.flameglass"))

    def test_a_range_keeps_its_times(self):
        self.assertIn("620 ms 640 ms 660 ms", self.words(self.trace(), "--range", "550ms:750ms"))

    def test_a_clock_of_unknown_rate_has_shares_of_the_recording(self):
        self.assertRegex(self.words(JULIA_THREADS, "--range", "40%:80%"),
                         "Share of the recording 40% .*70%")

    def test_lanes_fold(self):
        words = self.words(self.trace(), "--lane-levels", "1/10=0,2/20=1", "--title", "",
                           "--no-legend")
        self.assertIn("read", words)
        self.assertNotIn("load", words)

    def test_wrong_levels_are_refused(self):
        for options, reason in (("--lane-levels 7", "ID=LEVELS"), ("--lane-levels 7=1", "“7”"),
                                ("--lane-levels 1/10=1 --order weight", "no lanes")):
            done = self.cli("export", self.trace(), "-o", "a.png", *options.split(), status=2)
            self.assertIn(reason, done.stderr)

    def test_what_does_not_fit_is_counted(self):
        source = self.trace([call("work", 1, tid, 0, tid) for tid in range(1, 1001)])
        self.assertIn("976 more threads", self.words(source))
        self.assertIn("Left out for lack of room", self.words(source, "--height", "400"))

    def test_tasks_can_be_the_lanes(self):
        count = self.report("info", JULIA_THREADS)["tasks"]
        self.assertIn(f"{count} tasks on one clock", self.words(JULIA_THREADS, "--lanes", "task"))
        self.assertIn("has no tasks", self.cli("info", self.trace(), "--lanes", "task").stderr)
