"""The Tidy menu, and the offer of a preset."""

import json

from desktop import poll
from support import SOURCE_DIR
from window import WindowTest

RAYON = SOURCE_DIR / "tests/presets/octree-fp.perf.txt.gz"
RECURSIVE = "main;a;a;b;a;c 10000\nmain;tiny 1\n"


def offers(state):
    return "suggestion_button" in state.widgets


class Tidy(WindowTest):
    def choose(self, window, key):
        window.wait(menu=False)
        window.click(window.point("tidy_button"))
        window.wait(menu=True)
        # GTK 4.8 loses a click that comes just as the button's tooltip does.
        window.move((0, 0))
        window.press(key)

    def test_one_click_on_the_offer_makes_rayon_readable(self):
        window = self.open(RAYON)
        total = window.wait(offers, nodes=69643).total
        window.click(window.point("suggestion_button"))
        window.wait(lambda state: state.nodes < 300 and not offers(state), total=total)
        window.hover("Octree::subdivide", 0.2)

    def test_a_dismissed_offer_stays_away(self):
        window = self.open_stacks("main;std::__a;std::__b;std::__c;less 5\n")
        window.click(window.point("suggestion_dismiss_button"))
        window.activate("group", "function")
        self.assertFalse(offers(window.wait(group="function", nodes=5)))

    def test_the_menu_folds_recursion_and_light_frames(self):
        window = self.open_stacks(RECURSIVE)
        self.assertFalse(offers(window.wait(nodes=7)))
        for key, nodes in [("d", 6), ("c", 4), ("f", 3)]:
            self.choose(window, key)
            window.wait(nodes=nodes, total=10001)

    def test_only_presets_for_the_profile_are_listed(self):
        window = self.open_stacks("main;runtime.mallocgc 1\n")
        self.choose(window, "Escape")
        window.wait(presets=["go"])
        window.activate("open-file", self.write("node.folded", "run (node:vm:3) 7\n"))
        window.wait(total=7)
        self.choose(window, "Escape")
        window.wait(presets=["node"])

    def test_a_saved_preset_joins_the_menu(self):
        path = self.write("stacks.folded", RECURSIVE)
        window = self.launch("--hide", "^b$", path)
        window.wait(nodes=6)
        self.choose(window, "s")
        window.focus_dialog("Save as Preset")
        window.type("A / b")
        window.press("Return")
        saved = self.home / ".config/flameglass/presets/a-b.json"
        poll(saved.exists, what="the preset's file")
        self.assertEqual(json.loads(saved.read_text()),
                         {"version": 1, "title": "A / b", "transforms": [{"hide": "^b$"}]})

        window.focus()
        saved.write_text(saved.read_text().replace("^b$", "^a$"))
        self.choose(window, "Down")
        window.press("Return")
        window.wait(nodes=3)
