import csv
import io
from decimal import Decimal

from program import DATA, INFERENCE, ProgramTest


class Top(ProgramTest):
    def weights(self, *arguments):
        rows = self.report("top", *arguments)["rows"]
        return [(row["name"], row["self"], row["total"]) for row in rows]

    def test_json(self):
        self.assertEqual(self.report("top", "-n", "1", self.folded()), {
            "schema": 1, "warnings": [],
            "metric": "weight", "unit": "count", "total": 100,
            "rows": [{"name": "solve", "module": None, "file": None, "line": None, "self": 55,
                      "total": 55, "count": None, "specializations": None}],
        })

    def test_table(self):
        self.assertEqual(self.cli("top", self.folded(), "-n", "3").stdout.splitlines(), [
            "weight: 100; 3 of 4 rows, by specialization",
            "",
            "Self      %  Total      %  Name",
            "  55  55.0%     55  55.0%  solve",
            "  30  30.0%     30  30.0%  read",
            "  10  10.0%     40  40.0%  parse",
        ])

    def test_sort_by_total(self):
        self.assertEqual(self.weights(self.folded(), "--sort", "total"),
                         [("main", 5, 100), ("solve", 55, 55), ("parse", 10, 40), ("read", 30, 30)])

    def test_number_of_rows(self):
        path = self.folded("".join(f"f{i} {i + 1}\n" for i in range(30)))
        for option, count in ([], 20), (["-n", "0"], 30), (["-n", "4294967297"], 30):
            self.assertEqual(len(self.weights(path, *option)), count)

    def test_specializations(self):
        path = self.folded("a::f<int> 1\na::f<long> 2\na::g<int> 9\n")
        rows = self.report("top", path, "--group", "function", "--sort", "specializations")["rows"]
        self.assertEqual([(row["name"], row["module"], row["specializations"]) for row in rows],
                         [("a::f", "a", 2), ("a::g", "a", 1)])

    def test_metric(self):
        path = DATA / "default-sample-type.pb.gz"
        self.assertEqual(self.weights(path)[0], ("main.newBuffer", 49152, 49152))
        for metric in self.report("info", path)["metrics"]:
            top = self.report("top", path, "--metric", metric["name"])
            self.assertEqual([top["metric"], top["unit"], top["total"]], list(metric.values()))

    def test_weights_are_exact(self):
        for weight in "9007199254740993", "0.1", "123456789012345.678":
            top = self.report("top", self.folded(f"main {weight}\n"))
            self.assertEqual((top["total"], top["rows"][0]["self"]), (Decimal(weight),) * 2)

    def test_dropped_weight_is_reported(self):
        self.assertEqual(self.report("top", INFERENCE)["total"], 1233455)
        self.assertIn("leaves out 16.2 ms of 17.4 ms (92.9%)", self.cli("top", INFERENCE).stderr)
        self.assertEqual(self.report("top", INFERENCE, "--raw")["total"], 17449217)
        self.assertNotIn("leaves out", self.cli("top", INFERENCE, "--raw").stderr)

    def test_empty_view(self):
        top = self.report("top", self.folded(), "--hide", ".")
        self.assertEqual((top["total"], top["rows"]), (0, []))
        self.assertIn("0 of 0 rows", self.cli("top", self.folded(), "--hide", ".").stdout)

    def test_csv_holds_no_formulas(self):
        path = self.folded('=1+1 6\n+(::A, ::B) 5\n-x 4\n@x 3\nsay "a,b" 2\na\tb 1\n')
        header, *rows = csv.reader(io.StringIO(self.cli("top", path, "--csv").stdout))
        self.assertEqual(header, list(self.report("top", path)["rows"][0]))
        self.assertEqual([row[0] for row in rows],
                         ["'=1+1", "'+(::A, ::B)", "'-x", "'@x", 'say "a,b"', r"a\x09b"])
        self.assertEqual(rows[0][1:7], ["", "", "", "6", "6", ""])
