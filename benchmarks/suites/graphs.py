"""Graph problems, on seeded random graphs and structured ones that take the peer from about 0.1 to 10 s.

Clique is timed against NetworkX's `max_weight_clique`. Vertex cover and dominating set are timed against PySAT's RC2
alone, with Glucose 4 and `adapt`, `exhaust` and `minz`, and stratified where there are weights. Both sides
start from a NetworkX graph in memory, with compiled code loaded, and must agree on the optimum. The targets are on the
geometric means. A run of ours that is not done in 20 s is marked, and counts as 20 s.
"""

import random
from collections.abc import Callable, Iterator
from statistics import geometric_mean

import networkx as nx
from pysat.examples.rc2 import RC2, RC2Stratified
from pysat.formula import WCNF
from roughcut import graphs

from ..harness import Figure, faster, seconds

TIME_LIMIT = 20

Solver = Callable[..., graphs.Selection]


def weighted(graph: nx.Graph) -> nx.Graph:
    draw = random.Random(1)
    nx.set_node_attributes(graph, {node: draw.randint(1, 100) for node in graph}, "weight")
    return graph


def queens(side: int) -> nx.Graph:
    squares = [(row, column) for row in range(side) for column in range(side)]
    lines = ((1, 0), (0, 1), (1, 1), (1, -1))
    return nx.Graph(
        (a, b)
        for a in squares
        for b in squares
        if a < b and any((a[0] - b[0]) * x == (a[1] - b[1]) * y for x, y in lines)
    )


CLIQUE: dict[str, Callable[[], nx.Graph]] = {
    "G(90, 0.9)": lambda: nx.gnp_random_graph(90, 0.9, seed=1),
    "G(200, 0.7)": lambda: nx.gnp_random_graph(200, 0.7, seed=1),
    "G(250, 0.5), weighted": lambda: weighted(nx.gnp_random_graph(250, 0.5, seed=1)),
    "G(1000, 0.1)": lambda: nx.fast_gnp_random_graph(1000, 0.1, seed=1),
    "G(4000, 0.02)": lambda: nx.fast_gnp_random_graph(4000, 0.02, seed=1),
    "Paley 197": lambda: nx.Graph(nx.paley_graph(197)),
    "geometric, 2,000 nodes": lambda: nx.random_geometric_graph(2000, 0.08, seed=1),
    "preferential attachment, 5,000 nodes": lambda: nx.barabasi_albert_graph(5000, 10, seed=1),
}
VERTEX_COVER: dict[str, Callable[[], nx.Graph]] = {
    "G(110, 0.2)": lambda: nx.gnp_random_graph(110, 0.2, seed=1),
    "G(120, 0.5)": lambda: nx.gnp_random_graph(120, 0.5, seed=1),
    "G(250, 0.02), weighted": lambda: weighted(nx.gnp_random_graph(250, 0.02, seed=1)),
    "cubic, 200 nodes": lambda: nx.random_regular_graph(3, 200, seed=1),
    "grid 100 × 100": lambda: nx.grid_2d_graph(100, 100),
    "Kneser (11, 4)": lambda: nx.kneser_graph(11, 4),
    "Paley 101": lambda: nx.Graph(nx.paley_graph(101)),
    "queens 12 × 12": lambda: queens(12),
    "small world, 200 nodes": lambda: nx.watts_strogatz_graph(200, 6, 0.5, seed=1),
    "preferential attachment, 20,000 nodes": lambda: nx.barabasi_albert_graph(20000, 2, seed=1),
}
DOMINATING_SET: dict[str, Callable[[], nx.Graph]] = {
    "G(80, 0.3)": lambda: nx.gnp_random_graph(80, 0.3, seed=1),
    "G(90, 0.08)": lambda: nx.gnp_random_graph(90, 0.08, seed=2),
    "G(160, 0.03)": lambda: nx.gnp_random_graph(160, 0.03, seed=2),
    "G(120, 0.08), weighted": lambda: weighted(nx.gnp_random_graph(120, 0.08, seed=1)),
    "cubic, 100 nodes": lambda: nx.random_regular_graph(3, 100, seed=1),
    "grid 12 × 12": lambda: nx.grid_2d_graph(12, 12),
    "queens 9 × 9": lambda: queens(9),
    "geometric, 1,000 nodes": lambda: nx.random_geometric_graph(1000, 0.055, seed=1),
    "preferential attachment, 200 nodes": lambda: nx.barabasi_albert_graph(200, 4, seed=1),
    "preferential attachment, 5,000 nodes": lambda: nx.barabasi_albert_graph(5000, 2, seed=1),
}


def rc2(graph: nx.Graph, clauses: Iterator[list[object]], weight: str | None) -> int:
    variables, formula = {node: number for number, node in enumerate(graph, 1)}, WCNF()
    formula.extend([variables[node] for node in clause] for clause in clauses)
    for node, variable in variables.items():
        formula.append([-variable], weight=graph.nodes[node].get(weight, 1))
    with (RC2Stratified if weight else RC2)(formula, solver="g4", adapt=True, exhaust=True, minz=True) as solver:
        solver.compute()
        return int(solver.cost)


def networkx_clique(graph: nx.Graph, weight: str | None) -> int:
    return int(nx.max_weight_clique(graph, weight)[1])


def rc2_vertex_cover(graph: nx.Graph, weight: str | None) -> int:
    return rc2(graph, map(list, graph.edges), weight)


def rc2_dominating_set(graph: nx.Graph, weight: str | None) -> int:
    return rc2(graph, ([node, *graph[node]] for node in graph), weight)


RACES = [
    ("clique", CLIQUE, graphs.maximum_clique, networkx_clique, "NetworkX", 2),
    ("vertex cover", VERTEX_COVER, graphs.minimum_vertex_cover, rc2_vertex_cover, "RC2", 1),
    ("dominating set", DOMINATING_SET, graphs.minimum_dominating_set, rc2_dominating_set, "RC2", 1),
]


def race(work: str, graph: nx.Graph, ours: Solver, peer: Callable[..., int], peer_name: str) -> Figure:
    weight = "weight" if nx.get_node_attributes(graph, "weight") else None
    runs, optima = [], []
    our_time = seconds(lambda: runs.append(ours(graph, weight, time_limit=TIME_LIMIT)), enough=1)
    peer_time = seconds(lambda: optima.append(peer(graph, weight)), enough=0.5)
    if not runs[-1].lower_bound <= optima[0] <= runs[-1].upper_bound:
        raise AssertionError(f"{work}: {peer_name} found {optima[0]}, and we found {runs[-1]}")
    return Figure(work, our_time, peer_time, peer_name, note="" if runs[-1].status == "optimal" else "out of time")


def figures() -> Iterator[Figure]:
    graphs.maximum_clique(nx.gnp_random_graph(200, 0.5, seed=0))  # these two load the compiled code
    graphs.minimum_dominating_set(nx.gnp_random_graph(100, 0.2, seed=0))
    for problem, instances, ours, peer, peer_name, target in RACES:
        races = [race(f"{problem}: {name}", make(), ours, peer, peer_name) for name, make in instances.items()]
        yield from races
        means = geometric_mean(figure.ours for figure in races), geometric_mean(figure.peer for figure in races)
        unfinished = sum(bool(figure.note) for figure in races)
        note = f"{unfinished} ran out of time, so our true mean is higher" if unfinished else ""
        yield faster(f"{problem}: geometric mean", *means, peer_name, target, note)
