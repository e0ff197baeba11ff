"""Only My Code, and corrections of what is mine."""

from window import WindowTest

STACKS = "main (/srv/{0}/app.py:3);dot (numpy/core.py:2) {1}\nrun (threading.py:5) 1000\n"
SETTINGS = {"GSETTINGS_BACKEND": "keyfile"}


class Mine(WindowTest):
    def record(self, project, weight):
        path = self.write(f"{project}-{weight}.folded", STACKS.format(project, weight))
        window = self.launch(path, "--only-mine", env=SETTINGS)
        window.wait(total=weight)
        return window

    def test_the_key_charges_libraries_to_my_code_and_back(self):
        window = self.open_stacks(STACKS.format("shop", 7))
        window.press("ctrl+m")
        window.wait(nodes=1, total=7)
        window.press("ctrl+m")
        window.wait(nodes=3, total=1007)

    def test_a_correction_holds_for_new_recordings_of_its_project_until_it_is_reset(self):
        window = self.record("shop", 1)
        window.activate_with("correct-mine", "('@package=numpy', true)")
        window.wait(nodes=2)
        window.close()

        window = self.record("other", 2)
        window.wait(nodes=1)
        window.close()

        window = self.record("shop", 3)
        window.wait(nodes=2)
        window.activate("reset-mine")
        window.wait(nodes=1)
        window.close()

        self.record("shop", 4).wait(nodes=1)
