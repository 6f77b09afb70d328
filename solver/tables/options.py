"""The options that settle what a file leaves open. Each is worked out from the file unless it is given."""

from typing import Literal, TypedDict

from ..errors import RoughcutError, unknown_name
from .dates import DateOrder

CHOICES = {
    "format": ("csv", "excel", "parquet", "arff", "keel", "rses", "rseslib", "isf", "lers", "c45"),
    "decimal": ("point", "comma"),
    "dates": ("dmy", "mdy"),
    "case": ("keep", "fold"),
}


class Layout(TypedDict, total=False):
    """How a file is laid out and spelled."""

    format: str | None
    encoding: str | None
    delimiter: str | None
    sheet: str | None
    header: int | None
    """The line that names the columns, or 0 if none does."""
    decimal: Literal["point", "comma"] | None
    dates: DateOrder | None
    case: Literal["keep", "fold"] | None


def check_layout(layout: Layout) -> None:
    """Refuse a mistyped option, which would otherwise be ignored."""
    for option, value in layout.items():
        if option not in Layout.__annotations__:
            raise RoughcutError(unknown_name("option", option, Layout.__annotations__))
        if value is not None and option in CHOICES and value not in CHOICES[option]:
            raise RoughcutError(unknown_name(option, str(value), CHOICES[option]))
