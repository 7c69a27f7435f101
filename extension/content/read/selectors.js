// All that DeRev knows of Amazon's markup. Where a list is given, the first to match is used.
// G1 is the markup up to 2024, G2 that of 2025, and G3 that of product pages from June 2026.

/** @param {string[]} names */
function hook(...names) {
  return names.map((name) => `[data-hook="${name}"]`).join(",");
}

/** Photo viewers repeat a review's author, stars and text. */
const POPOVER = ".a-popover-preload, .a-popover, .a-popover-modal";

export const CARD = {
  root: hook("review", "mobley-review-content"),
  idHolder: '[id^="customer_review"], [data-reviewid]',
  /** G3 and mobile, then G1 and G2. `reviewText` also holds button words, so it comes last. */
  body: [
    hook("reviewRichContentContainer"),
    ".cr-full-content",
    hook("review-body"),
    hook("reviewText"),
  ],
  title: hook("reviewTitle", "review-title"),
  /** Reviews from abroad have `cmps-review-star-rating` in G1 and G2. */
  stars: '[data-hook*="review-star-rating"], i[class*="a-star-"]',
  date: hook("review-date"),
  author: ".a-profile-name, " + hook("review-author"),
  verified: '[data-hook*="avp-badge"]',
  /** The verified label's colour. Without the hook it could be that label or another. */
  orangeLabel: ".a-color-state",
  vineMark: '[data-hook*="vine-review"], .review-format-strip a[href*="/vine/"]',
  /** Often there is no hook, only green words. "VINE VOICE" by a name is about the person. */
  vineLabel: `.a-color-success, ${hook("review-badges")}`,
  votes: hook("helpful-vote-statement"),
  variant: hook("format-strip", "format-strip-linkless"),
  /** G3 names the variant reviewed around the card. Elsewhere the variant's name links to it. */
  variantHolder: `${hook("reviewContainer")}[data-asin]`,
  variantLink: `a${hook("format-strip")}`,
  abroadSection: '#cm-cr-global-review-list, [id^="internationalTopReviews"], .global-review-views',
  abroadMark: '[id^="customer_review_foreign"], ' + hook("cmps-review-star-rating"),
};

/** Words inside a review's title or body that its writer did not write. */
export const NOT_THE_WRITERS = [
  "script, style, noscript, template, button, video, i.a-icon, .a-icon-alt",
  '.video-block, [id^="video-block"], .cr-media-status-container',
  '.a-expander-header, .a-cardui-footer, [class*="a-teaser-describedby"]',
  ".cr-translated-review-content, [data-derev-verdict]",
  POPOVER,
].join(",");

export const PRODUCT = {
  title: ["#productTitle", "#ebooksProductTitle", hook("product-link"), "#title"],
  average: [
    hook("rating-out-of-text", "average-stars-rating-text"),
    hook("average-star-rating"),
    "#acrPopover .a-icon-alt",
    "#acrCustomerReviewLink .a-icon-alt",
  ],
  count: [
    hook("total-review-count", "total-rating-count"),
    "#acrCustomerReviewText",
    "#acrCustomerReviewLink > span:last-child",
  ],
  histogram: '#histogramTable, [id$="rating_histogram"]',
  meter: ".a-meter",
  id: "input#ASIN, #averageCustomerReviews[data-asin]",
};

/** A listing's filters, by their names in the address, each with the choice that filters nothing. */
export const LISTING_CONTROLS = {
  filterByStar: { selector: "select#star-count-dropdown", all: "all_stars" },
  filterByKeyword: { selector: "input#filterByKeywordTextBox", all: "" },
  reviewerType: { selector: "select#reviewer-type-dropdown", all: "all_reviews" },
  formatType: { selector: "select#format-type-dropdown", all: "all_formats" },
  mediaType: { selector: "select#media-type-dropdown", all: "all_contents" },
};

export const TRANSLATION = {
  /** G3's "Translated from Spanish by Amazon". G1 and G2 keep the original beside a translation. */
  byAmazon: `${hook("translationInfo")}:not([class*="hidden"], [hidden], [style*="none"])`,
  /** Chrome wraps the words that it has translated, and Edge marks their element. */
  byBrowser: 'font[style*="vertical-align"], [_msttexthash]',
  ofPage: ".translated-ltr, .translated-rtl",
};

export const LANDMARKS = {
  /** The product's stars at the top of the page. */
  stars: [
    "#centerCol #averageCustomerReviews",
    "#averageCustomerReviews_feature_div",
    "#cm_cr-product_info " + hook("total-review-count"),
    "#averageCustomerReviews",
  ],
  reviewList: [
    "#cr-top-reviews",
    "#cm_cr-review_list",
    "#cm-cr-dp-review-list",
    "#cm-cr-global-review-list",
  ].join(","),
  reviewSection: '#reviewsMedley, #customerReviews, [id$="customer-reviews_feature_div"]',
  allReviewsLink: `a#cm_cr_top_reviews_to_arp_button, a${hook("see-all-reviews-link-foot")}`,
  /** Signs of a review that outlast a change of hooks. */
  reviewTrace: `[id^="customer_review"], [id$="-review-card"], .review-text,
    ${hook("review-date", "review-body", "reviewText", "reviewContainer")}`,
  captcha: 'form[action*="validateCaptcha"]',
  signInForm: 'form[name="signIn"], form#ap_login_form',
  signInLink: 'a[href*="/ap/signin"]',
  accountMenu: "#nav-link-accountList, #nav-logobar-greeting",
};

/** Matches outside popovers. @param {string} selector @param {ParentNode} root */
export function findAll(selector, root = document) {
  return [...root.querySelectorAll(selector)].filter((found) => !found.closest(POPOVER));
}

/** @param {string | string[]} selectors @param {ParentNode} root @returns {Element | null} */
export function findFirst(selectors, root = document) {
  for (const selector of [selectors].flat()) {
    // The first match nearly always serves, and finding it does not search the whole page.
    const first = root.querySelector(selector);
    const found = first?.closest(POPOVER) ? findAll(selector, root)[0] : first;
    if (found) return found;
  }
  return null;
}
