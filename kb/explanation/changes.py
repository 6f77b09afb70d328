"""The fewest changed answers that would give another value.

The search settles one attribute at a time, and leaves the rest unasked. More answers never widen a degree's bounds, so
a draft whose bounds already rule the value out can be dropped, with all that would grow from it. If there are too many
drafts only the most promising are kept, and the cheapest of those given up on limits what the search has proved.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ..attributes import Answer, Attribute, Value
from ..engine.circuit import Array, Node, rows_of
from ..engine.diagnosis import Diagnosis
from ..engine.engine import Engine
from ..engine.status import floor
from .supposing import UNASKED, Alternatives, Unasked, blocks_of, suppose

MOST_CHANGES = 20
MOST_WORK = 100_000_000
"""The search stops after computing about this many degrees, which takes a second or two."""

_WIDTHS = (4, 32, 256, 2048, 16384)
_WORK_A_RUN = 20_000
_KEEP, _OPEN = 0, 1
_NEVER = 1 << 30


@dataclass(frozen=True)
class Changes:
    """Answers that would give a value: `changed` replace some that were given, and `added` are yet to be asked.

    No way changes fewer than `lower_bound` answers. If none was found, `changed` is `None`.
    """

    changed: Mapping[str, Answer] | None
    added: Mapping[str, Answer]
    lower_bound: int | None
    """`None` if it is proved that no answers give the value."""

    @property
    def fewest(self) -> bool:
        """Whether it is proved that no fewer changes would do."""
        return self.changed is not None and len(self.changed) == self.lower_bound


def fewest_changes(engine: Engine, facts: Mapping[str, Answer], attribute: Attribute, value: Value) -> Changes:
    """Search for the fewest answers to change so that a derived attribute, which is not a number, gets a value."""
    search = _Search(engine, facts, attribute, value)
    if search.gives(facts):
        return Changes({}, {}, 0)
    lower_bound = 0
    for width in _WIDTHS:
        lower_bound = max(lower_bound, search.sweep(width))
        if lower_bound >= search.best_cost or search.work > MOST_WORK:
            break
    if search.best is None:
        return Changes(None, {}, None if lower_bound == _NEVER else lower_bound)
    answers = search.pruned(search.best)
    changed = {name: answer for name, answer in answers.items() if name in facts}
    added = {name: answer for name, answer in answers.items() if name not in facts}
    return Changes(changed, added, min(lower_bound, len(changed)))


class _Search:
    """A draft is a row with a code for each attribute: `_KEEP` it as it is, leave it `_OPEN`, or another answer.

    An attribute that stays open once its turn has come stands for all the answers that are too many to try.
    """

    def __init__(self, engine: Engine, facts: Mapping[str, Answer], attribute: Attribute, value: Value) -> None:
        self._engine, self._facts, self._value = engine, facts, value
        self._reading, self._position = engine.wiring.readings[attribute], attribute.codes[value]
        alternatives = Alternatives.of(engine.model)
        self._options = {each: alternatives.options(each) for each in self._relevant()}
        self._answers = {each: self._codes(each) for each in self._options}
        self._blocks = [blocks_of(each, answers) for each, answers in self._answers.items()]
        self._costs = np.array([each.name in facts for each in self._options], int)
        self._overrides = sum(each in engine.model.derived for each in self._options)
        self.best: dict[str, Answer] | None = None
        self.best_cost, self.work = _NEVER, 0

    def gives(self, facts: Mapping[str, Answer]) -> bool:
        return self._value in Diagnosis(self._engine, facts)[self._reading.attribute.name].values

    def sweep(self, width: int) -> int:
        """Look for a cheaper way, keeping `width` drafts of each cost. Returns the cost below which there is none."""
        drafts, unproved = np.full((1, len(self._options)), _OPEN, np.int32), _NEVER
        for turn, (attribute, options) in enumerate(self._options.items()):
            codes = [code for code in range(len(self._answers[attribute])) if code != _OPEN or not options.exhaustive]
            if not self._costs[turn]:
                codes.remove(_KEEP)
            elif turn < self._overrides and not options.exhaustive:
                unproved = 1  # an open override falls back on its rules, so it stands for no other answer
            drafts = drafts.repeat(len(codes), 0)
            drafts[:, turn] = np.resize(codes, len(drafts))
            costs = (drafts[:, : turn + 1] != _KEEP) @ self._costs[: turn + 1]
            drafts, costs = drafts[costs < self.best_cost], costs[costs < self.best_cost]
            if not len(drafts) or self._spend(2 * len(drafts)) > MOST_WORK:
                return int(costs.min(initial=min(unproved, self.best_cost)))
            degrees = self._run(drafts)
            alive = ~self._ruled_out(degrees) | (turn + 1 < self._overrides)
            drafts, costs, degrees = drafts[alive], costs[alive], degrees[:, :, alive]
            if not len(drafts):
                return min(unproved, self.best_cost)
            promise = degrees[self._position].sum(axis=0, dtype=float) + self._finish(drafts, costs, turn)
            order = np.lexsort((-promise, costs))
            drafts, costs = drafts[order], costs[order]
            kept = (np.arange(len(costs)) - np.searchsorted(costs, costs) < width) & (costs <= MOST_CHANGES)
            unproved = int(costs[~kept].min(initial=unproved))
            drafts = drafts[kept]
        vague = drafts[(drafts == _OPEN).any(axis=1)]
        return int(((vague != _KEEP) @ self._costs).min(initial=min(unproved, self.best_cost)))

    def pruned(self, answers: dict[str, Answer]) -> dict[str, Answer]:
        """The answers, less each that the value turns out not to need."""
        for name in reversed(list(answers)):
            fewer = {other: answer for other, answer in answers.items() if other != name}
            if self.gives({**self._facts, **fewer}):
                answers = fewer
        return answers

    def _relevant(self) -> list[Attribute]:
        """The overrides, then the answered inputs, then the others: rule by rule, and the value's own rules first."""
        model, wiring = self._engine.model, self._engine.wiring
        *values, denied, _ = self._reading.nodes
        rivals = values if self._reading.attribute.kind == "choice" else []
        pending, reached = [denied, *rivals, values[self._position]], dict[Node, None]()
        while pending:
            if (node := pending.pop()) not in reached:
                reached[node] = None
                pending += reversed(node.inputs)
        askable = dict.fromkeys(wiring.askable[node.asks.bit_length() - 1] for node in reached if node.asks)
        inputs = [each for each in askable if each not in model.derived]
        given = [each for each in model.derived if self._facts.get(each.name) is not None]
        overrides = [each for each in given if not reached.keys().isdisjoint(wiring.readings[each].nodes[:-2])]
        return overrides + sorted(inputs, key=lambda each: each.name not in self._facts)

    def _codes(self, attribute: Attribute) -> list[Answer | Unasked]:
        """What each code stands for. Of numbers, the nearest to the one that was given come first."""
        given = self._facts.get(attribute.name, UNASKED)
        others = list(self._options[attribute].answers)
        if attribute.kind == "number" and isinstance(given, int | float):
            others.sort(key=lambda other: abs(other - given) if isinstance(other, int | float) else np.inf)
        if attribute in self._engine.wiring.tested_unknown or attribute in self._engine.model.derived:
            others.append(None)
        return [given, UNASKED, *(other for other in others if other != given)]

    def _spend(self, cases: int) -> int:
        circuit = self._engine.circuit
        self.work += _WORK_A_RUN + cases * (
            len(circuit.nodes) // (32 if circuit.crisp else 1) + self._engine.layout.height
        )
        return self.work

    def _run(self, drafts: Array) -> Array:
        varied = dict(zip(self._options, zip(self._blocks, drafts.T, strict=True), strict=True))
        return np.concatenate(list(suppose(self._engine, self._facts, varied, rows_of(self._reading.nodes))), axis=2)

    def _ruled_out(self, degrees: Array) -> Array:
        """The cases in which the value is too weak, or is denied, or cannot get ahead of a rival."""
        lower, (denied, sure), upper = degrees[:-2, 0], degrees[-2:, 0] == 1, degrees[self._position, 1]
        out: Array = (upper < floor(self._reading.threshold)) | denied
        if self._reading.attribute.kind == "choice":
            out |= np.delete(lower, self._position, 0).max(axis=0, initial=0) >= upper
            out |= sure & (lower.argmax(axis=0) != self._position)
        return out

    def _finish(self, drafts: Array, costs: Array, turn: int) -> Array:
        """Try each draft with the other answers as they are. Note the cheapest that works; say how near all came."""
        whole = drafts.copy()
        whole[:, turn + 1 :] = _KEEP
        degrees = self._run(whole)
        likely = (degrees[self._position, 0] >= floor(self._reading.threshold)) & ~self._ruled_out(degrees)
        cases = np.flatnonzero(likely & (whole != _OPEN).all(axis=1))
        for case in cases[np.lexsort((-degrees[self._position, 0, cases].astype(float), costs[cases]))]:
            if self._value in self._reading.outcome(*degrees[:, :, case].T.tolist()).values:
                chosen = zip(self._answers.items(), whole[case], strict=True)
                self.best = {each.name: answers[code] for (each, answers), code in chosen if code != _KEEP}
                self.best_cost = int(costs[case])
                break
        nearness: Array = degrees[self._position].sum(axis=0, dtype=float)
        return nearness
