"""Rules that vote: those that `learn from` finds in a table, and those that a `vote` statement spells out."""

import hashlib
from collections.abc import Container, Mapping
from typing import Any, get_args

from ...dsl import tree
from ...dsl.tokens import Token
from ...solver.errors import Place, RoughcutError, unknown_name
from ...solver.learning import rules as learning
from ...solver.learning.voting import Scale
from ...solver.tables.table import Table
from ..attributes import Attribute, Value
from ..conditions import Among, And, Comparison, Condition, IsTerm, IsUnknown, Not
from ..model import LearnedRule, Vote
from ..spellings import Spellings
from .premises import all_of, guarded, resolve_condition
from .scope import Fault, Scope, number

_MOST_VOTES = 10**12


class Lessons:
    """The rules last learned from each table, for an editor, which compiles much the same text again and again."""

    def __init__(self) -> None:
        self._last: dict[str, tuple[bytes, learning.RuleSet]] = {}

    def learn(self, name: str, table: Table, **options: Any) -> learning.RuleSet:
        """The table's rules, learned again only if it or the options have changed."""
        from ...solver.learning.learn import learn

        digest = hashlib.sha256(repr(options).encode())
        for column in (*table.attributes, table.decision):
            digest.update(repr((column.name, column.nominal, list(column.values))).encode() + column.codes.tobytes())
        if name not in self._last or self._last[name][0] != digest.digest():
            self._last[name] = digest.digest(), learn(table, **options)
        return self._last[name][1]


def resolve_votes(scope: Scope, tables: Mapping[str, Table], lessons: Lessons | None = None) -> list[Vote]:
    """The rules of all `vote` and `learn` statements. One name is one source, so it can be used only once."""
    votes: dict[str, Vote] = {}

    def add(vote: Vote, at: Token) -> None:
        if votes.setdefault(vote.name, vote) is not vote:
            raise Fault("duplicate", f"the rules of {vote.name!r} already vote, at {votes[vote.name].place}", at)

    for written in scope.each(tree.Vote):
        with scope:
            add(_written(scope, written, tables.get(written.name.value)), written.name)
    for statement in scope.each(tree.Learn):
        with scope:
            if (name := Spellings(tables).find(statement.table.value)) is None:
                raise scope.unknown("table", statement.table, tables)
            add(_learned(scope, statement, name, tables[name], lessons), statement.table)
    return list(votes.values())


def _written(scope: Scope, statement: tree.Vote, table: Table | None) -> Vote:
    name, attribute = statement.name.value, _decision(scope.attribute(statement.decision), statement.decision)
    missing = {scope.attribute(token) for token in statement.missing}
    scale: Any = statement.scale.text.lower() if statement.scale else "counts"
    if statement.scale and scale not in get_args(Scale):
        raise Fault("unknown-name", unknown_name("way to vote", scale, get_args(Scale)), statement.scale)
    rules = []
    for count, line in enumerate(statement.ballots, 1):
        place = scope.place(line.start)
        premise = resolve_condition(scope, line.premise, missing) if line.premise else And((), place)
        with scope:
            votes: dict[Value, int] = {}
            for token, amount in line.votes:
                if (value := scope.value(attribute, token)) in votes:
                    raise Fault("duplicate", f"the value {token.value!r} is listed twice", token)
                votes[value] = _count(amount)
            support, matched = map(_count, line.support) if line.support else (None, None)
            because = line.because.value if line.because else None
            rules.append(LearnedRule(f"{name}.{count}", premise, attribute, votes, support, matched, because, place))
    return Vote(name, attribute, tuple(rules), scale, statement.nearest, table, scope.place(statement.name))


def _learned(scope: Scope, statement: tree.Learn, name: str, table: Table, lessons: Lessons | None) -> Vote:
    from ...solver.learning.learn import learn

    at, place = statement.table, scope.place(statement.table)
    if len(table.decisions) > 1:
        raise Fault("table", "rules can be learned for only one decision, but this table has several", at)
    attribute = _decision(scope.attributes[table.decision.name], at)
    categorical = [column for column in table.names if scope.attributes[column].kind != "number"]
    try:
        options: dict[str, Any] = dict(map(_option, statement.options), categorical=categorical)
        found = lessons.learn(name, table, **options) if lessons else learn(table, **options)
    except RoughcutError as error:
        raise Fault("learn", error.message, statement.options[0].arguments[0] if statement.options else at) from None
    missing = {scope.attributes[column] for column in found.incomplete}
    rules = []
    for count, rule in enumerate(found.rules, 1):
        premise = all_of(tuple(_condition(scope, part, missing, place) for part in rule.conditions), place)
        votes = {value: amount for value, amount in rule.votes.items() if value is not None}
        rules.append(LearnedRule(f"{name}.{count}", premise, attribute, votes, rule.support, rule.matched, None, place))
    return Vote(name, attribute, tuple(rules), found.scale, found.nearest, table, place)


def _option(option: tree.Setting) -> tuple[str, Any]:
    """An option of `learn from`, as an argument of `learn`."""
    first = option.arguments[0]
    match option.keyword:
        case "using":
            return "method", first.text.lower()
        case "cut":
            return "discretize", first.text.lower()
        case "beta":
            return "beta", first.text
        case "bounds":
            if len(option.arguments) != 2:
                raise Fault("learn", "bounds takes two numbers, such as 0.2, 0.8", first)
            return "bounds", tuple(token.text for token in option.arguments)
    return "nearest", True


def _condition(scope: Scope, part: learning.Condition, missing: Container[Attribute], place: Place) -> Condition:
    attribute = scope.attributes[part.attribute]
    test: Condition
    if part.value is None:
        test = IsUnknown(attribute, place)
    elif attribute.kind != "number":
        test = Among(attribute, (part.value,), place)
    elif isinstance(part.value, str):
        test = IsTerm(attribute, part.value, place)
    else:
        test = Comparison(attribute, "=" if part.operator == "!=" else part.operator, part.value, place)
    return guarded(Not(test, place) if part.operator == "!=" else test, missing)


def _decision(attribute: Attribute, at: Token) -> Attribute:
    if attribute.kind == "number":
        raise Fault("type", f"rules vote for values, but {attribute.name} is a number; list its values instead", at)
    return attribute


def _count(token: Token) -> int:
    count = number(token)
    if not isinstance(count, int) or count > _MOST_VOTES:
        raise Fault("number", f"this must be a whole number, at most {_MOST_VOTES:,}", token)
    return count
