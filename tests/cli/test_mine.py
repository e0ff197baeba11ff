"""What counts as my code, and --only-mine."""

import json
import os

from program import ProgramTest
from recording import NOT_PRECOMPILABLE, Recording, save_demo
from support import EXAMPLE, SOURCE_DIR

DATA = SOURCE_DIR / "tests/data"
PYTHON = ("main (app.py:3);dumps (json/__init__.py:9);default (app.py:7) 1\n"
          "main (app.py:3);dumps (json/__init__.py:9) 20\n"
          "main (app.py:4);dot (numpy/core.py:2) 300\n"
          "run (threading.py:5) 4000\n")


class Default(ProgramTest):
    def mine(self, path, *options):
        return sorted(self.report("info", path, *options)["mine"])

    def my_paths(self, paths, **members):
        strings = [""] + paths
        rows = list(range(len(paths)))
        names = [row + 1 for row in rows]
        path = self.folder / "paths.flameglass"
        path.write_text(json.dumps({
            "flameglass": 1, "metrics": [{"name": "samples", "unit": "count"}], "strings": strings,
            "functions": {"name": names}, "methods": {"function": rows, "file": names},
            "specializations": {"method": rows, "name": names}, "frames": {"specialization": rows},
            "stacks": {"parent": [-1] * len(rows), "frame": rows},
            "samples": {"stack": rows, "weights": [[1] * len(rows)]}} | members))
        return sorted(row["file"] for row in self.report("top", path, "--only-mine")["rows"])

    def test_paths_tell_in_each_language(self):
        for mine, others in [
            (["/home/a/.julia/dev/Shop/src/Shop.jl", "/home/a/packages/Shop/src/a.jl", "REPL[1]"],
             ["/depot/packages/JSON/93Ea8/src/JSON.jl", "/opt/j/share/julia/base/sort.jl",
              "./array.jl", "/home/a/Flameglass/src/save.jl",
              r"C:\Users\a\.julia\packages\JSON\93Ea8\src\Parser.jl"]),
            (["example.com/svc/main.go", "/home/a/svc/internal/db.go"],
             ["net/http/server.go", "github.com/b/c@v1.2.0/c.go", "/usr/local/go/src/fmt/print.go",
              "/home/a/go/pkg/mod/github.com/b/c@v1.2.0/d.go"]),
            (["/home/a/tree/src/main.rs"],
             ["/rustc/0123/library/core/src/ops.rs",
              "/home/a/.cargo/registry/src/index-6f17/rayon-1.10.0/src/lib.rs"]),
            (["/usr/src/app/a.cc"], ["/usr/include/c++/12/vector"]),
            (["/srv/app.py"], ["/srv/.venv/lib/python3.11/site-packages/a/b.py", "<frozen os>"]),
            (["file:///srv/a.js", "https://example.com/b.js"],
             ["/srv/node_modules/@a/b/index.js", "node:fs"]),
        ]:
            with self.subTest(mine[0]):
                self.assertEqual(self.my_paths(mine + others), sorted(mine))

    def test_the_recorded_project_is_mine_but_not_a_depot_inside_it(self):
        paths = ["/usr/share/shop/a.jl", "/usr/share/shopping/b.jl",
                 "/usr/share/shop/depot/packages/JSON/93Ea8/src/JSON.jl"]
        self.assertEqual(self.my_paths(paths, project="/usr/share/shop"), paths[:1])
        self.cli("export", "paths.flameglass", "-o", "copy.flameglass")
        self.assertEqual(self.mine("copy.flameglass"), ["a.jl"])

    def test_names_tell_where_there_are_no_paths(self):
        for stacks, mine in [
            ("std::rt::lang_start;tree::main;tree_core::grow;glam::dot;memcpy 1",
             ["tree", "tree_core"]),
            ("__libc_start_main;main;linalg::solve;std::sort;malloc 1", ["linalg", "main"]),
            ("runtime.main;main.run;net/http.Get 1", ["main"]),
        ]:
            with self.subTest(stacks):
                self.assertEqual(self.mine(self.folded(stacks + "\n")), mine)

    def test_real_files(self):
        for path, mine in [
            (EXAMPLE, ["Main"]), (DATA / "go-cpu.pb.gz", ["main"]),
            (DATA / "cpu-threads-1.10-meta.jlprof.gz", ["sim.jl"]),
            (DATA / "infer-medium-1.10.pb.gz", ["Main", "demo.jl"]),
            (DATA / "tree-snoopdemo-1.12.txt", ["Main"]),
            (SOURCE_DIR / "tests/presets/octree-fp.perf.txt.gz", ["octree"]),
        ]:
            with self.subTest(path.name):
                self.assertEqual(self.mine(path), mine)

    def test_patterns_replace_or_correct_the_default_in_order(self):
        path = self.folded(PYTHON)
        numpy = "@package=numpy"
        self.assertEqual(self.mine(path), ["app.py"])
        self.assertEqual(self.mine(path, "--mine", numpy, "--mine", "dumps"), ["json", "numpy"])
        self.assertEqual(self.mine(path, "--also-mine", numpy), ["app.py", "numpy"])
        self.assertEqual(self.mine(path, "--also-mine", numpy, "--not-mine", "dot"), ["app.py"])
        self.assertIn("No frame matches", self.cli("info", path, "--mine", "typo").stderr)
        self.assertIn("--mine", self.cli("info", path, "--mine", "(", status=2).stderr)


