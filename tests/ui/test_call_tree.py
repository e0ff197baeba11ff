"""The call tree, and the selection that it shares."""

import stacks
from window import WindowTest


class CallTree(WindowTest):
    def show(self, window):
        window.click(window.point("call_tree_button"))
        window.wait(lambda state: getattr(state, "call_tree_rows", 0) > 0)
        return window

    def test_one_key_opens_the_heaviest_path(self):
        deep = ";".join(f"f{depth}" for depth in range(300))
        window = self.show(self.open_stacks(f"{deep} 9\nf0;light 1\n"))
        self.assertLess(window.wait().call_tree_rows, 20)
        window.press("h")
        self.assertEqual(len(window.wait(selected="f299", call_tree_rows=301).call_tree_path), 300)

    def test_an_empty_view_has_a_line_of_text_in_place_of_the_rows(self):
        window = self.launch(self.write("small.folded", stacks.SMALL), "--focus", "absent")
        window.wait(page="profile")
        window.click(window.point("call_tree_button"))
        window.wait(lambda state: getattr(state, "call_tree_rows", None) == 0)
        _, top, _, height = window.bounds("call_tree_rows")
        self.assertGreater(window.row_point("call_tree_rows")[1], top + height / 4)

    def test_the_arrow_keys_open_close_and_walk(self):
        window = self.show(self.open_stacks(stacks.SMALL))
        window.click(window.row_point("call_tree_rows", 1))
        window.wait(selected="load", call_tree_rows=4)
        for key, name, rows in [("Left", "load", 3), ("Down", "save", 3), ("Right", "save", 4),
                                ("Right", "write_number", 4), ("Left", "save", 4),
                                ("Return", "save", 3), ("Up", "load", 3)]:
            window.press(key)
            window.wait(selected=name, call_tree_rows=rows)

    def test_a_row_with_very_many_children_opens_and_stays_selected(self):
        children = "".join(f"wide;c{index} 1\n" for index in range(60_000))
        window = self.show(self.open_stacks(f"heavy 100000\nwide;first 2\n{children}"))
        window.click(window.row_point("call_tree_rows", 1))
        window.wait(selected="wide", call_tree_rows=2)
        for key, name, rows in [("Right", "wide", 60_003), ("Right", "first", 60_003),
                                ("Left", "wide", 60_003), ("Left", "wide", 2)]:
            window.press(key)
            window.wait(selected=name, call_tree_rows=rows)

    def test_it_opens_at_the_selection_of_the_graph(self):
        window = self.open_stacks(stacks.SMALL)
        window.select("write_number", 0.7)
        self.show(window).wait(call_tree_path=["write_number", "save", "main"])
        window.click(window.point("weight_button"))
        window.wait(lambda state: "call_tree" not in state.widgets, selected="write_number")

    def test_it_follows_a_row_of_the_methods(self):
        window = self.show(self.open_stacks(stacks.SMALL))
        window.click(window.row_point("methods", 0))
        window.wait(call_tree_path=["parse_number", "load", "main"])

    def test_bottom_up_leads_to_the_callers(self):
        window = self.show(self.open_stacks("a;work 3\nb;work 4\nb 5\n"))
        window.click(window.point("bottom_up_button"))
        window.wait(call_tree_rows=2)
        window.click(window.point("heaviest_path_button"))
        window.wait(call_tree_path=["b", "work"], call_tree_rows=4, selected="b")

    def test_it_does_no_work_while_hidden(self):
        window = self.show(self.open_stacks(stacks.SMALL))
        window.click(window.point("weight_button"))
        window.wait(lambda state: "call_tree" not in state.widgets)
        window.activate("group", "function")
        window.wait(group="function", call_tree_rows=0)
