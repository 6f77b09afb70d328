"""`scale FINE -> COARSE`: checked to be a coarsening, and expanded into rules."""

from collections.abc import Mapping

import numpy as np

from ...dsl import tree
from ...dsl.problems import KnowledgeBaseError
from ...dsl.tokens import Token, quote_value
from ...solver.errors import RoughcutError
from ...solver.files import FileName, read_text
from ...solver.tables.table import Table, Value
from ...solver.threeway.multiscale import coarsening, column_of, shown
from ..attributes import Attribute
from ..compiler.declarations import declare_attributes
from ..compiler.premises import resolve_condition
from ..compiler.rows import data_rows
from ..compiler.rule_tables import rules_of_rows
from ..compiler.scope import Fault, Reported, Scope, literal, number
from ..compiler.sources import gather
from ..compiler.tables import conform, read_sources
from ..conditions import And
from .coarsenings import Coarsening, Declarations, is_crisp
from .generated import ask_after, parsed_at
from .writing import scale_rules


def expand_scales(scope: Scope, tables: Mapping[str, Table]) -> list[Coarsening]:
    """Add the rules of each `scale` statement, and have its fine attribute asked after its coarse one."""
    for statement in scope.each(tree.Scale):  # first, since a scale may build on one that comes later in the file
        with scope:
            _declare_coarse(scope, statement)
    found: dict[str, Coarsening] = {}
    for statement in scope.each(tree.Scale):
        with scope:
            fine, coarse = _single(scope, statement.fine), _single(scope, statement.coarse)
            if coarse.name in found:
                message = f"{coarse.name} is already a coarser scale of {found[coarse.name].fine.name}"
                raise Fault("scale", message, statement.coarse)
            if coarse is fine:
                raise Fault("scale", "a scale joins two different attributes", statement.coarse)
            holders = {name: table for name, table in tables.items() if {fine.name, coarse.name} <= set(table.names)}
            rules = _written(scope, statement) if statement.rows else _from_data(statement, fine, coarse, holders)
            found[coarse.name] = scale = _resolved(scope, fine, coarse, rules)
            if statement.rows:
                _check_rows(scope, scale, statement, rules)
            for name, table in holders.items():
                _check_table(scale, name, table, statement.coarse)
            scope.document.statements = [*scope.document.statements, *rules]
            ask_after(scope, fine.name, coarse.name)
    return list(found.values())


def read_declarations(path: FileName) -> Declarations:
    """The attributes and scales of a `.kb` file, without compiling its rules."""
    scope = gather(read_text(path), str(path))
    sources = read_sources(scope)
    declare_attributes(scope)
    scales = expand_scales(scope, conform(scope, sources))
    if scope.failed:
        raise KnowledgeBaseError(problem for problem in dict.fromkeys(scope.problems) if problem.severity == "error")
    return Declarations(scope.attributes, scales)


def _declare_coarse(scope: Scope, statement: tree.Scale) -> None:
    """A coarse attribute that nothing declares has the values of its rows."""
    name = statement.coarse
    if statement.rows and scope.find(name.value) is None:
        scope.unreadable.add(name.value)
        values = dict.fromkeys(literal(_conclusion(rule)) for rule in _written(scope, statement))
        scope.attributes[name.value] = Attribute(name.value, "choice", scope.place(name), tuple(values))


def _single(scope: Scope, name: Token) -> Attribute:
    if (attribute := scope.attribute(name)).kind == "any_of":
        raise Fault("scale", f"a scale needs one value at a time, but {attribute.name} is `any of`", name)
    return attribute


def _written(scope: Scope, statement: tree.Scale) -> list[tree.Rule]:
    fine, coarse = statement.fine, statement.coarse
    header, *rows = data_rows(statement, coarse)
    if sorted(cell.value.casefold() for cell in header.cells) != sorted(n.value.casefold() for n in (fine, coarse)):
        raise Fault("scale", f"the header must be | {fine.value} | {coarse.value} |", header.cells[0])
    name = Token("WORD", f"{coarse.value}_scale", coarse.line, coarse.column)
    rules = [
        rule for rule in rules_of_rows(scope, tree.RuleTable(name, (coarse,), ()), header, rows) if rule.conclusions
    ]
    _part_ranges(rules)
    return rules


