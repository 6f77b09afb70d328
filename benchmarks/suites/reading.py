"""Reading a CSV file and coding its columns, against pandas' `read_csv` followed by `factorize` on each column.

The files are generated from a fixed seed. Both sides have their libraries imported and the file in the page cache,
may use every core, and are timed in turn; each figure is the best of three runs. pandas is told the separator and the
decimal mark, which Roughcut works out. The last figures are from a fresh process that reads ten times the rows.
"""

import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import polars as pl
from roughcut.solver.tables.read import read_table

from ..harness import Figure, faster, seconds

WORDS = pl.Series(["low", "medium", "high", "very high", "none"])
KINDS: dict[str, Callable[[np.random.Generator, int], Any]] = {
    "digits": lambda random, rows: random.integers(0, 10, rows),
    "counts": lambda random, rows: random.integers(-2000, 20_000, rows),
    "words": lambda random, rows: WORDS.gather(random.integers(0, len(WORDS), rows)),
    "tenths": lambda random, rows: random.normal(50, 10, rows).round(1),
    "fractions": lambda random, rows: random.normal(0, 1, rows).round(6),
}
MIXED = ("digits", "words", "tenths")
FILES: list[tuple[int, int, tuple[str, ...], dict[str, Any]]] = [
    (1_000_000, 21, MIXED, {}),
    (1_000_000, 21, ("digits",), {}),
    (1_000_000, 21, ("words",), {}),
    (1_000_000, 8, ("fractions",), {}),
    (1_000_000, 21, MIXED, {"separator": ";", "decimal_comma": True}),
    (72, 7000, ("counts",), {}),
    (200, 7000, ("fractions",), {}),
    (300, 7000, ("words",), {}),
    (100, 50_000, ("digits",), {}),
]
MEASURE = """
import resource, sys, time, polars
from roughcut.solver.tables.read import read_table
started = time.perf_counter()
read_table(sys.argv[1])
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""


def figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        for rows, columns, kinds, dialect in FILES:
            generate(rows, columns, kinds).write_csv(path, **dialect)
            work = f"read {rows:,} × {columns:,}: {', '.join(kinds)}" + ", with semicolons" * bool(dialect)
            yield compare(work, path, bool(dialect))
        yield from growth(path)


def generate(rows: int, columns: int, kinds: tuple[str, ...]) -> pl.DataFrame:
    random = np.random.default_rng(0)
    return pl.DataFrame({f"a{at}": KINDS[kinds[at % len(kinds)]](random, rows) for at in range(columns)})


def compare(work: str, path: Path, semicolons: bool) -> Figure:
    def with_pandas() -> object:
        frame = pd.read_csv(path, sep=";", decimal=",") if semicolons else pd.read_csv(path)
        return [pd.factorize(column) for _, column in frame.items()]

    runs = [(seconds(lambda: read_table(path), 1), seconds(with_pandas, 1)) for _ in range(3)]
    ours, peer = map(min, zip(*runs, strict=True))
    return faster(work, ours, peer, f"pandas {pd.__version__}", 1, note="the aim is twice as fast")


def growth(path: Path) -> Iterator[Figure]:
    frame = generate(1_000_000, 30, MIXED)
    frame.write_csv(path)
    short, _ = in_fresh_process(path)
    with path.open("ab") as file:
        for _ in range(9):
            frame.write_csv(file, include_header=False)
    long, gigabytes = in_fresh_process(path)
    target = "at most 15× the time"
    yield Figure("read 10,000,000 × 30", long, short, "a tenth of the rows", target=target, met=long <= 15 * short)
    yield Figure("read 10,000,000 × 30: peak memory", gigabytes, unit="GB", target="under 2.5 GB", met=gigabytes < 2.5)


def in_fresh_process(path: Path) -> tuple[float, float]:
    """The seconds and the peak gigabytes of one read."""
    output = subprocess.run([sys.executable, "-c", MEASURE, path], check=True, capture_output=True).stdout
    took, peak = map(float, output.split())
    return took, peak / (1e9 if sys.platform == "darwin" else 1e6)
