"""The wall time and peak memory of a command."""

import contextlib
import os
import resource
import signal
import subprocess
import tempfile
import threading
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]
Environment = Mapping[str, str]


class Failure(Exception):
    """A measurement could not be taken, or an answer was wrong."""


class Timeout(Failure):
    def __init__(self, seconds: float) -> None:
        super().__init__(f"not done after {seconds:g} s")
        self.seconds = seconds


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def peak_megabytes(usage: resource.struct_rusage) -> float:
    return usage.ru_maxrss * 1024 / 1e6


def own_megabytes() -> float:
    """Linux starts a command's peak at that of its parent."""
    return peak_megabytes(resource.getrusage(resource.RUSAGE_SELF))


def kill_group(leader: int) -> None:
    with contextlib.suppress(ProcessLookupError):
        os.killpg(leader, signal.SIGKILL)


def run(command: Command, output: Path, limit: float, env: Environment | None = None) -> Cost:
    """Run the command once, for at most `limit` seconds, with its standard output in a file."""
    with output.open("wb") as out, tempfile.TemporaryFile("w+", errors="replace") as errors:
        start = time.monotonic()
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=out, stderr=errors,
                                   env=env, start_new_session=True)
        timer = threading.Timer(limit, kill_group, [process.pid])
        timer.start()
        try:
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.monotonic() - start
        finally:
            timer.cancel()
            kill_group(process.pid)

        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode == 0:
            return Cost(seconds, peak_megabytes(usage))
        if seconds >= limit:
            raise Timeout(limit)
        errors.seek(0)
        raise Failure(f"{Path(command[0]).name} ended with status {process.returncode}: "
                      f"{errors.read().strip()[-300:]}")


def best(costs: Sequence[Cost]) -> Cost:
    """Noise only adds time, so the shortest counts. Memory is the most that any run took."""
    return Cost(min(cost.seconds for cost in costs), max(cost.megabytes for cost in costs))
