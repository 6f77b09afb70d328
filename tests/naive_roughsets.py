"""Rough sets straight from the definitions, as the twin of the solver. A row is (cells, decision)."""

from collections import Counter
from fractions import Fraction
from itertools import combinations

import numpy as np
from hypothesis import strategies as st
from roughcut import Table
from roughcut.solver.tables.table import Column


def table_of(rows):
    columns = zip(*(cells for cells, _ in rows), strict=True)
    attributes = tuple(Column.of(f"a{number}", cells) for number, cells in enumerate(columns))
    return Table(attributes, (Column.of("d", [decision for _, decision in rows]),))


def names(attributes):
    return tuple(f"a{attribute}" for attribute in sorted(attributes))


@st.composite
def tables(draw, values=(0, 1, 2), most_rows=10, most_attributes=5):
    width = draw(st.integers(1, most_attributes))
    patterns = draw(st.lists(st.tuples(*[st.sampled_from(values)] * width), min_size=2, max_size=most_rows))
    repeats = draw(st.lists(st.sampled_from(patterns), max_size=6))
    return [(cells, draw(st.integers(0, 2))) for cells in patterns + repeats]


def neighbours(rows, row, attributes, missing="value"):
    def alike(x, y):
        return x == y or (missing == "tolerance" and None in (x, y))

    return [other for other, (cells, _) in enumerate(rows) if all(alike(cells[a], rows[row][0][a]) for a in attributes)]


def label(rows, row, attributes, kind, missing="value", beta=1):
    near = neighbours(rows, row, attributes, missing)
    shares = {d: Fraction(count, len(near)) for d, count in Counter(rows[other][1] for other in near).items()}
    return {
        "information": near,
        "positive": set(shares) if len(shares) == 1 else None,
        "generalized": set(shares),
        "distribution": shares,
        "max-distribution": {d for d, share in shares.items() if share == max(shares.values())},
        "beta-lower": {d for d, share in shares.items() if share >= beta},
        "beta-upper": {d for d, share in shares.items() if share > 1 - beta},
        "pairwise": [other for other in near if rows[other][1] != rows[row][1]],
    }[kind]


def dependency(rows, attributes, missing="value", beta=1):
    return Fraction(
        sum(bool(label(rows, x, attributes, "beta-lower", missing, beta)) for x in range(len(rows))), len(rows)
    )


def sufficient(rows, attributes, kind, missing="value", beta=None, epsilon=0):
    everything = range(len(rows[0][0]))
    if kind == "beta":
        return dependency(rows, attributes, beta=beta) == dependency(rows, everything, beta=beta)
    if epsilon:
        return dependency(rows, attributes, missing) >= dependency(rows, everything, missing) - epsilon
    how = kind, missing, beta or 1
    return all(label(rows, x, attributes, *how) == label(rows, x, everything, *how) for x in range(len(rows)))


def minimal_sets(size, good, require=(), forbid=()):
    """The sets that obey the constraints and are good, with no such subset."""
    found = []
    for count in range(size + 1):
        for members in map(set, combinations(range(size), count)):
            if (
                set(require) <= members
                and not members & set(forbid)
                and not any(f <= members for f in found)
                and good(members)
            ):
                found.append(members)
    return found


def random_table(seed, rows, width, values=3):
    chance = np.random.default_rng(seed)
    cells = chance.integers(values, size=(rows, width)).tolist()
    return table_of(list(zip(cells, chance.integers(2, size=rows).tolist(), strict=True)))
