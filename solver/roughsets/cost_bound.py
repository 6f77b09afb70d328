"""The statement "the chosen attributes cost at most K" as clauses, for checking a certificate with any SAT solver."""

from collections.abc import Sequence
from itertools import accumulate

MOST_NODES = 500_000


def at_most(costs: Sequence[int], limit: int) -> list[list[int]] | None:
    """Clauses over the variables 1 to len(costs), and new ones above; `None` if they would be too many.

    They walk a decision diagram. Each new variable says "the attributes from here on cost at most this much".

    >>> at_most([1, 1], 1)
    [[3], [-3, -1, 4], [-4, -2]]
    """
    if limit < 0:
        return [[]]
    order = sorted(range(len(costs)), key=lambda attribute: -costs[attribute])
    still_to_come = list(accumulate((costs[attribute] for attribute in reversed(order)), initial=0))[::-1]
    if still_to_come[0] <= limit:
        return []
    top = len(costs) + 1
    clauses, layer = [[top]], {limit: top}
    for attribute, to_come in zip(order, still_to_come[1:], strict=True):
        below: dict[int, int] = {}
        for room, node in layer.items():
            for premise, left in ([-node], room), ([-node, -attribute - 1], room - costs[attribute]):
                if left < 0:
                    clauses.append(premise)
                elif left < to_come:
                    if left not in below:
                        below[left] = top = top + 1
                    clauses.append([*premise, below[left]])
        if top > MOST_NODES + len(costs):
            return None
        layer = below
    return clauses
