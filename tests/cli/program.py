"""Runs the real flameglass-cli."""

import json
import subprocess
import unittest
from decimal import Decimal

from support import BUILD_DIR, SOURCE_DIR, scratch_dir

CLI = BUILD_DIR / "src/cli/flameglass-cli"
DATA = SOURCE_DIR / "tests/data"
INFERENCE = DATA / "infer-snoopdemo-1.10.pb.gz"
STACKS = "main;parse;read 30\nmain;parse 10\nmain;solve;solve 55\nmain 5\n"


class ProgramTest(unittest.TestCase):
    def setUp(self):
        self.folder = scratch_dir(self.addCleanup)

    def folded(self, text=STACKS, name="stacks.folded"):
        path = self.folder / name
        path.write_text(text, encoding="utf-8")
        return path

    def cli(self, *arguments, status=0, **options):
        options.setdefault("stdout", subprocess.PIPE)
        if "input" not in options:
            options.setdefault("stdin", subprocess.DEVNULL)
        done = subprocess.run([CLI, *arguments], stderr=subprocess.PIPE, encoding="utf-8",
                              cwd=self.folder, timeout=120, **options)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def report(self, *arguments, **options):
        return json.loads(self.cli(*arguments, "--json", **options).stdout, parse_float=Decimal)
