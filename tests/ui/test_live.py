"""Open URL, and URLs on the command line."""

import stacks
from desktop import poll
from servers import StandIn
from window import WindowTest


class Live(WindowTest):
    def setUp(self):
        super().setUp()
        self.server = StandIn(self.addCleanup)

    def dialogs(self):
        return self.desktop.visible_windows("--name", "^Open URL$")

    def ask(self, window):
        window.press("ctrl+l")
        window.focus_dialog("Open URL")

    def launch_dialog(self, kind):
        """Return a window whose dialog has recalled this kind, and no address."""
        settings = self.home / ".config/glib-2.0/settings"
        settings.mkdir(parents=True)
        (settings / "keyfile").write_text(
            f"[org/flameglass/Flameglass]\nlast-capture=('{kind}', '', 10, false)\n")
        window = self.launch(env={"GSETTINGS_BACKEND": "keyfile"})
        self.ask(window)
        return window

    def wait_for_requests(self, *paths):
        poll(lambda: self.server.requests, lambda seen: seen == list(paths), f"requests {paths}")

    def test_the_title_has_no_credentials(self):
        self.open(f"http://me:secret@{self.server.address}/private?token=secret").wait(total=100)
        self.assertTrue(self.desktop.visible_windows("--name", f"^{self.server.url}/private$"))

    def test_any_url_is_remembered_without_its_password(self):
        window = self.launch()
        # Its padding gives a button a width even before it has a place.
        window.wait(lambda state: state.widgets.get("url_button", [0])[0] > 100)
        window.click(window.point("url_button"))
        window.focus_dialog("Open URL")
        window.type(f"me:secret@{self.server.address}/private")
        window.press("Return")
        window.wait(page="profile", total=100)

        window.focus()
        self.ask(window)
        window.press("Return")
        state = window.wait(lambda state: state.error, page="profile", total=100)
        self.assertIn("/private: the server answered 401 Unauthorized: Who are you?", state.error)

    def test_without_an_address_nothing_opens(self):
        window = self.launch_dialog("url")
        window.press("Return", "alt+o")
        window.wait(page="empty", error=None)
        self.assertTrue(self.dialogs())

    def test_a_duration(self):
        window = self.launch_dialog("julia-cpu")
        window.type(self.server.address + "\t1")
        window.press("alt+o")
        window.wait(page="profile", error=None)
        self.assertEqual(self.server.requests, ["/profile?n=10000000&duration=1"])

    def test_start_and_stop(self):
        window = self.launch_dialog("julia-cpu")
        window.type(self.server.address)
        window.press("alt+h", "alt+s")
        self.wait_for_requests("/profile_start?n=10000000")
        window.wait(page="empty")
        window.press("Return")
        window.wait(page="profile", error=None, file=self.server.url + "/profile_stop")
        self.assertEqual(self.server.requests[1:], ["/profile_stop"])

    def test_a_start_that_fails_can_be_tried_again(self):
        window = self.launch_dialog("julia-wall")
        window.type(self.server.address)
        window.press("alt+h")
        for tries in 1, 2:
            window.press("alt+s")
            self.wait_for_requests(*["/profile_wall_start?n=10000000"] * tries)
            window.wait(page="empty")
        window.press("Escape")
        poll(lambda: not self.dialogs(), what="the dialog to close")

    def test_cancelling_ends_the_work_and_keeps_the_open_profile(self):
        window = self.open_stacks(stacks.SMALL)
        routes = "/profile?duration=3600", "/stall"
        for count, route in enumerate(routes, 1):
            window.activate("open-file", self.server.url + route)
            self.wait_for_requests(*routes[:count])
            window.wait(page="loading", busy=True)
            window.activate("cancel-load")
            window.wait(page="profile", total=1000, error=None)

    def test_what_was_fetched_is_saved_without_another_request(self):
        window = self.open(self.server.url + "/stacks")
        window.activate("save")
        window.choose_file("^Save", self.home / "saved.flameglass")
        poll((self.home / "saved.flameglass").exists, what="the file")
        window.activate("open-file", self.home / "saved.flameglass")
        window.wait(file=str(self.home / "saved.flameglass"), total=100)
        self.assertEqual(self.server.requests, ["/stacks"])
