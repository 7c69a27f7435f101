"""Made-up rows of files that hold a campaign, or something that only looks like one."""

import datetime
import random
import re

WORDS = re.findall(
    r"\w+",
    """the a my its this that one lid handle cable spout base filter water tea cup plug switch light
    came got held was is had took broke fits works leaks boils loose warm well easy hard old small
    after on in when with but and so not too very a week day year kitchen morning again back""",
)


def text_for(seed):
    return " ".join(random.Random(str(seed)).choices(WORDS, k=30))


def row(author, product, day, text, **more):
    return {
        "review_id": f"R{random.Random(f'{author}{product}{day}').getrandbits(48):X}",
        "product_id": f"P{product}",
        "author": author,
        "date": str(datetime.date(2025, 3, 1) + datetime.timedelta(day)),
        "rating": 5,
        "verified": True,
        "text": text,
    } | more


def paste_campaign(names=None, own_text=True, day=lambda account, product: account + product):
    """Twelve accounts on six products, each with one text or with a new one every time."""
    return [
        row(name, product, day(account, product), text_for(name if own_text else (name, product)))
        for account, name in enumerate(names or [f"Pat Doe {number}" for number in range(12)])
        for product in range(6)
    ]


def ordinary(count=180, products=6):
    """Strangers, over two years."""
    days = random.Random(count).choices(range(-500, 230), k=count)
    return [row(f"Buyer {at}", at % products, day, text_for(at)) for at, day in enumerate(days)]
