"""The SAT formula. A variable says that a quantity is at least some level, and is made when first asked for."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence

from pysat.solvers import Minisat22

from ...solver.budget import Budget
from ...solver.hitting.oracle import satisfiable
from .estimates import Estimate
from .quantities import ONE, Complement, Fact, Quantity

_TRUE = 1


class Formula:
    """Every real case satisfies it, so what it rules out cannot happen. The reverse holds while it is `exact`."""

    def __init__(self, budget: Budget) -> None:
        self.variables, self.exact = _TRUE, True
        self._ladders: dict[Quantity, list[float]] = {}
        """The levels, in order, of each quantity whose value the solver chooses."""
        self._budget, self._solver = budget, Minisat22(bootstrap_with=[[_TRUE]])
        self._literals: dict[tuple[Quantity, float], int] = {}
        self._undefined: list[tuple[Quantity, float, int]] = []

    def close(self) -> None:
        self._solver.delete()

    def variable(self) -> int:
        self.variables += 1
        return self.variables

    def add(self, clause: list[int]) -> None:
        self._solver.add_clause(clause)

    def at_least(self, quantity: Quantity, level: float) -> int:
        """The literal that says that a quantity is at least `level`."""
        if level <= quantity.low or level > quantity.high:
            return _TRUE if level <= quantity.low else -_TRUE
        level = quantity.ceiling(level)
        if isinstance(quantity, Complement):
            return -self.at_least(quantity.operands[0], ONE - level + quantity.step)
        if (literal := self._literals.get((quantity, level))) is None:
            self._literals[quantity, level] = literal = self.variable()
            self._undefined.append((quantity, level, literal))
            if isinstance(quantity, Fact | Estimate):
                self._add_rung(quantity, level, literal)
        return literal

    def satisfiable(self, literal: int) -> bool:
        """Whether the literal can be true."""
        while self._undefined:
            quantity, level, defined = self._undefined.pop()
            for clause in quantity.clauses(level, defined, self.at_least):
                self.add(clause)
        return satisfiable(self._solver, self._budget, [literal])

    def cells(self, quantities: Iterable[Quantity]) -> dict[Quantity, tuple[float, float]]:
        """The least and the greatest value that the last solution allows each of these that has a ladder."""
        model: Sequence[int] = self._solver.get_model()
        return {each: self._cell(each, self._ladders[each], model) for each in quantities if each in self._ladders}

    def _cell(self, quantity: Quantity, levels: list[float], model: Sequence[int]) -> tuple[float, float]:
        def missed(level: float) -> bool:
            variable = self._literals[quantity, level]
            return variable > len(model) or model[variable - 1] < 0

        rung = bisect_left(levels, True, key=missed)
        low = levels[rung - 1] if rung else quantity.low
        return low, quantity.below(levels[rung]) if rung < len(levels) else quantity.high

    def _add_rung(self, quantity: Quantity, level: float, literal: int) -> None:
        self.exact &= isinstance(quantity, Fact)
        levels = self._ladders.setdefault(quantity, [])
        rung = bisect_left(levels, level)
        if rung:
            self.add([-literal, self._literals[quantity, levels[rung - 1]]])
        if rung < len(levels):
            self.add([literal, -self._literals[quantity, levels[rung]]])
        levels.insert(rung, level)