def _part_ranges(rules: list[tree.Rule]) -> None:
    """An end that a range shares goes to the row that names it by `<=` or `>=`, and otherwise to the upper range."""
    clauses = [
        (rule, clause)
        for rule in rules
        if isinstance(rule.premise, tree.Logic)
        for clause in rule.premise.parts
        if isinstance(clause, tree.Clause) and not clause.check.negated
    ]

    def marks(*operators: str) -> list[float]:
        tokens = [tree.first_token(c.check.operands[0]) for _, c in clauses if c.check.operator in operators]
        return [number(token) for token in tokens if token.type == "NUMERAL"]

    starts, stops = marks("..", ">="), marks("<=")
    for rule, clause in clauses:
        if clause.check.operator == "..":
            low, high = map(tree.first_token, clause.check.operands)
            if number(low) < number(high):
                signs = ">" if number(low) in stops else ">=", "<" if number(high) in starts else "<="
                checks = [tree.Check(sign, (end,)) for sign, end in zip(signs, (low, high), strict=True)]
                rule.premise = tree.Logic("and", tuple(tree.Clause(clause.subject, check) for check in checks))


def _from_data(
    statement: tree.Scale, fine: Attribute, coarse: Attribute, tables: Mapping[str, Table]
) -> list[tree.Rule]:
    if not tables:
        message = f"this scale needs rows, or a table with the columns {fine.name} and {coarse.name}"
        raise Fault("scale", message, statement.coarse)
    mapping: dict[Value, Value] = {}
    for name, table in tables.items():
        try:
            mapping |= coarsening(table, fine.name, coarse.name, allow_gaps=True)
        except RoughcutError as error:
            raise Fault("scale", f"in the table {name}, {error.message}", statement.coarse) from None
    by_intervals = fine.kind == "number" and not any(isinstance(value, str) for value in mapping)
    rules = parsed_at(statement.coarse, scale_rules(mapping, fine.name, coarse.name, by_intervals))
    return [rule for rule in rules if isinstance(rule, tree.Rule)]


def _resolved(scope: Scope, fine: Attribute, coarse: Attribute, rules: list[tree.Rule]) -> Coarsening:
    faults, rows = len(scope.problems), []
    for rule in rules:
        condition = resolve_condition(scope, rule.premise) if rule.premise else And((), scope.place(rule.name))
        if not is_crisp(condition):
            raise Fault("scale", "a scale lists values or compares with numbers; it cannot use terms", rule.name)
        result = _conclusion(rule)
        rows.append((condition, number(result) if coarse.kind == "number" else scope.value(coarse, result)))
    if len(scope.problems) > faults or not rows:
        raise Reported
    return Coarsening(fine, coarse, rows)


def _conclusion(rule: tree.Rule) -> Token:
    return tree.first_token(rule.conclusions[0][1])


def _check_rows(scope: Scope, scale: Coarsening, statement: tree.Scale, rules: list[tree.Rule]) -> None:
    """Each fine value must have exactly one coarse value. A number may lack one, since it may never occur."""
    probes, left_out = scale.probes(), []
    for value, matches in zip(probes.values, scale.matches(probes).T, strict=True):
        case = f"{scale.fine.name} = {quote_value(value)}"
        results = {scale.rows[row][1]: rules[row].name for row in np.flatnonzero(matches).tolist()}
        if len(results) > 1:
            first, second, *_ = results
            message = f"this is not a coarsening: {case} would be both {shown(first)} and {shown(second)}"
            raise Fault("scale", message, results[second])
        if not results:
            left_out.append(case)
    if left_out:
        message = f"this scale gives no {scale.coarse.name} for {left_out[0]}"
        scope.report("scale", message, statement.coarse, "warning" if scale.fine.kind == "number" else "error")


def _check_table(scale: Coarsening, name: str, table: Table, at: Token) -> None:
    fine, stated = column_of(table, scale.fine.name), column_of(table, scale.coarse.name)
    implied = scale.applied(fine)
    _, rows = np.unique(implied.codes.astype(np.int64) * len(stated.values) + stated.codes, return_index=True)
    for row in sorted(rows.tolist()):
        if None not in (implied[row], stated[row]) and implied[row] != stated[row]:
            message = (
                f"row {table.row_name(row)} of the table {name} has {stated.name} = {stated[row]}, "
                f"but by this scale {fine.name} = {fine[row]} makes it {implied[row]}"
            )
            raise Fault("scale", message, at)
