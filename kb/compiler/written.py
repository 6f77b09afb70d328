"""`rule` statements."""

from ...dsl import tree
from ...dsl.tokens import Token
from ...solver.errors import Place
from ..conditions import And, Condition
from ..model import Rule
from .premises import names_term, one_word, resolve_condition, resolve_expression
from .scope import Fault, Scope, number


def resolve_rules(scope: Scope) -> list[Rule]:
    """The rules of all `rule` statements."""
    rules: list[Rule] = []
    places: dict[str, Place] = {}
    for statement in scope.each(tree.Rule):
        name, place = statement.name.value, scope.place(statement.name)
        if places.setdefault(name, place) is not place:
            scope.report("duplicate", f"there is already a rule {name!r}, at {places[name]}", statement.name)
        premise = resolve_condition(scope, statement.premise) if statement.premise else And((), place)
        for conclusion in statement.conclusions:
            with scope:
                rules.append(_rule(scope, statement, premise, *conclusion, place))
    return rules


def _rule(
    scope: Scope, statement: tree.Rule, premise: Condition, name: Token, result: tree.Expression, place: Place
) -> Rule:
    cf = number(statement.cf) if statement.cf else 1
    if statement.cf and not -1 <= cf <= 1:
        scope.report("range", f"cf must lie from -1 to 1, not {statement.cf.text}", statement.cf)
    attribute, value, formula = scope.attribute(name), None, None
    if attribute.kind != "number" or names_term(scope, attribute, result):
        value = scope.value(attribute, one_word(attribute, result))
    else:
        formula = resolve_expression(scope, result)
        if isinstance(formula, int | float) and not attribute.holds(formula):
            raise Fault("range", attribute.refusal(formula), tree.first_token(result))
    because = statement.because.value if statement.because else None
    rule = Rule(statement.name.value, premise, attribute, value, formula, cf, because, place)
    if statement.cf and cf < 0 and rule.is_cloud:
        raise Fault("range", "a cloud rule cannot be evidence against; its cf must not be negative", statement.cf)
    return rule
