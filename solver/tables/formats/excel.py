"""Workbooks: Excel's xlsx, xlsm, xlsb and xls, and OpenDocument's ods."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import BinaryIO

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    MergedCellsNotLoaded,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from ...errors import Place, RoughcutError, listing, unknown_name
from ..cells import match
from ..headers import HEAD_ROWS, find_heading, is_blank
from ..options import Layout
from ..rows import Row, collect
from ..sheet import Sheet, check_size
from ..trimming import drop_furniture


def read_workbook(file: BinaryIO, source: str, layout: Layout) -> Sheet:
    """Read the chosen worksheet, or else the first that has room for a table."""
    try:
        with CalamineWorkbook.from_filelike(file) as workbook:
            worksheet, notes = _choose(workbook, layout.get("sheet"), source)
    except CalamineError as error:
        raise RoughcutError(f"cannot read this as a workbook: {error}", Place(source)) from None
    check_size(worksheet.height, worksheet.width, Place(source))
    rows = (row for row in _rows(worksheet) if not is_blank(row[1]))
    head = list(islice(rows, HEAD_ROWS + (layout.get("header") or 0)))
    heading = find_heading(head, layout.get("header"), source)
    data = (row for row in chain(head, rows) if row[0] >= heading.data_line)
    return drop_furniture(collect(heading.names, data, source, notes=(*notes, *heading.notes)))


def _choose(workbook: CalamineWorkbook, chosen: str | None, source: str) -> tuple[CalamineSheet, list[str]]:
    if chosen is not None:
        if (name := match(chosen, workbook.sheet_names)) is None:
            raise RoughcutError(unknown_name("sheet", str(chosen), workbook.sheet_names), Place(source))
        return _load(workbook, name), []
    names = [
        sheet.name
        for sheet in workbook.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    ]
    first = None
    for worksheet in (_load(workbook, name) for name in names):
        if worksheet.height > 1 and worksheet.width > 1:
            break
        first = first or (worksheet if worksheet.height else None)
    else:
        if first is None:
            raise RoughcutError("the table is empty", Place(source))
        worksheet = first
    others = listing(repr(name) for name in names if name != worksheet.name)
    return worksheet, [f"Read the sheet {worksheet.name!r}; --sheet picks another: {others}."] if others else []


def _load(workbook: CalamineWorkbook, name: str) -> CalamineSheet:
    with suppress(MergedCellsNotSupported):  # in OpenDocument
        return workbook.get_sheet_by_name(name, load_merged_cells=True)
    return workbook.get_sheet_by_name(name, load_merged_cells=False)


def _rows(worksheet: CalamineSheet) -> Iterator[Row]:
    """The rows by their numbers in the sheet. A cell that is merged downwards counts in each of its rows."""
    top, left = worksheet.start or (0, 0)
    rows = worksheet.to_python()
    with suppress(MergedCellsNotSupported, MergedCellsNotLoaded):
        for (first, column), (last, _) in worksheet.merged_cell_ranges:
            if first >= top and 0 <= column - left < worksheet.width:
                for row in rows[first - top + 1 : last - top + 1]:
                    row[column - left] = rows[first - top][column - left]
    for line, cells in enumerate(rows, top + 1):
        yield line, [str(cell).lower() if type(cell) is bool else cell for cell in cells]  # as a key, True equals 1
