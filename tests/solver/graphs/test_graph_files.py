import networkx as nx
import pytest
from roughcut import RoughcutError, graphs


@pytest.fixture
def saved(tmp_path):
    def saved(text, name="graph.txt"):
        (tmp_path / name).write_text(text, encoding="utf-8", newline="")
        return tmp_path / name

    return saved


@pytest.mark.parametrize(
    "text",
    [
        "1 2\n2 3\n4\n",
        "\ufeff# a path\r\n1\t2\r\n\r\n2   3  # the last edge\r\n4",
        "1 2 {}\n2 3 {'weight': 4, 'kind': 'a'}\n4\n",
        "1 2 0,5\n2 3 1,5\n4\n",
        "1.0, 2.0, 7\n2.0, 3.0, 8\n4.0,,\n",
        "u;v\n1;2\n;\n2;3\n4;\n",
        "My friends, 2024\n\nSource,Target,Type\n1,2,a\n2,3,b\n4,,\n",
        ',from,to\n0,"1","2"\n1,"2","3"\n2,"4",\n',
        "c a path\np edge 4 2\ne 1 2\nc between\ne 2 3\n",
        "P COL 4 4\nE 1 2\nE 2 1\nE 2 3\nE 3 2\n",
        "p ds 4 2\n1 2\n2 3\n",
    ],
)
def test_many_spellings_of_one_graph(saved, text):
    assert nx.to_dict_of_lists(graphs.read_graph(saved(text))) == {1: [2], 2: [1, 3], 3: [2], 4: []}


@pytest.mark.parametrize(
    ("text", "edges"),
    [
        ("c d\np e\n", [("c", "d"), ("p", "e")]),
        ("Jean Valjean\tCosette\n", [("Jean Valjean", "Cosette")]),
        ('"Smith, J",张三\n007,7\n', [("Smith, J", "张三"), ("007", 7)]),
        ("hub 1\n1 2\n", [("hub", 1), (1, 2)]),
        ("source a\nsource target\n", [("source", "a"), ("source", "target")]),
        ("from,to\na,b\nfrom,to\nb,c\n", [("a", "b"), ("b", "c")]),
        ("", []),
    ],
)
def test_names(saved, text, edges):
    assert list(graphs.read_graph(saved(text)).edges) == edges


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Ann Bob\nann Bob\n", "look alike, and are different nodes: Ann, ann"),
        ("person,friend\nAnn,Bob\n", "if their line is a header"),
        ("Friends\nAnn,Bob\n", "no edge: Friends"),
        ("u v\n1 2\n", "the columns u and v"),
    ],
)
def test_doubtful_readings_are_pointed_out(saved, text, note):
    (only,) = graphs.read_graph(saved(text)).graph["notes"]
    assert note in only


def test_weights(saved):
    assert graphs.read_graph(saved("p edge 2 1\nn 2 2.5\ne 1 2\n")).nodes[2] == {"weight": 2.5}
    assert graphs.read_graph(saved("a b 3\n")).edges["a", "b"] == {"weight": 3}
    assert graphs.read_graph(saved("From,To,Capacity\na,b,3\n")).edges["a", "b"] == {"capacity": 3}


def test_graphml_keeps_its_defaults_and_directions(tmp_path):
    graph = nx.DiGraph([("a", "b")], node_default={"cost": 9})
    graph.nodes["a"]["cost"] = 2
    nx.write_graphml(graph, tmp_path / "graph.xml")
    assert dict(graphs.read_graph(tmp_path / "graph.xml").nodes(data="cost")) == {"a": 2, "b": 9}
    assert graphs.read_graph(tmp_path / "graph.xml").is_directed()
    assert not graphs.read_graph(tmp_path / "graph.xml", directed=False).is_directed()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 2\n1 2 3\n", ":2: this line has 3 cells"),
        ("0,1,1,0\n1,0,0,1\n", ":1: this line has 4 cells"),
        ("a b c\n", ":1: the weight after the two names must be a number"),
        ("My friends,\na,b\n", ":1: expected two names"),
        ("a,b,1\nTotal,,1\n", ":2: expected two names"),
        ("1 -- 2\n", ":1: write an edge as two names"),
        ("1-2\n2-3\n", ":1: expected two names"),
        ("a,b\nb,c\nc d\n", ":3: expected two names"),
        ('a,"b\nb,c\nc,d\n', "quot"),
        ("e 1 2\ne 2 3\n", "`p` line"),
        ("p edge 2 1\ne 0 1\n", ":2: nodes are numbered from 1 to 2"),
        ("p edge 2 1\nx 1 2\n", ":2: expected an edge"),
        ("p edge 3 3\ne 1 2\n", "promises 3 edges, and the file has 1"),
        ("p edge 99999999999 0\n", "the limit is"),
        ("p cnf 2 1\n1 2 0\n", "not a graph but a formula"),
        ("<graphml>\n<graph>", ":2: this is not valid XML"),
        ("<html></html>", "not valid GraphML"),
    ],
)
def test_bad_graphs(saved, text, message):
    with pytest.raises(RoughcutError, match=message):
        graphs.read_graph(saved(text))


def test_other_formats_are_not_mistaken_for_edge_lists(saved):
    with pytest.raises(RoughcutError, match=r"cannot read \.adjlist"):
        graphs.read_graph(saved("1 2 3\n", "graph.adjlist"))


def test_built_in_names():
    assert len(graphs.read_graph("Petersen_graph")) == 10
    with pytest.raises(RoughcutError, match="did you mean 'karate_club'"):
        graphs.read_graph("karate")


def test_clauses_end_at_zeros_not_at_line_ends(saved):
    assert graphs.read_clauses(saved("c SATLIB\np cnf 3 3\n 1 -2\n3 0 2 0\n0\n%\n0\n")) == [[1, -2, 3], [2], []]


@pytest.mark.parametrize(
    ("text", "message"),
    [("1 2 0\n", "p cnf"), ("p cnf 2 2\n1 0\n", "promises 2"), ("p cnf 1 1\nx 0\n", ":2: expected a literal")],
)
def test_bad_formulas(saved, text, message):
    with pytest.raises(RoughcutError, match=message):
        graphs.read_clauses(saved(text))
