"""The pieces that commands build their options from."""

import functools
from collections.abc import Callable
from typing import Any

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]


def stacked(*options: Decorator) -> Decorator:
    """Several options as one decorator. The help lists them in this order."""
    return lambda command: functools.reduce(lambda inner, option: option(inner), reversed(options), command)


def comma_separated(text: str | None) -> list[str]:
    """The words of an option's value."""
    return [] if text is None else [word.strip() for word in text.replace("，", ",").split(",")]
