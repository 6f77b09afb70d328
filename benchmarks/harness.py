"""What every suite shares: the clock, and the record of one measurement against its target."""

import importlib
import multiprocessing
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


def within(
    limit: float, job: Callable, *arguments: object, imports: str = "os", repeat: int = 1
) -> tuple[float, object]:
    """The seconds and result of a job in a new process, or `limit` and `None` if it has to be killed.

    The clock starts once the arguments have arrived and the module `imports` is loaded.
    """
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_report, args=(theirs, job, arguments, imports, repeat))
    process.start()
    theirs.close()
    try:
        ours.recv()
        taken, result = ours.recv() if ours.poll(limit + min(repeat - 1, 1) * 0.7) else (limit, None)
        return (taken, result) if taken < limit else (limit, None)
    finally:
        process.kill()
        process.join()


def _report(pipe, job: Callable, arguments: tuple, imports: str, repeat: int) -> None:
    importlib.import_module(imports)
    pipe.send("started")
    results = []
    taken = seconds(lambda: results.append(job(*arguments)), repeat, enough=0.3)
    pipe.send((taken, results[0]))


def shared_table(name: str):
    """One of the public tables."""
    import roughcut

    return roughcut.read_table(SHARED / f"tables/{name}.csv")
