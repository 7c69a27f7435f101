import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from derev_model.text.cleaning import clean, origins
from derev_model.text.splitting import locate, split

quick = settings(max_examples=200, derandomize=True, deadline=None)
PIECES = ["&amp;", "&#34;", "&#x27;", "<br />", "\u2019", "\u200b", "\ufb01", "n't", " ", "\ud800"]
texts = st.lists(st.text(max_size=6) | st.sampled_from(PIECES), max_size=12).map("".join)


@pytest.mark.parametrize(
    ("given_text", "expected"),
    [
        ("It\u2019s \u201cFINE\u201d", 'it\'s "fine"'),
        ("a &amp; b &#34;c&#34; &amp;quot;d", 'a & b "c" "d'),
        ("one<br />two<BR>three&lt;br&gt;four", "one two three four"),
        ("gr\u200beat\u00ad caf\u00e9\u2026", "great cafe..."),
        ("[[VIDEOID:1a2b]]nice", " nice"),
        ("3 < 4 & 5 > 2 [sic]", "3 < 4 & 5 > 2 [sic]"),
        ("&#" + "9" * 5000 + ";", "&#" + "9" * 5000 + ";"),
    ],
)
def test_removes_markup_and_typography_and_nothing_else(given_text, expected):
    assert clean(given_text) == expected


def test_punctuation_stays_in_blocks_and_contractions_part():
    assert split("wow!!! i don't :-) it's...") == [
        *("wow", "!!!", "i", "do", "n't", ":-)", "it", "'s", "...")
    ]


@quick
@given(texts)
def test_clean_text_can_always_be_encoded(text):
    assert clean(text).encode().decode() == clean(text)


@quick
@given(texts)
def test_every_clean_character_has_a_source_that_gives_it(text):
    cleaned = clean(text)
    spans = origins(text, [(at, at + 1) for at in range(len(cleaned))])
    assert all(c in clean(text[a:b]) for c, (a, b) in zip(cleaned, spans, strict=True))
    assert spans == sorted(spans)


@quick
@given(texts.filter(lambda text: "\ud800" not in text))
def test_every_token_is_found_in_the_text_as_given(text):
    tokens = split(clean(text))
    phrases = locate(text, tokens, [(at, at + 1) for at in range(len(tokens))])
    assert all(token in clean(p.text) for token, p in zip(tokens, phrases, strict=True))
