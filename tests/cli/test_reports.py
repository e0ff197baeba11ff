"""What all reports have in common."""

import csv

from program import ProgramTest
from support import EXAMPLE

DELTAS = ["delta_self", "delta_total", "delta_count", "delta_specializations"]


class Reports(ProgramTest):
    def test_schema_and_warnings(self):
        for command in "info", "top", "specializations", "triggers":
            with self.subTest(command):
                report = self.report(command, EXAMPLE)
                self.assertEqual((report["schema"], report["warnings"]), (1, []))
                view = EXAMPLE, "--hide", "no such frame", "--normalize"
                printed = self.cli(command, *view).stderr.splitlines()
                warnings = self.report(command, *view)["warnings"]
                self.assertEqual(len(warnings), 2)
                self.assertEqual(warnings, [line.split(": warning: ")[1] for line in printed
                                            if ": warning: " in line])

    def test_warnings_of_a_command_are_in_json_alone(self):
        path = self.folded()
        self.assertEqual(self.report("specializations", path)["warnings"],
                         ["The file has no signatures."])
        self.assertEqual(self.cli("specializations", path, "--csv").stdout.count("\n"), 1)

    def test_deltas(self):
        inputs = self.folded("f<a> 2\nf<a>;g 4\n"), "--base", self.folded(
            "f<a> 1\nf<b> 3\nf<c> 5\n", "before"), "--group", "method"
        for command in "top", "specializations":
            with self.subTest(command):
                row = self.report(command, *inputs)["rows"][0]
                self.assertEqual([row[key] for key in DELTAS], [-7, -3, None, -2])
                self.assertEqual((row["self"], row["specializations"]), (-7, 1))
                lines = list(csv.reader(self.cli(command, *inputs, "--csv").stdout.splitlines()))
                self.assertEqual([line[-4:] for line in lines[:2]],
                                 [DELTAS, ["-7", "-3", "", "-2"]])
                self.assertNotIn("delta_self", self.report(command, inputs[0])["rows"][0])
        self.assertEqual(self.report("info", *inputs)["metrics"][0]["delta_total"], -3)

    def test_delta_count(self):
        for command in "top", "specializations":
            with self.subTest(command):
                rows = self.report(command, EXAMPLE, "--base", EXAMPLE, "--base", EXAMPLE,
                                   "--group", "method", "-n", "0")["rows"]
                row = next(row for row in rows if row["name"] == "print_details")
                self.assertEqual((row["delta_count"], row["delta_specializations"]), (-25, 0))
