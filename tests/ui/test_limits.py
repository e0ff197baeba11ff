"""Names and views that are too large to be shown whole."""

import json

from window import WindowTest

LONG = "ns::f<" + "std::v<" * 500 + "T" + ">" * 500 + ">(int)"
SOLID = "x" * 5000

# Pango's time for a word grows with the square of its length.
LONGEST_WORD = 300


class Limits(WindowTest):
    def test_no_long_word_reaches_a_label(self):
        frames = [{"name": name, "file": f"/{SOLID}.cc", "line": 1} for name in (SOLID, LONG)]
        window = self.open(self.write("long.speedscope.json", json.dumps({
            "shared": {"frames": frames},
            "profiles": [{"type": "sampled", "unit": "none", "name": SOLID + name,
                          "samples": [[0, 1]], "weights": [1]} for name in "ab"]})))
        window.activate("order", "weight")
        window.wait(order="weight")
        window.activate("focus-graph")
        for start in "xxx", "f":
            window.press("Up")
            window.wait(lambda state: (state.selected or "").removeprefix("ns::").startswith(start))
            for page in "frame", "calls", "source", "specializations":
                window.activate("focus-page", page)
                self.assertLessEqual(window.wait().longest_word, LONGEST_WORD, page)
            window.activate("focus-graph")

        window.activate("focus-page", "frame")
        self.assertGreater(window.wait().longest_word, 100)
        window.activate_with("transform", f'("hide", "y{SOLID}")')
        state = window.wait(lambda state: "--hide" in state.view)
        self.assertLessEqual(state.longest_word, LONGEST_WORD)

    def test_a_view_that_is_too_large_leaves_the_last_one(self):
        names = [f"f{index}" for index in range(100)]
        path = self.write("steps.folded", "".join(
            ";".join(names[:depth + 1]) + " 1\n" for depth in range(len(names))))
        window = self.launch(path, env={"FLAMEGLASS_MAX_NODES": "1000"})
        before = window.wait(page="profile")
        window.activate("order", "inverted")
        state = window.wait(lambda state: state.error)
        self.assertIn("more nodes than the limit of 1000", state.error)
        self.assertEqual((state.view, state.nodes), (before.view, len(names)))
