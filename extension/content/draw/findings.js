// The parts of the summary that show a result.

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
function ratingsSideBySide({ summary, product }) {
  if (summary.adjusted_rating === null) return null;
  return element(
    "dl",
    { class: "ratings" },
    product.average_rating ? ratingFigure("Amazon", product.average_rating) : null,
    ratingFigure("Adjusted", summary.adjusted_rating),
  );
}

/** A bar of the verdicts' shares. The legend says the same in words. @param {Summary} summary */
function verdictChart({ read, scored, suspicious, doubtful = 0, machine_written = 0 }) {
  /** @type {["machine" | Verdict, number, string][]} */
  const parts = [
    ["no_signs", scored - suspicious - doubtful, "with no signs"],
    ["doubtful", doubtful, "with some signs"],
    ["suspicious", suspicious, "with strong signs"],
    ["not_scored", read - scored, "not scored"],
    ["machine", machine_written, `${machine_written === 1 ? "reads" : "read"} as machine-written`],
  ];
  const bar = element("div", { class: "bar", "aria-hidden": "true" });
  const legend = element("ul", { class: "legend" });
  for (const [kind, count, words] of parts.filter(([, count]) => count > 0)) {
    legend.append(
      element("li", { class: kind }, icon(kind), `${count.toLocaleString("en")} ${words}`),
    );
    // Machine-written reviews are already in the bar, each under its verdict.
    if (kind !== "machine") {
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
function findings(checked) {
  const { summary } = checked;
  const foreign = !summary.grade && summary.reasons.some(({ code }) => code === "not_english");
  return [
    verdictChart(summary),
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
function listingLinks(asin) {
  if (!asin) return null;
  return element(
    "div",
    { class: "links" },
    element("a", { href: listingAddress(asin, { sortBy: "recent" }) }, "Recent reviews"),
    element("a", { href: listingAddress(asin, { filterByStar: "critical" }) }, "Critical reviews"),
  );
}
