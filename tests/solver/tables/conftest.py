import pytest
from roughcut.solver.tables.read import read_table


@pytest.fixture
def read(tmp_path):
    """Save text or bytes as a file, and read the table in it."""

    def read(content, name="t.csv", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(tmp_path / name, **options)

    return read


@pytest.fixture
def cells():
    """A table's columns as lists, by name."""
    return lambda table: {column.name: column.cells() for column in table.columns}
