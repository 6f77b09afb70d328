"""Small random instances of the graph problems, and their solutions by trying everything."""

from itertools import combinations, permutations, product

import networkx as nx
from hypothesis import strategies as st
from roughcut import graphs

LABELS = [0, "0", ("node", 0), "decision", frozenset([1]), 2.5, -1, "s"]  # they neither sort nor print differently


def subsets(items):
    items = list(items)
    return [subset for size in range(len(items) + 1) for subset in combinations(items, size)]


@st.composite
def small_graphs(draw, most, kind=nx.Graph):
    """Graphs with awkward labels, isolated nodes and a self-loop now and then."""
    nodes = LABELS[: draw(st.integers(0, most))]
    graph = nx.empty_graph(nodes, create_using=kind)
    pairs = (permutations if graph.is_directed() else combinations)(nodes, 2)
    graph.add_edges_from(pair for pair in pairs if draw(st.booleans()))
    graph.add_edges_from((node, node) for node in nodes if draw(st.integers(0, 9)) == 9)
    return graph


def set_families():
    return st.lists(st.sets(st.integers(0, 4)), max_size=6)


def formulas():
    """Short clauses on few variables, so that about half are unsatisfiable."""
    literals = st.sampled_from([1, -1, 2, -2, 5, -5])
    return st.lists(st.lists(literals, min_size=1, max_size=3), max_size=6).map(graphs.Formula)


def candidates(instance):
    match instance:
        case graphs.Formula(variables=variables):
            rows = product([False, True], repeat=len(variables))
            return [dict(zip(variables, row, strict=True)) for row in rows]
        case graphs.HamiltonianCycle(graph=graph):
            return permutations(graph)
        case graphs.SetCover(sets=sets):
            return subsets(sets)
        case graphs.HittingSet(sets=sets):
            return subsets(dict.fromkeys(element for members in sets for element in members))
        case graphs.Reduct(table=table):
            return subsets(table.names)
        case graphs.SubsetSum(numbers=numbers):
            return subsets(range(len(numbers)))
    return subsets(instance.graph)


def solutions(instance):
    return [candidate for candidate in candidates(instance) if instance.accepts(candidate)]


def verdict(instance):
    return "yes" if solutions(instance) else "no"
