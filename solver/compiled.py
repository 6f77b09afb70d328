"""Hot loops, written in Python and compiled by Numba when they are first called.

Importing Numba costs more than an easy problem does, so nothing here imports it until then.
"""

import functools
import threading
from collections.abc import Callable
from typing import Any, Generic, ParamSpec, TypeVar

from .budget import current_budget

P = ParamSpec("P")
R = TypeVar("R")
F = TypeVar("F", bound=Callable[..., Any])

_unregistered: list[Callable[..., Any]] = []
_one_at_a_time = threading.Lock()


class Kernel(Generic[P, R]):
    """A function that runs compiled and without the GIL. `plain` is the same function, interpreted."""

    def __init__(self, function: Callable[P, R]) -> None:
        self.plain = function
        self.loaded = False
        self._dispatcher: Any = None
        functools.update_wrapper(self, function)

    def __call__(self, *arguments: P.args, **keywords: P.kwargs) -> R:
        if not self.loaded:
            self._wait_for_code(arguments)
        result: R = self._dispatcher(*arguments, **keywords)
        return result

    def _wait_for_code(self, arguments: tuple[object, ...]) -> None:
        """Load on another thread, so that a time limit and Ctrl-C work while the compiler runs."""
        from concurrent.futures import ThreadPoolExecutor, wait

        loader = ThreadPoolExecutor(1)
        loading = loader.submit(self._load, arguments)
        loader.shutdown(wait=False)
        while wait([loading], 0.05).not_done:
            if budget := current_budget.get():
                budget.check()
        loading.result()

    def _load(self, arguments: tuple[object, ...]) -> None:
        with _one_at_a_time:
            import numba
            from numba.core.event import Listener, install_listener
            from numba.extending import register_jitable

            from . import intrinsics  # noqa: F401

            announcer = type("Announcer", (Listener,), {"on_start": lambda *_: _announce(), "on_end": lambda *_: None})
            while _unregistered:
                register_jitable(forceinline=True, _nrt=False, error_model="numpy")(_unregistered.pop())
            if self._dispatcher is None:
                compiler = functools.partial(numba.njit, nogil=True, _nrt=False, error_model="numpy")
                try:
                    self._dispatcher = compiler(cache=True)(self.plain)
                except RuntimeError:  # neither the installation nor the home folder can be written
                    self._dispatcher = compiler()(self.plain)
            with install_listener("numba:compile", announcer()):
                self._dispatcher.compile(tuple(map(numba.typeof, arguments)))
            self.loaded = True


@functools.cache
def _announce() -> None:
    """Say, once, that code is being compiled and not just loaded from the cache."""
    import logging

    logging.getLogger("roughcut").warning("compiling for this machine; this happens once and takes a few seconds")


def kernel(function: Callable[P, R]) -> Kernel[P, R]:
    """Compile a function that works in the arrays that it is given. With no references to count, its calls are free."""
    return Kernel(function)


def inline(function: F) -> F:
    """Let kernels call this function, which makes no arrays. From Python it stays an ordinary function."""
    _unregistered.append(function)
    return function


def compiling() -> bool:
    """Whether the compiler is still at work, for a job that has stopped waiting for it."""
    return _one_at_a_time.locked()
