"""The window without a pointer, and as a screen reader finds it."""

import re
import unittest
from xml.etree import ElementTree

from desktop import poll
from reader import Reader
from support import EXAMPLE, SOURCE_DIR
from window import WindowTest

LONG_NAME = "parse_" + "a_very_long_name_" * 20 + "end"
STACKS = f"main;{LONG_NAME} 60\nmain;write 30\nmain 10\n"
BUTTONS = {"button", "push button", "toggle button", "check box", "radio button", "switch",
           "page tab"}


class AccessTest(WindowTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.reader = Reader(cls.desktop, cls.addClassCleanup)

    def open(self, path):
        window = self.launch(path, env=self.reader.env)
        window.wait(page="profile")
        return window

    def focus(self, name):
        """Return what has the focus, once its name matches."""
        return self.reader.wait_for_focus(lambda node: re.search(name, node.name))

    def test_the_graph_tells_its_selection(self):
        window = self.open_stacks(STACKS)
        self.assertIn("No frame is selected", self.focus("Flame graph").description)

        window.press("Up")
        window.wait(selected="main")
        self.assertRegex(self.focus("Flame graph").description,
                         r"^main; Self: 10\b.*Total: 100\b.*\(100")

        window.press("Up", "Right")
        window.wait(selected="write")
        self.assertRegex(self.focus("Flame graph").description,
                         r"^write; Self: 30\b.*Total: 30\b.*\(30")

    def test_a_row_is_read_whole(self):
        window = self.open_stacks(STACKS)
        window.press("alt+1")
        self.assertRegex(self.focus("parse_").name, f"^Self: 60.*; Total: 60.*; Name: {LONG_NAME}$")

    def test_a_row_from_out_of_sight_is_read(self):
        window = self.open_stacks("".join(f"f{i} {i}\n" for i in range(1, 500)))
        window.press("alt+1")
        self.focus("Name: f499$")
        window.press("End")
        self.focus("^Self: 1;.*Name: f1$")

    def test_keys_sort_a_table(self):
        window = self.open_stacks(STACKS)
        window.press("alt+1")
        self.focus("parse_")
        window.press("s")
        self.focus("Name: main$")
        window.press("shift+s")
        self.focus("Name: write$")

    def test_tab_leaves_a_list_in_one_step(self):
        window = self.open_stacks(STACKS)
        window.press("alt+1")
        self.focus("parse_")
        window.press("Home", "Down")  # from an unselected row, newer GTK would not move
        self.focus("Name: write$")
        window.press("shift+Tab")
        self.focus("^Findings$")
        window.press("Tab")
        self.focus("Name: write$")
        window.press("Tab")
        self.focus("^Open$")

    def test_f6_goes_round_the_parts_that_show(self):
        window = self.open_stacks(STACKS)
        for key, name in (("F6", "parse_"), ("F6", "Flame graph"), ("alt+5", "^Frame$"),
                          ("F6", "Flame graph"),
                          ("shift+F6", "^Frame$"), ("alt+0", "Flame graph")):
            window.press(key)
            self.focus(name)
        window.press("F9", "F6")
        self.focus("^Frame$")

    def test_the_focus_comes_back_from_the_context_menu(self):
        window = self.open_stacks(STACKS)
        for keys, name in ((["Up"], "Flame graph"), (["alt+1"], "Name: main$")):
            window.press(*keys)
            self.focus(name)
            window.press("Menu")
            window.wait(menu=True)
            window.press("Escape")
            window.wait(menu=False)
            self.focus(name)

    def test_undo_in_the_search_entry_leaves_the_view(self):
        window = self.open_stacks(STACKS)
        window.activate_with("transform", "('ignore', 'write')")
        window.wait(total=70)
        window.press("ctrl+f")
        window.type("parse")
        window.wait(matches=1)
        window.press(*["ctrl+z"] * 6)
        window.wait(matches=None, total=70)
        window.press("alt+0", "ctrl+z")
        window.wait(total=100)

    def test_every_button_has_a_name(self):
        window = self.open(EXAMPLE)
        window.press("Up", "ctrl+f")
        window.wait(lambda state: state.selected is not None)
        window.press("ctrl+e")
        buttons = poll(lambda: [node for node in self.reader.read() if node.role in BUTTONS],
                       lambda nodes: any(node.name == "Copy Alt Text" for node in nodes))

        self.assertLessEqual({"Side Panels", "Main Menu", "Next Match", "Group: Specialization"},
                             {node.name for node in buttons})
        # For want of a name, GTK 4.8 gives a type's.
        finding = window.wait().first_finding
        self.assertEqual([node for node in buttons
                          if re.search("^$|Gtk|Adw|Flg|_", node.name) and node.name != finding], [])


class MnemonicTest(unittest.TestCase):
    def test_no_menu_has_a_mnemonic_twice(self):
        menus = [menu for path in (SOURCE_DIR / "src/ui").rglob("*.ui")
                 for menu in ElementTree.parse(path).iter("menu")]
        self.assertTrue(menus)
        for menu in menus:
            labels = menu.findall("./section/*/attribute[@name='label']")
            keys = re.findall("_(.)", " ".join(label.text for label in labels).lower())
            self.assertEqual(sorted(keys), sorted(set(keys)), menu.get("id"))
