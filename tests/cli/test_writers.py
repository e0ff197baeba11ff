import gzip
import json
import random
import re
import subprocess

from program import DATA, INFERENCE, ProgramTest
from recording import save_demo
from support import require

SUFFIXES = ".folded", ".pb.gz", ".speedscope.json", ".flameglass"
THREADS = DATA / "thread-metadata.jlprof"
NAMES = '#3;a "b" \\ <c>;∇f(::Vector{<:Real}) 5\n#3;run 12 7\nmain 1\n'

AWKWARD = [
    "#private", "# note", "#", "// note", "shard 7", "7", "1.5", "6.", "two words", "width:",
    " lead", "trail ", " ", "a\tb", "\ufeffmark", "\uffff", "\u2028", "\U0001f525", '{"a": 1}',
    '["a"]', '"',
    "\\", "<html>", "%PDF-1.4", "PK", "JLPROF", "PERFILE2", "events: Ir", "# callgrind format",
    "Overhead ╎ x", "3╎3 a.jl:1 f", "InferenceTimingNode: 1.0/1.0 on f", "julia> f", "root", "ROOT",
    "precompile(Tuple{typeof(f)})", "prog 12 3.5: 1 cycles:", "fib (a.py:2)", "read_[k]", "nothing",
    "f(::Vector{<:Real})", "[unknown]", "[no frames]", "(idle)", "@[", "\x1b[1m",
    "# folded stacks: each line below is a stack and one weight",
]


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

    def sampled(self, stacks, weights):
        names = sorted({name for stack in stacks for name in stack})
        return self.folded(json.dumps({
            "shared": {"frames": [{"name": name} for name in names]},
            "profiles": [{"type": "sampled", "unit": "none", "weights": weights,
                          "samples": [[names.index(name) for name in stack] for stack in stacks]}],
        }), "sampled.json")

    def assert_reads_back(self, stacks, suffixes):
        source = self.sampled(stacks, [3 ** i for i in range(len(stacks))])
        weights = self.weights(source, "--raw")
        for suffix in suffixes:
            with self.subTest(stacks=stacks, suffix=suffix):
                self.assertEqual(self.weights(self.save(suffix, source, "--raw"), "--raw"), weights)

    def test_an_awkward_name_alone_reads_back(self):
        for name in AWKWARD:
            self.assert_reads_back([[name]], [".folded"])

    def test_stacks_of_awkward_names_read_back(self):
        chance = random.Random(1)
        for start in range(0, len(AWKWARD), 3):
            stacks = [[name, *chance.choices(AWKWARD, k=chance.randrange(3))]
                      for name in AWKWARD[start:start + 3]]
            self.assert_reads_back(stacks + [stack[::-1] for stack in stacks], SUFFIXES)

    def test_folded_stacks_are_marked_only_if_they_could_be_misread(self):
        for stacks, is_marked in ([["a", "b 7"], ["#3"]], False), ([["a", "b 7"], ["c 3"]], True):
            text = self.save(".folded", self.sampled(stacks, [1, 2])).read_text()
            self.assertEqual(text.startswith("# folded stacks"), is_marked)
        self.assertEqual(self.weights(self.folded(text * 2)),
                         [("a", 0, 2), ("b 7", 2, 2), ("c 3", 4, 4)])

    def test_long_fractions_are_kept_or_refused(self):
        path = self.folded("a;b 0.666666667\na;b 1000\n")
        self.assertEqual(self.weights(self.save(".folded", path)), self.weights(path))
        self.assertIn("over 6 decimals",
                      self.cli("export", path, "-o", "x.speedscope.json", status=1).stderr)

    def test_merged_threads_with_one_id_stay_apart_by_name(self):
        def thread(name, weight):
            return self.folded(json.dumps({
                "shared": {"frames": [{"name": "main"}]},
                "profiles": [{"type": "sampled", "name": name, "unit": "none", "samples": [[0]],
                              "weights": [weight]}]}), f"{weight}.json")

        merged = self.save(".flameglass", thread("a", 1), thread("b", 2))
        rows = self.report("info", merged, thread("c", 4), thread("b", 8), thread("a", 16),
                           thread("c", 32))["threads"]
        self.assertEqual(sorted((row["id"], row["name"], row["total"]) for row in rows),
                         [("1", "a", 17), ("1#2", "b", 10), ("1#3", "c", 36)])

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
        done = self.cli("export", self.sampled([["f<[u8; 4]>"]], [3]), "--to", "folded", "-o", "-")
        self.assertEqual(done.stdout, "f<[u8: 4]> 3\n")
        self.assertIn("in 1 name", done.stderr)

    def test_names_that_would_become_one_are_refused(self):
        source = self.sampled([["a;b"], ["a:b"]], [1, 2])
        done = self.cli("export", source, "-o", "x.folded", status=1)
        self.assertIn("cannot tell", done.stderr)
        self.assertFalse((self.folder / "x.folded").exists())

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
