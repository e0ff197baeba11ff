"""The flame graph under the pointer and the keys."""

import stacks
from desktop import poll
from picture import is_light
from support import EXAMPLE
from window import SCAN_STEP, WindowTest

WHOLE = [0, 1000]

# More than the window has room for.
MOST_ROWS = 50


def span(state):
    return state.zoom[1] - state.zoom[0]


def rows_are_drawn(state):
    return state.labels_formatted > 0


class Labels(WindowTest):
    def test_loading_formats_no_more_than_the_rows(self):
        window = self.open(EXAMPLE)
        window.activate("group", "specialization")
        state = window.wait(rows_are_drawn)
        self.assertGreater(state.nodes, 20 * MOST_ROWS)
        self.assertLessEqual(state.labels_formatted, MOST_ROWS)

    def test_one_hover_formats_one_label(self):
        window = self.open_stacks(stacks.wide(5000))
        window.activate("group", "specialization")
        before = window.wait(rows_are_drawn).labels_formatted
        self.assertLessEqual(before, MOST_ROWS)

        window.hover("main", 0.5)
        self.assertEqual(window.state().labels_formatted, before + 1)
        window.hover("main", 0.2)
        self.assertEqual(window.state().labels_formatted, before + 1)


class Pointer(WindowTest):
    def setUp(self):
        super().setUp()
        self.window = self.open_stacks(stacks.SMALL)

    def zoom_to_load(self):
        self.window.double_click(self.window.hover("load", 0.5))
        self.window.wait(lambda state: self.is_near(state.zoom, [0, 600]))

    @staticmethod
    def is_near(zoom, expected):
        """A pixel is a little over one unit, and the graph has a margin."""
        return all(abs(got - wanted) <= 20 for got, wanted in zip(zoom, expected))

    def test_hover_names_the_frame_and_selects_nothing(self):
        for name, across in [("parse_number", 0.2), ("write_number", 0.7), ("main", 0.95)]:
            self.window.hover(name, across)
            self.assertIsNone(self.window.wait(hovered=name).selected)

    def test_nothing_is_hovered_above_the_flames(self):
        self.window.hover("main", 0.95)
        self.window.move(self.window.point("graph", 0.95, 0.2))
        self.window.wait(hovered=None)

    def test_click_selects_without_zooming(self):
        self.assertEqual(self.window.select("save", 0.8).zoom, WHOLE)

    def test_double_click_zooms_to_the_frame(self):
        self.window.double_click(self.window.hover("save", 0.8))
        self.window.wait(zoom=[600, 900])
        self.window.hover("write_number", 0.1)

    def test_ctrl_wheel_zooms_at_the_pointer(self):
        point = self.window.point("graph", 0.25)
        self.window.scroll(point, 3, hold="ctrl")
        state = self.window.wait(lambda state: span(state) < 900)
        self.assertAlmostEqual(state.zoom[0] + 0.25 * span(state), 250, delta=10)

        self.window.scroll(point, -10, hold="ctrl")
        self.window.wait(zoom=WHOLE)

    def test_drag_pans(self):
        self.zoom_to_load()
        self.window.drag(self.window.point("graph", 0.75), self.window.point("graph", 0.25))
        state = self.window.wait(lambda state: self.is_near(state.zoom, [300, 900]))
        self.assertAlmostEqual(span(state), 600, delta=1)

    def test_drag_stops_at_the_end_of_the_profile(self):
        self.zoom_to_load()
        self.window.drag(self.window.point("graph", 0.95), self.window.point("graph", 0.05))
        self.window.wait(lambda state: [round(end) for end in state.zoom] == [400, 1000])

    def test_ctrl_drag_zooms_to_the_band(self):
        self.window.drag(self.window.point("graph", 0.3), self.window.point("graph", 0.7), "ctrl")
        self.window.wait(lambda state: self.is_near(state.zoom, [300, 700]))

    def test_escape_resets_the_zoom(self):
        self.zoom_to_load()
        self.window.press("Escape")
        self.window.wait(zoom=WHOLE)


class Keys(WindowTest):
    def test_arrows_walk_the_tree(self):
        window = self.open_stacks(stacks.SMALL)
        window.select("main", 0.5)
        for key, name in [("Up", "load"), ("Right", "save"), ("Up", "write_number"),
                          ("Down", "save"), ("Left", "load"), ("Down", "main")]:
            window.press(key)
            window.wait(selected=name)

    def test_a_deep_tree_scrolls(self):
        window = self.open_stacks("main;" + "step;" * 200 + "last 10\n")
        point = window.hover("main", 0.5)
        window.scroll(point, 5)
        window.wait(hovered="step", zoom=[0, 10])


class Themes(WindowTest):
    def wait_for_background(self, scheme, accept):
        window = self.launch(self.write("small.folded", stacks.SMALL),
                             env={"ADW_DEBUG_COLOR_SCHEME": scheme})
        x, y = window.hover("main", 0.95)
        sky = window.point("graph", 0.95, 0.2)
        # The scan may have stopped on the thin line under the frame.
        flame = [(x, y - rise) for rise in range(SCAN_STEP)]
        window.leave_graph()
        # With no window manager, the window lies at the corner of the screen.
        poll(self.desktop.screenshot, what=f"flames on a {scheme} background",
             accept=lambda screen: (accept(screen.pixel(*sky))
                                    and any(screen.pixel(*point) != screen.pixel(*sky)
                                            for point in flame)))

    def test_light(self):
        self.wait_for_background("prefer-light", is_light)

    def test_dark(self):
        self.wait_for_background("prefer-dark", lambda color: not is_light(color))
