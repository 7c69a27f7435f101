import { findFirst, LANDMARKS } from "./selectors.js";

const PRODUCT_PATH =
  /\/(?:dp(?:\/product)?|gp\/product(?:\/glance)?|gp\/aw\/\w+|product-reviews|customer-reviews|ASIN)\/([A-Z\d]{10})(?:[/;]|$)/i;
const REVIEW_PATH = /\/(?:customer-reviews\/|review\/R[A-Z\d]+)/;

/** @param {string} path */
export function asinInPath(path) {
  return path.match(PRODUCT_PATH)?.[1].toUpperCase() ?? null;
}

/** The address is the authority: a page's canonical link may name another variant. */
export function asinInAddress() {
  const named = new URLSearchParams(location.search);
  const asin = asinInPath(location.pathname) ?? named.get("ASIN") ?? named.get("asin");
  return asin && /^[A-Z\d]{10}$/i.test(asin) ? asin.toUpperCase() : null;
}

export function isProductAddress() {
  return PRODUCT_PATH.test(location.pathname) || REVIEW_PATH.test(location.pathname);
}

/**
 * The product's review listing, by the same route and in the same language as Amazon's own link.
 * @param {string} asin
 * @param {Record<string, string>} query
 */
export function listingAddress(asin, query) {
  const model = findFirst(LANDMARKS.allReviewsLink)?.getAttribute("href") ?? location.pathname;
  const route = model.includes("/portal/") ? "portal/customer-reviews" : "product-reviews";
  const language = location.pathname.match(/^\/-\/[\w-]+/)?.[0] ?? "";
  return `${location.origin}${language}/${route}/${asin}?${new URLSearchParams(query)}`;
}
