"""Files of reviews, as export tools and spreadsheets write them."""

from derev_model.tables.columns import named_columns
from derev_model.tables.reader import Options
from derev_model.tables.table import Table, read_table

__all__ = ["Options", "Table", "named_columns", "read_table"]
