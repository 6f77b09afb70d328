import random

import networkx as nx
import pytest
from brute_graphs import formulas, set_families, small_graphs, solutions, verdict
from hypothesis import given, settings
from hypothesis import strategies as st
from roughcut import RoughcutError, Table, graphs
from roughcut.solver.tables.table import Column

EXAMPLE = graphs.Formula([[-1, 2, 3], [1, -2, 3], [-1, -2, -3]])
SAT_TO_UNDIRECTED = graphs.sat_to_hamiltonian_cycle >> graphs.directed_to_undirected
FROM_SAT = [
    graphs.sat_to_independent_set,
    graphs.sat_to_hamiltonian_cycle,
    graphs.sat_to_subset_sum,
    graphs.sat_to_reduct,
    SAT_TO_UNDIRECTED,
]


def table_of(rows):
    *attributes, decision = (
        Column.of(name, cells) for name, cells in zip("abcd", zip(*rows, strict=True), strict=True)
    )
    return Table(tuple(attributes), (decision,))


SIZES = st.integers(0, 4)
TABLES = st.lists(st.tuples(*[st.integers(0, 1)] * 4), min_size=1, max_size=7).map(table_of)
INSTANCES = {
    **{
        problem: st.builds(problem, small_graphs(4), SIZES)
        for problem in (graphs.VertexCover, graphs.IndependentSet, graphs.Clique, graphs.DominatingSet)
    },
    graphs.SetCover: st.builds(graphs.SetCover, st.sets(SIZES), set_families().map(enumerate).map(dict), SIZES),
    graphs.HittingSet: st.builds(graphs.HittingSet, set_families(), SIZES),
    graphs.Reduct: st.builds(graphs.Reduct, TABLES, SIZES),
}
EXPORTED = [getattr(graphs, name) for name in graphs.__all__]
COVERING = [found for found in EXPORTED if isinstance(found, graphs.Reduction) and found.steps[0].source in INSTANCES]


@pytest.mark.parametrize("reduction", COVERING, ids=repr)
@settings(max_examples=30)
@given(st.data())
def test_covering_reductions_keep_the_answer_and_map_solutions_back(reduction, data):
    instance = data.draw(INSTANCES[reduction.steps[0].source])
    found = solutions(reduction.forth(instance))
    assert bool(found) == bool(solutions(instance))
    assert all(instance.accepts(reduction.back(instance, solution)) for solution in found[:3] + found[-3:])
    assert reduction.solve(instance).status == instance.solve().status == verdict(instance)


@pytest.mark.parametrize("reduction", FROM_SAT, ids=repr)
@given(formulas())
def test_reductions_decide_formulas(reduction, formula):
    answer, models = reduction.solve(formula), solutions(formula)
    assert answer.solution in models if models else answer.status == "no"


@pytest.mark.parametrize("seed", range(3))
def test_a_formula_of_twenty_variables_as_a_reduct(seed):
    draw = random.Random(seed)
    formula = graphs.Formula([[draw.choice([x, -x]) for x in draw.sample(range(1, 21), 3)] for _ in range(91)])
    assert graphs.sat_to_reduct.solve(formula).status == formula.solve().status


@pytest.mark.parametrize("reduction", FROM_SAT, ids=repr)
def test_an_empty_clause_is_unsatisfiable(reduction):
    assert reduction.solve(graphs.Formula([[]])).status == "no"
    assert reduction.solve(graphs.Formula([[1], []])).status == "no"


@given(small_graphs(5, nx.DiGraph))
def test_directed_cycles_survive_the_split_in_either_direction(graph):
    instance = graphs.HamiltonianCycle(graph)
    answer = graphs.directed_to_undirected.forth(instance).solve()
    assert answer.status == verdict(instance)
    for cycle in [answer.solution, answer.solution[::-1]] if answer.solution else []:
        assert instance.accepts(graphs.directed_to_undirected.back(instance, cycle))


def test_the_textbook_example():
    independent = graphs.sat_to_independent_set.forth(EXAMPLE).graph
    rows = graphs.sat_to_hamiltonian_cycle.forth(EXAMPLE).graph
    assert (len(independent), len(independent.edges), len(rows), len(rows.edges)) == (9, 15, 41, 97)
    assert graphs.sat_to_subset_sum.forth(EXAMPLE) == graphs.SubsetSum(
        [100010, 100101, 10100, 10011, 1110, 1001, 100, 200, 10, 20, 1, 2], 111444
    )


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: graphs.sat_to_reduct >> graphs.sat_to_subset_sum, "does not end where"),
        (lambda: graphs.sat_to_reduct.forth([[1, 2]]), "starts from a Formula, not a list"),
        (lambda: graphs.sat_to_reduct.back(EXAMPLE, ["c1:x2"]), "not a solution of the Reduct"),
        (lambda: graphs.sat_to_subset_sum.forth(graphs.Formula([[1, 2, 3, 4]])), "at most three"),
        (lambda: graphs.directed_to_undirected.forth(graphs.HamiltonianCycle(nx.Graph())), "is undirected"),
        (lambda: graphs.Formula([[1, 0]]), "0 is neither"),
        (lambda: graphs.VertexCover(nx.DiGraph(), 1), "is directed"),
    ],
)
def test_mistakes(mistake, message):
    with pytest.raises(RoughcutError, match=message):
        mistake()


def test_out_of_time_is_not_a_no():
    assert SAT_TO_UNDIRECTED.solve(EXAMPLE, time_limit=0).status == "unknown"
    assert graphs.sat_to_subset_sum.solve(EXAMPLE, time_limit=0).status == "unknown"
    assert graphs.VertexCover(nx.gnp_random_graph(60, 0.5, seed=1), 45).solve(time_limit=0).status == "unknown"
