"""The rules that an author writes: `rule` statements, and `rules` tables, which stand for one rule a row."""

from ...dsl import tree
from ...dsl.parser import Misread, parse_cell
from ...dsl.rows import Row
from ...dsl.tokens import Token
from ...solver.errors import Place, likely_word
from ...solver.tables.cells import match
from ..attributes import Attribute
from ..conditions import And, Condition
from ..model import Rule
from .premises import names_term, one_word, resolve_condition, resolve_expression
from .scope import Fault, Scope, literal, means_unknown, number
from .tables import data_rows

_ANY = ("-", "–", "—", "")


def expand_rule_tables(scope: Scope) -> None:
    """Add a `rule` statement for each row of a `rules` table, and declare the columns that nothing else does."""
    columns: dict[str, tuple[Place, list[tree.Check]]] = {}
    for statement in scope.each(tree.RuleTable):
        with scope:
            header, *rows = data_rows(statement, statement.name)
            rules = _expanded(scope, statement, header, rows)
            scope.document.statements = [*scope.document.statements, *rules]
            for name, check in (use for rule in rules for use in _uses(rule)):
                if name.value not in columns and scope.find(name.value) is None:
                    columns[name.value] = scope.place(name), []
                    if likely := likely_word(name.value, scope.attributes):
                        message = f"this column declares a new attribute {name.value!r}; did you mean {likely!r}?"
                        scope.report("unknown-name", message, name, "warning")
                if name.value in columns:
                    columns[name.value][1].append(check)
    for title, (place, checks) in columns.items():
        tokens = [tree.first_token(operand) for check in checks for operand in check.operands]
        if any(check.operator not in ("=", "!=", "in", "is") for check in checks):
            scope.attributes[title] = Attribute(title, "number", place)
        else:
            values = dict.fromkeys(literal(token) for token in tokens if not means_unknown(token))
            scope.attributes[title] = Attribute(title, "choice", place, tuple(values))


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


def _expanded(scope: Scope, statement: tree.RuleTable, header: Row, rows: list[Row]) -> list[tree.Rule]:
    titles = [
        Token("NAME" if cell.type != "CELL" else "WORD", cell.text, cell.line, cell.column) for cell in header.cells
    ]
    names = [title.value for title in titles]
    for position, title in enumerate(titles):
        if names.index(title.value) != position:
            raise Fault("duplicate", f"the column {title.value!r} is there twice", title)
    outputs = []
    for decision in statement.decisions:
        if (output := match(decision.value, names)) is None:
            raise scope.unknown("column", decision, names)
        outputs.append(output)

    rules = []
    for count, row in enumerate(rows, 1):
        clauses, conclusions, extras = [], [], {}
        for title, cell in zip(titles, row.cells, strict=True):
            if cell.text in _ANY:
                continue
            with scope:
                if title.text.lower() in ("cf", "because"):
                    extras[title.text.lower()] = cell
                elif title.value in outputs:
                    conclusions.append((title, _result(scope, title, cell)))
                else:
                    clauses.append(
                        tree.Clause(Token(title.type, title.text, cell.line, cell.column), _check(scope, title, cell))
                    )
                    if scope.find(title.value) is None:
                        clauses[-1].subject = title
        name = Token("WORD", f"{statement.name.value}.{count}", row.line, row.cells[0].column)
        premise = tree.Logic("and", tuple(clauses)) if clauses else None
        if not conclusions:
            scope.report("table", "this row concludes nothing", row.cells[-1], "warning")
        rules.append(tree.Rule(name, premise, tuple(conclusions), extras.get("cf"), extras.get("because")))
    return rules


def _check(scope: Scope, title: Token, cell: Token) -> tree.Check:
    """What a cell asks. A declared value needs no quotes here, even if it is not a plain word."""
    attribute = scope.find(title.value)
    if attribute and attribute.word(literal(cell)) is not None:
        return tree.Check("=", (cell,))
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


def _uses(rule: tree.Rule) -> list[tuple[Token, tree.Check]]:
    """Each column that a row fills, with what the cell says."""
    clauses = rule.premise.parts if isinstance(rule.premise, tree.Logic) else ()
    uses = [(tree.first_token(clause), clause.check) for clause in clauses if isinstance(clause, tree.Clause)]
    return uses + [(name, tree.Check("=", (result,))) for name, result in rule.conclusions]
