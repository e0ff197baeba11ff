"""The presets that come with the program, and the user's own."""

import os
from unittest import mock

from program import ProgramTest
from support import SOURCE_DIR

DATA = SOURCE_DIR / "tests/presets"
BUILT_IN = ["cpp", "go", "julia", "node", "rayon"]


class Presets(ProgramTest):
    def setUp(self):
        super().setUp()
        environment = mock.patch.dict(os.environ, XDG_CONFIG_HOME=str(self.folder))
        environment.start()
        self.addCleanup(environment.stop)

    def install(self, name, text):
        path = self.folder / "flameglass/presets" / f"{name}.json"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    def self_weights(self, preset, stacks):
        report = self.report("top", self.folded(stacks), "--preset", preset, "-n", "0")
        return {row["name"]: row["self"] for row in report["rows"]}

    def test_each_preset_leaves_the_users_frames(self):
        for preset, frames, kept in [
            ("rayon", "[unknown];main;app::main;rayon_core::join::join_context;"
             "<&F as core::ops::FnMut<A>>::call_mut;app::core::step;<T as rayon::Split>::split;"
             "crossbeam_deque::Worker<T>::pop;<f64>::sqrt", ["app::main", "app::core::step"]),
            ("cpp", "_start;main;void std::sort<int*>(int*, int*);app::less<std::string>;"
             "__gnu_cxx::__ops::_Iter_less", ["main", "app::less<std::string>"]),
            ("go", "runtime.main;main.main;app/runtime.Run;internal/runtime/maps.(*Map).Get;"
             "runtime.mallocgc", ["main.main", "app/runtime.Run"]),
            ("node", "Module._load (node:internal/modules/cjs/loader:12);main (app.js:3);"
             "JS:~emit node:events:467:44;walk (node.js:1)",
             ["main (app.js:3)", "walk (node.js:1)"]),
            ("julia", "_start (./client.jl:5);eval (./boot.jl:3);run (/home/task.jl:7);"
             "wait (./task.jl:9)", ["run (/home/task.jl:7)"]),
        ]:
            with self.subTest(preset):
                self.assertEqual(self.self_weights(preset, frames + " 7\n"),
                                 dict.fromkeys(kept, 0) | {kept[-1]: 7})

    def test_rayon_becomes_readable_and_loses_no_weight(self):
        report = self.report("top", DATA / "octree-fp.perf.txt.gz", "--preset", "rayon",
                             "--metric", "samples", "--sort", "total", "-n", "4")
        self.assertEqual(report["total"], 2256)
        self.assertEqual([row["name"].split("::")[-1] for row in report["rows"]],
                         ["subdivide", "distance", "noise", "gradient"])

    def test_version_1_opens(self):
        self.install("old", (DATA / "version-1.json").read_text())
        stacks = ("start;main;wrap;solve;glue::call;solve;Inner 90\nmain;solve;tiny 1\n"
                  "main;solve;log 20\nmain;other 40\n")
        self.assertEqual(self.self_weights("old", stacks), {"main": 0, "solve": 91})

    def test_the_users_file_wins_over_a_built_in_one(self):
        self.install("go", '\ufeff{"version": 1, "title": "A", "transforms": [{"hide": "^b"}]}')
        self.assertEqual(self.self_weights("go", "a;runtime.f;b 2\n"), {"a": 0, "runtime.f": 2})

    def test_a_broken_file_is_named_and_breaks_no_other(self):
        head = '{"version": 1, "title": "A", "transforms": '
        for text, cause in [
            ("", "empty"), ("{", "not valid JSON"), ("[" * 100000, "too deeply"), ("[]", "object"),
            ('/* " */' + "[" * 900000, "too deeply"), ("[" * 8192 + "]" * 8192, "object"),
            ('{"version": 2}', "newer release"), ('{"version": 1}', "“title”"),
            (head + '[{"hide": "a"}, {"hide": "("}]}', "transform 2"),
            (head + '[{"preset": "bad"}]}', "cannot hold “preset”"),
            (head + '[{"hide": [null]}]}', "takes a text"),
            (head + '[{"collapse": "all"}]}', "“all”"),
        ]:
            with self.subTest(cause):
                path = self.install("bad", text)
                listing = self.cli("presets")
                self.assertEqual([line.split()[0] for line in listing.stdout.splitlines()[1:]],
                                 BUILT_IN)
                used = self.cli("top", self.folded(), "--preset", "bad", status=1)
                for message in listing.stderr, used.stderr:
                    self.assertIn(str(path), message)
                    self.assertIn(cause, message)

    def test_an_unknown_name_lists_the_known_ones(self):
        done = self.cli("top", self.folded(), "--preset", "../go", status=2)
        self.assertIn(", ".join(BUILT_IN), done.stderr)
