"""The export dialog, by keyboard alone."""

import os
import subprocess

import stacks
from desktop import TIMEOUT, poll
from picture import png_size
from support import BUILD_DIR, EXAMPLE, require
from window import WindowTest


class Export(WindowTest):
    def dialogs(self):
        return self.desktop.visible_windows("--name", "^Export Image")

    def open_dialog(self, window):
        window.press("ctrl+e")
        window.focus_dialog("Export Image")

    def save(self, window, name):
        path = self.home / name
        window.press("Return")
        window.choose_file("^Save Image", path)
        poll(lambda: not self.dialogs(), what="the dialog to close")
        return path

    def copy(self, window, key, start, target="UTF8_STRING"):
        require("xclip")
        window.press("ctrl+shift+" + key)
        return poll(lambda: subprocess.run(["xclip", "-o", "-selection", "clipboard", "-t", target],
                                           env=self.desktop.env, capture_output=True,
                                           timeout=TIMEOUT).stdout,
                    lambda data: data.startswith(start), "the clipboard")

    def check_command(self, window, name):
        """Save from the open dialog, and run its command. Return that."""
        command = self.copy(window, "l", b"flameglass-cli export").decode()
        saved = self.save(window, name)
        folder = self.home / "command"
        folder.mkdir()
        env = self.desktop.env | {"HOME": str(self.home),
                                  "PATH": f"{BUILD_DIR / 'src/cli'}:{os.environ['PATH']}"}
        subprocess.run(["sh", "-c", command], cwd=folder, env=env, check=True, capture_output=True)
        written, = folder.iterdir()
        self.assertTrue(written.read_bytes() == saved.read_bytes(), command)
        return command

    def test_a_fresh_profile_becomes_a_blog_picture(self):
        window = self.open(EXAMPLE)
        copied = self.copy(window, "c", b"\x89PNG", "image/png")
        self.open_dialog(window)
        self.assertIn(b"896 ms of inference", self.copy(window, "t", b"Flame graph"))
        command = self.check_command(window, "blog.png")
        self.assertTrue(command.endswith(" --width 800 --scale 2 -o weather.png"), command)
        self.assertNotIn("--gaps", command)
        self.assertEqual(png_size(self.home / "blog.png")[0], 1600)
        self.assertTrue(copied == (self.home / "blog.png").read_bytes())

    def test_the_command_has_base_zoom_search_and_title(self):
        window = self.open(self.write("it's $HOME.folded", stacks.SMALL))
        window.activate("compare-with", self.write("old run.folded", "main;save 70\n"))
        window.wait(base="old run.folded")
        window.activate("zoom-in")
        window.wait(lambda state: state.zoom[1] - state.zoom[0] == 500)
        window.press("ctrl+f")
        window.type("save")
        window.wait(matches=1)
        self.open_dialog(window)
        window.press("alt+t", "ctrl+a")
        window.type("-a `b` 'c'")
        command = self.check_command(window, "zoomed.png")
        for option in "--base", "--zoom", "--highlight", "--title":
            self.assertIn(option, command)

    def choose(self, window, mnemonic, steps):
        """Move a drop-down on by some steps."""
        window.press("alt+" + mnemonic)
        window.wait(menu=True)
        window.press(*["Down"] * steps, "Return")
        window.wait(menu=False)

    def test_the_command_of_a_histogram_under_a_view(self):
        window = self.launch(EXAMPLE, "--hide", "getproperty", "--group", "method")
        window.wait(page="profile")
        window.press("ctrl+f")
        window.type("print_details")
        window.wait(lambda state: state.matches == 25)
        self.open_dialog(window)
        self.choose(window, "p", 2)
        self.choose(window, "f", 2)
        window.press("alt+t")
        command = self.check_command(window, "details.pdf")
        for words in "--group method --hide getproperty --picture histogram", "print_details":
            self.assertIn(words, command)

    def test_the_command_of_two_columns(self):
        window = self.open_stacks("main;a 1 5\nmain;b 4 2\n")
        self.open_dialog(window)
        self.assertNotIn("--base", self.check_command(window, "columns.png"))

    def test_choices_are_remembered_and_the_suffix_picks_the_format(self):
        window = self.open_stacks(stacks.SMALL)
        self.open_dialog(window)
        window.press("alt+a", "ctrl+a", "1")
        self.assertIn('width="800px"', self.save(window, "first.svg").read_text())
        self.open_dialog(window)
        self.assertEqual(png_size(self.save(window, "second.png"))[0], 800)

    def test_the_table_as_markdown(self):
        window = self.open_stacks("main;a|b*c 3\nmain 1\n")
        self.assertEqual(self.copy(window, "m", b"| Name").decode().splitlines()[2:],
                         [r"| a\|b\*c | 3 | 75.0% | 3 | 75.0% |",
                          "| main | 1 | 25.0% | 4 | 100% |"])

    def test_escape_closes(self):
        window = self.open_stacks(stacks.SMALL)
        self.open_dialog(window)
        window.press("Escape")
        poll(lambda: not self.dialogs(), what="the dialog to close")

    def test_the_profile_is_never_replaced(self):
        window = self.open_stacks(stacks.SMALL)
        window.activate("export-to", self.home / "stacks.folded")
        window.wait(lambda state: "would replace" in (state.error or ""))
        self.assertEqual((self.home / "stacks.folded").read_text(), stacks.SMALL)
