/**
 * @typedef {object} SeenList Reviews that followed one another with some always in common.
 * @property {Map<string, Review>} reviews By identity.
 * @property {Set<string>} named The variants that its cards name.
 * @property {Product[]} products Each product that the page showed meanwhile, in order.
 */

/**
 * The lists of reviews that this page has shown, and the products that each belongs to. Variants
 * share their parent product's reviews, so a list that stays while the address changes belongs to
 * both. But when the address and the whole list both change, in either order, the page has moved
 * on to other reviews, and only the variants that the cards name can tie the two together.
 */
export class ReviewLists {
  /** @type {SeenList[]} */
  #lists = [];

  /** @param {Product} product @param {import("./cards.js").CardsRead} cards */
  note(product, { reviews, asins }) {
    if (reviews.size === 0) return;
    const last = this.#lists.at(-1);
    const continues = last && [...reviews.keys()].some((identity) => last.reviews.has(identity));
    /** @type {SeenList} */
    const list = continues ? last : { reviews: new Map(), named: new Set(), products: [] };
    if (!continues) this.#lists.push(list);
    for (const [identity, review] of reviews) list.reviews.set(identity, review);
    for (const asin of asins) list.named.add(asin);
    if (list.products.at(-1)?.id === product.id) list.products.pop();
    list.products.push(product);
  }

  /** The newest first. */
  withAsins() {
    const products = this.#lists.map((list) => [...list.products]);
    for (const [index, next] of products.slice(1).entries()) {
      const before = products[index];
      if (before.at(-1)?.id !== next[0].id) continue;
      // Either the address was ahead of the next list, or that list was ahead of the address.
      if (before.length > 1) before.pop();
      else if (next.length > 1) next.shift();
    }
    return this.#lists
      .map(({ reviews, named }, index) => {
        // Variants that share their reviews share their number of ratings too.
        const [{ rating_count }] = products[index];
        const variants = products[index].filter((each) => each.rating_count === rating_count);
        const asins = new Set([...variants.flatMap(({ id }) => id ?? []), ...named]);
        return { reviews, asins: [...asins] };
      })
      .reverse();
  }
}
