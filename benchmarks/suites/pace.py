"""Eight public instances of the PACE 2025 exact hitting-set track, in memory and with the code compiled.

The peer is PySAT's RC2 on Glucose 4, with `adapt`, `exhaust` and `minz`.
"""

import roughcut
from pysat.examples.rc2 import RC2
from pysat.formula import WCNF
from roughcut.solver.hitting.formats import read_sets

from ..harness import SHARED, Figure, faster, seconds


def rc2(sets):
    formula = WCNF()
    formula.extend(sets)
    for element in range(1, formula.nv + 1):
        formula.append([-element], weight=1)
    with RC2(formula, solver="g4", adapt=True, exhaust=True, minz=True) as solver:
        solver.compute()
        return solver.cost


def figures():
    ours, peers, costs = [], [], set()
    for path in sorted((SHARED / "hitting-sets").glob("*.hgr")):
        sets, costs = read_sets(path), set()
        ours.append(
            seconds(lambda sets=sets, costs=costs: costs.add(roughcut.minimum_hitting_set(sets).lower_bound), 2, 30)
        )
        peers.append(seconds(lambda sets=sets, costs=costs: costs.add(rc2(sets)), 1))
        (cost,) = costs
        yield Figure(path.stem, ours[-1], peers[-1], "RC2", note=f"minimum {cost}")
    yield faster("all eight", sum(ours), sum(peers), "RC2", 1)
