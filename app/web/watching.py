"""A knowledge base that follows its files as they are saved."""

import os
import threading
import time
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from ...dsl.problems import KnowledgeBaseError, Problem
from ...kb.knowledge_base import KnowledgeBase, load
from ...solver.errors import RoughcutError
from .jobs import Jobs

Stamp = tuple[int, int, int] | None


@dataclass(frozen=True)
class Edition:
    """The last knowledge base that loaded, and the errors in what has been saved since."""

    kb: KnowledgeBase
    errors: tuple[Problem, ...] = ()
    version: str = field(default_factory=lambda: os.urandom(8).hex())
    jobs: Jobs = field(default_factory=Jobs)


class Watcher:
    """Holds the current `edition`. Looking for a change costs one `stat` a file."""

    def __init__(self, kb: KnowledgeBase) -> None:
        self.edition = Edition(kb)
        self._stamps = _stamps(kb.files)
        self._retry_at = 0.0
        self._lock = threading.Lock()

    @property
    def outdated(self) -> bool:
        """A file with errors is also retried now and then, since what it lacks may be a file that is not watched."""
        retry = bool(self.edition.errors) and time.monotonic() >= self._retry_at
        return retry or _stamps(self._stamps) != self._stamps

    def reload(self) -> None:
        """Read the files again. Callers that arrive meanwhile wait, and share the result."""
        with self._lock:
            if not self.outdated:
                return
            old, started = self.edition, time.monotonic()
            stamps = _stamps(self._stamps)  # taken first, so that a save during the reading is not missed
            try:
                kb = load(old.kb.file)
            except RoughcutError as error:
                if (errors := _problems(error, old.kb.file)) != old.errors:
                    self.edition = replace(Edition(old.kb, errors), jobs=old.jobs)
                self._retry_at = time.monotonic() + 1 + 10 * (time.monotonic() - started)
            else:
                old.jobs.cancel()
                self.edition = Edition(kb)
                stamps = {file: stamps.get(file, stamp) for file, stamp in _stamps(kb.files).items()}
            self._stamps = stamps


def _problems(error: RoughcutError, file: str) -> tuple[Problem, ...]:
    if isinstance(error, KnowledgeBaseError):
        return error.problems
    return (Problem("file", "error", error.message, file),)


def _stamps(files: Iterable[str]) -> dict[str, Stamp]:
    return {file: _stamp(file) for file in files}


def _stamp(file: str) -> Stamp:
    try:
        status = Path(file).stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
