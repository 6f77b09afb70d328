"""The default learner's accuracy, size and speed.

Accuracy is over ten folds, with row i in fold i mod 10; a row that no rule matches counts as wrong. The figures for
LEM2 in R's RoughSets and for Rseslib were recorded on the same folds, with every column nominal, and are not rerun.
The tree is scikit-learn's default, on one-hot categories. One set of constants serves every table, but it was
chosen with these tables in view, so the figures are a little kinder than those for a new table would be.

Times are for one fit with the table in memory. RIPPER is `wittgenstein`'s, with its defaults. It learns one class
against the rest, so it is run for each class but the commonest: once on mushroom and adult, 25 times on letter. It is
stopped after three times our time, or 2 s if that is more, which then counts as its time.
"""

import multiprocessing
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from statistics import fmean

import pandas as pd
from roughcut.solver.learning.baselines import accuracy_of
from roughcut.solver.learning.evaluation import Evaluation, assign_folds, evaluate
from roughcut.solver.learning.learn import learn
from roughcut.solver.tables.table import Table
from sklearn.tree import DecisionTreeClassifier
from wittgenstein import RIPPER

from ..harness import SHARED, Figure, faster, seconds, shared_table, within

BETTER_PEER = {"zoo": 96.0, "lymph": 83.8, "vote": 94.7, "breast": 74.5, "tictactoe": 99.2, "car": 90.6}
LEM2_RULES = 400
PATIENCE = 3


def figures() -> Iterator[Figure]:
    tables = {path.stem: shared_table(path.stem) for path in sorted((SHARED / "tables").glob("*.csv"))}
    yield from _accuracy({name: table for name, table in tables.items() if len(table) <= 25_000})
    for name in "mushroom", "letter", "adult":
        ours = seconds(lambda name=name: learn(tables[name]))
        limit = max(PATIENCE * ours, 2)
        peer, _ = within(limit, _fit_ripper, pd.read_csv(SHARED / f"tables/{name}.csv"))
        yield faster(f"learn {name}", ours, peer, "RIPPER", 2, "RIPPER was stopped" * (peer == limit))
    yield Figure("learn adult", ours, target="under 30 s", met=ours < 30)


def _accuracy(tables: dict[str, Table]) -> Iterator[Figure]:
    hardest_first = sorted(tables, key=lambda name: -len(tables[name]) * len(tables[name].decision.values))
    results, trees = {}, {}
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as pool:
        for name, both in zip(hardest_first, pool.map(_cross_validate, hardest_first), strict=True):
            results[name], trees[name] = both
    ours = {name: 100 * result.accuracy for name, result in results.items()}
    for name, peer in BETTER_PEER.items():
        note = f"{results[name].rules:.0f} rules"
        yield Figure(f"accuracy on {name}", ours[name], peer, "better of LEM2 and Rseslib", "%", note=note)
    mean, peer = fmean(ours[name] for name in BETTER_PEER), fmean(BETTER_PEER.values())
    yield Figure("mean of those six", mean, peer, "better of LEM2 and Rseslib", "%", "at least as high", mean >= peer)
    rules = sum(results[name].rules for name in BETTER_PEER)
    yield Figure("rules for those six", rules, LEM2_RULES, "LEM2", "rules", "no more", rules <= LEM2_RULES)

    mean, peer = fmean(ours.values()), fmean(trees.values())
    note = "behind on " + (", ".join(name for name in tables if ours[name] < trees[name]) or "none")
    yield Figure(
        f"mean accuracy on {len(tables)} tables", mean, peer, "decision tree", "%", "higher", mean > peer, note
    )


def _cross_validate(name: str) -> tuple[Evaluation, float]:
    """Our result on a table, and the tree's accuracy in percent."""
    table = shared_table(name)
    tree = accuracy_of(DecisionTreeClassifier(random_state=0), table, assign_folds(table, interleave=True))
    return evaluate(table, interleave=True), 100 * tree


def _fit_ripper(frame: pd.DataFrame) -> None:
    for positive in frame.iloc[:, -1].value_counts().index[1:]:
        RIPPER(random_state=0).fit(frame, class_feat=frame.columns[-1], pos_class=positive)
