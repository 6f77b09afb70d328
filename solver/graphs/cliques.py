"""The heaviest clique, without ever building the complement of a large graph.

A clique is a set with no conflict, where nodes conflict if they are not joined. Nodes are ranked by degree. The top of
the ranking is searched as one block, and any other clique lies among the higher-ranked neighbours of its lowest node,
of which there are at most √(2 · edges).
"""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from ..budget import Budget
from ..hitting.bitsets import Flags
from ..hitting.pairs import PairSearch

_BLOCK = 1024


class CliqueSearch:
    """A search on the nodes 0 to n - 1, ranked already. `above[v]` holds v's neighbours that are greater than v."""

    def __init__(self, above: Sequence[set[int]], weights: Sequence[int]) -> None:
        self._above, self._weights = above, weights
        self._nodes = range(len(above))
        self._ceilings = [weights[node] + self._weigh(above[node]) for node in self._nodes]  # by a clique's lowest node
        self.best: set[int] = set()
        for node in reversed(self._nodes):
            if self.best <= above[node]:
                self.best.add(node)
        self.best = max([self.best, *({node} for node in self._nodes)], key=self._weigh)
        self.weight = self._weigh(self.best)

    @property
    def ceiling(self) -> int:
        """No clique is heavier."""
        return max([self.weight, *self._ceilings])

    def run(self, budget: Budget, improved: Callable[[], None]) -> None:
        """Search until the best is proved, and call `improved` after each better clique. Raises `OutOfTime`."""
        self._search([], set(self._nodes[-_BLOCK:]), budget, improved)
        for node in reversed(self._nodes[:-_BLOCK]):
            if self._ceilings[node] > self.weight:
                self._search([node], self._above[node], budget, improved)

    def _search(self, start: list[int], candidates: set[int], budget: Budget, improved: Callable[[], None]) -> None:
        """Look for the best clique that extends `start` with candidates."""
        budget.check()
        inside = {node: self._above[node] & candidates for node in sorted(candidates, reverse=True)}
        base, ceiling = self._weigh(start), self._heaviest_chain(inside)
        try:
            if base + ceiling > self.weight:
                nodes = list(inside)
                search = PairSearch(_conflicts(inside), [self._weights[node] for node in nodes])
                while base + (ceiling := min(ceiling, search.ceiling)) > self.weight:
                    budget.check()
                    if found := search.advance(self.weight - base):
                        best = {*start, *(nodes[index] for index in found)}
                        self.best, self.weight = best, self._weigh(best)
                        improved()
        finally:
            for node in start or candidates:
                self._ceilings[node] = min(self._ceilings[node], base + ceiling)

    def _heaviest_chain(self, inside: dict[int, set[int]]) -> int:
        """A clique's nodes form a rising path, so the heaviest such path is a bound. It settles most sparse cases."""
        chains: dict[int, int] = {}
        for node, others in inside.items():
            chains[node] = self._weights[node] + (max(map(chains.__getitem__, others)) if others else 0)
        return max(chains.values(), default=0)

    def _weigh(self, nodes: Iterable[int]) -> int:
        return sum(map(self._weights.__getitem__, nodes))


def _conflicts(inside: dict[int, set[int]]) -> Flags:
    index = {node: number for number, node in enumerate(inside)}
    joined = np.identity(len(inside), np.bool_)
    for row, others in zip(joined, inside.values(), strict=True):
        row[list(map(index.__getitem__, others))] = True
    return ~(joined | joined.T)
