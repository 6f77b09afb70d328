"""The DIMACS family: `c` comments, a `p` line that gives the sizes, then the data. PACE's graphs belong to it."""

import re
from collections.abc import Iterator

import networkx as nx

from ..errors import Place, RoughcutError
from ..files import FileName, read_text
from ..tables.cells import as_number

MOST_NODES = 5_000_000

_PROBLEM_LINE = re.compile(r"^[^\S\n]*p[^\S\n]+([a-z]+)[^\S\n]+(\d{1,18})[^\S\n]+(\d{1,18})\b", re.I | re.M)
_NOT_GRAPHS = {"cnf": "a formula", "wcnf": "a formula", "hs": "a hitting-set instance; use `roughcut hitting-set`"}


def has_problem_line(text: str) -> bool:
    """Whether the text has a line such as `p edge 5 7`."""
    return _PROBLEM_LINE.search(text) is not None


def parse_graph(text: str, file: str, directed: bool) -> nx.Graph:
    """A graph on the nodes 1 to n, from lines `u v` or `e u v` (edges), `a u v` (arcs) and `n v w` (node weights)."""
    kind, nodes, promised, lines = _split(text, file)
    if kind in _NOT_GRAPHS:
        raise RoughcutError(f"this is not a graph but {_NOT_GRAPHS[kind]}", Place(file))
    if nodes > MOST_NODES:
        raise RoughcutError(f"the `p` line gives {nodes:,} nodes, and the limit is {MOST_NODES:,}", Place(file))
    edges, weights = [], {}
    for number, words in lines:
        tag = words.pop(0).lower() if words[0].isalpha() else ""
        try:
            if tag not in ("", "e", "a", "n") or len(words) not in ((2, 3) if tag in ("e", "a") else (2,)):
                raise RoughcutError("expected an edge, as `e 1 2` or `1 2`, or a node's weight, as `n 1 5`")
            if tag == "n":
                weights[_node(words[0], nodes)] = as_number(words[1], "a node's weight")
            else:
                data = {"weight": as_number(words[2], "an edge's weight")} if words[2:] else {}
                edges.append((_node(words[0], nodes), _node(words[1], nodes), data))
                directed |= tag == "a"
        except RoughcutError as error:
            raise RoughcutError(error.message, Place(file, number)) from None
    graph = nx.empty_graph(range(1, nodes + 1), create_using=nx.DiGraph if directed else nx.Graph)
    graph.add_edges_from(edges)
    nx.set_node_attributes(graph, weights, "weight")
    if promised not in (len(edges), 2 * len(edges), graph.number_of_edges()):  # some files count or list both ways
        raise RoughcutError(f"the `p` line promises {promised:,} edges, and the file has {len(edges):,}", Place(file))
    return graph


def read_clauses(path: FileName) -> list[list[int]]:
    """The clauses of a DIMACS CNF file. Each ends with 0, wherever the lines break."""
    file = str(path)
    kind, _, promised, lines = _split(read_text(path).partition("\n%")[0], file)  # SATLIB's files end with "%" and "0"
    if kind != "cnf":
        raise RoughcutError(f"expected a formula, with `p cnf`, and this file has `p {kind}`", Place(file))
    clauses: list[list[int]] = [[]]
    for number, words in lines:
        for word in words:
            if not re.fullmatch(r"-?\d{1,18}", word):
                raise RoughcutError(f"expected a literal such as 3 or -3, not {word!r}", Place(file, number))
            if int(word):
                clauses[-1].append(int(word))
            else:
                clauses.append([])
    if not clauses[-1]:
        clauses.pop()
    if len(clauses) != promised:
        raise RoughcutError(
            f"the `p` line promises {promised:,} clauses, and the file has {len(clauses):,}", Place(file)
        )
    return clauses


def _split(text: str, file: str) -> tuple[str, int, int, Iterator[tuple[int, list[str]]]]:
    """The kind and the two sizes of the `p` line, and the number and words of each line of data."""
    problem = _PROBLEM_LINE.search(text)
    if problem is None:
        raise RoughcutError("a DIMACS file needs a line such as `p cnf 3 2`, which gives its sizes", Place(file))
    numbered = enumerate(map(str.split, text[problem.end() :].splitlines()), text.count("\n", 0, problem.end()) + 1)
    next(numbered, None)  # the rest of the `p` line
    lines = ((number, words) for number, words in numbered if words and words[0][0] not in "cC#%")
    return problem[1].lower(), int(problem[2]), int(problem[3]), lines


def _node(word: str, nodes: int) -> int:
    if not (word.isdecimal() and len(word) < 19 and 1 <= int(word) <= nodes):
        raise RoughcutError(f"nodes are numbered from 1 to {nodes}, and {word!r} is not one of them")
    return int(word)
