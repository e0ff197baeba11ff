from recording import save_invalidations
from window import WindowTest


class Invalidations(WindowTest):
    def setUp(self):
        super().setUp()
        self.window = self.open(save_invalidations(self.home / "demo.flameglass"))
        self.window.activate("panel", "invalidations")
        self.window.wait(cause=">", victim=None)

    def test_a_cause_lights_up_its_frames(self):
        self.window.click(self.window.row_point("causes", 0))
        self.window.wait(selected="show", highlights=3)
        self.window.click(self.window.row_point("causes", 1))
        self.window.wait(cause="<", selected="clamp", highlights=1)

    def test_a_search_finds_a_cause_by_its_victim(self):
        self.window.wait(cause_rows=2)
        self.window.press("ctrl+f")
        self.window.type("clamp")
        self.window.wait(cause_rows=1)

    def test_a_victim_lights_up_what_fell_through_it(self):
        self.window.click(self.window.row_point("victims", 2))
        self.window.wait(victim="show", selected="show", highlights=1)

    def test_a_frame_leads_to_its_victim(self):
        self.window.select("fresh", 0.7)
        self.window.wait(cause=">", victim="pad")

    def test_left_closes_a_row(self):
        self.window.click(self.window.row_point("victims", 1))
        self.window.wait(victim="pad")
        self.window.press("Left")
        self.window.press("Down")
        self.window.wait(victim="idle")

    def test_it_does_not_make_a_small_window_grow(self):
        self.window.resize(800, 500)
        self.window.wait(lambda state: "sidebar" not in state.widgets)
        self.window.activate("sidebar")
        self.window.click(self.window.row_point("causes", 0))
        self.window.wait(selected="show")
        self.assertEqual(self.window.bounds("FlgWindow")[2:], [800, 500])
