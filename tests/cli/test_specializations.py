import csv
import io

from program import DATA, ProgramTest
from recording import save_demo, save_edited_demo


class Specializations(ProgramTest):
    def setUp(self):
        super().setUp()
        self.demo = save_demo(self.folder / "demo.flameglass")

    def rows(self, *arguments):
        return self.report("specializations", *arguments)["rows"]

    def test_a_const_prop_repeat_is_no_new_specialization(self):
        draw = self.rows(self.demo)[0]
        self.assertEqual([draw[key] for key in ("name", "specializations", "self", "total")],
                         ["draw", 4, 2100, 2700])
        self.assertEqual(draw["signatures"][1],
                         {"name": "draw(::IO, ::Line)", "self": 300, "total": 300, "count": 2})

    def test_the_varying_argument(self):
        draw = self.rows(self.demo)[0]
        self.assertEqual((draw["varying_argument"], draw["varying_types"]), (2, 3))
        # The three with an IO cost 600 themselves and 1,200 with callees, and one of them stays.
        self.assertEqual(draw["arguments"][1], {
            "position": 2, "name": "shape", "types": 3, "specializations_left": 2,
            "estimated_saving": 400, "estimated_saving_with_callees": 800,
            "commonest": [{"type": "Line", "count": 2}, {"type": "Box{Int64, 2}", "count": 1},
                          {"type": "Circle", "count": 1}],
        })

    def test_any_argument_can_vary(self):
        lines = [", ".join(f"::T{kind * (position == 45)}" for position in range(1, 61))
                 for kind in range(5)]
        row, = self.rows(self.folded("".join(f"M.f({line}) 1\n" for line in lines)))
        self.assertEqual((row["varying_argument"], row["varying_types"]), (45, 5))
        self.assertEqual([argument["specializations_left"] for argument in row["arguments"]],
                         [5] * 44 + [1] + [5] * 15)

    def test_a_missing_argument_counts_as_a_type(self):
        row, = self.rows(self.folded("f(::A) 1\nf(::A, ::B) 1\nf(::A, ::B, ::C) 1\nf(::D) 1\n"))
        counts = [(each["types"], each["specializations_left"]) for each in row["arguments"]]
        self.assertEqual(counts, [(2, 3), (2, 3), (2, 3)])

    def test_the_last_argument_takes_the_rest(self):
        log, = self.rows(self.demo, "--match", "^log")
        self.assertEqual([(argument["name"], argument["types"]) for argument in log["arguments"]],
                         [("format", 1), ("values", 2)])

    def test_histogram(self):
        bins = self.rows(self.demo)[0]["histogram"]
        self.assertEqual([tuple(row.values()) for row in bins],
                         [(100, 200, 1), (200, 500, 2), (500, 1000, 0), (1000, 2000, 1)])

    def test_matched_methods_count_nested_time_once(self):
        report = self.report("specializations", self.demo, "--match", "^(draw|area)")
        self.assertEqual([report["matched_" + key] for key in ("specializations", "self", "total")],
                         [5, 2700, 2700])
        self.assertEqual([row["name"] for row in report["rows"]], ["draw", "area"])

    def test_templates_and_generics_get_no_estimate(self):
        path = self.folded("m::Grid<int, 2>::operator<(int) 1\nm::Grid<int, 3>::operator<(int) 2\n"
                           "p.Map[string,[]int] 1\np.Map[int,[]int] 1\np.Map[bool,[]int] 1\n")
        self.assertEqual([(row["name"], row["varying_argument"], row["estimated_saving"])
                          for row in self.rows(path)],
                         [("p.Map", 1, None), ("m::Grid::operator<", 2, None)])

    def test_a_callable_object_is_position_0(self):
        path = self.folded("m;(::Layer{A})(::Int64) where T 1\nm;(::Layer{B})(::Int64) 1\n")
        self.assertEqual(self.rows(path)[0]["varying_argument"], 0)

    def test_merged_signatures_have_no_times(self):
        row = self.rows(DATA / "infer-medium-1.10.pb.gz")[0]
        self.assertEqual((row["specializations"], len(row["signatures"])), (48, 48))
        self.assertEqual((row["histogram"], row["signatures"][0]["self"], row["estimated_saving"]),
                         ([], None, None))

    def test_text_and_csv(self):
        text = self.cli("specializations", self.demo, "--match", "draw").stdout
        self.assertIn("3 types for shape (argument 2)", text)
        table = self.cli("specializations", self.demo, "--match", "draw", "--csv").stdout
        self.assertEqual(list(csv.reader(io.StringIO(table)))[1:],
                         [["draw", "Demo", "demo.jl", "1", "4", "2100", "2700", "2", "3", "400",
                           "0"]])

    def test_nothing_to_list(self):
        self.assertIn("no signatures", self.cli("specializations", self.folded()).stderr)
        self.assertIn("No method", self.cli("specializations", self.demo, "--match", "zzz").stderr)
        self.cli("specializations", self.demo, "--match", "(", status=2)

    def test_a_base_shows_the_signatures_that_came_and_went(self):
        files = [save_edited_demo(self.folder / "after"), "--base", save_demo(self.folder / "old")]
        rows = {row["name"]: row for row in self.report("specializations", *files)["rows"]}

        def changes(signatures):
            return [(row["delta_self"], row["delta_specializations"]) for row in signatures]

        self.assertEqual(changes(rows["draw"]["signatures"]), [(0, 0)])
        self.assertEqual(changes(rows["draw"]["gone_signatures"]),
                         [(-1500, -1), (-300, -1), (-200, -1)])
        self.assertEqual(changes(rows["sort"]["signatures"]), [(40, 1), (30, 1), (20, 1), (10, 1)])
        text = self.cli("specializations", *files, "--match", "^log").stdout
        self.assertIn("In the base, 2 specializations", text)
        self.assertRegex(text, r"gone +log\(::String, ::Char\)")
