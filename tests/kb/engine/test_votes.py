import csv
import random
from collections import Counter
from itertools import product

import pytest
from roughcut.kb.knowledge_base import loads
from roughcut.solver.errors import RoughcutError

WEATHER = """
attribute sky: clear, grey
attribute wind: calm, strong
attribute cold: yes, no
attribute walk: yes, no
vote days -> walk {}
"""


def walk(vote, **facts):
    return loads(WEATHER.format(vote)).diagnose(facts)["walk"]


def test_learned_rules_are_one_source_and_are_not_stacked():
    vote = "if sky = clear then yes: 3, no: 1  if wind = calm then yes: 3, no: 1"
    assert walk(vote, sky="clear", wind="calm").candidates == {"yes": 0.75, "no": 0.25}
    with_rule = walk(vote + "\nrule r: if cold = no then walk = yes cf 0.6", sky="clear", wind="calm", cold="no")
    assert with_rule.certainty == 0.9


def test_a_vote_waits_only_while_it_could_be_overturned():
    vote = "if sky = clear then yes: 5  if wind = strong then no: {}"
    assert walk(vote.format(4), sky="clear").value == "yes"
    assert walk(vote.format(5), sky="clear").needs == ["wind"]
    assert walk(vote.format(5), sky="clear", wind="strong").status == "ambiguous"


def test_unknown_is_a_value_only_where_the_table_had_missing_cells():
    vote = "{} if sky != clear then no: 9  if sky is unknown then yes: 1"
    assert walk(vote.format("missing sky"), sky="?").candidates == {"yes": 1}
    assert walk(vote.format("missing sky")).needs == ["sky"]
    assert walk(vote.format(""), sky="?").status == "undecided"


def test_the_nearest_rules_vote_only_on_request():
    vote = "{} if sky = clear and wind = calm then yes: 1  if sky = grey and wind = calm and cold = yes then no: 1"
    facts = {"sky": "clear", "wind": "strong"}
    assert walk(vote.format(""), **facts).status == "uncovered"
    assert walk(vote.format("nearest"), **facts).needs == ["cold"]
    assert walk(vote.format("nearest"), **facts, cold="yes").value == "yes"


@pytest.mark.parametrize("seed", range(15))
def test_a_reduct_gives_each_row_the_frequencies_of_its_block(seed):
    rng = random.Random(seed)
    rows = [(*rng.choices(["p", "q", "?"], [3, 3, 1], k=3), rng.choice("xyz")) for _ in range(25)]
    lines = "".join(f"| {' | '.join(row)} |\n" for row in [tuple("abcd"), *rows])
    kb = loads(f"table t -> d\n{lines}learn from t using reduct")
    for row, diagnosis in zip(rows, kb.diagnose_many(kb.tables["t"]), strict=True):
        block = Counter(other[-1] for other in rows if other[:-1] == row[:-1])
        assert diagnosis["d"].candidates == pytest.approx({value: n / block.total() for value, n in block.items()})


@pytest.mark.parametrize("seed", range(8))
def test_learned_rules_need_exactly_the_inputs_that_can_change_the_outcome(seed):
    rng = random.Random(seed)
    rows = [tuple("abcde"), *((*rng.choices("pq", k=4), rng.choice("xy")) for _ in range(12))]
    kb = loads("table t -> e\n" + "".join(f"| {' | '.join(row)} |\n" for row in rows) + "learn from t using reduct")

    def outcome(case):
        return kb.diagnose({name: value for name, value in zip("abcd", case, strict=True) if value})["e"]

    final = {case: (outcome(case).status, outcome(case).value) for case in product("pq", repeat=4)}
    for partial in product(["p", "q", None], repeat=4):
        cases = list(product(*(value or "pq" for value in partial)))
        changing = [
            name
            for n, name in enumerate("abcd")
            if not partial[n] and any(final[case] != final[*case[:n], "p", *case[n + 1 :]] for case in cases)
        ]
        if changing:
            assert outcome(partial).needs == changing
        else:
            assert outcome(partial).status in ("undecided", final[cases[0]][0])


def test_soybean_diagnoses_its_own_rows(shared):
    path = shared / "tables" / "soybean.csv"
    kb = loads('table crops from "soybean.csv" -> class\nlearn from crops using reduct', str(path.with_suffix(".kb")))
    with path.open() as file:
        rows = list(csv.DictReader(file))
    diagnoses = kb.diagnose_many(path)
    assert Counter(diagnoses.column("class", "status")) == {"concluded": len(rows) - 2, "ambiguous": 2}
    for row, diagnosis in zip(rows, diagnoses, strict=True):
        assert row.pop("class") in diagnosis["class"].leaders
        assert kb.diagnose(row)["class"] == diagnosis["class"]


def test_a_batch_says_which_columns_it_left_out_and_which_case_is_wrong():
    kb = loads(WEATHER.format("if sky = clear then yes: 1"))
    diagnoses = kb.diagnose_many({"Sky": ["clear", None], "windy": [1, 2], "walk": ["no", "no"]})
    assert diagnoses.column("walk") == ["yes", None]
    assert diagnoses[1]["walk"].needs == ["sky"]
    assert "walk is a goal" in diagnoses.notes[0]
    assert "did you mean wind" in diagnoses.notes[1]
    with pytest.raises(RoughcutError, match="case 2: sky cannot be 'blue'"):
        kb.diagnose_many({"sky": ["clear", "blue"]})
    with pytest.raises(RoughcutError, match="no column is an input"):
        kb.diagnose_many({"weather": ["clear"]})


def test_with_minimum_cuts_each_row_of_a_numeric_table_gets_its_own_decision(shared):
    path = shared / "tables" / "iris.csv"
    kb = loads(f'table iris from "{path}"\nlearn from iris using reduct cut minimum')
    decision = kb.tables["iris"].decision
    assert kb.diagnose_many(path).column(decision.name, "candidates") == [{value: 1} for value in decision.cells()]
