"""The chooser of threads, tasks and labels, and the overview."""

import json

from window import WindowTest

MS = 10**6


def recording(n_threads=4, n_samples=100):
    """Each sample is a task of its own. The threads take turns for equal times, and a sample of
    thread n weighs n. The last sample is asleep, and every fifth has the label `side=left`."""
    rows = range(n_samples)
    threads = [row * n_threads // n_samples for row in rows]
    words = ["", "main", "work", "side", "left", "helper"]
    numbers = [len(words) + row for row in rows]
    return json.dumps({
        "flameglass": 1,
        "clock": "nanoseconds",
        "metrics": [{"name": "samples", "unit": "count"}],
        "strings": words + [str(row + 1) for row in rows],
        "functions": {"name": [1, 2]},
        "methods": {"function": [0, 1]},
        "specializations": {"method": [0, 1], "name": [1, 2]},
        "frames": {"specialization": [0, 1]},
        "stacks": {"parent": [-1, 0], "frame": [0, 1]},
        "threads": {"id": numbers[:n_threads], "name": [5, 5] + [0] * (n_threads - 2)},
        "tasks": {"id": numbers},
        "labels": {"previous": [-1], "key": [3], "value": [4]},
        "samples": {"stack": [row % 2 for row in rows], "time": [row * MS for row in rows],
                    "thread": threads, "task": list(rows),
                    "labels": [-1 if row % 5 else 0 for row in rows],
                    "idle": [0] * (n_samples - 1) + [1],
                    "weights": [[thread + 1 for thread in threads]]},
    })


class ThreadsTest(WindowTest):
    def open_recording(self, **sizes):
        return self.open(self.write("threads.flameglass", recording(**sizes)))


class Chooser(ThreadsTest):
    def open_chooser(self, **sizes):
        window = self.open_recording(**sizes)
        window.click(window.point("lanes_button"))
        window.wait(lambda state: state.lanes > 0)
        return window

    def test_absent_with_nothing_to_choose(self):
        widgets = self.open_stacks("main;work 1\n").wait().widgets
        self.assertNotIn("lanes_button", widgets)
        self.assertNotIn("timeline", widgets)

    def test_one_several_or_all(self):
        window = self.open_chooser()
        window.wait(lanes=4, total=246)
        window.press("Down", "space")
        window.wait(threads="1-3", total=150)
        window.press("Home", "Down", "Return")
        window.wait(threads="3", total=75)
        window.press("Down", "Down", "space")
        window.wait(threads="1,3", total=100)
        window.press("alt+a")
        window.wait(threads=None, total=246)

    def test_keys_typed_ahead_reach_the_rows(self):
        window = self.open_chooser()
        window.press_ahead("Down", "Home", "Down", "Return")
        window.wait(threads="3", total=75)

    def test_keys_typed_ahead_reach_the_rows_of_the_search(self):
        # So many that the keys are quicker than the worker.
        window = self.open_chooser(n_samples=100_000)
        window.press_ahead("2", "Down", "space")
        self.assertEqual(window.wait(lambda state: state.threads).threads, "1,3,4")

    def test_search_chooses_its_matches(self):
        window = self.open_chooser()
        window.type("HELP")
        window.wait(lanes=2)
        window.press("Return")
        window.wait(threads="1,2", total=75)
        window.press("Escape")
        window.wait(lanes=-1)

    def test_tasks_and_labels(self):
        window = self.open_chooser()
        window.press("shift+Tab", "space")
        window.wait(lanes=1)
        window.press("Tab", "Down", "space")
        window.wait(total=50)
        window.press("Escape")
        window.wait(lanes=-1)
        window.await_layout()  # a click right after a popover has closed can get lost
        window.click(window.point("lanes_button"))
        window.wait(lanes=1)
        window.press("shift+Tab", "shift+Tab", "space")
        window.wait(lanes=100)
        window.press("Tab", "Tab")
        window.type("76")
        window.wait(lanes=1)
        window.press("Return")
        window.wait(tasks="76", total=4)

    def test_all_but_one_of_many_make_a_short_list(self):
        window = self.open_chooser(n_threads=1000, n_samples=2000)
        window.wait(lanes=1000)
        window.type("500")
        window.wait(lanes=1)
        window.press("Down", "space")
        window.wait(threads="1-499,501-1000", total=1000 * 1001 - 1000 - 2 * 500)

    def test_switches(self):
        window = self.open_chooser()
        self.assertNotIn("native_switch", window.wait(nodes=2).widgets)
        window.press("alt+s")
        window.wait(total=250)
        window.press("alt+r")
        window.wait(nodes=12, total=250)


class Overview(ThreadsTest):
    def test_drag_picks_adjusts_and_clears_a_range(self):
        window = self.open_recording()

        # Each lies between two samples, whatever pixel it rounds to.
        def at(milliseconds):
            return window.point("timeline", milliseconds / 99, 0.3)

        window.drag(at(24.5), at(49.5))
        window.wait(total=50)
        window.drag(at(49.5), at(74.5))
        window.wait(total=125)
        window.drag(at(50), at(40))
        window.wait(total=10 * 1 + 25 * 2 + 15 * 3)
        window.click(at(90))
        window.wait(range=None, total=246)

    def test_keys_pick_a_range(self):
        window = self.open_recording()
        window.click(window.point("timeline"))
        window.press("Right")
        window.wait(range="0ms:9.9ms", total=10)
        window.press("shift+Right")
        window.wait(range="0ms:11.88ms", total=12)
        window.press("ctrl+Right")
        window.wait(range="1.98ms:11.88ms", total=10)
        window.press("Escape")
        window.wait(range=None, total=246)

    def test_miniature_pans_the_graph(self):
        window = self.open_stacks("main;a 500\nmain;b 500\n")
        window.activate("zoom-in")
        window.wait(zoom=[250, 750])
        window.drag(window.point("minimap", 0.5), window.point("minimap", 0.9))
        window.wait(zoom=[500, 1000])
        window.click(window.point("minimap", 0.1))
        window.wait(zoom=[0, 500])

    def test_can_be_hidden(self):
        window = self.open_recording()
        window.bounds("overview")
        window.activate("overview")
        window.wait(lambda state: "overview" not in state.widgets)
