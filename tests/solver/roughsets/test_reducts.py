import csv
import random
from fractions import Fraction

import naive_roughsets as naive
import numpy as np
import pytest
import roughcut
from hypothesis import given, settings
from hypothesis import strategies as st
from naive_roughsets import names, random_table, table_of, tables
from roughcut import RoughcutError, count_reducts, minimum_reduct, reducts
from roughcut.solver.roughsets.kinds import KINDS

QUESTIONS = [
    *({"kind": kind} for kind in KINDS if not kind.startswith("beta")),
    *({"kind": kind, "beta": Fraction(2, 3)} for kind in KINDS if kind.startswith("beta")),
    *({"kind": kind, "missing": "tolerance"} for kind in ("positive", "generalized", "information", "pairwise")),
    {"kind": "positive", "epsilon": Fraction(1, 5)},
    {"kind": "positive", "epsilon": Fraction(1, 4), "missing": "tolerance"},
]


@pytest.mark.parametrize("question", QUESTIONS, ids=lambda question: "-".join(map(str, question.values())))
@settings(max_examples=40)
@given(rows=tables(values=(0, 1, 2, None)), data=st.data())
def test_every_kind_agrees_with_brute_force(question, rows, data):
    size, table = len(rows[0][0]), table_of(rows)
    costs = [data.draw(st.sampled_from([0, 1, 1, 2, Fraction(5, 2), 7])) for _ in range(size)]
    roles = [data.draw(st.sampled_from("ooooorf")) for _ in range(size)]
    require, forbid = ([a for a in range(size) if roles[a] == role] for role in "rf")

    def good(attributes):
        return naive.sufficient(rows, attributes, **question)

    expected = naive.minimal_sets(size, good, require, forbid)
    options = {**question, "require": names(require), "forbid": names(forbid)}
    assert sorted(reducts(table, **options)) == sorted(map(names, expected))
    assert count_reducts(table, **options, max_size=2) == sum(len(reduct) <= 2 for reduct in expected)
    smallest = [names(reduct) for reduct in expected if len(reduct) == len(expected[0])]
    assert sorted(reducts(table, **options, minimum=True)) == sorted(smallest)
    for engine in "sat", "search":
        result = minimum_reduct(table, **options, costs=dict(zip(table.names, costs, strict=True)), engine=engine)
        assert result.core == names(set.intersection(*naive.minimal_sets(size, good)))
        assert result.dependency == float(naive.dependency(rows, range(size), question.get("missing", "value")))
        if expected:
            assert result.status == "optimal"
            assert result.reduct in map(names, expected)
            assert result.cost == result.lower_bound == min(sum(costs[a] for a in reduct) for reduct in expected)
        else:
            assert (result.status, result.reduct, result.cost) == ("infeasible", (), None)


@pytest.mark.parametrize("width", [63, 64, 65, 129])
@pytest.mark.parametrize("weighted", [False, True])
def test_engines_agree_across_word_boundaries(width, weighted):
    table, chance = random_table(width, 14, width), random.Random(width)
    costs = {name: chance.randint(1, 10) for name in table.names} if weighted else None
    sat, search = (minimum_reduct(table, costs=costs, engine=engine) for engine in ("sat", "search"))
    assert sat.status == search.status == "optimal"
    assert sat.cost == search.cost
    assert roughcut.dependency(table, search.reduct) == 1


@pytest.mark.parametrize("width", [63, 64, 65, 129])
def test_the_last_attributes_can_be_the_reduct(width):
    chance = random.Random(width)
    cells = [[chance.randrange(2) for _ in range(width)] for _ in range(120)]
    table, planted = table_of([(row, row[-1] ^ row[-2] ^ row[0]) for row in cells]), names([0, width - 2, width - 1])
    assert minimum_reduct(table, engine="search").reduct == planted
    assert list(reducts(table, max_size=3)) == [planted]


@pytest.mark.parametrize("seed", range(6))
def test_a_pool_too_small_to_hold_the_clauses_changes_nothing(seed, monkeypatch):
    table, chance = random_table(seed, 150, 16), random.Random(seed)
    costs = {name: chance.randint(1, 4) for name in table.names} if seed % 2 else None
    expected = minimum_reduct(table, costs=costs, engine="sat").cost
    monkeypatch.setattr("roughcut.solver.hitting.search._FIRST_POOL", 8)
    monkeypatch.setattr("roughcut.solver.hitting.search._POOL", 200)
    monkeypatch.setattr("roughcut.solver.hitting.search._SOLO_STEPS", 10)
    results = [minimum_reduct(table, costs=costs, engine="search", threads=threads) for threads in (1, 2, 5)]
    assert results[0].cost == expected
    assert results[0] == results[1] == results[2]


