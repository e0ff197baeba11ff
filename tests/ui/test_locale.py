"""The window in German, with a decimal comma."""

from german import german_env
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

    def test_a_range_keeps_its_points(self):
        window = self.open(self.write("threads.flameglass", recording()))
        window.drag(*(window.point("timeline", time / 99, 0.3) for time in (24.5, 49.5)))
        self.assertRegex(window.wait(total=50).range, r"^24\.\d+ms:49\.\d+ms$")
        window.press("Escape")
        window.wait(range=None)
        window.press("Right")
        window.wait(range="0ms:9.9ms", total=10)
