"""Writing figures into docs/benchmarks.md. Each suite has its place there, between two comments."""

import re
from pathlib import Path

from roughcut.solver.files import write_text

PAGE = Path(__file__).parents[1] / "docs/benchmarks.md"
_HEADER = "| Work | Roughcut | Beside | Their figure | Ratio | Target | Note |\n|---|--:|---|--:|--:|---|---|"
_MISSED = "**missed**: "


def _digits(number):
    return f"{float(f'{number:.3g}'):,.10g}"


def amount(number, unit):
    if number is None:
        return ""
    if unit == "s" and number < 1:
        number, unit = (number * 1e3, "ms") if number >= 1e-3 else (number * 1e6, "µs")
    return f"{_digits(number)} {unit}".strip()


def row(figure):
    """One line of a table."""
    ratio = ""
    if figure.unit == "s" and figure.peer and figure.ours:
        quick, slow = sorted([figure.ours, figure.peer])
        ratio = f"{_digits(slow / quick)}× {'faster' if quick == figure.ours else 'slower'}"
    target = figure.target and {True: "met: ", False: _MISSED, None: ""}[figure.met] + figure.target
    ours, theirs = amount(figure.ours, figure.unit), amount(figure.peer, figure.unit)
    return f"| {' | '.join([figure.work, ours, figure.peer_name, theirs, ratio, target, figure.note])} |"


def _replaced(text, name, content):
    start, end = f"<!-- {name} -->", f"<!-- end of {name} -->"
    before, found, rest = text.partition(start)
    if not found:
        return f"{text}\n{start}\n{content}\n{end}\n"
    return f"{before}{start}\n{content}\n{end}{rest.partition(end)[2]}"


def publish(name, method, figures):
    """Rewrite a suite's section, and the list of misses."""
    table = "\n".join([_HEADER, *map(row, figures)])
    text = _replaced(PAGE.read_text(encoding="utf-8"), name, f"## `{name}`\n\n{method.strip()}\n\n{table}\n")
    misses = [
        f"- [`{suite}`](#{suite}): {line.split(' | ')[0][2:]}"
        for suite, section in re.findall(r"^## `(\w+)`\n(.*?)<!-- end", text, re.MULTILINE | re.DOTALL)
        for line in section.splitlines()
        if _MISSED in line
    ]
    write_text(PAGE, _replaced(text, "misses", "\n".join(misses) or "Every target was met."))
    if name == "hard_reducts":
        _plot([figure for figure in figures if not figure.work.startswith("geometric")])


def _plot(figures):
    from matplotlib.figure import Figure

    picture = Figure(figsize=(7.5, 3.8), layout="constrained")
    axes, works = picture.subplots(), [figure.work for figure in figures]
    ours, peers = [figure.ours for figure in figures], [figure.peer for figure in figures]
    axes.hlines(works, ours, peers, color="#c8ccd2", zorder=1)
    axes.scatter(ours, works, color="#1f6f8b", label="Roughcut")
    axes.scatter(peers, works, color="#c8553d", marker="s", label="best peer (stopped at 60 s)")
    axes.set(xscale="log", xlabel="seconds to a proved minimum")
    axes.invert_yaxis()
    axes.spines[["top", "right"]].set_visible(False)
    picture.legend(loc="outside upper center", ncols=2, frameon=False)
    picture.savefig(PAGE.parent / "images/hard-reducts.png", dpi=110)
