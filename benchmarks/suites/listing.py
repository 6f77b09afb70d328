"""All reducts.

Information reducts are minimal unique column combinations once duplicate rows are dropped, which Desbordante's HPIValid
lists. Both sides start with the table in memory and end with a Python list. Murakami and Uno's C program is not run
here: its times are those once measured on this kind of machine.
"""

import time

import pandas as pd
import roughcut

from ..harness import Figure, faster, seconds, shared_table

_TABLES = "adult", "letter", "chess", "mushroom", "soybean", "dermatology", "audiology", "lung"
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


def figures():
    for name, peer in _MURAKAMI_UNO.items():
        table = shared_table(name)
        note = f"{roughcut.count_reducts(table):,} reducts"
        ours = seconds(lambda table=table: roughcut.count_reducts(table))
        yield faster(f"counting, {name}", ours, peer, "Murakami and Uno", 2, note)
    for name in _TABLES:
        table, work = shared_table(name), f"information reducts, {name}"
        peer, count = hpivalid(table)
        assert count == roughcut.count_reducts(table, "information")
        ours, note = seconds(lambda table=table: list(roughcut.reducts(table, "information"))), f"{count:,} reducts"
        yield (
            faster(work, ours, peer, "HPIValid", 2, note)
            if peer > 0.1
            else Figure(work, ours, peer, "HPIValid", note=note)
        )
