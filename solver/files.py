"""Reading text, and writing files so that a failure leaves the old one whole."""

import io
import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import BinaryIO

from .errors import Place, RoughcutError

FileName = str | os.PathLike[str]

STANDARD_INPUT = "-"
MOST_BYTES = 20 * 10**9
MOST_BYTES_HELD = 10**9
"""The limit on what has to be in memory all at once: a pipe, or a text that is read whole."""

_BLOCK = 1 << 20
_ENCODINGS = ("utf-8", "utf-16", "gb18030", "cp1252")
_FOREIGN_WORD = re.compile(rb"[A-Za-z]{0,20}[\x80-\xff][\x40-\xff]*")


@contextmanager
def open_bytes(path: FileName, most: int = MOST_BYTES) -> Iterator[BinaryIO]:
    """Open a file, or standard input for `-`, so that it can be read more than once."""
    try:
        if "\0" in str(path):
            raise FileNotFoundError(0, "no file can have this name")
        with nullcontext(sys.stdin.buffer) if path == STANDARD_INPUT else Path(path).open("rb") as file:
            if path == STANDARD_INPUT or not Path(path).is_file():
                yield _held(file, path)
            else:
                _check_size(Path(path).stat().st_size, most, path)
                yield file
    except OSError as error:
        raise RoughcutError(f"cannot read the file: {error.strerror or error}", Place(str(path))) from None


@contextmanager
def as_text(file: BinaryIO, path: FileName, encoding: str | None = None) -> Iterator[io.TextIOWrapper]:
    """The text of an open file, in whichever of the usual encodings it was saved. Every line end reads as `\\n`."""
    encoding = encoding or _encoding_of(file)
    file.seek(0)
    try:
        text = io.TextIOWrapper(file, encoding)
    except LookupError:
        raise RoughcutError(f"unknown encoding {encoding!r}; try utf-8, utf-16, gbk or cp1252") from None
    try:
        yield text
    except UnicodeError:
        message = f"this is not a text file, or not all in {encoding}; save it as UTF-8"
        raise RoughcutError(message, Place(str(path))) from None
    finally:
        text.detach()


def read_text(path: FileName, encoding: str | None = None) -> str:
    """The whole text of a file."""
    with open_bytes(path, MOST_BYTES_HELD) as file, as_text(file, path, encoding) as text:
        return text.read()


def _encoding_of(file: BinaryIO) -> str:
    file.seek(0)
    blocks = iter(lambda: file.read(_BLOCK) + file.readline(_BLOCK), b"")
    block = next((block for block in blocks if not block.isascii()), b"")
    if block.decode(errors="ignore").encode() == block:  # loading chardet would take half of the start-up
        return "utf-8-sig"
    import chardet

    sample = b" ".join(dict.fromkeys(_FOREIGN_WORD.findall(block)))  # among much ASCII, a few Chinese words are missed
    return chardet.detect(sample, include_encodings=_ENCODINGS)["encoding"] or "utf-8"


def _held(stream: BinaryIO, path: FileName) -> BinaryIO:
    held = io.BytesIO()
    while block := stream.read(_BLOCK):
        held.write(block)
        _check_size(held.tell(), MOST_BYTES_HELD, path)
    held.seek(0)
    return held


def _check_size(size: int, most: int, path: FileName) -> None:
    if size > most:
        raise RoughcutError(f"this is larger than the limit of {most // 10**9} GB", Place(str(path)))


@contextmanager
def replacing(path: FileName, inputs: Iterable[FileName] = ()) -> Iterator[Path]:
    """Give a scratch file to fill, which takes the place of `path` only if all goes well.

    `inputs` are the files that the output was made from; writing over one of them is refused.
    """
    target = Path(path).resolve()
    if target.exists() and any(Path(source).exists() and target.samefile(source) for source in inputs):
        raise RoughcutError("this is an input, and would be lost; choose another name for the output", Place(str(path)))
    scratch = target.with_name(f".{os.urandom(6).hex()}{target.suffix}")
    try:
        if target.exists() and not target.is_file():
            raise RoughcutError("cannot write the file: the name belongs to a folder or a device", Place(str(path)))
        scratch.touch(exist_ok=False)
        if target.exists():
            shutil.copymode(target, scratch)
        yield scratch
        scratch.replace(target)
    except OSError as error:
        raise RoughcutError(f"cannot write the file: {error.strerror}", Place(str(path))) from None
    finally:
        if scratch.exists():
            scratch.unlink()


def write_text(path: FileName, text: str, inputs: Iterable[FileName] = ()) -> None:
    """Write UTF-8 text atomically."""
    with replacing(path, inputs) as scratch:
        scratch.write_text(text, encoding="utf-8", newline="")
