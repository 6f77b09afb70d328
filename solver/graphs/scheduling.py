"""Jobs on machines, and intervals on one machine. Solutions name jobs and intervals by position, from 0."""

import heapq
from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import Any

from ..errors import RoughcutError
from ..exact import Number, plain
from .inputs import Exact, amount, require_count, require_room
from .results import Approximation

Schedule = tuple[tuple[int, ...], ...]
Interval = tuple[Any, Any]


def list_scheduling(times: Iterable[Number], machines: int) -> Approximation:
    """Give each job in turn to the least loaded machine. The largest load is within 2 - 1/m of the least possible.

    >>> found = list_scheduling([1, 1, 2], machines=2)
    >>> found.solution, found.value
    (((0, 2), (1,)), 3)
    """
    jobs = _jobs(times, machines)
    return _rated(jobs, _fill(jobs, range(len(jobs)), machines), 2 - Fraction(1, machines))


def longest_first(times: Iterable[Number], machines: int) -> Approximation:
    """List scheduling with the longest job first (LPT), which is within 4/3 - 1/3m."""
    jobs = _jobs(times, machines)
    return _rated(jobs, _fill(jobs, _longest_first(jobs), machines), Fraction(4, 3) - Fraction(1, 3 * machines))


def optimal_schedule(times: Iterable[Number], machines: int) -> Approximation:
    """The least possible largest load, by extending every distinct list of loads that could still beat LPT."""
    jobs = _jobs(times, machines)
    best = _fill(jobs, _longest_first(jobs), machines)
    to_beat = _makespan(jobs, best)
    if to_beat > _least_makespan(jobs, machines):
        partial: dict[tuple[Exact, ...], Schedule] = {(0,) * machines: ((),) * machines}
        for job in _longest_first(jobs):
            earlier, partial = partial, {}
            for loads, schedule in earlier.items():
                for machine, load in enumerate(loads):
                    if load + jobs[job] < to_beat:
                        placed = list(zip(loads, schedule, strict=True))
                        placed[machine] = load + jobs[job], (*schedule[machine], job)
                        new_loads, new_schedule = zip(*sorted(placed), strict=True)
                        partial[new_loads] = new_schedule
                require_room(len(partial) * machines)
        best = partial[min(partial, key=max)] if partial else best
    return _rated(jobs, best, Fraction(1))


def schedule_intervals(intervals: Sequence[Interval]) -> Approximation:
    """The most intervals [start, finish) that do not overlap. Taking the earliest finish first is exact.

    >>> schedule_intervals([(0, 10), (1, 2), (2, 4)]).solution
    (1, 2)
    """
    chosen = take_intervals(intervals, lambda interval: interval[1])
    return Approximation(chosen, len(chosen))


def take_intervals(intervals: Sequence[Interval], key: Callable[[Interval], Any]) -> tuple[int, ...]:
    """Go through the intervals in the order of `key`, and take each that overlaps none taken before."""
    for start, finish in intervals:
        if not start < finish:
            raise RoughcutError(f"an interval must start before it finishes, and [{start}, {finish}) does not")
    taken: list[int] = []  # in order of time, so a newcomer can only overlap the first that finishes after its start
    for position in sorted(range(len(intervals)), key=lambda position: key(intervals[position])):
        start, finish = intervals[position]
        place = bisect_right(taken, start, key=lambda other: intervals[other][1])
        if place == len(taken) or finish <= intervals[taken[place]][0]:
            taken.insert(place, position)
    return tuple(taken)


def _jobs(times: Iterable[Number], machines: int) -> list[Exact]:
    require_count(machines, "the number of machines")
    return [amount(time, "a job's time") for time in times]


def _longest_first(jobs: Sequence[Exact]) -> list[int]:
    return sorted(range(len(jobs)), key=jobs.__getitem__, reverse=True)


def _fill(jobs: Sequence[Exact], order: Iterable[int], machines: int) -> Schedule:
    loads: list[tuple[Exact, int]] = [(0, machine) for machine in range(machines)]
    schedule: list[list[int]] = [[] for _ in loads]
    for job in order:
        load, machine = loads[0]
        heapq.heapreplace(loads, (load + jobs[job], machine))
        schedule[machine].append(job)
    return tuple(map(tuple, schedule))


def _makespan(jobs: Sequence[Exact], schedule: Schedule) -> Exact:
    return max(sum(jobs[job] for job in machine) for machine in schedule)


def _least_makespan(jobs: Sequence[Exact], machines: int) -> Exact:
    """Some machine gets the longest job, and some machine gets at least the mean load."""
    return max([*jobs, Fraction(sum(jobs), machines)])


def _rated(jobs: Sequence[Exact], schedule: Schedule, ratio: Fraction) -> Approximation:
    value, bound = Fraction(_makespan(jobs, schedule)), Fraction(_least_makespan(jobs, len(schedule)))
    return Approximation(schedule, plain(value), ratio, plain(bound))
