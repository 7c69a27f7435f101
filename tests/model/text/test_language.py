import subprocess
import sys

import pytest

from derev_model.text.preparing import prepare
from tests.reviews import CHATBOT, HONEST


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (HONEST[3], "en"),
        ("Fits my Toyota Tacoma TRD 2019 perfectly", "en"),
        ("Aphids and spider mites were all over it and this did nothing", "en"),
        ("Article conforme à la description, bonne qualité, excellent produit", "fr"),
        ("Muy buen producto, llego a tiempo y funciona perfecto, lo recomiendo", "es"),
        ("Das Gerät ist super und die Lieferung war auch in Ordnung", "de"),
        ("Ottimo prodotto, arrivato in anticipo e ben imballato", "it"),
        ("Chegou antes do prazo, não tive nenhum problema", "pt"),
        ("Goed product, snelle levering en het werkt prima", "nl"),
        ("とても良い商品です good", "ja"),
        ("质量很好，物流也很快，非常满意", "zh"),  # noqa: RUF001
        ("यह उत्पाद बहुत अच्छा है", "hi"),
        ("👍👍 10/10", None),
        ("", None),
    ],
)
def test_names_the_language(text, expected):
    assert prepare(text).language == expected


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("バッグが良いです。", ["バッグ", "が", "良", "いです", "。"]),
        ("ﾊﾞｯｸﾞ か\u3099", ["バッグ", "が"]),
        ("बहुत अच्छा", ["बहुत", "अच्छा"]),
        ("좋은 제품", ["좋은", "제품"]),
        ("Хороший чайник", ["хороший", "чайник"]),
        ("Größe gre\u0301at ke\u093ettle", ["grosse", "great", "kettle"]),
    ],
)
def test_a_script_keeps_the_marks_it_needs(text, tokens):
    assert prepare(text).tokens == tokens


def test_an_english_page_opens_neither_the_identifier_nor_another_languages_scorer():
    code = (
        "import sys; from derev_model import Detector, Review\n"
        "from derev_model.folder.reading import Folder\n"
        "opened, real = set(), Folder.classifier\n"
        "Folder.classifier = lambda self, name: opened.add(name) or real(self, name)\n"
        f"Detector.load().analyze([Review(text=text) for text in {[*HONEST, *CHATBOT]!r}])\n"
        "print('py3langid' in sys.modules, *sorted(opened))"
    )
    shown = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert shown.stdout.split() == ["False", "fake", "machine"]
