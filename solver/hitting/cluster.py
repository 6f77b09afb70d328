"""A crew of Dask workers. A piece counts only when its outcome has arrived, so a lost one cannot become a proof."""

from collections import deque
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from typing import Any

from ..budget import Budget, OutOfTime
from ..errors import RoughcutError, require_extra
from .crews import Crew
from .pieces import STEP_WORK, Explorer, Outcome, Piece, Task

_PARCEL_WORK = 0.25  # pieces travel in parcels that take about this long, since Dask spends milliseconds on a task
_AHEAD = 4  # parcels under way, for each thread of the cluster


@contextmanager
def cluster_crew(scheduler: Any) -> Iterator[Crew]:
    """The crew of a Dask client, or of the scheduler at an address."""
    require_extra("distributed", "cluster")
    from distributed import Client

    if isinstance(scheduler, Client):
        yield _crew(scheduler)
        return
    try:
        client = Client(str(scheduler), timeout=5, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise RoughcutError(f"cannot reach a Dask scheduler at {scheduler}: {error}") from None
    with client:
        yield _crew(client)


def _crew(client: Any) -> Crew:
    def explore(task: Task, pieces: Sequence[Piece], budget: Budget) -> Generator[Outcome, None, None]:
        from concurrent.futures import CancelledError

        from distributed import KilledWorker

        under_way, waiting, parcel_size = deque[Any](), iter(pieces), 1
        try:
            # A computed value, unlike a scattered one, is made again if the workers that hold it die.
            shared = client.submit(replace, task, pure=False)
            threads = max(sum(client.nthreads().values()), 1)
            while True:
                while len(under_way) < _AHEAD * threads and (parcel := list(islice(waiting, parcel_size))):
                    under_way.append(client.submit(_explore_parcel, shared, _Parcel(parcel), pure=False))
                if not under_way:
                    return
                outcomes = _result(under_way[0], budget)
                under_way.popleft()
                work = STEP_WORK * sum(outcome.steps for outcome in outcomes) / len(outcomes)
                parcel_size = max(1, min(int(_PARCEL_WORK / (work + 1e-4)), 2 * len(outcomes), len(pieces) // threads))
                yield from outcomes
        except (KilledWorker, CancelledError, OSError) as error:
            raise RoughcutError(f"the cluster lost part of the search, so nothing more is proved: {error}") from None
        finally:
            for future in under_way:
                future.release()

    return explore


class _Parcel:
    """Pieces, wrapped so that Dask does not search through them for other tasks."""

    def __init__(self, pieces: list[Piece]) -> None:
        self.pieces = pieces


def _result(future: Any, budget: Budget) -> list[Outcome]:
    while True:
        budget.check()
        try:
            outcomes: list[Outcome] = future.result(timeout=0.2)
        except TimeoutError:
            continue
        return outcomes


def _explore_parcel(task: Task, parcel: _Parcel) -> list[Outcome]:
    """Runs on a worker, and stops soon after the client has lost interest."""
    from distributed import get_worker

    worker = get_worker()
    key = worker.get_current_task()

    def check() -> None:
        if getattr(worker.state.tasks.get(key), "state", None) in ("cancelled", None):
            raise OutOfTime

    explorer = Explorer(task)
    return [explorer.explore(piece, check) for piece in parcel.pieces]
