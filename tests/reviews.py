"""Reviews written for the tests."""

import datetime
import random

from derev_model import Review

HONEST = [
    "Kettle lid sticks a bit when its wet, otherwise fine. We had the old one six years.",
    "Boils two mugs in about 90 seconds. Cord is short so I had to move the toaster over.",
    "second one ive bought, first got dropped on the tile floor by my son and cracked",
    "The handle gets warm but not hot. Limescale builds up fast here, vinegar sorts it out.",
    "Not as quiet as they claim, cant hear the radio over it. Keeping it anyway for now.",
    "Got it for the office and nobody has complained yet, which for that lot is saying something.",
    "Spout dribbles if you tip it too far. Took me a week to get the knack of that.",
    "My mother has arthritis and can just about lift it half full, so mind that if yours does too.",
    "Had a plastic smell the first three boils then it went. No trouble since March.",
    "Blue light is brighter than I would like at 5am, put a bit of tape over it.",
]
CHATBOT = [
    "I've been using this kettle for a few weeks now, and it has genuinely exceeded my "
    "expectations. The build quality feels solid, it heats up quickly, and the sleek design looks "
    "great on my counter. Overall, a solid choice for everyday use.",
    "Honestly, this has been a game changer for my morning routine. It boils surprisingly fast, "
    "the handle stays cool, and cleanup is a breeze. Definitely worth the price if you want "
    "something reliable without any fuss.",
    "Picked this up for our new apartment and it has held up really well so far. The pour is "
    "smooth, the lid feels sturdy, and it doesn't take up much space. Would definitely grab "
    "another one as a gift.",
    "This kettle strikes a perfect balance between style and performance. Setup was "
    "straightforward, the controls feel intuitive, and the auto shutoff adds real peace of mind. "
    "For the price, it's hard to beat.",
    "After a month of daily use, I'm thoroughly impressed with how well it performs. It feels "
    "surprisingly sturdy, runs quietly, and wipes clean easily. A solid pick for anyone looking "
    "for a dependable upgrade.",
]
GUSHING = (
    "This product is amazing! The quality is awesome and it is very easy to use. I highly "
    "recommend this product to everyone. Thanks for such a great product, I really love it!"
)
DAY = datetime.date(2024, 1, 1)


def day(offset):
    return DAY + datetime.timedelta(offset)


def page(texts, spacing=40, **fields):
    """Verified four-star reviews by different people, `spacing` days apart."""
    return [
        Review(
            **{"text": text, "id": f"R{at}", "author": f"buyer{at}", "date": day(at * spacing)}
            | {"rating": 4, "verified": True}
            | fields
        )
        for at, text in enumerate(texts)
    ]


def codes(result):
    return [reason.code for reason in result.reasons]


def reason(result, code):
    return next(found for found in result.reasons if found.code == code)


_THINGS = ["kettle", "lamp", "cable", "chair", "towel", "knife", "clock", "brush", "bottle", "bag"]
_FAKE = [
    "I highly recommend this amazing {}.",
    "This {} is the best on the market!",
    "Everyone should buy this wonderful {} today.",
    "The quality of the {} is simply outstanding.",
]
_GENUINE = [
    "The {} came with a small dent on one side.",
    "We have had the {} for about {n} months.",
    "It is a bit smaller than my old {} was.",
    "I had to read the manual twice to set the {} up.",
]


def training_rows(count, seed=0):
    """Rows in which wording and the purchase both tell the label, neither of them perfectly."""
    chance = random.Random(seed)
    rows = []
    for number in range(count):
        fake, thing = chance.random() < 0.4, chance.choice(_THINGS)
        pools = [_FAKE if chance.random() < (0.8 if fake else 0.15) else _GENUINE for _ in range(4)]
        sentences = [chance.choice(pool).format(thing, n=chance.randrange(2, 99)) for pool in pools]
        rows.append(
            {
                "product_id": f"P{chance.randrange(count // 8 + 1)}",
                "text": " ".join([*sentences, f"Order {number}."]),
                "rating": chance.randint(3, 5),
                "verified": int(chance.random() < (0.25 if fake else 0.9)),
                "fake": int(fake),
            }
        )
    return rows
