"""What a picture says: its heading, its alt text and its callouts."""

from program import DATA, INFERENCE, ProgramTest
from support import EXAMPLE, SOURCE_DIR, require, run
from test_export import size
from test_images import png_texts

THREADS = DATA / "cpu-threads-1.10-meta.jlprof.gz"
CPU = DATA / "go-cpu.pb.gz"


class Captions(ProgramTest):
    def draw(self, source, *options):
        self.stderr = self.cli("export", source, "-o", "a.png", *options).stderr
        return (self.folder / "a.png").read_bytes()

    def alt_text(self, source, *options):
        return png_texts(self.draw(source, *options))["Description"]

    def words(self, source, *options):
        require("pdftotext")
        self.cli("export", source, "-o", "a.pdf", *options)
        return " ".join(run("pdftotext", "-raw", self.folder / "a.pdf", "-").split())

    def test_a_part_says_that_it_is_one(self):
        view = "--thread", "2", "--range", "10%:60%", "--hide", "zeros"
        part = self.report("top", THREADS, *view)["total"]
        whole = self.report("top", THREADS, "--raw")["total"]
        for picture in "graph", "table":
            for read in self.words, self.alt_text:
                text = read(THREADS, "--picture", picture, *view)
                for phrase in (f"Showing {part / whole:.1%} of {whole:,}", "Thread: 2",
                               "From 10.0% to 60.0%", "Idle time hidden", "Hidden: zeros"):
                    self.assertIn(phrase, text)
        self.assertNotIn("Showing", self.alt_text(self.folded()))
        self.assertIn("inverted", self.alt_text(self.folded(), "--invert"))

    def test_merged_frames_and_wrong_times_are_mentioned(self):
        self.assertIn("merged by function", self.alt_text(EXAMPLE, "--group", "function"))
        self.assertNotRegex(self.alt_text(INFERENCE), "merged|wrong")
        self.cli("export", DATA / "infer-snoopdemo-1.12.pb.gz", "-o", "saved.flameglass")
        self.assertIn("known to be wrong", self.alt_text("saved.flameglass"))

    def test_the_alt_text_names_only_what_is_drawn(self):
        source = self.folded("main;left 600\nmain;right 399\nmain;hair 1\n")
        self.assertIn("left (600), right (399).", self.alt_text(source))
        zoomed = self.alt_text(source, "--zoom", "70%:90%")
        self.assertIn("zoomed to 200, 20.0% of the graph", zoomed)
        self.assertIn("right (399)", zoomed)
        self.assertNotIn("left", zoomed)

    def test_a_subtitle_wraps_and_needs_no_title(self):
        subtitle = "<b>One</b> two three four five six seven eight nine ten eleven twelve"
        for read in self.words, self.alt_text:
            self.assertIn(subtitle, read(self.folded(), "--subtitle", subtitle, "--width", "250",
                                         "--title", ""))

    def test_callouts_point_at_the_widest_match(self):
        source = self.folded("a;work 10\nb;work 30\nb;rest 60\n")
        options = "--callout", "work", "--callout", "@nth=2:work=x = <1>"
        self.assertIn("A note points at work (30). A note on work (10) says “x = <1>”.",
                      self.alt_text(source, *options))
        self.assertEqual(self.stderr, "")
        words = self.words(source, *options)
        self.assertIn("work 30 · 30.0%", words)
        self.assertIn("x = <1>", words)

    def test_a_callout_that_is_not_drawn_is_reported(self):
        source = self.folded("left 50\nright 50\n")
        text = self.alt_text(source, "--zoom", "60%:", "--callout", "left", "--callout", "nosuch")
        self.assertNotIn("note", text)
        self.assertIn("“left” matches only frames outside the picture", self.stderr)
        self.assertIn("“nosuch” matches no frame", self.stderr)
        self.draw(source, "--height", "160", "--callout", "left")
        self.assertIn("no room for the callout “left”", self.stderr)

    def test_the_picture_grows_for_its_callouts(self):
        source = self.folded("wide 1000\n" + ";".join(f"f{i}" for i in range(40)) + " 1\n")
        self.assertIn("points at f30 (1)", self.alt_text(source, "--callout", "f30"))
        source = self.folded("only 1\n")
        for options in [], ["--icicle"]:
            self.assertIn("points at only", self.alt_text(source, "--callout", "only", *options))

    def test_callouts_keep_the_height_that_is_given(self):
        png = self.draw(EXAMPLE, "--height", "400", "--callout", "median", "--callout", "sort")
        self.assertEqual(size(png), (1200, 400))
        self.assertEqual(png_texts(png)["Description"].count("A note"), 2)

    def test_a_zoom_may_run_past_the_end(self):
        words = self.words(CPU, "--zoom", "0:100s")
        self.assertIn("90 s 100 s", words)
        self.assertNotIn("zoomed", words)
        self.assertIn("thinner than a pixel", self.cli("export", CPU, "-o", "a.png", "--zoom",
                                                       "0:1e30", status=2).stderr)

    def test_a_preset_is_mentioned_until_it_is_used(self):
        source = SOURCE_DIR / "tests/presets/octree-fp.perf.txt.gz"
        self.draw(source)
        self.assertIn("--preset rayon would hide", self.stderr)
        self.assertIn("Preset: rayon", self.alt_text(source, "--preset", "rayon"))
        self.assertNotIn("would hide", self.stderr)
