"""Recent files, a window for each file, what is remembered, and the dialogs."""

import configparser
import re
import unittest

import stacks
from desktop import poll
from support import APP_ID, SOURCE_DIR, run
from window import PROGRAM, WindowTest


class DesktopTest(WindowTest):
    """Settings outlive the program here, in a file of the home folder."""

    def start(self, *arguments):
        return self.launch(*arguments, env={"GSETTINGS_BACKEND": "keyfile"})

    def wait_for_setting(self, key, value):
        def read():
            settings = configparser.ConfigParser(interpolation=None)
            settings.read(self.home / ".config/glib-2.0/settings/keyfile")
            return settings.get(APP_ID.replace(".", "/"), key, fallback=None)

        poll(read, lambda found: found == value, what=f"{key} to be {value}")


class RecentFiles(DesktopTest):
    def visit(self, *names):
        window = self.start()
        for name in names:
            window.activate("open-file", self.write(name, stacks.SMALL))
            window.wait(file=str(self.home / name))
        window.close()

    def test_a_first_start_has_none(self):
        self.assertNotIn("recent_files", self.start().wait(page="empty").widgets)

    def test_the_keys_open_the_one_before_the_newest(self):
        self.visit("a <b> & c.folded", "newest.folded")
        window = self.start()
        window.bounds("recent_rows")
        window.press("Down", "Return")
        window.wait(page="profile", file=str(self.home / "a <b> & c.folded"))

    def test_a_missing_file_is_left_out(self):
        self.visit("kept.folded", "gone.folded")
        (self.home / "gone.folded").unlink()
        window = self.start()
        window.bounds("recent_rows")
        window.press("Return")
        window.wait(page="profile", file=str(self.home / "kept.folded"))

    def test_the_page_fits_a_small_window(self):
        self.visit("long" * 30 + ".folded")
        window = self.start()
        window.resize(800, 500)
        self.assertLessEqual(window.bounds("pages")[2], 800)

    def test_a_file_that_failed_is_not_noted(self):
        self.visit("good.folded")
        window = self.start(self.write("bad.folded", ""))
        window.wait(lambda state: state.error)
        window.close()
        noted = (self.home / ".local/share/recently-used.xbel").read_text()
        self.assertEqual(re.findall(r'href="[^"]*/([^/"]*)"', noted), ["good.folded"])


class WindowForEachFile(DesktopTest):
    def setUp(self):
        super().setUp()
        self.window = self.open_stacks(stacks.SMALL)
        self.other = self.write("other.folded", "main 7\n")

    def run_again(self, *arguments):
        run(PROGRAM, *arguments, env=self.desktop.env | {"HOME": str(self.home)}, cwd=self.home)

    def test_a_second_run_adds_a_window_only_for_a_new_file(self):
        self.window.select("save", 0.8)
        self.run_again("stacks.folded", "other.folded", "./other.folded")
        self.assertEqual(self.window.count_windows(), 2)
        self.window.sibling(2).wait(total=7)
        self.window.wait(total=1000, selected="save")

    def test_options_apply_to_the_open_window(self):
        self.run_again("--focus", "save", "stacks.folded")
        self.window.wait(total=300)
        self.assertEqual(self.window.count_windows(), 1)

    def test_the_open_dialog_leaves_the_profile_in_its_window(self):
        self.window.press("ctrl+o")
        self.window.choose_file("^Open", self.other)
        poll(self.window.count_windows, lambda count: count == 2, what="a second window")
        self.window.sibling(2).wait(total=7)
        self.window.wait(total=1000)


