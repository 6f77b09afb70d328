"""The fast paths against their plain twins."""

from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from roughcut.solver.errors import RoughcutError
from roughcut.solver.tables.coding import rank_rows
from roughcut.solver.tables.formats import bulk, delimited
from roughcut.solver.tables.read import read_cases

USUAL = [["1", "2", "-3", ""], ["0.5", "1.50", "1.5", "?", "2e3"], ["yes", "no", "Yes", '"a,b"', '"x""y"', ""]]
ODD = [
    "007",
    "NA",
    "nan",
    "inf",
    " 1",
    "1 ",
    '"1"',
    '"36,6"',
    "1.200",
    "+1",
    "9007199254740993",
    "9007199254740992",
    '5" pipe',
    ' "q"',
    '"two\nlines"',
    "1.00000000000000000001",
    "1.00000000000000000002",
    "é",
    "#x",
    "'=1",
    "1,2",
    "\n",
    "-",
    '"',
]


@st.composite
def files(draw):
    pools = draw(st.lists(st.sampled_from(USUAL), min_size=2, max_size=4))
    rows = [[draw(st.sampled_from(pool)) for pool in pools] for _ in range(draw(st.integers(1, 12)))]
    for _ in range(draw(st.integers(0, 2))):
        draw(st.sampled_from(rows))[draw(st.integers(0, len(pools) - 1))] = draw(st.sampled_from(ODD))
    if draw(st.integers(0, 9)) == 0:
        draw(st.sampled_from(rows)).pop()
    end = draw(st.sampled_from(["\n", "\r\n", "\n\n"]))
    return end.join(map(",".join, ["abcd"[: len(pools)], *rows])) + draw(st.sampled_from(["", end]))


def outcome(path, decimal):
    try:
        sheet = read_cases(path, header=1, decimal=decimal)
    except RoughcutError as error:
        return str(error)
    return [column.cells() for column in sheet.columns], sheet.lines.tolist()


@settings(max_examples=150)
@given(text=files(), block=st.sampled_from([20, 10_000]), decimal=st.sampled_from(["point", "comma"]))
def test_polars_reads_blocks_as_the_standard_library_does(tmp_path, text, block, decimal):
    path = tmp_path / "t.csv"
    path.write_bytes(text.encode())
    plain = outcome(path, decimal)
    with patch.multiple(delimited, BULK=1, BLOCK=block):
        assert outcome(path, decimal) == plain


@pytest.mark.parametrize("block", [b"1,x\n2,y\n", b'1,"x,y"\n?,\n\n', b"007,x\nNA,y\n"])
def test_ordinary_blocks_take_the_fast_path(block):
    columns, lines, _ = bulk.read_block(block, ",", ["a", "d"], [["1", "x"]], mark=".")
    assert (len(columns), lines.tolist()) == (2, [0, 1])


@given(
    st.data(), st.sampled_from([st.integers(-3, 3), st.integers(-20, 20).map(lambda n: n / 10), st.floats(-1e15, 1e15)])
)
def test_ranks_are_those_of_numpy_unique(data, numbers):
    row = st.lists(numbers | st.just(np.nan), min_size=15, max_size=15)
    matrix = np.array(data.draw(st.lists(row, min_size=1, max_size=3)), float)
    for row, (ranks, distinct) in zip(matrix, rank_rows(matrix), strict=True):
        np.testing.assert_equal((distinct + 0.0, ranks), np.unique(row + 0.0, return_inverse=True))
