"""The default learner: short rules with points, fitted together as a multinomial logistic model.

Each round adds the rule that best corrects the rules so far, and from time to time all the weights are fitted again.
"""

import heapq
import math
from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from ..budget import Budget
from .beam import Beam, Floats, Penalty
from .grid import Blocks, Grid, Premise
from .rules import Rule
from .voting import POINTS_TO_DOUBLE

ROUNDS_PER_VALUE, LEAST_ROUNDS, MOST_ROUNDS = 40, 100, 2000

_REFIT_AT_GROWTH = 0.15
_SMALL_TABLE, _LARGE_TABLE = 100, 300

_Key = tuple[int, Premise]
"""A rule: the value that it speaks for, and its premise."""


def boosted_rules(grid: Grid, budget: Budget) -> list[Rule]:
    """Rules with points, such that every row matches at least one. The rounds stop when time is up."""
    if len(grid.values) == 1:
        return [grid.rule((), 0, 1)]
    model, beam = _Model(grid), Beam(grid)
    rounds = min(max(ROUNDS_PER_VALUE * len(grid.values), LEAST_ROUNDS), MOST_ROUNDS)
    taken: list[set[Premise]] = [set() for _ in grid.values]
    for _ in range(2):  # a value that had nothing to gain may have again, once the others have their rules
        rounds -= _grow(model, beam, taken, rounds, budget)
        model.refit(5)
        model.prune(beam)
        model.refit(10)
    model.merge()
    points = {key: round(term.weight * POINTS_TO_DOUBLE / math.log(2)) for key, term in model.terms.items()}
    points = {key: votes for key, votes in points.items() if votes}
    points |= dict.fromkeys(_cover_the_rest(grid, beam, [premise for _, premise in points]), 1)
    return [grid.rule(premise, value, votes) for (value, premise), votes in points.items()]


@dataclass
class _Term:
    """A rule in the model: the blocks that it matches, their sizes, and its weight in nats."""

    value: int
    blocks: Blocks
    sizes: Floats
    support: int
    weight: float = 0.0


