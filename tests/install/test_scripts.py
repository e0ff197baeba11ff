"""The scripts in build-aux. Stand-ins take the place of apt, so nothing is installed."""

import json
import shutil
import subprocess
import unittest

from support import SOURCE_DIR, scratch_dir

PACKAGES = """\
# a comment about run
run   present   true
run   absent    false
run   unprobed
lint  linter    false
"""
APT_SYSTEM = {
    "apt-get": 'echo "apt-get $*"',
    "dpkg-query": "echo not-installed",
    "sudo": 'exec "$@"',
}


class Packages(unittest.TestCase):
    def install(self, programs):
        folder = scratch_dir(self.addCleanup)
        (folder / "build-aux").mkdir()
        (folder / "build-aux/packages.txt").write_text(self.packages)
        common = shutil.copy(SOURCE_DIR / "build-aux/common.sh", folder / "build-aux")
        for name in ("dirname", "env"):
            (folder / name).symlink_to(shutil.which(name))
        for name, script in programs.items():
            (folder / name).write_text(f"#!/bin/sh\n{script}\n")
            (folder / name).chmod(0o755)
        command = [shutil.which("bash"), "-c", 'source "$0"; install_packages run', common]
        return subprocess.run(command, env={"PATH": str(folder)}, stdin=subprocess.DEVNULL,
                              capture_output=True, text=True)

    def setUp(self):
        self.packages = PACKAGES

    def test_says_what_is_missing_then_installs_it(self):
        notice, update, install = self.install(APT_SYSTEM).stdout.splitlines()
        self.assertEqual(notice, "Installing with apt: absent unprobed")
        self.assertRegex(update, "^apt-get .* update$")
        self.assertRegex(install, "^apt-get .* install .*recommends absent unprobed$")

    def test_does_nothing_when_all_is_there(self):
        self.packages = PACKAGES.replace("absent    false", "absent true")
        done = self.install(APT_SYSTEM | {"dpkg-query": "echo installed"})
        self.assertEqual((done.returncode, done.stdout, done.stderr), (0, "", ""))

    def test_fails_when_apt_does(self):
        self.assertEqual(self.install(APT_SYSTEM | {"apt-get": "exit 100"}).returncode, 1)

    def test_names_the_packages_without_apt(self):
        done = self.install({})
        self.assertEqual((done.returncode, done.stderr.split()[-1]), (1, "absent"))


class Counting(unittest.TestCase):
    def count(self, *runs, options=()):
        """Count one log for each (result, output) of the same test program."""
        folder = scratch_dir(self.addCleanup)
        logs = [folder / str(index) for index in range(len(runs))]
        for log, (result, output) in zip(logs, runs):
            log.write_text(json.dumps({"name": "program", "result": result, "stdout": output,
                                       "stderr": f"complaint {log.name}"}))
        done = subprocess.run([SOURCE_DIR / "build-aux/count-tests", *options, *logs],
                              capture_output=True, text=True)
        return done.returncode, done.stdout.strip()

    def test_counts_cases(self):
        self.assertEqual(self.count(("OK", "ok 1 a\nok 2 b\nok 3 c # SKIP why\n1..3\n")),
                         (0, "2 passed, 0 failed, 1 skipped"))

    def test_a_crash_after_good_cases_is_a_failure(self):
        self.assertEqual(self.count(("ERROR", "1..2\nok 1 a\n")), (1, "1 passed, 1 failed"))

    def test_a_case_counts_once_and_must_pass_everywhere(self):
        self.assertEqual(self.count(("FAIL", "ok 1 a\nnot ok 2 b\n"), ("OK", "ok 1 a\nok 2 b\n")),
                         (1, "1 passed, 1 failed"))

    def test_failures_are_named_above_the_count(self):
        _, output = self.count(("OK", "ok 1 a\nok 2 b\n"), ("FAIL", "ok 1 a\nnot ok 2 b\n"),
                               options=["--explain"])
        self.assertRegex(output, r"^program in \S+/1: FAIL\n +not ok 2 b\n +complaint 1\n"
                                 r"1 passed, 1 failed$")

    def test_no_case_at_all_is_no_success(self):
        self.assertEqual(self.count(), (1, "0 passed, 0 failed"))
