"""Opening and exporting files."""

import os
import subprocess

import stacks
from desktop import poll, stop
from picture import png_size
from support import BUILD_DIR, EXAMPLE
from window import LEFT_BUTTON, WindowTest


class Opening(WindowTest):
    def test_without_a_file_the_page_is_empty_until_one_is_opened(self):
        window = self.launch()
        window.wait(page="empty", file=None, error=None)
        window.activate("open-file", self.write("small.folded", stacks.SMALL))
        window.wait(page="profile", nodes=5, total=1000)

    def test_a_relative_path_with_odd_characters(self):
        name = "a <b> & 'c' é.folded"
        self.write(name, stacks.SMALL)
        self.assertIn(name, self.open(name).wait(total=1000).file)

    def test_a_missing_file_on_the_command_line(self):
        state = self.launch("absent.folded").wait(lambda state: state.error, page="empty")
        self.assertIn("absent.folded", state.error)

    def test_a_bad_file_leaves_the_open_one(self):
        window = self.open_stacks(stacks.SMALL)
        before = window.select("save", 0.8)
        bad_files = {
            "empty.folded": b"",
            "cut-off.flameglass": EXAMPLE.read_bytes()[:5000],
            "<b>noise & more.jlprof": bytes(range(256)),
        }
        for name, contents in bad_files.items():
            (self.home / name).write_bytes(contents)
            window.activate("open-file", self.home / name)
            window.wait(lambda state: name in (state.error or ""),
                        page="profile", file=before.file, total=1000, selected="save")

    def test_the_newest_request_wins(self):
        window = self.launch()
        window.activate("open-file", self.write("large.folded", stacks.wide(200_000)))
        window.activate("open-file", self.write("small.folded", stacks.SMALL))
        window.wait(page="profile", total=1000, error=None)

    def test_ctrl_o_opens_the_file_chooser(self):
        path = self.write("chosen.folded", stacks.SMALL)
        window = self.launch()
        window.press("ctrl+o")
        window.choose_file("^Open", path)
        window.wait(page="profile", total=1000)

    def test_a_dropped_file_replaces_the_open_one(self):
        window = self.open_stacks("main 1\n")
        source = subprocess.Popen(
            [BUILD_DIR / "tests/ui/drag-source", self.write("dropped é.folded", stacks.SMALL)],
            env=self.desktop.env)
        self.addCleanup(stop, source)
        handle = poll(lambda: self.desktop.visible_windows("--name", "^Drag source$"))[0]

        def drop():
            # Neither program tells when it has seen a motion, so an early drop is tried again.
            self.desktop.xdotool("mousemove", "--window", handle, 50, 50, "mousedown", LEFT_BUTTON)
            for step in range(60, 400, 10):
                window.move((step, step))
            self.desktop.xdotool("mouseup", LEFT_BUTTON)
            return window.wait()

        state = poll(drop, lambda state: state.total == 1000, "the dropped file")
        self.assertIn("dropped é.folded", state.file)
        self.assertEqual(window.count_windows(), 1)

    def test_loading_can_be_cancelled(self):
        slow = self.home / "slow.folded"
        os.mkfifo(slow)
        with os.fdopen(os.open(slow, os.O_RDWR), "w") as pipe:
            window = self.launch(slow)
            left, top, width, height = window.wait(
                lambda state: state.widgets.get("cancel_button", [0] * 4)[2] > 0,
                busy=True).widgets["cancel_button"]
            window.click((round(left + width / 2), round(top + height / 2)))
            poll(window.state, lambda state: state.page == "empty", "the start page")
            pipe.write(stacks.SMALL)
        window.wait(page="empty", file=None, error=None)


class Exporting(WindowTest):
    def setUp(self):
        super().setUp()
        self.window = self.open_stacks(stacks.SMALL)

    def export(self, name):
        path = self.home / name
        self.window.activate("export-to", path)
        poll(path.exists, what=name)
        return path

    def test_the_image_shows_the_current_view(self):
        whole = self.export("whole.png")
        self.assertGreaterEqual(png_size(whole)[0], self.window.bounds("graph")[2])
        self.assertEqual(self.export("again.png").read_bytes(), whole.read_bytes())

        self.window.double_click(self.window.hover("save", 0.8))
        self.window.wait(zoom=[600, 900])
        self.assertNotEqual(self.export("zoomed.png").read_bytes(), whole.read_bytes())

    def test_a_failure_names_the_file(self):
        self.window.activate("export-to", self.home / "no-such-folder/graph.png")
        self.assertIn("graph.png", self.window.wait(lambda state: state.error).error)
