import { asinInAddress } from "./address.js";
import { readFilters } from "./filters.js";
import { parseCount, parseRating } from "./numbers.js";
import { findAll, findFirst, PRODUCT } from "./selectors.js";
import { readText } from "./text.js";
import { isPageTranslated, showsTranslation } from "./translation.js";

/**
 * The first of these elements whose words can be read as a number.
 * @param {string[]} selectors
 * @param {(text: string) => number | null} parse
 */
function readNumber(selectors, parse) {
  for (const selector of selectors) {
    const number = parse(findFirst(selector)?.textContent ?? "");
    if (number !== null) return number;
  }
  return null;
}

/** Rows run from five stars down. Their text can hold all five figures, so the meters are read. */
function readHistogram() {
  for (const table of findAll(PRODUCT.histogram)) {
    const shares = findAll(PRODUCT.meter, table).map((meter) =>
      parseCount(meter.getAttribute("aria-valuenow") ?? meter.getAttribute("aria-label") ?? ""),
    );
    if (shares.length === 5 && shares.every((share) => share !== null)) {
      return Object.fromEntries(shares.map((share, row) => [5 - row, share]));
    }
  }
  return null;
}

/** The model compares the reviews' words with the title's, so a translated one is unknown. */
function readTitle() {
  const title = findFirst(PRODUCT.title);
  return title && !isPageTranslated() && !showsTranslation(title) ? readText(title) || null : null;
}

export function readProductId() {
  const holder = findFirst(PRODUCT.id);
  const inPage = holder?.getAttribute("value") ?? holder?.getAttribute("data-asin");
  return asinInAddress() ?? inPage?.match(/^[A-Z\d]{10}$/)?.[0] ?? null;
}

/** @returns {Product} */
export function readProduct() {
  return {
    id: readProductId(),
    title: readTitle(),
    average_rating: readNumber(PRODUCT.average, parseRating),
    rating_count: readNumber(PRODUCT.count, parseCount),
    histogram: readHistogram(),
    filtered_by_stars: "filterByStar" in readFilters(),
  };
}
