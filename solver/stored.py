"""The JSON files that users keep. Each names its format and version, so that later releases can go on reading it."""

import hashlib
import json
from typing import Any

from .errors import Place, RoughcutError
from .files import FileName, read_text


def read_stored(path: FileName, name: str, version: int) -> dict[str, Any]:
    """The document in a file of the format `name`, in a version up to `version`."""
    return parse_stored(read_text(path), str(path), name, version)


def parse_stored(text: str, file: str, name: str, version: int) -> dict[str, Any]:
    """As `read_stored`, from the text of a file."""
    try:
        document = json.loads(text)
    except json.JSONDecodeError as error:
        raise RoughcutError(f"this is not a {name}: {error.msg}", Place(file, error.lineno, error.colno)) from None
    except (RecursionError, ValueError):  # nested too deeply, or a number with thousands of digits
        document = None
    if not isinstance(document, dict) or document.get("format") != name or type(document.get("version")) is not int:
        raise RoughcutError(f"this is not a {name}", Place(file))
    if document["version"] > version:
        message = f"this {name} has version {document['version']}, and needs a newer release of Roughcut"
        raise RoughcutError(message, Place(file))
    return document


def checksum(content: object) -> str:
    """The SHA-256 of anything that JSON can hold."""
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()