@pytest.mark.parametrize("seed", range(4))
def test_lazy_listing_agrees_with_listing_from_all_clauses(seed, monkeypatch):
    table = random_table(seed, 60, 12)
    expected = sorted(roughcut.minimal_hitting_sets(roughcut.discernibility_clauses(table)))
    monkeypatch.setattr("roughcut.solver.hitting.listing._DRAW", 1)
    for review in 10**9, 20:
        monkeypatch.setattr("roughcut.solver.hitting.listing._FIRST_REVIEW", review)
        assert sorted(tuple(sorted(reduct)) for reduct in reducts(table)) == expected


@pytest.mark.parametrize("engine", ["sat", "search"])
def test_columns_of_more_than_65536_values(engine):
    numbers = np.arange(140_000)
    columns = {"low": numbers % 65_536, "wide": numbers % 70_000, "bit": numbers % 2, "d": numbers % 70_000 >= 65_536}
    table = roughcut.read_table(columns, keep=["low", "wide"])
    assert minimum_reduct(table, engine=engine).reduct == ("wide",)
    assert minimum_reduct(table, forbid=["wide"], engine=engine).status == "infeasible"


def test_why_gives_rows_that_only_that_attribute_separates():
    table = random_table(1, 40, 9, values=2)
    result = minimum_reduct(table)
    assert list(result.why()) == list(result.reduct)
    for name, (first, second) in result.why().items():
        differ = [c.name for c in table.select(result.reduct).attributes if c[first - 1] != c[second - 1]]
        assert differ == [name]
        assert table.decision[first - 1] != table.decision[second - 1]


def test_no_reduct_shows_two_rows():
    result = minimum_reduct(table_of([((0, 0), 0), ((0, 1), 0), ((1, 1), 1)]), forbid=["a0"])
    assert (result.status, result.clash) == ("infeasible", (2, 3))


@given(rows=tables(values=(0, 1, None)), missing=st.sampled_from(["value", "tolerance"]))
def test_local_reducts_keep_a_rows_possible_decisions(rows, missing):
    size = len(rows[0][0])
    possible = naive.label(rows, 1, range(size), "generalized", missing)
    expected = naive.minimal_sets(size, lambda chosen: naive.label(rows, 1, chosen, "generalized", missing) == possible)
    assert sorted(reducts(table_of(rows), row=2, missing=missing)) == sorted(map(names, expected))


@pytest.mark.parametrize("heuristic", ["significance", "johnson"])
@given(rows=tables(values=(0, 1, None)), missing=st.sampled_from(["value", "tolerance"]))
def test_heuristics_give_reducts_and_claim_no_more(heuristic, rows, missing):
    result = roughcut.greedy_reduct(table_of(rows), heuristic, missing=missing)
    assert result.status == "feasible"
    assert result.reduct in reducts(table_of(rows), missing=missing)


def test_several_decisions_act_as_one():
    columns = {"a": [0, 0, 1, 1], "b": [0, 1, 0, 1], "x": [0, 0, 1, 1], "y": [0, 1, 0, 1]}
    assert minimum_reduct(roughcut.read_table(columns, decision=["x", "y"])).reduct == ("a", "b")


def test_float_costs_with_all_their_digits():
    table, chance = random_table(3, 30, 14), random.Random(3)
    costs = {name: chance.random() * 10 ** chance.randint(-3, 2) for name in table.names}
    cheapest = min(sum(costs[name] for name in reduct) for reduct in reducts(table))
    assert minimum_reduct(table, costs=costs, engine="search").cost == pytest.approx(cheapest, rel=1e-12)


