"""Run suites: `python -m benchmarks [SUITE ...]`. A suite is a module in `suites/` whose `figures()` yields Figures."""

import importlib
import sys
from pathlib import Path

SUITES = sorted(path.stem for path in (Path(__file__).parent / "suites").glob("[a-z]*.py"))

if __name__ == "__main__":
    for name in sys.argv[1:] or SUITES:
        for figure in importlib.import_module(f".suites.{name}", __package__).figures():
            print(figure, flush=True)
