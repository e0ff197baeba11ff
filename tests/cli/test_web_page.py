"""The exported web page in a real Chromium, against the command line's numbers."""

import base64
import json
import os
import random
import re
import zlib

from browser import Browser, Tab
from german import german_env
from program import ProgramTest
from recording import Recording
from support import EXAMPLE, require, scratch_dir

JOIN, BRACES, PARENS, CALL = range(4)


class Page(Tab):
    def ready(self):
        self.wait("document.getElementById('main')?.hidden === false")
        self.settle()
        return self

    def text(self, selector):
        return self.texts(selector)[0]

    def facts(self, pane):
        """What the hover card or the details say of a box."""
        facts = dict(zip(self.texts(f"{pane} dt"), self.texts(f"{pane} dd")))
        return facts | {"name": "".join(self.texts(f"{pane} code"))}

    def point(self, across, level, icicle=False):
        """Level 0 is the ground. The height of a row is found from the pixels."""
        box = self.rectangle("#canvas")
        if not hasattr(self, "row_height"):
            alphas = self.evaluate("""(canvas => canvas.getContext('2d')
                .getImageData(1, 0, 1, canvas.height).data.filter((_, i) => i % 4 == 3).join())
                (document.getElementById('canvas'))""").split(",")
            ground = re.search("1+0", "".join("01"[alpha != "0"] for alpha in
                                              (alphas if icicle else reversed(alphas))))
            self.row_height = (len(ground[0]) - 1) * box["height"] / len(alphas) + 1
        offset = (level + 0.5) * self.row_height
        return (box["x"] + across * box["width"],
                box["top"] + offset if icicle else box["bottom"] - offset)

    def look(self, *place, **options):
        self.hover(*self.point(*place, **options))
        self.settle()
        return self.facts("#card")

    def path(self):
        return self.texts("#path button")

    def rows(self):
        return self.evaluate("Array.from(document.querySelectorAll('tr.method'),"
                             " row => Array.from(row.cells, cell => cell.textContent))")

    def search(self, text):
        self.evaluate("document.activeElement.blur()")
        self.press("/")
        self.type(text)
        return self.text("#found")

    def brightness(self):
        color = self.evaluate("getComputedStyle(document.documentElement).backgroundColor")
        return sum(map(int, re.findall(r"\d+", color)[:3])) / 3

    def pixel(self, *place):
        x, y = self.point(*place)
        box = self.rectangle("#canvas")
        return self.evaluate("document.getElementById('canvas').getContext('2d')"
                             f".getImageData({x - box['x']}, {y - box['y']}, 1, 1).data.join()")


class PageTest(ProgramTest):
    @classmethod
    def setUpClass(cls):
        require("chromium")
        cls.browser = Browser(scratch_dir(cls.addClassCleanup))
        cls.addClassCleanup(cls.browser.close)

    def export(self, *arguments, **options):
        self.cli("export", *arguments, "-o", "page.html", **options)
        return self.folder / "page.html"

    def visit(self, path, **options):
        page = Page(self.browser, path, **options)
        self.addCleanup(page.close)
        self.addCleanup(self.assert_quiet, page)
        return page

    def open(self, *arguments, **options):
        return self.visit(self.export(*arguments), **options).ready()

    def open_stacks(self, *arguments, **options):
        """solve 55, and parse 40 with read 30, stand on main 100."""
        return self.open(self.folded(), "--order", "weight", *arguments, **options)

    def assert_quiet(self, page):
        """No request, no error, and nothing that the page's own policy had to stop."""
        page.settle()
        requests = {event["request"]["url"] for event in page.events("Network.requestWillBeSent")}
        own = {path.as_uri() for path in self.folder.glob("*.html")}
        self.assertTrue(requests)
        self.assertEqual(requests - own - {"data:,"}, set())
        self.assertEqual(page.events("Runtime.exceptionThrown"), [])
        self.assertEqual([event for event in page.events("Log.entryAdded")
                          if event["entry"]["level"] == "error"], [])


