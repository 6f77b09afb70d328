"""Reading text, and writing files so that a failure leaves the old one whole."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from .errors import Place, RoughcutError

FileName = str | os.PathLike[str]


def read_text(path: FileName) -> str:
    """The text of a file, in whichever of the usual encodings it was saved."""
    from charset_normalizer import from_bytes

    try:
        data = Path(path).read_bytes()
    except OSError as error:
        raise RoughcutError(f"cannot read the file: {error.strerror}", Place(str(path))) from None
    text = from_bytes(data, cp_isolation=["utf_8", "utf_16", "gb18030", "cp1252"], threshold=1.0).best()
    if text is None:
        raise RoughcutError("this is not a text file; save it as UTF-8", Place(str(path)))
    return str(text)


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
