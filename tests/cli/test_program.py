"""Help, exit statuses, inputs and locales."""

import os
import subprocess
import unittest

from program import STACKS, ProgramTest
from support import require


class Program(ProgramTest):
    def test_help_names_commands_and_their_options(self):
        for command, option in ("info", "--json"), ("top", "--sort"), ("export", "--theme"):
            self.assertIn(command, self.cli("--help").stdout)
            text = self.cli(command, "--help").stdout
            for word in f"flameglass-cli {command}", option, "--hide":
                self.assertIn(word, text)

    def test_version(self):
        self.assertRegex(self.cli("--version").stdout, r"^flameglass-cli \d+\.\d+\.\d+\n$")

    def test_wrong_usage_is_status_2(self):
        path = self.folded()
        for arguments, word in [
            ([], "command"),
            (["tpo"], "tpo"),
            (["top"], "INPUT"),
            (["top", path, "--colour"], "--colour"),
            (["top", path, "-n", "-1"], "-1"),
            (["top", path, "-n", "ten"], "ten"),
            (["top", path, "--sort", "size"], "total"),
            (["top", path, "--sort", "count"], "count"),
            (["top", path, "--json", "--csv"], "--csv"),
            (["top", path, "--group", "file"], "module"),
            (["top", path, "--metric", "cpu"], "weight"),
            (["top", path, "--hide", "a("], "a("),
        ]:
            with self.subTest(arguments):
                done = self.cli(*arguments, status=2)
                self.assertIn(word, done.stderr)
                self.assertEqual(done.stdout, "")

    def test_bad_input_is_status_1_and_named(self):
        (self.folder / "junk").write_bytes(bytes(range(256)))
        (self.folder / "empty").touch()
        (self.folder / "folder").mkdir()
        for name in "missing", "junk", "empty", "folder":
            with self.subTest(name):
                done = self.cli("info", name, status=1)
                self.assertIn(name, done.stderr)
                self.assertEqual(done.stdout, "")

    def test_standard_input(self):
        self.assertEqual(self.report("top", "-", input=STACKS), self.report("top", self.folded()))
        self.assertIn("standard input", self.cli("top", "-", status=1).stderr)

    def test_odd_file_names(self):
        for name in "-n", "a:b.folded", os.fsdecode(b"caf\xe9"):
            self.folded(name=name)
            self.assertIn("solve", self.cli("top", "-n", "1", "--", name).stdout)

    @unittest.skipUnless(os.path.exists("/dev/full"), "no /dev/full")
    def test_full_output_is_status_1(self):
        path = self.folded("".join(f"f{i} 1\n" for i in range(2000)))
        for arguments in ["--help"], ["top", "-h"], ["info", path], ["top", path, "-n", "0"]:
            with self.subTest(arguments), open("/dev/full", "wb") as full:
                self.assertIn("No space", self.cli(*arguments, stdout=full, status=1).stderr)

    def test_c_locale_keeps_names(self):
        path = self.folded("main;∇f 31680\nmain;α 1\n")
        text = self.cli("top", path, "--hide", "α", env=os.environ | {"LC_ALL": "C"}).stdout
        self.assertRegex(text, r"31,680 .* ∇f")
        self.assertNotIn("α", text)

    def test_only_tables_follow_the_locale(self):
        require("localedef")
        source = self.folder / "numbers"
        source.write_text('LC_NUMERIC\ndecimal_point ","\nthousands_sep "."\ngrouping 3\n'
                          'END LC_NUMERIC\n')
        subprocess.run(["localedef", "-c", "-i", source, self.folder / "comma"],
                       capture_output=True)
        if not (self.folder / "comma/LC_NUMERIC").exists():
            self.skipTest("localedef has no character maps")

        env = os.environ | {"LC_ALL": "", "LANG": "C", "LC_NUMERIC": "comma",
                            "LOCPATH": str(self.folder)}
        path = self.folded("main 1234.5\n")
        self.assertIn("1.234,5", self.cli("top", path, env=env).stdout)
        for form in "--json", "--csv":
            self.assertEqual(self.cli("top", path, form, env=env).stdout,
                             self.cli("top", path, form).stdout)
