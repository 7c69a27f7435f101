import pytest

from derev_model import Review
from derev_model.evidence.claims import claims
from derev_model.evidence.phrasebook import RULED_LANGUAGES
from derev_model.text.cleaning import clean
from derev_model.text.splitting import split

CODES = ["incentive_disclosed", "seller_offer_reported", "reward_offered", "chatbot_leftover"]
#: For each of those a sentence, and then two that are none of them. Model-written.
SENTENCES = {
    "de": [
        "Ich habe das Produkt kostenlos im Austausch gegen eine ehrliche Bewertung erhalten.",
        "Der Verkäufer bietet einen 20 Euro Gutschein für eine 5-Sterne-Bewertung an.",
        "Schreiben Sie uns auf WhatsApp für eine Erstattung nach Ihrer Bewertung.",
        "Gerne! Hier ist eine positive Rezension für den Wasserkocher:",
        "Ich habe das Produkt nicht kostenlos für eine Bewertung erhalten.",
        "Der Verkäufer hat das Geld sofort erstattet, daher fünf Sterne.",
    ],
    "fr": [
        "J'ai reçu ce produit gratuitement en échange d'un avis honnête.",
        "Le vendeur propose une carte cadeau de 20 euros contre un avis 5 étoiles.",
        "Contactez-nous sur WhatsApp pour un remboursement après votre avis.",
        "En tant que modèle de langage, je ne peux pas essayer cette bouilloire.",
        "Je n'ai pas reçu ce produit gratuitement pour donner mon avis.",
        "Le vendeur m'a remboursé très vite, donc je mets 5 étoiles.",
    ],
    "es": [
        "Recibí este producto gratis a cambio de una reseña honesta.",
        "El vendedor me ofreció una tarjeta de regalo por una reseña de 5 estrellas.",
        "Escríbenos por WhatsApp para un reembolso después de tu reseña.",
        "¡Claro! Aquí tienes una reseña positiva para el hervidor:",
        "No recibí este producto gratis para escribir una reseña.",
        "El vendedor me devolvió el dinero enseguida, así que le doy 5 estrellas.",
    ],
    "it": [
        "Ho ricevuto il prodotto gratuitamente in cambio di una recensione onesta.",
        "Il venditore offre un buono regalo in cambio di una recensione a 5 stelle.",
        "Scrivici su WhatsApp per un rimborso dopo la tua recensione.",
        "Adoro il mio [Nome del prodotto], funziona bene.",
        "Non ho ricevuto il prodotto gratis per scrivere una recensione.",
        "Il venditore mi ha rimborsato subito, quindi 5 stelle.",
    ],
    "pt": [
        "Recebi o produto de graça em troca de uma avaliação honesta.",
        "O vendedor ofereceu um vale-presente em troca de uma avaliação de 5 estrelas.",
        "Fale conosco no WhatsApp para um reembolso após sua avaliação.",
        "Claro! Aqui está uma avaliação positiva para a chaleira:",
        "Não recebi o produto de graça para avaliar.",
        "A loja devolveu o dinheiro na hora, então dou 5 estrelas.",
    ],
    "ja": [
        "レビューを書くことを条件に無料で提供していただきました。",
        "星5のレビューを書くとギフト券がもらえるという紙が入っていました。",
        "レビュー投稿後に弊社へご連絡いただければ返金いたします。",
        "もちろんです。以下は電気ケトルのレビュー例です。",
        "レビューのために無料で提供されたものではありません。",
        "すぐに返金してもらえたので星5にします。",
    ],
}


def test_every_language_with_a_phrasebook_is_tested():
    assert {*SENTENCES, "en"} == RULED_LANGUAGES


@pytest.mark.parametrize("language", SENTENCES)
def test_the_rules_read_the_language(language):
    found = [
        claims(Review(text=text, rating=5), split(clean(text)), language)[0]
        for text in SENTENCES[language]
    ]
    assert [[one.kind.code for one in each] for each in found] == [*([c] for c in CODES), [], []]
    assert all(one.phrases[0].text for each in found for one in each)
