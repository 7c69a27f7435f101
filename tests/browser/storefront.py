"""Small made-up pages in each of Amazon's four kinds of markup."""

import datetime
from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import Literal

from derev_model.schema import Review

Markup = Literal["G1", "G2", "G3", "mobile"]
MARKUPS: list[Markup] = ["G1", "G2", "G3", "mobile"]
ASIN = "B0KETTLE01"
ADDRESS = f"https://www.amazon.com/dp/{ASIN}"
LISTING = f"https://www.amazon.com/product-reviews/{ASIN}"
OTHER_ASIN = "B0TOASTER1"
TITLE = "Gooseneck Electric Kettle, 0.9 Litre, Brushed Steel"
HISTOGRAM = {"5": 68, "4": 14, "3": 7, "2": 4, "1": 7}
STYLE = Path(__file__).with_name("storefront.css").read_text(encoding="utf-8")
MOBILE_CUT = 120


def stars(rating: float, hook: str, size: str = "") -> str:
    return f"""<i data-hook="{hook}" class="a-icon a-star-{size}{round(rating)}">
      <span class="a-icon-alt">{rating:.1f} out of 5 stars</span></i>"""


def date_line(date: datetime.date | None) -> str:
    return f"Reviewed in the United States on {date:%B} {date.day}, {date.year}" if date else ""


def labels(review: Review) -> str:
    variant = f'<a data-hook="format-strip">{escape(review.variant)}</a>' if review.variant else ""
    if review.vine:
        return f'{variant}<span class="a-color-success">Vine Customer Review of Free Product</span>'
    verified = '<span data-hook="avp-badge" class="a-color-state">Verified Purchase</span>'
    return variant + (verified if review.verified else "")


def votes(count: int | None) -> str:
    who = "One person" if count == 1 else f"{count or 0:,} people"
    return f'<p data-hook="helpful-vote-statement">{who} found this helpful</p>' if count else ""


def card(review: Review, markup: Markup = "G3", dated: str | None = None) -> str:
    """One review, with the stray words and the photo viewer's copy that real cards have."""
    title, lines = escape(review.title or ""), escape(review.text).split("\n")
    author = f'<span class="a-profile-name">{escape(review.author or "")}</span>'
    icon = stars(review.rating or 5, "review-star-rating", "small-" * (markup == "mobile"))
    byline = f"""<div data-hook="review-date">{dated or date_line(review.date)}</div>
      <div class="labels">{labels(review)}</div>"""
    foot = f"""{votes(review.helpful_votes)}
      <div class="a-popover-preload"><span class="a-profile-name">Photo viewer</span></div>"""
    if markup in ("G1", "G2"):
        tag = "div" if markup == "G1" else "li"
        inner = "customer_review_foreign" if review.other_country else "customer_review"
        return f"""<{tag} id="{review.id}" data-hook="review"><div id="{inner}-{review.id}">
          {author}<div><a data-hook="review-title">{icon}<span>{title}</span></a></div>{byline}
          <div class="review-data"><span data-hook="review-body">
            <div class="video-block">The media could not be loaded.</div>
            <span>{"<br>".join(lines)}</span><div class="a-expander-header">Read more</div>
          </span></div>{foot}</div></{tag}>"""
    whole = "".join(f"<p><span>{line}</span></p>" for line in lines)
    shown, original = whole, ""
    if markup == "mobile":
        original = f'data-original-html="{escape(whole)}"'
        if len(review.text) > MOBILE_CUT:
            shown = f"{escape(review.text[:MOBILE_CUT])}… <button>See more</button>"
    hook = "mobley-review-content" if markup == "mobile" else "review"
    return f"""<li><div id="{review.id}" data-hook="{hook}">
      {author}<div>{icon}<b data-hook="reviewTitle">{title}</b></div>{byline}
      <div data-hook="reviewText">
        <div class="a-teaser-describedby-collapsed">Brief content visible</div>
        <div data-hook="reviewRichContentContainer" lang="en-US" {original}>{shown}</div>
      </div>{foot}</div></li>"""


def review_list(cards: str, markup: Markup) -> str:
    if markup == "G1":
        return f'<div id="cm-cr-dp-review-list" class="list">{cards}</div>'
    if markup == "G2":
        return f'<ul id="cm-cr-dp-review-list" class="list">{cards}</ul>'
    return f'<div id="cr-top-reviews"><ul id="localTopReviewsList" class="list">{cards}</ul></div>'


def product_page(
    reviews: Sequence[Review] = (),
    markup: Markup = "G3",
    *,
    cards: str = "",
    rating_count: int = 1284,
    language: str = "en-us",
    direction: str = "ltr",
) -> str:
    """A product's page. `cards` is markup to put in the list after the reviews."""
    average = 4.3 if rating_count else 0
    rows = "".join(
        f"""<li>{row} star <div class="a-meter" aria-valuenow="{share * bool(rating_count)}">
          <div style="width: {share}%"></div></div> {share}%</li>"""
        for row, share in HISTOGRAM.items()
    )
    listed = review_list("".join(card(review, markup) for review in reviews) + cards, markup)
    return f"""<!doctype html><html lang="{language}" dir="{direction}">
      <meta name="viewport" content="width=device-width"><title>{TITLE}</title>
      <style>{STYLE}</style>
      <div id="centerCol"><h1 id="title"><span id="productTitle">{TITLE}</span></h1>
        <div id="averageCustomerReviews">
          <span id="acrPopover">{average} {stars(average, "top-stars")}</span>
          <span id="acrCustomerReviewText">({rating_count:,})</span></div></div>
      <div id="reviewsMedley">
        <div><h2>Customer reviews</h2>
          <p data-hook="rating-out-of-text">{average} out of 5</p>
          <p data-hook="total-review-count">{rating_count:,} global ratings</p>
          <ul id="histogramTable">{rows}</ul></div>
        <div>{listed}</div></div>
      <div id="carousel"></div></html>"""
