"""What a compilation knows about the word at the cursor: what fits there, what it means, where it is declared."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple, TypeVar

from ...dsl import tree
from ...dsl.tokens import KEYWORDS, quote_name, quote_text, quote_value
from ...kb.attributes import Attribute, Value
from ...kb.compiler.compile import Compilation
from ...kb.compiler.scope import literal
from ...kb.model import Model
from ...solver.errors import Place, listing
from ...solver.tables.cells import match
from .cursor import Cursor

Named = TypeVar("Named", tree.Attribute, tree.Table)


class Suggestion(NamedTuple):
    text: str
    kind: Literal["attribute", "value", "table", "keyword"]
    detail: str = ""


class Meaning(NamedTuple):
    description: str
    place: Place


def suggestions(model: Model, cursor: Cursor) -> Iterator[Suggestion]:
    """An attribute's values where one of them belongs, and elsewhere names and keywords."""
    subject = _attribute(model, cursor.subject)
    if subject:
        yield from (
            Suggestion(quote_value(word), "value", str(subject.terms.get(str(word), ""))) for word in subject.codes
        )
        if not cursor.in_table:
            yield Suggestion("unknown", "keyword")
        if subject.kind != "number" or cursor.in_table:
            return
    if cursor.after and cursor.after.type == "FROM":
        yield from (Suggestion(quote_name(name), "table") for name in model.tables)
    elif not (cursor.word and cursor.word.text.startswith(('"', "“"))):
        yield from (Suggestion(str(each), "attribute", each.allowed) for each in model.attributes.values())
        if not cursor.in_table and not subject:
            yield from (Suggestion(keyword, "keyword") for keyword in KEYWORDS)


def meaning(compilation: Compilation, cursor: Cursor, file: str) -> Meaning | None:
    """What the word at the cursor, in `file`, stands for."""
    if not cursor.word:
        return None
    model, name, keyword = compilation.model, cursor.word.value, cursor.after.type if cursor.after else None
    if keyword in ("INCLUDE", "FROM") and cursor.word.type == "STRING":
        path = os.path.normpath(Path(file).parent / name)
        return Meaning(path, Place(path, 1, 1))
    if keyword == "RULE":
        rules = [rule for rule in model.rules if rule.name == name]
        return Meaning("\n".join(map(str, rules)), rules[0].place) if rules else None
    if keyword in ("FROM", "TABLE"):
        return _table(compilation, name)
    subject = _attribute(model, cursor.subject)
    if subject and (value := subject.word(literal(cursor.word))) is not None:
        return _value(compilation, subject, value)
    if attribute := _attribute(model, name):
        return Meaning(_described(model, attribute), attribute.place)
    return None


def _attribute(model: Model, name: str | None) -> Attribute | None:
    found = name if name is None or name in model.attributes else match(name, model.attributes)
    return None if found is None else model.attributes[found]


def _described(model: Model, attribute: Attribute) -> str:
    lines = [f"{attribute}: {attribute.allowed}" + (f" ({attribute.unit})" if attribute.unit else "")]
    lines += [f"term {quote_value(term)} = {concept}" for term, concept in attribute.terms.items()]
    if attribute.question:
        lines.append(f"Asked as {quote_text(attribute.question)}")
    rules = dict.fromkeys(rule.name for rule in model.derived.get(attribute, ()))
    role = "A goal, concluded" if attribute in model.goals else "Concluded"
    return "\n".join([*lines, f"{role} by {listing(rules)}" if rules else "An input: no rule concludes it"])


def _value(compilation: Compilation, attribute: Attribute, value: Value) -> Meaning:
    if attribute.terms:
        text = f"{attribute} is {quote_value(value)}: {attribute.terms[str(value)]}"
    else:
        text = f"{attribute} = {quote_value(value)}"
    if rules := [rule.name for rule in compilation.model.rules if (rule.attribute, rule.value) == (attribute, value)]:
        text += f"\nConcluded by {listing(rules)}"
    places = (
        Place(file, token.line, token.column)
        for file, statement in _statements(compilation, tree.Attribute, attribute.name)
        for token in ([term.name for term in statement.terms] or statement.values)
        if attribute.word(literal(token)) == value
    )
    return Meaning(text, next(places, attribute.place))


def _table(compilation: Compilation, name: str) -> Meaning | None:
    table = compilation.model.tables.get(name)
    for file, statement in _statements(compilation, tree.Table, name):
        text = f"table {quote_name(name)}" + (f": {len(table):,} rows of {listing(table.names)}" if table else "")
        return Meaning(text, Place(file, statement.name.line, statement.name.column))
    return None


def _statements(compilation: Compilation, kind: type[Named], name: str) -> Iterator[tuple[str, Named]]:
    """The statements of one kind that declare a name, each with its file."""
    for document in compilation.documents:
        for statement in document.statements:
            if isinstance(statement, kind) and statement.name.value == name:
                yield document.file, statement
