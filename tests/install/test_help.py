"""The man pages and the bash completion say all that --help does."""

import os
import re
import subprocess
import unittest

from support import BUILD_DIR, require, run, scratch_dir

CLI = BUILD_DIR / "src/cli/flameglass-cli"
WINDOW = BUILD_DIR / "src/ui/flameglass"
HELP_DIR = BUILD_DIR / "data/help"
COMMANDS = re.findall(r"^  ([a-z-]+) ", run(CLI, "--help").split("Commands:")[1].split("\n\n")[0],
                      re.MULTILINE)


def options_in(text):
    return set(re.findall(r"^ +(?:-\w, )?(--[\w-]+)", text, re.MULTILINE))


def window_options():
    env = os.environ | {"ASAN_OPTIONS": "detect_leaks=0"}
    return options_in(run(WINDOW, "--help-all", env=env))


class ManPages(unittest.TestCase):
    def render(self, name):
        require("groff")
        done = subprocess.run(["groff", "-man", "-ww", "-Tutf8", "-P-cbou", "-rHY=0", "-rLL=200n",
                               HELP_DIR / name], capture_output=True, encoding="utf-8")
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return done.stdout

    def test_the_window_has_every_option(self):
        self.assertIn("--base", window_options())
        self.assertEqual(window_options() - options_in(self.render("flameglass.1")), set())

    def test_the_command_line_has_every_command_and_option(self):
        page = self.render("flameglass-cli.1")
        self.assertIn("export", COMMANDS)
        for command in COMMANDS:
            with self.subTest(command):
                self.assertRegex(page, rf"\n   {command}\b")
                self.assertEqual(options_in(run(CLI, command, "--help")) - options_in(page), set())


class Completion(unittest.TestCase):
    SCRIPT = """source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
                _flameglass "$1"; printf '%s\\n' "${COMPREPLY[@]}" """

    def setUp(self):
        self.folder = scratch_dir(self.addCleanup)
        (self.folder / "my run.folded").touch()

    def complete(self, *words):
        env = os.environ | {"PATH": f"{CLI.parent}:{os.environ['PATH']}"}
        offered = run("bash", "-c", self.SCRIPT, HELP_DIR / "flameglass-cli", *words,
                      env=env, cwd=self.folder)
        return set(offered.splitlines()) - {""}

    def test_commands(self):
        self.assertEqual(self.complete("flameglass-cli", ""), {*COMMANDS, "--help", "--version"})
        self.assertEqual(self.complete("flameglass-cli", "ex"), {"export"})

    def test_every_option(self):
        self.assertEqual(self.complete("flameglass", "--"), window_options())
        for command in COMMANDS:
            with self.subTest(command):
                self.assertEqual(self.complete("flameglass-cli", command, "--"),
                                 options_in(run(CLI, command, "--help")))

    def test_values(self):
        for line, expected in [
            ("flameglass --group m", {"method", "module"}),
            ("flameglass --order = w", {"weight"}),
            ("flameglass --order =", {"time", "weight", "name"}),
            ("flameglass --preset ju", {"julia"}),
            ("flameglass --hide m", set()),
            ("flameglass-cli export --title p", set()),
            ("flameglass-cli top --sort s", {"self", "specializations"}),
            ("flameglass-cli export --to fo", {"folded"}),
            ("flameglass-cli export --color fl", {"flags"}),
        ]:
            with self.subTest(line):
                self.assertEqual(self.complete(*line.split(" ")), expected)

    def test_files(self):
        for line in ["flameglass m", "flameglass --base m", "flameglass --raw m",
                     "flameglass-cli top m", "flameglass-cli export -o m"]:
            with self.subTest(line):
                self.assertEqual(self.complete(*line.split()), {"my run.folded"})

    def test_shellcheck_finds_nothing(self):
        require("shellcheck")
        self.assertEqual(run("shellcheck", HELP_DIR / "flameglass-cli"), "")
