// The reviews seen of each product. Chrome stops an idle worker, so they live in session storage,
// which is held in memory, hidden from pages and emptied when the browser closes.

import { MAX_REVIEWS } from "./server.js";

/**
 * @typedef {{review: Review, filtered: boolean}} Remembered `filtered`: seen only under a filter.
 * @typedef {{used: number, reviews: Remembered[]}} Memory
 */

/**
 * One worker serves private windows too, and what is seen there must not show elsewhere.
 * @param {string} asin
 * @param {chrome.runtime.MessageSender} sender
 */
export function memoryKey(asin, sender) {
  return JSON.stringify([sender.origin, asin, sender.tab?.incognito]);
}

/** @param {string} key */
export async function recall(key) {
  /** @type {Record<string, Memory | undefined>} */
  const stored = await chrome.storage.session.get(key);
  return stored[key]?.reviews ?? [];
}

/** @param {Review} review */
function identity(review) {
  return review.id ?? JSON.stringify([review.author, review.date, review.title, review.text]);
}

/**
 * Adds a page's reviews to the product's, and gives those seen only on other pages.
 * @param {string} key
 * @param {ShownReview[]} shownReviews
 * @param {boolean} filtered
 * @returns {Promise<Remembered[]>}
 */
export function rememberReviews(key, shownReviews, filtered) {
  // Two tabs of one product must not overwrite each other's reviews.
  return navigator.locks.request("memory", async () => {
    const known = new Map((await recall(key)).map((seen) => [identity(seen.review), seen]));
    for (const { review } of shownReviews.filter(({ remember }) => remember)) {
      const before = known.get(identity(review));
      known.set(identity(review), { review, filtered: filtered && (before?.filtered ?? true) });
    }
    await store(key, { used: Date.now(), reviews: [...known.values()].slice(-MAX_REVIEWS) });
    for (const { review } of shownReviews) known.delete(identity(review));
    return [...known.values()];
  });
}

/**
 * When the 10 MB are full, the older half of the products make room.
 * @param {string} key
 * @param {Memory} memory
 */
async function store(key, memory) {
  try {
    await chrome.storage.session.set({ [key]: memory });
  } catch {
    /** @type {Record<string, Memory>} */
    const all = await chrome.storage.session.get(null);
    const others = Object.keys(all).filter((other) => other !== key);
    if (others.length === 0) return;
    others.sort((a, b) => all[a].used - all[b].used);
    await chrome.storage.session.remove(others.slice(0, Math.ceil(others.length / 2)));
    await store(key, memory);
  }
}
