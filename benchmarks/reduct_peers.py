"""The exact peers for minimum reducts. Each returns the least cost, from a process that is killed at its limit."""

import numpy as np
from roughcut.solver.hitting import bitsets
from roughcut.solver.hitting.crews import available_cores
from roughcut.solver.roughsets.kinds import Kind
from roughcut.solver.roughsets.problem import ReductProblem

from .harness import within

LIMIT = 60
_MOST_MATRIX_BYTES = 2e9


def lazy_hitman(table, costs):
    """Hitman, given the shortest clauses that each candidate misses. It draws them with our own vectorised code."""
    from pysat.examples.hitman import Hitman

    source = ReductProblem(table, Kind()).source
    with Hitman(htype="sorted") as hitman:
        chosen = []
        while len(missed := source.missed(chosen, 32)):
            for clause in bitsets.to_lists(missed, source.size):
                hitman.hit(clause, weights=costs)
            chosen = hitman.get()
    return sum(costs[attribute] for attribute in chosen)


def absorbed_matrix(table):
    """The minimal clauses of the whole discernibility matrix, by NumPy; `None` if the matrix would not fit."""
    problem = ReductProblem(table, Kind())
    codes, labels = problem.regions.coded.matrix.T.copy(), problem.labels
    if (len(table) ** 2 - (np.bincount(labels) ** 2).sum()) * 4 * bitsets.width(codes.shape[1]) > _MOST_MATRIX_BYTES:
        return None
    clauses = np.concatenate(
        [bitsets.pack(codes[labels > label] != row) for row, label in zip(codes, labels, strict=True)]
    )
    clauses = clauses[bitsets.sizes(clauses).astype(np.uint16).argsort(kind="stable")]
    return bitsets.to_lists(bitsets.absorbed(clauses, len(clauses)), codes.shape[1])


def hitman(clauses, costs):
    from pysat.examples.hitman import Hitman

    with Hitman(bootstrap_with=clauses, weights=costs, htype="sorted") as solver:
        return sum(costs[attribute] for attribute in solver.get())


def cp_sat(clauses, costs):
    from ortools.sat.python import cp_model

    model = cp_model.CpModel()
    chosen = [model.new_bool_var("") for _ in costs]
    for clause in clauses:
        model.add_bool_or([chosen[attribute] for attribute in clause])
    model.minimize(cp_model.LinearExpr.weighted_sum(chosen, list(costs.values())))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = available_cores()
    assert solver.solve(model) == cp_model.OPTIMAL
    return round(solver.objective_value)


def highs(clauses, costs):
    import highspy

    model, size, count = highspy.Highs(), len(costs), len(clauses)
    model.setOptionValue("output_flag", False)
    model.setOptionValue("threads", available_cores())
    model.addVars(size, np.zeros(size), np.ones(size))
    model.changeColsCost(size, np.arange(size), np.array(list(costs.values()), float))
    model.changeColsIntegrality(size, np.arange(size), np.ones(size, np.uint8))
    members, starts = np.concatenate(clauses), np.cumsum([0, *map(len, clauses)])[:-1]
    model.addRows(count, np.ones(count), np.full(count, np.inf), len(members), starts, members, np.ones(len(members)))
    model.run()
    return round(model.getObjectiveValue())


_ON_THE_MATRIX = {
    "Hitman on the matrix": (hitman, "pysat.examples.hitman"),
    "CP-SAT": (cp_sat, "ortools.sat.python.cp_model"),
    "HiGHS": (highs, "highspy"),
}
_unbuilt = set()  # tables whose matrix a whole limit was not enough for


def best_peer(table, costs):
    """The fastest peer's seconds, name and least cost. Each is stopped once it cannot be the fastest."""
    costs = dict(enumerate(costs))
    best, cost = within(LIMIT, lazy_hitman, table, costs, imports="pysat.examples.hitman", repeat=3)
    name = "lazy Hitman"
    building, clauses = (LIMIT, None) if table.source in _unbuilt else within(best, absorbed_matrix, table)
    if clauses is None and best == LIMIT:
        _unbuilt.add(table.source)
    for other, (solve, module) in _ON_THE_MATRIX.items() if clauses else ():
        solving, answer = within(best - building, solve, clauses, costs, imports=module)
        if answer is not None and building + solving < best:
            best, name, cost = building + solving, other, answer
    return best, name if cost is not None else "all timed out", cost
