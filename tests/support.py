"""What the Python tests share. Run as a program, it reports one file's unittest cases as TAP.

    support.py TEST_FILE [UNITTEST_ARGUMENT...]
"""

import importlib
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

APP_ID = "org.flameglass.Flameglass"
SOURCE_DIR = Path(__file__).resolve().parent.parent
BUILD_DIR = Path(os.environ.get("FLAMEGLASS_BUILD_DIR", SOURCE_DIR / "_build"))
# Inference and run time of a small program, as release 0.1 saved them.
EXAMPLE = SOURCE_DIR / "tests/recordings/weather.flameglass"


def require(*programs):
    """Skip the test where a program is missing; in CI, fail it."""
    missing = ", ".join(program for program in programs if not shutil.which(program))
    if missing:
        refusal = AssertionError if os.environ.get("CI") == "true" else unittest.SkipTest
        raise refusal(f"not installed: {missing}")


def run(*command, **options):
    """Return what a command prints, or fail the test with its complaints."""
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    if done.returncode != 0:
        words = " ".join(map(str, command))
        raise AssertionError(f"{words}: status {done.returncode}\n{done.stdout}{done.stderr}")
    return done.stdout


def scratch_dir(add_cleanup):
    path = Path(tempfile.mkdtemp(prefix="flameglass-"))
    add_cleanup(shutil.rmtree, path, ignore_errors=True)
    return path


class TapResult(unittest.TestResult):
    """Prints one line for each case, once its clean-ups have had their say too."""

    def __init__(self):
        super().__init__()
        self.count = 0
        self.running = False
        self.faults = []
        self.directive = ""

    def startTest(self, test):
        super().startTest(test)
        self.running = True

    def stopTest(self, test):
        super().stopTest(test)
        self.running = False
        self.report(test)

    def addError(self, test, err):
        super().addError(test, err)
        self.faults.append(self.errors[-1][1])
        self.report_fixture(test)

    addFailure = addError

    def addSubTest(self, test, subtest, err):
        if err is not None:
            self.faults.append(str(subtest))
            self.addError(test, err)

    def addSkip(self, test, reason):
        self.directive = f" # SKIP {reason}"
        self.report_fixture(test)

    def report_fixture(self, test):
        if not self.running:
            self.report(test)

    def report(self, test):
        self.count += 1
        verdict, directive = ("not ok", "") if self.faults else ("ok", self.directive)
        print(f"{verdict} {self.count} {test.id()}{directive}", flush=True)
        for fault in self.faults:
            print(f"{test.id()}: {fault}", file=sys.stderr, flush=True)
        self.faults, self.directive = [], ""


class TapRunner:
    def run(self, suite):
        result = TapResult()
        suite.run(result)
        print(f"1..{result.count}")
        return result


if __name__ == "__main__":
    test_file = Path(sys.argv[1])
    sys.path.insert(0, str(test_file.parent))
    unittest.main(importlib.import_module(test_file.stem), argv=sys.argv[1:], testRunner=TapRunner)
