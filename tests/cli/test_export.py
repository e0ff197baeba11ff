import gzip
import json
import resource
import signal
import struct

from program import INFERENCE, STACKS, ProgramTest


def size(png):
    return struct.unpack(">II", png[16:24])


class Export(ProgramTest):
    def draw(self, *options, output="graph.png"):
        self.assertEqual(self.cli("export", INFERENCE, "-o", output, *options).stdout, "")
        png = (self.folder / output).read_bytes()
        self.assertEqual(png[:8], b"\x89PNG\r\n\x1a\n")
        return png

    def test_width_and_scale(self):
        width, height = size(self.draw("--width", "640", "--scale", "1"))
        self.assertEqual(width, 640)
        self.assertEqual(size(self.draw("--width", "640", "--scale", "2")), (1280, 2 * height))

    def test_options_change_the_picture(self):
        plain = self.draw()
        self.assertEqual(self.draw(), plain)
        for options in ["--theme", "dark"], ["--title", "Café <b>"], ["--raw"], ["--hide", "do"]:
            with self.subTest(options):
                self.assertNotEqual(self.draw(*options), plain)

    def test_format_from_suffix_or_option(self):
        self.assertEqual(self.draw(output="GRAPH.PNG"), self.draw("--to", "png", output="graph"))

    def test_wrong_usage_writes_nothing(self):
        for options in ([], ["-o", "a.bmp"], ["-o", "a.png", "--to", "bmp"],
                        ["-o", "a.png", "--width", "0"], ["-o", "a.png", "--theme", "blue"]):
            with self.subTest(options):
                self.cli("export", INFERENCE, *options, status=2)
                self.assertEqual(list(self.folder.iterdir()), [])

    def test_input_is_never_replaced(self):
        path = self.folded()
        (self.folder / "link.png").symlink_to(path)
        self.cli("export", path, "-o", "link.png", status=2)
        self.assertEqual(path.read_text(), STACKS)

    def test_failure_keeps_the_old_picture(self):
        old = self.draw()
        self.cli("export", "missing", "-o", "graph.png", status=1)
        self.assertEqual((self.folder / "graph.png").read_bytes(), old)

    def test_unwritable_output_is_named(self):
        self.assertRegex(self.cli("export", INFERENCE, "-o", "no/a.png", status=1).stderr,
                         "no/a.png.: No such file or directory")


def limit_file_size():
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))


class Save(ProgramTest):
    def save(self, output, *options):
        self.cli("export", INFERENCE, "-o", output, *options)
        return (self.folder / output).read_bytes()

    def test_reports_stay_the_same(self):
        self.save("a.flameglass")
        for options in [], ["--raw"], ["--group", "method"]:
            with self.subTest(options):
                self.assertEqual(self.report("top", "a.flameglass", "-n", "0", *options),
                                 self.report("top", INFERENCE, "-n", "0", *options))

    def test_same_bytes_by_suffix_or_option(self):
        plain = self.save("a.flameglass")
        self.assertTrue(plain.startswith(b'{"flameglass":1'))
        self.assertEqual(json.loads(plain)["metrics"][0]["unit"], "nanoseconds")
        self.assertEqual(self.save("b", "--to", "flameglass", "--raw"), plain)
        self.assertEqual(gzip.decompress(self.save("C.FLAMEGLASS.GZ")), plain)

    def test_failed_write_keeps_the_old_file(self):
        for name in "a.flameglass", "a.flameglass.gz":
            with self.subTest(name):
                path = self.folded("old", name)
                done = self.cli("export", INFERENCE, "-o", name, status=1,
                                preexec_fn=limit_file_size)
                self.assertIn(name, done.stderr)
                self.assertEqual(list(self.folder.iterdir()), [path])
                self.assertEqual(path.read_text(), "old")
                path.unlink()

    def test_private_file_stays_private(self):
        path = self.folded("old", "a.flameglass")
        path.chmod(0o600)
        self.save(path.name)
        self.assertEqual(path.stat().st_mode & 0o777, 0o600)
