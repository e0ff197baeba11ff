"""What every group of measurements shares: the settings, the files and our own programs."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import measure
from measure import Command, Cost, Environment, Failure
from profiles import Answer, Profile, Profiles

SOURCE_DIR = Path(__file__).resolve().parents[2]
CLI = "src/cli/flameglass-cli"
OWN_TIME_LIMIT = 600
UNITS_PER_SAMPLE = {"count": 1, "nanoseconds": 1_000_000}


@dataclass
class Bench:
    build_dir: Path
    scratch: Path
    profiles: Profiles
    nodes: int
    runs: int
    peer_timeout: float
    checked: set[Path] = field(default_factory=set)

    @property
    def output(self) -> Path:
        """The standard output of the latest command."""
        return self.scratch / "output"

    def run(self, command: Command, env: Environment | None = None) -> Cost:
        return measure.run(command, self.output, OWN_TIME_LIMIT, env)

    def read_json(self) -> Any:
        return json.loads(self.output.read_text())

    def check(self, profile: Profile) -> Profile:
        """Fail unless Flameglass reads the profile rightly. This also warms the cache."""
        if profile.path not in self.checked:
            self.run([self.build_dir / CLI, "info", profile.path, "--json"])
            info = self.read_json()
            metric = next(m for m in info["metrics"] if m["name"] == info["default_metric"])
            found = Answer(info["nodes"], info["depth"],
                           metric["total"] / UNITS_PER_SAMPLE[metric["unit"]])
            if found != profile.answer:
                raise Failure(f"{profile.path}: Flameglass read {found}, not {profile.answer}")
            self.checked.add(profile.path)
        return profile

    def tree(self, format_name: str, nodes: int | None = None) -> Profile:
        return self.check(self.profiles.tree(nodes or self.nodes, format_name))

    def time_cli(self, *arguments: str | Path) -> Cost:
        command = [self.build_dir / CLI, *arguments]
        return measure.best([self.run(command) for _ in range(self.runs)])
