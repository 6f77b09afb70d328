"""Checking a certificate. Nothing here uses the solver's engines: the bound goes to a plain SAT solver."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from ..budget import Budget, OutOfTime
from ..errors import RoughcutError, listing
from ..exact import as_fraction, plain
from ..files import FileName, write_text
from ..hitting import bitsets
from ..hitting.bitsets import Words
from ..hitting.minimum import Elements
from ..hitting.oracle import satisfiable
from ..stored import read_stored
from ..tables.table import Table
from .approximations import positions
from .certificates import FORMAT, VERSION, fingerprint
from .cost_bound import at_most
from .kinds import Kind
from .problem import ReductProblem

_DRAW = 16
_SHAPE = {"table": dict, "costs": dict, "require": list, "forbid": list, "reduct": list, "pairs": list, "status": str}


@dataclass(frozen=True)
class Verdict:
    """What a check found. `valid` is `None` if the reduct holds but time ran out before the bound was rechecked."""

    valid: bool | None
    reduct_checked: bool
    bound_checked: bool
    message: str


class _FaultError(Exception):
    """The certificate does not hold."""


def verify(
    table: Table,
    certificate: FileName,
    *,
    time_limit: float | None = 60,
    dimacs: FileName | None = None,
    drat: FileName | None = None,
) -> Verdict:
    """Check that a certificate's reduct is one, and that the clauses of its pairs of rows allow nothing cheaper.

    `dimacs` names a file for the formula "something cheaper exists", and `drat` one for the proof that it is false.
    """
    budget, stored, reduct_checked = Budget(time_limit), read_stored(certificate, FORMAT, VERSION), False
    inputs = [certificate, *table.files]
    try:
        claim = _Claim(table, stored)
        claim.check_reduct()
        reduct_checked = True
        if (frame := claim.cheaper()) is None:
            return Verdict(
                None, True, False, f"{claim.first_half}; the costs are too fine for SAT to recheck the bound"
            )
        if dimacs is not None:
            write_text(dimacs, _dimacs([*frame, *_literals(claim.clauses, len(table.names))]), inputs)
        proof = _refutation(frame, claim.clauses, len(table.names), budget, with_proof=drat is not None)
    except _FaultError as fault:
        return Verdict(False, reduct_checked, False, str(fault))
    except OutOfTime:
        return Verdict(None, True, False, f"{claim.first_half}; the lower bound was not rechecked in the time given")
    if drat is not None:
        write_text(drat, "".join(f"{line}\n" for line in proof), inputs)
    return Verdict(True, True, True, f"{claim.first_half}, and {claim.second_half}")


class _Claim:
    """What a certificate says, read against the table."""

    def __init__(self, table: Table, stored: dict[str, Any]) -> None:
        for name, shape in _SHAPE.items():
            if not isinstance(stored.get(name), shape):
                raise _FaultError(f"the certificate's field {name!r} is missing or damaged")
        if stored["table"] != {"rows": len(table), "attributes": len(table.names), "sha256": fingerprint(table)}:
            raise _FaultError("the certificate was made for another table, or with other options for reading it")
        try:
            kind = Kind.of(stored["kind"], stored["missing"], stored["beta"], stored["epsilon"])
            self.problem, self.status = ReductProblem(table, kind), stored["status"]
            self.elements = Elements(table.names, stored["costs"], stored["require"], stored["forbid"], "attribute")
            self.reduct = positions(table, stored["reduct"])
            self.clauses = self._clauses(np.array(stored["pairs"] or np.empty((0, 2), int)))
            self.cost = self.lower = Fraction(0)
            if self.status != "infeasible":
                self.cost, self.lower = (as_fraction(stored[name], name) for name in ("cost", "lower_bound"))
        except (RoughcutError, ValueError, KeyError, TypeError, AttributeError) as error:
            raise _FaultError(f"the certificate is damaged: {error}") from None
        asked = [f"kind {kind.name}", *[f"beta {kind.beta}"] * bool(kind.beta)]
        asked += ["missing values by tolerance"] * (kind.missing == "tolerance") + ["with costs"] * bool(
            stored["costs"]
        )
        asked += [f"{verb} {listing(stored[verb])}" for verb in ("require", "forbid") if stored[verb]]
        self.first_half = f"the reduct ({'; '.join(asked)}) holds, at a cost of {plain(self.cost)}"
        self.second_half = f"no reduct costs less than {plain(self.lower)}"
        if self.status == "infeasible":
            self.first_half, self.second_half = (
                f"the pairs of rows ({'; '.join(asked)}) hold",
                "the allowed attributes cannot tell them apart",
            )

    def _clauses(self, pairs: Any) -> Words:
        rows = len(self.problem.table)
        if pairs.dtype.kind != "i" or pairs.shape[1:] != (2,) or ((pairs < 1) | (pairs > rows)).any():
            raise _FaultError(f"the certificate's pairs must be pairs of row numbers from 1 to {rows}")
        if not (needed := self.problem.must_tell_apart(pairs[:, 0] - 1, pairs[:, 1] - 1)).all():
            raise _FaultError(f"a reduct need not tell {self._rows(pairs[needed.argmin()] - 1)} apart")
        return self.problem.clauses_of(pairs - 1)

    def _rows(self, pair: Iterable[int]) -> str:
        return "rows {} and {}".format(*map(self.problem.table.row_name, pair))

    def check_reduct(self) -> None:
        chosen, elements, source = set(self.reduct), self.elements, self.problem.pairs
        if self.status == "infeasible" and not chosen:
            return
        if pair := self.problem.untold_pair(self.reduct):
            raise _FaultError(f"the reduct does not tell {self._rows(pair)} apart")
        if not elements.required <= chosen or elements.forbidden & chosen:
            raise _FaultError("the reduct lacks a required attribute, or has a forbidden one")
        for attribute in chosen - elements.required:
            if source.is_hit_by(sorted(chosen - {attribute})):
                raise _FaultError(f"the reduct does not need {elements.names[attribute]!r}")
        if (cost := sum(elements.costs[attribute] for attribute in chosen) * elements.unit) != self.cost:
            raise _FaultError(f"the reduct costs {plain(cost)}, not {plain(self.cost)}")
        if self.status != ("optimal" if self.lower == cost else "feasible" if self.lower < cost else None):
            raise _FaultError(f"the status {self.status!r} does not follow from the cost and the lower bound")

    def cheaper(self) -> list[list[int]] | None:
        """Clauses that say: a set obeys the constraints and costs less than the lower bound."""
        elements = self.elements
        limit = math.ceil(self.lower / elements.unit) - 1
        bound = [] if self.status == "infeasible" else at_most(elements.costs, limit)
        units = [[a + 1] for a in sorted(elements.required)] + [[-a - 1] for a in sorted(elements.forbidden)]
        return None if bound is None else [*bound, *units]


def _literals(clauses: Words, size: int) -> list[list[int]]:
    return [[attribute + 1 for attribute in clause] for clause in bitsets.to_lists(clauses, size)]


def _refutation(frame: list[list[int]], clauses: Words, size: int, budget: Budget, with_proof: bool) -> Iterable[str]:
    """Show that no model of the frame hits all the clauses, adding those that a model misses. Gives the DRAT lines."""
    from pysat.solvers import Glucose4, Maplesat

    if not all(frame):
        return ["0"]
    # Maplesat heeds a time limit more promptly, but checkers reject its proofs. With no variables it crashes.
    with (Glucose4 if with_proof else Maplesat)(bootstrap_with=[[1, -1], *frame], with_proof=with_proof) as solver:
        while satisfiable(solver, budget):
            chosen = [literal - 1 for literal in solver.get_model()[:size] if literal > 0]
            if not (missed := _literals(bitsets.unhit(clauses, bitsets.mask(chosen, size))[:_DRAW], size)):
                raise _FaultError("the certificate's pairs of rows do not rule out a cheaper reduct")
            solver.append_formula(missed)
        return [*(line for line in solver.get_proof() or () if line != "0" and not line.startswith("d")), "0"]


def _dimacs(clauses: list[list[int]]) -> str:
    variables = max((abs(literal) for clause in clauses for literal in clause), default=0)
    return f"p cnf {variables} {len(clauses)}\n" + "".join(
        " ".join(map(str, [*clause, 0])) + "\n" for clause in clauses
    )
