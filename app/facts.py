"""Facts and conclusions as people type them: `NAME=VALUE`."""

from collections.abc import Iterable

from ..kb.model import Model
from ..solver.errors import RoughcutError, listing, unknown_name
from ..solver.tables.cells import narrow


def named_facts(model: Model, words: Iterable[str]) -> dict[str, str]:
    """The facts on a command line. An `any of` attribute may be named again."""
    facts: dict[str, str] = {}
    for word in words:
        if "=" not in narrow(word):
            raise RoughcutError(f"a fact is written NAME=VALUE, with no spaces around =, not {word!r}")
        name, typed = split_fact(model, word)
        if name in facts and model.attributes[name].kind != "any_of":
            raise RoughcutError(f"{name} is given twice")
        facts[name] = f"{facts[name]}, {typed}" if name in facts else typed
    return facts


def split_claim(model: Model, text: str) -> tuple[str, str]:
    """The attribute and the value in `NAME=VALUE`, or in a value that only one goal or derived attribute has."""
    for attributes in (model.goals, model.derived):
        owners = [each.name for each in attributes if each in model.derived and each.word(text) is not None]
        if len(owners) == 1:
            return owners[0], text
        if owners:
            raise RoughcutError(f"{listing(owners)} can all be {text}; say which, as in {owners[0]}={text}")
    if "=" not in narrow(text):
        values = dict.fromkeys(str(value) for goal in model.goals for value in goal.codes)
        raise RoughcutError(unknown_name("conclusion", text, values))
    return split_fact(model, text)


def split_fact(model: Model, text: str) -> tuple[str, str]:
    """The attribute and the answer in `NAME=VALUE`. A name may itself hold `=`."""
    signs = [position for position, letter in enumerate(narrow(text)) if letter == "="]
    sign = next((position for position in signs if text[:position].rstrip() in model.attributes), signs[0])
    return model.attribute(text[:sign]).name, text[sign + 1 :]