class _Model:
    """The rules so far, and the odds that they give each value in each block."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self.terms: dict[_Key, _Term] = {}
        self._odds = np.ones(grid.counts.shape)
        self._take_stock()

    def derivatives(self, value: int) -> tuple[Floats, Floats]:
        """The slope and curvature of each block's log-likelihood, in the score of one value."""
        chance = self._odds[value] / self._total
        expected = self._grid.sizes * chance
        return self._grid.counts[value] - expected, expected * (1 - chance)

    def add(self, value: int, premise: Premise) -> None:
        """Take a rule in, at about its best weight."""
        blocks = np.flatnonzero(self._grid.matches(premise))
        sizes, support = self._grid.sizes[blocks].astype(float), self._grid.counts[value, blocks].sum()
        self.terms[value, premise] = term = _Term(value, blocks, sizes, support)
        self._improve(term)

    def refit(self, passes: int) -> None:
        """Fit all the weights again, one at a time, and drop the rules that lose theirs."""
        for _ in range(passes):
            if max(map(self._improve, self.terms.values()), default=0) < 0.02:
                break
        self.terms = {key: term for key, term in self.terms.items() if term.weight > 0}
        self._take_stock()

    def prune(self, beam: Beam) -> None:
        """Drop, the weakest first, each rule that is not worth twice the price of its tests."""
        for (value, premise), term in sorted(self.terms.items(), key=lambda item: self._worth(item[1])):
            if self._worth(term) < 2 * self.penalty.test * beam.price(premise):
                self._shift(self.terms.pop((value, premise)), -term.weight)

    def merge(self) -> None:
        """Hand a rule's weight to one with the same supporters and no other exceptions, which can only fit better."""
        kept: dict[tuple[int, int], list[_Term]] = defaultdict(list)
        for key, term in sorted(self.terms.items(), key=lambda item: (len(item[1].blocks), len(item[0][1]))):
            peers = kept[term.value, term.support]
            if heir := next((peer for peer in peers if np.isin(peer.blocks, term.blocks).all()), None):
                self._shift(heir, term.weight)
                self._shift(self.terms.pop(key), -term.weight)
            else:
                peers.append(term)

    def _take_stock(self) -> None:
        """Let the penalties follow the error that is left: strong if the table is noisy, weak if it obeys a law.

        A table of a few rows is a set of examples more than a sample, and is penalised little. A large one has room for
        more patterns that are only chance, so there a test costs more.
        """
        self._total = self._odds.sum(axis=0)
        counts, sizes, chances = self._grid.counts, self._grid.sizes, self._odds / self._total
        rows = sizes.sum()
        brier_score = rows - 2 * (counts * chances).sum() + (sizes * chances**2).sum()
        by_guessing = rows - (counts.sum(axis=1) ** 2).sum() / rows
        noise, size = min(brier_score / by_guessing, 1), min(rows / _SMALL_TABLE, 1)
        flukes = noise * max(math.log(rows, _LARGE_TABLE), 1) ** 2
        self.penalty = Penalty(0.5 * (noise + 0.1) * size, 4 * (noise + 0.1) * size, 0.3 * (flukes + 0.25) * size)

    def _chance(self, term: _Term) -> Floats:
        chance: Floats = self._odds[term.value][term.blocks] / self._total[term.blocks]
        return chance.clip(0, 1, out=chance)

    def _worth(self, term: _Term) -> float:
        """How much the penalised loss would rise without a rule."""
        weight = term.weight
        fit = term.support * weight + (term.sizes * np.log1p(self._chance(term) * math.expm1(-weight))).sum()
        return float(fit - self.penalty.linear * weight - self.penalty.square * weight**2 / 2)

    def _improve(self, term: _Term) -> float:
        """Take one step of Newton's method on one weight, and return its length."""
        chance = self._chance(term)
        expected = term.sizes * chance
        slope = term.support - expected.sum() - self.penalty.linear - self.penalty.square * term.weight
        step = float(slope / ((expected * (1 - chance)).sum() + self.penalty.square))
        step = max(min(step, 2), -2, -term.weight)
        self._shift(term, step)
        return abs(step)

    def _shift(self, term: _Term, step: float) -> None:
        odds = self._odds[term.value]
        change = odds[term.blocks] * math.expm1(step)
        odds[term.blocks] += change
        self._total[term.blocks] += change
        term.weight += step


def _grow(model: _Model, beam: Beam, taken: list[set[Premise]], rounds: int, budget: Budget) -> int:
    """Add up to `rounds` rules, each for the value whose last rule gained most, and return how many were added."""
    queue = [(-math.inf, value) for value in range(len(taken))]
    added = fitted = 0
    while queue and added < rounds and not budget.spent:
        _, value = heapq.heappop(queue)
        merit, premise = beam.best(*model.derivatives(value), model.penalty, taken[value])
        if merit > 0:
            taken[value].add(premise)
            model.add(value, premise)
            heapq.heappush(queue, (-merit, value))
            added += 1
            if added - fitted >= _REFIT_AT_GROWTH * len(model.terms):
                model.refit(2)
                fitted = added
    return added


def _cover_the_rest(grid: Grid, beam: Beam, premises: list[Premise]) -> list[_Key]:
    """Rules of one test for the rows that no premise matches, each for the commonest values among those it takes."""
    rules: list[_Key] = []
    uncovered = ~grid.matches_any(premises)
    while uncovered.any():
        counts = grid.counts[grid.counts[:, uncovered].sum(axis=1).argmax()]
        gained, support, matched = beam.sums(np.arange(len(grid)), counts * uncovered, counts, grid.sizes)
        merits = gained * ((support + 1) / (matched + 2)) ** 2
        premise = (beam.test(int(merits.argmax())),) if merits.any() else ()
        won = grid.counts[:, uncovered & grid.matches(premise)].sum(axis=1)
        claims = np.where(won == won.max(), grid.tally(premise), -1)
        rules += [(value, premise) for value in np.flatnonzero(claims == claims.max()).tolist()]
        uncovered &= ~grid.matches(premise)
    return rules