class Remembering(DesktopTest):
    def open_again(self, window=None):
        if window:
            window.close()
        window = self.start(self.write("stacks.folded", stacks.SMALL))
        window.wait(page="profile")
        return window

    def test_sizes(self):
        window = self.open_again()
        window.resize(1000, 640)
        x, y, width, _ = window.bounds("sidebar")
        window.drag((round(x) - 1, round(y) + 200), (round(x) + 59, round(y) + 200))
        window.wait(lambda state: state.widgets["sidebar"][2] < width - 10)
        _, y, _, height = window.bounds("details")
        window.drag((400, round(y) - 1), (400, round(y) - 101))
        before = window.wait(lambda state: state.widgets["details"][3] > height + 90).widgets

        self.open_again(window).wait(lambda state: all(
            state.widgets.get(name) == before[name] for name in ("columns", "sidebar", "details")))

    def test_hidden_panes(self):
        window = self.open_again()
        window.press("F9", "ctrl+F9")
        window.wait(lambda state: not {"sidebar", "details"} & set(state.widgets))
        window = self.open_again(window)
        window.bounds("graph")
        self.assertFalse({"sidebar", "details"} & set(window.state().widgets))


class Dialogs(DesktopTest):
    def test_preferences_reach_the_settings(self):
        window = self.start()
        window.press("ctrl+comma")
        window.focus_dialog("Preferences")
        window.press("alt+h", "alt+r", "alt+e")
        window.type("edit {file}\t/build/<a>\t/srv/a")
        window.press("Return")
        self.wait_for_setting("icicle", "true")
        self.wait_for_setting("reload-on-change", "false")
        self.wait_for_setting("editor", "'edit {file}'")
        self.wait_for_setting("source-paths", "[('/build/<a>', '/srv/a')]")

        window.press("Tab", "Tab", "Return")
        self.wait_for_setting("source-paths", "[]")

    def test_the_dark_scheme_darkens_the_window(self):
        window = self.start()
        point = window.point("pages", 0.02, 0.5)
        poll(lambda: min(self.desktop.screenshot().pixel(*point)) > 200, what="a light page")
        window.press("ctrl+comma")
        window.focus_dialog("Preferences")
        window.press("alt+c", "End", "Return")
        self.wait_for_setting("color-scheme", "'force-dark'")
        poll(lambda: max(self.desktop.screenshot().pixel(*point)) < 80, what="a dark page")

    def test_without_reloading_a_changed_file_stays_as_it_was(self):
        folder = self.home / ".config/glib-2.0/settings"
        folder.mkdir(parents=True)
        (folder / "keyfile").write_text(f"[{APP_ID.replace('.', '/')}]\nreload-on-change=false\n")
        window = self.start(self.write("stacks.folded", stacks.SMALL))
        window.wait(page="profile")
        self.write("stacks.folded", "main 7\n")
        window.select("save", 0.8)
        window.wait(total=1000)
        window.press("F5")
        window.wait(total=7)

    def test_the_list_of_keys_and_about_open_and_close(self):
        window = self.start()
        for show, title in [(lambda: window.press("ctrl+question"), "Keyboard Shortcuts"),
                            (lambda: window.activate("about"), "About")]:
            show()
            window.focus_dialog(title)
            window.press("Escape")
            window.wait(dialog=None)
            window.focus()


class ListOfKeys(unittest.TestCase):
    UI = SOURCE_DIR / "src/ui"
    LIST = (UI / "flg-shortcuts.c").read_text()

    # Second keys for the same thing.
    UNLISTED = {"equal", "KP_Add", "KP_Subtract", "KP_Enter"}

    def test_it_has_every_accelerator_and_no_other_action(self):
        application = (self.UI / "flg-application.c").read_text()
        bound = re.findall(r'{ "(\w+\.[^"]+)", { "', application)
        self.assertIn("win.open", bound)
        self.assertCountEqual(re.findall(r'\), "(\w+\.[^"]+)" }', self.LIST), bound)

    def test_it_has_every_key_that_a_widget_binds(self):
        sources = "".join(path.read_text() for path in self.UI.rglob("*.c"))
        listed = re.findall(r"\w+", " ".join(re.findall(r'NULL, "(.*)" }', self.LIST)))
        bound = set(re.findall(r"GDK_KEY_(\w+)", sources))
        self.assertEqual(bound - set(listed), self.UNLISTED)
