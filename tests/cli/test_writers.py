import gzip
import json
import re
import subprocess

from program import DATA, INFERENCE, ProgramTest
from recording import save_demo
from support import require

SUFFIXES = ".folded", ".pb.gz", ".speedscope.json", ".flameglass"
THREADS = DATA / "thread-metadata.jlprof"
NAMES = '#3;a "b" \\ <c>;∇f(::Vector{<:Real}) 5\n#3;run 12 7\nmain 1\n'


class Writers(ProgramTest):
    def weights(self, *arguments):
        return sorted((row["name"], row["self"], row["total"])
                      for row in self.report("top", "-n", "0", *arguments)["rows"])

    def save(self, suffix, *arguments):
        path = self.folder / f"saved{suffix}"
        self.cli("export", *arguments, "-o", path)
        return path

    def test_reading_back_gives_the_same_weights(self):
        for view in [
            [self.folded(NAMES, "names.folded")],
            [self.folded(), "--focus", "parse", "--hide", "^parse"],
            [self.folded(), "--collapse", "direct", "--min", "35"],
            [INFERENCE, "--group", "function"],
            [INFERENCE, "--range", "0.2ms:1ms"],
            [THREADS, "--raw", "--group", "function"],
            [save_demo(self.folder / "demo.flameglass"), "--order", "weight"],
        ]:
            for suffix in SUFFIXES:
                with self.subTest(view=view, suffix=suffix):
                    self.assertEqual(self.weights(self.save(suffix, *view), "--raw"),
                                     self.weights(*view))

    def test_units_and_threads_survive(self):
        for suffix in SUFFIXES[1:]:
            saved = self.save(suffix, INFERENCE)
            self.assertEqual(self.report("top", saved)["unit"], "nanoseconds")
        for suffix in SUFFIXES[2:]:
            saved = self.save(suffix, THREADS, "--idle", "show")
            threads = (self.report("info", path, "--raw")["threads"] for path in (saved, THREADS))
            self.assertEqual(*(sorted(row["total"] for row in rows) for rows in threads))

    def test_a_saved_view_keeps_its_triggers(self):
        demo = save_demo(self.folder / "demo.flameglass")
        rows = self.report("triggers", self.save(".flameglass", demo, "--ignore", "File"))["rows"]
        self.assertEqual([(row["line"], row["count"], row["total"]) for row in rows],
                         [(7, 3, 1200), (None, 1, 50)])

    def test_an_inverted_view_is_saved_inverted(self):
        path = self.save(".folded", self.folded("a;b 2\na 1\n"), "--invert")
        self.assertEqual(path.read_text(), "b;a 2\na 1\n")

    def test_a_semicolon_stays_inside_its_name(self):
        demo = self.folder / "one.json"
        demo.write_text(json.dumps({
            "shared": {"frames": [{"name": "f<[u8; 4]>\n"}]},
            "profiles": [{"type": "sampled", "unit": "none", "samples": [[0]], "weights": [3]}]}))
        self.assertEqual(self.save(".folded", demo).read_text(), "f<[u8: 4]>  3\n")

    def test_fractions_are_kept_or_refused(self):
        path = self.folded("a;b 0.25\na 1\n")
        for suffix in ".folded", ".speedscope.json":
            self.assertEqual(self.weights(self.save(suffix, path)), self.weights(path))
        self.assertIn("fractional", self.cli("export", path, "-o", "x.pb.gz", status=1).stderr)
        self.assertFalse((self.folder / "x.pb.gz").exists())

    def test_an_empty_view_is_refused(self):
        done = self.cli("export", self.folded(), "--ignore", "main", "-o", "x.folded", status=1)
        self.assertIn("empty", done.stderr)

    def test_pprof_is_gzipped_whatever_its_name(self):
        self.cli("export", self.folded(), "-o", "plain", "--to", "pprof")
        self.assertIn(b"solve", gzip.decompress((self.folder / "plain").read_bytes()))

    def test_go_tool_pprof_agrees(self):
        require("go")
        path = self.folded(NAMES)
        text = subprocess.run(["go", "tool", "pprof", "-top", "-nodefraction=0", "-symbolize=none",
                               self.save(".pb.gz", path)], capture_output=True, encoding="utf-8",
                              check=True).stdout
        rows = re.findall(r"^ +(\d+) +\S+% +\S+% +(\d+) +\S+%  (.*)$", text, re.MULTILINE)
        self.assertEqual(sorted((name, int(own), int(total)) for own, total, name in rows),
                         self.weights(path))
