"""What a pprof file says about its own samples, checked against `go tool pprof`."""

import re
import subprocess

from program import ProgramTest
from support import require


def varint(number):
    number &= 2 ** 64 - 1
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def field(number, value):
    if isinstance(value, int):
        return varint(number << 3) + varint(value)
    return varint(number << 3 | 2) + varint(len(value)) + value


def encode(samples, types=(("work", "count"),), drop="", keep=""):
    """A sample is a stack, its values and labels (key, number, unit). `a+b` inlines b into a."""
    strings, functions, locations = {"": 0}, {}, {}

    def string(text):
        return strings.setdefault(text, len(strings))

    def row(table, key):
        return table.setdefault(key, len(table) + 1)

    data = b"".join(field(1, field(1, string(name)) + field(2, string(unit)))
                    for name, unit in types)
    for stack, values, *labels in samples:
        parts = [field(1, row(locations, place)) for place in reversed(stack.split(";"))]
        parts += [field(2, value) for value in values]
        parts += [field(3, field(1, string(key)) + field(3, number) + field(4, string(unit)))
                  for key, number, unit in labels]
        data += field(2, b"".join(parts))
    for place, index in locations.items():
        lines = [field(4, field(1, row(functions, name))) for name in reversed(place.split("+"))]
        data += field(4, field(1, index) + b"".join(lines))
    for name, index in functions.items():
        data += field(5, field(1, index) + field(2, string(name)))
    patterns = field(7, string(drop)) + field(8, string(keep))
    return data + b"".join(field(6, text.encode()) for text in strings) + patterns


class PprofTest(ProgramTest):
    def write(self, *arguments, name="profile.pb", **options):
        path = self.folder / name
        path.write_bytes(encode(*arguments, **options))
        return path

    def pprof(self, *arguments):
        require("go")
        return subprocess.run(["go", "tool", "pprof", "-symbolize=none", *arguments],
                              capture_output=True, check=True).stdout

    def weights(self, path, *view):
        rows = self.report("top", path, *view)["rows"]
        return {row["name"]: (row["self"], row["total"]) for row in rows}


class DroppedFrames(PprofTest):
    def test_agrees_with_pprof(self):
        stacks = ["main;load;malloc;mmap", "main;load;malloc_kept;mmap", "main;my_malloc",
                  "main;save+malloc+bump;mmap", "main;malloc+bump", "malloc;start;malloc;mmap",
                  "main;new(unsigned long);mmap", "main;Pool::operator()(int);mmap", "malloc",
                  "main;.malloc", "main;(anonymous namespace)::grow(int)"]
        path = self.write([(stack, [2 ** i]) for i, stack in enumerate(stacks)], keep=".*_kept",
                          drop=r"malloc.*|new|Pool::operator\(\)|.*namespace\)::grow")
        text = self.pprof("-top", "-nodefraction=0", path).decode()
        rows = re.findall(r"^ +(\d+) +\S+% +\S+% +(\d+) +\S+%  (\S+)", text, re.MULTILINE)
        weights = self.weights(path, "--raw")
        self.assertEqual(weights, {name: (int(own), int(total)) for own, total, name in rows})
        self.assertEqual(weights["load"], (1, 3))
        self.assertIn("stacks of 8 samples", self.cli("info", path).stderr)

    def test_a_pattern_that_cannot_be_used_drops_nothing(self):
        name = "a" * 60
        for pattern in "a(", r"(a|aa)+\d":
            path = self.write([(f"main;{name}", [3])], drop=pattern)
            self.assertEqual(self.weights(path)[name], (3, 3))
            self.assertIn("invalid or too slow", self.cli("info", path).stderr)


class Units(PprofTest):
    def test_names(self):
        factors = {
            "nanoseconds": {"ns": 1, "μs": 10 ** 3, "Microseconds": 10 ** 3, "ms": 10 ** 6,
                            "s": 10 ** 9, "secs": 10 ** 9, "hrs": 3600 * 10 ** 9},
            "bytes": {"B": 1, "kbyte": 2 ** 10, "MBytes": 2 ** 20, "gigabytes": 2 ** 30,
                      "TB": 2 ** 40, "petabyte": 2 ** 50},
            "count": {"": 1, "samples": 1, "m": 1, "ss": 1},
        }
        for unit, names in factors.items():
            for name, factor in names.items():
                with self.subTest(name):
                    top = self.report("top", self.write([("f", [3])], [("work", name)]))
                    self.assertEqual((top["unit"], top["total"]), (unit, 3 * factor))

    def test_labels(self):
        path = self.write([("f", [1], ("wait", 2, "ms")), ("f", [2], ("wait", 2000, "us")),
                           ("f", [4], ("wait", 2, "seconds")), ("f", [8], ("bytes", 1024, "bytes")),
                           ("f", [16], ("size", 1025, "bytes")), ("f", [32], ("try", 2, ""))])
        for label, total in {"wait=2ms": 3, "wait=2s": 4, "bytes=1024": 8, "size=1025B": 16,
                             "try=2": 32}.items():
            self.assertEqual(self.report("top", path, "--label", label)["total"], total)

    def test_an_empty_default_gives_way(self):
        types = ("alloc_objects", "count"), ("alloc_space", "bytes"), ("inuse_space", "bytes")
        info = self.report("info", self.write([("f", [1, 64, 0])], types))
        self.assertEqual(info["default_metric"], "alloc_space")
        self.assertIn("“inuse_space” is zero everywhere", info["warnings"][0])


class SavedDifference(PprofTest):
    def setUp(self):
        super().setUp()
        types = ("samples", "count"), ("cpu", "nanoseconds")
        self.before = self.write([("main;parse", [2, 200], ("try", 1, "")), ("main;old", [1, 90]),
                                  ("main;same", [1, 100])], types, name="before")
        self.after = self.write([("main;parse", [3, 300], ("try", 1, "")), ("main;new", [4, 50]),
                                 ("main;same", [1, 100])], types, name="after")
        self.saved = self.folder / "saved.pb.gz"
        self.saved.write_bytes(self.pprof("-proto", "-diff_base", self.before, self.after))

    def figures(self, *arguments):
        top = self.report("top", *arguments)
        return top["total"], top["base_total"], top["rows"]

    def test_it_is_the_comparison_of_its_runs(self):
        self.assertEqual(self.figures(self.saved)[:2], (450 - 390, 390))
        for view in [], ["--metric", "samples"], ["--label", "try=1"], ["--normalize"]:
            self.assertEqual(self.figures(self.saved, *view),
                             self.figures(self.after, "--base", self.before, *view))

    def test_the_mark_of_the_base_is_no_label(self):
        self.cli("export", self.saved, "--metric", "cpu", "-o", "view.flameglass")
        self.assertNotIn('"pprof::base"', (self.folder / "view.flameglass").read_text())

    def test_raw_gives_the_net_weights(self):
        self.assertEqual(self.weights(self.saved, "--raw")["old"], (-90, -90))

    def test_it_stays_a_comparison_when_saved(self):
        for name, view in ("whole.flameglass", []), ("view.flameglass", ["--metric", "samples"]):
            self.cli("export", self.saved, *view, "-o", name)
            self.assertEqual(self.figures(name), self.figures(self.saved, *view))
