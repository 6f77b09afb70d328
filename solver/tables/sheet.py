"""Named columns, as a file or a frame gives them, before any is chosen as the decision."""

from dataclasses import dataclass

from .table import Column


@dataclass(frozen=True, eq=False, repr=False)
class Sheet:
    """Columns of equal length, and what their source declares about them."""

    columns: tuple[Column, ...]
    source: str | None = None
    notes: tuple[str, ...] = ()
    decisions: tuple[str, ...] = ()
    """The columns that the format declares to be decisions."""

    def __len__(self) -> int:
        return len(self.columns[0].codes) if self.columns else 0

    def __repr__(self) -> str:
        return f"<Sheet: {len(self):,} rows, {len(self.columns):,} columns>"

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)
