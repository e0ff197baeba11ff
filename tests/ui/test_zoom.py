"""The way back from a zoom, and the path from the root."""

import stacks
from window import WindowTest

WHOLE = [0, 1000]
LOAD = [0, 600]
SAVE = [600, 900]
BUTTON_BACK, BUTTON_FORWARD = 8, 9


class History(WindowTest):
    def setUp(self):
        super().setUp()
        self.window = self.open_stacks(stacks.SMALL)
        self.window.activate("focus-graph")
        self.window.press("Up", "Up", "Return")
        self.window.wait(zoom=LOAD)
        self.window.press("Escape", "Right", "Return")
        self.window.wait(zoom=SAVE)

    def retrace(self, back, forward):
        for step, zoom in [(back, WHOLE), (back, LOAD), (forward, WHOLE), (forward, SAVE)]:
            step()
            self.window.wait(zoom=zoom)

    def test_keys(self):
        self.retrace(lambda: self.window.press("alt+Left"), lambda: self.window.press("alt+Right"))

    def test_buttons_in_the_header(self):
        self.retrace(lambda: self.window.click(self.window.point("zoom_back_button")),
                     lambda: self.window.click(self.window.point("zoom_forward_button")))

    def test_side_buttons_of_the_mouse(self):
        point = self.window.point("graph")
        self.retrace(lambda: self.window.click(point, BUTTON_BACK),
                     lambda: self.window.click(point, BUTTON_FORWARD))

    def test_steps_of_the_wheel_are_one_zoom(self):
        self.window.scroll(self.window.point("graph"), 4, hold="ctrl")
        self.window.wait(lambda state: state.zoom[1] - state.zoom[0] < 110)
        self.window.press("alt+Left")
        self.window.wait(zoom=SAVE, zoom_path="Whole Graph › main › save")

    def test_a_new_zoom_ends_the_way_forward(self):
        self.window.press("alt+Left", "Left", "Return", "alt+Right", "Up")
        self.window.wait(lambda state: state.selected not in ("load", "save"), zoom=LOAD)

    def test_a_change_of_view_keeps_the_frame_and_leads_back_to_the_whole(self):
        self.window.activate_with("transform", '("ignore", "^load$")')
        self.window.wait(zoom=[0, 300], zoom_path="Whole Graph › main › save", selected="save")
        self.window.press("alt+Left")
        self.window.wait(zoom=[0, 400])


class Path(WindowTest):
    def test_it_shows_only_while_zoomed_and_leads_outwards(self):
        window = self.open_stacks("main;load;parse 3\nmain;load 3\nmain;save 4\n")
        # With the details open from the start, only the path could move a box.
        window.activate("focus-graph")
        window.press("Up")
        window.wait(selected="main", zoom_path="")
        window.await_layout()
        point = window.hover("parse", 0.1)
        window.double_click(point)
        window.wait(zoom=[0, 3], zoom_path="Whole Graph › main › load › parse")
        window.leave_graph()
        window.move(point)
        window.wait(hovered="parse")

        window.click(window.point("zoom-path-caller"))
        window.wait(zoom=[0, 6], zoom_path="Whole Graph › main › load", selected="parse")
        window.click(window.point("zoom-path-whole"))
        window.wait(zoom=[0, 10], zoom_path="")

    def test_a_long_one_leaves_out_its_start(self):
        names = [f"step_number_{index}" for index in range(30)]
        window = self.open_stacks(";".join(names) + " 6\nother 4\n")
        window.activate("focus-graph")
        window.press(*["Up"] * len(names), "Return")
        shown = window.wait(lambda state: state.zoom_path.endswith(names[-1])).zoom_path
        whole, omitted, *frames = shown.split(" › ")
        self.assertEqual([omitted, *frames], ["…", *names[-len(frames):]])

        window.click(window.point("zoom-path-omitted"))
        window.wait(lambda state: state.zoom_path.endswith(names[-len(frames) - 1]))


class Arrows(WindowTest):
    def test_they_select_a_thin_frame_without_zooming(self):
        window = self.open_stacks("main;wide 99999\nmain;thin 1\n")
        window.activate("focus-graph")
        window.press("Up", "Up", "Right")
        window.wait(selected="thin", zoom=[0, 100000])
