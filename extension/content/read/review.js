import { asinInPath } from "./address.js";
import { pageLanguage, parseDate } from "./dates.js";
import { parseRating, parseVotes } from "./numbers.js";
import { CARD, findAll, findFirst } from "./selectors.js";
import { readText, readWholeText } from "./text.js";

/** The outermost review cards, in the page's order. */
export function findCards() {
  return findAll(CARD.root).filter((card) => !card.parentElement?.closest(CARD.root));
}

/** @param {Element} card */
function readReviewId(card) {
  const holder = findFirst(CARD.idHolder, card);
  const id = card.id || holder?.getAttribute("data-reviewid") || holder?.id;
  return (
    id
      ?.replace(/^customer_review\w*-/, "")
      .slice(0, 200)
      .toWellFormed() || null
  );
}

/** The variant that a review is about, where its card says. @param {Element} card */
export function readVariantAsin(card) {
  const named = card.closest(CARD.variantHolder)?.getAttribute("data-asin");
  const link = findFirst(CARD.variantLink, card)?.getAttribute("href") ?? "";
  return named?.match(/^[A-Z\d]{10}$/)?.[0] ?? asinInPath(link.split("?")[0]);
}

/** The class is the same in every language. @param {Element | null} stars */
function readStars(stars) {
  const inClass = stars?.getAttribute("class")?.match(/a-star-(?:[a-z]+-)?(\d(?:-5)?)\b/)?.[1];
  const rating = parseRating(inClass?.replace("-", ".") ?? stars?.textContent ?? "");
  return rating !== null && rating >= 1 ? rating : null;
}

/** @param {Element} card */
function isVine(card) {
  return (
    Boolean(findFirst(CARD.vineMark, card)) ||
    findAll(CARD.vineLabel, card).some((label) => /\bvine\b(?! voice)/i.test(readText(label)))
  );
}

/** @param {Element} card @returns {Review} */
export function readReview(card) {
  const text = (/** @type {string} */ selector) => readText(findFirst(selector, card));
  const dateLine = text(CARD.date);
  // A missing label means no only on a card whose markup is otherwise as expected.
  const absent = dateLine ? false : null;
  const vine = isVine(card) || absent;
  const unnamedLabel = !vine && findFirst(CARD.orangeLabel, card);
  const votes = findFirst(CARD.votes, card);
  return {
    id: readReviewId(card),
    text: readWholeText(findFirst(CARD.body, card)),
    title: text(CARD.title) || null,
    rating: readStars(findFirst(CARD.stars, card)),
    date: parseDate(dateLine, pageLanguage()),
    author: text(CARD.author) || null,
    verified: findFirst(CARD.verified, card) ? true : unnamedLabel ? null : absent,
    vine,
    helpful_votes: votes || dateLine ? parseVotes(readText(votes)) : null,
    variant: text(CARD.variant) || null,
    other_country:
      Boolean(card.closest(CARD.abroadSection) ?? findFirst(CARD.abroadMark, card)) || absent,
  };
}
