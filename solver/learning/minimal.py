"""Minimal premises as minimal hitting sets: all of them, or the fewest that cover a goal."""

from collections.abc import Iterator
from functools import cache, reduce
from itertools import islice
from operator import and_

import numpy as np

from ..budget import Budget, OutOfTime
from ..errors import RoughcutError
from ..hitting import bitsets
from ..hitting.listing import minimal_batches, named_sets
from ..hitting.minimum import minimum_hitting_set
from ..hitting.source import PackedClauses
from .covering import Region, generalize, lem2, without_redundant
from .grid import Grid, Mask, Premise, Test

MAX_RULES = 100_000
"""The most minimal rules that are listed, or searched through one block."""

_NEW_BLOCKS = 8
_COMPARED = 2000


def candidates_through(grid: Grid, block: int, allowed: Mask, budget: Budget) -> Iterator[Premise]:
    """Every premise that matches the block and only `allowed` ones, and of which no test can be dropped.

    Each block that is not allowed gives a clause: the tests that this block passes and that one fails.
    """
    if allowed.all():
        yield ()
        return
    tests, passed = _tests_through(grid, block)
    for batch in minimal_batches(PackedClauses(bitsets.pack(~passed[~allowed]), len(tests)), None, budget):
        yield from named_sets(batch.flags(), tests)


def _tests_through(grid: Grid, block: int) -> tuple[list[Test], Mask]:
    """The tests that a block passes, and for every block which of them it passes."""
    codes = grid.codes[:, block].tolist()
    tests = sorted(test for axis, code in enumerate(codes) for test in grid.tests_passed(axis, code))
    return tests, np.array([grid.passes(test) for test in tests]).T


def all_minimal(grid: Grid, goal: Mask, allowed: Mask, budget: Budget, most: int) -> list[Premise]:
    """Every premise that matches a block of `goal` and only `allowed` ones, and in which no test can go or widen."""
    found: set[Premise] = set()
    for block in np.flatnonzero(goal).tolist():
        candidates = candidates_through(grid, block, allowed, budget)
        while some := list(islice(candidates, 4096)):
            found.update(some)
            if len(found) > most:
                raise RoughcutError(
                    f"there are over {MAX_RULES:,} rules to look through; use lem2, or fewer attributes"
                )

    def is_widest(premise: Premise) -> bool:
        budget.check()
        return all(test.operator == "=" for test in premise) or generalize(grid, premise, allowed) == premise

    return sorted(filter(is_widest, found))


def fewest(grid: Grid, region: Region, best: list[Premise], budget: Budget) -> tuple[list[Premise], int]:
    """The smallest cover found of a region, starting from the `best` known, and a lower bound on its size.

    A block is a clause: the minimal premises through it. Clauses are made only for blocks that a solution leaves out,
    so the solver's minimum is a lower bound, and it is the answer once it leaves out none.
    """
    _, goal, allowed = region
    bound = _count_apart(grid, goal, allowed, best, budget) if len(best) > 1 else 1
    clauses: list[list[Premise]] = []
    uncovered, may_go_on = goal, True
    while bound < len(best) and may_go_on and not budget.spent:
        try:
            for block in _spread(grid, uncovered, best):
                clauses.append(_widest_through(grid, block, goal, allowed, budget))
        except OutOfTime:
            may_go_on = False
        result = minimum_hitting_set(clauses, time_limit=budget.left)
        if result.interrupted:
            raise KeyboardInterrupt
        may_go_on &= result.status == "optimal"
        bound = max(bound, int(result.lower_bound or 0))
        chosen = [generalize(grid, premise, allowed) for premise in result.solution]
        uncovered = goal & ~grid.matches_any(chosen)
        [rest], finished = lem2(grid, [region._replace(goal=uncovered)], budget)
        if finished:
            best = min(best, without_redundant(grid, chosen + rest, goal), key=len)
    return best, bound


def _count_apart(grid: Grid, goal: Mask, allowed: Mask, cover: list[Premise], budget: Budget) -> int:
    """A quick lower bound: the number of some goal blocks of which no two can share a rule.

    Two cannot if a block that is not allowed passes every test that they both pass.
    """
    ease = np.zeros(len(grid), int)  # blocks that only narrow premises match are the likeliest to stand apart
    for matched in map(grid.matches, cover):
        ease[matched] = ease[matched].clip(min=matched.sum())
    waiting, count = np.flatnonzero(goal)[ease[goal].argsort(kind="stable")][:_COMPARED], 0
    while len(waiting) and not (count and budget.spent):
        _, passed = _tests_through(grid, int(waiting[0]))
        failed = ~passed[~allowed]
        closest = failed[failed.sum(axis=1).argsort(kind="stable")[:_COMPARED]]
        barriers = passed[waiting].astype(np.float32) @ closest.T.astype(np.float32)
        waiting, count = waiting[(barriers == 0).any(axis=1)], count + 1
    return count


def _spread(grid: Grid, uncovered: Mask, cover: list[Premise]) -> list[int]:
    """A few uncovered blocks that are unlike each other: they lie under different premises of a known cover."""
    owned = (np.flatnonzero(grid.matches(premise) & uncovered) for premise in cover)
    firsts = dict.fromkeys(int(blocks[0]) for blocks in sorted(owned, key=len) if len(blocks))
    return list(firsts)[: max(_NEW_BLOCKS, len(cover) // 2)]


def _widest_through(grid: Grid, block: int, goal: Mask, allowed: Mask, budget: Budget) -> list[Premise]:
    """The premises through a block, without those that cover only a part of what another does."""
    passing = cache(lambda test: int.from_bytes(np.packbits(grid.passes(test)[goal]).tobytes()))
    covers: dict[int, Premise] = {}
    for count, premise in enumerate(candidates_through(grid, block, allowed, budget)):
        if count > MAX_RULES:
            raise OutOfTime  # this block alone is past hope, so stop as a time limit would
        cover = reduce(and_, map(passing, premise))
        covers[cover] = min(covers.get(cover, premise), premise, key=lambda tests: (len(tests), tests))
    widest: list[int] = []
    for cover in sorted(covers, key=lambda cover: (-cover.bit_count(), cover)):
        budget.check()
        if all(cover & other != cover for other in widest):
            widest.append(cover)
    return [covers[cover] for cover in widest]
