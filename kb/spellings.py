"""Finding a name as a person typed it."""

from collections.abc import Collection

from ..solver.tables.cells import fold, trim


class Spellings:
    """Looks names up in any letter case and with spaces for underscores, unless that leaves a doubt.

    It follows the names as more are added.

    >>> names = Spellings(["Fever", "pH", "PH"])
    >>> names.find(" fever"), names.find("pH"), names.find("ph")
    ('Fever', 'pH', None)
    """

    def __init__(self, names: Collection[str]) -> None:
        self._names, self._count = names, 0
        self._folded: dict[str, str | None] = {}

    def find(self, typed: str) -> str | None:
        if typed in self._names:
            return typed
        if self._count != len(self._names):
            folded: dict[str, str | None] = {}
            for name in self._names:
                key = _key(name)
                folded[key] = None if key in folded else name
            self._folded, self._count = folded, len(self._names)
        return self._folded.get(_key(str(typed)))


def _key(name: str) -> str:
    return fold(trim(name)).replace(" ", "_")
