"""What every suite shares: the clock, and the record of one measurement against its target."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

SHARED = Path(__file__).parents[2] / "shared"
ROUGHCUT = str(Path(sys.executable).with_name("roughcut"))


@dataclass(frozen=True)
class Figure:
    """One measurement: ours beside a peer's, in the same unit and from the same run."""

    work: str
    ours: float
    peer: float | None = None
    peer_name: str = ""
    unit: str = "s"
    target: str = ""
    """The target in words, such as "at least 10 times faster"; empty for a figure that is only reported."""
    met: bool | None = None
    note: str = ""


def faster(work: str, ours: float, peer: float, peer_name: str, times: float, note: str = "") -> Figure:
    """A timing that should be at least `times` faster than the peer's. Below 1, it may be slower by 1 / `times`."""
    target = f"at least {times:g}× as fast" if times >= 1 else f"at most {1 / times:g}× the time"
    return Figure(work, ours, peer, peer_name, target=target, met=peer >= times * ours, note=note)


def seconds(job: Callable[[], object], repeat: int = 5, enough: float = 2.0) -> float:
    """The best of up to `repeat` runs, stopping once they have taken `enough` seconds."""
    times: list[float] = []
    while len(times) < repeat and sum(times) < enough:
        started = time.perf_counter()
        job()
        times.append(time.perf_counter() - started)
    return min(times)


def process_seconds(command: Sequence[object], repeat: int = 7) -> float:
    """Whole-process time, with bytecode caching on as it is for users."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    words = [str(word) for word in command]
    return seconds(lambda: subprocess.run(words, env=environment, check=True, capture_output=True), repeat)
