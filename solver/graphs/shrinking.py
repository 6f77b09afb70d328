"""Rules that shrink a graph while keeping track of its heaviest independent set, and so of its lightest vertex cover.

They look at closed neighbourhoods and shift weight between nodes, which the hitting-set solver's own rules cannot do
for clauses in general. On social and geometric networks they often leave nothing to search.
"""

from collections.abc import Iterable

from ..budget import Budget

_MOST_NEIGHBOURS = 100  # the rules seldom apply to a hub, and looking at it after every change would be quadratic


class Shrinker:
    """A graph on the nodes 0 to n - 1. The original's best weight is always `gain` plus that of what is left."""

    def __init__(self, neighbours: Iterable[Iterable[int]], weights: Iterable[int]) -> None:
        self.closed = {node: {node, *others} for node, others in enumerate(neighbours)}
        """Each node that is left, with itself and its neighbours."""
        self.weights = list(weights)
        self.gain = 0
        self._changed = set(self.closed)
        self._choices: list[tuple[Iterable[int], int | None, int | None]] = []

    def shrink(self, budget: Budget) -> None:
        """Apply the rules until none fits. The state is sound whenever time runs out."""
        while self._changed:
            nodes, self._changed = self._changed, set()
            for node in sorted(nodes):
                if node in self.closed and len(self.closed[node]) <= _MOST_NEIGHBOURS:
                    budget.check()
                    self._simplify(node)

    def restored(self, independent: Iterable[int]) -> set[int]:
        """An independent set of the original graph, from one of what is left. It is heavier by `gain` or more."""
        chosen: set[int] = set(independent)
        for watched, if_any, if_none in reversed(self._choices):
            if (node := if_none if chosen.isdisjoint(watched) else if_any) is not None:
                chosen.add(node)
        return chosen

    def remove(self, node: int) -> None:
        """Leave a node out of the independent set."""
        neighbours = self.closed.pop(node) - {node}
        for other in neighbours:
            self.closed[other].remove(node)
        self._changed |= neighbours

    def _simplify(self, node: int) -> None:
        closed, weights, own = self.closed, self.weights, self.weights[node]
        around = closed[node]
        outweighs_all = 2 * own >= sum(map(weights.__getitem__, around))
        for other in around - {node}:
            # The node can stand in for all its neighbours, or for a lighter one that excludes all that it does.
            if outweighs_all or (weights[other] <= own and around <= closed[other]):
                self.remove(other)
        neighbours = around - {node}
        if all(around <= closed[other] for other in neighbours):
            self._pay_ahead(node, neighbours)
        elif len(neighbours) == 2 and max(weights[other] for other in neighbours) <= own:
            self._fold(node, *sorted(neighbours, key=lambda other: (len(closed[other]), other)))

    def _pay_ahead(self, node: int, clique: set[int]) -> None:
        """The neighbours form a clique. Count the node as taken, and let a neighbour earn only what it weighs more."""
        self._count(node)
        self._choices.append((clique, None, node))
        for other in clique:
            self.weights[other] -= self.weights[node]
            self._revalue(other)

    def _fold(self, node: int, lost: int, kept: int) -> None:
        """Some best set takes the node or else both its neighbours, so one node can stand for that choice."""
        self._count(node)
        self._choices.append(([kept], lost, node))
        inherited = self.closed[lost] - {lost}
        self.remove(lost)
        self.closed[kept] |= inherited
        for other in inherited:
            self.closed[other].add(kept)
        self.weights[kept] += self.weights[lost] - self.weights[node]
        self._revalue(kept)

    def _count(self, node: int) -> None:
        self.gain += self.weights[node]
        self.remove(node)

    def _revalue(self, node: int) -> None:
        if self.weights[node] <= 0:
            self.remove(node)
        elif len(self.closed[node]) <= _MOST_NEIGHBOURS:
            self._changed |= self.closed[node]
