import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from naive_roughsets import random_table, table_of, tables
from roughcut import RoughcutError, minimum_reduct, verify

TABLE = random_table(5, 40, 12)


@pytest.fixture
def certificate(tmp_path):
    minimum_reduct(TABLE, certificate=tmp_path / "proof.json")
    return tmp_path / "proof.json"


@settings(max_examples=100)
@given(
    rows=tables(values=(0, 1, 2, None), most_rows=14, most_attributes=7),
    question=st.sampled_from([{}, {"kind": "distribution"}, {"kind": "generalized", "missing": "tolerance"}]),
    constraint=st.sampled_from([{}, {}, {"require": ["a0"]}, {"forbid": ["a0"]}]),
    engine=st.sampled_from(["sat", "search"]),
    seed=st.integers(0, 9),
)
def test_every_certificate_verifies(tmp_path, rows, question, constraint, engine, seed):
    table, chance = table_of(rows), random.Random(seed)
    costs = {name: chance.choice([0, 1, 1.5, "7/3"]) for name in table.names} if seed % 2 else None
    minimum_reduct(table, **question, **constraint, costs=costs, engine=engine, certificate=tmp_path / "c.json")
    verdict = verify(table, tmp_path / "c.json")
    assert verdict.valid, verdict


def test_pairs_drawn_by_threads_are_in_the_certificate(tmp_path, monkeypatch):
    monkeypatch.setattr("roughcut.solver.hitting.search._FIRST_POOL", 8)
    monkeypatch.setattr("roughcut.solver.hitting.search._POOL", 200)
    monkeypatch.setattr("roughcut.solver.hitting.search._SOLO_STEPS", 10)
    table = random_table(1, 150, 14)
    minimum_reduct(table, engine="search", threads=3, certificate=tmp_path / "c.json")
    assert verify(table, tmp_path / "c.json").valid


def padded(stored):
    spare = next(name for name in TABLE.names if name not in stored["reduct"])
    size = str(len(stored["reduct"]) + 1)
    return {"reduct": [*stored["reduct"], spare], "cost": size, "lower_bound": size}


@pytest.mark.parametrize(
    ("tamper", "message"),
    [
        (lambda stored: {"reduct": stored["reduct"][1:]}, "does not tell rows"),
        (padded, "does not need"),
        (lambda stored: {"cost": "1", "lower_bound": "1"}, "costs"),
        (lambda stored: {"lower_bound": "1"}, "status"),
        (lambda stored: {"pairs": stored["pairs"][:2]}, "do not rule out"),
        (lambda stored: {"pairs": [[1, 1]]}, "need not tell"),
        (lambda stored: {"pairs": [[0, 41]]}, "row numbers"),
        (lambda stored: {"pairs": [[1, 2], [3]]}, "damaged"),
        (lambda stored: {"pairs": None}, "damaged"),
        (lambda stored: {"status": "infeasible", "reduct": []}, "do not rule out"),
        (lambda stored: {"forbid": stored["reduct"][:1]}, "forbidden"),
        (lambda stored: {"kind": "beta", "beta": "0.8"}, "damaged"),
    ],
)
def test_a_tampered_certificate_fails(certificate, tamper, message):
    stored = json.loads(certificate.read_text())
    certificate.write_text(json.dumps(stored | tamper(stored)))
    verdict = verify(TABLE, certificate)
    assert verdict.valid is False
    assert message in verdict.message


def test_another_table_fails(certificate):
    assert "another table" in verify(random_table(6, 40, 12), certificate).message


def test_out_of_time_says_which_half_was_checked(certificate):
    verdict = verify(TABLE, certificate, time_limit=0)
    assert (verdict.valid, verdict.reduct_checked, verdict.bound_checked) == (None, True, False)


def test_an_outside_checker_accepts_the_proof_and_only_for_that_formula(certificate, tmp_path):
    drup = pytest.importorskip("drup")
    formula, proof = tmp_path / "bound.cnf", tmp_path / "bound.drat"
    assert verify(TABLE, certificate, dimacs=formula, drat=proof).valid
    clauses, lemmas = (
        [list(map(int, line.split()))[:-1] for line in path.read_text().splitlines() if line[0] != "p"]
        for path in (formula, proof)
    )
    assert drup.check_proof(clauses, lemmas).outcome == drup.Outcome.VALID
    assert drup.check_proof(clauses[1:], lemmas).outcome == drup.Outcome.INVALID


def test_version_1_still_opens(tmp_path):
    (tmp_path / "c.json").write_text(
        '{"format": "roughcut certificate", "version": 1, "table": {"rows": 3, "attributes": 2,'
        '"sha256": "fe7359b0bb50063c767c481a97b2cd5782a75632f1504fe4c3fc766d40e5a347"},'
        '"kind": "positive", "missing": "value", "beta": null, "epsilon": "0", "costs": {"a0": "5/2"}, "require": [],'
        '"forbid": [], "status": "optimal", "reduct": ["a0"], "cost": "5/2", "lower_bound": "5/2", "pairs": [[2, 3]]}'
    )
    assert verify(table_of([((0, "x"), 0), ((0, None), 0), ((1.5, None), 1)]), tmp_path / "c.json").valid


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{", "not a roughcut certificate"),
        ("[]", "not a"),
        ('{"format": "roughcut certificate", "version": 2}', "newer"),
    ],
)
def test_other_files_are_refused(tmp_path, text, message):
    (tmp_path / "c.json").write_text(text)
    with pytest.raises(RoughcutError, match=message):
        verify(TABLE, tmp_path / "c.json")
