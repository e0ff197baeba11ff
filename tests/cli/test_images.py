"""SVG, PDF, and the pictures other than the graph."""

import struct
import zlib
from xml.etree import ElementTree

from program import INFERENCE, ProgramTest
from support import EXAMPLE, require, run
from test_export import limit_file_size, size

SVG = "{http://www.w3.org/2000/svg}"


def png_texts(png):
    texts, position = {}, 8
    while position < len(png):
        length, = struct.unpack_from(">I", png, position)
        chunk, position = png[position + 4:position + 8 + length], position + 12 + length
        assert struct.pack(">I", zlib.crc32(chunk)) == png[position - 4:position]
        if chunk.startswith(b"iTXt"):
            keyword, text = chunk[4:].decode().split("\0" * 5)
            texts[keyword] = text
    return texts


class Images(ProgramTest):
    def draw(self, source, output, *options):
        self.cli("export", source, "-o", output, *options)
        return (self.folder / output).read_bytes()

    def words(self, source, *options):
        require("pdftotext")
        self.draw(source, "words.pdf", *options)
        return " ".join(run("pdftotext", "-layout", self.folder / "words.pdf", "-").split())

    def test_every_picture_repeats_in_every_format(self):
        for picture in "graph", "table", "histogram", "scatter":
            for name, start in ("png", b"\x89PNG"), ("svg", b"<?xml"), ("pdf", b"%PDF"):
                with self.subTest(picture=picture, format=name):
                    first = self.draw(EXAMPLE, f"a.{name}", "--picture", picture)
                    self.assertTrue(first.startswith(start))
                    self.assertNotIn(b"CreationDate", first)
                    self.assertEqual(self.draw(EXAMPLE, "b", "--picture", picture, "--to", name),
                                     first)

    def test_names_stay_text(self):
        source = self.folded('main;</desc><script>&"\x01 7\nmain 3\n')
        title = "<é> & \"surface9"
        svg = ElementTree.fromstring(self.draw(source, "a.svg", "--title", title))
        self.assertEqual(svg.findtext(SVG + "title"), title)
        self.assertIn('</desc><script>&"', svg.findtext(SVG + "desc"))
        self.assertEqual(list(svg.iter(SVG + "script")), [])
        self.assertEqual(png_texts(self.draw(source, "a.png", "--title", title)),
                         {"Title": title, "Description": svg.findtext(SVG + "desc")})

    def test_no_character_fails_a_picture(self):
        odd = ("\ufffe\uffff\ufdd0\U0001fffe\U0010ffff"
               "\x01\x7f\x85\u2028\u202e\u200d\ufeff\u0301\ue000")
        source = self.folded("".join(f"main;M.f{c}(::T{d}) 3\n" for c in odd[:2] for d in odd)
                             + f"main;{odd} 90\n", f"{odd}.folded")
        texts = "--title", odd, "--subtitle", odd
        for options in [("--callout", f"main={odd}"), ("--picture", "table"),
                        ("--picture", "histogram")]:
            with self.subTest(options=options):
                self.assertTrue(self.draw(source, "a.pdf", *texts, *options).endswith(b"%%EOF\n"))
                svg = ElementTree.fromstring(self.draw(source, "a.svg", *texts, *options))
                self.assertEqual(png_texts(self.draw(source, "a.png", *texts, *options))["Title"],
                                 svg.findtext(SVG + "title"))

    def test_the_table_has_the_figures(self):
        words = self.words(self.folded(), "--picture", "table", "--rows", "2")
        self.assertIn("solve 55 55.0% 55 55.0% read 30 30.0% 30 30.0% 2 of 4 rows", words)
        words = self.words(self.folded(), "--picture", "table", "--sort", "total")
        self.assertIn("main 5 5.0% 100 100% solve", words)

    def test_the_table_of_a_difference(self):
        base = self.folded("main;parse;read 80\nmain;solve;solve 50\n", "base.folded")
        words = self.words(self.folded(), "--base", base, "--picture", "table", "--rows", "1")
        self.assertRegex(words, "read 30 [-−]50 30 [-−]50")

    def test_the_histogram_counts_what_matches(self):
        count = self.report("specializations", EXAMPLE, "--match", "print_details")
        words = self.words(EXAMPLE, "--picture", "histogram", "--match", "print_details")
        self.assertIn(f"{count['matched_specializations']} specializations", words)

    def test_a_deep_graph_is_cut_with_a_note(self):
        source = self.folded(";".join(f"f{i}" for i in range(300)) + " 1\n")
        self.assertIn("up to 200 more levels", self.words(source))

    def test_a_narrow_caption_loses_nothing(self):
        self.assertIn("matches hold", self.words(EXAMPLE, "--width", "400", "--highlight", "sort"))

    def test_legend_and_axis_take_room(self):
        heights = [size(self.draw(INFERENCE, "a.png", *options))[1]
                   for options in ([], ["--no-axis"], ["--no-axis", "--no-legend"])]
        self.assertEqual(heights, sorted(set(heights), reverse=True))

    def test_refusals_say_why(self):
        source = self.folded()
        for line, reason in {
            "-o a.folded --theme light": "--theme applies only",
            "-o a.png --picture table --icicle": "--icicle does not apply",
            "-o a.png --rows 3": "--rows does not apply",
            "-o a.png --picture table --sort count": "to sort by",
            "-o a.png --picture table --width 200": "width of at least",
            "-o a.png --picture histogram": "signature",
            "-o a.png --picture scatter": "both inference and run time",
            "-o a.pdf --width 20000": "lower the width",
        }.items():
            with self.subTest(line):
                self.assertIn(reason, self.cli("export", source, *line.split(), status=2).stderr)
                self.assertEqual(list(self.folder.iterdir()), [source])

    def test_failed_write_keeps_the_old_file(self):
        for name in "a.png", "a.svg", "a.pdf":
            with self.subTest(name):
                path = self.folded("old", name)
                self.cli("export", INFERENCE, "-o", name, status=1, preexec_fn=limit_file_size)
                self.assertEqual(list(self.folder.iterdir()), [path])
                self.assertEqual(path.read_text(), "old")
                path.unlink()
