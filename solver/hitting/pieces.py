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

_SLICE = 1_000_000  # steps between looks at the clock
_DRAW = 256  # clauses taken from the source for each false candidate
_DRAW_STEPS = 20_000
STEP_WORK = 1e-8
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

    @classmethod
    def of(cls, source: ClauseSource, costs: Sequence[int], typical_cost: float, pool_words: int) -> "Task":
        """Draw the pool. A clause with few cheap elements is a good one, however many dear elements it has."""
        limits = typical_cost * 0.7, math.ceil(typical_cost * 1.3), typical_cost * 2.5
        counts = sorted({bisect_right(costs, limit) for limit in limits} - {0}) or [len(costs)]
        tiers = np.stack([bitsets.mask(range(count), len(costs)) for count in counts])
        return cls(source, costs, *source.pool(max(pool_words // tiers.shape[1], 256), tiers))

    @property
    def whole(self) -> Piece:
        return Piece((), (1 << len(self.costs)) - 1)


class Outcome(NamedTuple):
    """What exploring a piece gave. It depends on the task and the piece alone."""

    solution: list[int] | None
    finished: bool
    """With no solution, this is a proof that the piece has none."""
    steps: int
    drawn: Words
    """The clauses that false candidates brought in."""


class Explorer:
    """One thread's stack for the search kernel."""

    def __init__(self, task: Task) -> None:
        self.task = task
        self.words = task.pool.shape[1]
        self.costs = np.array([min(cost, task.budget + 1) for cost in task.costs], np.int64)
        levels = sum(1 for _ in takewhile(task.budget.__ge__, accumulate(task.costs))) + 2
        self.frames = np.zeros((levels, kernel.FRAME), np.int64)
        self.allowed = np.zeros((levels + 1, self.words), np.int64)
        self.order = np.empty((levels, len(self.costs)), np.int64)
        self.state = np.zeros(5, np.int64)
        self.lists = np.empty((levels, 0), np.int64)
        self._append(task.pool)

    def _append(self, clauses: Words) -> None:
        start = self.frames[0, kernel.FILLED] * self.words
        end = start + clauses.size
        if (needed := end + (kernel.PADDING + 1) * self.words) > self.lists.shape[1]:
            old, self.lists = self.lists, np.empty((len(self.lists), (needed * 5 // 4 + 4 * _DRAW) & -8), np.int64)
            for level, filled in enumerate(self.frames[:, kernel.FILLED] * self.words):
                if filled:
                    self.lists[level, : filled + kernel.PADDING] = old[level, : filled + kernel.PADDING]
        self.lists[0, start:end] = clauses.ravel()
        self.lists[0, end : end + kernel.PADDING] = -1
        self.frames[0, kernel.FILLED] += len(clauses)

    def _enter(self, piece: Piece) -> bool:
        """Put a piece on the stack, unless it is over the budget already."""
        left = self.task.budget - sum(self.task.costs[element] for element in piece.chosen)
        if left < 0:
            return False
        depth, pool_size = len(piece.chosen), len(self.task.pool)
        self.frames[0, kernel.FILLED] = pool_size
        self.lists[0, pool_size * self.words :][: kernel.PADDING] = -1
        self.frames[1:] = 0
        self.frames[1 : depth + 1, kernel.PICK] = piece.chosen
        self.frames[depth, kernel.LEFT], self.frames[depth, kernel.TODO] = left, kernel.UNOPENED
        self.allowed[depth] = np.frombuffer(piece.allowed.to_bytes(8 * self.words, "little"), np.int64)
        self.state[:] = depth, depth, 0, -1, -1
        return True

    def _run(self, steps: int) -> int:
        return kernel.explore(self.lists, self.frames, self.allowed, self.order, self.costs, self.state, steps)

    def explore(self, piece: Piece, check: Callable[[], None], most_steps: float = math.inf) -> Outcome:
        """Look for the piece's first hitting set. `check` is called often, and raises to stop the search."""
        solution, status = None, kernel.PAUSED if self._enter(piece) else kernel.EXHAUSTED
        if status == kernel.EXHAUSTED:
            return Outcome(None, True, 0, self.task.pool[:0])
        while status != kernel.EXHAUSTED and solution is None and self.state[kernel.STEPS] < most_steps:
            check()
            status = self._run(int(min(_SLICE, most_steps - self.state[kernel.STEPS])))
            if status == kernel.CANDIDATE:
                solution = self._confirmed()
        drawn = self.lists[0, self.task.pool.size : self.frames[0, kernel.FILLED] * self.words].reshape(-1, self.words)
        return Outcome(solution, status == kernel.EXHAUSTED, int(self.state[kernel.STEPS]), drawn.copy())

    def _confirmed(self) -> list[int] | None:
        """The kernel's candidate, if the source agrees. If not, the clauses that it misses join the list."""
        picks = self.frames[1 : self.state[kernel.DEPTH] + 1, kernel.PICK].tolist()
        candidate = sorted({*picks, *self.state[[kernel.LAST, kernel.NEXT_TO_LAST]].tolist()} - {-1})
        if self.task.complete or not len(missed := self.task.source.missed(candidate, _DRAW)):
            return candidate
        self._append(missed)
        self.state[kernel.STEPS] += _DRAW_STEPS
        return None

    def children(self, piece: Piece) -> list[Piece] | None:
        """The piece's branches in search order; `None` if it hits the whole pool, which leaves nothing to branch on."""
        if not self._enter(piece):
            return []
        if self._run(-1) == kernel.CANDIDATE:
            return None
        depth = len(piece.chosen)
        allowed, children = int.from_bytes(self.allowed[depth].tobytes(), "little"), []
        for element in reversed(self.order[depth, : self.frames[depth, kernel.TODO]].tolist()):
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
