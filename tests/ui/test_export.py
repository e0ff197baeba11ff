"""The export dialog, by keyboard alone."""

import os
import shlex
import subprocess

import stacks
from desktop import poll
from picture import png_size
from support import BUILD_DIR, EXAMPLE, SOURCE_DIR, require
from window import WindowTest

SUFFIXES = [".png", ".svg", ".pdf", ".html", ".md", ".flameglass", ".folded", ".pb.gz",
            ".speedscope.json"]


class Export(WindowTest):
    def dialogs(self):
        return self.desktop.visible_windows("--name", "^Export$")

    def open_dialog(self, window):
        window.press("ctrl+e")
        window.focus_dialog("Export")

    def save(self, window, name, key="Return"):
        path = self.home / name
        window.press(key)
        window.choose_file("^Export As", path)
        poll(lambda: not self.dialogs(), what="the dialog to close")
        return path

    def await_clipboard(self, start, target="UTF8_STRING"):
        return poll(lambda: self.desktop.read_selection("clipboard", target),
                    lambda data: data.startswith(start), "the clipboard")

    def copy(self, window, key, start, target="UTF8_STRING"):
        require("xclip")
        subprocess.run(["xclip", "-selection", "clipboard"], input=b"stale", env=self.desktop.env,
                       stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
        self.await_clipboard(b"stale")
        window.press("ctrl+shift+" + key)
        return self.await_clipboard(start, target)

    def check_command(self, window, name):
        """Save from the open dialog, and run its command. Return that."""
        command = self.copy(window, "l", b"flameglass-cli export").decode()
        saved = self.save(window, name, "alt+s")
        folder = self.home / f"command for {name}"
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
        self.assertEqual(len(shlex.split(command)), 9, "an option departs from the defaults")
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
        window.press("alt+u")
        window.type("<b>&")
        self.choose(window, "p", 1)
        command = self.check_command(window, "zoomed.png")
        for option in "--base", "--zoom", "--highlight", "--title", "--subtitle":
            self.assertIn(option, command)

    def choose(self, window, mnemonic, steps):
        """Pick the choice of a combo row that lies some steps after the first."""
        window.press("alt+" + mnemonic)
        window.wait(menu=True)
        window.press("Home", *["Down"] * steps, "Return")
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

    def test_every_format_is_offered_and_its_command_writes_the_same(self):
        window = self.launch(EXAMPLE, "--hide", "getproperty")
        window.wait(page="profile")
        window.activate("zoom-in")
        for steps, suffix in enumerate(SUFFIXES[3:], 3):
            with self.subTest(suffix):
                self.open_dialog(window)
                self.choose(window, "f", steps)
                command = self.check_command(window, "out" + suffix)
                self.assertTrue(command.endswith(suffix), command)
                self.assertEqual("--hide" in command, suffix != ".flameglass", command)

    def test_the_view_in_the_format_that_holds_everything(self):
        window = self.open(EXAMPLE)
        self.open_dialog(window)
        self.choose(window, "f", SUFFIXES.index(".flameglass"))
        self.choose(window, "n", 1)
        self.assertIn("-o weather-view.flameglass", self.check_command(window, "view.flameglass"))

    def test_a_comparison_starts_as_before_and_after(self):
        window = self.open_stacks(stacks.SMALL)
        window.activate("compare-with", self.write("old.folded", "main;save 70\n"))
        window.wait(base="old.folded")
        self.open_dialog(window)
        self.choose(window, "k", 3)  # it has only two
        command = self.check_command(window, "both.png")
        for words in "--picture before-after", "--sort total":
            self.assertIn(words, command)
        self.assertNotIn("--title", command)

    def test_the_phases_and_the_findings_as_markdown(self):
        window = self.open(SOURCE_DIR / "data/examples/weather.flameglass")
        window.wait(lambda state: state.first_finding)
        for steps, picture in (1, "phases"), (2, "findings"):
            self.open_dialog(window)
            self.choose(window, "f", SUFFIXES.index(".md"))
            self.choose(window, "p", steps)
            self.assertIn(f"--picture {picture} -o", self.check_command(window, picture + ".md"))

    def add_callout(self, window):
        """Take the first offer. The focus goes to the new note."""
        window.press("alt+i")
        window.press("Tab", "Return")
        window.wait()

    def callouts(self, command):
        words = shlex.split(command)
        return [word for before, word in zip(words, words[1:]) if before == "--callout"]

    def test_callouts_on_selections_are_kept_edited_and_removed(self):
        window = self.open_stacks("main;a;x=y 50\nmain;b;x=y 30\nmain;c 20\n")
        window.select("x=y", 0.65)
        self.open_dialog(window)
        self.add_callout(window)
        window.type("it's = slow")
        narrow, = self.callouts(self.check_command(window, "one.png"))
        self.assertRegex(narrow, r"^@nth=2:.*=it's = slow$")

        window.select("c", 0.9)
        self.open_dialog(window)
        self.add_callout(window)
        first, _ = self.callouts(self.check_command(window, "two.png"))
        self.assertEqual(first, narrow)

        self.open_dialog(window)
        self.add_callout(window)
        window.press("Tab", "space")
        self.check_command(window, "again.png")
        self.assertTrue((self.home / "again.png").read_bytes()
                        == (self.home / "two.png").read_bytes())

    def test_a_finding_becomes_a_callout(self):
        window = self.open(EXAMPLE)
        # That one is about run time, which this graph does not show.
        window.wait(lambda state: "frost_hours" in (state.first_finding or ""))
        self.open_dialog(window)
        self.add_callout(window)
        callout, = self.callouts(self.check_command(window, "finding.png"))
        self.assertRegex(callout, r"^\^daily_means.*=Weather.jl:47 dispatches at run time")

    def test_the_toast_opens_the_file_and_its_folder(self):
        applications = self.home / "share/applications"
        applications.mkdir(parents=True)
        opener = self.write("opener", f'#!/bin/sh\nprintf %s "$1" > "{self.home}/opened"\n')
        opener.chmod(0o755)
        (applications / "opener.desktop").write_text(
            f"[Desktop Entry]\nType=Application\nName=Opener\nExec={opener} %f\n")
        (applications / "mimeapps.list").write_text(
            "[Default Applications]\nimage/png=opener.desktop\ninode/directory=opener.desktop\n")
        window = self.launch(self.write("stacks.folded", stacks.SMALL),
                             env={"XDG_DATA_HOME": str(self.home / "share")})
        window.excuse_warning("portal")  # newer GTK looks for one
        window.wait(page="profile")
        opened = self.write("opened", "")
        window.activate("export-to", picture := self.home / "a <b>.png")
        poll(lambda: (window.point("launch_button"), window.await_layout(),
                      window.point("launch_button")),
             lambda points: points[0] == points[2], "the toast to slide in")
        window.click(window.point("launch_button"))
        poll(opened.read_text, lambda text: text == str(picture), "the viewer")

        # GTK 4.8 opens the folder. Newer GTK asks for the file manager's service, which is absent.
        window.click(window.point("files_button"))
        window.wait(lambda state: opened.read_text() == str(self.home)
                    or "FileManager1" in (state.error or ""))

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
