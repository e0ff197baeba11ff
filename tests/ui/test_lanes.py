"""The lanes of a timeline."""

import json

from test_threads import recording
from window import WindowTest

MS = 10**6
ARROW = 18


def call(name, tid, start, length):
    return {"ph": "X", "name": name, "pid": 1, "tid": tid, "ts": start * 1000,
            "dur": length * 1000}


CALLS = [call("read", 1, 500, 300), call("load", 2, 0, 1000), call("parse", 2, 100, 200)]


def levels(state):
    return [(line["name"], line["levels"]) for line in state.lane_lines]


class Lanes(WindowTest):
    def open_trace(self, calls=CALLS):
        self.window = self.open(self.write("trace.json", json.dumps(calls)))
        self.window.await_layout()
        return self.window

    def point(self, line, x=None, across=None):
        """Return a point on a line's first row: x pixels into the graph, or along the axis."""
        state = self.window.wait(lambda state: state.lane_lines)
        left, top, _, _ = state.widgets["graph"]
        if x is None:
            x = state.axis_left + across * state.axis_width
        return round(left + x), round(top + state.lane_lines[line]["y"])

    def wait_for(self, *expected):
        self.window.wait(lambda state: levels(state) == list(expected))

    def test_boxes_lie_on_one_clock(self):
        window = self.open_trace()
        self.wait_for(("Thread 2", 2), ("Thread 1", 1))
        self.assertNotIn("timeline", window.wait(extent=1000 * MS).widgets)
        window.move(self.point(1, across=0.6))
        window.wait(hovered="read")
        window.move(self.point(1, across=0.4))
        window.wait(hovered=None)
        window.double_click(self.point(1, across=0.6))
        window.wait(selected="read", zoom=[500 * MS, 800 * MS])

    def test_a_zoom_moves_no_lane(self):
        window = self.open_trace()
        before = self.point(0, ARROW)
        window.activate("zoom-in")
        window.bounds("minimap")
        window.await_layout()
        self.assertEqual(self.point(0, ARROW), before)

    def test_the_arrow_folds_and_the_name_picks(self):
        window = self.open_trace()
        window.click(self.point(0, ARROW))
        self.wait_for(("Thread 2", 0), ("Thread 1", 1))
        window.click(self.point(1, 3 * ARROW))
        window.wait(threads="1", total=300 * MS, origin=500 * MS)
        window.click(self.point(0, 3 * ARROW))
        window.wait(threads=None, total=1300 * MS)

    def test_keys(self):
        window = self.open_trace()
        window.activate("focus-graph")
        window.press("Down", "Down")
        window.wait(selected="parse")
        window.press("ctrl+Down", "space")
        window.wait(selected="read")
        self.wait_for(("Thread 2", 2), ("Thread 1", 0))
        window.press("shift+Return")
        window.wait(threads="1")

    def test_a_drag_along_the_axis_picks_a_range(self):
        window = self.open_trace()
        y = round(window.bounds("graph")[1]) + 14
        window.drag((self.point(0, across=0.6)[0], y), (self.point(0, across=0.9)[0], y))
        state = window.wait(lambda state: state.range and "timeline" in state.widgets)
        self.assertAlmostEqual(state.origin, 600 * MS, delta=5 * MS)
        self.assertAlmostEqual(state.extent, 300 * MS, delta=5 * MS)

    def test_a_search_reaches_a_gathered_lane(self):
        window = self.open_trace([call("rare" if tid == 7 else "work", tid, 0, tid)
                                  for tid in range(1, 1001)])
        lines = window.wait(lambda state: state.lane_lines).lane_lines
        self.assertEqual((lines[0]["name"], lines[-1]["count"]), ("Thread 1000", 976))
        window.activate("find")
        window.type("rare")
        window.wait(matches=1)
        window.press("Return")
        window.wait(lambda state: state.selected == "rare" and ("Thread 7", 1) in levels(state))

    def test_tasks_can_be_the_lanes(self):
        window = self.open(self.write("threads.flameglass", recording()))
        window.activate("order", "time")
        window.wait(lambda state: len(state.lane_lines) == 4)
        window.click(window.point("lanes_button"))
        window.wait(lambda state: state.lanes > 0)
        window.press("alt+k")
        window.wait(lambda state: sum(line["count"] for line in state.lane_lines) == 99)
