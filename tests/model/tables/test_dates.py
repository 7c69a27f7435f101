import datetime
import pickle

import pytest

from derev_model import DerevError
from derev_model.tables import Ambiguous
from derev_model.tables.dates import read_date

MARCH_14 = datetime.date(2024, 3, 14)


@pytest.mark.parametrize(
    "text",
    [
        "2024-03-14",
        "2024-03-14T23:59:00.000Z",
        "2024/3/14",
        "20240314",
        "14.03.2024",
        "3/14/24 0:00",
        "03 14, 2024",
        "14-Mar-24",
        "March 14th, 2024",
        "Thu Mar 14 10:00:00 UTC 2024",
        "Thu, 14 Mar 2024 10:00:00 GMT",
        "Reviewed in the United States on March 14, 2024",
        "Bewertet in Deutschland am 14. März 2024",
        "Commenté en France le 14 mars 2024",
        "Revisado en España el 14 de marzo de 2024",
        "Zrecenzowano w Polsce 14 marca 2024",
        "Türkiye'de 14 Mart 2024 tarihinde değerlendirildi",
        "تمت المراجعة في مصر في 14 مارس 2024",
        "भारत में 14 मार्च 2024 को समीक्षित",
        "2024年3月14日に日本でレビュー済み",
        "45365",
        "1710417600",
        "1710417600123",
        "1710417600123000000",
    ],
)
def test_a_date_is_read_in_any_form(text):
    assert read_date(text) == MARCH_14


@pytest.mark.parametrize("text", ["2024-02-30", "2024", "12", "May 2024", "0001-01-01", "1e99"])
def test_what_is_no_date_is_unknown(text):
    assert read_date(text) is None


def test_one_date_far_down_settles_the_order_for_its_column(read):
    table = read("text,date\n" + "Fine,01/02/2024\n" * 1500 + "Fine,25/02/2024\n")
    assert table.reviews[0].date == datetime.date(2024, 2, 1)
    assert "day first" in table.notes[0]


def test_an_order_that_nothing_settles_names_the_options(read):
    with pytest.raises(DerevError, match=r"01/02/2024.*--day-first or --month-first"):
        read("text,date\nFine,01/02/2024\nGood,03/03/2024\n")


def test_a_column_with_both_orders_is_not_guessed(read):
    with pytest.raises(DerevError, match="--day-first"):
        read("text,date\nFine,13/02/2024\nGood,02/13/2024\nBad,01/02/2024\n")


@pytest.mark.parametrize(("day_first", "month"), [(True, 2), (False, 1)])
def test_the_option_settles_the_order(read, day_first, month):
    assert read("text,date\nFine,01/02/2024\n", day_first=day_first).reviews[0].date.month == month


def test_dots_mean_that_the_day_is_first(read):
    assert read("text,date\nFine,01.02.2024\n").reviews[0].date.month == 2


def test_a_date_that_reads_the_same_both_ways_needs_no_option(read):
    assert read("text,date\nFine,03/03/2024\n").reviews[0].date == datetime.date(2024, 3, 3)


def test_one_slip_does_not_unsettle_a_column(read):
    table = read("text,date\n" + "Fine,25/02/2024\n" * 6 + "Good,01/02/2024\nBad,02/26/2024\n")
    assert [review.date for review in table.reviews[6:]] == [datetime.date(2024, 2, 1), None]
    assert "'02/26/2024' (1 in all)" in table.notes[0]
    assert "--month-first" in table.notes[0]


def test_dots_give_way_to_a_column_that_proves_the_month_first(read):
    table = read("text,date\nGood,01.02.2024\n" + "Fine,02.25.2024\n" * 4)
    assert table.reviews[0].date.month == 1


def test_an_open_order_is_a_question_whose_choices_settle_it(read):
    content = "text,date\nFine,01/02/2024\n"
    with pytest.raises(Ambiguous) as raised:
        read(content)
    error = pickle.loads(pickle.dumps(raised.value))
    assert "01/02/2024" in error.question
    assert "--" not in error.question
    assert {
        choice.label: read(content, day_first=choice.day_first).reviews[0].date.month
        for choice in error.choices
    } == {"1 February 2024 (day first)": 2, "2 January 2024 (month first)": 1}


def test_a_date_in_words_of_time_gone_by_is_unknown(read):
    table = read("text,date\nFine,2024-03-14\nGood,3 months ago\n")
    assert table.reviews[1].date is None
