"""Runs the `test` statements of a knowledge base, and finds the rules that none of them fires."""

from dataclasses import dataclass
from typing import Any

from ...dsl.tokens import quote_value
from ...solver.errors import listing
from ..clouds.rules import FIRING
from ..conditions import COMPARISONS
from ..engine.diagnosis import Diagnosis, NoSuchOutcome
from ..engine.outcome import Outcome
from ..engine.status import Status, floor
from ..knowledge_base import KnowledgeBase
from ..model import Example, Expectation, LearnedRule, Rule


@dataclass(frozen=True)
class Result:
    """One test, with a sentence for each expectation that was not met."""

    test: Example
    failures: tuple[str, ...]

    @property
    def passed(self) -> bool:
        return not self.failures


@dataclass(frozen=True, repr=False)
class Results:
    results: tuple[Result, ...]
    unfired: tuple[Rule | LearnedRule, ...]
    """The rules that no test fired. One that has several conclusions is listed once."""

    @property
    def passed(self) -> bool:
        return all(result.passed for result in self.results)

    @property
    def failed(self) -> list[Result]:
        return [result for result in self.results if not result.passed]

    def to_json(self) -> dict[str, Any]:
        tests = [
            {"name": r.test.name, "file": r.test.place.file, "line": r.test.place.line}
            | {"passed": r.passed, "failures": list(r.failures)}
            for r in self.results
        ]
        return {"passed": self.passed, "tests": tests, "unfired": [rule.name for rule in self.unfired]}

    def __repr__(self) -> str:
        passed = len(self.results) - len(self.failed)
        return f"<{passed} of {len(self.results)} tests passed; rules not fired: {len(self.unfired)}>"


def run_tests(kb: KnowledgeBase) -> Results:
    """Diagnose each test's facts and compare. A rule has fired if its premise held and no fact overrode its conclusion.

    >>> from roughcut import loads
    >>> run_tests(loads('''attribute cranks: yes, no  attribute fault: starter, fuel
    ...     rule quiet: if cranks = no then fault = starter
    ...     rule dry: if cranks = yes then fault = fuel
    ...     test "silent" given cranks = no expect fault = starter'''))
    <1 of 1 tests passed; rules not fired: 1>
    """
    results, waiting = [], list(kb.all_rules)
    for test in kb.tests:
        diagnosis = kb.diagnose(test.given)
        failures = (_failure(diagnosis, expectation, kb.threshold) for expectation in test.expected)
        results.append(Result(test, tuple(dict.fromkeys(filter(None, failures)))))
        overridden = diagnosis.overridden
        fired = {r.name for r in waiting if diagnosis.degree(r).lower >= FIRING and r.attribute.name not in overridden}
        waiting = [rule for rule in waiting if rule.name not in fired]
    return Results(tuple(results), tuple({rule.name: rule for rule in waiting}.values()))


def _failure(diagnosis: Diagnosis, expectation: Expectation, threshold: float) -> str | None:
    attribute, operator, expected = expectation.attribute, expectation.operator, expectation.value
    try:
        outcome = diagnosis[attribute.name]
    except NoSuchOutcome:
        return f"no rule concludes {attribute}, so nothing can be expected of it"
    values = outcome.values
    if operator == "status":
        met = outcome.status == expected
    elif expected is None:
        met = not values
    elif attribute.kind == "number":
        met = any(COMPARISONS[operator](value, expected) for value in values)
    elif operator == "=":
        met = expected in values
    else:  # that a value does not hold is known only once it has been ruled out
        _, upper = outcome.bounds.get(expected, (0, 0))
        is_open = outcome.status == Status.UNDECIDED and upper >= floor(threshold)
        met = expected not in outcome.leaders and not is_open and outcome.status != Status.CONFLICT
    if met:
        return None
    wanted = f"to be {expected}" if operator == "status" else f"{operator} {quote_value(expected)}"
    found = listing(map(quote_value, values)) if outcome.status == Status.CONCLUDED else _unsettled(outcome)
    return f"expected {attribute} {wanted}, but it is {found}"


def _unsettled(outcome: Outcome) -> str:
    between = f" ({listing(map(quote_value, outcome.leaders))})" if outcome.leaders else ""
    return outcome.status + between + (f" and needs {listing(outcome.needs)}" if outcome.needs else "")
