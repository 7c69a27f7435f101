/** The box that checks one pasted review. */

import { element, find, post, problem, Refusal } from "./page.js";

/**
 * @typedef {{start: number, end: number}} Phrase
 * @typedef {{message: string, phrases: Phrase[]}} Reason
 * @typedef {object} Result
 * @property {keyof typeof ICONS} verdict
 * @property {string} label
 * @property {string} caveat
 * @property {boolean | null} machine_written
 * @property {Reason[]} reasons
 */

const ICONS = { suspicious: "!", doubtful: "?", no_signs: "✓", not_scored: "–" };

/** @type {Record<string, {verified?: boolean, vine?: boolean}>} */
const PURCHASES = {
  verified: { verified: true },
  unverified: { verified: false },
  vine: { vine: true },
};

const form = find("review-form", HTMLFormElement);
const text = find("text", HTMLTextAreaElement);
const rating = find("rating", HTMLSelectElement);
const purchase = find("purchase", HTMLSelectElement);
const output = find("result", HTMLElement);

/** Aborted by each edit and each check, so that an answer to an older one is dropped. */
let checking = new AbortController();

form.addEventListener("input", () => {
  checking.abort();
  output.replaceChildren();
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  checking.abort();
  const { signal } = (checking = new AbortController());
  output.replaceChildren(element("p", "aside", "Checking…"));
  const review = {
    text: text.value.toWellFormed(),
    rating: Number(rating.value) || null,
    ...PURCHASES[purchase.value],
  };
  const body = new Blob([JSON.stringify({ reviews: [review] })], { type: "application/json" });
  const shown = await post("/v1/analyze", body, signal)
    .then(async (answer) => JSON.parse(await answer.text()))
    .then((analysis) => describe(review.text, analysis.reviews[0], analysis.labels))
    .catch((error) => problem(inPlainWords(error)));
  if (!signal.aborted) output.replaceChildren(shown);
});

/**
 * The API words a refusal for programmers. Length is all that this form can get wrong.
 * @param {unknown} error
 */
function inPlainWords(error) {
  if (!(error instanceof Refusal && error.code.match(/too_(long|large)$/))) return error;
  const limit = Number(text.dataset.maxCharacters).toLocaleString("en");
  return `This text is too long. A review can have ${limit} characters at most.`;
}

/**
 * @param {string} review
 * @param {Result} result
 * @param {{machine_written: string}} labels
 */
function describe(review, result, labels) {
  const badges = element("p", "badges", badge(result.verdict, ICONS[result.verdict], result.label));
  if (result.machine_written) badges.append(badge("machine", "✦", labels.machine_written));
  const reasons = result.reasons.map((reason) => element("li", "", reason.message));
  const shown = element("div", "verdict", badges, element("p", "", result.caveat));
  shown.dataset.verdict = result.verdict;
  if (reasons.length) shown.append(element("ul", "", ...reasons));
  const phrases = result.reasons.flatMap((reason) => reason.phrases);
  if (phrases.length) {
    const quote = element("blockquote", "", ...highlighted(review, phrases));
    quote.dir = "auto";
    shown.append(quote);
  }
  return shown;
}

/**
 * @param {string} kind
 * @param {string} icon
 * @param {string} word
 */
function badge(kind, icon, word) {
  const sign = element("span", "icon", icon);
  sign.setAttribute("aria-hidden", "true");
  return element("strong", `badge ${kind}`, sign, word);
}

/**
 * The review with its phrases marked. Phrases of different reasons may overlap.
 * @param {string} review
 * @param {Phrase[]} phrases
 */
function highlighted(review, phrases) {
  // Positions count code points, where a string's own indices count UTF-16 units.
  const points = [...review];
  /** @type {(Node | string)[]} */
  const parts = [];
  let done = 0;
  for (const { start, end } of [...phrases].sort((a, b) => a.start - b.start)) {
    if (end <= done) continue;
    const from = Math.max(start, done);
    parts.push(points.slice(done, from).join(""));
    parts.push(element("mark", "", points.slice(from, end).join("")));
    done = end;
  }
  return [...parts, points.slice(done).join("")];
}
