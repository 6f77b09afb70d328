"""`rules` tables, which stand for one `rule` statement a row."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ...dsl import tree
from ...dsl.parser import Misread, parse_cell
from ...dsl.rows import Row
from ...dsl.tokens import Token
from ...solver.errors import likely_word
from ...solver.tables.cells import match
from ..attributes import Attribute
from ..spellings import Spellings
from .rows import data_rows
from .scope import Fault, Scope, literal, means_unknown

_ANY = ("-", "–", "—", "")
_CLAUSES = ("cf", "because")


def expand_rule_tables(scope: Scope) -> None:
    """Add the rules of every table to its file, and declare the columns that nothing else does."""
    new: dict[str, Attribute] = {}
    for statement in scope.each(tree.RuleTable):
        with scope:
            header, *rows = data_rows(statement, statement.name)
            rules = rules_of_rows(scope, statement, header, rows)
            scope.document.statements = [*scope.document.statements, *rules]
            for title in header.cells:
                if title.text.lower() not in _CLAUSES and scope.find(title.value) is None:
                    earlier = new.get(title.value) or _new_attribute(scope, title)
                    new[title.value] = _widened(earlier, [*_checks_of(title.value, rules)])
    scope.attributes.update(new)


def rules_of_rows(scope: Scope, statement: tree.RuleTable, header: Row, rows: list[Row]) -> list[tree.Rule]:
    """A rule for each row, named by the table and the row's number."""
    titles = [replace(cell, type="WORD" if cell.type == "CELL" else "NAME") for cell in header.cells]
    names: dict[str, Token] = {}
    for title in titles:
        if names.setdefault(title.value, title) is not title:
            raise Fault("duplicate", f"the column {title.value!r} is there twice", title)
    outputs = [Spellings(names).find(decision.value) for decision in statement.decisions]
    if None in outputs:
        raise scope.unknown("column", statement.decisions[outputs.index(None)], names)

    rules = []
    for count, row in enumerate(rows, 1):
        tests, conclusions, clauses = [], [], {}
        for title, cell in zip(titles, row.cells, strict=True):
            subject = Token(title.type, title.text, cell.line, cell.column)
            with scope:
                if cell.text in _ANY:
                    continue
                if title.text.lower() in _CLAUSES:
                    clauses[title.text.lower()] = cell
                elif title.value in outputs:
                    conclusions.append((subject, _result(scope, title, cell)))
                else:
                    tests.append(tree.Clause(subject, _check(scope, title, cell)))
        name = Token("WORD", f"{statement.name.value}.{count}", row.line, row.cells[0].column)
        premise = tree.Logic("and", tuple(tests)) if tests else None
        if not conclusions:
            scope.report("table", "this row concludes nothing", row.cells[-1], "warning")
        rules.append(tree.Rule(name, premise, tuple(conclusions), clauses.get("cf"), clauses.get("because")))
    return rules


def _check(scope: Scope, title: Token, cell: Token) -> tree.Check:
    """What a cell asks. A declared value needs no quotes here, even if it is not a plain word."""
    attribute = scope.find(title.value)
    if attribute and attribute.word(literal(cell)) is not None:
        return tree.Check("=", (cell,))
    if attribute and attribute.kind == "number" and re.fullmatch(r"-?\d+,\d+", cell.text):
        one, two = cell.text.replace(",", "."), cell.text.replace(",", ", ")
        raise Fault("number", f"{cell.text} could be one number or two; write {one} or else {two}", cell)
    try:
        return parse_cell(cell)
    except Misread as fault:
        if cell.text[0].isalpha() and (attribute is None or attribute.kind != "number"):
            return tree.Check("=", (cell,))
        raise Fault("syntax", fault.message, fault.token) from None


def _result(scope: Scope, title: Token, cell: Token) -> tree.Expression:
    check = _check(scope, title, cell)
    if check.operator not in ("=", "in", "is") or check.negated or len(check.operands) > 1:
        raise Fault("table", "a conclusion is one value, or = and a formula", cell)
    return check.operands[0]


def _new_attribute(scope: Scope, title: Token) -> Attribute:
    if likely := likely_word(title.value, scope.attributes):
        message = f"this column declares a new attribute {title.value!r}; did you mean {likely!r}?"
        scope.report("unknown-name", message, title, "warning")
    return Attribute(title.value, "choice", scope.place(title))


def _widened(attribute: Attribute, checks: list[tree.Check]) -> Attribute:
    """An undeclared column is a number if a cell has an order, a range or a formula. Otherwise it lists its values."""
    tokens = [operand for check in checks for operand in check.operands if isinstance(operand, Token)]
    listed = all(check.operator in ("=", "!=", "in", "is") and isinstance(check.operands[0], Token) for check in checks)
    if attribute.kind == "number" or not listed:
        return replace(attribute, kind="number", values=())
    values = list(attribute.values)
    for value in dict.fromkeys(literal(token) for token in tokens if not means_unknown(token)):
        if match(value, values) is None:
            values.append(value)
    return replace(attribute, values=tuple(values))


def _checks_of(name: str, rules: list[tree.Rule]) -> Iterator[tree.Check]:
    """What the cells of one column say."""
    for rule in rules:
        for test in rule.premise.parts if isinstance(rule.premise, tree.Logic) else ():
            if isinstance(test, tree.Clause) and tree.first_token(test).value == name:
                yield test.check
        yield from (tree.Check("=", (result,)) for subject, result in rule.conclusions if subject.value == name)
