const CUT_SHORT = /\s*(…|\.\.\.)$/;

/** Whether the text is the rest of one that was missing or cut. @param {string} text @param {string} first */
function completes(text, first) {
  const cut = first === "" || CUT_SHORT.test(first);
  return cut && text.length > first.length && text.startsWith(first.replace(CUT_SHORT, ""));
}

/**
 * Each review in its writer's own words. A translation is a machine's writing, which must not count
 * against the reviewer, and translators do not all leave a mark. Nobody edits a review under an
 * open page, so the first reading stands.
 */
export class Originals {
  /** @type {Map<string | Element, Review>} */
  #reviews = new Map();
  /** @type {Map<string | Element, string>} The text of a review first met in translation. */
  #translations = new Map();

  /**
   * Null while only a translation has been seen. The same object is given until more is known.
   * @param {Element} card
   * @param {Review} shown What the card says now.
   * @param {boolean} translated
   */
  find(card, shown, translated) {
    const key = shown.id ?? card;
    const known = this.#reviews.get(key);
    if (translated && !known && !this.#translations.has(key))
      this.#translations.set(key, shown.text);
    // The mark may be taken away before the words are put back.
    if (translated || this.#translations.get(key) === shown.text) return known ?? null;
    let review = shown;
    if (known && !completes(shown.text, known.text)) {
      const gained = Object.entries(shown).filter(
        ([field, value]) => value !== null && known[/** @type {keyof Review} */ (field)] === null,
      );
      review = gained.length > 0 ? { ...known, ...Object.fromEntries(gained) } : known;
    }
    this.#reviews.set(key, review);
    return review;
  }
}
