"""Wires a model as a circuit: a node for every condition, and for every value that rules conclude."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

from ..attributes import Attribute, Value
from ..clouds.rules import FIRING
from ..conditions import (
    Among,
    And,
    Comparison,
    Condition,
    IfKnown,
    IsTerm,
    IsUnknown,
    Not,
    Or,
    attributes_in,
    conjuncts,
)
from ..model import Model, Rule, Subject, Vote
from .circuit import Node, Operation
from .clouds import Clouds, Terms, branches_of
from .facts import UNKNOWN, ZERO_ROW, Layout
from .gates import ALL, ANY, BALANCE, EVIDENCE, NOT, REACHES, WITHIN
from .readings import Choosing, Reading
from .sources import Calculation, Voting
from .status import floor

Support = list[tuple[Node, float]]
"""Premises, each with its certainty factor."""


class Wiring:
    """The nodes of a model, and which of them stands for what."""

    def __init__(self, model: Model, layout: Layout) -> None:
        self.model, self.layout = model, layout
        self.nodes: list[Node] = []
        self.conditions: dict[Condition, Node] = {}
        self.readings: dict[Attribute, Reading] = {}
        self.clouds: dict[Attribute, Clouds] = {}
        self.tested_unknown: set[Attribute] = set()
        self.number_rows = {attribute: start + 1 for attribute, start in layout.starts.items()}
        earlier = {model.attribute(name) for attribute in model.attributes.values() for name in attribute.after}
        self.askable = [a for a in model.attributes.values() if a in layout.starts or a.question or a in earlier]
        """The attributes that can be asked. Bit n of a node's `asks` is the nth of them."""
        self._bits = {attribute: 1 << position for position, attribute in enumerate(self.askable)}
        self._shared: dict[tuple[Any, ...], Node] = {}
        self._values: dict[tuple[Attribute, Value], Node] = {}
        self._denials: dict[Attribute, list[Node]] = {}
        self._terms: dict[Attribute, Terms] = {}
        self._has_number: dict[Attribute, Node] = {}
        self._outputs: dict[Attribute | Vote, list[Node]] = {}
        self._true, self._false = (self._add(WITHIN, (), (ZERO_ROW, low, 1)) for low in (0, 1))

        self._written: dict[Subject, list[Rule]] = {}
        for rule in model.rules:
            self._written.setdefault((rule.attribute, rule.value), []).append(rule)
        self._votes: dict[Attribute, list[Vote]] = {}
        for vote in model.votes:
            self._votes.setdefault(vote.attribute, []).append(vote)
        for attribute, value in model.order:
            if attribute.kind == "number":
                self._derive_number(attribute)
            for each in attribute.values if value is None else (value,):
                self._value(attribute, each)
        for attribute in (*model.derived, *model.goals):
            if attribute not in self.readings:
                self.readings[attribute] = self._reading(attribute)

    def _add(self, operation: Operation, inputs: Sequence[Node] = (), detail: Any = None, asks: int = 0) -> Node:
        self.nodes.append(node := Node(operation, inputs, detail, asks))
        return node

    def _once(self, operation: Operation, inputs: tuple[Node, ...] = (), detail: Any = None, asks: int = 0) -> Node:
        """A node that is shared by all who ask for the same."""
        key = operation, inputs, detail
        return self._shared.get(key) or self._shared.setdefault(key, self._add(operation, inputs, detail, asks))

    def _all(self, nodes: Iterable[Node]) -> Node:
        inputs = tuple(nodes) or (self._true,)
        return inputs[0] if len(inputs) == 1 else self._once(ALL, inputs)

    def _any(self, nodes: Iterable[Node]) -> Node:
        inputs = tuple(nodes) or (self._false,)
        return inputs[0] if len(inputs) == 1 else self._once(ANY, inputs)

    def _not(self, node: Node) -> Node:
        return self._once(NOT, (node,))

    def _several(self, source: Operation, inputs: Sequence[Node], count: int) -> list[Node]:
        return [self._add(source, inputs, position) for position in range(count)]

    def _fact(self, attribute: Attribute, offset: int, low: float, high: float) -> Node:
        """Whether a row of an input's block lies in a range."""
        return self._once(WITHIN, (), (self.layout.starts[attribute] + offset, low, high), self._bits[attribute])

    # Conditions

    def _condition(self, condition: Condition) -> Node:
        self.conditions[condition] = node = self._wired(condition)
        return node

    def _wired(self, condition: Condition) -> Node:
        match condition:
            case Among():
                return self._any([self._value(condition.attribute, value) for value in condition.values])
            case And():
                return self._all([self._condition(part) for part in condition.parts])
            case Or():
                return self._any([self._condition(part) for part in condition.parts])
            case Not():
                return self._not(self._condition(condition.part))
            case Comparison():
                return self._comparison(condition)
            case IsTerm():
                return self._term(condition.attribute, condition.term)
            case IsUnknown():
                return self._unknown(condition.attribute)
            case IfKnown():
                return self._all([self._condition(condition.part), self._not(self._unknown(condition.attribute))])

    def _comparison(self, test: Comparison) -> Node:
        left, right = test.left, test.right
        if isinstance(left, Attribute) and left in self.layout.starts and isinstance(right, int | float):
            low = {"<": -math.inf, "<=": -math.inf, ">": math.nextafter(right, math.inf)}.get(test.operator, right)
            high = {">": math.inf, ">=": math.inf, "<": math.nextafter(right, -math.inf)}.get(test.operator, right)
            return self._fact(left, 1, low, high)
        if (key := (left, test.operator, right)) not in self._shared:
            self._shared[key] = self._add(Calculation(self.number_rows, *key), self._operands(test))
        return self._shared[key]

    def _operands(self, node: Any) -> list[Node]:
        return [self._number(attribute) for attribute in dict.fromkeys(attributes_in(node))]

    def _number(self, attribute: Attribute) -> Node:
        """Whether the attribute has a number."""
        return self._has_number.get(attribute) or self._fact(attribute, 1, -math.inf, math.inf)

    def _term(self, attribute: Attribute, term: str) -> Node:
        if attribute not in self._outputs:
            terms = self._terms[attribute] = Terms(
                attribute, self.number_rows[attribute], self.layout.starts.get(attribute)
            )
            self._outputs[attribute] = self._several(terms, [self._number(attribute)], len(attribute.terms))
        return self._outputs[attribute][attribute.codes[term]]

    def _unknown(self, attribute: Attribute) -> Node:
        if attribute in self.layout.starts:
            self.tested_unknown.add(attribute)
            return self._fact(attribute, 0, UNKNOWN, UNKNOWN)
        if attribute.kind == "number":
            return self._not(self._number(attribute))
        best = self._any([self._value(attribute, value) for value in attribute.values])
        return self._not(self._once(REACHES, (best,), floor(self.model.threshold)))

    # Conclusions

    def _value(self, attribute: Attribute, value: Value) -> Node:
        """The degree of one value. The model's order ensures that all which it depends on has been wired."""
        if found := self._values.get((attribute, value)):
            return found
        code = attribute.codes[value]
        if attribute not in self.layout.starts:
            rules = self._written.get((attribute, value), [])
            votes: Support = [(self._voted(vote)[code], 1) for vote in self._votes.get(attribute, ())]
            node = self._conclusion(attribute, rules, votes)
        elif attribute.kind == "any_of":
            node = self._fact(attribute, 1 + code, 1, 1)
        else:
            node = self._fact(attribute, 1, code, code)
        self._values[attribute, value] = node
        return node

    def _conclusion(self, attribute: Attribute, rules: list[Rule], votes: Support) -> Node:
        """The evidence for, less that against. The node is not shared, so that a fact can override it."""
        premises = [(self._condition(rule.premise), rule.cf) for rule in rules]
        node = self._evidence([(premise, cf) for premise, cf in premises if cf > 0] + votes)
        if against := [(premise, -cf) for premise, cf in premises if cf < 0]:
            contra = self._evidence(against)
            self._denials.setdefault(attribute, []).append(self._all([node, contra]))
            crisp = node.crisp and contra.crisp
            node = self._add(ALL, (node, self._not(contra))) if crisp else self._add(BALANCE, (node, contra))
        node.asks = self._bits.get(attribute, 0)
        return node

    def _evidence(self, support: Support) -> Node:
        premises = [premise for premise, _ in support]
        if all(cf == 1 and (premise.crisp or len(support) == 1) for premise, cf in support):
            return self._add(ANY, premises or [self._false])
        return self._add(EVIDENCE, premises, [cf for _, cf in support])

    def _voted(self, vote: Vote) -> list[Node]:
        if vote not in self._outputs:
            inputs = [self._condition(rule.premise) for rule in vote.rules]
            if vote.nearest:
                unmatched = self._not(self._once(REACHES, (self._any(inputs),), FIRING))
                parts = [part for rule in vote.rules for part in conjuncts(rule.premise)]
                inputs += [self._all([self.conditions[part], unmatched]) for part in parts]
            self._outputs[vote] = self._several(Voting(vote), inputs, len(vote.attribute.values) + 1)
        return self._outputs[vote]

    def _derive_number(self, attribute: Attribute) -> None:
        """The candidates are a fact that overrides the rules, each distinct formula, and all the cloud rules as one."""
        rows, candidates = [self.layout.add_row()], [self._add(ANY, [self._false])]
        formulas: dict[Any, list[Rule]] = {}
        for rule in self._written.get((attribute, None), ()):
            formulas.setdefault(rule.formula, []).append(rule)
        for formula, rules in formulas.items():
            rows.append(self.layout.add_row())
            calculation = Calculation(self.number_rows, formula, result_row=rows[-1])
            defined = self._add(calculation, self._operands(formula), asks=self._bits.get(attribute, 0))
            candidates.append(self._add(ALL, [self._conclusion(attribute, rules, []), defined]))
        if cloud_rules := [rule for term in attribute.terms for rule in self._written.get((attribute, term), ())]:
            rows.append(self.layout.add_row())
            candidates.append(self._cloud_rules(attribute, cloud_rules, rows[-1]))
        threshold = 0 if cloud_rules else self.model.threshold
        reading = Reading(attribute, (*candidates, self._denied(attribute), self._false), threshold, tuple(rows))
        self.readings[attribute], self.number_rows[attribute] = reading, rows[0]
        self._has_number[attribute] = self._add(Choosing(reading), reading.nodes)

    def _cloud_rules(self, attribute: Attribute, rules: list[Rule], result_row: int) -> Node:
        for rule in rules:
            self._condition(rule.premise)
        branches = list(branches_of(rules))
        gates = [self._all(self.conditions[part] for part in branch.gate) for branch in branches]
        premises = [self.conditions[branch.premise] for branch in branches]
        falling = [self.model.attribute(name) for name in attribute.decreases_with]
        self.clouds[attribute] = Clouds(attribute, branches, self._terms, falling, result_row)
        return self._add(self.clouds[attribute], gates + premises, asks=self._bits.get(attribute, 0))

    def _denied(self, attribute: Attribute) -> Node:
        """Whether some value has both a certain rule for it and one against."""
        return self._add(ANY, self._denials[attribute]) if attribute in self._denials else self._false

    def _reading(self, attribute: Attribute) -> Reading:
        threshold = self.model.threshold
        if attribute.kind == "number":
            nodes = (self._number(attribute), self._false, self._false)
            return Reading(attribute, nodes, threshold, (self.number_rows[attribute],))
        votes = self._votes.get(attribute, [])
        only_vote = len(votes) == 1 and len(votes[0].rules) == len(self.model.derived[attribute])
        sure = self._voted(votes[0])[-1] if only_vote else self._false
        values = [self._value(attribute, value) for value in attribute.values]
        return Reading(attribute, (*values, self._denied(attribute), sure), threshold)