class Graph(PageTest):
    def test_hover_gives_the_name_and_the_weights(self):
        page = self.open_stacks()
        self.assertEqual(page.look(0.9, 2),
                         {"name": "parse", "Self": "10 (10.0%)", "Total": "40 (40.0%)"})
        self.assertEqual(page.look(0.53, 2)["name"], "solve")
        self.assertEqual(page.look(0.57, 2)["name"], "parse")
        self.assertEqual(page.look(0.98, 2), {"name": ""})
        self.assertTrue(page.evaluate("document.getElementById('card').hidden"))

    def test_a_click_zooms_and_there_are_ways_back(self):
        page = self.open_stacks()
        page.click(*page.point(0.7, 2))
        self.assertEqual(page.path(), ["All", "main", "parse"])
        self.assertEqual(page.look(0.1, 3)["name"], "read")
        self.assertEqual(page.look(0.8, 3)["name"], "")
        page.click(*page.point(0.1, 3))
        page.click(*page.middle("#back"))
        self.assertEqual(page.path(), ["All", "main", "parse"])
        page.click(*page.middle("#path button"))
        self.assertEqual(page.look(0.1, 2)["name"], "solve")

    def test_keys(self):
        page = self.open_stacks()
        page.evaluate("document.getElementById('graph').focus()")
        page.press("ArrowUp", "ArrowUp", "ArrowUp", "ArrowRight")
        self.assertEqual(page.facts("#details")["name"], "parse")
        page.press("Enter", "ArrowUp", "Enter")
        self.assertEqual(page.path(), ["All", "main", "parse", "read"])
        page.press("Backspace", "ArrowDown")
        self.assertEqual((page.path()[-1], page.facts("#details")["name"]), ("parse", "main"))
        page.press("Escape")
        self.assertEqual(page.path(), ["All"])

    def test_search_counts_a_recursive_stack_once(self):
        page = self.open_stacks()
        solve, parse = page.pixel(0.5, 2), page.pixel(0.9, 2)
        self.assertEqual(page.search("solve"), "Matches: 2, holding 55.0%")
        self.assertNotIn(page.pixel(0.5, 2), (solve, page.pixel(0.9, 2)))
        page.press("Enter", "Enter")
        self.assertEqual(page.path(), ["All", "main", "solve", "solve"])
        self.assertEqual(page.search("Solve"), "No matches")
        page.press("Escape", "Escape")
        self.assertEqual((page.text("#found"), page.pixel(0.9, 2)), ("", parse))

    def test_search_finds_what_focus_keeps(self):
        page = self.open(EXAMPLE)
        whole = self.report("top", EXAMPLE)["total"]
        for text in "Float64", "print_", "Base.Sort":
            part = self.report("top", EXAMPLE, "--focus", re.escape(text))["total"]
            self.assertLess(0, part)
            self.assertRegex(page.search(text), f"holding {100 * part / whole:.1f}%$")

    def test_a_grouped_graph_says_that_it_has_no_types_to_find(self):
        page = self.open(EXAMPLE, "--group", "method", "--hide", "no such name")
        self.assertIn("types are not searched", page.search("::Vector{"))
        self.assertIn("no such name", page.text("header .note:not(:empty)"))

    def test_view_options_and_the_heading(self):
        page = self.open_stacks("--focus", "parse", "--invert", "--icicle", "--title", "Reading",
                                "--subtitle", "Mostly bytes")
        self.assertEqual(page.texts("h1, #subtitle"), ["Reading", "Mostly bytes"])
        self.assertIn("Total weight: 40", page.text("#caption"))
        self.assertRegex(page.text("#scope"), r"40\.0% of 100.*Focus on parse")
        leaf = page.look(0.1, 1, icicle=True)
        self.assertEqual((leaf["name"], leaf["Total"]), ("read", "30 (75.0%)"))

    def test_a_comparison(self):
        page = self.open_stacks("--base", self.folded("main;parse 70\nmain;gone 9\n", "old.folded"))
        self.assertIn("old.folded", page.text("#caption"))
        self.assertEqual(page.look(0.9, 2)["Total change"], "-30 (was 70)")
        self.assertIn(["gone", "0", "-9", "0", "-9"], page.rows())

    def test_a_timeline_has_a_lane_for_each_thread(self):
        calls = [("first", 1, 0, 60), ("second", 2, 70, 30)]
        trace = json.dumps([{"ph": "X", "name": name, "pid": 1, "tid": thread, "ts": start,
                             "dur": length} for name, thread, start, length in calls])
        page = self.open(self.folded(trace, "trace.json"), "--order", "time")
        self.assertEqual(page.look(0.3, 1, icicle=True)["name"], "first")
        self.assertEqual(page.look(0.3, 3.5, icicle=True)["name"], "")
        page.click(*page.point(0.8, 3.5, icicle=True))
        self.assertEqual(page.facts("#details")["Total"], "30.0 µs (33.3%)")
        self.assertEqual(page.look(0.1, 1, icicle=True)["name"], "second")

    def test_an_empty_view_says_so(self):
        page = self.open_stacks("--ignore", "main")
        self.assertIn("Nothing in this view", page.evaluate("document.body.innerText"))


