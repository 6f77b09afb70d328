"""Knapsack and subset sum, by dynamic programming. Solutions name items by position, from 0."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from ..budget import Budget, OutOfTime
from ..errors import RoughcutError
from ..exact import Number, as_fraction, plain
from .inputs import Exact, amount, require_room
from .results import Answer, Approximation


def knapsack(
    values: Sequence[Number], weights: Sequence[Number], capacity: Number, epsilon: Number = 0
) -> Approximation:
    """Items that fit and are worth at least 1 - `epsilon` of the most possible. With 0, the answer is exact.

    Values are rounded down to multiples of epsilon · (largest value) / n, which bounds the time by n³ / epsilon.

    >>> found = knapsack([1, 6, 18, 22, 28], [1, 2, 5, 6, 7], capacity=11, epsilon=0.5)
    >>> found.solution, found.value
    ((2, 3), 40)
    """
    if len(values) != len(weights):
        raise RoughcutError(
            f"there are {len(values)} values and {len(weights)} weights; give one of each for every item"
        )
    room, loss = amount(capacity, "the capacity"), as_fraction(epsilon, "epsilon")
    if not 0 <= loss < 1:
        raise RoughcutError(f"epsilon must be at least 0 and below 1, not {epsilon}")
    sizes = [amount(weight, "an item's weight") for weight in weights]
    worths = [as_fraction(value, "an item's value") for value in values]
    # An item that cannot fit must go before the rounding, or its value could round all the others to 0.
    usable = {item: worth for item, worth in enumerate(worths) if worth > 0 and sizes[item] <= room}
    unit = loss * max(usable.values()) / len(usable) if usable else 0
    chosen = _best_load({item: worth // unit if unit else worth for item, worth in usable.items()}, sizes, room)
    return Approximation(chosen, plain(Fraction(sum(worths[item] for item in chosen))), Fraction(1 - loss))


def subset_sum(numbers: Sequence[int], total: int, *, time_limit: float | None = None) -> Answer:
    """Positions whose numbers add up to the total. Large numbers go first, and hopeless partial sums are dropped.

    >>> subset_sum([3, 9, 3, 5], 11)
    Answer(status='yes', solution=(0, 2, 3))
    """
    gain, loss = sum(number for number in numbers if number > 0), sum(number for number in numbers if number < 0)
    sums = {0: 0}  # each partial sum, with the positions behind it as bits
    try:
        with Budget(time_limit) as budget:
            for position, number in sorted(enumerate(numbers), key=lambda pair: -abs(pair[1])):
                budget.check()
                require_room(len(sums))
                gain, loss = gain - max(number, 0), loss - min(number, 0)
                sums = {partial + number: bits | 1 << position for partial, bits in sums.items()} | sums
                sums = {partial: bits for partial, bits in sums.items() if loss <= total - partial <= gain}
    except OutOfTime:
        return Answer("unknown")
    return Answer("yes", _positions(sums[total], range(len(numbers)))) if total in sums else Answer("no")


def _best_load(worths: dict[int, Exact], sizes: Sequence[Exact], room: Exact) -> tuple[int, ...]:
    """Keep each load that is worth more than all lighter ones. A load is (weight, -value, items as bits)."""
    loads: list[tuple[Exact, Exact, int]] = [(0, 0, 0)]
    for item, worth in worths.items():
        grown = [(weight + sizes[item], debt - worth, bits | 1 << item) for weight, debt, bits in loads]
        merged, loads = sorted(loads + grown), []
        for load in merged:
            if load[0] <= room and (not loads or load[1] < loads[-1][1]):
                loads.append(load)
        require_room(len(loads))
    return _positions(loads[-1][2], worths)


def _positions(bits: int, candidates: Iterable[int]) -> tuple[int, ...]:
    return tuple(position for position in candidates if bits >> position & 1)