class OnlyMine(ProgramTest):
    def setUp(self):
        super().setUp()
        demo = Recording(outside=5000)

        def enter(callers, *inference, **frame):
            caller = -1
            for signature, module, line in callers:
                caller = demo.add("stacks", parent=caller, calls=0,
                                  frame=demo.frame(signature, module, line=line))
            call = demo.infer(demo.root, *inference, **frame)
            demo.add("triggers", call=call, caller=caller)
            return call

        printing = ("print(::Any)", "Base", 46)
        show = enter([("main()", "Main", 2), ("report(::Any)", "Main", 7), printing],
                     "show(::Box)", 100, module="Base", flags=NOT_PRECOMPILABLE)
        demo.infer(demo.infer(show, "label(::Box)", 20, module="Main"), "string(::Int64)", 3,
                   module="Base")
        enter([("report(::Any)", "Main", 8), printing], "show(::Line)", 400, module="Base")
        enter([printing], "show(::Int64)", 77, module="Base")
        self.demo = demo.save(self.folder / "calls.flameglass")

    def rows(self, *arguments, keys=("name", "self", "total")):
        return [tuple(row[key] for key in keys) for row in self.report(*arguments)["rows"]]

    def test_libraries_fall_on_my_nearest_frame_and_the_rest_is_named(self):
        path = self.folded(PYTHON)
        self.assertEqual(self.rows("top", path, "--only-mine", "--group", "line",
                                   keys=("line", "self")), [(4, 300), (3, 20), (7, 1)])
        self.assertIn("--only-mine leaves out 4,000 ", self.cli("top", path, "--only-mine").stderr)

    def test_an_entrance_belongs_to_my_calling_line_which_was_not_inferred(self):
        keys = "name", "self", "total", "count", "specializations"
        self.cli("export", self.demo, "--only-mine", "-o", "saved.flameglass")
        for arguments in [self.demo, "--only-mine"], ["saved.flameglass"]:
            self.assertEqual(self.rows("top", *arguments, "--group", "method", keys=keys),
                             [("report", 500, 523, 0, 0), ("label", 23, 23, 1, 1)])
            self.assertEqual(self.rows("triggers", *arguments, keys=("line", "total")),
                             [(8, 400), (7, 123)])
        self.assertEqual(self.rows("triggers", self.demo, keys=("line", "total")), [(46, 600)])

    def test_a_trigger_keeps_its_callee_and_my_callers(self):
        report = self.report("triggers", self.demo, "--only-mine")
        self.assertEqual(report["not_precompilable"], 100)
        self.assertEqual(report["rows"][1]["callee"], "show(::Box)")
        self.assertEqual([caller["line"] for caller in report["rows"][1]["callers"]], [7, 2])

    def test_transforms_apply_in_order(self):
        self.assertEqual(self.rows("top", self.demo, "--focus", "Line", "--only-mine"),
                         [("report(::Any)", 400, 400)])
        self.assertEqual(self.rows("top", self.demo, "--only-mine", "--hide", "report"),
                         [("label(::Box)", 23, 23)])

    def test_a_preset_can_hold_it(self):
        presets = self.folder / "flameglass/presets"
        presets.mkdir(parents=True)
        (presets / "own.json").write_text(
            '{"version": 1, "title": "Own", "transforms": [{"only-mine": true}]}')
        env = os.environ | {"XDG_CONFIG_HOME": str(self.folder)}
        self.assertEqual(self.report("top", self.demo, "--preset", "own", env=env)["total"], 523)

    def test_a_base_is_charged_alike(self):
        base = save_demo(self.folder / "base.flameglass")
        report = self.report("top", self.demo, "--base", base, "--only-mine")
        self.assertEqual((report["total"], report["base_total"]), (523 - 50, 50))

    def test_a_file_without_my_code_says_so(self):
        path = self.folded("std::sort;malloc 1\n")
        self.assertIn("Nothing in this profile counts as your code",
                      self.cli("top", path, "--only-mine").stderr)
        self.assertIn("nothing; choose it with --mine", self.cli("info", path).stdout)
