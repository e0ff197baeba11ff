"""The picture of before and after, the phases and the findings, and their Markdown."""

import re

from program import DATA, ProgramTest
from recording import save_latency
from support import EXAMPLE, require, run
from test_export import size
from test_images import png_texts

BEFORE = "main;scan;compare 700\nmain;scan 50\nmain;sort 200\nmain;print 50\n"
AFTER = "main;index 30\nmain;sort 170\nmain;print 50\n"
PICTURE = "--picture", "before-after"


class PictureTest(ProgramTest):
    def pair(self, before=BEFORE, after=AFTER):
        return self.folded(after, "after.folded"), "--base", self.folded(before, "before.folded")

    def waits(self):
        return (save_latency(self.folder / "after.flameglass", speed=10), "--base",
                save_latency(self.folder / "before.flameglass"))

    def draw(self, output, *arguments):
        self.cli("export", *arguments, "-o", output)
        return (self.folder / output).read_bytes()

    def texts(self, *arguments):
        return png_texts(self.draw("a.png", *arguments))

    def words(self, *arguments):
        require("pdftotext")
        self.draw("a.pdf", *arguments)
        return " ".join(run("pdftotext", "-layout", self.folder / "a.pdf", "-").split())

    def markdown(self, *arguments):
        return self.draw("a.md", *arguments).decode()

    def refusal(self, *arguments):
        return self.cli("export", *arguments, status=2).stderr


