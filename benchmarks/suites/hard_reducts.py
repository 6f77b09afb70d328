"""Proved minimum reducts of the five hard public tables, with the table in memory and the code compiled.

The peers are PySAT's Hitman with lazy clauses, and Hitman, OR-Tools CP-SAT and HiGHS on the absorbed discernibility
matrix, whose building counts. All may use every core, and have 60 s. A time-out counts as 60 s, so those ratios are
lower bounds. A peer is stopped once it cannot be the fastest. Costs are drawn once, from 1 to 10.
"""

import random
from statistics import geometric_mean

import roughcut

from ..harness import ROUGHCUT, Figure, faster, process_seconds, seconds, shared_table
from ..reduct_peers import best_peer

HARD = "promoters", "colon", "optdigits", "madelon", "splice"


def race(name, weighted=False):
    """Our seconds, the best peer's seconds and name, and a note."""
    table, chance = shared_table(name), random.Random(name)
    costs = {attribute: chance.randint(1, 10) if weighted else 1 for attribute in table.names}
    result = roughcut.minimum_reduct(table, costs=costs)
    ours = seconds(lambda: roughcut.minimum_reduct(table, costs=costs if weighted else None))
    note = f"minimum {result.cost}"
    if not weighted:
        note += f"; whole process {process_seconds([ROUGHCUT, 'reduct', table.source], 2):.2f} s"
    peer, peer_name, cost = best_peer(table, list(costs.values()))
    assert result.status == "optimal"
    assert cost in (None, result.cost)
    return ours, peer, peer_name, note


def figures():
    for weighted, suffix, times in (False, "", 100), (True, ", with costs", 20):
        races = []
        for name in HARD:
            ours, peer, peer_name, note = race(name, weighted)
            races.append((ours, peer))
            yield (
                Figure(name + suffix, ours, peer, peer_name, note=note)
                if weighted
                else faster(name, ours, peer, peer_name, 20, note)
            )
        yield faster("geometric mean" + suffix, *map(geometric_mean, zip(*races, strict=True)), "the best peers", times)
