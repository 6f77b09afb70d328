"""Minimum reducts: the cheapest sets of attributes that tell as much about the decision as all of them do."""

from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field
from typing import Any

from ..budget import Budget
from ..display import Displayed
from ..exact import Number
from ..files import FileName, replacing
from ..hitting.checkpoints import Checkpoint
from ..hitting.engines import Method
from ..hitting.minimum import Elements, HittingSet, Progress, Status, solve
from ..stored import checksum
from ..tables.table import Table, Value
from .approximations import Names, positions
from .certificates import certificate_text, start_recording, statement
from .kinds import Kind
from .problem import ReductProblem

RowPair = tuple[Value, Value]
"""Two rows, by label or by number from 1."""


@dataclass(frozen=True)
class Reduct(Displayed):
    """A reduct, and what is proved about it. If the constraints allow none, `reduct` is empty and `cost` is `None`."""

    reduct: tuple[str, ...]
    """Names, in column order."""
    cost: int | float | None
    status: Status
    lower_bound: int | float | None
    """No reduct costs less."""
    core: tuple[str, ...] | None
    """The attributes that are in every reduct. For Ziarko's kind it is known only on narrow tables."""
    dependency: float
    """γ(C), the share of rows whose decision all the attributes together settle."""
    seconds: float = field(compare=False)
    clash: RowPair | None = field(default=None, repr=False)
    """If there is no reduct: two rows that must be told apart and that the allowed attributes cannot."""
    interrupted: bool = field(default=False, repr=False)
    """Ctrl-C ended the search. A caller with more to do should raise `KeyboardInterrupt` again."""
    problem: ReductProblem = field(kw_only=True, repr=False, compare=False)

    @classmethod
    def of(cls, problem: ReductProblem, found: HittingSet[str], core: list[int] | None, allowed: list[int]) -> "Reduct":
        names = problem.table.names
        infeasible = found.status == Status.INFEASIBLE and problem.kind.has_pairs
        return cls(
            found.solution,
            found.cost,
            found.status,
            found.lower_bound,
            None if core is None else tuple(names[attribute] for attribute in core),
            float(problem.dependency),
            found.seconds,
            _named_pair(problem, allowed) if infeasible else None,
            found.interrupted,
            problem=problem,
        )

    @property
    def size(self) -> int:
        return len(self.reduct)

    def why(self) -> dict[str, RowPair | None]:
        """For each attribute, two rows that it alone in the reduct tells apart; `None` if it is just required."""
        chosen = positions(self.problem.table, self.reduct)
        return {
            name: _named_pair(self.problem, [other for other in chosen if other != attribute])
            for name, attribute in zip(self.reduct, chosen, strict=True)
        }


def _named_pair(problem: ReductProblem, attributes: list[int]) -> RowPair | None:
    pair = problem.untold_pair(attributes)
    return None if pair is None else (problem.table.row_name(pair[0]), problem.table.row_name(pair[1]))


def minimum_reduct(
    table: Table,
    kind: str = "positive",
    *,
    missing: str = "value",
    beta: Number | None = None,
    epsilon: Number = 0,
    costs: Mapping[str, Number] | None = None,
    require: Iterable[str] = (),
    forbid: Iterable[str] = (),
    time_limit: float | None = None,
    engine: str = "auto",
    threads: int | None = None,
    progress: Progress | None = None,
    certificate: FileName | None = None,
    scheduler: Any = None,
    checkpoint: FileName | None = None,
) -> Reduct:
    """The cheapest reduct. An attribute costs 1 unless `costs` says otherwise.

    The status is "optimal" only when that is proved. At the time limit, or on Ctrl-C, the result is the best reduct so
    far, with a true lower bound. `certificate` names a file for the proof, and `checkpoint` one from which a stopped
    search goes on. `scheduler` is a Dask client, or a scheduler's address.

    >>> from roughcut import read_table
    >>> table = read_table({"a": [0, 0, 1, 1], "b": [0, 1, 0, 1], "c": [0, 1, 1, 0], "d": [0, 1, 1, 0]})
    >>> minimum_reduct(table).reduct
    ('c',)
    >>> result = minimum_reduct(table, costs={"c": 2.5})
    >>> result.reduct, result.cost, result.status
    (('a', 'b'), 2, 'optimal')
    """
    budget = Budget(time_limit)
    problem = ReductProblem(table, Kind.of(kind, missing, beta, epsilon))
    elements = Elements(table.names, costs, require, forbid, "attribute")
    if certificate is not None:
        start_recording(problem, elsewhere=scheduler is not None or checkpoint is not None)
    saved = None if checkpoint is None else Checkpoint(checkpoint, checksum(statement(problem, elements)))
    method = Method(engine, threads, scheduler, saved)
    # The file is opened first, so that a bad name does not come to light after a long search.
    with nullcontext() if certificate is None else replacing(certificate, table.files) as scratch:
        if kind == "beta":
            core, found = problem.ziarko.core(), problem.ziarko.minimum(elements, budget, progress)
        else:
            core = problem.source.core()
            found = solve(problem.source, elements, budget, method, progress, core)
        if scratch:
            scratch.write_text(certificate_text(problem, elements, found, core or []))
    return Reduct.of(problem, found, core, elements.allowed)


def is_sufficient(
    table: Table,
    attributes: Names,
    kind: str = "positive",
    *,
    missing: str = "value",
    beta: Number | None = None,
    epsilon: Number = 0,
) -> bool:
    """Whether the attributes preserve what a reduct of this kind must. They may have some to spare."""
    problem, chosen = ReductProblem(table, Kind.of(kind, missing, beta, epsilon)), positions(table, attributes)
    return problem.ziarko.qualifies(chosen) if kind == "beta" else problem.source.is_hit_by(chosen)
