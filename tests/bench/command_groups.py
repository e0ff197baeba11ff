"""Measurements that need no display."""

import re
import shutil

import peers
import report
from bench import SOURCE_DIR, Bench
from measure import Failure
from peers import Target

SCALING_LIMIT = 12


def cli(bench: Bench) -> None:
    baselines = peers.FLAMEGRAPH_PL, peers.COUNT_LINES
    to_png = "export", "-o", bench.scratch / "graph.png"
    cases = [
        ("folded ({}) to PNG", bench.tree("folded"), to_png,
         Target(peers.INFERNO_FLAMEGRAPH, 3, 250, baselines)),
        ("the same lines shuffled", bench.check(bench.profiles.shuffled(bench.nodes)), to_png,
         Target(peers.INFERNO_FLAMEGRAPH, 1.5, 250, baselines)),
        ("perf script ({}) to top", bench.tree("perf"), ("top",),
         Target(peers.INFERNO_COLLAPSE, 3, 300, (peers.COUNT_LINES,))),
        ("pprof ({}) to top", bench.tree("pprof"), ("top",), Target(peers.PPROF, 10, 250)),
    ]
    report.table(f"The command line, {bench.nodes:,} nodes", *peers.COLUMNS)
    for work, profile, arguments, target in cases:
        ours = bench.time_cli(*arguments, profile.path)
        target.report(bench, work.format(profile.size), profile.path, ours)


def scaling(bench: Bench) -> None:
    sizes = bench.nodes, 10 * bench.nodes
    small, large = (bench.time_cli("top", bench.tree("pprof", nodes).path) for nodes in sizes)
    time, memory = large.seconds / small.seconds, large.megabytes / small.megabytes
    report.table("Scaling", "Work", *(f"{n:,} nodes" for n in sizes), "Ratio", "Target", "Met")
    report.row("pprof to top", small, large, f"time {time:.1f}, memory {memory:.1f}",
               f"at most {SCALING_LIMIT}",
               report.verdict(time=time <= SCALING_LIMIT, memory=memory <= SCALING_LIMIT))


def julia(bench: Bench) -> None:
    if not shutil.which("julia"):
        report.paragraph("The Julia export is left out: julia is not on PATH.")
        return

    bench.run(["julia", "--startup-file=no", "-O0", SOURCE_DIR / "tests/bench/save.jl"])
    lines = bench.output.read_text().splitlines()
    timing = re.compile(r"(.+?) +(\S+ s) +(\S+ s) of CPU +(\S+) x")
    rows = [match.groups() for match in map(timing.fullmatch, lines) if match]
    if not rows:
        raise Failure(f"save.jl printed no timings: {lines}")

    report.table("The Julia export", "Work", "Wall time", "Processor time", "Times the first save")
    for cells in rows:
        report.row(*cells)
    report.paragraph("\n".join(f"{line}." for line in lines if not timing.fullmatch(line)))
