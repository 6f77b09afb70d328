"""What the checks share in reporting."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from ...dsl.problems import Problem, Severity
from ...solver.errors import Place
from .search import Undecided


class Findings(list[Problem]):
    """The problems found so far."""

    def report(
        self, kind: str, severity: Severity, message: str, at: Place, example: Mapping[str, object] | None = None
    ) -> None:
        self.append(Problem(kind, severity, message, at.file, at.line or 1, at.column or 1, example=example))

    @contextmanager
    def deciding(self, whether: str, at: Place) -> Iterator[None]:
        """Note it if the question in hand is left undecided, and carry on."""
        try:
            yield
        except Undecided:
            self.report("undecided", "note", f"could not decide whether {whether}", at)
