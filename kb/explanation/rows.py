"""The rows of a table that stand behind a learned rule."""

from weakref import WeakKeyDictionary

import numpy as np

from ...solver.errors import listing
from ...solver.tables.table import Table
from ...solver.words import counted
from ..engine.circuit import Array, rows_of
from ..engine.engine import Engine
from ..model import LearnedRule, Vote
from .supposing import blocks_of, cell_answer, suppose
from .tree import FEW, Explanation, some

MOST_ROWS_LISTED = 1000
_ROWS_IN_TEXT = 8

_matches: WeakKeyDictionary[Vote, dict[LearnedRule, Array]] = WeakKeyDictionary()


def rows_behind(engine: Engine, vote: Vote, rule: LearnedRule) -> list[Explanation]:
    """The rows that meet a rule's premise, by their decision. Without the table, the counts that the rule states."""
    table = vote.table
    decision = (
        next((column for column in table.decisions if column.name == vote.attribute.name), None) if table else None
    )
    if table is None or decision is None:
        if rule.matched is None:
            return []
        text = f"right for {rule.support:,} of the {counted(rule.matched, 'row')} that it matched when it was learned"
        return [Explanation("rows", text, details={"count": rule.support, "matched": rule.matched})]
    if vote not in _matches:
        _matches[vote] = _match(engine, vote, table)
    matched = np.flatnonzero(np.unpackbits(_matches[vote][rule]))
    codes = decision.codes[matched]
    counts = np.bincount(codes)

    def group(code: int) -> Explanation:
        count, value = int(counts[code]), decision.values[code]
        names = [table.row_name(row) for row in matched[codes == code][:MOST_ROWS_LISTED]]
        shown = listing(names[:_ROWS_IN_TEXT]) + (", …" if count > _ROWS_IN_TEXT else "")
        share = f"{count:,} of its {len(matched):,} rows" if len(matched) > 1 else "its only row"
        text = f"{share} had {decision.name} = {'unknown' if value is None else value}: {shown}"
        details = {"table": vote.name, "value": value, "count": count, "matched": len(matched), "rows": names}
        return Explanation("rows", text, details=details)

    return some(np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)].tolist(), FEW, group, "value")


def _match(engine: Engine, vote: Vote, table: Table) -> dict[LearnedRule, Array]:
    """For each rule, a bit for every row. The rows are run as cases, so a premise means just what it does for one."""
    varied = {}
    for column in table.attributes:
        attribute = engine.model.attributes[column.name]
        cells = [cell_answer(attribute, cell) for cell in column.values]
        varied[attribute] = blocks_of(attribute, cells), column.codes
    premises = rows_of(engine.wiring.conditions[rule.premise] for rule in vote.rules)
    holds = np.hstack([degrees[:, 0] >= 0.5 for degrees in suppose(engine, {}, varied, premises)])
    return dict(zip(vote.rules, np.packbits(holds, axis=1), strict=True))
