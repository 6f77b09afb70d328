"""Minimal premises as minimal hitting sets: all of them, or the fewest that cover a goal."""

import math
import time
from collections.abc import Iterator

import numpy as np

from ..errors import RoughcutError
from .covering import generalize, lem2, without_redundant
from .grid import Grid, Mask, Premise

MAX_RULES = 100_000
"""The most minimal rules that are listed for one region, or searched through one block."""

_NEW_BLOCKS = 8


def seconds_until(deadline: float) -> float | None:
    """A moment on the monotonic clock, as the solver's time limit."""
    return max(deadline - time.monotonic(), 0) if math.isfinite(deadline) else None


def premises_through(grid: Grid, block: int, allowed: Mask) -> Iterator[Premise]:
    """Every premise that matches the block and only `allowed` ones, and of which no test can be dropped or widened.

    Each block that is not allowed gives a clause: the tests that this block passes and that one fails.
    """
    from ..hitting.listing import minimal_hitting_sets

    tests = [test for axis in range(len(grid.axes)) for test in grid.tests_passed(axis, int(grid.codes[axis, block]))]
    offenders = np.flatnonzero(~allowed)
    if not len(offenders):
        yield ()
        return
    failed = np.packbits([~grid.passes(test, offenders) for test in tests], axis=0)
    clauses = {column.tobytes() for column in failed.T}
    sets = (np.unpackbits(np.frombuffer(clause, np.uint8)).nonzero()[0].tolist() for clause in sorted(clauses))
    for chosen in minimal_hitting_sets(sets):
        premise = tuple(sorted(tests[i] for i in chosen))
        has_threshold = any(test.operator in ("<=", ">") for test in premise)
        yield generalize(grid, premise, allowed) if has_threshold else premise


def all_minimal(grid: Grid, goal: Mask, allowed: Mask, deadline: float) -> list[Premise]:
    """Every minimal premise that matches a block of `goal` and only blocks of `allowed`."""
    found: set[Premise] = set()
    for block in np.flatnonzero(goal):
        for premise in premises_through(grid, block, allowed):
            found.add(premise)
            if len(found) > MAX_RULES:
                raise RoughcutError(f"there are more than {MAX_RULES:,} minimal rules; use lem2, or fewer attributes")
            if time.monotonic() > deadline:
                raise RoughcutError("time ran out before all the minimal rules were listed; use lem2, or allow longer")
    return sorted(found)


def fewest(grid: Grid, goal: Mask, allowed: Mask, deadline: float) -> tuple[list[Premise], int]:
    """The fewest premises found that match all of `goal` and only `allowed`, and a lower bound on their number.

    A block is a clause: the minimal premises through it. Clauses are made only for blocks that a solution leaves out,
    so the solver's minimum is a lower bound, and it is the answer once it leaves out none.
    """
    from ..hitting.minimum import minimum_hitting_set

    best, bound = lem2(grid, goal, allowed), 1
    clauses: list[list[Premise]] = []
    uncovered = goal
    while bound < len(best):
        for block in _spread(grid, uncovered, best):
            if (clause := _widest_through(grid, block, goal, allowed, deadline)) is None:
                break
            clauses.append(clause)
        result = minimum_hitting_set(clauses, time_limit=seconds_until(deadline))
        bound = max(bound, math.ceil(result.lower_bound))
        chosen = list(result.solution)
        uncovered = goal & ~grid.matches_any(chosen)
        best = min(best, without_redundant(grid, chosen + lem2(grid, uncovered, allowed), goal), key=len)
        if clause is None or result.status != "optimal":
            break
    return best, bound


def _spread(grid: Grid, uncovered: Mask, cover: list[Premise]) -> list[int]:
    """A few uncovered blocks that are unlike each other: they lie under different premises of a known cover."""
    owned = (np.flatnonzero(grid.matches(premise) & uncovered) for premise in cover)
    firsts = dict.fromkeys(int(blocks[0]) for blocks in sorted(owned, key=len) if len(blocks))
    return list(firsts)[: max(_NEW_BLOCKS, len(cover) // 2)]


def _widest_through(grid: Grid, block: int, goal: Mask, allowed: Mask, deadline: float) -> list[Premise] | None:
    """The premises through a block, without those that cover a part of what another does. `None` past the limits."""
    covers: dict[int, Premise] = {}
    for count, premise in enumerate(premises_through(grid, block, allowed)):
        if count > MAX_RULES or time.monotonic() > deadline:
            return None
        cover = int.from_bytes(np.packbits(grid.matches(premise)[goal]).tobytes())
        covers[cover] = min(covers.get(cover, premise), premise, key=lambda tests: (len(tests), tests))
    widest: list[int] = []
    for cover in sorted(covers, key=lambda cover: (-cover.bit_count(), cover)):
        if time.monotonic() > deadline:
            return None
        if all(cover & other != cover for other in widest):
            widest.append(cover)
    return [covers[cover] for cover in widest]
