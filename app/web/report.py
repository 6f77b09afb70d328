"""A table's analysis, reducts and rules as one page that needs no other file."""

from collections.abc import Callable
from itertools import groupby
from pathlib import Path

from ...solver.errors import RoughcutError
from ...solver.exact import Number
from ...solver.learning.learn import learn
from ...solver.roughsets.enumeration import reducts
from ...solver.tables.table import Table
from .rendering import language_of, render
from .studies import Study, study

MOST_REDUCTS = 50
MOST_COUNTED = 1_000_000
MOST_RULES = 500
MOST_LEM2_ROWS = 10_000  # on more, the noise alone gives LEM2 thousands of rules


def report(
    table: Table,
    *,
    kind: str = "positive",
    missing: str = "value",
    beta: Number | None = None,
    method: str | None = None,
    time_limit: float,
    progress: Callable[[str], None] = lambda step: None,
) -> str:
    """The page. Each slow step has the time limit to itself, and the page says which of them it cut short."""
    progress("finding a minimum reduct")
    studied = study(table, time_limit, kind, missing, beta)
    progress("listing the reducts")
    listed = _reducts(studied, time_limit, kind, missing, beta)
    progress("learning rules")
    learned = _rules(table, time_limit, method, beta)
    title = Path(table.source or table.decision.name).name
    context = {"title": title, "studied": studied, "missing": missing, "beta": beta, **listed, **learned}
    return render("report.html", language_of(table.names), **context)


def _reducts(studied: Study, time_limit: float, kind: str, missing: str, beta: Number | None) -> dict[str, object]:
    """How many there are, and some of them: all if they are few, else minimum ones."""
    table, minimum = studied.analysis.table, studied.minimum
    stream = reducts(table, kind, missing=missing, beta=beta, limit=MOST_COUNTED, time_limit=time_limit / 2)
    tally = stream.tally(occurrences=True)
    if tally.interrupted:
        raise KeyboardInterrupt
    largest = None if tally.complete and tally.count <= MOST_REDUCTS else minimum.size
    stream = reducts(
        table, kind, missing=missing, beta=beta, max_size=largest, limit=MOST_REDUCTS, time_limit=time_limit / 2
    )
    found = sorted(list(stream) or [minimum.reduct], key=lambda names: (len(names), [*map(table.position, names)]))
    shares = {name: count / tally.count for name, count in (tally.occurrences or {}).items() if count}
    return {"tally": tally, "occurrences": shares, "reducts": found, "largest": largest, "all_listed": stream.complete}


def _rules(table: Table, time_limit: float, method: str | None, beta: Number | None) -> dict[str, object]:
    """The strongest rules for each decision. A table that none can be learned from still gets its report."""
    if method is None and len(table) <= MOST_LEM2_ROWS:
        method = "lem2"
    try:
        learned = learn(table, method, beta=beta, time_limit=time_limit)
    except RoughcutError as error:
        return {"learned": None, "failure": error.message}
    most = max(MOST_RULES // len(learned.values), 1)
    rules = [rule for _, group in groupby(learned.rules, lambda rule: rule.value) for rule in list(group)[:most]]
    return {"learned": learned, "rules": rules}
