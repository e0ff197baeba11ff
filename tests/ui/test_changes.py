from support import EXAMPLE
from window import WindowTest

STACKS = "main;solve 60\nmain;parse;read 30\nmain;parse 10\nidle 100\n"
LATER = "main;solve 10\nmain;parse;read 75\nmain;parse 5\nidle 7\n"


class Changes(WindowTest):
    def setUp(self):
        super().setUp()
        self.path = self.write("stacks.folded", STACKS)
        self.window = self.launch("--ignore", "idle", self.path)
        self.window.wait(page="profile", total=100)

    def test_a_rewritten_file_keeps_the_view_the_zoom_and_the_selection(self):
        self.window.double_click(self.window.hover("parse", 0.8))
        self.window.wait(zoom=[60, 100])
        self.path.write_text(LATER)
        self.window.wait(total=90, zoom=[0, 80], selected="parse")

    def test_a_replaced_file_is_followed_again_and_again(self):
        for text, total in (LATER, 90), (STACKS, 100):
            self.write("new", text).replace(self.path)
            self.window.wait(total=total)

    def test_a_half_written_file_leaves_the_last_good_one(self):
        for half, cause in ("", "empty"), (LATER[:30], "cut off"), ("\x1f\x8b", "format"):
            self.path.write_text(half)
            self.window.wait(lambda state: cause in (state.error or ""), total=100)
        self.path.write_text(LATER)
        self.window.wait(total=90, error=None)

    def test_saving_the_profile_and_the_view(self):
        for key, title, name, total in [("ctrl+s", "Save Profile", "whole.flameglass", 200),
                                        ("ctrl+shift+s", "Save View", "part.pb.gz", 100)]:
            with self.subTest(name):
                self.window.activate_with("transform", "('ignore', 'idle')")
                self.window.wait(total=100)
                self.window.press(key)
                self.window.choose_file(title, self.home / name)
                self.window.wait(lambda state: (self.home / name).exists(), error=None)
                self.window.activate("open-file", self.home / name)
                self.window.wait(lambda state: state.file.endswith(name), total=total)

    def test_a_file_of_another_kind_gets_its_own_defaults(self):
        self.window.activate("group", "method")
        self.window.wait(group="method")
        self.path.write_bytes(EXAMPLE.read_bytes())
        reloaded = self.window.wait(order="time")
        self.window.close()
        fresh = self.launch("--ignore", "idle", "--group", "method", EXAMPLE).wait(page="profile")
        self.assertEqual((reloaded.view, reloaded.total), (fresh.view, fresh.total))


class Chips(WindowTest):
    def test_removing_a_default_keeps_the_rest_of_the_view(self):
        window = self.launch("--hide", "getproperty", EXAMPLE)
        before = window.wait(page="profile")
        window.click(window.point("chip"))
        after = window.wait(lambda state: state.total > before.total)
        self.assertEqual(after.view, before.view.replace(" --hide @flag=root", ""))
        window.activate("undo")
        window.wait(view=before.view)
