"""What goes into an analysis and what comes out, the same in Python and over HTTP."""

import datetime
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

MAX_REVIEW_CHARACTERS = 50_000


def _no_flag(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("should be a number, not true or false")
    return value


def _no_number(value: object) -> object:
    if isinstance(value, int | float):
        raise ValueError("should be a date such as 2026-08-07, not a number")
    return value


Verdict = Literal["suspicious", "doubtful", "no_signs", "not_scored"]
Grade = Literal["A", "B", "C", "D", "F"]
Text = Annotated[str, Field(max_length=MAX_REVIEW_CHARACTERS)]
Count = Annotated[int, Field(ge=0, le=10**12), BeforeValidator(_no_flag)]
Stars = Annotated[float, Field(ge=1, le=5), BeforeValidator(_no_flag)]


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True)


class Review(Record):
    """One review. A missing or null field means unknown, never no."""

    text: Annotated[Text, Field(strict=True)]
    id: Text | None = None
    title: Text | None = None
    rating: Stars | None = None
    date: Annotated[datetime.date, BeforeValidator(_no_number)] | None = None
    author: Text | None = None
    verified: bool | None = None
    vine: bool | None = None
    helpful_votes: Count | None = None
    variant: Text | None = None
    other_country: bool | None = None
    filtered: bool | None = Field(
        default=None,
        description="The shopper's filter or search chose it, so it stays out of the grade.",
    )


class Product(Record):
    """What the listing says about the product as a whole."""

    id: Text | None = None
    title: Text | None = None
    average_rating: Annotated[float, Field(ge=0, le=5)] | None = None
    rating_count: Count | None = None
    histogram: (
        dict[Literal["1", "2", "3", "4", "5"], Annotated[float, Field(ge=0)] | None] | None
    ) = Field(default=None, description="Percent of all ratings at each number of stars.")
    filtered_by_stars: bool | None = Field(
        default=None,
        description="The shopper chose which stars to see, so the reviews are no sample.",
    )


class Page(Record):
    """Reviews of one product."""

    reviews: list[Review]
    product: Product | None = None
    locale: Text | None = Field(
        default=None, description="The language of the messages. English if missing or unknown."
    )


class Phrase(Record):
    """A stretch of the review as sent: `text[start:end]`, counted in Unicode code points."""

    start: int
    end: int
    text: str


class Reason(Record):
    code: str
    message: str
    phrases: list[Phrase] = Field(default_factory=list)


class ReviewResult(Record):
    id: str | None
    verdict: Verdict
    label: str = Field(description="The verdict in a few words, to show.")
    caveat: str = Field(description="What the verdict does not mean, to show.")
    score: float | None = Field(
        description="0 to 1; at 0.5 fake and genuine are level. Null if no model scored it."
    )
    machine_written: bool | None = Field(description="Null when the text is too short to tell.")
    machine_score: float | None
    duplicate_group: int | None = Field(
        description="Near-copies share a number, counted from 1 within one analysis."
    )
    language: str | None = Field(default=None, description="Its ISO 639-1 code, if known.")
    repeat: bool = Field(default=False, description="It is the same review as an earlier one.")
    reasons: list[Reason]


class Summary(Record):
    """The product's result. A review given twice counts once."""

    read: int
    merged: int = Field(default=0, description="How many of those sent repeat an earlier one.")
    scored: int
    suspicious: int
    doubtful: int
    machine_written: int
    rating_count: int | None
    average_rating: float | None = Field(
        description="The product's own average, or else that of the reviews given."
    )
    grade: Grade | None = Field(description="Null when too few reviews were scored.")
    adjusted_rating: float | None = Field(description="Null when there is no basis for one.")
    reasons: list[Reason]


class ModelInfo(Record):
    name: str
    version: str


class Analysis(Record):
    """One result for each review, in the order given, and the product's summary."""

    reviews: list[ReviewResult]
    summary: Summary
    labels: dict[str, str] = Field(description="What to call each verdict, and machine_written.")
    model: ModelInfo
