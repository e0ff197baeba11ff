import struct

from program import INFERENCE, ProgramTest


class Thumbnail(ProgramTest):
    def draw(self, path, *options):
        self.assertEqual(self.cli("thumbnail", path, "-o", "small", *options).stdout, "")
        return (self.folder / "small").read_bytes()

    def test_it_is_a_square_of_the_asked_size(self):
        for size in 16, 100, 512:
            png = self.draw(INFERENCE, "--size", str(size))
            self.assertEqual(struct.unpack(">4x4s8xII", png[:24]), (b"\r\n\x1a\n", size, size))

    def test_gaps_are_closed(self):
        plain = self.draw(INFERENCE)
        self.assertEqual(plain, self.draw(INFERENCE, "--gaps", "hide"))
        self.assertNotEqual(plain, self.draw(INFERENCE, "--gaps", "show"))

    def test_it_shows_the_shape_but_no_figures(self):
        plain = self.draw(self.folded("a;b 1\na 1\n"))
        self.assertEqual(plain, self.draw(self.folded("a;b 50\na 50\n", "other.folded")))
        self.assertNotEqual(plain, self.draw(self.folded("a;b 3\na 1\n")))

    def test_a_view_with_nothing_left_is_blank(self):
        path = self.folded()
        self.assertLess(len(self.draw(path, "--ignore", "main")), len(self.draw(path)))

    def test_a_failure_writes_nothing(self):
        path = self.folded()
        for arguments, status, word in [
            ([path, "-o", "small", "--size", "0"], 2, "--size"),
            ([path, "-o", "small", "--size", "99999"], 2, "99999"),
            ([path], 2, "-o"),
            ([path, "-o", path], 2, "replace the input"),
            (["absent", "-o", "small"], 1, "absent"),
        ]:
            with self.subTest(arguments):
                self.assertIn(word, self.cli("thumbnail", *arguments, status=status).stderr)
                self.assertEqual(list(self.folder.iterdir()), [path])
