from recording import save_demo, save_edited_demo
from support import EXAMPLE
from window import WindowTest


class Inference(WindowTest):
    def setUp(self):
        super().setUp()
        self.window = self.open(save_demo(self.home / "demo.flameglass"))

    def click_row(self, table, index=0):
        self.window.click(self.window.row_point(table, index))

    def test_choosing_a_method_shows_the_varying_argument(self):
        self.window.activate("panel", "specializations")
        self.click_row("specializations")
        self.window.wait(selected="draw", signatures=4, varying=2)

    def test_a_search_explains_all_that_it_matches(self):
        self.window.activate("panel", "specializations")
        self.window.press("ctrl+f")
        self.window.type("::Circle")
        self.window.wait(signatures=2)
        self.click_row("signatures")
        self.window.wait(selected="area", highlights=1, signatures=2)

    def test_a_trigger_and_its_flames_select_each_other(self):
        self.window.activate("panel", "triggers")
        self.click_row("view", 1)
        self.window.wait(trigger="demo.jl:7 in loop", selected="draw", highlights=3)
        self.window.select("draw", 0.9)
        self.window.wait(trigger="demo.jl:9 in loop")


class Compared(WindowTest):
    def setUp(self):
        super().setUp()
        self.window = self.launch(save_edited_demo(self.home / "edited.flameglass"),
                                  "--base", save_demo(self.home / "demo.flameglass"))
        self.window.wait(page="profile")

    def test_a_trigger_that_is_gone_says_what_it_cost(self):
        self.window.activate("panel", "triggers")
        self.window.click(self.window.row_point("view", 1))
        self.window.wait(trigger="demo.jl:8 in loop", selected="draw")
        self.window.click(self.window.row_point("view", 0))
        self.window.wait(lambda state: "from 1 to 0" in state.trigger_detail,
                         trigger="demo.jl:9 in loop", selected=None)


class SmallWindow(WindowTest):
    def test_no_panel_makes_it_grow(self):
        window = self.open(EXAMPLE)
        window.resize(800, 500)
        window.wait(lambda state: "sidebar" not in state.widgets)
        window.activate("sidebar")
        window.activate("open-file", self.home / "absent.folded")
        window.press("ctrl+f")
        window.type("get")
        window.wait(lambda state: state.matches and state.error)
        for panel in "specializations", "triggers", "scatter", "methods":
            window.activate("panel", panel)
            window.bounds(panel)
            self.assertEqual(window.bounds("FlgWindow")[2:], [800, 500], panel)

    def test_the_panes_start_inside_it(self):
        settings = self.home / ".config/glib-2.0/settings/keyfile"
        settings.parent.mkdir(parents=True)
        settings.write_text("[org/flameglass/Flameglass]\nwindow-width=800\nwindow-height=500\n"
                            "details-height=20\nsidebar-width=20\n")
        window = self.launch(EXAMPLE, env={"GSETTINGS_BACKEND": "keyfile"})
        window.wait(page="profile")
        window.press("Up", "F9")
        for pane in "details", "sidebar":
            x, y, width, height = window.bounds(pane)
            self.assertLessEqual(x + width, 800, pane)
            self.assertLessEqual(y + height, 500, pane)
