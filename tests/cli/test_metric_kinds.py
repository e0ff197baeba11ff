"""What a metric is called in reports and pictures follows from its kind, not from its name."""

import json

from program import ProgramTest
from recording import save_demo


class Kinds(ProgramTest):
    def save(self, **kinds):
        """The demo with a copy of its metric under each name. A kind of None is left unsaid."""
        path = save_demo(self.folder / "demo.flameglass")
        demo = json.loads(path.read_text())
        demo["metrics"] = [demo["metrics"][0] | {"name": name} | ({"kind": kind} if kind else {})
                           for name, kind in kinds.items()]
        demo["samples"]["weights"] *= len(kinds)
        path.write_text(json.dumps(demo))
        return path

    def words(self, path, metric):
        picture = self.folder / "picture.svg"
        self.cli("export", path, "--metric", metric, "-o", picture)
        return self.cli("triggers", path, "--metric", metric).stdout + picture.read_text()

    def assert_named(self, path, inference, codegen):
        self.assertRegex(self.words(path, inference), r"(?s)Inference took 2.75.*s of inference")
        words = self.words(path, codegen)
        self.assertRegex(words, rf"(?s)Code generation took 2.75.*Total {codegen}: 2.75")
        self.assertNotRegex(words, "Inference took|of inference")

    def test_a_caption_says_what_is_measured(self):
        picture = self.folder / "picture.svg"
        for kind, noun in ("cpu", "processor time"), ("wall", "clock"):
            self.cli("export", self.save(clock=kind), "-o", picture)
            self.assertIn(f"Total {noun}: 2.75", picture.read_text())

    def test_a_file_without_kinds_has_those_of_its_names(self):
        self.assert_named(self.save(time=None, llvm=None), inference="time", codegen="llvm")

    def test_a_stated_kind_wins_over_the_name(self):
        path = self.save(time="codegen", llvm="inference")
        self.assert_named(path, inference="llvm", codegen="time")

    def test_saving_keeps_the_kinds(self):
        saved = self.folder / "saved.flameglass"
        self.cli("export", self.save(a="inference", b="codegen"), "-o", saved)
        self.assert_named(saved, inference="a", codegen="b")

    def test_merging_unlike_kinds_claims_neither(self):
        other = self.save(time="wall").rename(self.folder / "other.flameglass")
        merged = self.cli("triggers", self.save(time="inference"), other, status=1)
        self.assertIn("not Julia's type inference", merged.stderr)
