"""Under a decimal comma, people get local numbers, and programs get the same bytes as ever."""

import os
import re

from german import german_env
from program import DATA, INFERENCE, ProgramTest
from recording import save_demo

FRACTIONS = "main;big 1234.5\nmain;small 7.25\nmain;tiny 0.5\n"
TIMED_LOG = DATA / "trace-compile-timing-1.12.txt"


class DecimalComma(ProgramTest):
    @classmethod
    def setUpClass(cls):
        cls.german = os.environ | german_env(cls.addClassCleanup)

    def test_tables_are_local(self):
        table = self.cli("top", self.folded(FRACTIONS), env=self.german).stdout
        self.assertIn("Gesamt", table)
        self.assertRegex(table, r"1\.234,5 +99,4\s% .*big")

    def test_plurals(self):
        for stacks, rows in ("a 1\n", "1 von 1 Zeile,"), ("a;b 1\n", "2 von 2 Zeilen,"):
            self.assertIn(rows, self.cli("top", self.folded(stacks), env=self.german).stdout)

    def test_json_and_csv_are_unchanged(self):
        fractions, demo = self.folded(FRACTIONS), save_demo(self.folder / "demo.flameglass")
        self.assertIn("1234.5", self.cli("top", fractions, "--csv", env=self.german).stdout)
        for arguments in [
            ["info", fractions, "--json"],
            ["info", INFERENCE, "--json"],
            *([*command, form] for form in ("--json", "--csv") for command in [
                ["top", fractions],
                ["top", fractions, "--base", self.folded(name="base.folded"), "--normalize"],
                ["top", INFERENCE],
                ["specializations", demo],
                ["triggers", demo],
            ]),
        ]:
            with self.subTest(arguments):
                # The warnings, which come last, are for people and are translated.
                german, english = (self.cli(*arguments, **options).stdout.split('"warnings"')[0]
                                   for options in ({"env": self.german}, {}))
                self.assertEqual(german, english)

    def test_files_are_read_and_written_unchanged(self):
        text_suffixes = ".folded", ".speedscope.json", ".flameglass"
        for path, suffixes in [
            (self.folded(FRACTIONS), text_suffixes),
            *((DATA / name, (*text_suffixes, ".pb.gz")) for name in [
                INFERENCE.name, "all-kinds.trace.json", "calls.speedscope.json",
                "parentheses-and-spaces.perf.txt", "tree-snoopdemo-1.10.txt"]),
            (TIMED_LOG, (".folded", ".speedscope.json", ".pb.gz")),
        ]:
            for suffix in suffixes:
                with self.subTest(path=path.name, suffix=suffix):
                    self.assertEqual(self.export(path, suffix, env=self.german),
                                     self.export(path, suffix))

    def test_a_saved_profile_differs_only_in_its_warning(self):
        german, english = (re.split(rb'"warnings":\["([^"]*)"\]',
                                    self.export(TIMED_LOG, ".flameglass", **options))
                           for options in ({"env": self.german}, {}))
        self.assertIn(b"Die Zeit einer Anweisung", german.pop(1))
        self.assertIn(b"time includes", english.pop(1))
        self.assertEqual(german, english)

    def export(self, path, suffix, *arguments, **options):
        output = self.folder / f"out{suffix}"
        self.cli("export", path, "-o", output, *arguments, **options)
        return output.read_bytes()

    def test_min_takes_a_point(self):
        rows = self.report("top", self.folded(FRACTIONS), "--min", "0.5%", env=self.german)["rows"]
        self.assertCountEqual([row["name"] for row in rows], ["main", "big", "small"])

    def test_range_takes_a_point(self):
        def total(*arguments, **options):
            return self.report("top", INFERENCE, *arguments, **options)["total"]

        self.assertEqual(total("--range", "0.25ms:1.5ms", env=self.german),
                         total("--range", "250us:1500us"))
        self.assertNotEqual(total("--range", "250us:1500us"), total("--range", "0us:1000us"))

    def test_scale_takes_a_point(self):
        png = self.export(self.folded(), ".png", "--width", "800", "--scale", "1.5",
                          env=self.german)
        self.assertEqual(int.from_bytes(png[16:20], "big"), 1200)

    def test_a_comma_in_an_option_is_refused(self):
        for option, value in ("--min", "0,5%"), ("--range", "1,5ms:2ms"), ("--scale", "1,5"):
            done = self.cli("export", INFERENCE, "-o", "a.png", option, value, status=2,
                            env=self.german)
            self.assertIn(f"»{value}«", done.stderr)

    def test_svg_geometry_has_points(self):
        svg = self.export(self.folded(), ".svg", "--scale", "1.5", env=self.german).decode()
        outlines = " ".join(part.split('"')[0] for part in svg.split(' d="')[1:])
        self.assertRegex(outlines, r"\d\.\d")
        self.assertNotIn(",", outlines)
