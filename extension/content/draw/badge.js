import { element, fill, icon } from "../../shared/elements.js";
import { words } from "../../shared/words.js";
import { CARD, findFirst } from "../read/selectors.js";
import { highlightPhrases } from "./highlight.js";
import { createHost, reasonList, removeCopies } from "./host.js";
import { BADGE_STYLE } from "./styles.js";

const FLAGGED = ["suspicious", "doubtful"];

/** Quoted as well as highlighted, for screen readers and cut-down text. @param {Reason} reason */
function quotedPhrases({ code, phrases = [] }) {
  const kind = code === "machine_written" ? code : "";
  const quotes = [...new Set(phrases.map(({ text }) => text))].map((text) =>
    element("q", { class: kind, dir: "auto" }, text),
  );
  return quotes.length > 0 && element("div", { class: "phrases" }, ...quotes);
}

/** One card's verdict: a button that opens its reasons. */
export class Badge {
  /** @type {ReviewResult | null} */
  #result = null;
  #machineLabel = "";
  #drawn = "";
  #open = false;
  #fold = false;
  #unmark = () => {};
  #card;
  #host;
  #button = element("button", { type: "button", class: "badge" });
  #details = element("div", { class: "details", dir: "ltr" });

  /** @param {Element} card @param {boolean} farDown Whether it is laid out only when scrolled to. */
  constructor(card, farDown) {
    const { host, frame } = createHost(BADGE_STYLE);
    frame.append(this.#button, this.#details);
    host.classList.toggle("derev-far-down", farDown);
    this.#card = card;
    this.#host = host;
    this.#button.addEventListener("click", (event) => {
      event.preventDefault();
      this.#setOpen(!this.#open);
    });
    this.#button.addEventListener("keydown", ({ key }) => key === "Escape" && this.#setOpen(false));
  }

  /** Whether its look changed. @param {ReviewResult} result @param {Labels} labels @param {boolean} fold */
  show(result, labels, fold) {
    this.#result = result;
    this.#machineLabel = labels.machine_written;
    this.#fold = fold;
    this.#host.setAttribute("data-derev-verdict", result.verdict);
    if (!this.#card.contains(this.#host)) this.#place();
    removeCopies(this.#card, "data-derev-verdict", this.#host);
    const wanted = JSON.stringify([result.label, result.machine_written, result.verdict, fold]);
    const changed = wanted !== this.#drawn;
    // An open badge is drawn again because its highlights do not outlive the text's nodes.
    if (changed || this.#open) this.#draw();
    this.#drawn = wanted;
    return changed;
  }

  remove() {
    this.#unmark();
    this.#host.remove();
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
    const { verdict, label, caveat, machine_written, reasons } = this.#result;
    const folded = this.#fold && FLAGGED.includes(verdict) && !this.#open;
    const machine = machine_written && this.#machineLabel;
    const hint = folded && words("folded");
    this.#host.toggleAttribute("data-derev-folded", folded);
    this.#button.setAttribute("aria-expanded", String(this.#open));
    this.#button.title = words("badge_tooltip");
    fill(
      this.#button,
      element("span", { class: "unseen" }, "DeRev: "),
      element(
        "span",
        { class: `label ${verdict}`, dir: "ltr" },
        icon(verdict),
        element("span", { class: "words" }, label),
        icon("chevron"),
      ),
      machine &&
        element(
          "span",
          { class: "label machine_written", dir: "ltr" },
          icon("machine_written"),
          machine,
        ),
      hint && element("span", { class: "folded muted", dir: "ltr" }, hint),
    );
    this.#unmark();
    this.#details.hidden = !this.#open;
    if (!this.#open) return;
    fill(
      this.#details,
      reasonList(reasons, quotedPhrases),
      element("p", { class: "caveat muted" }, caveat),
    );
    this.#unmark = highlightPhrases(this.#card, reasons);
  }
}
