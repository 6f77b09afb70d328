"""Among many cases, those that differ. Work that needs Python for each case is done once for each of these."""

from collections.abc import Callable, Sequence

import numpy as np

from .circuit import Array, Floats
from .outcome import Outcome

_MOST_BITS_COUNTED = 16


def distinct_outcomes(
    judge: Callable[[bytes], Outcome], degrees: Array, numbers: Floats
) -> tuple[list[Outcome], Array]:
    """A goal's distinct outcomes, from its part of a summary, and for each case the position of its own."""
    bounds = degrees.reshape(2 * len(degrees), degrees.shape[-1])
    telling = degrees[:, 0] if np.array_equal(degrees[:, 0], degrees[:, 1]) else bounds
    examples, codes = distinct_cases([*telling, *numbers])
    summaries = np.hstack([part[:, examples].T.copy().view(np.uint8) for part in (bounds, numbers)])
    return [judge(summary.tobytes()) for summary in summaries], codes


def distinct_cases(rows: Sequence[Array]) -> tuple[Array, Array]:
    """One case for each distinct column of these rows, and for every case the position of its column among them.

    >>> distinct_cases([np.array([True, False, True]), np.array([True, True, True])])[1].tolist()
    [1, 0, 1]
    """
    are_bits = all(row.dtype == bool for row in rows)
    if are_bits and len(rows) <= _MOST_BITS_COUNTED:  # few enough patterns to tick off, which beats sorting
        keys = np.zeros(len(rows[0]), np.uint16)
        for row in rows:
            keys += keys + row
        examples = np.full(1 << len(rows), -1)
        examples[keys] = np.arange(len(keys))
        return examples[examples >= 0], (np.cumsum(examples >= 0) - 1)[keys]
    table = np.ascontiguousarray(np.transpose(rows))
    table = np.packbits(table, axis=1) if are_bits else table
    records = table.view(f"V{table.shape[1] * table.itemsize}").ravel()
    _, examples, codes = np.unique(records, return_index=True, return_inverse=True)
    return examples, codes
