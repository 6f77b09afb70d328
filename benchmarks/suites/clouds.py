"""Cloud rules beside fuzzy rules, and the forward generator beside its own random numbers.

The controller has 2 inputs of 5 terms each and 25 rules. Roughcut runs it as a `.kb` file, through `diagnose` and
`diagnose_many`, up to the concluded numbers. pyfuzzylite runs it as a Mamdani engine with Gaussian terms of the same
centres and widths, and a centroid at resolution 100; a batch goes in as arrays, its fastest way. **These are different
models doing the same job**, so their outputs are alike but not equal; the suite checks that they are correlated.
pyfuzzylite needs NumPy below 2, so the suite installs it in `.venv-fuzzylite` and times it in a process of its own.

Ten million drops need twenty million normal numbers, which are drawn from the same kind of generator for comparison.
"""

import json
import subprocess
import sys
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
from roughcut.cloud import Cloud
from roughcut.kb.knowledge_base import loads

from ..harness import Figure, faster, seconds

ROOT = Path(__file__).parents[2]
CENTRES = {f"t{k}": 25 * k for k in range(5)}
WIDTH = 10
RULES = [f"if x is t{i} and y is t{j} then z is t{(i + j + i % 2) // 2}" for i, j in product(range(5), repeat=2)]
SINGLES = 400
"""More cases than the engine remembers outcomes for."""
BATCH, DROPS = 10_000, 10_000_000


def figures() -> Iterator[Figure]:
    cases = np.random.default_rng(0).uniform(0, 100, (2, BATCH))
    peer = _fuzzylite(cases.tolist())
    for he in 1, 3:  # the first sums a few quadrature nodes for each term, and the second interpolates in a table
        yield from _controller(he, cases, peer)
    drops = seconds(lambda: Cloud(25, 3, 0.1).drops(DROPS, seed=0))
    normals = seconds(lambda: np.random.default_rng(0).standard_normal(2 * DROPS))
    yield faster("ten million drops", drops, normals, "drawing their normal numbers", 0.5)


def _controller(he: float, cases: Any, peer: dict[str, Any]) -> Iterator[Figure]:
    terms = "".join(f"\n  term {name} = cloud({centre}, {WIDTH}, {he})" for name, centre in CENTRES.items())
    attributes = [f"attribute {name}: number 0..100{terms}" for name in "xyz"]
    kb = loads("\n".join([*attributes, *(f"rule r{number}: {rule}" for number, rule in enumerate(RULES))]))
    singles = [{"x": x, "y": y} for x, y in cases.T[:SINGLES].tolist()]

    def at_once() -> list[float]:
        return kb.diagnose_many({"x": cases[0], "y": cases[1]}).column("z")

    if not (correlation := np.corrcoef(at_once(), peer["outputs"])[0, 1]) > 0.9:
        raise AssertionError(f"the two controllers differ: their outputs have correlation {correlation:.2f}")
    work, note = f"25 cloud rules with He = {he / WIDTH:g} En", f"different models; correlation {correlation:.2f}"
    one = seconds(lambda: [kb.diagnose(case)["z"].value for case in singles]) / SINGLES
    yield faster(f"{work}, one case", one, peer["one"], "pyfuzzylite", 10, note)
    yield faster(f"{work}, {BATCH:,} cases", seconds(at_once), peer["batch"], "pyfuzzylite", 5, note)


def _fuzzylite(cases: list[list[float]]) -> Any:
    folder = ROOT / ".venv-fuzzylite"
    python = folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    if not python.exists() or subprocess.run([python, "-c", "import fuzzylite"], capture_output=True).returncode:
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", "pyfuzzylite>=8.0", "numpy<2"], check=True)
    job = {"centres": CENTRES, "width": WIDTH, "rules": RULES, "cases": cases, "singles": SINGLES}
    command = [python, "-m", "benchmarks.suites._fuzzylite"]
    return json.loads(subprocess.check_output(command, input=json.dumps(job), text=True, cwd=ROOT))
