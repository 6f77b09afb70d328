"""Graphs by name or from a file. The file's content says which format it has."""

import inspect
from pathlib import Path
from xml.etree.ElementTree import ParseError

import networkx as nx

from ..collector import building
from ..errors import Place, RoughcutError, unknown_name
from ..files import FileName, read_text
from .dimacs import has_problem_line, parse_graph
from .edge_lists import parse_edge_list

# Some of these would pass for an edge list, and be misread.
_OTHER_FORMATS = (".adjlist", ".dot", ".g6", ".gexf", ".gml", ".gv", ".json", ".metis", ".mtx", ".net")


def read_graph(source: FileName, *, directed: bool | None = None) -> nx.Graph:
    """A graph from an edge list or a DIMACS, PACE or GraphML file, or one of NetworkX's own by name.

    If `directed` is true, lines are read as arcs; if it is false, arcs become edges; by default the file decides.
    What the reader assumed is in `graph.graph["notes"]`.

    >>> len(read_graph("karate_club"))
    34
    """
    path = Path(source)
    is_name = str(source) != "-" and not path.is_file() and not path.suffix and len(path.parts) == 1
    graph = _built_in(path.name) if is_name else _from_file(source, bool(directed))
    if directed is None or directed == graph.is_directed():
        return graph
    return graph.to_directed() if directed else graph.to_undirected()


def _built_in(name: str) -> nx.Graph:
    """One of NetworkX's social networks and famous small graphs."""
    makers = {
        key.removesuffix("_graph"): getattr(nx, key)
        for key in (*nx.generators.social.__all__, *nx.generators.small.__all__)
        if set(inspect.signature(getattr(nx, key)).parameters) <= {"create_using", "backend", "backend_kwargs"}
    }
    if (key := name.lower().replace("-", "_").removesuffix("_graph")) not in makers:
        likely = [known for known in makers if known.startswith(key)] or makers
        raise RoughcutError(unknown_name("file or graph name", name, likely))
    return makers[key]()


@building()
def _from_file(path: FileName, directed: bool) -> nx.Graph:
    file, suffix = str(path), Path(path).suffix.lower()
    if suffix in _OTHER_FORMATS:
        raise RoughcutError(f"cannot read {suffix} files; use an edge list, DIMACS, PACE or GraphML", Place(file))
    text = read_text(path)
    if text.lstrip().startswith("<"):
        return _parse_graphml(text.lstrip(), file)
    return (parse_graph if has_problem_line(text) else parse_edge_list)(text, file, directed)


def _parse_graphml(text: str, file: str) -> nx.Graph:
    try:
        graph = nx.parse_graphml(text)
    except ParseError as error:
        raise RoughcutError(f"this is not valid XML: {error}", Place(file, error.position[0])) from None
    except (nx.NetworkXError, ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise RoughcutError(f"this is not valid GraphML: {error}", Place(file)) from None
    for _, data in graph.nodes(data=True):  # NetworkX reads the declared defaults, but does not apply them
        data.update(graph.graph["node_default"] | data)
    for *_, data in graph.edges(data=True):
        data.update(graph.graph["edge_default"] | data)
    return graph
