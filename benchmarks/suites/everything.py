"""Every command and public function, listed by its distance from a plain lower bound.

Each runs on a small input and on one ten times the usual size: 50,000 rows, 1,000 rules, or 10,000 nodes. The inputs
are generated, and nothing was tuned to them. The bound is the time to read the job's input files and split them into
words; for a command, add the time to start Python and import NumPy. A search for an optimum cannot come near that, so
the list shows where to look, and sets no target. Times are of one run on the large input, with its peak memory.

These are the ten commands and the ten functions that are furthest off. `python -m benchmarks.suites.everything [WORD]`
lists all of them, or those with a word in their text. `serve` and `lsp` wait for a client, and are not timed here.
"""

import ast
import multiprocessing
import os
import re
import resource
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from .. import page
from ..harness import ROUGHCUT, Figure, process_seconds, seconds
from ._inputs import write_inputs

SIZES = {"small": 0.1, "large": 10}
LIMIT, SHOWN = 30, 10

COMMANDS = """
reduct table.csv --certificate proof.json
verify table.csv proof.json
reducts table.csv --count
analyze table.csv
clauses table.csv -o out.hgr
convert table.csv out.arff
report table.csv -o out.html
learn table.csv -o learned.kb
evaluate table.csv --folds 3
associations table.csv
associations --baskets baskets.txt
threeway table.csv -o staged.kb
scales scaled.csv --all
diagnose learned.kb --cases table.csv -o out.csv
diagnose rules.kb --cases cases.csv -o out.csv
diagnose rules.kb s0=low s1=mid --explain
consult rules.kb
check rules.kb
test rules.kb
fmt rules.kb
examples
hitting-set sets.txt
graph vertex-cover edges.txt
graph dominating-set edges.txt
demo
cloud sample 25 3 0.1 -o out.csv
cloud certainty 25 3 0.1 --at 28
cloud fit table.csv --column x0
cloud transform table.csv --column x0
cloud evidence table.csv
cloud plot 25 3 0.1 -o out.png
"""

VALUES = {
    "table": "read_table('table.csv')",
    "scaled": "read_table('scaled.csv')",
    "cases": "read_cases('cases.csv')",
    "members": "decision_class(table, 'yes')",
    "numbers": "read_cases('table.csv').column('x0').cells()",
    "sets": "[line.split() for line in open('sets.txt')]",
    "graph": "graphs.read_graph('edges.txt')",
    "kb": "load('rules.kb')",
    "stages": "three_way(scaled)",
    "rules": "learn(scaled)",
    "young": "cloud.Cloud(50, 10, 1)",
}
"""What the functions are given. Making these is not timed."""

FUNCTIONS = """
read_table('table.csv'); read_cases('cases.csv'); write_table(table, 'out.csv'); discretize(table)
minimum_reduct(table); list(reducts(table)); count_reducts(table); greedy_reduct(table); verify(table, 'proof.json')
is_sufficient(table, ['x0', 'x1']); analyze(table); blocks(table); decision_class(table, 'yes')
lower_approximation(table, members); upper_approximation(table, members); positive_region(table); dependency(table)
significance(table); discernibility_clauses(table); write_clauses(table, 'out.hgr')
discernibility_matrix(table.take(range(len(table) // 250)))
minimum_hitting_set(sets); greedy_hitting_set(sets); next(iter(minimal_hitting_sets(sets[: len(sets) // 10])))
learn(table); learn(table, 'lem2'); learn(table, 'reduct'); learn(table.select(['c0', 'c1', 'c2', 'x0']), 'minimal')
learn(scaled, 'fewest')
evaluate(scaled, folds=3); associations(scaled); rules.predict(scaled); rules_text(rules); write_rules(rules, 'out.kb')
three_way(table); three_way_file(stages); draw_stages(stages, 'out.png'); attribute_distance(table, 'c0', 'c1')
cluster_attributes(table); load('rules.kb'); loads(open('rules.kb').read()); kb.diagnose({'s0': 'low'})
kb.diagnose_many(cases); kb.consult().next_question(); check(kb); check_file('rules.kb'); run_tests(kb)
dependency_graph(kb); input_influence(kb)
cloud.fit_cloud(numbers); cloud.cloud_transform(numbers); young.drops(len(numbers)); cloud.response(kb, 'fan')
cloud.draw_terms({'young': young}, 'out.png', data=numbers)
graphs.read_graph('edges.txt'); graphs.minimum_vertex_cover(graph); graphs.maximum_independent_set(graph)
graphs.maximum_clique(graph); graphs.minimum_dominating_set(graph); graphs.cover_by_pricing(graph)
graphs.cover_by_rounding(graph); graphs.farthest_first(graph, 5); graphs.is_vertex_cover(graph, graph)
graphs.minimum_set_cover(dict(enumerate(sets))); graphs.greedy_set_cover(dict(enumerate(sets)))
"""


