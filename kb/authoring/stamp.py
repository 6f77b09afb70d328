"""Writing a generated knowledge base. Its last line is a checksum, by which a later run sees that it was not edited."""

import zlib
from collections.abc import Iterable
from pathlib import Path

from ...solver.errors import Place, RoughcutError
from ...solver.files import FileName, replacing


def write_generated(path: FileName, text: str, inputs: Iterable[FileName] = ()) -> None:
    """Write atomically. Only an empty file is replaced, or one that was generated and has not changed since."""
    with replacing(path, inputs) as scratch:
        check_replaceable(path)
        content = text.encode(errors="backslashreplace")
        scratch.write_bytes(content + _stamp(content))


def check_replaceable(path: FileName) -> None:
    """Refuse a file that may hold somebody's work."""
    old = Path(path).read_bytes().replace(b"\r\n", b"\n") if Path(path).is_file() else b""
    body = old[: -len(_stamp(b""))]
    if old.strip() and old != body + _stamp(body):
        message = "this file was edited or written by hand, and would be lost; delete it, or choose another name"
        raise RoughcutError(message, Place(str(path)))


def _stamp(content: bytes) -> bytes:
    return b"\n# Generated (%08x). Once you edit this file, Roughcut will not write over it.\n" % zlib.crc32(content)
