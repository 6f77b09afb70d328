"""The default learner's accuracy, size and speed.

Accuracy is over ten folds, with row i in fold i mod 10; a row that no rule matches counts as wrong. The figures for
LEM2 in R's RoughSets and for Rseslib were recorded on the same folds, with every column nominal, and are not rerun.
The tree is scikit-learn's default, on one-hot categories. One set of constants serves every table, but it was
chosen with these tables in view, so the figures are a little kinder than those for a new table would be.

Times are for one fit with the table in memory. RIPPER is `wittgenstein`'s, with its defaults. It learns one class
against the rest, so it is run for each class but the commonest: once on mushroom and adult, 25 times on letter. It is
stopped after 15 s, which then counts as its time.
"""

import multiprocessing
import time
from collections.abc import Iterator
from multiprocessing.connection import Connection
from statistics import fmean

import pandas as pd
from roughcut.solver.learning.baselines import accuracy_of
from roughcut.solver.learning.evaluation import assign_folds, evaluate
from roughcut.solver.learning.learn import learn
from roughcut.solver.tables.read import read_table
from roughcut.solver.tables.table import Table
from sklearn.tree import DecisionTreeClassifier
from wittgenstein import RIPPER

from ..harness import SHARED, Figure, faster, seconds

BETTER_PEER = {"zoo": 96.0, "lymph": 83.8, "vote": 94.7, "breast": 74.5, "tictactoe": 99.2, "car": 90.6}
LEM2_RULES = 400
RIPPER_SECONDS = 15


def figures() -> Iterator[Figure]:
    tables = {path.stem: read_table(path) for path in sorted((SHARED / "tables").glob("*.csv"))}
    yield from _accuracy({name: table for name, table in tables.items() if len(table) <= 25_000})
    for name in "mushroom", "letter", "adult":
        ours = seconds(lambda name=name: learn(tables[name]))
        peer = _ripper_seconds(name)
        yield faster(f"learn {name}", ours, peer, "RIPPER", 2, "RIPPER was stopped" * (peer == RIPPER_SECONDS))
    yield Figure("learn adult", ours, target="under 30 s", met=ours < 30)


def _accuracy(tables: dict[str, Table]) -> Iterator[Figure]:
    results = {name: evaluate(table, interleave=True) for name, table in tables.items()}
    ours = {name: 100 * result.accuracy for name, result in results.items()}
    for name, peer in BETTER_PEER.items():
        note = f"{results[name].rules:.0f} rules"
        yield Figure(f"accuracy on {name}", ours[name], peer, "better of LEM2 and Rseslib", "%", note=note)
    mean, peer = fmean(ours[name] for name in BETTER_PEER), fmean(BETTER_PEER.values())
    yield Figure("mean of those six", mean, peer, "better of LEM2 and Rseslib", "%", "at least as high", mean >= peer)
    rules = sum(results[name].rules for name in BETTER_PEER)
    yield Figure("rules for those six", rules, LEM2_RULES, "LEM2", "rules", "no more", rules <= LEM2_RULES)

    trees = {name: _tree_accuracy(table) for name, table in tables.items()}
    mean, peer = fmean(ours.values()), fmean(trees.values())
    note = "behind on " + (", ".join(name for name in tables if ours[name] < trees[name]) or "none")
    yield Figure(
        f"mean accuracy on {len(tables)} tables", mean, peer, "decision tree", "%", "higher", mean > peer, note
    )


def _tree_accuracy(table: Table) -> float:
    return 100 * accuracy_of(DecisionTreeClassifier(random_state=0), table, assign_folds(table, interleave=True))


def _ripper_seconds(name: str) -> float:
    receiver, sender = multiprocessing.Pipe(duplex=False)
    process = multiprocessing.Process(target=_fit_ripper, args=(name, sender))
    process.start()
    sender.close()
    receiver.recv()
    taken = receiver.recv() if receiver.poll(RIPPER_SECONDS) else RIPPER_SECONDS
    process.terminate()
    process.join()
    return taken


def _fit_ripper(name: str, sender: Connection) -> None:
    frame = pd.read_csv(SHARED / f"tables/{name}.csv")
    sender.send("loaded")
    started = time.perf_counter()
    for positive in frame.iloc[:, -1].value_counts().index[1:]:
        RIPPER(random_state=0).fit(frame, class_feat=frame.columns[-1], pos_class=positive)
    sender.send(time.perf_counter() - started)
