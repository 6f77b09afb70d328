"""Compiles and checks in the background, so that typing never waits. A newer text cuts the work on an older short."""

import asyncio
import math
import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial

from ...dsl.problems import Problem
from ...kb.checking.check import check_compilation
from ...kb.compiler.compile import Compilation, compile_text
from ...kb.compiler.learned import Lessons
from ...solver.budget import Budget
from ...solver.files import read_text
from ..background import in_background

TIME_LIMIT = 30
_PATIENCE = 0.3
"""After so many seconds of checking, what the compiler found is shown while the check goes on."""


class Analysis:
    """Of one knowledge base with its includes. `publish` is called with each new set of findings, or else `fail`."""

    def __init__(
        self, file: str, publish: Callable[[Compilation, Sequence[Problem]], None], fail: Callable[[Exception], None]
    ) -> None:
        self.file, self._publish, self._fail = file, publish, fail
        self.latest: Compilation | None = None
        self._unsaved: Mapping[str, str] | None = None
        self._budget, self._compiled = Budget(), asyncio.Event()
        self._lessons = Lessons()
        self._worker: asyncio.Task[None] | None = None

    def update(self, unsaved: Mapping[str, str]) -> None:
        """Start again with these texts, which are known by their files' real paths."""
        self._unsaved, self._budget.deadline = unsaved, -math.inf
        self._compiled.clear()
        if self._worker is None or self._worker.done():
            self._worker = asyncio.create_task(self._work())

    def close(self) -> None:
        self._budget.deadline = -math.inf
        if self._worker:
            self._worker.cancel()

    async def compilation(self) -> Compilation | None:
        """That of the newest text; or, if that is slow to come, as it is when rules are learned, the one before."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self._compiled.wait(), 1 if self.latest else TIME_LIMIT)
        return self.latest

    async def _work(self) -> None:
        while (unsaved := self._unsaved) is not None:
            self._unsaved = None
            try:
                self.latest = compilation = await asyncio.wrap_future(in_background(partial(self._compile, unsaved)))
                if self._unsaved is None:
                    self._compiled.set()
                    await self._check(compilation)
            except Exception as error:  # the next change gets another try
                self._compiled.set()
                self._fail(error)

    async def _check(self, compilation: Compilation) -> None:
        self._budget = Budget(TIME_LIMIT)
        checking = asyncio.wrap_future(in_background(partial(check_compilation, compilation, self._budget)))
        await asyncio.wait([checking], timeout=_PATIENCE)
        if not checking.done() and self._unsaved is None:
            self._publish(compilation, compilation.problems)
        report = await checking
        if self._unsaved is None:
            self._publish(compilation, report.problems)

    def _compile(self, unsaved: Mapping[str, str]) -> Compilation:
        text = unsaved.get(os.path.realpath(self.file))
        return compile_text(read_text(self.file) if text is None else text, self.file, unsaved, self._lessons)
