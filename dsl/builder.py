"""Makes a node of the syntax tree from the children of each rule in `grammar.lark`, as the parser reduces it."""

from typing import Any

from . import tree
from .tokens import Token

Children = list[Any]


class Builder:
    """One method for each rule of the grammar. An optional part that is absent is `None`."""

    start = names = values = numbers = range = rows = conclusions = conclusion = tally = support = tuple
    table_option = layouts = layout = given = expect = tuple

    def setting(self, children: Children) -> tree.Setting:
        keyword, argument = children[0], children[-1]
        return tree.Setting(keyword.text.lower(), argument if isinstance(argument, tuple) else (argument,))

    detail = option = setting

    def ask_after(self, children: Children) -> tree.Setting:
        return tree.Setting("after", children[-1])

    def attribute(self, children: Children) -> tree.Attribute:
        name, (kind, values), *rest = children
        details = tuple(part for part in rest if isinstance(part, tree.Setting))
        return tree.Attribute(name, kind, values, details, tuple(part for part in rest if isinstance(part, tree.Term)))

    def choice(self, children: Children) -> tuple[str, tree.Tokens]:
        return "choice", children[0]

    def any_of(self, children: Children) -> tuple[str, tree.Tokens]:
        return "any_of", children[0]

    def numeric(self, children: Children) -> tuple[str, tree.Tokens]:
        return "number", children[0] or ()

    def term(self, children: Children) -> tree.Term:
        return tree.Term(*children)

    def table(self, children: Children) -> tree.Table:
        name, *options, rows = children
        given = {keyword.type: argument for keyword, argument in options}
        decisions, ignored, layout = (given.get(keyword, ()) for keyword in ("ARROW", "IGNORE", "WITH"))
        return tree.Table(name, given.get("FROM"), given.get("LABEL"), decisions, ignored, layout, rows)

    def rules(self, children: Children) -> tree.RuleTable:
        return tree.RuleTable(*children)

    def learn(self, children: Children) -> tree.Learn:
        return tree.Learn(children[0], tuple(children[1:]))

    def rule(self, children: Children) -> tree.Rule:
        return tree.Rule(*children)

    def vote(self, children: Children) -> tree.Vote:
        name, decision, scale, nearest, missing, *ballots = children
        return tree.Vote(name, decision, scale, nearest is not None, missing or (), tuple(ballots))

    def ballot_premise(self, children: Children) -> tuple[Token, tree.Condition | None]:
        return children[0], children[1] if children[1:] else None

    def ballot(self, children: Children) -> tree.Ballot:
        (start, premise), *votes, support, because = children
        return tree.Ballot(start, premise, tuple(votes), support, because)

    def scale(self, children: Children) -> tree.Scale:
        return tree.Scale(*children)

    def decide(self, children: Children) -> tree.Decide:
        name, table, column, value, using, *actions = children
        return tree.Decide(name, table, column, value, using or (), tuple(actions))

    def action(self, children: Children) -> tree.Action:
        return tree.Action(*children)

    def test(self, children: Children) -> tree.Test:
        parts = [part for line in children[1:] for part in line]
        given = tuple(part for part in parts if isinstance(part, tuple))
        return tree.Test(children[0], given, tuple(part for part in parts if isinstance(part, tree.Clause)))

    def fact(self, children: Children) -> tuple[Token, tree.Tokens]:
        name, answer = children
        return name, (answer,) if isinstance(answer, Token) else answer or ()

    def expectation(self, children: Children) -> tree.Clause:
        name, operator, operand = children
        if operator.type == "IN":
            return tree.Clause(name, tree.Check("..", operand))
        return tree.Clause(name, tree.Check("is" if operator.type == "IS" else operator.sign, (operand,)))

    def condition(self, children: Children) -> tree.Logic:
        return tree.Logic("or", tuple(children))

    def conjunction(self, children: Children) -> tree.Logic:
        return tree.Logic("and", tuple(children))

    def negation(self, children: Children) -> tree.Logic:
        return tree.Logic("not", tuple(children))

    def test_of(self, children: Children) -> tree.Clause:
        return tree.Clause(*children)

    def equality(self, children: Children) -> tree.Clause:
        return tree.Clause(children[0], tree.Check("=", (children[1],)))

    def compared(self, children: Children) -> tree.Check:
        return tree.Check(children[0].sign, (children[1],))

    def among(self, children: Children) -> tree.Check:
        return tree.Check("in", children[-2], negated=children[0] is not None)

    def within(self, children: Children) -> tree.Check:
        return tree.Check("..", children[-1], negated=children[0] is not None)

    def being(self, children: Children) -> tree.Check:
        return tree.Check("is", (children[-1],), negated=children[1] is not None)

    def cell_values(self, children: Children) -> tree.Check:
        return tree.Check("in", children[0])

    def cell_range(self, children: Children) -> tree.Check:
        return tree.Check("..", children[0])

    def sum(self, children: Children) -> tree.Arithmetic:
        return tree.Arithmetic(tuple(children[::2]), tuple(children[1::2]))

    product = power = sum

    def negative(self, children: Children) -> tree.Expression:
        minus, operand = children
        if isinstance(operand, Token) and operand.type == "NUMERAL" and not operand.text.startswith("-"):
            return Token("NUMERAL", "-" + operand.text, minus.line, minus.column)
        return tree.Call(Token("MINUS", "-", minus.line, minus.column), (operand,))

    def call(self, children: Children) -> tree.Call:
        return tree.Call(children[0], tuple(children[1:]))
