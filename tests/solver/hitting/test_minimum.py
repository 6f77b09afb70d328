import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from naive_roughsets import minimal_sets
from pysat.examples.hitman import Hitman
from roughcut import RoughcutError, greedy_hitting_set, minimal_hitting_sets, minimum_hitting_set
from roughcut.solver.hitting.formats import read_sets

families = st.lists(st.sets(st.integers(0, 8), min_size=1, max_size=4), max_size=22)


def minimal(sets, **constraints):
    return minimal_sets(9, lambda chosen: all(chosen & members for members in sets), **constraints)


@settings(max_examples=200)
@given(
    sets=families,
    costs=st.lists(st.sampled_from([0, 1, 1, 1, 2, 3.5]), min_size=9, max_size=9) | st.just([1] * 9),
    require=st.sets(st.integers(0, 3), max_size=1),
    forbid=st.sets(st.integers(4, 8), max_size=2),
    engine=st.sampled_from(["auto", "sat", "search"]),
)
def test_agrees_with_brute_force(sets, costs, require, forbid, engine):
    expected = minimal(sets, require=require, forbid=forbid)
    result = minimum_hitting_set(sets, costs=dict(enumerate(costs)), require=require, forbid=forbid, engine=engine)
    assert result.status == ("optimal" if expected else "infeasible")
    if expected:
        assert set(result.solution) in expected
        assert result.cost == result.lower_bound == min(sum(costs[e] for e in chosen) for chosen in expected)


@pytest.mark.parametrize("seed", range(40))
def test_agrees_with_hitman_where_brute_force_cannot_go(seed):
    chance = random.Random(seed)
    size, lengths = chance.choice([25, 40, 70]), chance.choice([(2, 2), (2, 3), (3, 5), (6, 14)])
    sets = [chance.sample(range(size), chance.randint(*lengths)) for _ in range(chance.randint(30, 60))]
    costs = {element: chance.randint(1, 1 + seed % 2 * 6) for element in range(size)}
    with Hitman(bootstrap_with=sets, weights=costs, htype="sorted") as peer:
        expected = sum(costs[element] for element in peer.get())
    for engine in "sat", "search":
        result = minimum_hitting_set(sets, costs=costs, engine=engine)
        assert (result.cost, result.status) == (expected, "optimal")
        assert all(set(result.solution).intersection(members) for members in sets)


@given(sets=families, max_size=st.none() | st.integers(0, 4))
def test_listing_agrees_with_brute_force(sets, max_size):
    expected = [tuple(sorted(chosen)) for chosen in minimal(sets) if max_size is None or len(chosen) <= max_size]
    assert sorted(minimal_hitting_sets(sets, max_size)) == sorted(expected)


def test_an_empty_set_cannot_be_hit():
    assert minimum_hitting_set([[1], []]).status == "infeasible"
    assert list(minimal_hitting_sets([[1], []])) == []
    with pytest.raises(RoughcutError, match="empty"):
        greedy_hitting_set([[1], []])


def test_costs_too_long_for_a_word_go_to_sat():
    sets = [random.Random(seed).sample(range(30), 13) for seed in range(200)]
    assert minimum_hitting_set(sets, costs={e: 10**30 + e for e in range(30)}).size == minimum_hitting_set(sets).size


def test_pace_instances(shared):
    optima = {"001": 225, "006": 225, "019": 225, "061": 225, "084": 491, "044": 694, "028": 902, "023": 1005}
    for name, optimum in optima.items():
        sets = read_sets(shared / f"hitting-sets/exact_{name}.hgr")
        result = minimum_hitting_set(sets)
        assert (result.size, result.status) == (optimum, "optimal")
        assert not any(map(set(result.solution).isdisjoint, sets))
