"""Finding frames."""

import stacks
from support import EXAMPLE
from window import WindowTest


class Search(WindowTest):
    def search(self, text):
        window = self.open_stacks(stacks.SMALL)
        window.press("ctrl+f")
        window.type(text)
        return window

    def test_matches_follow_the_typing(self):
        window = self.search("_number")
        window.wait(matches=2)
        window.press("Home")
        window.type("write")
        window.wait(matches=1)
        window.type("x")
        window.wait(matches=0)

    def test_enter_and_ctrl_g_step_round_the_matches(self):
        window = self.search("_number")
        window.wait(matches=2)
        for key, name in [("Return", "parse_number"), ("ctrl+g", "write_number"),
                          ("Return", "parse_number")]:
            window.press(key)
            window.wait(selected=name)

    def test_escape_ends_the_search(self):
        window = self.search("save")
        window.wait(matches=1)
        window.press("Escape")
        window.wait(matches=None)

    def test_a_broken_pattern_does_not_stop_the_search(self):
        window = self.search("save(")
        window.wait(lambda state: not state.matches)
        window.press("BackSpace")
        window.wait(matches=1)

    def test_keys_that_follow_ctrl_f_at_once_are_not_lost(self):
        window = self.open_stacks(stacks.SMALL)
        window.press("--delay", 0, "ctrl+f", *"write")
        window.wait(matches=1)

    def test_the_panel_lists_as_many_rows_as_the_bar_counts(self):
        window = self.search("_number")
        window.wait(method_rows=2, search_status="2 methods, 55.0% of the total")
        window.type("x")
        window.wait(method_rows=0, search_status="No matches")
        window.press("Escape")
        window.wait(method_rows=5)

    def test_the_report_has_only_the_signatures_that_match(self):
        window = self.open_stacks("a;sort<int> 6\nb;sort<int> 1\na;sort<float> 3\n")
        window.activate("panel", "specializations")
        window.press("ctrl+f")
        window.type("<int")
        window.wait(signatures=1, specialization_rows=1, matches=2,
                    search_status="1 method, 70.0% of the total")

    def test_a_file_name_finds_its_methods_and_its_lines(self):
        window = self.open(EXAMPLE)
        window.activate("panel", "triggers")
        whole = window.wait(lambda state: getattr(state, "trigger_rows", 0) > 0)
        window.press("ctrl+f")
        window.type("weather.jl")
        window.wait(lambda state: 0 < state.method_rows < whole.method_rows
                    and 0 < state.trigger_rows < whole.trigger_rows)