class BeforeAndAfter(PictureTest):
    def boxes(self, *arguments):
        """The colour of each graph's first root, after its width to the nearest 5 pixels."""
        require("pdftoppm")
        self.draw("a.pdf", *arguments, *PICTURE, "--width", "1040", "--labels", "none",
                  "--no-legend", "--no-axis")
        run("pdftoppm", "-r", "72", "-singlefile", self.folder / "a.pdf", self.folder / "a")
        _, sides, _, pixels = (self.folder / "a.ppm").read_bytes().split(b"\n", 3)
        stride = 3 * int(sides.split()[0])
        runs = [re.match(rb"(...)\1*", pixels[start + 3 * 20:start + stride], re.DOTALL)
                for start in range(0, len(pixels), stride)]
        found = [(5 * round(len(each[0]) / 3 / 5), each[1]) for each in runs
                 if len(each[0]) > 100 and len(set(each[1])) > 1]
        return [box for box in dict.fromkeys(found) if found.count(box) > 10]

    def test_the_graphs_share_a_scale_and_their_colours(self):
        (before, colour), (after, later) = self.boxes(*self.pair("main 80\n", "main 20\n"))
        self.assertEqual(colour, later)
        self.assertEqual((before, after), (1000, 250))
        widths = [width for width, _ in self.boxes(*self.pair("main 20\n", "main 80\n"))]
        self.assertEqual(widths, [250, 1000])

    def test_a_module_keeps_its_colour_where_the_ranking_changes(self):
        stacks = "alpha::a;beta::b {}\nbeta::b {}\nalpha::a {}\n"
        boxes = self.boxes(*self.pair("alpha::a 70\nbeta::b 30\n", stacks.format(0, 19, 20)
                                      + "gamma::c 19\ngamma::d 19\n"), "--color", "module")
        self.assertEqual([width for width, _ in boxes], [700, 200])
        self.assertEqual(boxes[0][1], boxes[1][1])

    def test_it_says_what_changed(self):
        words = self.words(*self.pair(), *PICTURE)
        for part in ("1,000 → 250 (−75%)", "Before: 1,000 before.folded", "After: 250 after.folded",
                     "compare 700 gone −700 scan 50 gone −50", "index new 30 +30",
                     "sort 200 170 −30", "2 others 50 50 0", "Gone, by total weight: scan (750).",
                     "New, by total weight: index (30)."):
            self.assertIn(part, words)

    def test_the_alt_text_does_too_whatever_the_title(self):
        for options in [], ["--title", "Mine"], ["--title", ""]:
            description = self.texts(*self.pair(), *PICTURE, *options)["Description"]
            for part in "1,000 → 250 (−75%)", "compare (−700)", "scan (750)":
                self.assertEqual(description.count(part), 1, description)
            self.assertIn("(−75%)", self.words(*self.pair(), *PICTURE, *options))

    def test_the_headline_never_overstates(self):
        for before, after, headline in [(10**6, 1, "(−99.9%)"), (1000, 4, "(−99.6%)"),
                                        (100, 97, "(−3.0%)"), (5, 5, "(no change)"),
                                        (10**6, 10**6 + 1, "(+1)"), (2, 50, "(+2,400%)")]:
            title = self.texts(*self.pair(f"a {before}\n", f"a {after}\n"), *PICTURE)["Title"]
            self.assertTrue(title.endswith(headline), title)

    def test_a_view_applies_to_both_sides(self):
        texts = self.texts(*self.pair(), *PICTURE, "--focus", "sort")
        self.assertIn("200 → 170 (−15%)", texts["Title"])
        self.assertIn("20.0% of 1,000 before, and 68.0% of 250 after", texts["Description"])
        self.assertIn("Focus on", texts["Description"])

    def test_a_side_may_be_empty(self):
        for pattern, headline in ("scan", "750 → 0 (−100%)"), ("index", "0 → 30 (+30)"):
            self.assertIn(headline, self.texts(*self.pair(), *PICTURE, "--focus", pattern)["Title"])

    def test_matches_are_counted_on_both_sides(self):
        self.assertIn("matches: 200 → 170 (−15%)",
                      self.words(*self.pair(), *PICTURE, "--highlight", "sort"))

    def test_normalized_figures_agree(self):
        words = self.words(*self.pair(), *PICTURE, "--normalize")
        for part in ("both normalized to 250", "Before: 250 before.folded, scaled from 1,000",
                     "compare 175 gone −175", "sort 50 170 +120"):
            self.assertIn(part, words)
        self.assertNotIn("700", words)
        self.assertIn("normalized: 50 → 170 (+240%)",
                      self.texts(*self.pair(), *PICTURE, "--normalize", "--focus", "sort")["Title"])

    def test_a_file_may_hold_its_own_base(self):
        source = self.folded("main;old 90 0\nmain;kept 10 25\n")
        texts = self.texts(source, *PICTURE)
        self.assertEqual(texts["Title"], "Total weight: 100 → 25 (−75%)")
        self.assertIn("Gone, by total weight: old (90).", texts["Description"])

    def test_the_whole_wait_comes_first(self):
        self.assertEqual(self.texts(*self.waits(), *PICTURE)["Title"],
                         "Whole wait: 1.00 s → 910 ms (−9.0%) · Inference: 300 ms → 210 ms (−30%)")
        words = self.words(*self.waits(), *PICTURE)
        for part in "Before: 1.00 s", "After: 910 ms", "599 ms → 599 ms":
            self.assertIn(part, words)

    def test_the_table_agrees_with_top(self):
        pair = DATA / "endpoint-allocs-1.10.pb.gz", "--base", DATA / "allocs-1.10.pb.gz"
        report = self.report("top", *pair, "--group", "method", "-n", "3")
        lines = self.markdown(*pair, *PICTURE, "--rows", "3").splitlines()
        changes = [int(line.split("|")[-2].replace("−", "-").replace(",", ""))
                   for line in lines if line.startswith("| ") and "Change" not in line]
        self.assertEqual(changes[:3], [row["delta_self"] for row in report["rows"]])
        self.assertEqual(sum(changes), report["total"])

    def test_a_short_picture_has_a_sentence_for_its_table(self):
        options = *self.pair(), *PICTURE, "--width", "960", "--height", "340", "--theme", "dark"
        self.assertEqual(size(self.draw("a.png", *options)), (960, 340))
        self.assertIn("Largest changes in self weight: compare (−700)", self.words(*options))

    def test_every_format_repeats(self):
        for name in "a.png", "a.svg", "a.pdf", "a.md":
            self.assertEqual(self.draw(name, *self.waits(), *PICTURE),
                             self.draw(name, *self.waits(), *PICTURE))

    def test_refusals_say_why(self):
        self.assertIn("give the earlier one with --base",
                      self.refusal(self.folded(), *PICTURE, "-o", "a.png"))
        for line, reason in {"--zoom 1:2": "--zoom does not apply",
                             "--color difference": "--color difference does not apply",
                             "--sort count": "ranks by self or total",
                             "--skip-levels 9": "No level is left",
                             "--width 200": "pixels wider",
                             "--height 100": "needs at least"}.items():
            self.assertIn(reason,
                          self.refusal(*self.pair(), *PICTURE, *line.split(), "-o", "a.png"))

    def test_the_difference_graph_shows_the_fall_and_names_this_picture(self):
        self.assertIn("--picture before-after",
                      self.cli("export", *self.pair(), "-o", "a.png").stderr)
        for text in self.words(*self.pair()), self.texts(*self.pair())["Description"]:
            self.assertIn("1,000 → 250 (−75%)", text)
            self.assertIn("Gone, by total weight: scan (750).", text)


