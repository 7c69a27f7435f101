import { findFirst, LISTING_CONTROLS } from "./selectors.js";

/** @type {Record<string, number[] | undefined>} */
const STARS = {
  one_star: [1],
  two_star: [2],
  three_star: [3],
  four_star: [4],
  five_star: [5],
  critical: [1, 2, 3],
  positive: [4, 5],
};
/** Amazon's search also finds other forms of a word, so only its first letters are looked for. */
const STEM_LETTERS = 4;

/**
 * The shopper's filters by their names in the address, such as `{filterByStar: "critical"}`.
 * A menu or the search box can filter the list without changing the address.
 * @returns {Record<string, string>}
 */
export function readFilters() {
  const query = new URLSearchParams(location.search);
  const chosen = Object.entries(LISTING_CONTROLS).map(([name, { selector, all }]) => {
    const control = /** @type {HTMLInputElement | null} */ (findFirst(selector));
    const choices = [query.get(name), control?.value];
    return [name, choices.find((choice) => choice?.trim() && choice !== all)];
  });
  return Object.fromEntries(chosen.filter(([, choice]) => choice));
}

/** False only if the filters surely keep the review out. @param {Review} review @param {Record<string, string>} filters */
export function mayPass(review, { filterByStar, filterByKeyword, reviewerType }) {
  if (review.rating && STARS[filterByStar]?.includes(review.rating) === false) return false;
  if (reviewerType === "avp_only_reviews" && review.verified === false) return false;
  const written = `${review.title} ${review.text}`.toLowerCase();
  const keywords = filterByKeyword?.toLowerCase().match(/[\p{L}\p{N}]+/gu);
  return keywords?.some((word) => written.includes(word.slice(0, STEM_LETTERS))) ?? true;
}