def figures() -> Iterator[Figure]:
    measured = sorted(_measured(), key=_distance, reverse=True)
    for are_commands in True, False:
        yield from [figure for figure in measured if figure.work.startswith("`roughcut ") == are_commands][:SHOWN]


def _distance(figure: Figure) -> float:
    return figure.ours / figure.peer


def _measured(word: str = "") -> Iterator[Figure]:
    jobs = [f"roughcut {line}" for line in COMMANDS.strip().splitlines()] + re.split("; |\n", FUNCTIONS.strip())
    start = process_seconds([sys.executable, "-c", "import numpy"])
    with tempfile.TemporaryDirectory() as scratch:
        folders = [Path(scratch, name) for name in SIZES]
        for folder, size in zip(folders, SIZES.values(), strict=True):
            write_inputs(folder, size)
        for job in (job for job in jobs if word in job):
            bound = sum(_reading_seconds(folders[1] / name) for name in _files(job))
            bound += start * job.startswith("roughcut ")
            with multiprocessing.get_context("forkserver").Pool(1) as pool:  # a new process, for a true peak
                try:
                    small, large, peak = pool.apply_async(_run, (job, folders)).get(2 * LIMIT + 5)
                    note = f"{peak / 1024:,.0f} MB; {small * 1000:,.1f} ms on the small input"
                except (multiprocessing.TimeoutError, subprocess.TimeoutExpired):
                    large, note = LIMIT, "stopped"
            yield Figure(f"`{job}`", large, bound, "lower bound", note=note)


def _names(job: str) -> list[str]:
    """The `VALUES` that an expression uses."""
    return [name for name in _words(job) if name in VALUES]


def _words(job: str) -> list[str]:
    return [node.id for node in ast.walk(ast.parse(job)) if isinstance(node, ast.Name)]


def _files(job: str) -> set[str]:
    """The input files that a job reads, itself or through its values."""
    files = set(re.findall(r"\b(?!out\.)\w+\.(?:csv|txt)|rules\.kb", job))
    return files if job.startswith("roughcut ") else files.union(*(_files(VALUES[name]) for name in _names(job)))


def _reading_seconds(path: Path) -> float:
    return seconds(lambda: path.read_text().replace(",", " ").split(), repeat=2)


def _run(job: str, folders: list[Path]) -> tuple[float, float, int]:
    """The seconds on each input, and the peak memory in KB."""
    is_command, times = job.startswith("roughcut "), []
    for folder in folders if is_command else [folders[0], *folders]:  # a function's first call pays for its imports
        os.chdir(folder)
        times.append(_command_seconds(job) if is_command else _function_seconds(job))
    return *times[-2:], resource.getrusage(resource.RUSAGE_CHILDREN if is_command else resource.RUSAGE_SELF).ru_maxrss


def _command_seconds(job: str) -> float:
    words, answers = [ROUGHCUT, *job.split()[1:]], Path("answers.txt").read_bytes()

    def run() -> None:
        done = subprocess.run(words, input=answers, capture_output=True, timeout=LIMIT)
        if done.returncode and not (words[1] == "check" and done.returncode == 1):  # random rules have faults to find
            raise RuntimeError(f"{job} failed: {done.stderr.decode()}")

    return seconds(run, 1)


def _function_seconds(job: str) -> float:
    import roughcut

    def prepared(expression: str) -> dict[str, object]:
        public = {n: getattr(roughcut, n) for n in _words(expression) if n in roughcut.__all__}
        return public | {name: eval(VALUES[name], prepared(VALUES[name])) for name in _names(expression)}

    scope = prepared(job)
    return seconds(lambda: eval(job, scope), 1)


if __name__ == "__main__":
    for figure in sorted(_measured(*sys.argv[1:]), key=_distance, reverse=True):
        print(page.row(figure))
