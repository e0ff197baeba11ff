"""Finding frames."""

import stacks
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
