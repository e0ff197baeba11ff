"""Drives the real window with the pointer, the keys and its actions, and reads back its state."""

import ast
import copy
import json
import re
import signal
import subprocess
import unittest
from itertools import count, groupby
from types import SimpleNamespace

from desktop import TIMEOUT, Desktop, poll, stop
from support import APP_ID, BUILD_DIR, run, scratch_dir

PROGRAM = BUILD_DIR / "src/ui/flameglass"
APP_PATH = "/" + APP_ID.replace(".", "/")
WINDOW_PATH = APP_PATH + "/window/1"
LEFT_BUTTON, RIGHT_BUTTON, WHEEL_UP, WHEEL_DOWN = 1, 3, 4, 5
RUN_NUMBERS = count(1)

# Under half a row of the graph, so that a scan ends well inside the row it looks for.
SCAN_STEP = 7

# Smoothed text has many shades in each line of pixels, unlike a rule, a bar or a selection.
TEXT_SHADES = 10
MIN_TEXT_HEIGHT = 4

# GTK 4.8's file chooser says this of the arrows of its path bar, if it is drawn before a worker
# thread has looked up the folder.
PATH_BAR_WARNING = r"Trying to snapshot GtkButton \S+ without a current allocation"


class Window:
    """One run of the program. Points are (x, y) in the window."""

    def __init__(self, desktop, home, arguments, program, env):
        self.desktop = desktop
        self._log = home / f"flameglass-{next(RUN_NUMBERS)}.log"
        self._id = None
        self._path = WINDOW_PATH
        self._is_closed = False
        self._excused_warnings = set()

        # GTK and its libraries keep memory to the end; the other tests look for our own leaks.
        asan_options = desktop.env.get("ASAN_OPTIONS", "") + ":detect_leaks=0"
        env = desktop.env | {"HOME": str(home), "ASAN_OPTIONS": asan_options,
                             "G_DEBUG": "fatal-criticals"} | env
        # Away from the window: GTK 4.8 warns if a tooltip is up while a new window settles.
        desktop.xdotool("mousemove", 9999, 9999)
        with self._log.open("w") as log:
            self._process = subprocess.Popen([program, *arguments], cwd=home, env=env,
                                             stdout=log, stderr=log)

    def wait_until_shown(self):
        self._id = poll(self._own_windows, what="the window")[0]
        self.focus()

    def close(self):
        """Quit as a user would. A warning or a crash at any time before fails the test."""
        if self._is_closed:
            return
        self._is_closed = True
        try:
            self._check_alive()
            # The program may be gone before it can reply; its exit status says how it went.
            subprocess.run(self._command(APP_PATH, "Activate", "quit", "[]", "{}"),
                           env=self.desktop.env, capture_output=True)
            self.await_exit()
        finally:
            stop(self._process)

    def await_exit(self):
        if self._process.wait(TIMEOUT) != 0:
            self._check_alive()
        self._is_closed = True
        for warning in re.findall(r".*WARNING \*\*.*", self._log.read_text()):
            if not any(re.search(pattern, warning) for pattern in self._excused_warnings):
                raise AssertionError(f"flameglass warned:\n{self._log.read_text()}")

    def excuse_warning(self, pattern):
        """Only for what GTK says of its own faults, or of this bare desktop."""
        self._excused_warnings.add(pattern)

    def _check_alive(self):
        if (status := self._process.poll()) is not None:
            raise AssertionError(f"flameglass ended with status {status}:\n{self._log.read_text()}")

    def _own_windows(self):
        self._check_alive()
        return self.desktop.visible_windows("--all", "--pid", str(self._process.pid))

    def count_windows(self):
        found = run("gdbus", "introspect", "--session", f"--dest={APP_ID}",
                    f"--object-path={APP_PATH}/window", env=self.desktop.env)
        return len(re.findall(r"node \d+ ", found))

    def sibling(self, number):
        """Return a later window of the same run, for its actions and state."""
        other = copy.copy(self)
        other._path = f"{APP_PATH}/window/{number}"
        return other

    def resize(self, width, height):
        before = self.bounds("pages")
        self.desktop.xdotool("windowsize", "--sync", self._id, width, height)
        self.wait(lambda state: state.widgets["pages"] != before)

    # Actions and state

    @staticmethod
    def _command(path, method, *arguments):
        return ["gdbus", "call", "--session", f"--timeout={TIMEOUT}", f"--dest={APP_ID}",
                f"--object-path={path}", f"--method=org.gtk.Actions.{method}", *arguments]

    def _call(self, method, *arguments):
        self._check_alive()
        return run(*self._command(self._path, method, *arguments), env=self.desktop.env)

    def activate(self, action, text=None):
        parameter = "" if text is None else f"<{json.dumps(str(text), ensure_ascii=False)}>"
        self._call("Activate", action, f"[{parameter}]", "{}")

    def activate_with(self, action, variant):
        """The parameter is in GVariant's text form."""
        self._call("Activate", action, f"[<{variant}>]", "{}")

    def state(self):
        """Return the window's `state` action, with its keys as attributes."""
        self.activate("refresh-state")
        # GVariant quotes a string as Python does.
        quoted = re.search(r"\[<(.*)>\]", self._call("Describe", "state"))[1]
        return SimpleNamespace(**json.loads(ast.literal_eval(quoted)))

    def wait(self, condition=None, **expected):
        """Return the state, once no work is pending, it has these values and condition holds."""
        expected = {"busy": False} | expected

        def accept(state):
            try:
                return (all(getattr(state, key) == value for key, value in expected.items())
                        and (condition is None or condition(state)))
            except AttributeError:  # a panel adds its keys once it has been shown
                return False

        return poll(self.state, accept, f"{expected}{' and a condition' if condition else ''}")

    # Keys

    def focus(self):
        self.desktop.xdotool("windowfocus", "--sync", self._id)

    def focus_dialog(self, title):
        """Some dialogs have a window of their own, and with older libadwaita all do."""
        if self.wait(dialog=title).dialog_is_window:
            found = poll(lambda: self.desktop.visible_windows("--name", f"^{title}$"), what=title)
            self.desktop.xdotool("windowfocus", "--sync", found[0])
        self.await_layout()

    def await_layout(self):
        before = self.state().frames_drawn
        self.activate("request-frame")
        poll(self.state, lambda state: state.frames_drawn != before, "a frame")

    def press(self, *keys):
        # GTK finds the next widget by where they lie, which a new one knows only after a frame.
        if keys[0].endswith("Tab"):
            self.await_layout()
        self.desktop.xdotool("key", *keys)

    def press_ahead(self, *keys):
        """Press keys while the program stands still, so that it gets them with no frame between."""
        self._process.send_signal(signal.SIGSTOP)
        try:
            self.desktop.xdotool("key", *keys)
        finally:
            self._process.send_signal(signal.SIGCONT)

    def type(self, text):
        self.desktop.xdotool("type", "--", text)

    def choose_file(self, title, path):
        """Put a path into the file chooser whose title matches, once it is there."""
        def dialogs():
            self._check_alive()
            return self.desktop.visible_windows("--name", title)

        def read_entry():
            self.press("ctrl+a")
            return self.desktop.read_selection("primary").decode()

        def confirm():
            # The chooser ignores Enter until it has looked at the folder.
            self.press("Return")
            return not dialogs()

        self.excuse_warning(PATH_BAR_WARNING)
        self.desktop.xdotool("windowfocus", "--sync", poll(dialogs, what=f"a dialog {title}")[0])
        # Typing would race with the chooser's completion.
        self.press("ctrl+l", "ctrl+a")
        self.desktop.paste(str(path))
        # GTK inserts the text some time after it has taken it.
        poll(read_entry, lambda text: text == str(path), "the path in the file chooser")
        poll(confirm, what="the file chooser to close")
        self.focus()

    # The pointer

    def bounds(self, widget):
        """Return x, y, width and height of a widget that the state names, once it is laid out."""
        return self.wait(lambda state: state.widgets.get(widget, [0] * 4)[2] > 0).widgets[widget]

    def point(self, widget, across=0.5, down=0.5):
        x, y, width, height = self.bounds(widget)
        return round(x + across * width), round(y + down * height)

    def row_point(self, table, index=0):
        """Return a point on a row of a table, found from the lines of text on the screen."""
        left, top, width, height = map(round, self.bounds(table))

        def find_lines():
            screen = self.desktop.screenshot()

            def has_text(y):
                return len({screen.pixel(x, y) for x in range(left, left + width)}) >= TEXT_SHADES

            bands = (list(ys) for is_text, ys in groupby(range(top, top + height), has_text)
                     if is_text)
            return [band[len(band) // 2] for band in bands if len(band) >= MIN_TEXT_HEIGHT]

        self.await_layout()
        # The first line has the titles of the columns.
        lines = poll(find_lines, lambda lines: len(lines) > index + 1, f"row {index} of {table}")
        return round(left + 0.8 * width), lines[index + 1]

    def _pointer(self, point, *words, hold=None):
        words = ("mousemove", "--window", self._id, *point, *words)
        self.desktop.xdotool(*(("keydown", hold, *words, "keyup", hold) if hold else words))

    def move(self, point):
        # GTK holds a motion back until its next frame, unless another event follows it.
        self._pointer(point, "key", "--delay", 0, "Shift_L")

    def click(self, point, button=LEFT_BUTTON):
        self._pointer(point, "mousedown", button, "mouseup", button)

    def double_click(self, point):
        self._pointer(point, *("mousedown", LEFT_BUTTON, "mouseup", LEFT_BUTTON) * 2)

    def scroll(self, point, steps, hold=None):
        """Turn the wheel up, or down for negative steps."""
        button = WHEEL_UP if steps > 0 else WHEEL_DOWN
        self._pointer(point, "click", "--repeat", abs(steps), "--delay", 1, button, hold=hold)

    def drag(self, start, end, hold=None):
        middle = [(a + b) // 2 for a, b in zip(start, end)]
        self._pointer(start, "mousedown", LEFT_BUTTON,
                      "mousemove", "--window", self._id, *middle,
                      "mousemove", "--window", self._id, *end,
                      "mouseup", LEFT_BUTTON, hold=hold)

    def leave_graph(self):
        self.move((0, 0))
        return self.wait(hovered=None)

    def hover(self, name, across):
        """Move up the graph, at a fraction of its width, to the frame. Return where that is."""
        self.await_layout()  # a pane that has just closed gives up its room only then
        x, y, width, height = self.bounds("graph")
        self.leave_graph()
        seen = set()
        for row in range(round(y + height) - SCAN_STEP, round(y), -SCAN_STEP):
            point = round(x + across * width), row
            self.move(point)
            seen.add(self.state().hovered)
            if name in seen:
                return point
        raise AssertionError(f"no frame {name} at {across:.0%} of the graph, only {seen}")

    def select(self, name, across):
        self.click(self.hover(name, across))
        return self.wait(selected=name)


class WindowTest(unittest.TestCase):
    """Gives each class a desktop, and each test a home folder and windows of its own."""

    @classmethod
    def setUpClass(cls):
        cls.desktop = Desktop(cls.addClassCleanup)

    def setUp(self):
        self.home = scratch_dir(self.addCleanup)

    def write(self, name, text):
        path = self.home / name
        path.write_text(text, encoding="utf-8")
        return path

    def launch(self, *arguments, program=PROGRAM, env=None):
        window = Window(self.desktop, self.home, arguments, program, env or {})
        self.addCleanup(window.close)
        self.addCleanup(self.keep_screenshot)
        window.wait_until_shown()
        return window

    def open(self, path):
        window = self.launch(path)
        window.wait(page="profile")
        return window

    def open_stacks(self, stacks):
        return self.open(self.write("stacks.folded", stacks))

    def keep_screenshot(self):
        """Save the screen as the test left it, which is the first thing to see when it fails."""
        folder = BUILD_DIR / "tests/ui/screenshots"
        folder.mkdir(parents=True, exist_ok=True)
        self.desktop.screenshot().save(folder / f"{self.id()}.png")