class Phases(PictureTest):
    def test_the_picture_has_the_times(self):
        words = self.words(save_latency(self.folder / "a.flameglass"), "--picture", "phases")
        for part in "Whole wait: 1.00 s", "Loading 95.0 ms 9.5%", "Code generation 599 ms 59.9%":
            self.assertIn(part, words)

    def test_markdown_compares(self):
        text = self.markdown(*self.waits(), "--picture", "phases")
        self.assertIn("| Inference | 300 ms | 210 ms | −90.0 ms | −30% |\n", text)
        self.assertIn("| Whole wait | 1.00 s | 910 ms | −90.0 ms | −9.0% |\n", text)

    def test_other_files_are_refused(self):
        for name in "a.png", "a.md":
            self.assertIn("has no phases",
                          self.refusal(self.folded(), "--picture", "phases", "-o", name))


class Findings(PictureTest):
    def test_they_are_those_of_the_command(self):
        rows = self.report("findings", EXAMPLE)["rows"]
        words = self.words(EXAMPLE, "--picture", "findings", "--rows", "2", "--width", "500")
        text = self.markdown(EXAMPLE, "--picture", "findings").partition("\n\n")[0]
        lines = text.replace("\\", "").splitlines()
        self.assertEqual(len(lines), len(rows))
        for line, row in zip(lines, rows):
            self.assertTrue(line.endswith(f"{row['title']} {row['advice']}"), line)
        self.assertIn(rows[1]["advice"], words)
        self.assertIn(f"{len(rows) - 2} more findings are left out", words)

    def test_markdown_counts_the_findings_that_it_leaves_out(self):
        n_findings = len(self.report("findings", EXAMPLE)["rows"])
        texts = [self.markdown(EXAMPLE, "--picture", "findings", "--rows", str(n_rows))
                 for n_rows in (n_findings - 2, n_findings - 1, n_findings)]
        self.assertIn("\n\n2 more findings are left out\n", texts[0])
        self.assertIn("\n\n1 more finding is left out\n", texts[1])
        self.assertNotIn("more finding", texts[2])

    def test_markdown_says_what_the_view_leaves_out(self):
        path = self.folded("main;a_b 25\nmain;c 75\n")
        for picture in "table", "findings":
            text = self.markdown(path, "--focus", "a_b", "--picture", picture)
            self.assertRegex(text, r"\n\nShowing 25.0% of 100 · .*a\\_b.*\n$")

    def test_there_may_be_none(self):
        source = self.folded("".join(f"f{number} 1\n" for number in range(500)))
        for text in (self.words(source, "--picture", "findings"),
                     self.markdown(source, "--picture", "findings")):
            self.assertIn("Nothing stands out", text)


class Markdown(PictureTest):
    def test_the_top_methods_are_the_default(self):
        self.assertEqual(self.markdown(self.folded(), "--rows", "1").splitlines()[2:],
                         ["| solve | 55 | 55.0% | 55 | 55.0% |"])

    def test_names_stay_text(self):
        text = self.markdown(*self.pair("a|<b>*c*[d](e) 9\nf 1\n", "f 1\n"), *PICTURE)
        self.assertEqual(text.count(r"a\|\<b\>\*c\*\[d\]"), 2, text)

    def test_refusals_say_why(self):
        for line, reason in {"--picture graph": "has no form in Markdown",
                             "--width 300": "--width does not apply to Markdown",
                             "--picture phases --rows 2": "--rows does not apply"}.items():
            self.assertIn(reason, self.refusal(self.folded(), *line.split(), "-o", "a.md"))
