"""Demonstrations on a graph."""

from collections.abc import Iterator

import networkx as nx

from ...solver.graphs import approximations, optima, self_reduction
from ...solver.graphs import covering_reductions as reductions
from ...solver.graphs.drawing import GraphPanel, TablePanel
from ...solver.graphs.problems import Problem, VertexCover
from ...solver.graphs.results import uninterrupted
from .formulas import EXAMPLE
from .steps import Step, braces, comparison, size_of

KARATE_CLUB = nx.karate_club_graph()


def one_solver(graph: nx.Graph = KARATE_CLUB) -> Iterator[Step]:
    """Four graph problems as hitting sets, and one of them in five disguises."""
    problems = [
        ("Vertex cover", "Hit every edge.", optima.minimum_vertex_cover),
        ("Independent set", "Take what a vertex cover leaves.", optima.maximum_independent_set),
        ("Clique", "Hit every pair that is not an edge, and take what is left.", optima.maximum_clique),
        ("Dominating set", "Hit every set of a node and its neighbours.", optima.minimum_dominating_set),
    ]
    yield Step("The graph", f"It has {size_of(graph)}.")
    for name, how, solve in problems:
        best = uninterrupted(solve(graph))
        panel = GraphPanel(f"{name}: {best.size}", graph, best.solution)
        yield Step(name, f"{how} The optimum is {best.size}: {braces(best.solution)}.", panels=[panel])
    cover = VertexCover(graph, uninterrupted(optima.minimum_vertex_cover(graph)).size)
    disguises = {
        "independent set": reductions.vertex_cover_to_independent_set,
        "clique": reductions.vertex_cover_to_independent_set >> reductions.independent_set_to_clique,
        "set cover": reductions.vertex_cover_to_set_cover,
        "dominating set": reductions.vertex_cover_to_dominating_set,
        "minimum reduct": reductions.vertex_cover_to_reduct,
    }
    rows = [(name, len(disguise.solve(cover).solution)) for name, disguise in disguises.items()]
    yield Step(
        "Vertex cover in disguise",
        "Reduce the vertex cover to another problem, solve that, and map the solution back.",
        TablePanel("", ["solved as", "size of the cover"], rows),
    )


def search_by_oracle() -> Iterator[Step]:
    """Finding a solution with an oracle that only says yes or no."""
    replies: list[bool] = []

    def oracle(instance: Problem) -> bool:
        replies.append(self_reduction.has_solution(instance))
        return replies[-1]

    def transcript() -> str:
        said = " ".join("yes" if reply else "no" for reply in replies)
        replies.clear()
        return f"The oracle says: {said}."

    values = self_reduction.model_by_oracle(EXAMPLE, oracle).solution
    yield Step(
        "Satisfiability",
        f"Ask whether {EXAMPLE} is satisfiable, and then whether it stays so with each variable true. {transcript()} "
        f"So the true variables are {braces(f'x{variable}' for variable in values if values[variable])}.",
    )
    cube = nx.cubical_graph()
    cycle = self_reduction.cycle_by_oracle(cube, oracle).solution
    yield Step(
        "Hamiltonian cycle",
        f"Ask whether a cube has a Hamiltonian cycle, and then whether it keeps one without each edge. "
        f"{transcript()} The edges that had to stay form the cycle {' - '.join(map(str, cycle))}.",
        panels=[GraphPanel("The edges that had to stay", cube, edges=list(nx.utils.pairwise(cycle, cyclic=True)))],
    )
    petersen = nx.petersen_graph()
    cover = self_reduction.cover_by_oracle(petersen, oracle)
    rings = nx.shell_layout(petersen, [range(5, 10), range(5)], rotate=0)
    yield Step(
        "Vertex cover",
        f"Bisect for the size of the Petersen graph's least cover. Then ask whether removing each node lowers that "
        f"size. {transcript()} The cover is {braces(cover)}.",
        panels=[GraphPanel("The nodes whose removal lowered the optimum", petersen, cover, positions=rings)],
    )


