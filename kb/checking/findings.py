"""What the checks share in reporting."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

from ...dsl.problems import Problem, Severity
from ...solver.errors import Place
from ..attributes import Attribute
from .search import Undecided


class Findings(list[Problem]):
    """The problems found so far."""

    def report(
        self, kind: str, severity: Severity, message: str, at: Place, example: Mapping[str, object] | None = None
    ) -> None:
        self.append(Problem(kind, severity, message, at.file, at.line or 1, at.column or 1, example=example))

    def report_idle(self, kind: str, message: str, at: Place, askable: Iterable[Attribute]) -> None:
        """Report something that does no work. The check lets rules settle what could also be asked, and says so."""
        if names := " or ".join(sorted(map(str, askable))):
            self.report(kind, "note", f"{message}, unless {names} is answered directly", at)
        else:
            self.report(kind, "warning", message, at)

    @contextmanager
    def deciding(self, whether: str, at: Place) -> Iterator[None]:
        """Note it if the question in hand is left undecided, and carry on."""
        try:
            yield
        except Undecided:
            self.report("undecided", "note", f"could not decide whether {whether}", at)
