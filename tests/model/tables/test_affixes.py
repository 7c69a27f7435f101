import pytest

from derev_model.text.shop_labels import blank_labels

TEXTS = [
    "The lid sticks when it is hot, but it boils every morning.",
    "Handle came loose after six weeks",
    "Bought it for the office, where nobody has broken it yet.",
    "Louder than my old one, and the cord is too short.",
    "My dad can read the gauge without his glasses!",
    "It leaked on day three so I sent it back.",
    "Takes four minutes for a full litre.",
    "There was a plastic smell at first.",
    "Fits under our low cupboard.",
    "We have hard water, and the filter needs a scrub.",
]
MIXED, PRAISE, UNRATED = [1, 5, 4, 2, 5] * 2, [5] * 10, [None] * 10


def rows(form, count, stars):
    return [
        {"text": form.format(text, at * 7) if at < count else text, "rating": stars[at]}
        for at, text in enumerate(TEXTS)
    ]


@pytest.mark.parametrize(
    ("form", "count", "stars"),
    [
        ("{}Continue reading", 10, PRAISE),
        ("{}Visa hela texten", 3, UNRATED),
        ("{} Was this review helpful to you? Yes No", 10, PRAISE),
        ("{}\n{} shoppers voted for this. Flag as unsuitable", 5, MIXED),
        ("{} Thank you for your feedback. Sorry, I could not record it.", 10, MIXED),
        ("{} [Collected by Shopvoice]", 3, PRAISE),
        ("{} Translated from Dutch by the shop.", 4, PRAISE),
        ("Opinion of a customer of the shop: {}", 10, UNRATED),
        ("Clip paused at 0:{1} of 1:30.Sound off.{0}", 3, PRAISE),
        ("Shopper photo gallery {} Share on social media", 10, MIXED),
        ("{}\nこのレビューは役に立ちましたか", 10, MIXED),
    ],
)
def test_what_a_scraper_left_is_set_aside_and_reported(read, form, count, stars):
    table = read(given := rows(form, count, stars))
    assert [review.text for review in table.reviews] == TEXTS
    assert "not scored" in table.notes[-1]
    assert table.rows == given


@pytest.mark.parametrize(
    ("form", "count", "stars"),
    [
        ("I absolutely love this kettle and so does everyone here. {}", 10, PRAISE),
        ("I absolutely love this kettle and so does everyone here.{}", 5, MIXED),
        ("{} Highly recommended to all tea drinkers!", 10, UNRATED),
        ("This kettle has changed the mornings in this house. {}", 6, PRAISE),
        ("This kettle has changed the mornings in this house. {}", 10, PRAISE),
        ("This kettle has changed the mornings in this house. {}", 6, UNRATED),
        ("Stay away from this seller and this brand. {}", 5, [1] * 10),
        ("{} I received it free in exchange for my honest review.", 10, MIXED),
        ("[This review was collected as part of a promotion.] {}", 10, MIXED),
        ("Sure! Here is a review of the kettle:\n{}", 10, MIXED),
        ("This brand of {}", 5, MIXED),
        ("One text, copied word for word.Read by nobody.", 8, MIXED),
    ],
)
def test_what_writers_share_stays_as_evidence(read, form, count, stars):
    given = rows(form, count, stars)
    assert [review.text for review in read(given).reviews] == [row["text"] for row in given]


def test_a_label_that_the_model_knows_is_not_cut_in_half(read):
    player = "Video Player is loading.Play Video.{} track.This is a modal window.\n"
    tracks = ("English", "French", "Audio", "Default", "Main") * 2
    texts = [player.format(track) + text for track, text in zip(tracks, TEXTS, strict=True)]
    assert [blank_labels(review.text).strip() for review in read(texts).reviews] == TEXTS


def test_a_template_with_a_gap_stays_whole(read):
    things = ("kettle", "toaster", "blender", "heater", "mixer", "grill")
    texts = [f"This is the only {thing} that a small kitchen will ever need." for thing in things]
    assert [review.text for review in read(texts).reviews] == texts


def test_an_end_that_begins_far_down_the_file_is_found(read):
    texts = [f"{a} {b} {c} {d}" for a in TEXTS[:3] for b in TEXTS for c in TEXTS for d in TEXTS]
    given = texts[:2000] + [text + "Continue reading" for text in texts[2000:]]
    assert read(given).reviews[-1].text.endswith(TEXTS[-1])
