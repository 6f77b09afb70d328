"""Three ways to decide a formula with a solver for something else."""

import math
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import replace
from functools import partial

import networkx as nx

from ...solver.graphs import gadgets
from ...solver.graphs.drawing import GraphPanel, TablePanel
from ...solver.graphs.gadgets import Occurrence
from ...solver.graphs.problems import Formula, literal_name
from ...solver.pictures import BLUE
from .steps import Step, braces, size_of

EXAMPLE = Formula([[-1, 2, 3], [1, -2, 3], [-1, -2, -3]])


def sat_to_reduct(formula: Formula = EXAMPLE) -> Iterator[Step]:
    """3SAT as an independent set, a vertex cover and a minimum reduct."""
    _, independent, cover, _, reduct = gadgets.sat_to_reduct.instances(formula)
    graph, table = independent.graph, reduct.table
    yield _statement(formula)
    yield Step(
        "Independent set",
        f"Make a node of each literal in each clause. Join it to the rest of its clause and to its negations: "
        f"{size_of(graph)}. The formula is satisfiable exactly if {independent.size} nodes have no edge among them.",
    )
    yield Step("Vertex cover", f"That is so if the other {cover.size} nodes touch every edge.")
    columns = (*table.attributes, table.decision)
    grid = TablePanel(
        "", [c.name for c in columns], [[c[row] for c in columns] for row in range(len(table))], wide=True
    )
    yield Step(
        "Decision table",
        "Make an attribute of each node, a row of zeros with decision 0, and a row for each edge with decision 1. "
        "Only an edge's two ends tell its row from the first, so the reducts are the minimal vertex covers.",
        grid,
    )
    within = [(u, v) for u, v in graph.edges if u.clause == v.clause]
    ring = _around_clauses(graph)
    drawing = partial(GraphPanel, graph=graph, edges=within, edge_colour=BLUE, positions=ring, label=_literal)
    answer = reduct.solve()
    if answer.status == "no":
        yield _refuted(
            f"No reduct has {reduct.size} attributes or fewer", drawing("No independent set is large enough")
        )
        return
    values, picked, covering, _, names = gadgets.sat_to_reduct.solutions(formula, answer.solution)
    marked = [table.position(name) for name in names]
    yield Step(
        "Minimum reduct",
        f"The solver proves that {braces(names)} is a minimum reduct. As nodes, it is a vertex cover, "
        f"and it leaves the independent set {braces(picked)}.",
        panels=[
            drawing("1. An independent set: one true literal in each blue clause", nodes=picked),
            drawing(f"2. The other {len(covering)} nodes are a vertex cover", nodes=covering),
            replace(grid, title="3. With a row for each edge, the cover is a minimum reduct", marked_columns=marked),
        ],
    )
    yield _assignment("Make those literals true.", values)


def sat_to_cycle(formula: Formula = EXAMPLE) -> Iterator[Step]:
    """3SAT as a Hamiltonian cycle, directed and then undirected."""
    chain = gadgets.sat_to_hamiltonian_cycle >> gadgets.directed_to_undirected
    _, directed, undirected = chain.instances(formula)
    yield _statement(formula)
    yield Step(
        "Directed cycle",
        "Give each variable a row of nodes, which a cycle from s to t must run one way or the other. Give each "
        f"clause a node, as a detour from the rows that run the way of its literals: {size_of(directed.graph)}.",
    )
    yield Step(
        "Undirected cycle",
        f"Split each node into a path in - mid - out, and join out to in along each arc: {size_of(undirected.graph)}.",
    )
    drawing = partial(GraphPanel, graph=directed.graph, positions=_in_rows(formula, directed.graph), label=_row_label)
    answer = undirected.solve()
    if answer.status == "no":
        yield _refuted("The graph has no Hamiltonian cycle", drawing("No cycle passes through every node"))
        return
    values, cycle, _ = chain.solutions(formula, answer.solution)
    arcs = list(nx.utils.pairwise(cycle, cyclic=True))
    yield Step(
        "The cycle",
        "The solver finds an undirected cycle, whose middle nodes give a directed one. It reaches "
        + ", ".join(f"{v} from the row of x{u[0]}" for u, v in arcs if str(v).startswith("c"))
        + ".",
        panels=[drawing("A row run from left to right is a true variable", nodes=["s", "t"], edges=arcs)],
    )
    yield _assignment("A variable is true if its row is run from left to right.", values)


