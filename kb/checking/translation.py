"""The engine's circuit as quantities, so that the check reasons about the very thing that `diagnose` runs."""

import math
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import partial
from typing import Any

import numpy as np

from ...dsl.tokens import NUMERAL
from ..attributes import Attribute
from ..clouds.arguments import LARGEST
from ..conditions import MIRRORED, Comparison, Condition, Expression, attributes_in
from ..dependencies import depended_on
from ..engine import gates
from ..engine.circuit import Array, Node, State
from ..engine.clouds import Clouds, Terms, branches_of
from ..engine.engine import Engine
from ..engine.facts import GIVEN, UNKNOWN, ZERO_ROW, block_height
from ..engine.readings import Choosing, Reading
from ..engine.sources import Calculation, Voting
from ..engine.status import floor
from .estimates import Difference, Estimate, Evidence
from .images import operation_image, strongest_activation, vote_image
from .quantities import (
    ALWAYS,
    ONE,
    TRUE,
    Between,
    Bounds,
    Fact,
    Quantity,
    Term,
    complement,
    each_bound,
    maximum,
    minimum,
    reaches,
    two_of,
)


class Translation:
    """Every input is answered: with a value, a number or a term, or with `unknown` if some rule tests it for that."""

    def __init__(self, engine: Engine) -> None:
        self.engine, self._nothing = engine, engine.layout.one_case({}).matrix
        self._places = _decimal_places(engine)
        self.facts = {attribute: self._facts(attribute) for attribute in engine.model.inputs}
        """Each input's block of rows. The first is the form of the answer, and at its lowest stands for `GIVEN`."""
        self.numbers: dict[int, Quantity] = {fact.row: fact for facts in self.facts.values() for fact in facts}
        self.numbers[ZERO_ROW] = Quantity(high=0, step=0)
        self.nodes: dict[Node, Bounds] = {}
        self._differences: dict[tuple[Expression, Expression], Quantity] = {}
        self._known = {
            fact.row: Between((form,), form.low, form.low)
            for form, *facts in self.facts.values()
            for fact in facts
            if form.low < form.high
        }
        for node in engine.circuit.nodes:
            inputs = [self.nodes[source] for source in node.inputs]
            degrees = [self._degree(node, inputs, bound) for bound in range(1 + self._is_open(node, inputs))]
            for bound, degree in enumerate(degrees):
                degree.read = partial(_read_degree, node.row, bound)
            self.nodes[node] = Bounds(degrees[0], degrees[-1])

    def blank(self, cases: int) -> Array:
        """The engine's matrix of facts, for cases in which nothing has been asked."""
        return self._nothing.repeat(cases, axis=1)

    def degree(self, condition: Condition) -> Bounds:
        return self.nodes[self.engine.wiring.conditions[condition]]

    def reading(self, attribute: Attribute) -> tuple[list[Bounds], Quantity]:
        """The degrees of an attribute's values, or of a number's candidates; and whether a certain one is denied."""
        *values, denied, _ = (self.nodes[node] for node in self.engine.wiring.readings[attribute].nodes)
        return values, reaches(denied.lower, 1)

    def summary(self, attribute: Attribute) -> list[Quantity]:
        """All that an attribute's outcome depends on."""
        values, denied = self.reading(attribute)
        numbers = (self.numbers[row] for row in self.engine.wiring.readings[attribute].number_rows)
        return list(dict.fromkeys([*(degree for bounds in values for degree in bounds), denied, *numbers]))

    def askable(self, attributes: Iterable[Attribute]) -> set[Attribute]:
        """The derived attributes, among these and those behind them, that a consultation may ask about."""
        asked = set(self.engine.wiring.askable) - self.facts.keys()
        return asked and asked & depended_on(self.engine.model, attributes)

    def number(self, attribute: Attribute) -> Quantity:
        return self.numbers[self.engine.wiring.number_rows[attribute]]

    def _facts(self, attribute: Attribute) -> list[Fact]:
        start = self.engine.layout.starts[attribute]
        may_be_unknown = attribute in self.engine.wiring.tested_unknown
        form = Fact(row=start, low=GIVEN if may_be_unknown else UNKNOWN, high=len(attribute.terms) - 1, step=1)
        if attribute.kind == "number":
            low, high = np.clip([attribute.low, attribute.high], -LARGEST / 2, LARGEST / 2).tolist()
            return [form, Fact(row=start + 1, low=low, high=high, step=0, places=self._places)]
        last = 1 if attribute.kind == "any_of" else len(attribute.values) - 1
        return [form, *(Fact(row=start + offset, high=last, step=1) for offset in range(1, block_height(attribute)))]

    def _is_open(self, node: Node, inputs: list[Bounds]) -> bool:
        """Whether a node's lower and upper degree can differ. A comparison's do when a term is named for its number."""
        if node.operation is gates.WITHIN:
            return node.detail[0] in self._known
        if isinstance(node.operation, Terms) and node.operation.attribute in self.facts:
            return node.operation.attribute in self.engine.wiring.tested_unknown
        return any(lower is not upper for lower, upper in inputs)

    def _degree(self, node: Node, inputs: list[Bounds], bound: int) -> Quantity:
        """A new quantity for one bound of a node."""
        operation, same = node.operation, tuple(input[bound] for input in inputs)
        match operation:
            case gates.Minimum():
                return minimum(same)
            case gates.Maximum():
                return maximum(same)
            case gates.Negation():
                return complement(inputs[0][1 - bound])
            case gates.Reaches():
                return Between(same, round(ONE * node.detail))
            case gates.Within():
                row, start, end = node.detail
                holds = Between((self.numbers[row],), start, end)
                return _given(holds, [Bounds(self._known[row], TRUE)], bound) if row in self._known else holds
            case gates.Evidence():
                return Evidence(same, partial(operation_image, node), step=1, factors=node.detail)
            case gates.Balance():
                pro, contra = inputs[0][bound], inputs[1][1 - bound]
                unopposed = minimum([pro, complement(reaches(contra, 1 / ONE))])
                most = minimum([pro, complement(reaches(contra, 1))])
                return Estimate((pro, contra), partial(operation_image, node), unopposed, most, step=1)
            case Terms():
                return self._term(operation.attribute, node.detail, inputs, bound)
            case Calculation():
                return _given(self._calculated(operation), inputs, bound)
            case Voting():
                heard = None if operation.vote.nearest else maximum(same)
                return Estimate(_operands(inputs), partial(vote_image, node), most=heard, step=1)
            case Clouds():
                return self._clouds(operation, bound)
            case Choosing():
                return self._chosen(operation.reading, inputs, bound)
        raise NotImplementedError(f"no translation of {type(operation).__name__}")

    def _term(self, attribute: Attribute, code: int, inputs: list[Bounds], bound: int) -> Quantity:
        certainty = Term((self.number(attribute),), concept=list(attribute.terms.values())[code], step=1)
        if attribute not in self.facts:
            return _given(certainty, inputs, bound)
        form = self.facts[attribute][0]
        named = [Between((form,), each, each) for each in (code, UNKNOWN)[: 1 + bound]]
        return maximum([_given(certainty, inputs, 0), *named])

    def _difference(self, left: Expression, right: Expression = 0) -> Quantity:
        if isinstance(left, Attribute) and right == 0:
            return self.number(left)
        if (left, right) not in self._differences:
            used = tuple(dict.fromkeys([*attributes_in(left), *attributes_in(right)]))
            self._differences[left, right] = Difference(
                tuple(map(self.number, used)), left=left, right=right, attributes=used, **_ANY_NUMBER
            )
        return self._differences[left, right]

    def _calculated(self, calculation: Calculation) -> Quantity:
        """All comparisons of one formula with constants, or of one pair of formulas, are levels of one quantity."""
        left, operator, right = calculation.left, calculation.operator, calculation.right
        if calculation.result_row is not None:
            self.numbers[calculation.result_row] = number = self._difference(left)
            return Between((number,))
        if isinstance(right, int | float):
            number, mark = self._difference(left), right
        elif (right, left) in self._differences:
            number, mark, operator = self._difference(right, left), 0, MIRRORED[operator]
        else:
            number, mark = self._difference(left, right), 0
        start = {"<": -LARGEST, "<=": -LARGEST, ">": math.nextafter(mark, math.inf)}.get(operator, mark)
        end = {">": math.inf, ">=": math.inf, "<": math.nextafter(mark, -math.inf)}.get(operator, mark)
        return Between((number,), start, end)

    def _clouds(self, source: Clouds, bound: int) -> Quantity:
        """The strongest activation. Of the number that the rules conclude, only the range is known beforehand."""
        attribute, branches = source.rules[0].attribute, list(branches_of(dict.fromkeys(source.rules)))
        products = [
            [*map(self.degree, branch.terms), each_bound(minimum, [ALWAYS, *map(self.degree, branch.gate)])]
            for branch in branches
        ]
        factors = list(dict.fromkeys(factor for product in products for factor in product))
        operands, row = _operands(factors), self.engine.wiring.readings[attribute].number_rows[-1]
        if row not in self.numbers:
            numbers = dict.fromkeys(self.number(term.attribute) for branch in branches for term in branch.terms)
            read = partial(_read_number, row, attribute.low)
            self.numbers[row] = Estimate(
                (*operands, *numbers), read=read, low=attribute.low, high=attribute.high, step=0
            )
        uppers = {factor: position for position, factor in enumerate(factors, len(operands) - len(factors))}
        strongest = partial(
            strongest_activation, [(b.rule.cf, [uppers[f] for f in p]) for b, p in zip(branches, products, strict=True)]
        )
        if len(operands) == len(factors):
            return Estimate(operands, strongest, step=1)
        # While rules wait for an open answer, the degree is 0 to 1; but they wait only if one of them could fire.
        if bound:
            return Estimate(operands, lambda boxes: np.minimum(strongest(boxes) * [[1], [ONE]], ONE), step=1)
        return Estimate(operands, lambda boxes: strongest(boxes) * [[0], [1]], step=1)

    def _chosen(self, reading: Reading, inputs: list[Bounds], bound: int) -> Quantity:
        """Whether a derived number has a value. A candidate that is alone, or alone in being certain, gives it."""
        (result_row, *rows), (_, *candidates, denied, _) = reading.number_rows, inputs
        lower, upper = ([reaches(each[side], floor(reading.threshold)) for each in candidates] for side in (0, 1))
        certain = [reaches(candidate.lower, 1) for candidate in candidates]
        allowed, alone = complement(reaches(denied.lower, 1)), complement(two_of(upper))
        unrivalled = complement(two_of(certain))
        wins = [
            minimum([allowed, maximum([minimum([held, alone]), minimum([sure, unrivalled])])])
            for held, sure in zip(lower, certain, strict=True)
        ]
        numbers = [self.numbers[row] for row in rows]
        operands = (*_operands(inputs), *numbers)
        has_number = Estimate(operands, None, maximum(wins), minimum([allowed, maximum(upper if bound else lower)]))
        if not bound:
            equals = [*zip(wins, numbers, strict=True), (complement(has_number), _NO_NUMBER)]
            read = partial(_read_number, result_row, -math.inf)
            self.numbers[result_row] = Estimate(operands, equals=equals, read=read, **_ANY_NUMBER)
        return has_number


