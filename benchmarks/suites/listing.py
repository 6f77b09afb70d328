"""All reducts.

Information reducts are minimal unique column combinations once duplicate rows are dropped, which Desbordante's HPIValid
lists. Both sides start with the table in memory and end with a Python list. Wide tables are cut down, since their
information reducts would not fit in memory. Murakami and Uno's C program is not run here:
its times are those once measured on this kind of machine.
"""

import time

import pandas as pd
import roughcut

from ..harness import Figure, faster, seconds, shared_table
from .scale import random_table

_MURAKAMI_UNO = {"lung": 4.5, "promoters": 9.9}


def hpivalid(table):
    import desbordante

    frame = pd.DataFrame({column.name: column.codes for column in table.attributes}).drop_duplicates()
    algorithm = desbordante.ucc.algorithms.HPIValid()
    algorithm.load_data(table=frame)
    started = time.perf_counter()
    algorithm.execute()
    count = len(algorithm.get_uccs())
    return time.perf_counter() - started, count


def tables():
    for name in "adult", "letter", "dermatology", "audiology":
        yield name, shared_table(name)
    for name, columns in ("coil2000", 43), ("madelon", 40), ("promoters", 36), ("lung", 40):
        table = shared_table(name)
        yield f"{name}'s first {columns} attributes", table.select(table.names[:columns])
    for rows, attributes, values in (2000, 22, 4), (20_000, 18, 4), (300_000, 14, 20):
        yield f"random, {rows:,} × {attributes}", random_table(rows, attributes, values)


def figures():
    for name, peer in _MURAKAMI_UNO.items():
        table = shared_table(name)
        note = f"{roughcut.count_reducts(table):,} reducts"
        ours = seconds(lambda table=table: roughcut.count_reducts(table))
        yield faster(f"counting, {name}", ours, peer, "Murakami and Uno", 2, note)
    for name, table in tables():
        work = f"information reducts, {name}"
        peer, count = hpivalid(table)
        assert count == roughcut.count_reducts(table, "information")
        ours, note = seconds(lambda table=table: list(roughcut.reducts(table, "information"))), f"{count:,} reducts"
        yield (
            faster(work, ours, peer, "HPIValid", 2, note)
            if peer > 0.1
            else Figure(work, ours, peer, "HPIValid", note=note)
        )
