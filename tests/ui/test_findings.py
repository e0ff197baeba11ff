"""The Findings panel, the line above the graph, and what Specializations says could be saved."""

import json
import unittest

from desktop import poll
from recording import save_demo, save_latency
from support import EXAMPLE
from test_source import HAS_SOURCE_PAGE, NO_EDITORS, RECORDER
from window import WindowTest

STACKS = "main (app.py:1);parse (app.py:3) 70\nmain (app.py:1);write (app.py:9) 30\n"


class Findings(WindowTest):
    def test_the_line_above_the_graph_leads_to_the_frames_and_the_panel(self):
        window = self.open(EXAMPLE)
        window.wait(lambda state: "frost_hours" in state.first_finding)
        window.press("F9")
        window.wait(lambda state: "sidebar" not in state.widgets)
        window.click(window.point("first_finding"))
        window.wait(lambda state: "sampled-time" in state.view, selected="frost_hours")
        window.click(window.point("findings_button"))
        window.wait(panel="findings", shown_finding=1,
                    findings=["hot", "hot", "dispatch", "hot", "dispatch"])

    def test_the_keys_keep_their_place_through_a_change_of_metric(self):
        window = self.open(EXAMPLE)
        window.press("alt+9")
        window.bounds("finding_3")
        window.press("Return")
        window.wait(shown_finding=1, selected="frost_hours")
        window.press("Down", "Down", "Return")
        whole = window.wait(shown_finding=3, selected="daily_means", highlights=4)
        self.assertEqual(whole.zoom, [0, whole.extent])
        window.press("Return")
        window.wait(lambda state: state.zoom != whole.zoom)

    def test_a_search_leaves_the_findings_that_match(self):
        def listed(state):
            return [name for name in state.widgets if name[:-1] == "finding_"]

        window = self.open(EXAMPLE)
        window.press("alt+9", "ctrl+f")
        window.type("daily_means")
        window.wait(lambda state: "finding_3" in listed(state) and "finding_1" not in listed(state))
        window.type("_not")
        window.wait(lambda state: "no_matches" in state.widgets and not listed(state))
        window.press("Escape")
        window.wait(lambda state: "finding_1" in listed(state))

    def test_a_slow_load_shows_its_phase(self):
        window = self.launch(save_latency(self.home / "wait.flameglass"), "--mine", "Shop|price")
        window.wait(page="profile")
        window.activate("panel", "findings")
        kinds = window.wait(lambda state: state.findings).findings
        window.bounds("entry_points")
        window.bounds("coverage")
        window.activate_with("edit-finding", f"uint32 {kinds.index('load')}")
        window.wait(phase="load", selected="Dates")

    def test_the_line_takes_room_only_while_there_is_a_finding(self):
        window = self.open_stacks(STACKS)
        window.activate("panel", "findings")
        window.wait(lambda state: "parse" in state.first_finding, findings=["hot", "hot"])
        window.activate_with("transform", "('ignore', 'parse')")
        window.wait(lambda state: "write" in state.first_finding, findings=["hot"])

        window.activate("open-file", self.write("other.folded", "f (/usr/lib/f.py:1) 1\n"))
        window.wait(lambda state: "no_findings" in state.widgets
                    and "finding_bar" not in state.widgets, findings=[])


class Line(WindowTest):
    def click_line(self, editor):
        self.source = self.write("app.py", "pass\n" * 10)
        window = self.launch(self.write("stacks.folded", STACKS),
                             env=NO_EDITORS | {"VISUAL": str(editor)})
        window.wait(page="profile")
        window.activate("panel", "findings")
        window.click(window.point("line_button"))
        return window

    def test_it_opens_in_the_editor(self):
        editor = self.write("code", RECORDER)
        editor.chmod(0o700)
        self.click_line(editor).wait(selected="parse", detail="frame")
        record = self.home / "arguments.json"
        poll(record.exists, what="the editor")
        self.assertEqual(json.loads(record.read_text()), ["--goto", f"{self.source}:3"])

    @unittest.skipUnless(HAS_SOURCE_PAGE, "built without GtkSourceView")
    def test_the_source_page_stands_in_for_an_editor_that_is_missing(self):
        window = self.click_line(self.home / "absent")
        window.wait(detail="source", source=str(self.source), source_line=3)


class Savings(WindowTest):
    def test_sorting_brings_the_method_with_the_advice_to_the_top(self):
        window = self.open(EXAMPLE)
        window.press("alt+2")
        window.wait(panel="specializations", lists_savings=True)
        window.click(window.row_point("specializations"))
        window.wait(lambda state: "not your code" in (state.specialization_advice or ""))
        window.press("s", "s")
        window.wait()
        window.click(window.row_point("specializations"))
        window.wait(lambda state: "@nospecialize(details)" in state.specialization_advice,
                    selected="print_details")

        window.press("ctrl+f")
        window.type("print_")
        state = window.wait(lambda state: state.signatures > 25)
        self.assertNotIn("@nospecialize", state.specialization_advice)

    def test_signatures_that_are_only_text_have_no_column(self):
        window = self.open(save_demo(self.home / "demo.flameglass"))
        window.activate("panel", "specializations")
        window.wait(panel="specializations", lists_savings=False)