def sat_to_subset_sum(formula: Formula = EXAMPLE) -> Iterator[Step]:
    """3SAT as a subset sum."""
    target = gadgets.sat_to_subset_sum.forth(formula)
    clauses = [f"c{number}" for number in range(1, len(formula.clauses) + 1)]
    digits = [*map(literal_name, formula.variables), *clauses]
    names = [literal_name(sign * variable) for variable in formula.variables for sign in (1, -1)]
    names += [f"{clause} slack {slack}" for clause in clauses for slack in (1, 2)]
    numbers = zip([*names, "total"], [*target.numbers, target.total], strict=True)
    rows = [[name, *(number // 10**power % 10 for power in reversed(range(len(digits))))] for name, number in numbers]
    grid = TablePanel("No rows add up to the total", ["number", *digits], rows)
    yield _statement(formula)
    yield Step(
        "Subset sum",
        "Write numbers with a digit for each variable and each clause. A sum must take one literal of "
        "each variable. Slack brings a clause only to 3, so it must also take one of each clause.",
        grid,
    )
    answer = target.solve()
    if answer.status == "no":
        yield _refuted(grid.title, grid)
        return
    yield Step(
        "The sum",
        f"The rows {braces(names[position] for position in answer.solution)} add up to the total.",
        panels=[replace(grid, title="The marked rows add up to the total", marked_rows=answer.solution)],
    )
    yield _assignment("Make those literals true.", gadgets.sat_to_subset_sum.back(formula, answer.solution))


def _statement(formula: Formula) -> Step:
    return Step("The formula", str(formula))


def _assignment(how: str, values: Mapping[int, bool]) -> Step:
    text = ", ".join(f"x{variable} = {str(value).lower()}" for variable, value in values.items())
    return Step("Back to the formula", f"{how} The checker confirms that {text} satisfies every clause.")


def _refuted(reason: str, panel: GraphPanel | TablePanel) -> Step:
    return Step("Back to the formula", f"{reason}, so the formula is unsatisfiable.", panels=[panel])


def _literal(node: Occurrence) -> str:
    return literal_name(node.literal)


def _around_clauses(graph: nx.Graph) -> dict[Occurrence, tuple[float, float]]:
    """The nodes in a ring, clockwise from the top, with a gap after each clause."""
    places = {node: place + 0.7 * (node.clause - 1) for place, node in enumerate(graph)}
    turn = math.tau / (max(places.values(), default=0) + 1.7)
    return {node: (math.sin((place - 1) * turn), math.cos((place - 1) * turn)) for node, place in places.items()}


def _in_rows(formula: Formula, graph: nx.DiGraph) -> dict[Hashable, tuple[float, float]]:
    """The rows one under another, bowed so that the arcs between their ends stay clear; the clauses above them."""
    length, rows = 3 * len(formula.clauses) + 3, {variable: row for row, variable in enumerate(formula.variables, 1)}
    positions: dict[Hashable, tuple[float, float]] = {"s": (-1, 0.3), "t": (-1, -len(rows) - 1.3)}
    for variable, place in (node for node in graph if isinstance(node, tuple)):
        positions[variable, place] = place, -rows[variable] + 0.3 * (1 < place < length)
    return positions | {f"c{number}": (3 * number + 0.5, 0.3) for number in range(1, len(formula.clauses) + 1)}


def _row_label(node: str | tuple[int, int]) -> str:
    return node if isinstance(node, str) else f"x{node[0]}" if node[1] == 1 else ""
