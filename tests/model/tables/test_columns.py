import datetime

import pytest

from derev_model import DerevError

TEXT = "The kettle boils fast and the lid still shuts after a year."
OTHER = "It leaked from the first day, so I sent it back to the shop."
ASIN = "B012345678"

# One review, under the names that other tools and data sets give its fields.
LAYOUTS = {
    "Helium 10": (
        "Date,Author,Verified,Helpful,Title,Body,Rating,Images,Videos,URL,Variation,Style",
        ["March 14, 2024", "Ann", "yes", "3", "Good", TEXT, "4", "", "", f"https://a.com/dp/{ASIN}",
         "B0VARIANT1", "Red"],
    ),
    "Outscraper": (
        "query,id,product_asin,title,body,rating,helpful,comments,date,bage,autor_name",
        ["kettle", "R1", ASIN, "Good", TEXT, "4", "3 people found this helpful", "0",
         "Reviewed in Canada on March 14, 2024", "Verified Purchase", "Ann"],
    ),
    "Amazon Reviews 2023": (
        "rating,title,text,images,asin,parent_asin,user_id,timestamp,helpful_vote,verified_purchase",
        ["4.0", "Good", TEXT, "[]", "B0VARIANT1", ASIN, "Ann", "1710417600123", "3", "true"],
    ),
    "Datafiniti": (
        "name,asins,dateAdded,reviews.date,reviews.didPurchase,reviews.numHelpful,reviews.rating,"
        "reviews.text,reviews.title,reviews.username",
        ["Kettle", ASIN, "2020-01-01", "2024-03-14T00:00:00Z", "true", "3", "4", TEXT, "Good",
         "Ann"],
    ),
    "flattened JSON": (
        "request.asin,result.reviews.title,result.reviews.body,result.reviews.rating,"
        "result.reviews.date.utc,result.reviews.profile.name,result.reviews.verified_purchase,"
        "result.reviews.helpful_votes",
        [ASIN, "Good", TEXT, "4", "2024-03-14T00:00:00Z", "Ann", "true", "3"],
    ),
    "names of its own": (
        "Listing,Left on (date),Writer,Verified buy,Helpful clicks,Their title,Words,Stars given",
        [ASIN, "14 Mar 2024", "Ann", "TRUE", "3", "Good", TEXT, "4"],
    ),
}  # fmt: skip


@pytest.mark.parametrize(("header", "row"), LAYOUTS.values(), ids=LAYOUTS)
def test_other_tools_columns_are_understood(read, as_csv, header, row):
    table = read(as_csv([header.split(","), row]))
    review = table.reviews[0]
    assert (review.text, review.title, review.author) == (TEXT, "Good", "Ann")
    assert (review.rating, review.verified, review.helpful_votes) == (4, True, 3)
    assert review.date == datetime.date(2024, 3, 14)
    assert table.product_ids == [ASIN]


def test_columns_with_meaningless_names_are_told_by_content(read, as_csv):
    rows = [
        [f"{stars},0 von 5 Sternen", f"Bewertet am {stars}. Mai 2024", "Verifizierter Kauf", text]
        for stars, text in [(1, OTHER), (5, TEXT)]
    ]
    assert read(as_csv([["c1", "c2", "c3", "c4"], *rows])).mapping == {
        "rating": "c1",
        "date": "c2",
        "verified": "c3",
        "vine": "c3",
        "text": "c4",
    }


def test_a_file_with_no_header_loses_no_row(read):
    assert [review.text for review in read(f'1,{TEXT}\n2,"{OTHER}"\n').reviews] == [TEXT, OTHER]


@pytest.mark.parametrize("header", [["body", "content"], ["first", "second"]])
def test_two_likely_text_columns_name_the_option(read, as_csv, header):
    with pytest.raises(DerevError, match=f'--column "text={header[1]}"') as raised:
        read(as_csv([header, [TEXT, OTHER]]))
    assert {choice.columns["text"] for choice in raised.value.choices} == set(header)


def test_the_user_can_name_a_column_in_any_case(read, as_csv):
    table = read(as_csv([["body", "content"], [TEXT, OTHER]]), columns={"text": "Content"})
    assert table.reviews[0].text == OTHER


def test_the_user_can_leave_a_field_unread(read):
    assert read("text,rating\nFine,4\n", columns={"rating": ""}).reviews[0].rating is None


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"text": "Body"}, "no column 'Body'.*'text', 'rating'"),
        ({"stars": "rating"}, "not a field"),
    ],
)
def test_a_wrong_choice_lists_the_right_ones(read, columns, message):
    with pytest.raises(DerevError, match=message):
        read("text,rating\nFine,4\n", columns=columns)


