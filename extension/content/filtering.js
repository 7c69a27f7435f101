import { reviewIdentity } from "../shared/reviews.js";
import { mayPass } from "./read/filters.js";

/**
 * @typedef {object} Selection Which of a product's reviews the page is asked to show.
 * @property {string} query The address's, which also holds the order and the page number.
 * @property {Record<string, string>} filters
 */

/** @param {unknown} a @param {unknown} b */
function same(a, b) {
  return JSON.stringify(a) === JSON.stringify(b);
}

/** @param {Selection} selection */
function isFiltered({ filters }) {
  return Object.keys(filters).length > 0;
}

/**
 * Which reviews came only through the shopper's filter or search. Without a load, Amazon changes
 * the address and the cards at different moments and in either order, so the filter in force when
 * a card is seen need not be the one that brought it.
 */
export class Filtering {
  /** @type {Set<string>} The reviews of earlier batches that no filter brought. */
  #unfiltered = new Set();
  /** @type {Set<string>} */
  #shown = new Set();
  /** @type {{reviews: Map<string, Review>, selection: Selection, certain: boolean} | null} */
  #lastBatch = null;

  /** @param {Selection} selection @param {import("./cards.js").CardsRead} cards */
  note(selection, { reviews, arrived }) {
    if (reviews.size === 0) return;
    const last = this.#lastBatch;
    const changed = !same(selection, last?.selection);
    // Cards that are only drawn anew are no batch.
    if (arrived.some((review) => !this.#shown.has(reviewIdentity(review)))) {
      if (last && !isFiltered(last.selection)) {
        for (const identity of last.reviews.keys()) this.#unfiltered.add(identity);
      }
      const batch = new Map(arrived.map((review) => [reviewIdentity(review), review]));
      this.#lastBatch = { reviews: batch, selection, certain: changed };
    } else if (last && changed && !last.certain) {
      // The batch came with no change of selection: it was a further page, or was ahead of this one.
      const fits = (/** @type {Selection} */ { filters }) =>
        [...last.reviews.values()].every((review) => mayPass(review, filters));
      const fitsOld = isFiltered(last.selection) && fits(last.selection);
      if (same(selection.filters, last.selection.filters) || (!fitsOld && fits(selection))) {
        last.selection = selection;
      }
      last.certain = true;
    }
    this.#shown = new Set(reviews.keys());
  }

  /** @param {string} identity */
  brought(identity) {
    const last = this.#lastBatch;
    const inUnfilteredBatch = last?.reviews.has(identity) && !isFiltered(last.selection);
    return !inUnfilteredBatch && !this.#unfiltered.has(identity);
  }
}
