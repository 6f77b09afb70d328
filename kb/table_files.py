"""Reading and writing a table in any format. The solver's readers know all of them but `.kb`."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any, Unpack

from ..solver.errors import Place, RoughcutError, listing, unknown_name
from ..solver.files import FileName
from ..solver.tables import read
from ..solver.tables.options import Layout
from ..solver.tables.roles import Names
from ..solver.tables.table import Table

OUTPUT_FORMATS = {".csv": "csv", ".arff": "arff", ".tab": "rses", ".kb": "kb"}


def read_table(
    source: Any,
    *,
    table: str | None = None,
    decision: Names | None = None,
    ignore: Names = (),
    keep: Names = (),
    **layout: Unpack[Layout],
) -> Table:
    """Read a decision table from a data file, a `.kb` file, `-` for standard input, a frame, an array, or rows.

    `table` names one of the tables in a `.kb` file. The decision is the one that the source declares, else the last
    column. A column that only names the rows becomes the label, unless `keep` names it. `layout` settles what a file
    leaves open: `format`, `encoding`, `delimiter`, `sheet`, `header`, `decimal`, `dates` and `case`. The result's
    `notes` say what was decided without them.
    """
    is_file = isinstance(source, str | os.PathLike)
    if is_file and (layout.get("format") or Path(source).suffix.lower().removeprefix(".")) == "kb":
        found = _from_knowledge_base(source, table)
        chosen = read.read_table(found, decision=decision, ignore=ignore, keep=keep)
        return replace(chosen, source=str(source), other_files=found.files)
    if table is not None:
        raise RoughcutError("--table picks a table in a .kb file; for a workbook, use --sheet")
    return read.read_table(source, decision=decision, ignore=ignore, keep=keep, **layout)


def write_table(table: Table, path: FileName, format: str | None = None) -> None:
    """Write a table as `csv`, `arff`, `rses` or `kb`; by default, as the name ends.

    Its source is never replaced, and nor is a knowledge base that somebody wrote or edited.
    """
    from ..solver.tables.write import write_lines
    from .authoring.stamp import write_generated

    format = format or OUTPUT_FORMATS.get(Path(path).suffix.lower())
    if format is None:
        raise RoughcutError(
            f"cannot tell what to write; end the name in {listing(OUTPUT_FORMATS)}, or use --to", Place(str(path))
        )
    if format == "kb":
        write_generated(path, "".join(table_text(table, format)), table.files)
    else:
        write_lines(path, table_text(table, format), table.files)


def table_text(table: Table, format: str) -> Iterable[str]:
    """The text of a table's file, in pieces."""
    from ..solver.tables import write

    match format:
        case "csv":
            return write.csv_lines(table.columns)
        case "arff":
            return write.arff_lines(table)
        case "rses":
            return write.rses_lines(table)
        case "kb":
            from .writing import table_file

            return [table_file(table)]
    raise RoughcutError(unknown_name("format", format, OUTPUT_FORMATS.values()))


def _from_knowledge_base(path: FileName, name: str | None) -> Table:
    from .compiler.compile import read_tables

    tables = read_tables(path, name)
    if len(tables) != 1:
        problem = f"has several tables; choose one with --table: {listing(tables)}" if tables else "has no table"
        raise RoughcutError(f"this knowledge base {problem}", Place(str(path)))
    return next(iter(tables.values()))
