"""Markdown, printed a row at a time."""

import os
import platform
import re
from pathlib import Path


def paragraph(text: str) -> None:
    print(f"\n{text}", flush=True)


def row(*cells: object) -> None:
    texts = (" ".join(str(cell).split()).replace("|", "\\|") for cell in cells)
    print("|", " | ".join(texts), "|", flush=True)


def table(title: str, *columns: str) -> None:
    paragraph(f"### {title}\n")
    row(*columns)
    print("|---" * len(columns) + "|", flush=True)


def verdict(**targets: bool | None) -> str:
    """Sum up targets that are met (True), missed (False) or cannot be judged (None)."""
    missed = [name for name, met in targets.items() if met is False]
    unjudged = [name for name, met in targets.items() if met is None]
    if missed:
        return f"**no** ({', '.join(missed)})" if len(targets) > 1 else "**no**"
    return f"{', '.join(unjudged)} not judged" if unjudged else "yes"


def hardware() -> str:
    model = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    return (f"{model[1] if model else platform.machine()}, {len(os.sched_getaffinity(0))} cores, "
            f"{memory / 2**30:.0f} GiB, {platform.freedesktop_os_release()['PRETTY_NAME']}")
