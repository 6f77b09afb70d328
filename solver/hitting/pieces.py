"""Subtrees of the search that can be explored apart from each other, on any thread or machine."""

import heapq
import math
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate, takewhile
from typing import NamedTuple

import numpy as np

from . import bitsets
from . import search_kernel as kernel
from .bitsets import Words
from .source import ClauseSource

_SLICE = 4_000_000  # steps between looks at the clock
_DRAW = 256  # clauses taken from the source for each false candidate
_DRAW_STEPS = 40_000
STEP_WORK = 4e-9
LARGEST_COST = 1 << 60


class Piece(NamedTuple):
    """The sets that have all of `chosen`, and otherwise only elements whose bits are set in `allowed`."""

    chosen: tuple[int, ...]
    allowed: int


@dataclass(frozen=True, eq=False)
class Task:
    """What all the pieces of a round share: find a hitting set that costs at most `budget`."""

    source: ClauseSource
    costs: Sequence[int]
    pool: Words
    complete: bool
    """Whether a set that hits the pool hits every clause."""
    budget: int = 0
    most_steps: int = 0
    """What is left of a piece after so many steps comes back as new pieces."""

    @classmethod
    def of(cls, source: ClauseSource, costs: Sequence[int], typical_cost: float, pool_size: int) -> "Task":
        """Draw the pool. A clause with few cheap elements is a good one, however many dear elements it has."""
        limits = typical_cost * 0.7, math.ceil(typical_cost * 1.3), typical_cost * 2.5
        counts = sorted({bisect_right(costs, limit) for limit in limits} - {0}) or [len(costs)]
        tiers = np.stack([bitsets.mask(range(count), len(costs)) for count in counts])
        return cls(source, costs, *source.pool(max(pool_size * 4 // max(tiers.shape[1], 4), 1), tiers))

    @property
    def whole(self) -> Piece:
        return Piece((), (1 << len(self.costs)) - 1)


class Outcome(NamedTuple):
    """What exploring a piece gave. It depends on the task and the piece alone."""

    solution: list[int] | None
    rest: list[Piece]
    """With no solution, the piece can have one only in these."""
    steps: int
    drawn: Words
    """The clauses that false candidates brought in."""


class Explorer:
    """One thread's stack for the search kernel."""

    def __init__(self, task: Task) -> None:
        self.task, self.source = task, task.source.for_search()
        self.words = task.pool.shape[1]
        self.costs = np.array([min(cost, task.budget + 1) for cost in task.costs], np.int64)
        levels = sum(1 for _ in takewhile(task.budget.__ge__, accumulate(task.costs))) + 2
        self.frames = np.zeros((levels, kernel.FRAME), np.int64)
        self.allowed = np.zeros((levels + 1, self.words), np.int64)
        self.order = np.empty((levels + 2, max(len(self.costs), kernel.LARGEST_SAMPLE)), np.int64)
        self.state = np.zeros(5, np.int64)
        self.lists = np.empty((levels, self.words, 0), np.int64)
        self._end_list_with(task.pool, 0)

    def _end_list_with(self, clauses: Words, start: int) -> None:
        """Put clauses into the root's list at `start`, as its last."""
        end = start + len(clauses)
        if end + kernel.PADDING > self.lists.shape[2]:
            old, room = self.lists, (end * 5 // 4 + 4 * _DRAW) // 16 * 16 + 8
            self.lists = np.empty((len(old), self.words, room), np.int64)
            for level, filled in enumerate(self.frames[:, kernel.FILLED].tolist()):
                used = min(filled + kernel.PADDING, old.shape[2])
                self.lists[level, :, :used] = old[level, :, :used]
        self.lists[0, :, start:end] = clauses.T
        self.lists[0, :, end : end + kernel.PADDING] = -1
        self.frames[0, kernel.FILLED] = end

    def _enter(self, piece: Piece) -> bool:
        """Put a piece on the stack, unless it is over the budget already."""
        left = self.task.budget - sum(self.task.costs[element] for element in piece.chosen)
        if left < 0:
            return False
        depth = len(piece.chosen)
        self._end_list_with(self.task.pool[:0], len(self.task.pool))
        self.frames[1:] = 0
        self.frames[1 : depth + 1, kernel.PICK] = piece.chosen
        self.frames[depth, kernel.LEFT], self.frames[depth, kernel.UNTRIED] = left, kernel.UNOPENED
        self.allowed[depth] = np.frombuffer(piece.allowed.to_bytes(8 * self.words, "little"), np.int64)
        self.state[:] = depth, depth, 0, -1, -1
        return True

    def _run(self, steps: int) -> int:
        return kernel.explore(self.lists, self.frames, self.allowed, self.order, self.costs, self.state, steps)

    def explore(self, piece: Piece, check: Callable[[], None]) -> Outcome:
        """Look for the piece's first hitting set. `check` is called often, and raises to stop the search."""
        if not self._enter(piece):
            return Outcome(None, [], 0, self.task.pool[:0])
        solution, status = None, kernel.PAUSED
        while status != kernel.EXHAUSTED and solution is None and (left := self.task.most_steps - self._steps) > 0:
            check()
            status = self._run(min(_SLICE, left))
            if status == kernel.CANDIDATE:
                solution = self._confirmed()
        levels = () if status == kernel.EXHAUSTED else range(self.state[kernel.DEPTH], len(piece.chosen) - 1, -1)
        drawn = self.lists[0, :, len(self.task.pool) : self.frames[0, kernel.FILLED]].T.copy()
        return Outcome(
            solution, [self._node(level) for level in levels if self.frames[level, kernel.UNTRIED]], self._steps, drawn
        )

    @property
    def _steps(self) -> int:
        return int(self.state[kernel.STEPS])

    def _node(self, level: int) -> Piece:
        """What a level of the stack has yet to explore."""
        picks = self.frames[1 : level + 1, kernel.PICK].tolist()
        return Piece(tuple(picks), int.from_bytes(self.allowed[level].tobytes(), "little"))

    def _confirmed(self) -> list[int] | None:
        """The kernel's candidate, if the source agrees. If not, the clauses that it misses join the list."""
        picks = self._node(self.state[kernel.DEPTH]).chosen
        last = dict.fromkeys(self.state[[kernel.NEXT_TO_LAST, kernel.LAST]].tolist())
        candidate = [*picks, *(element for element in last if element >= 0)]
        if self.task.complete or not len(missed := self.source.missed(candidate, _DRAW)):
            return candidate
        self._end_list_with(missed, self.frames[0, kernel.FILLED])
        self.state[kernel.STEPS] += _DRAW_STEPS
        return None

    def children(self, piece: Piece) -> list[Piece] | None:
        """The piece's branches in search order; `None` if it hits the whole pool, which leaves nothing to branch on."""
        if not self._enter(piece):
            return []
        if self._run(-1) == kernel.CANDIDATE:
            return None
        depth = len(piece.chosen)
        allowed, children = self._node(depth).allowed, []
        for element in reversed(self.order[depth, : self.frames[depth, kernel.UNTRIED]].tolist()):
            allowed &= ~(1 << element)
            children.append(Piece((*piece.chosen, element), allowed))
        return children

    def split(self, count: int, check: Callable[[], None]) -> list[Piece]:
        """About `count` pieces that cover the task, in search order. The one that looks largest is split first."""
        task, whole = self.task, list[tuple[tuple[int, ...], Piece]]()
        typical = task.budget / max(len(self.frames) - 2, 1)
        queue = [(0.0, tuple[int, ...](), task.whole)]
        while queue and len(queue) + len(whole) < count:
            check()
            _, place, piece = heapq.heappop(queue)
            if (children := self.children(piece)) is None:
                whole.append((place, piece))
                continue
            spent = sum(task.costs[element] for element in piece.chosen)
            for rank, child in enumerate(children):
                picks = (task.budget - spent - task.costs[child.chosen[-1]]) / typical
                if picks <= 1:
                    whole.append(((*place, rank), child))
                else:
                    heapq.heappush(queue, (-_log_subsets(child.allowed.bit_count(), picks), (*place, rank), child))
        return [piece for _, piece in sorted(whole + [entry[1:] for entry in queue])]


def _log_subsets(elements: int, picks: float) -> float:
    picks = min(picks, elements / 2)
    return math.lgamma(elements + 1) - math.lgamma(picks + 1) - math.lgamma(elements - picks + 1)
