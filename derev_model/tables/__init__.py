"""Files of reviews, as export tools and spreadsheets write them."""

from derev_model.tables.ambiguity import Ambiguous, Choice
from derev_model.tables.cells import is_missing, read_flag
from derev_model.tables.columns import named_columns
from derev_model.tables.limits import Limits, TooLarge
from derev_model.tables.reader import Options
from derev_model.tables.table import Table, read_table

__all__ = [
    "Ambiguous",
    "Choice",
    "Limits",
    "Options",
    "Table",
    "TooLarge",
    "is_missing",
    "named_columns",
    "read_flag",
    "read_table",
]
