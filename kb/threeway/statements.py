"""The statements `scale` and `decide`, which stand for ordinary attributes and rules."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from ...dsl import tree
from ...solver.errors import RoughcutError
from ...solver.tables.cells import match
from ...solver.tables.table import Table, Value
from ...solver.threeway.losses import DEFAULT_LOSSES, Action, Losses
from ...solver.threeway.sequential import three_way
from ..attributes import Attribute
from ..compiler.scope import Fault, Reported, Scope, literal
from .coarsenings import Coarsening, with_scales
from .generated import ask_after, parsed_at
from .scale_statements import expand_scales
from .writing import asking_order, decision_rules


def expand(scope: Scope, tables: Mapping[str, Table]) -> None:
    """Check each `scale` and `decide` statement, and add what it stands for to its file."""
    faults = len(scope.problems)
    scales = expand_scales(scope, tables)
    sound = all(problem.severity != "error" for problem in scope.problems[faults:])
    decided: set[str] = set()
    for statement in scope.each(tree.Decide):
        with scope:
            goal, values, losses = _actions(scope, statement)
            if goal.name in decided:
                raise Fault("duplicate", f"{goal.name} is already decided", statement.name)
            decided.add(goal.name)
            if not sound:
                raise Reported
            _decide(scope, statement, goal, values, losses, *_table(scope, statement, tables, scales))


def _actions(scope: Scope, statement: tree.Decide) -> tuple[Attribute, dict[Action, Value], Losses]:
    """The attribute that is decided, which may declare itself here; its value for each action; and the losses."""
    name, given = statement.name, {Action(action.verb.text.lower()): action for action in statement.actions}
    if statement.actions and not len(given) == len(statement.actions) == len(Action):
        scope.unreadable.add(name.value)
        raise Fault("decide", "give one line each for accept, defer and reject, or none at all", name)
    words = [literal(given[action].value) if given else str(action) for action in Action]
    if (goal := scope.find(name.value)) is None:
        goal = scope.attributes[name.value] = Attribute(
            name.value, "choice", scope.place(name), tuple(dict.fromkeys(words))
        )
    values: dict[Action, Value] = {}
    for action, word in zip(Action, words, strict=True):
        if (value := goal.word(word)) is None:
            raise Fault("unknown-value", goal.refusal(word), given[action].value if given else name)
        values[action] = value
    if not given:
        return goal, values, DEFAULT_LOSSES
    lines = [given[action] for action in Action]
    try:
        return goal, values, Losses.of(*(line.if_so.text for line in lines), *(line.if_not.text for line in lines))
    except RoughcutError as error:
        raise Fault("decide", error.message, given[Action.DEFER].verb) from None


def _table(
    scope: Scope, statement: tree.Decide, tables: Mapping[str, Table], scales: Sequence[Coarsening]
) -> tuple[Table, dict[str, list[str]]]:
    if (name := match(statement.table.value, tables)) is None:
        raise scope.unknown("table", statement.table, tables)
    table, column = tables[name], scope.attribute(statement.column).name
    decisions = tuple(decision for decision in table.decisions if decision.name == column)
    if not decisions:
        raise Fault("decide", f"the decision of {name} is {table.decision.name}, not {column}", statement.column)
    return with_scales(Table(table.attributes, decisions, table.label), scales)


def _decide(
    scope: Scope,
    statement: tree.Decide,
    goal: Attribute,
    values: Mapping[Action, Value],
    losses: Losses,
    table: Table,
    scales: Mapping[str, Sequence[str]],
) -> None:
    target = scope.value(scope.attribute(statement.column), statement.value)
    using = [scope.attribute(token).name for token in statement.using]
    categorical = [name for name in table.names if scope.attributes[name].kind != "number"]
    try:
        result = three_way(table, target, losses, scales=scales, using=using, categorical=categorical)
    except RoughcutError as error:
        raise Fault("decide", error.message, (*statement.using, statement.table)[0]) from None
    if not asking_order(result):
        scope.report("decide", "with these losses, every case is deferred", statement.name, "warning")
    for earlier, later in pairwise(asking_order(result)):
        ask_after(scope, later, earlier)
    rules = []
    for added in parsed_at(statement.name, decision_rules(result, goal.name, values, scope.attributes)):
        if isinstance(added, tree.Attribute):
            stage = Attribute(added.name.value, "any_of", scope.place(added.name), tuple(map(str, Action)))
            scope.attributes[stage.name] = stage
        else:
            rules.append(added)
    scope.document.statements = [*scope.document.statements, *rules]
