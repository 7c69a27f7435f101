"""A measured value, as a model folder stores it for its card."""

from derev_model.schema import Record


class Figure(Record):
    name: str
    #: How many reviews or pages it rests on.
    count: int
    value: float | None = None
    low: float | None = None
    high: float | None = None
    #: In place of a value: a result that is no number.
    text: str | None = None
    is_share: bool = True

    def shown(self) -> tuple[str, str]:
        """The value and its interval, for people to read."""
        if self.value is None:
            return self.text or "no rows", ""
        form = "{:.1%}" if self.is_share else "{:.3f}"
        return form.format(self.value), f"{form.format(self.low)} to {form.format(self.high)}"


#: Figures by heading.
Report = dict[str, list[Figure]]
