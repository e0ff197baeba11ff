"""The other tools, and rows that set Flameglass beside one."""

import shutil
from dataclasses import dataclass
from pathlib import Path

import measure
import report
from bench import Bench
from measure import Cost, Failure, Timeout

COLUMNS = "Work", "Flameglass", "Peer", "Times faster", "Target", "Met"
BROWSER_START_LIMIT = 120


@dataclass(frozen=True)
class Peer:
    """A command that takes the profile as its last argument."""

    name: str
    command: tuple[str, ...]

    def missing(self) -> list[str]:
        return [] if shutil.which(self.command[0]) else [self.command[0]]

    def time(self, bench: Bench, path: Path) -> Cost:
        return measure.run([*self.command, path], bench.output, bench.peer_timeout)


class Speedscope(Peer):
    """The page, from choosing the file to drawing it. Memory is that of the largest process."""

    def missing(self) -> list[str]:
        return [program for program in self.command if not shutil.which(program)]

    def time(self, bench: Bench, path: Path) -> Cost:
        node, *programs = (shutil.which(program) or program for program in self.command)
        script = Path(__file__).with_name("open-speedscope.js")
        measure.run([node, script, *programs, path, str(bench.peer_timeout)], bench.output,
                    bench.peer_timeout + BROWSER_START_LIMIT)
        result = bench.read_json()
        if result is None:
            raise Timeout(bench.peer_timeout)
        return Cost(**result)


INFERNO_FLAMEGRAPH = Peer("inferno-flamegraph, to SVG", ("inferno-flamegraph",))
INFERNO_COLLAPSE = Peer("inferno-collapse-perf", ("inferno-collapse-perf",))
FLAMEGRAPH_PL = Peer("flamegraph.pl, to SVG", ("flamegraph.pl",))
COUNT_LINES = Peer("wc -l", ("wc", "-l"))
PPROF = Peer("go tool pprof -top", ("go", "tool", "pprof", "-top", "-symbolize=none"))
SPEEDSCOPE = Speedscope("speedscope in Chromium", ("node", "chromium", "speedscope"))


def missing() -> list[str]:
    peers = INFERNO_FLAMEGRAPH, INFERNO_COLLAPSE, FLAMEGRAPH_PL, PPROF, SPEEDSCOPE
    return [program for peer in peers for program in peer.missing()]


@dataclass(frozen=True)
class Comparison:
    peer: str
    ratio: float | None = None
    is_lower_bound: bool = False

    @property
    def ratio_text(self) -> str:
        if self.ratio is None:
            return ""
        return f"{'over ' if self.is_lower_bound else ''}{self.ratio:.2f}"

    def reaches(self, speedup: float) -> bool | None:
        if self.ratio is None or (self.is_lower_bound and self.ratio < speedup):
            return None
        return self.ratio >= speedup


def compare(bench: Bench, peer: Peer, path: Path, ours: Cost) -> Comparison:
    if peer.missing():
        return Comparison(f"{peer.name}: missing")
    try:
        theirs = peer.time(bench, path)
    except Timeout as timeout:
        return Comparison(f"{peer.name}: {timeout}", timeout.seconds / ours.seconds, True)
    except Failure as failure:
        return Comparison(f"{peer.name}: {failure}")
    return Comparison(f"{peer.name}: {theirs}", theirs.seconds / ours.seconds)


@dataclass(frozen=True)
class Target:
    peer: Peer
    speedup: float
    megabytes: int
    # Shown when the peer is missing. The speedup was not set against these, so they do not judge.
    baselines: tuple[Peer, ...] = ()

    def report(self, bench: Bench, work: str, path: Path, ours: Cost) -> None:
        result = compare(bench, self.peer, path, ours)
        met = report.verdict(time=result.reaches(self.speedup),
                             memory=ours.megabytes <= self.megabytes)
        report.row(work, ours, result.peer, result.ratio_text,
                   f"{self.speedup:g} times faster, {self.megabytes} MB", met)
        for baseline in self.baselines if self.peer.missing() else ():
            result = compare(bench, baseline, path, ours)
            report.row("", "", result.peer, result.ratio_text, "", "")
