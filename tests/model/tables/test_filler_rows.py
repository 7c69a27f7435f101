import pytest

HEADER = "product,title,text,rating,votes\n"
REVIEWS = "Kettle,Good,Boils fast,5,1\n" * 3


@pytest.mark.parametrize(
    "row",
    [
        "Total,,,,3",
        "TOTAL:,,3,5.0,3",
        "Grand Total,,3 reviews,,",
        "Kettle Total,,,,3",
        "Total,,Average rating,4.33,=SUM(E2:E4)",
        ",,Total (3 reviews),,",
        ",,Average,4.33,",
        "Average,,,5,",
        "Total,,,,12 in all",
        "Gesamtergebnis,,,,3",
        "合计,,,,3",
        "Exported on 14 March by the shop,,,,",
        "---,---,---,---,---",
        ",,,(1-5),[people]",
        "```",
        HEADER.strip(),
    ],
)
def test_a_row_that_is_no_review_is_left_out_and_reported(read, row):
    table = read(f"{HEADER}{REVIEWS}{row}\n")
    assert table.product_ids == ["Kettle"] * 3
    assert "row 5 (1 in all)" in table.notes[0]


@pytest.mark.parametrize(
    "row",
    [
        "Total,Good,Cleans my teeth well,5,0",
        "Kettle,,Total waste,1,0",
        ",,Average,3,",
        ",Average,,3,",
        ",,5 stars,5,",
        "Kettle,,,5,0",
        "Kettle,,text,5,0",
    ],
)
def test_a_short_review_is_not_taken_for_a_total(read, row):
    assert len(read(f"{HEADER}{REVIEWS}{row}\n").reviews) == 4


def test_a_total_may_count_the_dates_and_may_be_a_json_record(read):
    review = {"text": "Fine", "product": "Kettle", "date": "2024-03-14"}
    assert read([review, {"product": "Total", "date": 1}]).product_ids == ["Kettle"]
