"""The server's pages. Each takes the current edition of the knowledge base, and gives its HTML."""

import hashlib
from collections.abc import Callable, Hashable, Mapping
from concurrent.futures import CancelledError
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from ...kb.checking.check import check_file
from ...kb.checking.graph import dependency_graph
from ...solver.errors import RoughcutError
from .bodies import Body
from .consultation import consultation_view
from .graph_layout import drawn_part, lay_out
from .rendering import language_of, render
from .studies import study
from .watching import Edition

RULES_A_PAGE = 100
_PATIENCE = 0.5
"""Seconds that a page waits for slow work, before it is sent with a note that the work goes on."""

Query = Mapping[str, str]


@dataclass(frozen=True)
class Pages:
    """`time_limit` bounds the checks, and the search for each table's minimum reduct."""

    edition: Edition
    time_limit: float

    def start(self, query: Query) -> str:
        """An empty frame, since only the browser knows whether there are answers already."""
        return self._page("consultation", session=None)

    def consultation(self, body: Body) -> str:
        return self._page("consultation", **consultation_view(self.edition.kb, body))

    def rules(self, query: Query) -> str:
        """The rules that have every word of `find`, a page at a time."""
        rules, words = self.edition.kb.all_rules, query.get("find", "").casefold().split()
        if words:
            texts = (f"{rule.name} {rule} {rule.because or ''}".casefold() for rule in rules)
            rules = tuple(rule for rule, text in zip(rules, texts, strict=True) if all(word in text for word in words))
        starts = range(0, len(rules) or 1, RULES_A_PAGE)
        start = next((start for start in starts if query.get("from") == str(start + 1)), 0)
        return self._page("rules", rules=rules, start=start, step=RULES_A_PAGE, find=query.get("find", ""))

    def checks(self, query: Query) -> str:
        work = partial(check_file, self.edition.kb.file, self.time_limit)
        return self._page("checks", **self._slow(("check", self.edition.version), work))

    def graph(self, query: Query) -> str:
        """The graph, and all about the attribute called `name`; by default, the first goal."""
        kb, graph = self.edition.kb, dependency_graph(self.edition.kb)
        default = next(iter(kb.goals or kb.attributes.values()), None)
        focus = kb.attributes.get(query.get("name", ""), default)
        part = drawn_part(graph, focus.name) if focus else graph
        return self._page("graph", graph=graph, focus=focus, drawing=lay_out(part), whole=part is graph)

    def tables(self, query: Query) -> str:
        """The table called `name`; by default, the first."""
        tables = self.edition.kb.tables
        name = query["name"] if query.get("name") in tables else next(iter(tables), None)
        slow = {} if name is None else self._slow(("table", name), lambda: study(tables[name], self.time_limit))
        return self._page("tables", name=name, **slow)

    def _slow(self, key: Hashable, work: Callable[[], object]) -> dict[str, Any]:
        """The `result` of a job, or its `failure`; or neither, while it runs."""
        try:
            return {"result": self.edition.jobs.start(key, work).result(_PATIENCE), "failure": None}
        except (TimeoutError, CancelledError):
            return {"result": None, "failure": None}
        except RoughcutError as error:
            return {"result": None, "failure": error.message}

    def _page(self, page: str, /, **context: object) -> str:
        kb = self.edition.kb
        return render(
            f"{page}.html",
            language_of(attribute.question or attribute.name for attribute in kb.inputs),
            page=page,
            edition=self.edition,
            kb=kb,
            title=kb.title or Path(kb.file).name,
            file_key=hashlib.sha256(bytes(Path(kb.file).absolute())).hexdigest()[:16],
            time_limit=self.time_limit,
            **context,
        )
