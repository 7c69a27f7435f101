const FLAG_CAVEAT = "These are signs, not proof. Honest reviews sometimes show them too.";

/** The words describe the review's signs, never its writer. */
const VERDICTS = {
  suspicious: { label: "Strong warning signs", caveat: FLAG_CAVEAT, flagged: true },
  doubtful: { label: "Some warning signs", caveat: FLAG_CAVEAT, flagged: true },
  no_signs: {
    label: "No warning signs",
    caveat: "DeRev found no signs of a fake here, which is no proof that it is genuine.",
    flagged: false,
  },
  not_scored: {
    label: "Not scored",
    caveat: "DeRev cannot tell either way.",
    flagged: false,
  },
};

/** @type {Record<string, string | undefined>} */
const WHY_NOT_SCORED = { too_short: "too short", not_english: "not in English" };

/** @param {ReviewResult} result */
function verdictLabel({ verdict, reasons }) {
  const why = reasons.map(({ code }) => WHY_NOT_SCORED[code]).find(Boolean);
  const { label } = VERDICTS[verdict];
  return verdict === "not_scored" && why ? `${label}: ${why}` : label;
}

/** Quoted as well as highlighted, for screen readers and cut-down text. @param {Reason} reason */
function quotedPhrases({ code, phrases = [] }) {
  const kind = code === "machine_written" ? "machine" : "";
  const quotes = [...new Set(phrases.map(({ text }) => text))].map((text) =>
    element("q", { class: kind, dir: "auto" }, text),
  );
  return quotes.length > 0 && element("div", { class: "phrases" }, ...quotes);
}

/** One card's verdict: a button that opens its reasons. */
class Badge {
  /** @type {ReviewResult | null} */
  #result = null;
  #drawn = "";
  #open = false;
  #fold = false;
  #unmark = () => {};
  #card;
  #host;
  #button = element("button", { type: "button", class: "badge" });
  #details = element("div", { class: "details", dir: "ltr" });

  /** @param {Element} card */
  constructor(card) {
    const { host, frame } = createHost(BADGE_STYLE);
    frame.append(this.#button, this.#details);
    this.#card = card;
    this.#host = host;
    this.#button.addEventListener("click", (event) => {
      event.preventDefault();
      this.#setOpen(!this.#open);
    });
    this.#button.addEventListener("keydown", ({ key }) => key === "Escape" && this.#setOpen(false));
  }

  /** @param {ReviewResult} result @param {boolean} fold */
  show(result, fold) {
    this.#result = result;
    this.#fold = fold;
    this.#host.setAttribute("data-derev-verdict", result.verdict);
    if (!this.#card.contains(this.#host)) this.#place();
    removeCopies(this.#card, "data-derev-verdict", this.#host);
    const wanted = JSON.stringify([result.verdict, result.machine_written, result.reasons, fold]);
    // An open badge is drawn again because its highlights do not outlive the text's nodes.
    if (wanted !== this.#drawn || this.#open) this.#draw();
    this.#drawn = wanted;
  }

  remove() {
    this.#unmark();
    this.#host.remove();
    this.#card.removeAttribute("data-derev-folded");
  }

  /** Between the card's heading lines and its text, outside any box that cuts the text off. */
  #place() {
    const heading = findFirst([CARD.date, CARD.title, CARD.stars], this.#card);
    let block = findFirst(CARD.body, this.#card);
    while (block?.parentElement && block.parentElement !== this.#card) {
      if (block.parentElement.contains(heading)) break;
      block = block.parentElement;
    }
    if (block) block.before(this.#host);
    else this.#card.append(this.#host);
  }

  /** @param {boolean} open */
  #setOpen(open) {
    this.#open = open;
    this.#draw();
  }

  #draw() {
    if (!this.#result) return;
    const { verdict, machine_written, reasons } = this.#result;
    const folded = this.#fold && VERDICTS[verdict].flagged && !this.#open;
    const words = verdictLabel(this.#result);
    const machine = machine_written && "Reads as machine-written";
    const hint = folded && "Folded away. Open to read.";
    this.#card.toggleAttribute("data-derev-folded", folded);
    this.#button.setAttribute("aria-expanded", String(this.#open));
    this.#button.title = "DeRev: see why";
    fill(
      this.#button,
      element("span", { class: "unseen" }, "DeRev: "),
      element(
        "span",
        { class: `label ${verdict}`, dir: "ltr" },
        icon(verdict),
        element("span", { class: "words" }, words),
        icon("chevron"),
      ),
      machine && element("span", { class: "label machine", dir: "ltr" }, icon("machine"), machine),
      hint && element("span", { class: "folded muted", dir: "ltr" }, hint),
    );
    this.#unmark();
    this.#details.hidden = !this.#open;
    if (!this.#open) return;
    fill(
      this.#details,
      reasonList(reasons, quotedPhrases),
      element("p", { class: "caveat muted" }, VERDICTS[verdict].caveat),
    );
    this.#unmark = highlightPhrases(this.#card, reasons);
  }
}
