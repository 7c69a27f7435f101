import { reviewIdentity } from "../shared/reviews.js";
import { Badge } from "./draw/badge.js";
import { Originals } from "./originals.js";
import { findCards, readReview, readVariantAsin } from "./read/review.js";
import { CARD, findFirst } from "./read/selectors.js";
import { isPageTranslated, showsTranslation } from "./read/translation.js";
import { afterLayout, inSlices } from "./slices.js";

/** Each layout of a long list is costly, yet one with many more new badges is a long task. */
const PER_LAYOUT = 200;
/** More cards than any screen holds. */
const NEAR_TOP = 50;

/**
 * @typedef {object} Card
 * @property {Review | null} review Null when the card has shown only a translation.
 * @property {string | null} asin The variant that the review is about, where the card says.
 * @property {boolean} watched Whether it was read as it came, before a translator could get to it.
 * @property {Badge | null} badge
 *
 * @typedef {object} CardsRead
 * @property {Map<string, Review>} reviews Each distinct review on show, by its identity.
 * @property {Review[]} arrived Those of them in a card that did not hold them before.
 * @property {Set<string>} asins The variants that the cards name.
 * @property {Element[]} translated The cards that have shown only a translation.
 */

/** The review cards now on the page. Each is read once, and again only if it changes. */
export class Cards {
  /** @type {Map<Element, Card>} */
  #cards = new Map();
  /** @type {WeakSet<Element>} */
  #changed = new WeakSet();
  #originals = new Originals();
  #watching = false;
  /** Rises to stop a drawing that is under way. */
  #drawing = 0;

  /** @param {Element} card */
  markChanged(card) {
    this.#changed.add(card);
  }

  /** Catches up with the page. */
  async read() {
    const [cards, watched] = [this.#cards, this.#watching];
    this.#watching = true;
    const pageTranslated = isPageTranslated();
    const nodes = new Set(findCards());
    for (const [node, { badge }] of cards) {
      if (!nodes.has(node) && cards.delete(node)) badge?.remove();
    }
    /** @type {CardsRead} */
    const read = { reviews: new Map(), arrived: [], asins: new Set(), translated: [] };
    await inSlices(nodes, (node) => {
      const card = cards.get(node) ?? { review: null, asin: null, watched, badge: null };
      const before = card.review;
      cards.set(node, card);
      if (this.#changed.delete(node) || !before) {
        const translated = showsTranslation(node) || (pageTranslated && !card.watched);
        card.review = this.#originals.find(node, readReview(node), translated);
        card.asin = readVariantAsin(node);
      }
      if (card.review !== before) {
        card.badge?.remove();
        card.badge = null;
      }
      if (card.asin) read.asins.add(card.asin);
      if (!card.review) return read.translated.push(node);
      read.reviews.set(reviewIdentity(card.review), card.review);
      if (before?.id !== card.review.id) read.arrived.push(card.review);
    });
    return read;
  }

  /** False when the cards were found but the text in them was not. */
  get haveText() {
    return [...this.#cards.keys()].some((node) => findFirst(CARD.body, node));
  }

  /** @param {Map<string, ReviewResult>} results @param {Labels} labels @param {boolean} fold */
  async draw(results, labels, fold) {
    const drawing = ++this.#drawing;
    const cards = [...[...this.#cards].entries()];
    for (let start = 0; start < cards.length && drawing === this.#drawing; start += PER_LAYOUT) {
      let changed = false;
      await inSlices(cards.slice(start, start + PER_LAYOUT), ([index, [node, card]]) => {
        const result = card.review && results.get(reviewIdentity(card.review));
        if (!result || drawing !== this.#drawing || !node.isConnected) return;
        card.badge ??= new Badge(node, index >= NEAR_TOP);
        changed = card.badge.show(result, labels, fold) || changed;
      });
      if (changed) await afterLayout();
    }
  }

  removeBadges() {
    this.#drawing += 1;
    for (const card of this.#cards.values()) {
      card.badge?.remove();
      card.badge = null;
    }
  }

  /** For when the page is no longer watched. The original wording of each review is kept. */
  forget() {
    this.removeBadges();
    this.#cards = new Map();
    this.#watching = false;
  }
}
