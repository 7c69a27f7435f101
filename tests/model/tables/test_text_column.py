import pytest

from derev_model import DerevError
from derev_model.tables import Ambiguous

BLURBS = [
    "A steel kettle with a hinged lid, perfect for any kitchen.",
    "Two wide slots and six settings make great toast every time.",
    "This glass jug holds two litres and goes in the dishwasher.",
    "Five blades of hardened steel in a block of oiled oak.",
    "A cast iron pan that keeps its heat, for hob and oven.",
    "Twelve cups of filter coffee, kept warm for an hour.",
]
REVIEWS = [
    "I use it every morning and it has never leaked.",
    "The handle came loose after about six weeks.",
    "Bought it for the office, where it still works.",
    "Louder than my old one, with a short cord.",
    "Good value, and the gauge is easy to read.",
    "It leaked on day three and went straight back.",
]
PAYMENTS = [f"CARD PAYMENT TO THE CORNER SHOP {n} LONDON" for n in range(6)]


def table(header, texts, **others):
    """Rows of JSON, with the texts in the column `header`."""
    return [
        {header: text} | {name: cell.format(at + 1) for name, cell in others.items()}
        for at, text in enumerate(texts)
    ]


NOT_REVIEWS = {
    "catalogue": table("description", BLURBS, sku="K{}", name="Item {}", price="{}9.99"),
    "bare catalogue": table("description", BLURBS, title="Item {}"),
    "rated catalogue": table("description", BLURBS, rating="4.{}", reviews="{}2 reviews"),
    "whole stars": table("description", BLURBS, title="Item {}", rating="4", price="£{}"),
    "Shopify products": table("Body (HTML)", BLURBS, Handle="k{}", **{"Variant Price": "{}"}),
    "two blurbs": table("features", BLURBS, details=BLURBS[0] + " {}", cost="{}"),
    "statement": table("Description", PAYMENTS, Date="2024-03-0{}", Amount="-{}.50"),
    "German statement": table("Verwendungszweck", PAYMENTS, Betrag="-{},50"),
    "statement with comments": table("Comment", PAYMENTS, Balance="{}"),
    "no header": "".join(f"2024-03-01,{text},-4.50\n" for text in PAYMENTS),
    "tickets": table("message", REVIEWS, ticket="{}", priority="low"),
    "articles": table("content", PAYMENTS, title="News {}", author="Ann"),
    "error": {"error": "Too many requests were made with this key", "status": 429},
    "message": {"message": "You are not subscribed to this API."},
    "errors": {"errors": [{"message": "The page could not be loaded in time"}]},
    "body": {"statusCode": 403, "body": "Access to this page is forbidden"},
    "text": {"success": False, "text": "The captcha was not solved"},
    "nested": {"request_info": {"success": False, "message": "The account has no credits left"}},
    "plain": "Access to this page has been denied by the server.\n",
}


@pytest.mark.parametrize("content", NOT_REVIEWS.values(), ids=NOT_REVIEWS)
def test_a_file_of_something_else_is_refused(read, content):
    with pytest.raises(DerevError, match="no column is surely review text"):
        read(content)


@pytest.mark.parametrize(
    ("column", "texts", "others"),
    [
        ("text", BLURBS, {}),
        ("review", BLURBS, {"price": "{}.99"}),
        ("description", BLURBS, {"stars": "4"}),
        ("description", BLURBS, {"review_id": "{}", "price": "{}.99"}),
        ("description", REVIEWS, {}),
        ("description", REVIEWS, {"price": "{}.99", "rating": "4"}),
        ("comment", REVIEWS, {"status": "published"}),
        ("body", BLURBS, {"rating": "5", "price": "{}.99"}),
        ("what they said", REVIEWS, {}),
    ],
)
def test_reviews_are_known_by_a_name_by_their_stars_or_by_their_voice(read, column, texts, others):
    assert read(table(column, texts, **others)).mapping["text"] == column


def test_the_refusal_offers_the_columns_of_prose_and_the_user_has_the_last_word(read):
    with pytest.raises(Ambiguous) as raised:
        read(NOT_REVIEWS["catalogue"])
    columns = raised.value.choices[0].columns
    assert read(NOT_REVIEWS["catalogue"], columns=columns).reviews[0].text == BLURBS[0]