class Table(PageTest):
    def test_each_order_agrees_with_top(self):
        page = self.open(EXAMPLE)
        for sort, column in ("total", 5), ("count", 7), ("specializations", 8), ("self", 3):
            page.click(*page.middle(f"th:nth-child({column}) button"))
            top = self.report("top", EXAMPLE, "--group", "method", "--sort", sort, "-n", "50")
            self.assertEqual(len(page.rows()), 50)
            for cells, row in zip(page.rows(), top["rows"]):
                self.assertEqual(cells[0].split("(")[0], row["name"].split("(")[0])
                self.assertEqual(cells[6:], [str(row["count"]), str(row["specializations"])])
                for cell, weight in (cells[2], row["self"]), (cells[4], row["total"]):
                    number, unit = cell.split()
                    shown = float(number) * 1000 ** ["ns", "µs", "ms", "s"].index(unit)
                    self.assertAlmostEqual(shown, weight, delta=weight * 0.005)

    def test_a_row_opens_to_its_signatures_and_marks_its_boxes(self):
        page = self.open(EXAMPLE)
        index = [cells[0] for cells in page.rows()].index("print_details")
        page.click(*page.middle(f"tr.method:nth-child({index + 1})"))
        names = [row["name"] for row in self.report("top", EXAMPLE, "-n", "0")["rows"]]
        self.assertEqual(page.texts(".signatures code"),
                         [name for name in names if name.startswith("print_details(")][:10])
        self.assertIn(f"holding {page.rows()[index][5]}", page.text("#found"))


class Names(PageTest):
    def test_profile_text_stays_text(self):
        names = ["</script><h1>a</h1>", "<!--<script>", '"\'&amp\\u0041]]>', "{{data}} $& 名前😀"]
        stacks = self.folded("".join(f"{name} 5\n" for name in names))
        page = self.open(stacks, "--title", names[0] + names[3], "--subtitle", names[1])
        self.assertEqual(page.texts("h1, #subtitle"), [names[0] + names[3], names[1]])
        self.assertEqual(page.evaluate("document.title"), names[0] + names[3])
        self.assertCountEqual([page.look((i + 0.5) / 4, 1)["name"] for i in range(4)], names)
        methods = self.report("top", stacks, "--group", "method")["rows"]
        self.assertEqual([cells[0] for cells in page.rows()], [row["name"] for row in methods])

    def test_terms_are_formatted_as_the_program_formats_them(self):
        demo = Recording(outside=0)

        def term(kind, head, *children):
            return demo.add("terms", kind=kind, head=demo.text(head), children=children)

        def nest(kind, head, leaf, width, depth):
            for _ in range(depth):
                leaf = term(kind, head, *[leaf] * width)
            return leaf

        real, wide = term(JOIN, "Real"), term(JOIN, "Ω😀" * 10)
        arguments = [
            [],
            [term(BRACES, "Tuple"), term(PARENS, "", real, term(JOIN, "<:", real))],
            [nest(BRACES, "Pair", real, 2, 200)],
            [nest(PARENS, "T", real, 9, 50)],
            [nest(BRACES, "T", real, 300, 9)],
            [nest(BRACES, "P", wide, 2, 11)],  # too long in bytes, though not in characters
            [nest(JOIN, "", term(JOIN, ""), 2, 100)],  # endless, and empty
            [wide] * 2000,
            [nest(BRACES, "V", real, 1, 15000)],
        ]
        roots = [term(CALL, f"f{i}", *each) for i, each in enumerate(arguments)]
        for i in range(len(roots)):
            demo.infer(demo.root, f"f{i}()", 1000)
        demo.tables["specializations"]["term"] = [-1, *roots]
        path = demo.save(self.folder / "terms.flameglass")

        page = self.open(path, "--order", "name")
        names = sorted(row["name"] for row in self.report("top", path)["rows"])
        self.assertEqual(len(names), len(roots))
        for i, name in enumerate(names):
            self.assertTrue(page.look((i + 0.5) / len(names), 1)["name"] == name, name[:80])
        data = zlib.decompress(base64.b64decode(page.text("#data"))).decode()
        self.assertNotIn("Pair{Pair", data)

    def test_the_table_follows_the_language(self):
        path = self.export(self.folded(), env=os.environ | german_env(self.addCleanup))
        page = self.visit(path).ready()
        self.assertNotIn("Self", page.texts("th"))
        self.assertIn("55,0", page.rows()[0][2])


