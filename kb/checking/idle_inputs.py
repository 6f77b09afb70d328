"""Inputs that never matter: two cases that differ only in such an input give every goal the same degrees."""

from collections.abc import Iterator, Sequence
from contextlib import closing

import numpy as np

from ..attributes import Attribute
from ..dependencies import attributes_read
from ..engine.circuit import Array
from .cases import Cases
from .findings import Findings
from .formula import Formula
from .quantities import Quantity, cone
from .search import Search

_TRIALS = (16, 256)


def find_idle_inputs(search: Search, findings: Findings) -> None:
    """Report each input for which that can be proved. If it is a column of a table, that is only a note."""
    translation, model = search.translation, search.translation.engine.model
    outcomes = [quantity for goal in model.goals for quantity in translation.summary(goal)]
    quantities = cone(outcomes)
    relevant = set(quantities)
    doubtful = [input for input, facts in translation.facts.items() if not relevant.isdisjoint(facts)]
    idle = set(model.inputs) - set(doubtful)
    for count in _TRIALS:
        doubtful = _unmoving(search, doubtful, count)
    idle.update(_proved_idle(search, doubtful, quantities, outcomes))

    read = {attribute for rule in model.all_rules for attribute in attributes_read(rule)}
    idle -= {model.attributes[column.name] for table in model.tables.values() for column in table.decisions} - read
    columns = {name for table in model.tables.values() for name in table.names}
    for input in (input for input in model.inputs if input in idle):
        message = f"{input} never matters: " + (
            "no answer to it changes any goal" if input in read else "no rule reads it"
        )
        if input.name in columns or not model.rules:  # learning is meant to leave columns out
            findings.report("idle-input", "note", message, input.place)
        else:
            askable = translation.askable(model.goals) if input in doubtful else ()
            findings.report_idle("idle-input", message, input.place, askable)


def _unmoving(search: Search, inputs: Sequence[Attribute], count: int) -> list[Attribute]:
    """The inputs for which another answer changed no goal, in `count` of the random cases."""
    translation, engine, random = search.translation, search.translation.engine, search.random
    count = min(count, len(random))
    before = _summaries(random)[:, None, :count]
    found, at_once = [], len(random) // count
    for start in range(0, len(inputs), at_once):
        search.budget.check()
        batch = inputs[start : start + at_once]
        answers = np.repeat(random.answers[:, None, :count], len(batch), axis=1)
        for position, input in enumerate(batch):
            rows = [fact.row for fact in translation.facts[input]]
            answers[rows, position] = random.answers[rows, ::-1][:, :count]
        after = _summaries(Cases(translation, answers.reshape(engine.layout.height, -1)))
        moved = (after.reshape(-1, len(batch), count) != before).any(axis=(0, 2))
        found += [input for input, matters in zip(batch, moved, strict=True) if not matters]
    return found


def _summaries(cases: Cases) -> Array:
    engine = cases.translation.engine
    degrees = cases.state.read(engine.goal_rows).reshape(-1, len(cases))
    return np.vstack([degrees, np.fmax(cases.state.numbers[engine.goal_number_rows], -np.inf)])


def _proved_idle(
    search: Search, inputs: Sequence[Attribute], quantities: list[Quantity], outcomes: list[Quantity]
) -> Iterator[Attribute]:
    """Each question leaves its second case in the formula, so a new formula is begun when it has grown threefold."""
    pending = list(inputs)
    users: dict[Quantity, list[Quantity]] = {}
    for quantity in quantities if pending else ():
        for operand in quantity.operands:
            users.setdefault(operand, []).append(quantity)
    while pending:
        with closing(Formula(search.budget)) as formula:
            while pending and formula.variables < 3 * len(quantities) + 100:
                input = pending.pop()
                affected = cone(search.translation.facts[input], lambda quantity: users.get(quantity, ()))
                if not formula.satisfiable(_may_differ(formula, affected, outcomes)):
                    yield input


def _may_differ(formula: Formula, affected: list[Quantity], outcomes: list[Quantity]) -> int:
    """A literal that can be true if an outcome differs in a second case, which has its own `affected` quantities.

    A quantity differs only if an operand does; and a degree, only if it is not 0 in both cases, nor certain in both.
    """
    twins: dict[Quantity, Quantity] = {}
    differs: dict[Quantity, int] = {}
    for quantity in affected:
        twin = twins[quantity] = quantity.twin(tuple(twins.get(operand, operand) for operand in quantity.operands))
        literal = differs[quantity] = formula.variable()
        if quantity.operands:
            formula.add([-literal, *(differs[operand] for operand in quantity.operands if operand in differs)])
        if quantity.step:
            formula.add([-literal, *(formula.at_least(each, each.above(each.low)) for each in (quantity, twin))])
            formula.add([-literal, *(-formula.at_least(each, each.high) for each in (quantity, twin))])
    asked = formula.variable()
    formula.add([-asked, *(differs[outcome] for outcome in outcomes if outcome in differs)])
    return asked
