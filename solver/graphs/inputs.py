"""What the graph algorithms ask of their inputs: graphs, weights, sets and clauses."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from fractions import Fraction
from numbers import Integral
from typing import Any, TypeVar

from networkx import Graph

from ..errors import RoughcutError, unknown_name
from ..exact import Number, as_fraction

Weight = str | Mapping[Any, Number] | None
"""The name of a node attribute, or a weight for each node. A node that has none weighs 1."""

Name = TypeVar("Name")
Exact = int | Fraction
Weights = dict[Hashable, Exact]
Sets = Mapping[Any, Iterable[Hashable]] | Iterable[Iterable[Hashable]]
"""Sets by name, or in a row, where each one's name is its position from 0."""

MOST_ENTRIES = 2_000_000


def require_graph(graph: object) -> None:
    """Refuse anything but a NetworkX graph."""
    if not isinstance(graph, Graph):
        raise RoughcutError(f"expected a NetworkX graph, not {type(graph).__name__}; read_graph reads one from a file")


def require_undirected(graph: Graph) -> None:
    """Refuse a directed graph, since dropping its directions would answer another question."""
    require_graph(graph)
    if graph.is_directed():
        raise RoughcutError(
            "this problem is about undirected graphs, and the graph is directed; "
            "to ignore the directions, pass graph.to_undirected() or use --undirected"
        )


def node_weights(graph: Graph, weight: Weight) -> Weights:
    """Every node's weight, exactly and in the graph's order. Only undirected graphs are asked about."""
    require_undirected(graph)
    if isinstance(weight, str):
        given = {node: data[weight] for node, data in graph.nodes(data=True) if weight in data}
        if graph and not given:
            known = {str(name): None for _, data in graph.nodes(data=True) for name in data}
            raise RoughcutError(unknown_name("node attribute", weight, known))
        weight = given
    return weights_of(graph, weight, "node")


def weights_of(items: Mapping[Any, Any], given: Mapping[Any, Number] | None, what: str) -> Weights:
    """A weight for each key of `items`: the one given, or else 1. `what` names a key in errors."""
    weights: Weights = dict.fromkeys(items, 1)
    for item, number in (given or {}).items():
        if item not in weights:
            raise RoughcutError(f"a weight is given for {item!r}, which is not a {what}")
        weights[item] = amount(number, f"the weight of {what} {item!r}")
    return weights


def edge_amounts(graph: Graph, attribute: str | None) -> list[tuple[Hashable, Hashable, Exact]]:
    """Each edge's ends and its number under `attribute`, which is 1 if that is `None`."""
    require_graph(graph)
    if attribute is None:
        return [(u, v, 1) for u, v in graph.edges()]
    for u, v, data in graph.edges(data=True):
        if attribute not in data:
            raise RoughcutError(f"edge {u!r}-{v!r} has no {attribute!r}; name another attribute, or None for 1 an edge")
    return [
        (u, v, amount(number, f"the {attribute} of edge {u!r}-{v!r}")) for u, v, number in graph.edges(data=attribute)
    ]


def amount(number: Number, what: str) -> Exact:
    """A number that cannot be negative, exactly."""
    exact = number if type(number) is int else as_fraction(number, what)
    if exact < 0:
        raise RoughcutError(f"{what} cannot be negative, and is {number}")
    return exact


def require_count(number: int, what: str) -> None:
    """Refuse anything but a whole number from 1."""
    if not isinstance(number, Integral) or number < 1:
        raise RoughcutError(f"{what} must be a whole number from 1, not {number!r}")


def clean_clauses(clauses: Iterable[Iterable[int]]) -> tuple[tuple[int, ...], ...]:
    """Clauses of plain integers, with repeated literals merged."""

    def clean(literal: int) -> int:
        if not isinstance(literal, Integral) or literal == 0:
            raise RoughcutError(
                f"a literal is a variable's number from 1, or minus that number; {literal!r} is neither"
            )
        return int(literal)

    return tuple(tuple(dict.fromkeys(map(clean, clause))) for clause in clauses)


def named(sets: Sets) -> dict[Hashable, list[Hashable]]:
    """The sets by name."""
    return {name: list(members) for name, members in (sets.items() if isinstance(sets, Mapping) else enumerate(sets))}


def holders(
    sets: Mapping[Name, Iterable[Hashable]], universe: Iterable[Hashable] | None = None
) -> dict[Hashable, list[Name]]:
    """For each item of the universe, the names of the sets that hold it. The universe is their union unless given.

    This transposition turns a set cover into a hitting set, and back.

    >>> holders({"a": [1, 2], "b": [2]})
    {1: ['a'], 2: ['a', 'b']}
    """
    names: dict[Hashable, list[Name]] = defaultdict(list)
    for name, members in sets.items():
        for item in dict.fromkeys(members):
            names[item].append(name)
    return dict(names) if universe is None else {item: names[item] for item in universe}


def require_room(entries: int) -> None:
    """Stop a dynamic programme whose table, which can grow exponentially, has passed the limit."""
    if entries > MOST_ENTRIES:
        raise RoughcutError(
            f"this instance is too large: its table of partial solutions passed {MOST_ENTRIES:,} entries"
        )