def test_a_file_with_no_text_is_refused_unless_none_is_needed(read):
    with pytest.raises(DerevError, match="--column text=NAME"):
        read("rating,fake\n4,1\n")
    assert read("rating,fake\n4,1\n", require_text=False).labels == [1]


def test_a_name_that_its_cells_belie_is_not_used(read):
    table = read("text,score\nFine,87\nGood,64\n")
    assert table.reviews[0].rating is None
    assert "'score' was not used" in table.notes[0]


def test_an_id_that_repeats_is_the_products(read):
    table = read("Id,review/text\n" + "".join(f"{n % 2},Fine {n}\n" for n in range(6)))
    assert table.product_ids == ["0", "1"] * 3
    assert table.reviews[0].id is None


def test_the_moment_of_scraping_is_not_the_reviews_date(read):
    table = read("text,timestamp\n" + "".join(f"Fine,2024-03-14T10:0{n}\n" for n in range(6)))
    assert "date" not in table.mapping


def test_a_grouping_column_keeps_its_own_meaning(read):
    table = read("text,author\nFine,Ann\n", columns={"product_id": "author"})
    assert (table.product_ids[0], table.reviews[0].author) == ("Ann", "Ann")


@pytest.mark.parametrize(
    ("yes", "blank"), [("Y", False), ("Verified Purchase", False), ("1", None), ("true", None)]
)
def test_a_blank_means_no_only_beside_ticks_and_badges(read, yes, blank):
    table = read(f"text,verified\nFine,{yes}\nGood,\n")
    assert [review.verified for review in table.reviews] == [True, blank]


def test_a_blank_is_unknown_where_no_is_spelled_out(read):
    assert read("text,verified\nFine,Y\nBad,N\nGood,\n").reviews[2].verified is None


def test_the_files_name_can_give_the_product(read):
    assert read("text\nFine\n", name=f"reviews_{ASIN}.csv").product_ids == [ASIN]


@pytest.mark.parametrize(
    ("column", "field"),
    [
        ("Display Name", "author"),
        ("UserNickname", "author"),
        ("consumer.displayName", "author"),
        ("Posted by", "author"),
        ("reviewerID", "author_id"),
        ("product_handle", "product_id"),
        ("appId", "product_id"),
        ("Hotel_Name", "product_id"),
        ("Product URL", "product_id"),
        ("ISBN", "product_id"),
    ],
)
def test_common_names_for_authors_and_products_are_known(read, column, field):
    assert read(f"text,{column}\nFine,a1\nGood,b2\n").mapping[field] == column


def test_a_reviewers_id_is_kept_beside_the_name_or_stands_in_for_it(read):
    assert read("text,user_id,name\nFine,u1,Ann\n").mapping["author_id"] == "user_id"
    assert read("text,user_id,name\nFine,u1,Ann\n").reviews[0].author == "Ann"
    assert read("text,user_id\nFine,u1\n").reviews[0].author == "u1"


def test_a_placeholder_is_neither_an_author_nor_a_product(read):
    table = read("text,author,sku\nA,N/A,N/A\nB,null,-\nC,Nan,K1\nD,🖤,K1\n")
    assert [review.author for review in table.reviews] == [None, None, "Nan", "🖤"]
    assert table.product_ids == [None, None, "K1", "K1"]


def test_a_member_of_vine_does_not_make_a_vine_review(read):
    assert read("text,is_vine_voice\nFine,true\n").reviews[0].vine is None
    table = read("text,badge\nFine,VINE VOICE\nGood,VINE VOICE Verified Purchase\n")
    assert [(one.vine, one.verified) for one in table.reviews] == [(False, None), (False, True)]


def test_points_out_of_ten_are_not_taken_for_stars(read):
    table = read("text,score\n" + "".join(f"Fine,{points}\n" for points in "12345123498"))
    assert "rating" not in table.mapping


def test_the_products_description_does_not_beat_the_review(read, as_csv):
    blurb = "A kettle of brushed steel with a hinged lid, a water gauge and a filter. " * 3
    table = read(as_csv([["description", "review"], [blurb, TEXT], [blurb, OTHER]]))
    assert table.mapping["text"] == "review"


def test_an_id_written_with_a_point_is_the_same_product(read):
    assert read("text,sku\nFine,701\nGood,701.0\n").product_ids == ["701", "701"]
