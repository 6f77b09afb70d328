from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from learning_tables import block_decisions, rows_of, table_of, tables
from roughcut import RoughcutError, read_table
from roughcut.solver.learning import cuts
from roughcut.solver.learning.discretize import METHODS, Cuts, apply_cuts, discretize, find_cuts, rankings

TWO_HEAPS = table_of(x=[*range(10, 30), *range(70, 90), None], word="ab" * 20 + "a", d="p" * 20 + "q" * 21)


@pytest.mark.parametrize("method", ["entropy", "width:2", "frequency:2", "kmeans:2", "cloud:2", "minimum", None])
def test_every_method_parts_two_heaps_and_keeps_missing_cells(method):
    number, word = discretize(TWO_HEAPS, method).attributes
    threshold = 49.5 if method == "width:2" else 50
    assert number.cells() == [f"<= {threshold}"] * 20 + [f"> {threshold}"] * 20 + [None]
    assert word is TWO_HEAPS.attributes[1]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("cells", [[5, 5, 5], [None] * 3, [5, None, 5], [-1e150, 2.5, 1e150], [5e-324, 1e-323, 2]])
def test_odd_columns(method, cells):
    thresholds = find_cuts(table_of(x=cells, d="pqp"), method).thresholds.get("x", [])
    assert all(min(cells) <= threshold < max(cells) for threshold in thresholds)


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=2, max_size=2, unique=True), st.booleans())
def test_a_threshold_parts_its_neighbours(pair, whole):
    low, high = sorted(pair)
    assert low <= cuts.threshold_between(low, high, whole=whole) < high


def test_entropy_does_not_cut_noise_but_the_default_keeps_the_column():
    table = table_of(x=range(40), d="pq" * 20)
    assert find_cuts(table, "entropy").thresholds == {"x": []}
    assert len(find_cuts(table).thresholds["x"]) == 1


def test_entropy_finds_the_known_cuts_of_iris(shared):
    thresholds = find_cuts(read_table(shared / "tables/iris.csv"), "entropy").thresholds
    assert list(thresholds.values()) == [[5.55, 6.15], [2.95, 3.35], [2.5, 4.75], [0.8, 1.75]]


@given(st.lists(st.integers(0, 30), min_size=4, max_size=14).filter(lambda cells: len(set(cells)) > 2))
def test_kmeans_is_exact(cells):
    numbers, sizes = np.unique(np.array(cells, float), return_counts=True)

    def spread(places):
        parts = (numbers[a + 1 : b + 1].repeat(sizes[a + 1 : b + 1]) for a, b in pairwise([-1, *places, len(numbers)]))
        return sum(part.var() * len(part) for part in parts)

    best = min(map(spread, combinations(range(len(numbers) - 1), 2)))
    assert spread(cuts.kmeans(numbers, sizes, 3)) == pytest.approx(best)


def test_kmeans_finds_a_small_heap_among_many_values():
    numbers = np.append(np.linspace(0, 1, 5000), [100, 101])
    assert cuts.kmeans(numbers, np.ones(5002, int), 2) == [4999]


@given(tables())
def test_minimum_is_the_fewest_cuts_that_keep_the_decisions_apart(table):
    rows, decisions, ranked = rows_of(table), table.decision.cells(), rankings(table)
    pairs = [
        (x, y) for x, y in combinations(range(len(rows)), 2) if decisions[x] != decisions[y] and rows[x] != rows[y]
    ]

    def discerns(thresholds):
        cut = rows_of(apply_cuts(table, Cuts(thresholds)))
        return all(cut[x] != cut[y] for x, y in pairs)

    candidates = [(name, low) for name, ranking in ranked.items() for low in ranking.numbers[:-1]]
    subsets = (chosen for size in range(len(candidates) + 1) for chosen in combinations(candidates, size))
    least = next(len(c) for c in subsets if discerns({name: [t for at, t in c if at == name] for name in ranked}))
    found = find_cuts(table, "minimum")
    assert discerns(found.thresholds)
    assert sum(map(len, found.thresholds.values())) == least
    assert "proved" in found.notes[0]


@given(tables())
def test_the_default_keeps_few_values_apart(table):
    assert block_decisions(discretize(table)) == block_decisions(table)


@pytest.mark.parametrize(
    ("method", "message"),
    [
        ("widht", "did you mean 'width'"),
        ("width:1", "from 2 to 255"),
        ("width:x", "from 2"),
        ("entropy:3", "by itself"),
    ],
)
def test_bad_methods(method, message):
    with pytest.raises(RoughcutError, match=message):
        discretize(TWO_HEAPS, method)


def test_cloud_terms_cut_a_column_that_has_one_hump():
    numbers = np.random.default_rng(0).normal(size=200).tolist()
    assert len(find_cuts(table_of(a=numbers, d="pq" * 100), "cloud").thresholds["a"]) == 2
