"""The options that say what a reduct has to preserve."""

import click

from ..solver.errors import RoughcutError
from ..solver.roughsets.kinds import KINDS, MISSING
from .options import comma_separated, stacked


def _bounds(context: click.Context, parameter: click.Parameter, given: str | None) -> tuple[str, ...] | None:
    shares = tuple(comma_separated(given))
    if given is not None and len(shares) != 2:
        raise RoughcutError(f"--bounds takes two shares with a comma between them, such as 0.2,0.7, not {given!r}")
    return shares or None


missing_option = click.option(
    "--missing",
    type=click.Choice(MISSING, case_sensitive=False),
    default="value",
    help="A missing value is one more value, or matches anything.  [default: value]",
)
beta_option = click.option("--beta", metavar="B", help="A precision above 0.5, such as 0.8 or 2/3.")
bounds_option = click.option(
    "--bounds", metavar="L,U", callback=_bounds, help="Variable precision with separate bounds, such as 0.2,0.7."
)
epsilon_option = click.option(
    "--epsilon", default="0", metavar="E", help="Allow the dependency to fall this far below the whole table's."
)
kind_options = stacked(
    click.option(
        "--kind",
        type=click.Choice(KINDS, case_sensitive=False),
        default="positive",
        metavar="KIND",
        help=f"What to preserve: {', '.join(KINDS)}.  [default: positive]",
    ),
    beta_option,
    missing_option,
)
"""Passes `kind`, `beta` and `missing`."""
