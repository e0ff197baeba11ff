"""Recent files, a window for each file, what is remembered, and the dialogs."""

import configparser
import re
from collections import defaultdict
from pathlib import Path

import stacks
from desktop import poll
from picture import is_light
from support import APP_ID, BUILD_DIR, EXAMPLE, require, run
from window import PROGRAM, WindowTest

SETTINGS_GROUP = APP_ID.replace(".", "/")
RELEASED = Path(__file__).with_name("released-0.1")


class DesktopTest(WindowTest):
    """Settings outlive the program here, in a file of the home folder."""

    def start(self, *arguments):
        return self.launch(*arguments, env={"GSETTINGS_BACKEND": "keyfile"})

    def store_settings(self, text):
        (self.home / ".config/glib-2.0/settings").mkdir(parents=True, exist_ok=True)
        self.write(".config/glib-2.0/settings/keyfile", text)

    def wait_for_setting(self, key, value):
        def read():
            settings = configparser.ConfigParser(interpolation=None)
            settings.read(self.home / ".config/glib-2.0/settings/keyfile")
            return settings.get(SETTINGS_GROUP, key, fallback=None)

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

    def start_with_list(self, text):
        (self.home / ".local/share").mkdir(parents=True)
        self.write(".local/share/recently-used.xbel", text.replace("/HOME", str(self.home)))
        self.write("noted.folded", stacks.SMALL)
        return self.start()

    def test_a_file_that_release_0_1_noted_is_listed(self):
        window = self.start_with_list((RELEASED / "recently-used.xbel").read_text())
        window.bounds("recent_rows")
        window.press("Return")
        window.wait(page="profile", file=str(self.home / "noted.folded"))

    def test_a_file_that_only_the_file_chooser_noted_is_not(self):
        text = re.sub(r"(?s)<bookmark:groups>.*</bookmark:groups>", "",
                      (RELEASED / "recently-used.xbel").read_text())
        window = self.start_with_list(text)
        window.await_layout()
        self.assertNotIn("recent_files", window.wait(page="empty").widgets)

    def test_the_page_fits_a_small_window(self):
        self.visit("long" * 30 + ".folded")
        window = self.start()
        window.resize(683, 500)
        self.assertLessEqual(window.bounds("pages")[2], 683)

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
        window.press("Up")
        window.wait(selected="main")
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


class StoredSettings(DesktopTest):
    def read_settings(self):
        """Return the values as the program gets them: defaults in place of what is invalid."""
        require("gsettings")
        env = self.desktop.env | {"HOME": str(self.home), "GSETTINGS_BACKEND": "keyfile"}
        lines = run("gsettings", "list-recursively", APP_ID, env=env).splitlines()
        return dict(line.replace("uint32 ", "").split(" ", 2)[1:] for line in lines)

    def test_those_of_release_0_1_hold(self):
        text = (RELEASED / "settings.ini").read_text()
        self.store_settings(text)
        stored = dict(re.findall(r"(?m)^([\w-]+)=(.*)", text))
        self.assertIn("color", stored)
        self.assertLessEqual(stored.items(), self.read_settings().items())

        window = self.start(EXAMPLE)
        self.assertFalse({"sidebar", "details"} & set(window.wait(page="profile").widgets))
        self.assertEqual(window.bounds("FlgWindow")[2:], [1000, 640])

    def test_invalid_values_give_way_to_the_defaults(self):
        defaults = self.read_settings()
        words = [key for key, value in defaults.items() if value[0] == "'" and key != "editor"]
        sizes = [key for key, value in defaults.items() if value.isdigit()]
        self.assertIn("color", words)
        self.store_settings("\n".join([f"[{SETTINGS_GROUP}]", *(f"{key}='zz'" for key in words),
                                       *(f"{key}=-5" for key in sizes)]))
        self.assertEqual(self.read_settings(), defaults)
        self.start(EXAMPLE).wait(page="profile")

    def test_every_way_to_color_is_stored(self):
        window = self.start(EXAMPLE)
        window.wait(page="profile")
        for color in "module", "file", "function", "flags", "self", "difference", "auto":
            window.activate("color", color)
            self.wait_for_setting("color", f"'{color}'")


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
        poll(lambda: is_light(self.desktop.screenshot().pixel(*point)), what="a light page")
        window.press("ctrl+comma")
        window.focus_dialog("Preferences")
        window.press("alt+c", "End", "Return")
        self.wait_for_setting("color-scheme", "'force-dark'")
        poll(lambda: not is_light(self.desktop.screenshot().pixel(*point)), what="a dark page")

    def test_without_reloading_a_changed_file_stays_as_it_was(self):
        self.store_settings(f"[{SETTINGS_GROUP}]\nreload-on-change=false\n")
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


class ListOfKeys(WindowTest):
    # Second keys for the same thing.
    UNLISTED = {"equal", "KP_Add", "KP_Subtract", "KP_Enter", "Back", "Forward"}

    def test_it_has_every_key_that_is_bound(self):
        env = self.desktop.env | {"HOME": str(self.home), "ASAN_OPTIONS": "detect_leaks=0"}
        keys = defaultdict(set)
        for dialog in "export", "shortcuts":
            output = run(BUILD_DIR / "tests/ui/list-keys", EXAMPLE, dialog, env=env)
            for kind, key in map(str.split, output.splitlines()):
                keys[kind].add(key)

        bound = keys["widget"] | (keys["window"] - keys["any-window"])
        # One each of the application, the graph and the export dialog.
        self.assertLessEqual({"<Control>o", "Page_Up", "<Shift><Control>t"}, bound)
        self.assertEqual(bound - keys["listed"], self.UNLISTED)
        self.assertNotIn("blank", keys)


class Warnings(WindowTest):
    def test_a_warning_fails_a_test_unless_it_is_excused(self):
        (self.home / ".config/gtk-4.0").mkdir(parents=True)
        self.write(".config/gtk-4.0/gtk.css", "window { no-such-property: 1; }")
        with self.assertRaisesRegex(AssertionError, "no-such-property"):
            self.launch().close()
        window = self.launch()
        window.excuse_warning("no-such-property")
        window.close()
