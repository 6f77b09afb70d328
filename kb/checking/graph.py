"""What depends on what, and how much of the goals rests on each input."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from ..dependencies import attributes_read
from ..model import Model

if TYPE_CHECKING:
    import networkx as nx

DAMPING = 0.85
_STEPS = 200  # 0.85 to this power is below 1e-14


def dependency_graph(model: Model) -> nx.DiGraph:
    """An edge leads from each attribute that a rule reads to the one that it concludes.

    A node is a name with a `role` (input, derived or goal), a `layer` and an `influence`. An edge has the names of its
    `rules`, and their number as its `weight`.
    """
    import networkx as nx

    graph = nx.DiGraph()
    goals = set(model.goals)
    for name, attribute in model.attributes.items():
        graph.add_node(
            name, role="goal" if attribute in goals else "derived" if attribute in model.derived else "input"
        )
    for rule in model.all_rules:
        for used in attributes_read(rule):
            if used is not rule.attribute:
                graph.add_edge(used.name, rule.attribute.name)
                graph.edges[used.name, rule.attribute.name].setdefault("rules", []).append(rule.name)
    for *_, edge in graph.edges(data=True):
        edge["weight"] = len(edge["rules"])
    # Two `any of` attributes may lead to each other through different values; they then share a layer.
    chains = nx.condensation(graph)
    for layer, groups in enumerate(nx.topological_generations(chains)):
        nx.set_node_attributes(graph, {name: layer for g in groups for name in chains.nodes[g]["members"]}, "layer")
    nx.set_node_attributes(graph, _page_rank(graph), "influence")
    return graph


def input_influence(model: Model) -> dict[str, float]:
    """Each input's share of the inputs' PageRank, the strongest first.

    The walk starts at a goal and steps back along a rule, so an input ranks high if many rules near the goals read it.

    >>> from roughcut import loads
    >>> input_influence(loads('''
    ...     attribute a: yes, no  attribute b: yes, no  attribute c: yes, no
    ...     rule one: if a = yes and b = yes then c = yes
    ...     rule two: if a = no then c = no
    ... '''))
    {'a': 0.666667, 'b': 0.333333}
    """
    ranks = dependency_graph(model).nodes(data="influence")
    total = sum(ranks[input.name] for input in model.inputs) or 1
    shares = {input.name: round(ranks[input.name] / total, 6) for input in model.inputs}
    return dict(sorted(shares.items(), key=lambda item: -item[1]))


def _page_rank(graph: nx.DiGraph) -> dict[str, float]:
    """What `networkx.pagerank` gives for the reversed graph, restarting at the goals. That one would need SciPy."""
    index = {name: position for position, name in enumerate(graph)}
    edges = [(index[used], index[concluded], weight) for used, concluded, weight in graph.edges(data="weight")]
    used, concluded, weights = np.array(edges, np.intp).reshape(-1, 3).T
    chances = DAMPING * weights / np.bincount(concluded, weights)[concluded]
    goals = np.array([role == "goal" for _, role in graph.nodes(data="role")])
    ranks = restart = goals / max(goals.sum(), 1)
    for _ in range(_STEPS):
        walked = np.bincount(used, chances * ranks[concluded], len(index))
        ranks = walked + (1 - walked.sum()) * restart
    return dict(zip(index, ranks.tolist(), strict=True))
