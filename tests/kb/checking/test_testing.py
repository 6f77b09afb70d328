import pytest
from roughcut.kb.checking.testing import run_tests
from roughcut.kb.knowledge_base import loads

BASE = """
attribute a: yes, no  attribute b: yes, no  attribute x: number
attribute out: on, off  attribute tags: any of red, blue  attribute twice: number
rule on: if a = yes then out = on and tags = red
rule off: if a = no and b = no then out = off
rule blue: if b = yes then tags = blue
rule double: twice = x * 2
"""


@pytest.mark.parametrize(
    ("given", "expect", "failure"),
    [
        ("a = yes", "out = on, out != off, out is concluded, tags = red", None),
        ("a = yes", "out = off", "expected out = off, but it is on"),
        ("a = yes", "out != on", "expected out != on, but it is on"),
        ("a = no", "out = off", "expected out = off, but it is undecided and needs b"),
        ("a = no", "out != off", "expected out != off, but it is undecided and needs b"),
        ("a = no, b = yes", "out is uncovered, out = unknown, tags != red", None),
        ("a = yes", "out is uncovered", "expected out to be uncovered, but it is on"),
        ("a = yes", "tags != blue", "expected tags != blue, but it is undecided (red) and needs b"),
        ("x = 0.15", "twice = 0.3, twice in 0..1", None),
        ("x = 2", "twice < 4", "expected twice < 4, but it is 4"),
        ("a = yes", "twice != 4", "expected twice != 4, but it is undecided and needs x"),
        ("a = yes", "b = yes", "no rule concludes b, so nothing can be expected of it"),
    ],
)
def test_expectations(given, expect, failure):
    (result,) = run_tests(loads(f'{BASE} test "t" given {given} expect {expect}')).results
    assert result.failures == ((failure,) if failure else ())


def test_a_rule_has_not_fired_if_its_premise_is_open_or_its_conclusion_was_given():
    tests = 'test "t" given a = no, b = no, out = on expect out = on  test "u" given b = yes expect tags = blue'
    assert [rule.name for rule in run_tests(loads(BASE + tests)).unfired] == ["on", "off"]


def test_a_value_that_leads_for_now_has_not_been_ruled_out():
    rules = 'rule likely: out = off cf 0.7  test "t" given x = 1 expect out != off'
    assert not run_tests(loads(BASE.replace("rule off", "# rule off") + rules)).passed
