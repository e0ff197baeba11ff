"""Runs a Julia script that prints TAP, or reports that this version of Julia is missing.

    run.py VERSION SCRIPT [ARGUMENT...]
"""

import os
import subprocess
import sys
from pathlib import Path

SOURCE_DIR = Path(__file__).resolve().parents[2]
BUILD_DIR = Path(os.environ.get("FLAMEGLASS_BUILD_DIR", SOURCE_DIR / "_build"))


def main(version, *arguments):
    found = subprocess.run([SOURCE_DIR / "build-aux/find-julia", version],
                           stdout=subprocess.PIPE, text=True)
    if found.returncode != 0:
        reason = f"Julia {version} is not installed; build-aux/find-julia --install {version}"
        print(reason, file=sys.stderr)
        print("1..1")
        is_required = os.environ.get("CI") == "true"
        print(f"not ok 1 {reason}" if is_required else f"ok 1 # SKIP {reason}")
        return int(is_required)

    julia = found.stdout.rstrip("\n")
    os.environ["FLAMEGLASS_CLI"] = str(BUILD_DIR / "src/cli/flameglass-cli")
    os.environ["JULIA_DEPOT_PATH"] = f"{BUILD_DIR / 'julia-depot'}:"
    os.environ["JULIA_LOAD_PATH"] = "@stdlib"
    # Most of the time goes to compiling code that runs once.
    os.execv(julia, [julia, "--startup-file=no", "--optimize=0", "--threads=2", *arguments])


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
