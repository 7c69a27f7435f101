import { Badge } from "./draw/badge.js";
import { findCards, readReview } from "./read/review.js";
import { CARD, findFirst } from "./read/selectors.js";

/** Work stops for a breath after this long, so that a long page still scrolls smoothly. */
const SLICE_MS = 8;

/**
 * @template Item
 * @param {Iterable<Item>} items
 * @param {(item: Item) => void} work
 */
async function inSlices(items, work) {
  let started = performance.now();
  for (const item of items) {
    work(item);
    // A hidden tab has nothing to keep smooth, and its timers fire only once a second.
    if (performance.now() - started > SLICE_MS && !document.hidden) {
      await new Promise((resume) => setTimeout(resume));
      started = performance.now();
    }
  }
}

/**
 * @typedef {object} Card
 * @property {Review} review
 * @property {string} key The review as JSON, which is the same for a review shown twice.
 * @property {string | null | undefined} language That of its text, where the page says.
 * @property {string | null} asin The product that the page showed when the review appeared.
 * @property {Badge | null} badge
 */

/** The review cards now on the page. Each is read once, and again only if it changes. */
export class Cards {
  /** @type {Map<Element, Card>} */
  #cards = new Map();
  /** @type {WeakSet<Element>} */
  #changed = new WeakSet();

  /** @param {Element} card */
  markChanged(card) {
    this.#changed.add(card);
  }

  /**
   * Catches up with the page, and gives each distinct review by its key.
   * @param {string | null} asin
   */
  async read(asin) {
    const before = this.#cards;
    /** @type {Map<Element, Card>} */
    const now = new Map();
    await inSlices(findCards(), (node) => {
      const known = before.get(node);
      const changed = this.#changed.delete(node);
      now.set(node, known && !changed ? known : this.#readCard(node, asin, known));
    });
    for (const [node, card] of before) {
      if (now.get(node)?.badge !== card.badge) card.badge?.remove();
    }
    this.#cards = now;
    /** @type {Map<string, ShownReview>} */
    const shownReviews = new Map();
    for (const card of now.values()) {
      shownReviews.set(card.key, { review: card.review, remember: card.asin === asin });
    }
    return shownReviews;
  }

  /** @param {Element} node @param {string | null} asin @param {Card} [known] @returns {Card} */
  #readCard(node, asin, known) {
    const review = readReview(node);
    const language = findFirst(CARD.body, node)?.getAttribute("lang");
    const key = JSON.stringify(review);
    if (!known || known.review.id !== review.id)
      return { review, key, language, asin, badge: null };
    // Amazon's translation is a machine's writing, which must not count against the reviewer.
    if (known.language && language && known.language !== language) return known;
    return review.text === known.review.text
      ? { ...known, review, key }
      : { review, key, language, asin: review.id ? known.asin : asin, badge: null };
  }

  /** False when the cards were found but the text in them was not. */
  get haveText() {
    return [...this.#cards.keys()].some((node) => findFirst(CARD.body, node));
  }

  /** @param {Map<string, ReviewResult>} results @param {Labels} labels @param {boolean} fold */
  draw(results, labels, fold) {
    return inSlices(this.#cards, ([node, card]) => {
      const result = results.get(card.key);
      if (result) (card.badge ??= new Badge(node)).show(result, labels, fold);
    });
  }

  removeBadges() {
    for (const card of this.#cards.values()) {
      card.badge?.remove();
      card.badge = null;
    }
  }
}
