import { Cards } from "./cards.js";
import { Filtering } from "./filtering.js";
import { ReviewLists } from "./lists.js";
import { readFilters } from "./read/filters.js";
import { readProduct } from "./read/product.js";

/**
 * @typedef {object} PageRead
 * @property {Product} product
 * @property {Map<string, Review>} shown The reviews on show, by identity.
 * @property {Element[]} translated The cards that have shown only a translation.
 * @property {Visit} visit
 * @property {unknown[]} signature Its items stay the same for as long as the analysis would.
 */

/** Reads a page again and again, and keeps what the order of its changes has told. */
export class PageReader {
  cards = new Cards();
  #id = crypto.randomUUID();
  #filtering = new Filtering();
  #lists = new ReviewLists();
  /** @type {Product | null} */
  #product = null;

  /** @returns {Promise<PageRead>} */
  async read() {
    const product = readProduct();
    // A title is unknown once translated, unless it was read before.
    if (product.id === this.#product?.id) product.title ??= this.#product.title;
    this.#product = product;
    const selection = { query: location.search, filters: readFilters() };
    const cards = await this.cards.read();
    this.#filtering.note(selection, cards);
    this.#lists.note(product, cards);
    const shown = cards.reviews;
    const lists = this.#lists.withAsins().map(({ asins, reviews }, index) => ({
      asins,
      reviews: [...(index === 0 ? new Map([...shown, ...reviews]) : reviews)].map(
        ([identity, review]) =>
          this.#filtering.brought(identity) ? { ...review, filtered: true } : review,
      ),
    }));
    const outline = lists.map(({ asins, reviews }) => [asins, reviews.map((one) => one.filtered)]);
    return {
      product,
      shown,
      translated: cards.translated,
      visit: { id: this.#id, lists, shown: shown.size },
      signature: [JSON.stringify([product, outline]), ...shown.values()],
    };
  }
}
