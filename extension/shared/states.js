// The words for every state, shared by the page, the toolbar and the popup.

import { DEFAULT_SETTINGS } from "./settings.js";

/**
 * @typedef {object} NoticeWords
 * @property {string} title
 * @property {string} advice
 * @property {"server" | "page"} [fault] What is broken. Absent when there is just nothing to read.
 */

/** @satisfies {Record<string, NoticeWords>} */
export const NOTICES = {
  checking: { title: "Checking reviews…", advice: "" },
  off: { title: "Switched off", advice: "Switch DeRev on to check reviews." },
  not_running: {
    title: "The DeRev server is not running",
    advice: "Run this in a terminal. DeRev connects by itself, with no need to reload.",
    fault: "server",
  },
  refused: {
    title: "The DeRev server refused the request",
    advice: "Restart the server. If that does not help, update both it and the extension.",
    fault: "server",
  },
  failed: {
    title: "The DeRev server did not finish",
    advice: "DeRev will try again. If this lasts, restart the server.",
    fault: "server",
  },
  mismatch: {
    title: "The server and extension versions do not match",
    advice: "Update the older one, then restart the server.",
    fault: "server",
  },
  stranger: {
    title: "Another program is using DeRev's port",
    advice: "Start the server on a free port, and enter that port under DeRev's toolbar button.",
    fault: "server",
  },
  no_permission: {
    title: "The browser does not let DeRev reach its server",
    advice: "Open DeRev's toolbar button and choose Allow access.",
    fault: "server",
  },
  disconnected: {
    title: "DeRev was updated or switched off",
    advice: "Reload this page to check its reviews.",
    fault: "page",
  },
  unrecognised: {
    title: "This page's layout is not recognised",
    advice:
      "DeRev could not read the reviews, so none was checked. Amazon may have changed its pages: look for a DeRev update.",
    fault: "page",
  },
  signed_out: {
    title: "Sign in to Amazon to see reviews",
    advice:
      "Amazon shows few reviews or none when you are signed out, so nothing has been checked.",
  },
  captcha: {
    title: "Amazon is asking whether you are a person",
    advice: "Answer it, and DeRev will check the reviews that follow.",
  },
  no_reviews: {
    title: "No reviews to check",
    advice: "DeRev needs written reviews, so it can say nothing about this product yet.",
  },
  no_matches: {
    title: "No reviews match this filter",
    advice: "Choose all stars to see reviews that DeRev can check.",
  },
  none_shown: {
    title: "No reviews found on this page",
    advice:
      "Nothing has been checked. Scroll down or open all reviews; you may need to sign in. If you can see reviews here, their layout is not recognised: look for a DeRev update.",
  },
};

/** @param {Notice} notice @returns {NoticeWords} */
export function noticeWords(notice) {
  return NOTICES[notice.state];
}

/** Also the toolbar's colours. White text on each passes WCAG AA. */
export const GRADES = {
  A: { title: "Nothing unusual in these reviews", colour: "#1d7049" },
  B: { title: "A few warning signs", colour: "#4a7023" },
  C: { title: "More warning signs than usual", colour: "#8a6100" },
  D: { title: "Many warning signs", colour: "#b04a0c" },
  F: { title: "Warning signs throughout", colour: "#ab2a25" },
};

/** @param {Summary} summary */
export function headline({ grade, reasons }) {
  if (grade) return GRADES[grade].title;
  return reasons.some(({ code }) => code === "not_english")
    ? "No grade: DeRev reads only English"
    : "No grade: too little to go on";
}

/** "13 read and 11 scored, of 60,063 ratings". @param {Checked} checked */
export function coverage({ summary, product }) {
  const counted = `${summary.read.toLocaleString("en")} read and ${summary.scored.toLocaleString("en")} scored`;
  const total = product.rating_count;
  return total
    ? `${counted}, of ${total.toLocaleString("en")} ${total === 1 ? "rating" : "ratings"}`
    : counted;
}

/** @param {number} port */
export function serveCommand(port) {
  return port === DEFAULT_SETTINGS.port ? "derev serve" : `derev serve --port ${port}`;
}
