"""Real recordings of a small program, against what `perf report` says of them."""

import gzip
import os
import re
import subprocess
import unittest
from collections import Counter

from program import ProgramTest
from support import require, run, scratch_dir

SOURCE = """#include <unistd.h>
volatile long sum;
void spin (void) { for (long i = 0; i < 20000000; i++) sum += i; }
void doze (void) { for (int i = 0; i < 20; i++) usleep (100); }
void descend (int depth) { if (depth > 0) descend (depth - 1); else spin (); }
int main (void) { doze (); descend (150); return 0; }
"""
CLOCK = "cpu-clock:u"
RUNTIME = "sched:sched_stat_runtime"


class Recording(ProgramTest):
    @classmethod
    def setUpClass(cls):
        require("perf", "cc")
        cls.home = scratch_dir(cls.addClassCleanup)
        cls.source = cls.home / "app.c"
        cls.source.write_text(SOURCE)
        run("cc", "-g", "-O0", "-fno-omit-frame-pointer", "-o", cls.home / "app", cls.source)

    def perf(self, *arguments):
        environment = {**os.environ, "HOME": str(self.home), "DEBUGINFOD_URLS": ""}
        return subprocess.run(["perf", *arguments], cwd=self.folder, env=environment,
                              stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8",
                              errors="replace")

    def record(self, *options, event=CLOCK):
        done = self.perf("record", "-N", "--no-bpf-event", "-o", "perf.data", "-e", event, *options,
                         self.home / "app")
        if done.returncode != 0:
            raise unittest.SkipTest(f"perf cannot record {event}: {' '.join(done.stderr.split())}")

    def reported(self):
        """Return the self weights of the recording's functions, by event."""
        done = self.perf("report", "--stdio", "--no-children", "--no-group", "-g", "none",
                         "-F", "period,sym", "-s", "sym")
        self.assertEqual(done.returncode, 0, done.stderr)
        events = {}
        for line in done.stdout.splitlines():
            if event := re.match(r"# Samples: .* of events? '(.*)'", line):
                weights = events[event[1]] = Counter()
            elif row := re.match(r" *(\d+) +\[.\] (\S+)", line):
                weights["[unknown]" if re.match("0x|0{16}", row[2]) else row[2]] += int(row[1])
        self.assertTrue(events)
        return events

    def weights(self, *arguments, **options):
        top = self.report("top", "-n", "9999", *arguments, **options)
        weights = Counter()
        for row in top["rows"]:
            weights[row["name"]] += row["self"]
        return +weights

    def assert_agrees(self, path="perf.data"):
        for event, expected in self.reported().items():
            self.assertEqual(self.weights(path, "--metric", event), expected)


class PerfData(Recording):
    def test_clock(self):
        for options in [], ["-g"], ["-c", "500000"], ["--no-period", "-c", "500000"]:
            self.record(*options)
            self.assert_agrees()

    def test_without_times(self):
        self.record("-g", "--per-thread")
        self.assert_agrees()
        self.assertEqual(self.report("top", "perf.data")["unit"], "nanoseconds")

    def test_tracepoint(self):
        for options in [], ["-g"]:
            self.record(*options, event=RUNTIME)
            self.assert_agrees()
        rows = self.report("top", "perf.data", "-n", "9999")["rows"]
        totals = {row["name"]: row["total"] for row in rows}
        self.assertGreater(totals["spin"], totals.get("doze", 0))

    def test_several_events(self):
        self.record(event="page-faults:u,cpu-clock/call-graph=fp/u")
        self.assert_agrees()
        self.assertEqual(self.report("top", "perf.data")["rows"][0]["name"], "spin")

    def test_deep_stack(self):
        self.record("--call-graph", "dwarf,16384", "-F", "500")
        self.cli("export", "perf.data", "--raw", "-o", "out.folded")
        folded = (self.folder / "out.folded").read_text()
        self.assertIn("main;" + "descend;" * 151 + "spin ", folded)

    def test_folder_of_threads(self):
        self.record("-g", "--threads")
        self.assert_agrees()
        self.assert_agrees("perf.data/data")

    def test_lines_come_on_request(self):
        self.record("-g")
        recording = (self.folder / "perf.data").read_bytes()
        (self.folder / "packed").write_bytes(gzip.compress(recording))
        plain = self.report("top", "perf.data")
        self.assertIsNone(plain["rows"][0]["file"])
        for path in "perf.data", "packed":
            top = self.report("top", path, "--group", "line")
            self.assertEqual((top["rows"][0]["file"], top["rows"][0]["line"], top["total"]),
                             (str(self.source), 3, plain["total"]))


class Fields(Recording):
    """Whichever fields the text has, each function keeps its name and its samples."""

    FEW = ["", "comm,", "tid,", "period,", "event,", "time,", "dso,", "comm,tid,", "comm,period,",
           "comm,event,", "period,event,", "tid,period,", "comm,pid,tid,cpu,", "comm,tid,event,",
           "comm,tid,time,event,addr,", "symoff,dso,srcline,"]
    EXTRA = ["+addr", "+addr,+data_src,+weight", "+insn,+insnlen", "+iregs", "+misc,+flags",
             "+srcline,+insnlen", "+srccode", "+data_page_size,+code_page_size"]

    def check_fields(self, *options):
        self.record("-d", "-W", "-I", "--sample-cpu", "--data-page-size", "--code-page-size",
                    "-c", "3", *options, event="page-faults:u")
        expected = self.weights("perf.data", "--metric", "samples")
        for fields in [few + "ip,sym" for few in self.FEW] + self.EXTRA:
            with self.subTest(fields):
                text = self.perf("script", "--no-inline", "-F", fields).stdout
                self.assertEqual(self.weights("-", "--metric", "samples", input=text), expected)
                done = self.cli("top", "-", "--json", input=text)
                self.assertNotIn("Skipped", done.stderr)
                self.assertIn(self.report("top", "-", input=text)["total"],
                              [expected.total() * 3] if "period" in fields or "+" in fields
                              else [expected.total()])

    def test_with_call_chains(self):
        self.check_fields("-g")

    def test_without_call_chains(self):
        self.check_fields()
