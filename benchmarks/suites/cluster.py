"""One long solve, of a random table of 2,900 rows and 90 four-valued attributes, on two threads and on a local Dask
cluster of two worker processes.

The rows for more cores are estimates, not measurements. Each round's pieces, at the sizes measured on the cluster, go
in order to the first core that is free, and the next round waits for the last. Time outside the pieces stays as it
was, and the scheduler is taken to hand out 1,000 parcels a second.
"""

import heapq
import time
from unittest import mock

import roughcut
from roughcut.solver.hitting import cluster

from ..harness import Figure, faster
from .scale import random_table

_PARCEL_SECONDS, _DISPATCH_SECONDS = 0.25, 0.001


def makespan(pieces, cores):
    """When the last piece ends, with pieces gathered into parcels as the solver gathers them."""
    size = max(1, min(int(_PARCEL_SECONDS * len(pieces) / sum(pieces)), len(pieces) // cores))
    free = [0.0] * cores
    for number, start in enumerate(range(0, len(pieces), size)):
        heapq.heapreplace(free, max(free[0], number * _DISPATCH_SECONDS) + sum(pieces[start : start + size]))
    return max(free)


def figures():
    from distributed import Client, LocalCluster

    table, rounds, real_crew = random_table(2900, 90, 4), [], cluster._crew

    def watched_crew(client):
        def explore(*arguments):
            started, steps = time.perf_counter(), []
            try:
                for outcome in real_crew(client)(*arguments):
                    steps.append(outcome.steps + 1)
                    yield outcome
            finally:
                rounds.append((time.perf_counter() - started, steps))

        return explore

    roughcut.minimum_reduct(table, time_limit=1)
    local = roughcut.minimum_reduct(table, threads=2)
    layout = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(**layout) as workers, Client(workers) as client:
        roughcut.minimum_reduct(table, scheduler=client, time_limit=2)
        with mock.patch.object(cluster, "_crew", watched_crew):
            spread = roughcut.minimum_reduct(table, scheduler=client)
    assert spread == local
    note = f"minimum {local.size}; {sum(len(steps) for _, steps in rounds):,} pieces"
    yield faster("two Dask workers", spread.seconds, local.seconds, "two threads", 1 / 1.2, note)
    in_pieces = sum(seconds for seconds, _ in rounds)
    a_step = 2 * in_pieces / sum(sum(steps) for _, steps in rounds)
    for cores in 64, 1000:
        parallel = sum(makespan([count * a_step for count in steps], cores) for _, steps in rounds if steps)
        yield Figure(
            f"{cores:,} cores", spread.seconds - in_pieces + parallel, local.seconds, "two threads", note="estimate"
        )
