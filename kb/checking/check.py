"""Everything that is wrong with a knowledge base, in one report."""

from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Any

from ...dsl.problems import Problem, Severity
from ...dsl.tokens import tokenize
from ...solver.budget import Budget, OutOfTime
from ...solver.collector import building
from ...solver.errors import Place
from ...solver.files import FileName, read_text
from ..compiler.compile import Compilation, compile_text
from ..knowledge_base import KnowledgeBase
from .coverage import find_conflicts, find_gaps
from .findings import Findings
from .idle_inputs import find_idle_inputs
from .idle_rules import find_idle_rules
from .search import Search
from .translation import Translation

_STAGES = {
    "conflicts": find_conflicts,
    "gaps": find_gaps,
    "idle rules": find_idle_rules,
    "idle inputs": find_idle_inputs,
}
_FIELDS = ("kind", "severity", "message", "file", "line", "column", "example")


@dataclass(frozen=True, repr=False)
class Report:
    """The problems, by file and line."""

    problems: tuple[Problem, ...]
    complete: bool
    """The file compiled, and no question about it was left undecided."""

    @property
    def passed(self) -> bool:
        """There is no error and no warning. There may be notes."""
        return self.count("note") == len(self.problems)

    def count(self, severity: Severity) -> int:
        return sum(problem.severity == severity for problem in self.problems)

    def to_json(self) -> dict[str, Any]:
        problems = [{name: getattr(problem, name) for name in _FIELDS} for problem in self.problems]
        return {"problems": problems, "passed": self.passed, "complete": self.complete}

    def __repr__(self) -> str:
        return "\n".join(map(str, self.problems)) or "<no problems>"


def check(kb: KnowledgeBase, time_limit: float | Budget | None = None) -> Report:
    """Find conflicts, gaps, and rules and inputs that do no work. Each `example` has been confirmed by the engine.

    >>> from roughcut import loads
    >>> check(loads('''attribute volts: number 0..16
    ...     attribute battery: flat, good
    ...     rule low: if volts < 11.5 then battery = flat
    ...     rule high: if volts > 11.5 then battery = good'''))
    <text>:2:15: warning: no rule gives battery a value when volts = 11.5
    """
    budget = time_limit if isinstance(time_limit, Budget) else Budget(time_limit)
    findings, left = Findings(kb.warnings), dict(_STAGES) if kb.derived else {}
    with building(), closing(Search(Translation(kb.engine), budget)) as search:
        try:
            for name, stage in list(left.items()):
                stage(search, findings)
                del left[name]
        except OutOfTime:
            message = f"the time limit cut short the search for {', '.join(left)}"
            findings.report("undecided", "note", message, Place(kb.file))
    files = {file: position for position, file in enumerate(kb.files)}
    findings.sort(key=lambda problem: (files.get(problem.file, 0), problem.line, problem.column))
    return Report(tuple(findings), all(problem.kind != "undecided" for problem in findings))


def check_compilation(compilation: Compilation, time_limit: float | Budget | None = None) -> Report:
    """The compiler's faults if it found errors, and otherwise what `check` finds, with the lines that it points at."""
    if compilation.errors:
        return Report(compilation.problems, complete=False)
    report = check(KnowledgeBase.of(compilation), time_limit)
    lines = {document.file: document.lines for document in compilation.documents}
    return replace(report, problems=tuple(_with_excerpts(report.problems, lines)))


def check_text(text: str, file: str = "<text>", time_limit: float | None = None) -> Report:
    """Check the text of a knowledge base, which need not compile. Includes and tables are sought beside `file`."""
    return check_compilation(compile_text(text, file), time_limit)


def check_file(path: FileName, time_limit: float | None = None) -> Report:
    """Check a `.kb` file, which need not compile."""
    return check_text(read_text(path), str(path), time_limit)


def word_width(line: str, column: int) -> int:
    """The length of the word that starts at a column."""
    return next((len(token.text) for token in tokenize(line[column - 1 :])), 1)


def _with_excerpts(problems: Iterable[Problem], lines: dict[str, list[str]]) -> Iterable[Problem]:
    for problem in problems:
        if not problem.excerpt and problem.file in lines:
            line = lines[problem.file][problem.line - 1]
            problem = replace(problem, excerpt=line, width=word_width(line, problem.column))
        yield problem
