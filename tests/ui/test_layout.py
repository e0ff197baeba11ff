"""How the window shares its room, and that each control takes a click on its middle."""

import json

import stacks
from recording import save_latency
from support import EXAMPLE
from window import WindowTest

TILE = 683, 700


def graph_share(state):
    (*_, width, height), (*_, whole_width, whole_height) = (
        state.widgets[name] for name in ("graph", "FlgWindow"))
    return width * height / (whole_width * whole_height)


def shows(name):
    return lambda state: state.widgets.get(name, [0] * 4)[2] > 0


def hides(name):
    return lambda state: name not in state.widgets


class LayoutTest(WindowTest):
    def open_wait(self):
        """Open a recording that has the most above the graph: phases and a finding."""
        window = self.launch(save_latency(self.home / "wait.flameglass"), "--mine", "Shop|price")
        for bar in "phases", "finding_bar", "sidebar":
            window.bounds(bar)
        return window

    def open_details(self, window):
        window.press("alt+0", "Up")
        window.bounds("details")
        window.await_layout()
        return window.wait()


class Room(LayoutTest):
    def check_shares(self, window):
        window.bounds("finding_bar")
        window.await_layout()
        self.assertGreaterEqual(graph_share(window.wait(hides("details"))), 0.55)
        self.assertGreaterEqual(graph_share(self.open_details(window)), 0.4)

    def test_the_graph_has_most_of_the_example(self):
        self.check_shares(self.open(EXAMPLE))

    def test_the_graph_has_most_of_a_wait(self):
        self.check_shares(self.open_wait())

    def test_details_follow_the_selection(self):
        window = self.open_stacks(stacks.SMALL)
        window.select("save", 0.8)
        window.click(window.point("close_details_button"))
        window.wait(hides("details"), selected="save")
        window.select("parse_number", 0.2)
        window.wait(shows("details"))
        window.press("Escape")
        window.wait(hides("details"), selected=None)

    def test_details_keep_their_height(self):
        window = self.open_stacks(stacks.SMALL)
        _, y, _, height = self.open_details(window).widgets["details"]
        window.drag((400, round(y) - 2), (400, round(y) - 52))
        chosen = window.wait(
            lambda state: state.widgets["details"][3] > height + 45).widgets["details"][3]
        for key in "alt+6", "alt+7", "alt+5":
            window.press(key)
            window.await_layout()
            self.assertEqual(window.bounds("details")[3], chosen, key)
        window.press("alt+0", "Escape")
        window.wait(hides("details"))
        self.assertEqual(self.open_details(window).widgets["details"][3], chosen)

    def test_the_panels_give_way_to_a_tile(self):
        window = self.open_wait()
        whole, sidebar = window.bounds("FlgWindow")[2:], window.bounds("sidebar")
        window.resize(*TILE)
        tiled = window.wait(hides("sidebar"))
        self.assertEqual(tuple(tiled.widgets["FlgWindow"][2:]), TILE)
        self.assertGreaterEqual(graph_share(tiled), 0.55)
        self.assertNotIn("history_buttons", tiled.widgets)

        window.click(window.point("sidebar_button"))
        window.bounds("sidebar")
        for name, (x, _, width, _) in self.open_details(window).widgets.items():
            self.assertLessEqual(x + width, TILE[0] + 2 * tiled.widgets["FlgWindow"][0], name)
        self.assertEqual(tuple(window.bounds("FlgWindow")[2:]), TILE)

        window.resize(*map(round, whole))
        window.wait(lambda state: state.widgets.get("sidebar") == sidebar)
        window.bounds("history_buttons")

    def test_a_lone_panel_is_shown_without_its_tab(self):
        events = [{"type": kind, "frame": 0, "at": at} for at, kind in enumerate("OC")]
        window = self.open(self.write("call.speedscope.json", json.dumps({
            "shared": {"frames": [{"name": "work"}]},
            "profiles": [{"type": "evented", "unit": "none", "events": events}]})))
        window.row_point("methods")
        window.wait(hides("panel_tabs"), method_rows=1)

    def test_a_column_widens_for_a_long_count(self):
        window = self.open(self.write("counts.folded", "main;parse 4191000222333\nmain;save 7\n"))
        window.row_point("methods")
        window.wait(method_rows=3, cuts_figure=False)

    def test_a_long_error_gets_more_lines_in_a_tile(self):
        path = self.home / "notes.txt"
        path.write_text("no profile at all")
        window = self.launch(path)
        self.assertIn("Choose another file", window.wait(lambda state: state.error).error)
        wide = window.bounds("notices")[3]
        window.resize(*TILE)
        window.wait(lambda state: state.widgets["notices"][3] > wide)


class Controls(LayoutTest):
    def test_tabs(self):
        window = self.open(EXAMPLE)
        self.open_details(window)
        for page in "findings", "specializations", "triggers", "scatter", "methods":
            window.click(window.point(page + "_tab"))
            window.wait(panel=page)
        for page, down in ("calls", 0.5), ("frame", 0.5), ("calls", 0.1):
            window.click(window.point(page + "_tab", down=down))
            window.wait(detail=page)

    def test_views(self):
        window = self.open(EXAMPLE)
        for button, order, is_inverted in [("weight", "weight", False),
                                           ("inverted", "weight", True), ("time", "time", False)]:
            window.click(window.point(button + "_button"))
            window.wait(lambda state: ("--invert" in state.view) == is_inverted, order=order)

    def test_menus(self):
        window = self.open(EXAMPLE)
        for name in "open_menu", "main_menu", "metric", "group", "tidy", "appearance":
            window.click(window.point(name + "_button"))
            window.wait(menu=True)
            window.press("Escape")
            window.wait(menu=False)

    def test_the_header(self):
        window = self.open_stacks(stacks.SMALL)
        window.click(window.point("sidebar_button"))
        window.wait(hides("sidebar"))
        window.click(window.point("search_button"))
        window.wait(shows("entry"))
        window.click(window.point("export_button"))
        window.wait(dialog="Export")

    def test_the_start_page_and_help(self):
        window = self.launch()
        window.click(window.point("example_button"))
        window.wait(page="profile", chips=[])
        window.activate("metric", "time")
        window.wait(chips=["Time outside inference hidden"])
        window.press("F1")
        window.wait(dialog="Help")
