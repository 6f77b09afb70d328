"""One line on a terminal's standard error that shows that a long job is alive."""

import shutil
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from .output import visible

_QUIET_SECONDS = 0.4
_CLEAR_LINE = "\r\x1b[2K"


@contextmanager
def working(text: str) -> Iterator[Callable[[str], None]]:
    """Show `text` and the time so far while the block runs. Call the yielded function to change the text.

    Nothing shows for a quick job, or when standard error is not a terminal. Print nothing inside the block.
    """
    done = threading.Event()
    started = time.monotonic()

    def update(new_text: str) -> None:
        nonlocal text
        text = new_text

    def animate() -> None:
        if done.wait(_QUIET_SECONDS):
            return
        while not done.is_set():
            line = f"{time.monotonic() - started:5.1f} s  {visible(text)}"
            print(_CLEAR_LINE + line[: shutil.get_terminal_size().columns - 1], end="", file=sys.stderr, flush=True)
            done.wait(0.1)
        print(_CLEAR_LINE, end="", file=sys.stderr, flush=True)

    if not sys.stderr.isatty():
        yield update
        return
    animation = threading.Thread(target=animate, daemon=True)
    animation.start()
    try:
        yield update
    finally:
        done.set()
        animation.join()
