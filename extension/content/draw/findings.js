// The parts of the summary that show a result.

import { element, icon } from "../../shared/elements.js";
import { countWords, formatStars, words } from "../../shared/words.js";
import { listingAddress } from "../read/address.js";
import { reasonList } from "./host.js";

/** @param {string} name @param {number} stars */
function ratingFigure(name, stars) {
  return element(
    "div",
    {},
    element("dt", {}, name),
    element("dd", {}, formatStars(stars), element("span", {}, ` ${words("out_of_five")}`)),
  );
}

/** Beside Amazon's rating, and with what it means. @param {Checked} checked */
function adjustedRating({ summary, product }) {
  if (summary.adjusted_rating === null) return null;
  const ratings = element(
    "dl",
    { class: "ratings" },
    product.average_rating ? ratingFigure("Amazon", product.average_rating) : null,
    ratingFigure(words("adjusted"), summary.adjusted_rating),
  );
  const meaning = summary.reasons.find(({ code }) => code === "adjusted_rating")?.message;
  return element(
    "div",
    { class: "adjusted" },
    ratings,
    meaning && element("p", { class: "muted" }, meaning),
  );
}

/** A bar of the verdicts' shares. The legend says the same in words. @param {Checked} checked */
function verdictChart({ summary, labels }) {
  const { read, scored, suspicious, doubtful, machine_written } = summary;
  /** @type {[keyof Labels, number][]} */
  const parts = [
    ["no_signs", scored - suspicious - doubtful],
    ["doubtful", doubtful],
    ["suspicious", suspicious],
    ["not_scored", read - scored],
    ["machine_written", machine_written],
  ];
  const bar = element("div", { class: "bar", "aria-hidden": "true" });
  const legend = element("ul", { class: "legend" });
  for (const [kind, count] of parts.filter(([, count]) => count > 0)) {
    legend.append(
      element("li", { class: kind }, icon(kind), words("legend", { label: labels[kind], count })),
    );
    // Machine-written reviews are already in the bar, each under its verdict.
    if (kind !== "machine_written") {
      bar.appendChild(element("span", { class: kind })).style.flexGrow = String(count);
    }
  }
  return element("div", {}, bar, legend);
}

/** @param {Checked} checked */
function sampleNote({ summary, earlier, translated = 0, isPrivate }) {
  const sentences = [
    earlier > 0 && countWords("includes_earlier", earlier),
    translated > 0 && countWords("translated_left_out", translated),
    isPrivate
      ? words("private_window")
      : summary.reasons[0]?.code === "too_few" && words("open_more"),
    words("amazon_chooses"),
  ];
  return element("p", { class: "muted small" }, sentences.filter(Boolean).join(" "));
}

/** @param {Checked} checked */
export function findings(checked) {
  const adjusted = adjustedRating(checked);
  const [, ...facts] = checked.summary.reasons;
  return [
    verdictChart(checked),
    reasonList(facts.filter(({ code }) => !adjusted || code !== "adjusted_rating")),
    adjusted,
    sampleNote(checked),
  ];
}

/** @param {string | null} asin */
export function listingLinks(asin) {
  if (!asin) return null;
  return element(
    "div",
    { class: "links" },
    element("a", { href: listingAddress(asin, { sortBy: "recent" }) }, words("recent_reviews")),
    element(
      "a",
      { href: listingAddress(asin, { filterByStar: "critical" }) },
      words("critical_reviews"),
    ),
  );
}
