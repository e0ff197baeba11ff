"""The side panels, and their links with the graph."""

import stacks
from support import EXAMPLE
from window import WindowTest

# Enough methods to fill the list, each with the same three specializations.
TEMPLATES = "".join(f"main;sort{index:02}<{argument}> {100 - index}\n"
                    for index in range(60) for argument in ("int", "float", "char"))


class Methods(WindowTest):
    def test_a_frame_selects_its_row(self):
        window = self.open_stacks(stacks.SMALL)
        for name, across in [("save", 0.8), ("parse_number", 0.2)]:
            window.select(name, across)
            window.wait(selected_row=name)

    def test_a_row_selects_its_frame(self):
        window = self.open_stacks(stacks.wide(100))
        row = None
        for down in (0.4, 0.8):
            window.click(window.point("methods", down=down))
            row = window.wait(lambda state: state.selected_row not in (None, row)).selected_row
            window.wait(selected=row)

    def test_a_row_far_down_stays_selected_and_in_sight_when_a_search_ends(self):
        window = self.open_stacks("".join(f"main;f{index:03} {1000 - index}\n"
                                          for index in range(500)))
        window.press("ctrl+f")
        window.type("f321")
        window.wait(method_rows=1)
        window.click(window.row_point("methods"))
        window.wait(selected="f321")
        window.activate("search")
        window.wait(method_rows=501, selected_row="f321")
        window.press("alt+1")
        window.await_layout()
        window.press("Down")
        window.wait(selected="f322")

    def test_return_typed_ahead_reveals_the_selected_row(self):
        window = self.open_stacks("main;a 6\nmain;b 4\n")
        window.activate("sidebar")
        window.wait(lambda state: "sidebar" not in state.widgets)
        window.select("b", 0.8)
        window.press_ahead("alt+1", "Return")
        window.wait(zoom=[6, 10])

    def test_grouping_merges_frames_and_keeps_the_total(self):
        window = self.open_stacks(TEMPLATES)
        total = 3 * sum(range(41, 101))
        window.wait(group="specialization", nodes=181, total=total)
        window.activate("group", "function")
        window.wait(group="function", nodes=61, total=total)

    def test_it_lists_methods_until_a_grouping_is_chosen(self):
        window = self.open_stacks(TEMPLATES)
        window.wait(group="specialization", method_rows=61)
        window.activate("group", "specialization")
        window.wait(method_rows=181)

    def test_order_and_gaps_keep_the_total(self):
        window = self.open(EXAMPLE)
        first = window.wait(order="time")
        self.assertGreater(first.extent, first.total)

        window.activate("gaps")
        window.wait(lambda state: state.extent > first.extent, order="time", total=first.total)
        window.activate("order", "weight")
        window.wait(order="weight", total=first.total, extent=first.total)


class Specializations(WindowTest):
    def test_choosing_a_method_lists_its_signatures(self):
        window = self.open_stacks(TEMPLATES)
        window.activate("panel", "specializations")
        window.wait(panel="specializations", signatures=0)
        window.click(window.point("specializations"))
        window.wait(signatures=3)

    def test_a_frame_lists_the_signatures_of_its_method(self):
        window = self.open_stacks("main;sort<int> 6\nmain;sort<float> 4\n")
        window.activate("panel", "specializations")
        window.wait(panel="specializations")
        window.select("sort", 0.3)
        window.wait(signatures=2)
