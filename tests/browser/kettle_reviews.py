"""Made-up reviews of a made-up kettle, for the tests, the benchmark and the screenshot."""

import datetime
import random

from derev_model.schema import Review

ADVERTISEMENT = (
    "This kettle is an absolute game-changer! The sleek design looks stunning on my counter, and "
    "the precise temperature control ensures a perfect cup every time. Whether you're a coffee "
    "enthusiast or a tea lover, it exceeds all expectations. I highly recommend this amazing "
    "product to anyone looking to elevate their morning routine!"
)

# Stars, verified, title and text.
WRITTEN = [
    (4, True, "Pours well, lid is fiddly", "Had it since March. It takes about four minutes to "
     "boil when full, a bit slower than my old one.\nThe lid is stiff and I've scalded a knuckle "
     "twice getting it off, but the spout doesn't dribble."),
    (5, False, "A true game-changer!", ADVERTISEMENT),
    (2, True, "Rust spots after two months", "Little brown dots showed up on the bottom around "
     "week eight. Vinegar gets them off but they come back. We have hard water so maybe that's "
     "it, though our last kettle never did this."),
    (5, True, "Good", "Works fine"),
    (3, True, "Smaller than I thought", "It only does two mugs, which I should have worked out "
     "from the listing. The cord is short too (about 2 ft) so I had to move the toaster. No "
     "complaints about how it heats."),
    (5, False, "Best kettle ever", "Amazing product, great quality and great price. I love it so "
     "much and my whole family loves it too. Highly recommend this product to everyone, you will "
     "not be disappointed. Buy it now!"),
    (4, True, "Beeps too loudly", "Does what I need for pour-over. I checked it against a probe "
     "thermometer and it reads 2 degrees high. Wish I could turn off the beep, it wakes the dog "
     "at 5:30 and then everyone is up."),
    (1, True, "Stopped working", "The base quit after five weeks. The light comes on but nothing "
     "gets hot. Tried another outlet, same thing. I missed the return window by three days and "
     "am still waiting on an email back."),
    (5, True, "Replaced a stovetop one", "My wife kept forgetting the old one on the burner, so "
     "the auto shut-off was the main thing. It's been on the counter since Christmas and gets "
     "used four or five times a day. Shows fingerprints."),
    (4, False, "Decent for the office", "Three of us share it at work. The fill line is stamped "
     "inside where you can't see it, so somebody overfills it about once a week and it spits. "
     "Otherwise it has held up okay so far."),
]  # fmt: skip

REVIEWS = [
    Review(
        id=f"RKETTLE{number:05}",
        text=text,
        title=title,
        rating=rating,
        date=datetime.date(2026, 8, 7) - datetime.timedelta(days=37 * number),
        author="Amazon Customer",
        verified=verified,
        vine=number == 9,
        helpful_votes=[12, 0, 1, 0, 1204][number % 5],
        variant="Color: Steel",
        other_country=False,
    )
    for number, (rating, verified, title, text) in enumerate(WRITTEN)
]


def many_reviews(count: int, start: int = 0, words: int = 80) -> list[Review]:
    """Distinct reviews, drawn from the words of those above."""
    vocabulary = " ".join(review.text for review in REVIEWS).split()
    return [
        REVIEWS[number % len(REVIEWS)].model_copy(
            update={
                "id": f"RMANY{number:07}",
                "text": " ".join(random.Random(number).choices(vocabulary, k=words)),
            }
        )
        for number in range(start, start + count)
    ]
