"""The plot of run time and inference time."""

import json

import stacks
from desktop import poll
from window import WindowTest

# A name, then milliseconds of run time and of each specialization's inference.
METHODS = [("solve", 900, [10]), ("show", 0, [4] * 25), ("dot", 20, []), ("step", 2, [3])]


def recording(methods):
    calls = [(method, time, 0) for method, (_, _, times) in enumerate(methods) for time in times]
    runs = [(method, 0, time) for method, (_, time, _) in enumerate(methods) if time]
    owners, inference, run = zip(*calls, *runs)
    rows = list(range(len(owners)))
    return json.dumps({
        "flameglass": 1,
        "traits": ["inference"],
        "metrics": [{"name": "time", "unit": "nanoseconds", "counts_calls": True},
                    {"name": "sampled-time", "unit": "nanoseconds"}],
        "strings": ["", *(name for name, _, _ in methods),
                    *(f"{methods[owner][0]}(::Val{{{row}}})" for row, owner in enumerate(owners))],
        "functions": {"name": list(range(1, len(methods) + 1))},
        "methods": {"function": list(range(len(methods)))},
        "specializations": {"method": owners, "name": [1 + len(methods) + row for row in rows],
                            "has_signature": [1] * len(rows)},
        "frames": {"specialization": rows},
        "stacks": {"parent": [-1] * len(rows), "frame": rows,
                   "calls": [1] * len(calls) + [0] * len(runs)},
        "samples": {"stack": rows,
                    "weights": [[ms * 10**6 for ms in times] for times in (inference, run)]},
    }, separators=(",", ":"))


def is_in_a_dot(screen, x, y):
    """Text and the grid are grey or thin, while a dot is a patch of one colour."""
    color = screen.pixel(x, y)
    return (max(color) - min(color) > 40
            and all(screen.pixel(x + dx, y + dy) == color for dx in (-1, 1) for dy in (-1, 1)))


class Scatter(WindowTest):
    def open_plot(self):
        """Return the window, and a point on the dot of `show`."""
        window = self.launch(self.write("both.flameglass", recording(METHODS)),
                             env={"ADW_DEBUG_COLOR_SCHEME": "prefer-light"})
        window.wait(page="profile")
        window.activate("panel", "scatter")
        left, top, width, height = map(round, window.bounds("scatter"))

        # It alone has much inference and no run time, which puts it at the top left.
        def find_dot():
            screen = self.desktop.screenshot()
            return next(((x, y) for y in range(top, top + height // 2)
                         for x in range(left, left + width // 2)
                         if is_in_a_dot(screen, x, y)), None)

        return window, poll(find_dot, what="the dot")

    def test_a_search_leaves_the_dots_that_match(self):
        window, dot = self.open_plot()
        window.press("ctrl+f")
        window.type("solve")
        window.wait(method_rows=1)
        window.click(window.point("scatter", 0.5, 0.02))
        for key in "Up", "Up":
            window.press(key)
            window.wait(selected="solve")
        left, top, width, height = map(round, window.bounds("scatter"))
        screen = self.desktop.screenshot()
        self.assertFalse(any(is_in_a_dot(screen, dot[0] + dx, y) for dx in range(4)
                             for y in range(top, top + height // 2)))

    def test_hover_shows_a_card_and_selects_nothing(self):
        window, (x, y) = self.open_plot()

        def beside():
            screen = self.desktop.screenshot()
            return [screen.pixel(x + 40 + step, y + 20 + step) for step in range(60)]

        bare = beside()
        window.move((x, y))
        poll(beside, lambda pixels: pixels != bare, "the card")
        window.wait(selected=None)
        window.move((0, 0))
        poll(beside, lambda pixels: pixels == bare, "the card to go")

    def test_a_click_selects_and_a_double_click_reveals(self):
        window, dot = self.open_plot()
        window.click(dot)
        whole = window.wait(selected="show", highlights=25).zoom
        window.click(window.point("scatter", down=0.3))
        window.wait(selected=None)
        window.double_click(dot)
        window.wait(lambda state: state.zoom != whole, selected="show")

    def test_arrow_keys_step_along_each_axis(self):
        window, dot = self.open_plot()
        window.click(dot)
        window.wait(selected="show")
        for key, name in [("Right", "step"), ("Right", "dot"), ("Right", "solve"), ("Up", "show"),
                          ("Down", "solve"), ("Down", "step"), ("Left", "show")]:
            window.press(key)
            window.wait(selected=name)

    def test_a_method_that_only_ran_is_revealed_among_the_samples(self):
        window, dot = self.open_plot()
        window.click(dot)
        window.wait(selected="show", total=113_000_000)
        window.press("Right", "Right", "Return")
        window.wait(lambda state: round(state.zoom[1] - state.zoom[0], -6) == 20_000_000,
                    selected="dot", total=922_000_000)

    def test_the_page_goes_with_its_file(self):
        window, _ = self.open_plot()
        self.write("both.flameglass", stacks.SMALL)
        window.wait(panel="methods")