class Surroundings(PageTest):
    def test_light_and_dark(self):
        page = self.open_stacks(scheme="dark")
        dark_box = page.pixel(0.5, 2)
        self.assertLess(page.brightness(), 128)
        page.click(*page.middle("#theme"))
        self.assertGreater(page.brightness(), 128)
        self.assertNotEqual(page.pixel(0.5, 2), dark_box)
        page.click(*page.middle("#theme"))
        page.prefer("light")
        page.wait("document.documentElement.style.colorScheme == 'light'")
        self.assertGreater(page.brightness(), 128)

    def test_a_phone(self):
        page = self.open(EXAMPLE, width=375, height=667, touch=True)
        page.tap(*page.point(0.9, 1))
        page.wait("document.querySelector('#details code') !== null")
        self.assertEqual(page.path(), ["All", "median"])
        self.assertRegex(page.facts("#details")["name"], r"^median\(::")
        self.assertEqual(page.evaluate("[innerWidth, document.documentElement.scrollWidth]"),
                         [375, 375])
        self.assertLessEqual(page.rectangle("#table")["right"], 375)
        page.tap(*page.middle("#back"))
        page.wait("document.getElementById('back').disabled")

    def test_in_an_iframe(self):
        self.export(self.folded(), "--order", "weight")
        for sandbox in "", 'sandbox="allow-scripts"':
            host = self.folded(f'<!DOCTYPE html><body style="margin: 0"><iframe {sandbox} '
                               'src="page.html" width="700" height="500" style="border: 0">'
                               '</iframe>', f"host{len(sandbox)}.html")
            page = self.visit(host)
            page.enter_frame()
            page.ready().click(*page.point(0.7, 2))
            page.wait("document.querySelector('#details code')?.textContent == 'parse'")
            page.press("Backspace")
            page.wait("document.getElementById('back').disabled")

    def test_a_large_tree_is_pruned_and_says_so(self):
        names = random.Random(1)
        stacks = self.folded("main;heavy 30000\n" + "".join(
            f"main;light;{names.randbytes(400).hex()} 2\n" for _ in range(5000)))
        path = self.export(stacks, "--order", "weight")
        self.assertTrue(1_500_000 < path.stat().st_size < 2_000_000, path.stat().st_size)
        page = self.visit(path).ready()
        self.assertRegex(page.text("#pruning"), r"under 2\.00 MB.* [\d,]+ of 5,003 boxes")
        self.assertEqual(page.look(0.99, 2),
                         {"name": "light", "Self": "0 (0%)", "Total": "10,000 (25.0%)"})
        self.assertEqual(self.open_stacks().text("#pruning"), "")


class Command(ProgramTest):
    def test_standard_output_gets_the_same_page(self):
        self.cli("export", self.folded(), "-o", "page.HTML")
        self.assertEqual(self.cli("export", self.folded(), "-o", "-", "--to", "html").stdout,
                         (self.folder / "page.HTML").read_text(encoding="utf-8"))

    def test_an_option_for_pictures_is_refused(self):
        done = self.cli("export", self.folded(), "-o", "page.html", "--width", "800", status=2)
        self.assertIn("--width does not apply to a web page", done.stderr)
        self.assertFalse((self.folder / "page.html").exists())
