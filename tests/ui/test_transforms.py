from window import RIGHT_BUTTON, WindowTest

STACKS = "main;solve;step 60\nmain;parse;step 30\nmain;parse 10\n"


class Transforms(WindowTest):
    def setUp(self):
        super().setUp()
        self.window = self.open_stacks(STACKS)

    def choose(self, mnemonic):
        self.window.wait(menu=True)
        self.window.press(mnemonic)

    def test_a_frame_gives_a_chip_that_can_be_removed_and_undone(self):
        self.window.click(self.window.hover("parse", 0.8), button=RIGHT_BUTTON)
        self.choose("f")
        self.assertIn("--focus", self.window.wait(total=40, selected="parse", menu=False).view)

        self.window.click(self.window.point("chip"))
        self.window.wait(total=100, selected="parse")

        self.window.press("ctrl+z")
        self.window.wait(total=40)
        self.window.press("ctrl+z")
        self.window.wait(total=100)
        self.window.press("ctrl+shift+z")
        self.window.wait(total=40)

    def test_the_menu_of_a_row(self):
        self.window.click(self.window.row_point("methods"), button=RIGHT_BUTTON)
        self.choose("h")
        self.window.wait(nodes=3, total=100)

    def test_the_menu_key(self):
        self.window.select("solve", 0.3)
        self.window.press("Menu")
        self.choose("i")
        self.window.wait(total=40)

    def test_the_zoom_survives(self):
        self.window.double_click(self.window.hover("parse", 0.8))
        self.window.wait(zoom=[60, 100])
        self.window.activate_with("transform", "('ignore', 'solve')")
        self.window.wait(zoom=[0, 40], selected="parse")
        self.window.activate_with("transform", "('hide', '(')")
        self.assertIn("--hide", self.window.wait(lambda state: state.error).error)

    def test_inverting(self):
        self.window.click(self.window.point("inverted_button"))
        self.window.wait(nodes=7)
        self.window.select("step", 0.5)
        self.window.click(self.window.point("weight_button"))
        self.window.wait(nodes=5, selected="step")
