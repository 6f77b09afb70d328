"""The file that a consultation is saved in: JSON with a format version, the goals, and the answers in order."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ...solver.errors import Place, RoughcutError
from ...solver.files import FileName, read_text
from ...solver.stored import parse_stored
from ..attributes import Answer
from ..model import Model

FORMAT = "roughcut consultation"
VERSION = 1


def saved_text(model: Model, goals: Sequence[str] | None, answers: Mapping[str, Answer]) -> str:
    """The text of the file. Conclusions are left out, since they follow from the answers."""
    document = {"format": FORMAT, "version": VERSION, "title": model.title, "goals": goals}
    document["answers"] = [{"attribute": name, "answer": answer} for name, answer in answers.items()]
    return json.dumps(document, ensure_ascii=False, indent=2) + "\n"


def read_saved(text: str, file: str) -> tuple[list[str] | None, dict[str, Any]]:
    """The goals, if some were chosen, and the answers. Fields that this version does not know are passed over."""
    document = parse_stored(text, file, FORMAT, VERSION)
    goals, entries = document.get("goals"), document.get("answers")
    if not isinstance(entries, list):
        raise RoughcutError('"answers" must be a list', Place(file))
    if goals is not None and not (isinstance(goals, list) and all(isinstance(goal, str) for goal in goals)):
        raise RoughcutError('"goals" must be a list of names, or null', Place(file))
    return goals, _answers(entries, file)


def refuse_to_lose(path: FileName) -> None:
    """Raise an error if this names a file that holds something other than a saved consultation."""
    if Path(path).is_file() and Path(path).stat().st_size:
        try:
            read_saved(read_text(path), str(path))
        except RoughcutError:
            message = "this file holds something else, which would be lost; choose another name"
            raise RoughcutError(message, Place(str(path))) from None


def _answers(entries: list[Any], file: str) -> dict[str, Any]:
    answers = {}
    for count, entry in enumerate(entries, 1):
        match entry:
            case {"attribute": str(name), "answer": str() | int() | float() | list() | None as answer}:
                if name in answers:
                    raise RoughcutError(f"{name} is answered twice", Place(file))
                answers[name] = answer
            case _:
                raise RoughcutError(f'answer {count} must have an "attribute" and an "answer"', Place(file))
    return answers
