import functools

import pytest
from roughcut import load
from roughcut.kb.shipped import FOLDER


@pytest.fixture(scope="session")
def example():
    """Load a shipped knowledge base by its name."""
    return functools.cache(lambda name: load(FOLDER / f"{name}.kb"))