_ANY_NUMBER: dict[str, Any] = {"low": -math.inf, "high": math.inf, "step": 0}
_NO_NUMBER = Quantity(low=-math.inf, high=-math.inf, step=0)


def _decimal_places(engine: Engine) -> int | None:
    """How finely numbers are tried if there is arithmetic: six places beyond the scale of any number in the file.

    Arithmetic is rounded, so `x < 5` and `x * 2 >= 10` both hold at 4.999999999999999. That is no fault of an author's.
    """
    formulas = [node.operation for node in engine.circuit.nodes if isinstance(node.operation, Calculation)]
    if not formulas:
        return None
    texts = [f"{formula.left} {formula.right}" for formula in formulas]
    texts += [str(test) for test in engine.wiring.conditions if isinstance(test, Comparison)]
    texts += [f"{a.low} {a.high} {list(a.terms.values())}" for a in engine.model.inputs if a.kind == "number"]
    numbers = {Decimal(numeral).normalize() for numeral in re.findall(rf"\b{NUMERAL}", " ".join(texts))}
    return 6 + max((max(number.adjusted(), -int(number.as_tuple().exponent)) for number in numbers), default=0)


def _given(holds: Quantity, operands: Sequence[Bounds], bound: int) -> Quantity:
    """A test of answers or numbers, which is open while it is open whether there are any."""
    known = minimum(operand.lower for operand in operands)
    if not bound:
        return minimum([known, holds])
    return minimum([maximum([holds, complement(known)]), *(operand.upper for operand in operands)])


def _operands(inputs: Sequence[Bounds]) -> tuple[Quantity, ...]:
    """Each input's degree; or, if any is open, all the lower degrees and then all the upper."""
    lower, upper = (tuple(input[bound] for input in inputs) for bound in (0, 1))
    return lower if lower == upper else lower + upper


def _read_degree(row: int, bound: int, state: State) -> Array:
    return np.rint(ONE * state.read([row])[0, bound])  # type: ignore[no-any-return]


def _read_number(row: int, otherwise: float, state: State) -> Array:
    return np.fmax(state.numbers[row], otherwise)  # type: ignore[no-any-return]
