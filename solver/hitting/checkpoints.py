"""A search's progress in a file, so that it can go on after a stop or a crash."""

import json
import time
from collections import deque
from pathlib import Path
from typing import Any

from ..errors import Place, RoughcutError
from ..files import FileName, write_text
from ..stored import checksum, read_stored
from .bounds import Bounds
from .pieces import Piece
from .search import Round
from .source import ListedClauses

FORMAT, VERSION = "roughcut checkpoint", 1
_INTERVAL = 15  # seconds between saves


def _name(bounds: Bounds) -> str:
    """Listed clauses are named by their content, since a presolve that is cut short leaves other parts."""
    source = bounds.source
    return checksum([source.lists, bounds.costs]) if isinstance(source, ListedClauses) else "whole"


class Checkpoint:
    """One entry for each independent part of the problem with this `fingerprint`."""

    def __init__(self, path: FileName, fingerprint: str) -> None:
        self.path, self.fingerprint, self.saved_at = path, fingerprint, time.monotonic()
        self.parts: dict[str, dict[str, Any]] = {}
        if Path(path).exists():
            stored = read_stored(path, FORMAT, VERSION)
            if stored.get("checksum") != checksum(stored.get("parts")):
                raise RoughcutError("the checkpoint is damaged; delete it to start again", Place(str(path)))
            if stored.get("problem") != fingerprint:
                raise RoughcutError("this checkpoint belongs to another table or other options", Place(str(path)))
            self.parts = stored["parts"]
        self._write()

    def restore(self, bounds: Bounds) -> Round:
        """Tighten the bounds to what was saved, and return the round that was under way."""
        part = self.parts.get(_name(bounds))
        if not part:
            return Round()
        bounds.offer(part["best"])
        bounds.prove(part["lower"])
        return Round(
            part["budget"], deque(Piece(tuple(chosen), int(allowed, 16)) for chosen, allowed in part["pieces"])
        )

    def save(self, bounds: Bounds, current: Round, only_if_due: bool = False) -> None:
        if only_if_due and time.monotonic() < self.saved_at + _INTERVAL:
            return
        pieces = [] if bounds.closed else [[piece.chosen, f"{piece.allowed:x}"] for piece in current.pieces]
        self.parts[_name(bounds)] = {
            "best": bounds.best,
            "lower": bounds.lower,
            "budget": current.budget,
            "pieces": pieces,
        }
        self._write()

    def _write(self) -> None:
        header = {"format": FORMAT, "version": VERSION, "problem": self.fingerprint, "checksum": checksum(self.parts)}
        write_text(self.path, json.dumps({**header, "parts": self.parts}))
        self.saved_at = time.monotonic()
