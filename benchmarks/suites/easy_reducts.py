"""Minimum reducts of the other public tables with a known minimum, measured as the hard ones are.

Start-up is the whole process with bytecode cached, beside `python -c "import numpy, lark, pysat.solvers"`. The first
compilation is the whole `reduct` process on promoters, with an empty cache of compiled code.
"""

import csv
import os
import sys
import tempfile
from importlib.resources import files
from unittest import mock

from ..harness import ROUGHCUT, SHARED, Figure, faster, process_seconds
from .hard_reducts import HARD, race


def figures():
    with (SHARED / "tables/expected.tsv").open() as file:
        names = [row["table"] for row in csv.DictReader(file, delimiter="\t") if row["minimum"]]
    for name in (name for name in names if name not in HARD):
        ours, peer, peer_name, note = race(name)
        yield Figure(name, ours, peer, peer_name, target="at most 20 ms behind", met=ours <= peer + 0.02, note=note)
    imports = process_seconds([sys.executable, "-c", "import numpy, lark, pysat.solvers"], 15)
    flu = files("roughcut.kb") / "examples/flu.kb"
    for work, words in {
        "whole process: reduct on zoo": ["reduct", SHARED / "tables/zoo.csv"],
        "whole process: diagnose on flu": ["diagnose", flu, "headache=yes", "temperature=38.2"],
    }.items():
        yield faster(work, process_seconds([ROUGHCUT, *words], 15), imports, "the three imports", 1 / 3)
    with tempfile.TemporaryDirectory() as empty, mock.patch.dict(os.environ, NUMBA_CACHE_DIR=empty):
        first = process_seconds([ROUGHCUT, "reduct", SHARED / "tables/promoters.csv"], 1)
    yield Figure("whole process: the first hard solve, which compiles", first, target="under 20 s", met=first < 20)
