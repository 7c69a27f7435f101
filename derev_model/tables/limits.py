"""How much of a file is read before it is refused."""

from dataclasses import dataclass

from derev_model.errors import DerevError


class TooLarge(DerevError):
    """The file is past a limit, which the message names."""


@dataclass(frozen=True)
class Limits:
    """For one file. A small file can unpack to any size, so its own size is no limit."""

    unpacked_bytes: int | None = None
    rows: int | None = None

    def check_bytes(self, count: int) -> None:
        if self.unpacked_bytes is not None and count > self.unpacked_bytes:
            megabytes = f"{self.unpacked_bytes / 2**20:,.4g}"
            raise TooLarge(f"it unpacks to more than the limit of {megabytes} MB.")

    def check_rows(self, count: int) -> None:
        if self.rows is not None and count > self.rows:
            raise TooLarge(f"it has more than the limit of {self.rows:,} rows.")