def test_limits_say_whether_the_list_is_complete():
    table = random_table(2, 30, 10)
    total = count_reducts(table)
    for limit, complete in (total - 1, False), (total, True):
        stream = reducts(table, limit=limit)
        assert (len(list(stream)), stream.complete) == (limit, complete)
        tally = reducts(table, limit=limit).tally(occurrences=True)
        assert (tally.count, tally.complete) == (limit, complete)
    assert tally.occurrences == {name: sum(name in reduct for reduct in reducts(table)) for name in table.names}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"kind": "positiv"}, "did you mean 'positive'"),
        ({"kind": "distribution", "missing": "tolerance"}, "not transitive"),
        ({"kind": "beta"}, "needs a precision"),
        ({"kind": "beta", "beta": 0.4}, "above 0.5"),
        ({"beta": 0.8}, "no meaning"),
        ({"kind": "information", "epsilon": 0.1}, "not about"),
        ({"costs": {"a0": -1}}, "negative"),
        ({"costs": {"a0": float("nan")}}, "must be a number"),
        ({"costs": {"a9": 1}}, "unknown attribute"),
        ({"require": "a0", "forbid": "a0"}, "both required and forbidden"),
        ({"engine": "fast"}, "unknown engine"),
        ({"threads": 0}, "threads"),
        ({"time_limit": -1}, "time limit"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(RoughcutError, match=message):
        minimum_reduct(table_of([((0, 0), 0), ((1, 1), 1)]), **options)


def test_public_tables(shared):
    with (shared / "tables/expected.tsv").open() as file:
        references = [row for row in csv.DictReader(file, delimiter="\t") if row["minimum"]]
    for row in references:
        table = roughcut.read_table(shared / f"tables/{row['table']}.csv")
        result = minimum_reduct(table)
        found = {"minimum": result.size, "core": len(result.core)}
        if row["all_reducts"]:
            found |= {"all_reducts": count_reducts(table), "minimum_reducts": count_reducts(table, minimum=True)}
        assert result.status == "optimal"
        assert roughcut.dependency(table, result.reduct) == roughcut.dependency(table)
        assert all(row[name] in ("", str(number)) for name, number in found.items()), (row, found)


@pytest.mark.parametrize(
    ("name", "kind", "expected"),
    [
        ("zoo", "information", (5, 11, 9)),
        ("lymph", "information", (54, 9, 3)),
        ("vote", "information", (1, 15, 15)),
        ("vote", "pairwise", (1, 13, 13)),
        ("soybean", "pairwise", (359, 15, 10)),
        ("mushroom", "pairwise", (507, 4, 0)),
        ("hepatitis", "pairwise", (189, 4, 1)),
    ],
)
def test_figures_from_rseslib(shared, name, kind, expected):
    table = roughcut.read_table(shared / f"tables/{name}.csv")
    missing = "tolerance" if kind == "pairwise" else "value"
    result = minimum_reduct(table, kind, missing=missing)
    assert (count_reducts(table, kind, missing=missing), result.size, len(result.core)) == expected


@pytest.mark.parametrize(
    ("name", "kind", "expected"),
    [
        ("one-clause", "positive", [("a",), ("b",)]),
        ("spaces", "positive", [("a",), ("b",)]),
        ("absorbed", "positive", [("a",)]),
        ("one-class", "positive", [()]),
        ("xor", "positive", [("a", "b")]),
        ("kinds", "positive", [("c",)]),
        ("kinds", "generalized", [("b", "c")]),
        ("kinds", "pairwise", [("a", "b", "c")]),
        ("spreadsheet", "positive", [("headache", "temperature")]),
    ],
)
def test_cases_that_other_tools_get_wrong(shared, name, kind, expected):
    table = roughcut.read_table(shared / f"cases/{name}.csv")
    assert sorted(reducts(table, kind)) == expected
    assert minimum_reduct(table, kind).reduct in expected


@pytest.mark.parametrize("flipped", [[], [7, 100_001]])
def test_a_tall_table_starts_from_a_sample_which_may_miss_its_odd_rows(flipped, tmp_path):
    cells = np.random.default_rng(0).integers(12, size=(270_000, 9))
    decisions = (cells[:, 1] + cells[:, 4]) % 3
    decisions[flipped] += 1
    table = roughcut.read_table(np.c_[cells, decisions])
    result = minimum_reduct(table, certificate=tmp_path / "c.json")
    assert (result.size > 2, result.status) == (bool(flipped), "optimal")
    assert roughcut.verify(table, tmp_path / "c.json").valid


@pytest.mark.parametrize("route", [{"_SMALL": 0}, {"_SMALL": 0, "_NARROW": 0}], ids=["by listing", "by the kernel"])
@pytest.mark.parametrize("seed", range(3))
def test_every_route_gives_the_same_clauses(route, seed, monkeypatch):
    table = random_table(seed, 150, 11)
    expected = roughcut.discernibility_clauses(table)
    for name, value in route.items():
        monkeypatch.setattr(f"roughcut.solver.roughsets.export.{name}", value)
    assert roughcut.discernibility_clauses(table) == expected
