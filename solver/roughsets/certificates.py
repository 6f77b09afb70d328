"""Writing a certificate: a reduct, and the pairs of rows whose clauses rule out anything cheaper."""

import hashlib
import json
from typing import Any

import numpy as np

from ..errors import RoughcutError
from ..hitting import bitsets
from ..hitting.minimum import Elements, HittingSet, Status
from ..stored import checksum
from ..tables.table import Column, Table
from .problem import ReductProblem

FORMAT, VERSION = "roughcut certificate", 1


def fingerprint(table: Table) -> str:
    """The SHA-256 of a table's names and cells. The format that it was saved in makes no difference."""

    def digest(column: Column) -> list[object]:
        used, firsts = np.unique(column.codes, return_index=True)
        order = used[firsts.argsort()]
        ranks = np.zeros(len(column.values), "<u4")
        ranks[order] = np.arange(len(order))
        values = [column.values[code] for code in order.tolist()]
        return [column.name, values, hashlib.sha256(ranks[column.codes].tobytes()).hexdigest()]

    return checksum([list(map(digest, table.attributes)), list(map(digest, table.decisions))])


def statement(problem: ReductProblem, elements: Elements[str]) -> dict[str, Any]:
    """The whole question that a solve answers."""
    table, kind = problem.table, problem.kind
    costs = {name: cost * elements.unit for name, cost in zip(table.names, elements.costs, strict=True)}
    return {
        "table": {"rows": len(table), "attributes": len(table.names), "sha256": fingerprint(table)},
        "kind": kind.name,
        "missing": kind.missing,
        "beta": None if kind.beta is None else str(kind.beta),
        "epsilon": str(kind.epsilon),
        "costs": {name: str(cost) for name, cost in costs.items() if cost != 1},
        "require": elements.named(elements.required),
        "forbid": elements.named(elements.forbidden),
    }


def start_recording(problem: ReductProblem, elsewhere: bool) -> None:
    """Have the source note each pair of rows that the solver is given."""
    if elsewhere:
        raise RoughcutError("a certificate needs the whole search in one run, with no scheduler or checkpoint")
    problem.pairs.log = []


def certificate_text(problem: ReductProblem, elements: Elements[str], found: HittingSet[str], core: list[int]) -> str:
    """The answer with the recorded pairs, one for each distinct clause, the shortest clause first."""
    source = problem.pairs
    if found.status == Status.INFEASIBLE:
        source.missed(elements.allowed, 1)
    for attribute in core:
        source.missed([other for other in problem.everything if other != attribute], 1)
    pairs = np.unique(np.concatenate([np.empty((0, 2), np.int64), *(source.log or ())]), axis=0)
    source.log = None
    clauses = problem.clauses_of(pairs)
    pairs = pairs[bitsets.shortest(clauses, len(clauses))]
    answer: dict[str, object] = {"status": found.status, "reduct": found.solution, "cost": None, "lower_bound": None}
    if found.status != Status.INFEASIBLE:  # as fractions, which JSON's floats would round
        cost = sum(elements.costs[problem.table.position(name)] for name in found.solution)
        answer |= {"cost": str(cost * elements.unit), "lower_bound": str(found.whole_bound * elements.unit)}
    head = json.dumps({"format": FORMAT, "version": VERSION, **statement(problem, elements), **answer}, indent=1)
    rows = json.dumps((pairs + 1).tolist(), separators=(",", ":"))
    return f'{head[:-2]},\n "pairs": {rows}\n}}\n'
