"""Which question to ask next."""

from collections.abc import Sequence
from functools import cached_property

from ..attributes import Attribute, Value
from ..engine.diagnosis import Diagnosis
from ..engine.engine import Engine


class Chooser:
    def __init__(self, engine: Engine, diagnosis: Diagnosis, goals: Sequence[str]) -> None:
        self._engine, self._diagnosis, self._goals = engine, diagnosis, goals

    @cached_property
    def choice(self) -> Attribute | None:
        needs = [self._engine.model.attributes[name] for name in self._diagnosis.needs(*self._goals)]
        return min(needs, key=lambda attribute: attribute.cost, default=None)

    def shares(self, attribute: Attribute) -> dict[Value, float]:
        return {}
