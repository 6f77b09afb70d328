import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from learning_tables import tables
from roughcut import read_table
from roughcut.kb.checking.check import check_text
from roughcut.kb.knowledge_base import loads
from roughcut.kb.threeway.writing import three_way_file
from roughcut.solver.threeway.losses import Losses, ValueLosses
from roughcut.solver.threeway.sequential import three_way
from threeway_tables import SIGMAS, TABLE_12, from_digits, multi_scale_tables


def consult(kb, table, row):
    """Answer whatever is needed from a row; give the action, and the questions in order."""
    facts = {}
    while needs := (outcome := kb.diagnose(facts)[kb.goals[0].name]).needs:
        facts[needs[-1]] = table.attributes[table.position(needs[-1])][row]
    return outcome.value, list(facts)


def test_the_worked_example_asks_for_detail_only_while_it_defers():
    table = from_digits(TABLE_12)
    kb = loads(three_way_file(three_way(table, 1, ValueLosses(SIGMAS), order="clustering")))
    assert consult(kb, table, 6) == ("reject", ["a1^2"])
    assert consult(kb, table, 1) == ("accept", ["a1^2", "a3^2"])
    assert consult(kb, table, 3) == ("accept", ["a1^2", "a3^2", "a4^2", "a1^1"])
    assert kb.diagnose({"a1^1": 7})["action"].value == "accept"
    assert kb.diagnose({"a1^1": 5, "a3^1": 5, "a4^1": 6})["action"].value == "defer"  # no row was like this


@settings(max_examples=25)
@given(multi_scale_tables(), st.sampled_from(["significance", "clustering"]))
def test_each_row_gets_its_action_without_a_question_from_a_later_stage(table, order):
    result = three_way(table, 1, Losses.of(1, 4, 4, 1), order=order)
    kb = loads(three_way_file(result))
    for row, action in enumerate(result.actions):
        reached = [stage for stage in result.stages if any(row in block.rows for block in stage.blocks)]
        found, asked = consult(kb, table, row)
        assert found == action
        assert set(asked) <= {column for stage in reached for column in stage.columns}


def test_any_names_values_numbers_and_gaps_survive():
    rng = np.random.default_rng(0)
    dose = rng.normal(50, 20, 150).round(1)
    words = rng.choice(np.array(["if", 'a "b"', "是", "unknown", "x\ny", None], object), 150)
    columns = {
        "dose": np.where(rng.random(150) < 0.1, np.nan, dose),
        "action": words,
        "rule `1`": rng.integers(0, 3, 150),
    }
    table = read_table(columns | {"then": np.where((dose > 50) ^ (words == "if"), "yes", "no")})
    result = three_way(table)
    kb = loads(three_way_file(result))
    assert [consult(kb, table, row)[0] for row in range(len(table))] == result.actions


def test_a_decision_that_always_defers_asks_nothing():
    table = from_digits({"a": "0011", "d": "0101"})
    assert consult(loads(three_way_file(three_way(table))), table, 0) == ("defer", [])


@pytest.mark.parametrize(("name", "target"), [("vote", "democrat"), ("hepatitis", None), ("iris", None)])
def test_public_tables_give_the_same_answers_from_the_file(shared, name, target):
    table = read_table(shared / "tables" / f"{name}.csv")
    result = three_way(table, target or table.decision.values[-1])
    assert loads(three_way_file(result)).diagnose_many(table).column("action") == result.actions


@given(multi_scale_tables() | tables(rows=20), st.booleans())
def test_the_file_has_no_dead_rule_and_no_gap(table, force):
    assume(len(set(table.decision.cells())) > 1 and any(len(set(c.cells())) > 1 for c in table.attributes))
    report = check_text(three_way_file(three_way(table, table.decision[0], force=force)), "staged.kb")
    assert {problem.kind for problem in report.problems} <= {"idle-input"}  # as when every case is accepted
