"""The window in German, with a decimal comma."""

from german import german_env
from picture import png_size
from test_threads import recording
from window import WindowTest


class DecimalComma(WindowTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.german = german_env(cls.addClassCleanup)

    def open(self, path):
        window = self.launch(path, env=self.german)
        window.wait(page="profile")
        return window

    def test_numbers_are_local_on_screen_and_unchanged_in_a_file(self):
        window = self.open_stacks("main;work 1234.5\n")
        self.assertRegex(window.wait().subtitle, r"1\.234,5.*, 2 Frames$")
        window.activate("save-view")
        window.choose_file("^Ansicht speichern", self.home / "view.folded")
        window.wait(lambda _: (self.home / "view.folded").exists())
        self.assertEqual((self.home / "view.folded").read_text(), "main;work 1234.5\n")

    def test_the_scale_is_typed_with_a_comma(self):
        window = self.open_stacks("main;work 1\n")
        window.press("ctrl+e")
        window.focus_dialog(window.wait(lambda state: state.dialog).dialog)
        window.press("alt+o", "ctrl+a")
        window.type("1,5")
        window.press("Return")
        window.choose_file("^Export.* (As|als|unter)", self.home / "graph.png")
        window.wait(lambda _: (self.home / "graph.png").exists())
        self.assertEqual(png_size(self.home / "graph.png")[0], 1200)

    def test_a_range_keeps_its_points(self):
        window = self.open(self.write("threads.flameglass", recording()))
        window.drag(*(window.point("timeline", time / 99, 0.3) for time in (24.5, 49.5)))
        self.assertRegex(window.wait(total=50).range, r"^24\.\d+ms:49\.\d+ms$")
        window.press("Escape")
        window.wait(range=None)
        window.press("Right")
        window.wait(range="0ms:9.9ms", total=10)
