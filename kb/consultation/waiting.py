"""Backward chaining with weights: how much of what is still open waits for each question."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from ..attributes import Answer, Attribute
from ..engine.circuit import Array, rows_of
from ..engine.engine import Engine
from ..engine.outcome import Outcome
from ..engine.sources import Voting
from ..engine.status import TIE


class _Wires(NamedTuple):
    """Wire n leads from row `sources[n]` to row `users[n]`. Each of `levels` is a slice of them, the goals' first."""

    users: Array
    sources: Array
    strengths: Array
    """A learned rule counts for as much as its votes."""
    levels: list[slice]
    asking_rows: Array
    asked: Array
    """For each of `asking_rows`, the position of its attribute among those that can be asked."""


_wires: WeakKeyDictionary[Engine, _Wires] = WeakKeyDictionary()


def waiting_shares(engine: Engine, facts: Mapping[str, Answer], goals: Sequence[Outcome]) -> dict[Attribute, float]:
    """The undecided goals share a weight of 1, and each open degree shares its own among its open inputs.

    So a question weighs more the more rules wait for it, and the less else they lack.
    """
    if engine not in _wires:
        _wires[engine] = _trace(engine)
    users, sources, strengths, levels, asking_rows, asked = _wires[engine]
    degrees = engine.run(engine.layout.one_case(facts)).degrees[:, :, 0]
    is_open = degrees[:, 0] != degrees[:, 1]
    live = strengths * (is_open[users] & is_open[sources])
    shares = live / np.bincount(users, live, len(degrees)).clip(TIE)[users]
    weights = np.zeros(len(degrees))
    for goal in goals:
        nodes = engine.wiring.readings[goal.attribute].unsettled(goal)
        weights[rows_of(nodes)] += 1 / len(nodes) / len(goals)
    for level in levels:
        np.add.at(weights, sources[level], weights[users[level]] * shares[level])
    totals = np.bincount(asked, weights[asking_rows], len(engine.wiring.askable))
    return dict(zip(engine.wiring.askable, totals.tolist(), strict=True))


def _trace(engine: Engine) -> _Wires:
    nodes = engine.circuit.nodes[::-1]
    sources = np.array([source.row for node in nodes for source in node.inputs], np.intp)
    widths = [len(node.inputs) for node in nodes]
    starts, strengths = [0, *accumulate(widths)], np.ones(len(sources))
    for node, start in zip(nodes, starts, strict=False):
        if isinstance(node.operation, Voting):
            votes = node.operation.vote.ballot.votes.sum(axis=1)
            strengths[start : start + len(votes)] += votes
    ends = {node.level: end for node, end in zip(nodes, starts[1:], strict=True)}
    levels = [slice(*span) for span in pairwise([0, *ends.values()])]
    asking = [node for node in nodes if node.asks]
    asked = np.array([node.asks.bit_length() - 1 for node in asking], np.intp)
    return _Wires(rows_of(nodes).repeat(widths), sources, strengths, levels, rows_of(asking), asked)
