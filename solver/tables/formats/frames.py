"""Data that is in memory already, and Parquet files: frames, arrays, and lists or dicts of cells."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from ...errors import Place, RoughcutError
from ..cells import clean
from ..coding import EXACT, GROUP_CELLS, fits_floats, number_columns
from ..headers import name_of, numbered_names
from ..rows import collect
from ..sheet import Sheet, check_size
from ..table import Column, code_type


def read_frame(data: Any) -> Sheet:
    """Read a pandas, polars or Arrow frame, a NumPy array, a dict of columns, or a list of dicts or of rows."""
    library = type(data).__module__.partition(".")[0]
    if library == "pandas" or hasattr(data, "iloc"):
        return _from_pandas(data.to_frame() if data.ndim == 1 else data)
    if hasattr(data, "__arrow_c_stream__") or library == "polars":
        import polars as pl

        return _from_polars(data.collect() if isinstance(data, pl.LazyFrame) else pl.DataFrame(data))
    if isinstance(data, np.ndarray):
        return _from_array(data)
    if isinstance(data, Mapping):
        return _from_columns(data)
    if isinstance(data, Iterable) and not isinstance(data, bytes):
        rows = list(data)
        if all(isinstance(row, Mapping) for row in rows):
            names = dict.fromkeys(name for row in rows for name in row)
            return _from_columns({name: [row.get(name) for row in rows] for name in names})
        if all(isinstance(row, list | tuple) for row in rows):
            cells = (list(map(_as_cell, row)) for row in rows)
            return collect(numbered_names(len(rows[0])), enumerate(cells, 1), None)
    raise RoughcutError(f"cannot read a table from this {type(data).__name__}; give a file's name, a frame or rows")


def read_parquet(file: BinaryIO, source: str) -> Sheet:
    """Read a Parquet file. polars gets the open file, since it would take a name for a pattern or an address."""
    import polars as pl

    try:
        scan = pl.scan_parquet(file)
        check_size(scan.select(pl.len()).collect().item(), len(scan.collect_schema()), Place(source))
        frame = scan.collect()
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException) as error:
        raise RoughcutError(f"cannot read this as a Parquet file: {error}", Place(source)) from None
    sheet = _from_polars(frame)
    index = tuple(name for name in sheet.names if name.startswith("__index_level_"))  # where pandas keeps its index
    return replace(sheet, source=source, labels=index)


def _from_pandas(frame: Any) -> Sheet:
    check_size(len(frame), len(frame.columns), None)
    names = list(map(name_of, frame.columns))
    alike: dict[Any, list[int]] = {}
    for position, dtype in enumerate(frame.dtypes):
        alike.setdefault(dtype if isinstance(dtype, np.dtype) and dtype.kind in "iufO" else position, []).append(
            position
        )
    coded: dict[int, Column] = {}
    for key, positions in alike.items():
        if isinstance(key, int):
            coded[key] = _from_series(names[key], frame.iloc[:, key])
        else:
            group = _from_matrix([names[at] for at in positions], frame.iloc[:, positions].to_numpy().T)
            coded.update(zip(positions, group, strict=True))
    columns = [coded[position] for position in range(len(names))]
    index = frame.index
    if index.nlevels > 1 or (index.name is None and index.dtype.kind in "iu") or index.name in frame.columns:
        return Sheet(tuple(columns))
    label = _from_series(name_of(index.name) or "index", index)
    return Sheet((label, *columns), labels=(label.name,))


def _from_series(name: str, series: Any) -> Column:
    codes, values = series.factorize(use_na_sentinel=False)
    cells = tuple(map(_as_cell, values.tolist()))
    return Column(name, codes.astype(code_type(len(cells))), cells, nominal=series.dtype.name == "category")


def _from_polars(frame: Any) -> Sheet:
    import polars as pl

    from .bulk import word_columns

    check_size(len(frame), len(frame.columns), None)
    columns = []
    for series in frame:
        name, dtype = name_of(series.name), series.dtype
        if dtype in (pl.String, pl.Categorical, pl.Enum, pl.Boolean, pl.Date) and len(series):
            (column,) = word_columns([name], series.cast(pl.String))
            columns.append(replace(column, nominal=dtype in (pl.Categorical, pl.Enum)))
        elif dtype.is_float() or (dtype.is_integer() and series.cast(pl.Float64).abs().lt(EXACT).all()):
            columns.append(_from_cells(name, (series if dtype.is_float() else series.cast(pl.Float64)).to_numpy()))
        else:
            columns.append(_from_cells(name, series.to_list()))
    return Sheet(tuple(columns))


def _from_array(array: NDArray[Any]) -> Sheet:
    if array.dtype.names and array.ndim == 1:
        return _from_columns({name: array[name] for name in array.dtype.names})
    if array.ndim != 2:
        raise RoughcutError(f"a table is an array with 2 dimensions, and this one has {array.ndim}")
    check_size(array.shape[0], array.shape[1], None)
    return Sheet(tuple(_from_matrix(numbered_names(array.shape[1]), array.T)))


def _from_columns(columns: Mapping[Any, Any]) -> Sheet:
    for name, cells in columns.items():
        if isinstance(cells, str) or not hasattr(cells, "__len__"):
            raise RoughcutError(f"the column {name!r} must be a list of cells; for one row, pass [row]")
    if len(lengths := set(map(len, columns.values()))) > 1:
        raise RoughcutError(f"the columns differ in length, from {min(lengths)} to {max(lengths)} cells")
    return Sheet(tuple(_from_cells(name_of(name), cells) for name, cells in columns.items()))


def _from_matrix(names: Sequence[str], matrix: NDArray[Any]) -> list[Column]:
    """Code columns, one to a row of `matrix`."""
    if np.ma.isMaskedArray(matrix) or matrix.dtype.kind not in "iuf" or not fits_floats(matrix):
        rows = matrix.astype(str) if matrix.dtype.kind == "M" else matrix
        return [_from_cells(name, cells) for name, cells in zip(names, rows.tolist(), strict=True)]
    size = max(GROUP_CELLS // max(matrix.shape[1], 1), 1)
    groups = (slice(start, start + size) for start in range(0, len(names), size))
    columns = [column for at in groups for column in number_columns(names[at], np.array(matrix[at], float, order="C"))]
    for column in columns if matrix.dtype.kind == "f" and matrix.itemsize < 8 else ():
        if column.numbers is not None:
            column.numbers[:] = column.numbers.astype(matrix.dtype).astype(str)  # float32 0.1 is 0.1
    return columns


def _from_cells(name: str, cells: Sequence[Any] | NDArray[Any]) -> Column:
    if isinstance(cells, np.ndarray) and cells.ndim == 1:
        return _from_matrix([name], cells[None])[0]
    return Column.of(name, [cell if type(cell) is str else _as_cell(cell) for cell in cells])


def _as_cell(cell: object) -> Any:
    """Text stays as it is, to be read with its column. The rest is cleaned now: as keys, True would equal 1."""
    if isinstance(cell, set | frozenset | list | tuple):  # several answers at once
        parts = [str(clean(part)) for part in cell]
        return ", ".join(sorted(parts) if isinstance(cell, set | frozenset) else parts) or "none"
    return str(cell) if isinstance(cell, str) else clean(cell)
