import pytest
from hypothesis import given
from hypothesis import strategies as st
from roughcut.dsl.parser import MAX_FAULTS, MAX_NESTING, parse
from roughcut.dsl.tokens import KEYWORDS, quote_name, quote_value


def faults(text):
    return [(problem.line, problem.column, problem.message) for problem in parse(text).problems]


def test_every_broken_statement_is_reported_and_the_rest_are_kept():
    document = parse("""attribute a: yes, no
atribute b: yes, no
rule r: if a = yes thn b = no
rule s: if a = yes then
title "open
attribute c: yes, no
gaol c""")
    assert [(problem.line, problem.column) for problem in document.problems] == [
        (2, 1),
        (3, 20),
        (4, 24),
        (5, 7),
        (7, 1),
    ]
    for problem, words in zip(
        document.problems, ["'attribute'?", "'then'?", "unfinished", "not closed", "'goal'?"], strict=True
    ):
        assert words in problem.message
    assert [statement.name.text for statement in document.statements] == ["a", "c"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("attribute bruises?: yes, no", "needs quotes"),
        ("attribute a yes, no", "expected ':'"),
        ("attribute a: very high, low", "needs quotes"),
        ("rule r: if a = b and then c = d", "missing before 'then'"),
        ("rule r: if a then b = c", "a comparison"),
        ("rule r: if (a = b then c = d", "')'"),
        ("rule r: if a = b order = c then d = e", "unexpected 'order'"),
        ("goal a\n| a | b |", "rows belong under"),
        ("title 'Plants'", "double quotes"),
        ("attribute a: number 0 to 5", "5..12"),
        ("attribute a: yes/no", "parted by commas"),
        ("attribute days since watering: number", "no spaces"),
        ("goal a // the aim", "starts with #"),
        ("goal a\nif b = c then a = d", "`rule NAME:`"),
        ("rule r: a = b then c = d", "need an 'if'"),
        ("rule r: if a = b, c = d then e = f", "joined by 'and'"),
        ("rule r: if a = b || c = d then e = f", "Write 'or'"),
        ("rule r: if a < 10,5 then c = d", "decimal point"),
        ("rule r: if 5 < a < 12 then c = d", "one pair at a time"),
        ("rule r: if a =< 12 then c = d", "Write '<='"),
        ("rule r: if a in b, c then d = e", "in brackets"),
        ("rule r: if a = b then c != d", "cf -1"),
        ("rule r: if a = b then c = d cf 80%", "cf 0.8"),
        ("rule r: if a = b then c = d else c = e", "second rule"),
        ("version 2\nnew form: 1", "up to version 1"),
    ],
)
def test_a_fault_is_put_in_the_authors_terms(text, words):
    [(_, _, message)] = faults(text)
    assert words in message


def test_the_caret_allows_for_wide_characters():
    [problem] = parse("rule 甲: if 头痛 = 是 thn 感冒 = 是").problems
    assert str(problem).splitlines()[-1] == " " * 26 + "^^^"


@pytest.mark.parametrize(
    "text",
    [
        "attribute 头痛：是，否\nattribute बुखार: हाँ, नहीं",
        "\ufeffATTRIBUTE a: yes, no\r\n\tAsk “Well?”\rGoal a",
        "rule r: if cost ≥ 3 and\ntest = table then unit = any",
        "attribute seed-size: lt-norm, 5more, -3, .5, 1e3",
        "",
    ],
)
def test_files_as_people_type_them(text):
    assert faults(text) == []


@pytest.mark.parametrize(("opening", "closing"), [("(", ")"), ("not ", ""), ("- ", ""), ("2 ^ ", "")])
def test_nesting_has_a_limit(opening, closing):
    def nested(depth):
        return f"rule r: if {opening * depth}a = b{closing * depth} then c = d"

    assert faults(nested(MAX_NESTING)) == []
    assert "nested more than" in faults(nested(5000))[0][2]


def test_reading_stops_after_many_faults():
    assert len(faults("rule ?\n" * 5000)) == MAX_FAULTS + 1


@given(st.text() | st.sampled_from(KEYWORDS), st.text() | st.sampled_from(KEYWORDS))
def test_any_name_and_value_can_be_written(name, value):
    [statement] = parse(f"attribute {quote_name(name)}: {quote_value(value)}").statements
    assert (statement.name.value, statement.values[0].value) == (name, value)
