// The parts of the summary that show a result.

import { element, icon } from "../../shared/elements.js";
import { listingAddress } from "../read/address.js";
import { reasonList } from "./host.js";

/** @param {string} name @param {number} stars */
function ratingFigure(name, stars) {
  return element(
    "div",
    {},
    element("dt", {}, name),
    element("dd", {}, stars.toFixed(1), element("span", {}, " of 5")),
  );
}

/** @param {Checked} checked */
export function ratingsSideBySide({ summary, product }) {
  if (summary.adjusted_rating === null) return null;
  return element(
    "dl",
    { class: "ratings" },
    product.average_rating ? ratingFigure("Amazon", product.average_rating) : null,
    ratingFigure("Adjusted", summary.adjusted_rating),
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
      element("li", { class: kind }, icon(kind), `${labels[kind]}: ${count.toLocaleString("en")}`),
    );
    // Machine-written reviews are already in the bar, each under its verdict.
    if (kind !== "machine_written") {
      bar.appendChild(element("span", { class: kind })).style.flexGrow = String(count);
    }
  }
  return element("div", {}, bar, legend);
}

/** @param {Checked} checked */
function sampleNote({ earlier, product }) {
  const sentences = [
    earlier > 0 && `Includes ${earlier.toLocaleString("en")} that you saw on other pages.`,
    product.filtered_by_stars && "Reviews picked by their stars give no adjusted rating.",
    "Amazon chooses which reviews you see, and a sign is not proof.",
  ];
  return element("p", { class: "muted small" }, sentences.filter(Boolean).join(" "));
}

/** @param {Checked} checked */
export function findings(checked) {
  const { summary } = checked;
  const foreign = !summary.grade && summary.reasons.some(({ code }) => code === "not_english");
  return [
    verdictChart(checked),
    reasonList(summary.reasons),
    !summary.grade &&
      element(
        "p",
        {},
        foreign
          ? "Look for reviews in English, such as those from other countries. Each one you see is added in."
          : "Open more of this product's reviews. Each one you see is added in.",
      ),
    sampleNote(checked),
  ];
}

/** @param {string | null} asin */
export function listingLinks(asin) {
  if (!asin) return null;
  return element(
    "div",
    { class: "links" },
    element("a", { href: listingAddress(asin, { sortBy: "recent" }) }, "Recent reviews"),
    element("a", { href: listingAddress(asin, { filterByStar: "critical" }) }, "Critical reviews"),
  );
}
