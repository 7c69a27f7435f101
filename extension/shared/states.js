// How each state is told, on the page, on the toolbar and in the popup.

import { countWords, words } from "./words.js";

/**
 * Each state without a result, and what is at fault. Null when there is just nothing to read.
 * @satisfies {Record<string, "server" | "engine" | "page" | null>}
 */
export const FAULTS = {
  checking: null,
  off: null,
  not_running: "server",
  refused: "server",
  failed: "server",
  mismatch: "server",
  stranger: "server",
  no_permission: "server",
  engine_failed: "engine",
  disconnected: "page",
  unrecognised: "page",
  signed_out: null,
  captcha: null,
  no_reviews: null,
  no_matches: null,
  none_shown: null,
  translated: null,
};

/** @param {Notice} notice */
export function noticeTitle({ state, port }) {
  return words(`${state}_title`, { port: String(port) });
}

/** @param {Notice} notice */
export function noticeAdvice({ state }) {
  return words(`${state}_advice`);
}

/** Also the toolbar's colours. White text on each passes WCAG AA. */
export const GRADE_COLOURS = {
  A: "#1d7049",
  B: "#4a7023",
  C: "#8a6100",
  D: "#b04a0c",
  F: "#ab2a25",
};

/** @param {Summary["grade"]} grade */
export function gradeName(grade) {
  return grade ? words("grade", { grade }) : words("no_grade");
}

/** The first reason says what the grade means, or why there is none. @param {Summary} summary */
export function headline({ grade, reasons }) {
  return reasons[0]?.message ?? gradeName(grade);
}

/** "13 read and 11 scored, of 60,063 ratings". @param {Checked} checked */
export function coverage({ summary, product }) {
  const counts = {
    read: countWords("read", summary.read),
    scored: countWords("scored", summary.scored),
  };
  return product.rating_count
    ? countWords("coverage_of_ratings", product.rating_count, counts)
    : words("coverage", counts);
}

/** The headline's first sentence, and those that qualify it. @param {Summary} summary */
export function splitHeadline(summary) {
  const [lead, ...rest] = headline(summary).split(/(?<=\. |。)/);
  return { lead: lead.trim(), rest: rest.join("") };
}
