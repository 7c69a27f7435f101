// The extension's own words, from the folder of `_locales` that the browser picks. What is said of
// a review or a product comes worded in the analysis.

/** That of the catalogue in use, which is English for a browser in any other language. */
export function locale() {
  return chrome.i18n.getMessage("locale");
}

/** @type {{plurals: Intl.PluralRules, whole: Intl.NumberFormat} | undefined} */
let conventions;

/** The first call is slow. */
export function numberConventions() {
  return (conventions ??= {
    plurals: new Intl.PluralRules(locale()),
    whole: new Intl.NumberFormat(locale()),
  });
}

/**
 * A message with each `{value}` filled in. A number is written as a count.
 * @param {string} name
 * @param {Record<string, string | number>} [values]
 */
export function words(name, values = {}) {
  return chrome.i18n.getMessage(name).replace(/\{(\w+)\}/g, (_, key) => {
    const value = values[key];
    return typeof value === "number" ? numberConventions().whole.format(value) : value;
  });
}

/**
 * The form `name_one` or `name_other`, whichever `count` calls for.
 * @param {string} name
 * @param {number} count
 * @param {Record<string, string | number>} [values]
 */
export function countWords(name, count, values) {
  const form = numberConventions().plurals.select(count) === "one" ? "one" : "other";
  return words(`${name}_${form}`, { count, ...values });
}

/** "4.3" or "4,3". @param {number} stars */
export function formatStars(stars) {
  return stars.toLocaleString(locale(), { minimumFractionDigits: 1, maximumFractionDigits: 1 });
}
