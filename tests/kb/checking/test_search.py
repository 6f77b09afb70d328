"""The formula never rules out a real case, whatever it has learned. Every claim of "never" rests on that."""

import random
from contextlib import closing, suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from roughcut.kb.attributes import Attribute
from roughcut.kb.checking.cases import roundest
from roughcut.kb.checking.intervals import interval_of
from roughcut.kb.checking.quantities import Between, Fact, cone, minimum
from roughcut.kb.checking.search import Search, Undecided
from roughcut.kb.checking.translation import Translation
from roughcut.kb.conditions import FUNCTIONS, OPERATORS, Arithmetic, Call, calculate
from roughcut.kb.knowledge_base import loads
from roughcut.solver.budget import Budget
from roughcut.solver.errors import Place

DECLARATIONS = """
attribute a: yes, no
attribute signs: any of cough, rash
attribute x: number 0..10
  term low = falling(2, 1.5, 0.1)
  term mid = cloud(5, 1, 0.1)
attribute y: number -5..5
  term high = rising(3, 2, 0)
attribute sum: number
  term big = rising(10, 4, 0.1)
attribute speed: number 0..100
  term slow = cloud(20, 10, 1)
  term fast = cloud(80, 10, 1)
attribute class: p, q, r
attribute result: one, two
goal sum, speed, class, result
"""
TESTS = [
    "a = yes",
    "a = no",
    "signs = rash",
    "x < 4",
    "x is low",
    "x is mid",
    "y is high",
    "y >= 1",
    "x > y",
    "x / y < 2",
]


def rich_base(rng):
    """Formulas, cloud rules, a vote and certainty factors, each feeding the next."""
    tests = TESTS + rng.choice([[], ["a is unknown", "y is unknown"]])

    def premise():
        parts = [rng.choice(["", "", "not "]) + test for test in rng.sample(tests, rng.randint(1, 2))]
        return rng.choice([" and ", " and ", " or "]).join(parts)

    def rules(conclusions, factors):
        return [
            f"if {premise()} then {rng.choice(conclusions)} cf {rng.choice(factors)}" for _ in range(rng.randint(1, 3))
        ]

    written = rules(["sum = x + y", "sum = 5", "sum = sqrt(y) * x"], [1, 1, 0.6, 0.1, -1])
    tests += ["sum > 5", "sum is big", "sum is unknown"]
    written += rules(["speed is slow", "speed is fast"], [1, 0.5])
    tests += ["speed > 50", "speed is fast"]
    vote = f"vote cases -> class {rng.choice(['', 'by points', 'nearest'])} {rng.choice(['', 'missing a'])}"
    ballots = [
        f"  if {premise()} then {rng.choice('pq')}: {rng.randint(1, 9)}, r: {rng.randint(0, 3)}" for _ in range(4)
    ]
    tests += ["class = p", "class = q", "class is unknown"] * 2
    written += rules(["result = one", "result = two"], [1, 0.7, -0.5, -1])
    return loads("\n".join([DECLARATIONS, vote, *ballots, *(f"rule r{n}: {rule}" for n, rule in enumerate(written))]))


@pytest.mark.parametrize("seed", range(12))
def test_what_a_real_case_shows_is_never_proved_impossible(seed, monkeypatch):
    monkeypatch.setattr("roughcut.kb.checking.search.MOST_ROUNDS", 10)
    rng = random.Random(seed)
    with closing(Search(Translation(rich_base(rng).engine), Budget())) as search:
        cases, formula = search.random, search.formula
        quantities = cone(q for goal in search.translation.engine.model.goals for q in search.translation.summary(goal))
        for _ in range(15):  # far-fetched questions, from which the solver learns
            pair = rng.sample([q for q in quantities if q.read], 2)
            with suppress(Undecided):
                search.possible(minimum(Between((q,), *sorted(rng.choices(cases[q].tolist(), k=2))) for q in pair))
        for case in rng.sample(range(len(cases)), 25):
            values = [(q, cases[q].item(case)) for q in quantities if q.read or isinstance(q, Fact)]
            exactly = minimum(Between((q,), value, value) for q, value in values if value > -np.inf)
            assert formula.satisfiable(formula.at_least(exactly, exactly.high))


X, Y = (Attribute(name, "number", Place("a.kb")) for name in "xy")
ENDS = st.lists(st.sampled_from([-7, -2, -0.5, 0, 0.1, 1, 2, 3, 40]), min_size=2, max_size=2).map(sorted)
FORMULAS = st.recursive(
    st.sampled_from([X, Y, X, Y, 0, 2, 3, -1, 0.5]),
    lambda parts: (
        st.builds(Arithmetic, st.tuples(parts, parts), st.tuples(st.sampled_from(list(OPERATORS))))
        | st.builds(Call, st.sampled_from(list(FUNCTIONS)), st.tuples(parts))
        | st.builds(Call, st.sampled_from(["min", "max"]), st.tuples(parts, parts))
    ),
    max_leaves=4,
)


@given(st.lists(st.tuples(FORMULAS, ENDS, ENDS), min_size=5, max_size=5))
def test_an_interval_holds_every_value_of_its_formula(trials):
    for formula, xs, ys in trials:
        boxes = {X: np.array(xs, float)[:, None], Y: np.array(ys, float)[:, None]}
        low, high = interval_of(formula, boxes).ravel()
        points = np.meshgrid(*(np.append(np.linspace(*ends, 15), np.clip(0, *ends)) for ends in (xs, ys)))
        values = np.fmax(calculate(formula, dict(zip((X, Y), points, strict=True)).get), -np.inf)
        assert low <= values.min() <= values.max() <= high


@given(st.lists(st.floats(-1e99, 1e99), min_size=2, max_size=2).map(sorted))
def test_the_roundest_number_lies_in_its_range(ends):
    assert ends[0] <= roundest(*ends) <= ends[1]
