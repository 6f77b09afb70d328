"""Tables in any file, `.kb` files included."""

from typing import Any

from ..solver.tables import read
from ..solver.tables.table import Table


def read_table(source: Any, *, table: str | None = None, **options: Any) -> Table:
    """Read a decision table."""
    return read.read_table(source, **options)
