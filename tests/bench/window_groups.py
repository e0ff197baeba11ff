"""Measurements of the real window, taken by bench-window on a private display."""

import contextlib
import sys
import unittest
from collections.abc import Callable, Iterator
from pathlib import Path

import measure
import peers
import report
from bench import SOURCE_DIR, Bench
from measure import Cost, Failure
from peers import Target
from profiles import Profile

sys.path += [str(SOURCE_DIR / "tests"), str(SOURCE_DIR / "tests/ui")]
from desktop import Desktop  # noqa: E402

PROGRAM = "tests/bench/bench-window"
EMPTY_WINDOW = "tests/bench/empty-window"
EXAMPLE = SOURCE_DIR / "data/examples/weather.flameglass"
TARGETS = [PROGRAM, EMPTY_WINDOW, "data/gschemas.compiled"]

START_RATIO = 1.5
START_RUNS = 9
OPEN_MEGABYTES = 400
TRACE_RATIO = 1.5
FRAME_MS = 16
FRAME_RATIO = 2
CHANGE_SHARE = 0.2
STALL_MS = 50  # three frames
GROWTH_SHARE = 0.05  # the allocator's noise

CHANGES = {"group_s": "the grouping", "transform_s": "a transform", "threads_s": "the threads",
           "range_s": "the range"}
STALLS = {"load_stall_ms": "loading", "search_stall_ms": "typing a search",
          "sort_stall_ms": "sorting a panel", "select_stall_ms": "selecting",
          "change_stall_ms": "changing the view"}

Window = Callable[[str, Profile], dict[str, float]]


@contextlib.contextmanager
def private_display() -> Iterator[dict[str, str]]:
    """Yield the environment of a program that is to open its windows there."""
    with contextlib.ExitStack() as cleanups:
        try:
            env = Desktop(cleanups.callback, "1920x1080").env
        except (AssertionError, unittest.SkipTest) as error:
            raise Failure(str(error)) from error
        del env["G_DEBUG"]
        yield env


@contextlib.contextmanager
def private_window(bench: Bench) -> Iterator[Window]:
    """Yield a function that runs a mode of bench-window on a profile, and returns its figures."""
    with private_display() as env:
        def window(mode: str, profile: Profile) -> dict[str, float]:
            bench.run([bench.build_dir / PROGRAM, mode, profile.path], env)
            return bench.read_json()

        yield window


def starting(bench: Bench) -> None:
    with private_display() as env:
        def start(*command: str | Path) -> dict[str, float]:
            bench.run(command, env)
            return bench.read_json()

        pairs = [(start(bench.build_dir / PROGRAM, "start", EXAMPLE),
                  start(bench.build_dir / EMPTY_WINDOW)) for _ in range(START_RUNS)]

    empty = min(other["start_cpu_s"] for _, other in pairs)
    graph, whole = (min(own[key] for own, _ in pairs) for key in ("start_cpu_s", "settled_cpu_s"))
    report.table("Processor time from starting the program", "Until", "Time",
                 "Against the empty window", f"Within {START_RATIO} times")
    report.row("an empty libadwaita window is drawn", f"{empty:.3f} s", "", "")
    report.row("the example's graph is drawn", f"{graph:.3f} s", f"{graph / empty:.2f}",
               report.verdict(time=graph <= START_RATIO * empty))
    report.row("its side panel and findings are too", f"{whole:.3f} s", f"{whole / empty:.2f}", "")


