"""The knowledge bases that come with the package."""

from collections.abc import Iterator
from pathlib import Path

from ..dsl.parser import parse
from ..dsl.tree import Setting, Statement, Table
from ..solver.errors import Place, RoughcutError, unknown_name
from ..solver.files import FileName, replacing

FOLDER = Path(__file__).with_name("examples")


def example_titles() -> dict[str, str]:
    """The title of each example, by its name. A file with no title is only a part of another."""
    return {
        path.stem: statement.arguments[0].value
        for path in sorted(FOLDER.glob("*.kb"))
        for statement in _statements(path)
        if isinstance(statement, Setting) and statement.keyword == "title"
    }


def copy_example(name: str, destination: FileName = ".") -> list[Path]:
    """Copy an example, and all that it reads, into a folder or to a `.kb` name. No file that differs is replaced."""
    stem, titles = name.lower().removesuffix(".kb"), example_titles()
    if stem not in titles:
        raise RoughcutError(unknown_name("example", name, titles))
    main, target = FOLDER / f"{stem}.kb", Path(destination)
    target = target if target.suffix == ".kb" else target / main.name
    copies = {target: main.read_bytes()} | {target.with_name(path.name): path.read_bytes() for path in _read_by(main)}
    for path, content in copies.items():
        if path.is_file() and path.read_bytes() != content:
            raise RoughcutError(
                "this file exists and differs; move it, or choose another place with -o", Place(str(path))
            )
    for path, content in copies.items():
        with replacing(path) as scratch:
            scratch.write_bytes(content)
    return list(copies)


def _statements(path: Path) -> list[Statement]:
    return parse(path.read_text(encoding="utf-8"), str(path)).statements


def _read_by(path: Path) -> Iterator[Path]:
    for statement in _statements(path):
        if isinstance(statement, Table) and statement.path:
            yield FOLDER / statement.path.value
        elif isinstance(statement, Setting) and statement.keyword == "include":
            yield (included := FOLDER / statement.arguments[0].value)
            yield from _read_by(included)
