from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from learning_tables import FLU
from roughcut import RoughcutError
from roughcut.solver.learning import associations as apriori
from roughcut.solver.learning.associations import associations
from roughcut.solver.learning.baskets import read_baskets

BASKETS = ["ABC", "AB", "AC", "BC", "ABCD", "BD", "AB", "C"]


def measures(rules):
    return {("".join(r.premise), "".join(r.conclusion)): (r.support, r.confidence, r.lift) for r in rules}


def test_the_worked_example():
    assert measures(associations(BASKETS, support="1/4", confidence="2/3")) == {
        ("A", "B"): (1 / 2, 4 / 5, 16 / 15),
        ("B", "A"): (1 / 2, 2 / 3, 16 / 15),
        ("D", "B"): (1 / 4, 1, 4 / 3),
        ("AC", "B"): (1 / 4, 2 / 3, 8 / 9),
        ("BC", "A"): (1 / 4, 2 / 3, 16 / 15),
    }


@given(
    st.lists(st.sets(st.sampled_from("ABCDE")), max_size=10),
    st.sampled_from(["0.1", "0.3", "1"]),
    st.sampled_from(["0", "0.6", "1"]),
    st.sampled_from([2, 3, None]),
)
def test_against_trying_every_rule(baskets, support, confidence, max_size):
    def count(items):
        return sum(set(items) <= basket for basket in baskets)

    sides = ["".join(items) for size in range(1, 5) for items in combinations("ABCDE", size)]
    expected = {
        (premise, conclusion)
        for premise in sides
        for conclusion in sides
        if len(set(both := premise + conclusion)) == len(both) <= (max_size or 5)
        and count(both) >= max(Fraction(support) * len(baskets), Fraction(confidence) * count(premise), 1)
    }
    found = associations(baskets, support=support, confidence=confidence, max_size=max_size)
    assert measures(found).keys() == expected and len(found) == len(expected)


def test_on_a_table_the_rules_of_confidence_one_are_the_certain_rules():
    rules = associations(FLU, confidence=1, max_size=2, decision_only=True)
    assert measures(rules) == {("c = 1", "d = 0"): (1 / 4, 1, 2)}


@pytest.mark.parametrize(
    "text",
    ["tea,oat milk\n\nTea ,,\n", "sep=;\r\ntea;oat milk\r\ntea", "tea\toat milk\ntea\n", 'tea  "oat milk"\ntea\n'],
)
def test_baskets_as_people_save_them(tmp_path, text):
    (path := tmp_path / "baskets.txt").write_bytes(text.encode())
    assert read_baskets(path).baskets == [["tea", "oat milk"], ["tea"]]


@pytest.mark.parametrize("title", ["Sales, March\n\n", "Till 2:\n", "Sales,,\n,,\nItem 1,Item 2\n", "item1,item2\n"])
def test_a_title_is_no_basket(tmp_path, title):
    (path := tmp_path / "baskets.txt").write_text(f"{title}jam,salt\ntea,milk\ntea\n")
    read = read_baskets(path)
    assert read.titles and read.baskets == [["jam", "salt"], ["tea", "milk"], ["tea"]]


def test_a_line_that_may_be_a_title_or_a_basket_is_pointed_out(tmp_path):
    (path := tmp_path / "baskets.txt").write_text("March sales\ntea,milk\ntea\n")
    with pytest.raises(RoughcutError, match=r"txt:1: 'March sales' is on no other line"):
        read_baskets(path)


def test_a_stray_mark_does_not_become_the_delimiter(tmp_path):
    (path := tmp_path / "baskets.txt").write_text("# till 2\ntea,milk\ntea,salt;pepper\n")
    assert read_baskets(path).baskets == [["tea", "milk"], ["tea", "salt;pepper"]]


@pytest.mark.parametrize(("text", "message"), [("\n\n", "no baskets"), ('a,b\n"c"d,e\n', r"txt:2: cannot read")])
def test_bad_baskets(tmp_path, text, message):
    (path := tmp_path / "baskets.txt").write_text(text)
    with pytest.raises(RoughcutError, match=message):
        read_baskets(path)


@pytest.mark.parametrize("options", [{"support": 0}, {"confidence": 80}, {"max_size": 1}, {"decision_only": True}])
def test_bad_options(options):
    with pytest.raises(RoughcutError):
        associations(BASKETS, **options)


@pytest.mark.parametrize(("limit", "what"), [("MAX_FOUND", "frequent sets"), ("MAX_CANDIDATES", "sets of 2 to try")])
def test_limits(monkeypatch, limit, what):
    monkeypatch.setattr(apriori, limit, 5)
    with pytest.raises(RoughcutError, match=f"more than 5 {what}"):
        associations(BASKETS)
