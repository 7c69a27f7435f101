"""Plants fake reviews on real pages, to fit the product model and to measure it."""

import random
import re
from collections.abc import Sequence
from dataclasses import replace

from derev_training.data.corpus import Corpus
from derev_training.data.listings import Listing, listings_of

#: Half of a page.
SWAPPED = 5
#: A reworded copy has this share of its words dropped, and as many again replaced.
_REWORDED = 0.08
_FILLERS = ("really", "good", "item", "very", "so")


def swapped(listing: Listing, texts: Sequence[str], draw: random.Random) -> Listing:
    """With these as verified five-star reviews in place of others. The listing's facts stay."""
    reviews = draw.sample(listing.reviews, len(listing.reviews))
    fields = {"rating": 5, "verified": True, "vine": False, "title": None}
    fakes = [
        review.model_copy(update={"text": text, **fields})
        for review, text in zip(reviews, texts, strict=False)
    ]
    return replace(listing, reviews=fakes + reviews[len(fakes) :])


def paid_products(corpus: Corpus) -> list[Listing]:
    """Each product's five-star reviews that are labelled fake, if they can fill half a page."""
    paid = corpus.where(lambda r: r.label == 1 and not r.generator and r.review.rating == 5)
    return [listing for listing in listings_of(paid) if len(listing.reviews) >= SWAPPED]


def machine_praise(corpus: Corpus) -> dict[str, list[str]]:
    """Five-star machine texts, by the model that wrote them."""
    texts: dict[str, list[str]] = {}
    for row in corpus.rows:
        if row.generator and row.label == 1 and row.review.rating == 5:
            texts.setdefault(row.generator, []).append(row.review.text)
    return {writer: texts[writer] for writer in sorted(texts) if len(texts[writer]) >= SWAPPED}


def reworded_copies(text: str, count: int, draw: random.Random) -> list[str]:
    """Each has its sentences shuffled, some words dropped and some replaced."""
    sentences, copies = re.split(r"(?<=[.!?])\s+", text), []
    for _ in range(count):
        words = " ".join(draw.sample(sentences, len(sentences))).split()
        kept = [word for word in words if draw.random() > _REWORDED]
        copies.append(
            " ".join(w if draw.random() > _REWORDED else draw.choice(_FILLERS) for w in kept)
        )
    return copies
