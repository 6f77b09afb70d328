"""How many questions a consultation asks, and how long it takes to choose one.

Questions: rules are learned from a table, and every row is then consulted, with its own cells as the answers. The peer
asks for the columns from left to right, and stops as soon as the diagnosis needs nothing more. Both must end with the
diagnosis that the whole row gets, or the suite stops.

Time: the engine suite's layered rule bases, as they are and with a certainty factor on every rule. A turn is taking an
answer and choosing the next question, and the figure is the slowest turn in three whole consultations.
"""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence

import roughcut
from roughcut.dsl.tokens import quote_text

from ..harness import SHARED, Figure
from .engine import kb_text, layered_rules, random_cases

TABLES = ("zoo", "mushroom", "soybean")
METHODS = {"the default rules": "", "reduct rules": "using reduct"}
TURN_SECONDS = 0.1

Row = Mapping[str, object]
Strategy = Callable[[Row], str | None]


def questions_asked(kb: roughcut.KnowledgeBase, rows: Sequence[Row], ask: Strategy, answers: Row) -> int:
    """The questions for all rows together. Rows that have given the same answers so far get the same question."""
    if (name := ask(answers)) is None:
        (goal,), reached = kb.goals, kb.diagnose(answers)
        for row in rows:
            ours, whole = reached[goal.name], kb.diagnose(row)[goal.name]
            if (ours.status, ours.leaders) != (whole.status, whole.leaders):
                raise AssertionError(f"{answers} gave {ours}, but the whole row gives {whole}")
        return 0
    groups: dict[object, list[Row]] = {}
    for row in rows:
        groups.setdefault(row[name], []).append(row)
    return len(rows) + sum(questions_asked(kb, group, ask, {**answers, name: cell}) for cell, group in groups.items())


def question_figure(name: str, method: str) -> Figure:
    path = quote_text(str(SHARED / "tables" / f"{name}.csv"))
    kb = roughcut.loads(f"table cases from {path}\nlearn from cases {METHODS[method]}\n")
    table = kb.tables["cases"]
    rows = [
        dict(zip(table.names, cells, strict=True))
        for cells in zip(*(column.cells() for column in table.attributes), strict=True)
    ]

    def chosen(answers: Row) -> str | None:
        question = kb.consult(answers).next_question()
        return question.name if question else None

    def in_column_order(answers: Row) -> str | None:
        return table.names[len(answers)] if set(kb.diagnose(answers).open_inputs()) - answers.keys() else None

    ours, peer = (questions_asked(kb, rows, ask, {}) / len(rows) for ask in (chosen, in_column_order))
    note = f"{len(table.names)} columns"
    return Figure(
        f"questions asked, {name}, {method}",
        ours,
        peer,
        "column order",
        "questions",
        "at most half",
        ours <= peer / 2,
        note,
    )


def slowest_turn(kb: roughcut.KnowledgeBase, case: Row) -> float:
    started, turns = time.perf_counter(), []
    session = kb.consult()
    while question := session.next_question():
        turns.append(time.perf_counter() - started)
        started = time.perf_counter()
        session.answer(case[question.name])
    return max(turns)


def turn_figure(count: int, uncertain: bool) -> Figure:
    lines = kb_text(layered_rules(count)).splitlines()
    kb = roughcut.loads("\n".join(line + " cf 0.8" * (uncertain and line.startswith("rule")) for line in lines))
    took = max(slowest_turn(kb, case) for case in random_cases(3))
    work = f"the next question, {count:,} rules" + " with certainty factors" * uncertain
    return Figure(work, took, target="under 100 ms", met=took < TURN_SECONDS)


def figures() -> Iterator[Figure]:
    for count in (100, 1_000, 10_000):
        yield from (turn_figure(count, uncertain) for uncertain in (False, True))
    for name in TABLES if SHARED.is_dir() else ():
        yield from (question_figure(name, method) for method in METHODS)
