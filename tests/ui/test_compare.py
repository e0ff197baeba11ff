"""Comparing with a base."""

import os

import stacks
from support import SOURCE_DIR
from window import WindowTest

BEFORE = """\
main;load;parse_number 100
main;load 200
main;save;write_number 300
main;save 150
main;retry 750
main 100
"""


class Compare(WindowTest):
    def test_choose_normalize_and_remove_a_base(self):
        window = self.open_stacks(stacks.SMALL)
        window.wait(base=None, total=1000)
        window.activate("compare-with", str(self.write("before.folded", BEFORE)))
        window.wait(base="before.folded", base_total=1600, total=1000)
        window.click(window.point("normalize_button"))
        window.wait(base_total=1000)
        window.click(window.point("stop_comparing_button"))
        window.wait(base=None, total=1000)

    def test_swapping_exchanges_before_and_after(self):
        for run, text in ("old", "main 7\n"), ("new", "main 5\n"):
            (self.home / run).mkdir()
            self.write(f"{run}/cpu", text)
        window = self.launch("new/cpu", "--base", "old/cpu")
        window.wait(lambda state: state.before.startswith("Before: old/cpu · 7")
                    and state.after.startswith("After: new/cpu · 5"))
        window.click(window.point("swap_button"))
        window.wait(lambda state: state.before.startswith("Before: new/cpu · 5")
                    and state.change.startswith("Change: +2"), base_total=5, total=7)
        self.write("old/cpu", "main 9\n")
        window.wait(base_total=5, total=9)

    def test_the_panel_lists_what_vanished(self):
        window = self.launch(self.write("after.folded", "main 10\n"), "--base",
                             self.write("before.folded", "".join(
                                 f"main;gone{index} 5\n" for index in range(99))))
        window.wait(base="before.folded", busy=False)
        window.click(window.point("methods", down=0.5))
        window.wait(lambda state: (state.selected_row or "").startswith("gone"))

    def test_callers_show_the_change_and_what_is_gone(self):
        window = self.open_stacks("a;f 2 9\nb;f 5 0\n")
        window.select("f", 0.5)
        window.press("alt+6")
        window.wait(callers={"a": 9, "b": 0}, calls_heading="Self 9 (+2), total 9 (+2)")

    def test_a_base_that_cannot_be_read_changes_nothing(self):
        window = self.open_stacks(stacks.SMALL)
        window.activate("compare-with", str(self.home / "absent.folded"))
        window.wait(lambda state: "absent.folded" in (state.error or ""), base=None, total=1000)

    def test_two_columns_are_a_comparison(self):
        window = self.open_stacks("main;load 3 5\nmain;save 4 0\n")
        window.wait(base="before", base_total=7, total=5)

    def test_a_saved_difference_is_a_comparison(self):
        window = self.launch(SOURCE_DIR / "tests/data/saved-diff-base.pb.gz")
        window.wait(base="before", base_total=390_000_000, total=400_000_000)

    def test_a_slow_reload_does_not_undo_a_later_choice(self):
        after = self.write("after", "f0 1\n" * 1_000_000)
        window = self.launch(after, "--base", self.write("before", "f0 7\n"))
        window.wait(base="before")
        window.activate("reload")
        window.activate("stop-comparing")
        self.assertIsNone(window.wait().base)

    def test_a_reload_does_not_drop_a_base_that_is_being_read(self):
        window = self.open_stacks("main 5\n")
        os.mkfifo(pipe := self.home / "before")
        window.activate("compare-with", pipe)
        self.write("stacks.folded", "main 9\n")
        window.wait(busy=True, total=9)
        pipe.write_text("main 7\n")
        window.wait(base="before", base_total=7, total=9)

    def test_reloading_keeps_either_kind_of_base(self):
        before = self.write("before", "main 7\n")
        for options, old, new in [([], "main 7 5\n", "main 7 9\n"),
                                  (["--base", before], "main 5\n", "main 9\n")]:
            with self.subTest(options):
                window = self.launch(self.write("after", old), *options)
                window.wait(base="before", total=5)
                self.write("after", new)
                self.assertEqual(window.wait(total=9).base, "before")
                window.close()
