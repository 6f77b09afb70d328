"""The result for one case: each goal's outcome, and every degree behind it."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ...solver.display import html_grid
from ...solver.errors import RoughcutError, unknown_name
from ..attributes import Answer, Attribute, Value
from ..conditions import Condition, conjuncts
from ..model import LearnedRule, Rule
from .circuit import Node, State, both_bounds
from .engine import Engine
from .outcome import Degree, Outcome
from .status import Status
from .trials import affordable_trials, decisive

_CLOSEST = 3


class NoSuchOutcome(RoughcutError, KeyError):
    """A diagnosis was asked about something that is neither a goal nor concluded by a rule."""

    __str__ = RoughcutError.__str__


class Activation(NamedTuple):
    """How strongly a cloud rule fired, and the number that it alone would give."""

    rule: Rule
    activation: float
    proposal: float


class Diagnosis(Mapping[str, Outcome]):
    """Maps each goal's name to its outcome. Any other derived attribute can be looked up too.

    Whatever is not an outcome is worked out when it is first asked for.
    """

    def __init__(self, engine: Engine, facts: Mapping[str, object], summary: tuple[bytes, bytes] | None = None) -> None:
        self._engine, self._typed = engine, facts
        if summary is None:
            self._state = state = self._run()
            numbers = state.numbers[engine.goal_number_rows].tobytes() if len(engine.goal_number_rows) else b""
            summary = both_bounds(state.degrees.take(engine.goal_rows, 0)).tobytes(), numbers
        self._degrees, self._numbers = summary

    def __getitem__(self, name: str) -> Outcome:
        try:
            degrees, numbers, judge = self._engine.judges[name]
        except KeyError:
            outcome = self._other_outcome(name)
        else:
            outcome = judge(self._degrees[degrees] + self._numbers[numbers])
        return outcome.with_needs(self.needs) if outcome.verdict.unsettled else outcome

    def __iter__(self) -> Iterator[str]:
        return iter(self._engine.judges)

    def __len__(self) -> int:
        return len(self._engine.judges)

    def __repr__(self) -> str:
        return "\n".join(map(repr, self.values()))

    def _repr_html_(self) -> str:
        fields = ["status", "value", "certainty", "candidates", "needs"]
        rows = ([name, *(getattr(outcome, field) for field in fields)] for name, outcome in self.items())
        return html_grid("Diagnosis", ["goal", *fields], rows, len(self))

    @cached_property
    def facts(self) -> dict[str, Answer]:
        """The facts, as the knowledge base spells them. `None` is the answer `unknown`."""
        return self._engine.model.read_facts(self._typed)

    @property
    def overridden(self) -> list[str]:
        """The derived attributes whose rules a fact has overridden."""
        model = self._engine.model
        return [
            name for name, fact in self.facts.items() if fact is not None and model.attributes[name] in model.derived
        ]

    def degree(self, subject: Condition | Rule | LearnedRule) -> Degree:
        """The degree of any condition of the knowledge base, or of a rule's premise (before its cf)."""
        condition = subject.premise if isinstance(subject, Rule | LearnedRule) else subject
        row = self._engine.wiring.conditions[condition].row
        return Degree(self._bounds[0][row], self._bounds[1][row])

    def open_inputs(self, *goals: str) -> list[str]:
        """The inputs, unanswered or unknown, that could decide these goals; by default, any goal."""
        readings, model = self._engine.wiring.readings, self._engine.model
        nodes = (node for name in goals or self for node in readings[model.attribute(name)].unsettled(self[name]))
        return self._names(nodes)

    def needs(self, *goals: str) -> list[str]:
        """What to ask: the open inputs that matter and are unasked, less those that must wait (`ask after`)."""
        names = self._unasked(*goals)
        if len(names) > 1 and affordable_trials(self._engine) > 1:
            kept = {name for goal in goals or self for name in self._decisive(goal)}
            names = [name for name in names if name in kept]
        earlier, waiting = self._engine.model.asked_before, set(names)
        return [name for name in names if waiting.isdisjoint(earlier.get(name, ()))]

    def inputs_of(self, condition: Condition) -> list[str]:
        """The inputs, unanswered or unknown, that could still move a condition's degree."""
        return self._names([self._engine.wiring.conditions[condition]])

    def conflicting(self, name: str) -> list[Rule | LearnedRule]:
        """The certain rules that disagree about an attribute, if its status is `conflict`."""
        outcome = self[name]
        if outcome.status != Status.CONFLICT:
            return []
        fired = [rule for rule in self._rules_for(outcome.attribute) if self.degree(rule).lower == 1]
        certain = [rule for rule in fired if isinstance(rule, LearnedRule) or abs(rule.cf) == 1]
        if outcome.attribute.kind != "any_of":
            return certain
        against = {rule.value for rule in certain if isinstance(rule, Rule) and rule.cf < 0}
        disputed = against & {value for rule in certain for value in _supported(rule)}
        return [rule for rule in certain if disputed & ({rule.value} if isinstance(rule, Rule) else _supported(rule))]

    def closest(self, name: str) -> list[Rule | LearnedRule]:
        """The few rules that came closest to giving a value, if the status is `uncovered`."""
        outcome = self[name]
        if outcome.status != Status.UNCOVERED:
            return []

        def shortfall(rule: Rule | LearnedRule) -> tuple[float, int, str]:
            parts = conjuncts(rule.premise)
            return sum(1 - self.degree(part).upper for part in parts), -len(parts), rule.name

        rules = [rule for rule in self._rules_for(outcome.attribute) if isinstance(rule, LearnedRule) or rule.cf > 0]
        return sorted(rules, key=shortfall)[:_CLOSEST]

    def conflicts(self) -> list[str]:
        """Every attribute, goal or not, about which certain rules disagree."""
        names = (attribute.name for attribute in self._engine.model.derived)
        return [name for name in names if self[name].status == Status.CONFLICT]

    def activations(self, name: str) -> list[Activation]:
        """What each cloud rule did for a number. A rule with `or` at its top is listed once for each side."""
        source = self._engine.wiring.clouds.get(self._engine.model.attribute(name))
        if source is None:
            return []
        found = self._state.notes[source]
        return list(map(Activation, source.rules, found.activations.tolist(), found.proposals.tolist()))

    def to_json(self) -> dict[str, Any]:
        """The diagnosis in plain lists and dictionaries, as `diagnose --json` prints it."""
        goals = {
            name: {
                "status": str(outcome.status),
                "value": outcome.value,
                "certainty": outcome.certainty,
                "candidates": outcome.candidates,
                "bounds": {value: list(degree) for value, degree in outcome.bounds.items()},
                "needs": outcome.needs,
                "unknown": [input for input in self.open_inputs(name) if input in self.facts],
                "rules": list(dict.fromkeys(rule.name for rule in self.conflicting(name) or self.closest(name))),
            }
            for name, outcome in self.items()
        }
        return {"goals": goals, "overridden": self.overridden, "conflicts": self.conflicts()}

    def _unasked(self, *goals: str) -> list[str]:
        return [name for name in self.open_inputs(*goals) if name not in self.facts]

    def _decisive(self, goal: str) -> Sequence[str]:
        if goal not in self._engine.judges:
            return self._unasked(goal)
        return decisive(self._engine, self._engine.layout.one_case(self._typed), goal, self._unasked(goal))

    def _run(self) -> State:
        return self._engine.run(self._engine.layout.one_case(self._typed))

    @cached_property
    def _state(self) -> State:
        return self._run()

    @cached_property
    def _bounds(self) -> list[list[float]]:
        """The lower degree of every row, and the upper."""
        bounds: list[list[float]] = both_bounds(self._state.degrees)[:, :, 0].T.astype(np.float64).tolist()
        return bounds

    @cached_property
    def _asks(self) -> list[int]:
        """Backward chaining: for every row, a bit for each attribute whose answer could still move its degree."""
        nodes, (lower, upper) = self._engine.circuit.nodes, self._bounds
        asks = [0] * len(nodes)
        for row in np.flatnonzero(self._state.degrees[:, 0, 0] != self._state.degrees[:, -1, 0]).tolist():
            node = nodes[row]
            bits = node.asks
            for source in node.operation.deciding(node, lower, upper):
                bits |= asks[source.row]
            asks[row] = bits
        return asks

    def _names(self, nodes: Iterable[Node]) -> list[str]:
        bits = 0
        for node in nodes:
            bits |= self._asks[node.row]
        return [self._engine.wiring.askable[bit.start()].name for bit in re.finditer("1", f"{bits:b}"[::-1])]

    def _rules_for(self, attribute: Attribute) -> list[Rule | LearnedRule]:
        return self._engine.model.derived.get(attribute, [])

    def _other_outcome(self, name: str) -> Outcome:
        readings = self._engine.wiring.readings
        reading = readings.get(self._engine.model.attributes.get(name))  # type: ignore[arg-type]
        if reading is None:
            raise NoSuchOutcome(unknown_name("goal", str(name), [attribute.name for attribute in readings]))
        lower, upper = ([bound[node.row] for node in reading.nodes] for bound in self._bounds)
        return reading.outcome(lower, upper, self._state.numbers[list(reading.number_rows), 0].tolist())


def _supported(rule: Rule | LearnedRule) -> set[Value | None]:
    if isinstance(rule, Rule):
        return {rule.value} if rule.cf > 0 else set()
    return {value for value, votes in rule.votes.items() if votes}
