"""The parts of `compiled` that need Numba: bit counting as single instructions, and the notice of a compilation."""

import logging
from typing import Any

from numba.core.cgutils import true_bit
from numba.core.event import Listener
from numba.extending import lower_builtin, type_callable
from numba.types import Integer, int64

from .compiled import lowest_bit, popcount


def _teach(function: Any, instruction: Any) -> None:
    type_callable(function)(lambda context: lambda word: int64 if isinstance(word, Integer) else None)
    lower_builtin(function, Integer)(
        lambda context, builder, signature, words: context.cast(
            builder, instruction(builder, words[0]), signature.args[0], int64
        )
    )


_teach(popcount, lambda builder, word: builder.ctpop(word))
_teach(lowest_bit, lambda builder, word: builder.cttz(word, true_bit))


class _Announcer(Listener):  # type: ignore[misc]
    """Says, once, that code is being compiled rather than loaded from the cache."""

    announced = False

    def on_start(self, event: object) -> None:
        if not self.announced:
            self.announced = True
            logging.getLogger("roughcut").warning("compiling for this machine; this happens once and takes seconds")

    def on_end(self, event: object) -> None:
        """The end needs no notice."""


announcer = _Announcer()
