"""What a knowledge base concludes for a number, over the whole range of one or two inputs."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from ...solver.errors import RoughcutError, listing
from .concepts import span
from .widths import Floats

if TYPE_CHECKING:
    from ..attributes import Attribute
    from ..knowledge_base import KnowledgeBase


@dataclass(frozen=True)
class Response:
    """`values` has an axis for each of the `inputs`, and is NaN where nothing is concluded. Names carry their units."""

    output: str
    inputs: Mapping[str, Floats]
    values: Floats


def response(
    kb: KnowledgeBase, output: str, over: Sequence[str] = (), given: Mapping[str, object] | None = None
) -> Response:
    """Diagnose a grid of cases. It runs `over` the inputs that `output` still needs, unless they are named."""
    goal, facts = kb.attribute(output), kb.read_facts(given or {})
    if goal.kind != "number" or goal not in kb.derived:
        raise RoughcutError(f"{goal.name} is not a number that rules conclude")
    kb = replace(kb, goals=(goal,))
    swept = [kb.attribute(name) for name in dict.fromkeys(over or kb.diagnose(facts).open_inputs())]
    if not 1 <= len(swept) <= 2 or any(attribute.kind != "number" or attribute is goal for attribute in swept):
        names = listing(attribute.name for attribute in swept) or "nothing"
        raise RoughcutError(f"a response runs over one or two numbers, not {names}; give the other inputs a value")
    grids = {attribute: np.linspace(*extent(attribute), 601 if len(swept) == 1 else 161) for attribute in swept}
    mesh = np.meshgrid(*grids.values(), indexing="ij")
    cases: dict[str, object] = {name: [_cell(answer)] * mesh[0].size for name, answer in facts.items()}
    cases |= {attribute.name: axis.ravel() for attribute, axis in zip(swept, mesh, strict=True)}
    values = np.array(kb.diagnose_many(cases).column(goal.name), np.float64).reshape(mesh[0].shape)
    return Response(label(goal), {label(attribute): grid for attribute, grid in grids.items()}, values)


def extent(attribute: Attribute) -> tuple[float, float]:
    """A number's declared range, or else the stretch that its terms cover."""
    if math.isfinite(attribute.high - attribute.low):
        return attribute.low, attribute.high
    if not attribute.terms:
        raise RoughcutError(f"{attribute.name} needs a range, as in `number 0..100`, or terms")
    return span(attribute.terms.values())


def label(attribute: Attribute) -> str:
    """A name with its unit, for an axis."""
    return attribute.name + (f" ({attribute.unit})" if attribute.unit else "")


def _cell(answer: object) -> object:
    return (", ".join(map(str, answer)) or "none") if isinstance(answer, tuple) else answer
