"""Demonstrations on sets, jobs, items and intervals."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, pairwise

import networkx as nx

from ...solver.graphs import scheduling
from ...solver.graphs.approximations import greedy_set_cover
from ...solver.graphs.drawing import BarsPanel, TablePanel
from ...solver.graphs.knapsack import knapsack as pack
from ...solver.graphs.optima import maximum_independent_set, minimum_set_cover
from ...solver.graphs.results import Approximation
from ...solver.graphs.scheduling import Interval
from .steps import Step, braces, comparison


def set_cover() -> Iterator[Step]:
    """Greedy set cover, the usual way to guess a reduct."""
    sets = _rows_and_blocks(3)
    greedy, best = greedy_set_cover(sets), minimum_set_cover(sets)
    cells = sorted(sets["top"] | sets["bottom"])
    header = ["set", *(f"{row}{column}" for row, column in cells)]
    rows = [[name, *(int(cell in members) for cell in cells)] for name, members in sets.items()]
    yield Step(
        "The sets",
        "A grid of 2 × 7 cells. The sets are its rows, and three blocks of columns.",
        TablePanel("", header, rows),
    )
    yield Step(
        "Greedy",
        f"Keep taking the set with the most new cells: {braces(greedy.solution)}. Best is {braces(best.solution)}.",
        panels=[
            TablePanel(
                f"{title}: {len(names)} sets",
                header,
                rows,
                [row for row, name in enumerate(sets) if name in names],
                wide=True,
            )
            for title, names in (("Greedy", greedy.solution), ("The optimum", best.solution))
        ],
    )
    grids = {f"greedy, 2 × {2**blocks - 1}": _rows_and_blocks(blocks) for blocks in (3, 5, 7, 9)}
    yield Step(
        "Tight example",
        "Each doubling of the grid costs greedy one more set, so its ratio grows as a logarithm, like the guarantee.",
        comparison((name, greedy_set_cover(grid), minimum_set_cover(grid).weight) for name, grid in grids.items()),
    )


def load_balancing() -> Iterator[Step]:
    """Jobs on machines: list scheduling, and the longest job first."""
    cases = [
        (
            "List scheduling",
            scheduling.list_scheduling,
            [1] * 12 + [4],
            4,
            "Give each job in turn to the least loaded machine.",
        ),
        (
            "Longest first",
            scheduling.longest_first,
            [5, 5, 4, 4, 3, 3, 3],
            3,
            "Sort the jobs first, the longest in front.",
        ),
    ]
    for title, method, times, machines, how in cases:
        found, best = method(times, machines), scheduling.optimal_schedule(times, machines)
        yield Step(
            title,
            f"{how} Its tight example has {machines} machines and jobs of {', '.join(map(str, times))}.",
            comparison((name.lower(), other(times, machines), best.value) for name, other, *_ in cases),
            [_machines(title, times, found, found.value), _machines("The optimum", times, best, found.value)],
        )


def knapsack() -> Iterator[Step]:
    """Knapsack to within any ε, in polynomial time."""
    cases = [
        (
            "Rounding",
            [1, 6, 18, 22, 28],
            [1, 2, 5, 6, 7],
            11,
            "Round the values down to multiples of ε · (largest value) / n, and solve that exactly.",
        ),
        (
            "Nearly tight example",
            [1000] + [9] * 9,
            [1] * 10,
            10,
            "With ε = 0.1, nine items are each worth just under one multiple, and round to nothing.",
        ),
    ]
    for title, values, weights, capacity, how in cases:
        best = pack(values, weights, capacity)
        runs = {f"ε = {epsilon}": pack(values, weights, capacity, epsilon) for epsilon in (0.5, 0.1, 0.01)}
        items = list(zip(range(1, len(values) + 1), values, weights, strict=True))
        yield Step(
            title,
            f"{how} The values are {values}, the weights are {weights}, and the capacity is {capacity}.",
            comparison((name, found, best.value) for name, found in runs.items()),
            [
                TablePanel(f"{name}: {found.value}", ["item", "value", "weight"], items, found.solution)
                for name, found in (("ε = 0.1", runs["ε = 0.1"]), ("The optimum", best))
            ],
        )


def intervals() -> Iterator[Step]:
    """Interval scheduling: one greedy order is exact, and three are not."""
    crowded = [(0, 2), (2, 4), (4, 6), (6, 8), (3, 5), *[(1, 3), (5, 7)] * 3]
    cases: list[tuple[str, list[Interval], Callable[[Interval], int]]] = [
        ("Earliest start", [(0, 10), (1, 2), (3, 4)], lambda interval: interval[0]),
        ("Shortest", [(0, 5), (4, 7), (6, 11)], lambda interval: interval[1] - interval[0]),
        ("Fewest conflicts", crowded, lambda interval: sum(_overlap(interval, other) for other in crowded)),
    ]
    for order, spans, key in cases:
        taken, exact = scheduling.take_intervals(spans, key), scheduling.schedule_intervals(spans).solution
        clashes = {i: [j for j in range(i) if _overlap(spans[i], spans[j])] for i in range(len(spans))}
        yield Step(
            f"{order} first",
            f"Of {', '.join(f'[{start}, {finish})' for start, finish in spans)}, this order takes {len(taken)}. "
            f"Earliest finish first takes {len(exact)}, and the largest independent set of the overlaps "
            f"has {maximum_independent_set(nx.Graph(clashes)).size}.",
            panels=[_time_line(order, spans, taken), _time_line("Earliest finish", spans, exact)],
        )


def _rows_and_blocks(blocks: int) -> dict[str, set[tuple[str, int]]]:
    rows = {name: {(name[0], column) for column in range(1, 2**blocks)} for name in ("top", "bottom")}
    return rows | {
        f"block {2 * 2**power}": {(row, column) for row in "tb" for column in range(2**power, 2 * 2**power)}
        for power in range(blocks)
    }


def _machines(title: str, times: Sequence[int], schedule: Approximation, until: float) -> BarsPanel:
    spans = [pairwise(accumulate((times[job] for job in jobs), initial=0)) for jobs in schedule.solution]
    lanes = [[(start, finish, finish == schedule.value) for start, finish in lane] for lane in spans]
    return BarsPanel(f"{title}: done at {schedule.value}", lanes, until)


def _overlap(one: Interval, other: Interval) -> bool:
    return bool(one[0] < other[1] and other[0] < one[1])


def _time_line(order: str, spans: Sequence[Interval], taken: Sequence[int]) -> BarsPanel:
    lanes = [[(*span, position in taken)] for position, span in enumerate(spans)]
    return BarsPanel(f"{order} first: {len(taken)}", lanes, max(finish for _, finish in spans))
