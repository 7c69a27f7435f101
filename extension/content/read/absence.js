import { readFilters } from "./filters.js";
import { CARD, findAll, findFirst, LANDMARKS, PRODUCT } from "./selectors.js";

/** Amazon has put a form where the page should be. @returns {Notice | null} */
export function readBarrier() {
  if (findFirst(PRODUCT.title) || findFirst(CARD.root)) return null;
  if (findFirst(LANDMARKS.captcha)) return { state: "captcha" };
  return findFirst(LANDMARKS.signInForm) ? { state: "signed_out" } : null;
}

/** @param {string} containers @param {string} selector */
function anyHolds(containers, selector) {
  return findAll(containers).some((place) => place.matches(selector) || findFirst(selector, place));
}

/** Why a product's page has no review cards. @param {Product} product @returns {Notice} */
export function explainAbsence(product) {
  const hasRatings = Boolean(product.rating_count || product.average_rating);
  const lists = LANDMARKS.reviewList;
  if (findFirst(LANDMARKS.reviewTrace) || anyHolds(lists, CARD.author)) {
    return { state: "unrecognised" };
  }
  const histogramIsEmpty = Object.values(product.histogram ?? [1]).every((share) => share === 0);
  if (!hasRatings && (product.rating_count === 0 || histogramIsEmpty)) {
    return { state: "no_reviews" };
  }
  if (
    anyHolds(`${lists}, ${LANDMARKS.reviewSection}, ${LANDMARKS.accountMenu}`, LANDMARKS.signInLink)
  ) {
    return { state: "signed_out" };
  }
  if (Object.keys(readFilters()).length > 0) return { state: "no_matches" };
  return { state: findFirst(PRODUCT.title) || hasRatings ? "none_shown" : "unrecognised" };
}
