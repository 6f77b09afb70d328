"""The file that a part belongs to. A file that another includes has no meaning by itself, so the whole is checked."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ...dsl.parser import parse
from ...dsl.tree import Setting
from ...solver.errors import RoughcutError
from ...solver.files import read_text

_MOST_NEIGHBOURS = 200


def root_of(path: Path) -> Path:
    """The outermost file that includes this one, sought in its folder and the one above; or else the file itself."""
    seen = {path.resolve()}
    while (including := next((file for file in _including(path) if file.resolve() not in seen), None)) is not None:
        path = including
        seen.add(path.resolve())
    return path


def _including(path: Path) -> Iterator[Path]:
    for folder in (path.parent, path.parent.parent):
        for neighbour in sorted(folder.glob("*.kb"))[:_MOST_NEIGHBOURS]:
            with suppress(RoughcutError):
                if neighbour.is_file() and path.name in (text := read_text(neighbour)):
                    yield from (
                        neighbour
                        for statement in parse(text).statements
                        if isinstance(statement, Setting) and statement.keyword == "include"
                        if (folder / statement.arguments[0].value).resolve() == path.resolve()
                    )