def vertex_cover(graph: nx.Graph = KARATE_CLUB) -> Iterator[Step]:
    """Vertex cover by pricing and by rounding the linear programme."""
    best = uninterrupted(optima.minimum_vertex_cover(graph))
    priced, rounded = approximations.cover_by_pricing(graph), approximations.cover_by_rounding(graph)
    yield Step(
        "Pricing",
        "Each edge pays as much as both its ends can still take, and the nodes that fill up form the cover. "
        f"The prices total {priced.bound}, and no cover can weigh less.",
        panels=[GraphPanel(f"Pricing: {priced.value}", graph, priced.solution)],
    )
    yield Step(
        "Rounding",
        f"Allow fractions of nodes, for a least weight of {rounded.bound}. Take each node that has at least a half.",
        comparison([("pricing", priced, best.weight), ("rounding", rounded, best.weight)]),
        [
            GraphPanel(f"Rounding: {rounded.value}", graph, rounded.solution),
            GraphPanel(f"The optimum: {best.weight}", graph, best.solution),
        ],
    )
    edge, ring = nx.path_graph(2), nx.cycle_graph(21)
    halves = approximations.cover_by_rounding(ring)
    runs = [
        ("pricing, one edge", approximations.cover_by_pricing(edge), optima.minimum_vertex_cover(edge).weight),
        ("rounding, cycle of 21", halves, optima.minimum_vertex_cover(ring).weight),
    ]
    title = f"Rounding at its worst: {halves.value} against {runs[1][2]}"
    yield Step(
        "Tight examples",
        "Pricing takes both ends of a lone edge. On an odd cycle all fractions are a half, and rounding takes all.",
        comparison(runs),
        [GraphPanel(title, ring, halves.solution, positions=nx.circular_layout(ring))],
    )


def k_center(graph: nx.Graph = KARATE_CLUB) -> Iterator[Step]:
    """Placing k centres, farthest first."""
    least = max(1, nx.number_connected_components(graph))
    runs = {
        k: (approximations.farthest_first(graph, k), approximations.optimal_centres(graph, k))
        for k in range(least, least + 3)
    }
    quick, best = runs[least + 1]
    yield Step(
        "Farthest first",
        "Start at any node, and keep adding the node that is farthest from the centres. The value is the radius.",
        comparison((f"k = {k}", found, exact.value) for k, (found, exact) in runs.items()),
        [
            GraphPanel(f"Farthest first, k = {least + 1}: radius {quick.value}", graph, quick.solution),
            GraphPanel(f"The optimum: radius {best.value}", graph, best.solution),
        ],
    )
    line = nx.path_graph(3)
    yield Step(
        "Tight example",
        "Three points on a line, one centre, and a start at one end.",
        comparison([("k = 1", approximations.farthest_first(line, 1), approximations.optimal_centres(line, 1).value)]),
    )


def max_flow() -> Iterator[Step]:
    """A maximum flow, and the minimum cut that proves it."""
    network = nx.DiGraph()
    network.add_weighted_edges_from(
        [("s", "a", 4), ("s", "b", 2), ("a", "b", 1), ("a", "t", 2), ("b", "t", 4)], weight="capacity"
    )
    flow = approximations.maximum_flow(network, "s", "t")
    loads = {(u, v): f"{flow.flows.get((u, v), 0)}/{limit}" for u, v, limit in network.edges(data="capacity")}
    corners = {"s": (0, 0), "a": (1, 1), "b": (1, -1), "t": (2, 0)}
    title = f"A flow of {flow.value}, and the cut"
    yield Step(
        "The flow",
        f"Push flow from s to t for as long as the residual graph has a path. The value is {flow.value}.",
        TablePanel("", ["arc", "flow/capacity"], [(f"{u} → {v}", load) for (u, v), load in loads.items()]),
    )
    yield Step(
        "The cut",
        f"In the residual graph, s still reaches {braces(flow.source_side)}. The arcs that leave "
        f"this set are full, so no flow is larger: {braces(f'{u} → {v}' for u, v in flow.cut)}. The method is exact.",
        panels=[GraphPanel(title, network, flow.source_side, flow.cut, corners, edge_labels=loads)],
    )
    split = approximations.maximum_flow(KARATE_CLUB, 0, 33, capacity=None)
    yield Step(
        "The karate club",
        f"With a capacity of 1 on each friendship, {split.value} units flow between the two leaders, 0 and 33. "
        f"Cutting {len(split.cut)} friendships parts them.",
        panels=[GraphPanel(f"The karate club: a cut of {split.value}", KARATE_CLUB, split.source_side, split.cut)],
    )