def opening(bench: Bench) -> None:
    speedscope, cpuprofile, trace = map(bench.tree, ["speedscope", "cpuprofile", "trace"])

    with private_window(bench) as window:
        def time_open(profile: Profile) -> Cost:
            runs = [window("open", profile) for _ in range(bench.runs)]
            return measure.best([Cost(run["open_s"], run["peak_rss_mb"]) for run in runs])

        costs = {profile: time_open(profile) for profile in (speedscope, cpuprofile, trace)}

    report.table(f"To the first drawn window, {bench.nodes:,} nodes", *peers.COLUMNS)
    for name, profile, speedup in ("speedscope", speedscope, 10), (".cpuprofile", cpuprofile, 20):
        Target(peers.SPEEDSCOPE, speedup, OPEN_MEGABYTES).report(
            bench, f"{name} ({profile.size})", profile.path, costs[profile])

    result = peers.compare(bench, peers.SPEEDSCOPE, trace.path, costs[trace])
    ratio = costs[trace].seconds / costs[speedscope].seconds
    report.row(f"trace events ({trace.size})", costs[trace], result.peer, result.ratio_text,
               f"within {TRACE_RATIO} times our time for speedscope",
               f"{report.verdict(time=ratio <= TRACE_RATIO)}, {ratio:.2f} times")
    report.paragraph("Flameglass's time includes starting the program; the browser's does not.")


def frames(bench: Bench) -> None:
    tenth, half = max(bench.nodes // 10, 1), max(bench.nodes // 2, 1)
    cases = {f"{tenth:,} nodes": bench.tree("pprof", tenth),
             f"{bench.nodes:,} nodes": bench.tree("pprof"),
             f"one node with {half:,} children": bench.check(bench.profiles.wide(half)),
             f"a stack {tenth:,} deep": bench.check(bench.profiles.deep(tenth))}
    report.table("Frames while zooming and panning, 1920 by 1080, software rendering", "Profile",
                 "Median", "95th percentile", "Longest", "Hover, 95th percentile",
                 f"95th percentile under {FRAME_MS} ms")
    slow_frames = []
    with private_window(bench) as window:
        for name, profile in cases.items():
            figures = window("frames", profile)
            slow_frames.append(figures["p95_ms"])
            times = (figures[key] for key in ("median_ms", "p95_ms", "longest_ms", "hover_p95_ms"))
            report.row(name, *(f"{time:.1f} ms" for time in times),
                       report.verdict(time=figures["p95_ms"] < FRAME_MS))

    ratio = slow_frames[1] / slow_frames[0]
    report.paragraph(f"The 95th percentile at {bench.nodes:,} nodes is {ratio:.2f} times that at "
                     f"{tenth:,}. Within {FRAME_RATIO} times: "
                     f"{report.verdict(time=ratio <= FRAME_RATIO)}.")


def changes(bench: Bench) -> None:
    load = bench.time_cli("info", bench.tree("folded").path).seconds
    # Of the formats, only perf script has both threads and times.
    with private_window(bench) as window:
        runs = [window("changes", bench.tree("perf")) for _ in range(bench.runs)]
    figures = {key: min(run[key] for run in runs) for key in runs[0]}  # as for the load

    report.table(f"Changing the view, perf script of {bench.nodes:,} nodes", "Change",
                 "To the graph and tables",
                 f"Share of the folded load ({load:.2f} s)", f"Under {CHANGE_SHARE:.0%}",
                 "With the findings")
    for key, name in CHANGES.items():
        share = figures[key] / load
        report.row(name, f"{figures[key]:.3f} s", f"{share:.0%}",
                   report.verdict(time=share < CHANGE_SHARE),
                   f"{figures[key.removesuffix('_s') + '_findings_s']:.3f} s")

    report.table("The main loop's longest stall", "While", "Stall", f"Under {STALL_MS} ms")
    for key, name in STALLS.items():
        report.row(name, f"{figures[key]:.0f} ms", report.verdict(time=figures[key] < STALL_MS))


def reopening(bench: Bench) -> None:
    nodes = max(bench.nodes // 10, 1)
    with private_window(bench) as window:
        figures = window("reopen", bench.tree("pprof", nodes))

    early, late = figures["rss_after_5_mb"], figures["rss_after_50_mb"]
    growth = late / early - 1
    report.table("Resident size after opening and closing a file", "Profile", "5 times",
                 "50 times", "Growth", f"Under {GROWTH_SHARE:.0%}")
    report.row(f"pprof, {nodes:,} nodes", f"{early:.0f} MB", f"{late:.0f} MB", f"{growth:+.1%}",
               report.verdict(memory=growth < GROWTH_SHARE))
