"""Run suites, and rewrite their sections of docs/benchmarks.md: `python -m benchmarks [--print] [SUITE ...]`.

A suite is a module in `suites/` whose `figures()` yields Figures. With `--print` the page is left as it is.
"""

import argparse
import importlib
from pathlib import Path

from . import page
from .harness import SHARED


def main():
    suites = sorted(path.stem for path in (Path(__file__).parent / "suites").glob("[a-z]*.py"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=", ".join(suites))
    parser.add_argument("--print", action="store_true")
    options = parser.parse_args()
    for name in options.suites or suites:
        suite, figures = importlib.import_module(f".suites.{name}", __package__), []
        try:
            for figure in suite.figures():
                figures.append(figure)
                print(page.row(figure), flush=True)
        except (OSError, ValueError):
            if SHARED.is_dir():
                raise
            print(f"{name}: skipped, as the public data in ../shared is absent")
            continue
        if not options.print:
            page.publish(name, suite.__doc__, figures)


if __name__ == "__main__":
    main()
