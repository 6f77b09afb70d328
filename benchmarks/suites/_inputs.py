"""Generated inputs of every kind. A size of 1 is the usual one."""

from pathlib import Path

import numpy as np

ROWS, RULES, NODES = 5000, 100, 1000


def write_inputs(folder: Path, size: float) -> None:
    """Fill a new folder with the files that the suite `everything` names."""
    rng, nodes = np.random.default_rng(10), round(NODES * size)
    rows = round(ROWS * size)
    texts = {
        "table.csv": _table(rng, rows),
        "scaled.csv": _scaled(rng, rows),
        "baskets.txt": _lines((f"item{item}" for item in set(rng.zipf(1.4, 8) % 500)) for _ in range(rows)),
        "edges.txt": _lines((node, rng.integers(node)) for node in [*range(1, nodes), *range(2, nodes, 4)]),
        "sets.txt": _lines(rng.choice(nodes, 3, replace=False) for _ in range(nodes // 2)),
        "rules.kb": _rules(rng, round(RULES * size)),
        "cases.csv": _csv({f"s{i}": rng.choice(["low", "mid", "high"], rows) for i in range(20)}),
        "answers.txt": "low\n" * 20,
    }
    folder.mkdir()
    for name, text in texts.items():
        (folder / name).write_text(text)


def _lines(rows, separator: str = " ") -> str:
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def _csv(columns: dict) -> str:
    return _lines([columns, *zip(*(column.tolist() for column in columns.values()), strict=True)], ",")


def _table(rng, rows: int) -> str:
    """Twelve categories and four measurements. Five of them decide, but for a little noise."""
    codes, numbers = rng.integers(0, 4, (12, rows)), rng.normal(50, 10, (4, rows)).round(1)
    score = (codes[0] == codes[1]) + (codes[2] > 1) * 1.5 + (numbers[0] - numbers[1]) / 14 + rng.normal(0, 0.2, rows)
    columns = {f"c{i}": np.array(["north", "east", "south", "west"])[column] for i, column in enumerate(codes)}
    return _csv(columns | {f"x{i}": x for i, x in enumerate(numbers)} | {"ok": np.where(score > 1, "yes", "no")})


def _scaled(rng, rows: int) -> str:
    fine = rng.integers(0, 8, (6, rows))
    columns = {f"a{i}^{scale + 1}": column >> scale for i, column in enumerate(fine) for scale in range(3)}
    return _csv(columns | {"ok": np.where(fine[0] + fine[1] // 2 + fine[2] // 4 > 5, "yes", "no")})


def _rules(rng, count: int) -> str:
    """Signs lead to findings, and findings to faults."""
    findings = count // 5
    lines = [f"attribute s{i}: low, mid, high" for i in range(20)]
    lines += [f"attribute f{i}: any of seen" for i in range(findings)]
    lines += [f"attribute fault: any of {', '.join(f'd{i}' for i in range(10))}", "goal fault, fan"]
    for i in range(count):
        signs = [f"s{sign} = {rng.choice(['low', 'mid', 'high'])}" for sign in rng.choice(20, 3, replace=False)]
        if i < 3 * findings:
            lines.append(f"rule r{i}: if {' and '.join(signs)} then f{i % findings} = seen cf 0.9")
        else:
            lines.append(f"rule r{i}: if f{i % findings} = seen and {signs[0]} then fault = d{i % 10} cf 0.8")
    lines += ["attribute heat: number 0..100", "attribute fan: number 0..100"]
    lines[-2:] = [f"{line}\n  term low = cloud(25, 15, 1)\n  term high = cloud(75, 15, 1)" for line in lines[-2:]]
    lines += [f"rule fan_{term}: if heat is {term} then fan is {term}" for term in ("low", "high")]
    lines += [f'test "t{i}"\n  given heat = 25, s{i % 20} = low\n  expect fan < 50' for i in range(findings)]
    return "\n".join(lines) + "\n"
