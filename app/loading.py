"""Opening a knowledge base for a command."""

import gc

from ..kb.knowledge_base import KnowledgeBase, load
from ..solver.errors import Place, RoughcutError
from .output import say
from .progress import working


def load_knowledge_base(path: str) -> KnowledgeBase:
    """Load a file that has something to conclude. Its warnings go to standard error."""
    with working(f"reading {path}"):
        kb = load(path)
    gc.freeze()  # it lasts as long as the command, and each search of it for garbage would hold up an answer
    if not kb.goals:
        raise RoughcutError("there is nothing to conclude: the file has no goal and no rule", Place(path))
    for warning in kb.warnings:
        say(str(warning), err=True)
    return kb
