"""Tables 7 and 12 of Liu, Li, Mi and Li (2023), and random multi-scale tables."""

import numpy as np
from hypothesis import strategies as st
from roughcut import read_table


def from_digits(columns):
    return read_table({name: list(map(int, digits)) for name, digits in columns.items()}, keep=list(columns)[:-1])


TABLE_7 = {
    "a1": "10110111",
    "a2": "00110001",
    "a3": "11000101",
    "a4": "11110100",
    "a5": "00001010",
    "a6": "11110010",
    "d": "10010011",
}
TABLE_12 = {
    "a1^1": "4574562762",
    "a1^2": "5585552852",
    "a2^1": "6674552833",
    "a2^2": "5585552822",
    "a3^1": "3775764664",
    "a3^2": "2885855555",
    "a4^1": "6866473565",
    "a4^2": "5555582555",
    "d": "0111110000",
}
SIGMAS = ("0.2", "0.225", "0.25", "0.3", "0.325", "0.35")


@st.composite
def multi_scale_tables(draw):
    """Two to four attributes of one to three scales, with two or three decisions and often inconsistent."""
    rng = np.random.default_rng(draw(st.integers(0, 10**6)))
    rows, columns = draw(st.integers(4, 24)), {}
    for attribute in "abcd"[: draw(st.integers(2, 4))]:
        values = np.append([0, 1], rng.integers(0, 5, rows - 2))
        for scale in range(1, rng.integers(2, 5)):
            columns[f"{attribute}^{scale}"] = values.tolist()
            values = rng.integers(0, 4 - scale + 1, 5)[values]
    return from_digits(columns | {"class": [0, 1, *rng.integers(0, rng.integers(2, 4), rows - 2).tolist()]})
