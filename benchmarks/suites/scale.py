"""Large jobs.

The generated table has 30 columns of 2 to 9 random values, and a decision that is a function of six of them. Each size
is read from CSV and solved in a process of its own. Threads are compared on a random table of 2,700 rows and 60
attributes. Semeion's minimum is not known.
"""

import resource
import tempfile
import time
from pathlib import Path

import numpy as np
import roughcut

from ..harness import Figure, faster, seconds, shared_table, within


def random_table(rows, attributes, values, seed=0):
    chance = np.random.default_rng(seed)
    return roughcut.read_table(np.c_[chance.integers(values, size=(rows, attributes)), chance.integers(2, size=rows)])


def write_generated(path, rows):
    import polars as pl

    chance = np.random.default_rng(rows)
    columns = {f"a{number}": chance.integers(2 + number % 8, size=rows, dtype=np.uint8) for number in range(30)}
    decision = sum(columns[f"a{number}"] for number in (2, 5, 11, 17, 20, 28)) % 3
    pl.DataFrame({**columns, "d": decision}).write_csv(path)


def read_and_solve(path):
    started = time.perf_counter()
    table = roughcut.read_table(path)
    reading, result = time.perf_counter() - started, roughcut.minimum_reduct(table)
    assert (result.size, result.status) == (6, "optimal")
    return reading, result.seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def tall_tables():
    runs = []
    with tempfile.TemporaryDirectory() as folder:
        for millions in 1, 10:
            within(300, write_generated, path := Path(folder, "tall.csv"), millions * 10**6)
            runs.append(within(300, read_and_solve, path)[1])
            yield faster(f"solving {millions} million rows", runs[-1][1], runs[-1][0], "reading them", 1 / 3)
    (read, solve, memory), (long_read, long_solve, large_memory) = runs
    yield faster("reading and solving 10 million rows", long_read + long_solve, read + solve, "1 million", 1 / 12)
    met = large_memory < min(4096, 12 * memory)
    yield Figure("peak memory, 10 million rows", large_memory, memory, "1 million", "MB", "under 4 GB and 12×", met)


def figures():
    yield from tall_tables()
    table = random_table(2700, 60, 4)
    roughcut.minimum_reduct(table, time_limit=1)
    one, two = (seconds(lambda n=n: roughcut.minimum_reduct(table, threads=n), 2, 8) for n in (1, 2))
    yield faster("two threads", two, one, "one thread", 1.7)
    table = shared_table("semeion")
    result, greedy = roughcut.minimum_reduct(table, time_limit=60), roughcut.greedy_reduct(table, "johnson").size
    note = f"lower bound {result.lower_bound}"
    yield Figure(
        "semeion, 60 s", result.size, greedy, "Johnson's rule", "attributes", "no larger", result.size <= greedy, note
    )
