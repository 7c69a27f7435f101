import pytest

from derev_model.tables import cells


@pytest.mark.parametrize(
    ("text", "stars"),
    [
        ("4", 4),
        ("4.0 out of 5 stars", 4),
        ("4,0 von 5 Sternen", 4),
        ("5つ星のうち4.0", 4),
        ("4.0 颗星，最多 5 颗星", 4),  # noqa: RUF001
        ("5 yıldız üzerinden 2,0", 2),  # noqa: RUF001
        ("\uff13", 3),
        ("8/10", 4),
        ("★★★☆☆", 3),
        ("4e0", 4),
        ("5 stars", 5),
        ("5 out of 5", 5),
        ("5つ星のうち", None),
        ("out of 5 stars", None),
        ("von 5 Sternen", None),
        ("5 yıldız üzerinden", None),  # noqa: RUF001
        ("/5", None),
        ("0", None),
        ("-3", None),
        ("7", None),
        ("NaN", None),
        ("1e999", None),
        ("#DIV/0!", None),
    ],
)
def test_ratings_are_read_in_any_wording(text, stars):
    assert cells.read_rating(text) == stars


@pytest.mark.parametrize(
    ("text", "verified"),
    [
        ("TRUE", True),
        ("1.0", True),
        ("Y", True),
        ("✓", True),
        ("WAHR", True),
        ("Verified Purchase", True),
        ("Achat vérifié", True),
        ("Amazonで購入", True),
        ("0", False),
        ("Nein", False),
        ("Unverified", False),
        ("Not verified", False),
        ("Achat non vérifié", False),
        ("Compra no verificada", False),
        ("Vine Customer Review of Free Product", False),
        ("Not a verified purchase", False),
        ("Purchase could not be verified", False),
        ("Verified: No", False),
        ("Verified Purchase: false", False),
        ("verified=0", False),
        ("Verified? N", False),
        ("NOT_VERIFIED", False),
        ("notVerified", False),
        ("Non-verified", False),
        ("Kein verifizierter Kauf", False),
        ("Verifiziert: Nein", False),
        ("Ce n'est pas un achat vérifié", False),
        ("Compra não verificada", False),
        ("Niezweryfikowany zakup", False),
        ("Ongeverifieerde aankoop", False),
        ("非已确认购买", False),
        ("Amazonで購入していません", False),
        ("✗", False),
        ("Verified: Yes", True),
        ("Amazon Verified Purchase", True),
        ("AmazonVerifiedPurchase", True),
        ("Compra verificada no Brasil", True),
        ("Verified Purchase (What's this?)", True),
        ("VINE VOICE | Verified Purchase", True),
        ("Not Vine, Verified Purchase", True),
        ("Verified: N/A", None),
        ("Verified Reviewer", None),
        ("VINE VOICE", None),
        ("N/A", None),
        ("-1", None),
        ("Top 500 Reviewer", None),
    ],
)
def test_a_purchase_is_read_from_a_flag_or_the_badge(text, verified):
    assert cells.read_verified(text) is verified


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("12", 12),
        ("12.0", 12),
        ("1,204", 1204),
        ("1.204 Personen fanden diese Informationen hilfreich", 1204),
        ("One person found this helpful", 1),
        ("4人のお客様がこれが役に立ったと考えています", 4),
        ("[2, 3]", 2),
        ("7/9", 7),
        ("1.2K", 1200),
        ("12k+", 12_000),
        ("(3,4 K)", 3400),
        ("1.2K people found this helpful", 1200),
        ("2M ratings", 2_000_000),
        ("1,5 mil", 1500),
        ("1.5万", 15_000),
        ("1,23,456", 123_456),
        ("3 Kunden fanden das hilfreich", 3),
        ("3 mensen vonden dit nuttig", 3),
        ("N/A", None),
        ("-12", None),
        ("1e30", None),
        ("Report", None),
    ],
)
def test_votes_are_read_from_a_number_or_a_sentence(text, count):
    assert cells.read_count(text) == count


@pytest.mark.parametrize(
    ("link", "product"),
    [
        ("https://www.amazon.de/Kettle/dp/B012345678/ref=x", "B012345678"),
        ("https://www.amazon.com/product-reviews/030640615X?page=2", "030640615X"),
        ("/gp/customer-reviews/R1ABCDEFGHIJK/ref=a?ie=UTF8&ASIN=B012345678", "B012345678"),
        ("https://www.amazon.com/gp/customer-reviews/R1ABCDEFGH", None),
    ],
)
def test_a_link_gives_its_product(link, product):
    assert cells.product_in_link(link) == product


@pytest.mark.parametrize(
    ("text", "vine"),
    [
        ("Vine Customer Review of Free Product", True),
        ("Vine Kundenrezension eines kostenlosen Produkts", True),
        ("VINE VOICE | Amazon Vine Customer Review of Free Product", True),
        ("VINE VOICE Vine Customer Review of Free Product", True),
        ("VINE VOICE", False),
        ("VINE-STIMME", False),
        ("Top 500 Reviewer, Vine Voice", False),
        ("Not a Vine review", False),
        ("Vine: No", False),
        ("Verified Purchase", False),
        ("N/A", None),
    ],
)
def test_a_vine_review_is_told_from_a_member_of_vine(text, vine):
    assert cells.read_vine(text) is vine


@pytest.mark.parametrize(
    ("text", "filtered"),
    [
        ("threeStar", True),
        ("critical", True),
        ("5", True),
        ("true", True),
        ("all_stars", False),
        ("no", False),
        ("N/A", None),
        ("null", None),
        ("-", None),
        ("most recent", None),
    ],
)
def test_only_a_choice_of_stars_is_a_filter(text, filtered):
    assert cells.read_star_filter(text) is filtered
