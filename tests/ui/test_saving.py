"""Writes run to their end. A small pipe whose reader waits stands in for a slow disk."""

import fcntl
import os
import select

from desktop import poll
from support import run
from window import WINDOW_PATH, WindowTest

STACKS = "main;solve 60\nmain;parse 40\n"


class Saving(WindowTest):
    def start_slow_save(self):
        window = self.open_stacks(STACKS)
        os.mkfifo(path := self.home / "slow.svg")
        pipe = self.enterContext(open(os.open(path, os.O_RDONLY | os.O_NONBLOCK), encoding="utf-8"))
        os.set_blocking(pipe.fileno(), True)
        fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, 4096)
        window.activate("export-to", path)
        window.wait(lambda state: "saving_label" in state.widgets, busy=True)
        return window, pipe

    def ask_to_close(self, window, key):
        """Return once the label has grown to say that the window is about to close."""
        def width(state):
            return state.widgets["saving_label"][2]

        before = width(window.wait(width, busy=True))
        window.press(key)
        window.wait(lambda state: width(state) > before, busy=True)

    def check_closing_waits(self, key):
        window, pipe = self.start_slow_save()
        window.press("ctrl+s")
        window.choose_file("Save Profile", self.home / "kept.folded")
        self.ask_to_close(window, key)
        self.assertIn("</svg>", pipe.read())
        window.await_exit()
        self.assertCountEqual((self.home / "kept.folded").read_text().splitlines(),
                              STACKS.splitlines())
        self.assertEqual(list(self.home.glob(".flameglass-*")), [])

    def test_closing_waits_for_every_write(self):
        self.check_closing_waits("ctrl+w")

    def test_quitting_waits_for_every_write(self):
        self.check_closing_waits("ctrl+q")

    def test_a_failure_keeps_the_window_open(self):
        window, pipe = self.start_slow_save()
        window.activate("export-to", self.home / "absent/lost.png")
        self.ask_to_close(window, "ctrl+w")
        pipe.read()
        state = window.wait(lambda state: "lost.png" in (state.error or ""), total=100)
        self.assertNotIn("saving_label", state.widgets)

    def test_a_pipe_without_a_reader_holds_nothing_up(self):
        window = self.open_stacks(STACKS)
        os.mkfifo(pipe := self.home / "unread.svg")
        window.activate("export-to", pipe)
        window.wait(lambda state: "no program is reading" in (state.error or ""))
        window.activate("export-to", picture := self.home / "kept.svg")
        window.wait(error=None)
        self.assertIn("</svg>", picture.read_text())
        self.assertTrue(pipe.is_fifo())

    def test_a_reader_that_leaves_fails_the_write(self):
        window, pipe = self.start_slow_save()
        poll(lambda: select.select([pipe], [], [], 0)[0])
        pipe.close()
        window.wait(lambda state: "Broken pipe" in (state.error or ""), total=100)

    def test_a_picture_outlives_its_dialog(self):
        window, pipe = self.start_slow_save()
        window.press("ctrl+e")
        poll(window.state, lambda state: state.dialog == "Export")
        dialog, = poll(lambda: self.desktop.visible_windows("--name", "^Export$"))
        self.desktop.xdotool("windowfocus", "--sync", dialog)
        window.press("alt+s")
        window.choose_file("^Export As", picture := self.home / "kept.png")
        self.desktop.xdotool("windowfocus", "--sync", dialog)
        window.press("Escape")
        window.wait(busy=True, dialog=None)
        pipe.read()
        window.wait(error=None)
        self.assertTrue(picture.read_bytes().startswith(b"\x89PNG"))

    def test_a_failure_stays_until_the_next_attempt(self):
        window = self.open_stacks(STACKS)
        window.activate("export-to", self.home / "absent/lost.png")
        error = window.wait(lambda state: "Cannot write" in (state.error or "")).error
        self.write("stacks.folded", "main 7\n")
        self.assertEqual(window.wait(total=7).error, error)
        window.activate("export-to", self.home / "kept.png")
        window.wait(error=None)

    def test_the_actions_for_tests_are_published_only_on_request(self):
        window = self.launch(env={"FLAMEGLASS_PUBLISH_STATE": ""})
        actions = run(*window._command(WINDOW_PATH, "List"), env=self.desktop.env)
        self.assertIn("'save'", actions)
        for name in "state", "refresh-state", "open-file", "compare-with", "export-to":
            self.assertNotIn(f"'{name}'", actions)
