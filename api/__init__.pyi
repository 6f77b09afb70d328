from .solver.errors import RoughcutError as RoughcutError
from .solver.tables.table import Table as Table
