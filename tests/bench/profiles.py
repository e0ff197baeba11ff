"""The profiles to measure, made when first needed, and their right answers."""

import json
import random
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

GENERATOR = Path(__file__).with_name("make-large-profile")
SHUFFLE_SEED = 1


@dataclass(frozen=True)
class Answer:
    nodes: int
    depth: int
    samples: int


@dataclass(frozen=True)
class Profile:
    path: Path
    answer: Answer

    @property
    def size(self) -> str:
        return f"{self.path.stat().st_size / 1e6:,.1f} MB"


def abbreviate(count: int) -> str:
    for unit, suffix in (1_000_000, "m"), (1_000, "k"):
        if count % unit == 0:
            return f"{count // unit}{suffix}"
    return str(count)


def shuffle_lines(source: Path, target: Path) -> None:
    with source.open("rb") as file:
        lines = file.readlines()
    random.Random(SHUFFLE_SEED).shuffle(lines)
    with target.open("wb") as file:
        file.writelines(lines)


class Profiles:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._folder = folder

    def _provide(self, name: str, write: Callable[[Path], object], stale: bool = False) -> Path:
        path = self._folder / name
        if stale or not path.exists():
            print(f"Making {path}", file=sys.stderr)
            partial = path.with_name(f"{name}.partial")
            write(partial)
            partial.replace(path)
        return path

    def tree(self, nodes: int, format_name: str) -> Profile:
        answer = self._folder / f"{abbreviate(nodes)}.answer"

        def write(path: Path) -> None:
            answer.write_bytes(subprocess.check_output(
                [sys.executable, GENERATOR, format_name, str(nodes), path]))

        path = self._provide(f"{answer.stem}.{format_name}", write, stale=not answer.exists())
        return Profile(path, Answer(**json.loads(answer.read_text())))

    def shuffled(self, nodes: int) -> Profile:
        ordered = self.tree(nodes, "folded")

        def write(path: Path) -> None:
            # Linux hands our peak memory on to the commands that we start, so we must stay small.
            with ProcessPoolExecutor(1) as worker:
                worker.submit(shuffle_lines, ordered.path, path).result()

        return Profile(self._provide(f"{ordered.path.stem}-shuffled.folded", write), ordered.answer)

    def wide(self, children: int) -> Profile:
        def write(path: Path) -> None:
            with path.open("w") as file:
                file.writelines(f"main;child{index} 1\n" for index in range(children))

        path = self._provide(f"{abbreviate(children)}-wide.folded", write)
        return Profile(path, Answer(nodes=children + 1, depth=2, samples=children))

    def deep(self, depth: int) -> Profile:
        def write(path: Path) -> None:
            path.write_text(";".join(f"level{index}" for index in range(depth)) + " 1\n")

        path = self._provide(f"{abbreviate(depth)}-deep.folded", write)
        return Profile(path, Answer(nodes=depth, depth=depth, samples=1))
