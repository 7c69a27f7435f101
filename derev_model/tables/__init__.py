"""Files of reviews, as export tools and spreadsheets write them."""

from derev_model.tables.table import Table, read_table

__all__ = ["Table", "read_table"]
