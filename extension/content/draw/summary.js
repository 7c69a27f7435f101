import { element, fill, gradeTile, icon, noticeAdvice } from "../../shared/elements.js";
import { saveSettings } from "../../shared/settings.js";
import { coverage, headline, noticeWords } from "../../shared/states.js";
import { tellBackground } from "../messages.js";
import { CARD, findFirst, LANDMARKS, PRODUCT } from "../read/selectors.js";
import { findings, listingLinks, ratingsSideBySide } from "./findings.js";
import { createHost, removeCopies } from "./host.js";
import { CHIP_STYLE, SUMMARY_STYLE } from "./styles.js";

/** The product's result: a panel above the reviews, and a chip by the stars that leads to it. */
export class SummaryView {
  #panel = createHost(SUMMARY_STYLE);
  #chip = createHost(CHIP_STYLE);
  // These two outlive each redraw: one to be announced when it changes, the other to keep focus.
  #head = element("div", { class: "head", role: "status" });
  #switch = element("input", { type: "checkbox", role: "switch" });
  #section = element(
    "section",
    { class: "panel", dir: "ltr", tabindex: "-1", "aria-label": "DeRev review check" },
    this.#head,
  );
  #drawn = "";

  constructor() {
    this.#panel.frame.append(this.#section);
    this.#chip.host.setAttribute("data-derev-chip", "");
    this.#switch.addEventListener("change", () => saveSettings({ fold: this.#switch.checked }));
  }

  /** @param {PageStatus} status @param {string | null} asin @param {boolean} fold */
  show(status, asin, fold) {
    this.#switch.checked = fold;
    this.#place();
    const wanted = JSON.stringify([status, asin]);
    if (wanted === this.#drawn) return;
    this.#drawn = wanted;
    this.#panel.host.setAttribute("data-derev-summary", status.state);
    const hadFocus = this.#switch.matches(":focus");
    while (this.#head.nextSibling) this.#head.nextSibling.remove();
    const parts = status.state === "checked" ? this.#result(status) : this.#notice(status, asin);
    this.#section.append(...parts.filter((part) => part instanceof Node));
    if (hadFocus) this.#switch.focus({ preventScroll: true });
  }

  remove() {
    this.#panel.host.remove();
    this.#chip.host.remove();
  }

  #place() {
    const [panel, chip] = [this.#panel.host, this.#chip.host];
    const stars = findFirst(LANDMARKS.stars);
    const card = findFirst(CARD.root);
    const list = card
      ? (card.closest(LANDMARKS.reviewList) ?? card.closest("ul, ol") ?? card)
      : findFirst([LANDMARKS.reviewList, LANDMARKS.reviewSection]);
    const top = stars ?? findFirst(PRODUCT.title)?.closest("h1, div");
    if (list) {
      if (panel.nextElementSibling !== list) list.before(panel);
    } else if (top) {
      if (panel.previousElementSibling !== top) top.after(panel);
    } else if (!panel.isConnected) {
      document.body.prepend(panel);
    }
    if (!list || !stars || stars.nextElementSibling === panel) chip.remove();
    else if (chip.previousElementSibling !== stars) stars.after(chip);
    removeCopies(document, "data-derev-summary", panel);
    removeCopies(document, "data-derev-chip", chip);
  }

  /** @param {Checked} checked */
  #result(checked) {
    const { summary, product } = checked;
    const { grade, adjusted_rating: adjusted } = summary;
    this.#setHead(
      gradeTile(grade),
      headline(summary),
      coverage(checked),
      ratingsSideBySide(checked),
    );
    this.#setChip(
      gradeTile(grade),
      adjusted === null ? headline(summary) : `${adjusted.toFixed(1)} adjusted`,
      `${summary.scored.toLocaleString("en")} of ${summary.read.toLocaleString("en")} reviews scored`,
    );
    const fold = element("label", { class: "switch" }, this.#switch, "Fold flagged reviews");
    return [
      ...findings(checked),
      element("div", { class: "foot" }, fold, listingLinks(product.id)),
    ];
  }

  /** @param {Notice} notice @param {string | null} asin */
  #notice(notice, asin) {
    const { title, fault } = noticeWords(notice);
    const tile = () => element("span", { class: "grade" }, icon(fault ? "doubtful" : "lens"));
    this.#setHead(tile(), title, fault ? "Reviews without a badge have not been checked" : null);
    this.#setChip(tile(), notice.state === "checking" ? title : "Reviews not checked");
    if (notice.state === "checking") return [];
    const help = element("button", { type: "button", class: "link" }, "Set-up help");
    help.addEventListener("click", () => tellBackground({ type: "help" }));
    const mayHaveMore = ["none_shown", "signed_out"].includes(notice.state);
    const action = fault === "server" ? help : mayHaveMore && listingLinks(asin);
    return [...noticeAdvice(notice), action && element("div", { class: "foot" }, action)];
  }

  /** @param {Node} tile @param {string} title @param {string | null} line @param {Child} [aside] */
  #setHead(tile, title, line, aside) {
    const heading = element(
      "div",
      { class: "heading" },
      element("p", { class: "title" }, title),
      element("p", { class: "muted" }, line ? `DeRev · ${line}` : "DeRev"),
    );
    fill(this.#head, tile, heading, aside);
  }

  /** @param {Node} tile @param {string} words @param {string} [aside] */
  #setChip(tile, words, aside) {
    const chip = element(
      "button",
      { type: "button", class: "chip", dir: "ltr", title: "Go to DeRev's summary" },
      tile,
      element(
        "span",
        {},
        element("b", {}, "DeRev "),
        words,
        aside && element("span", { class: "muted" }, ` · ${aside}`),
      ),
    );
    chip.addEventListener("click", () => {
      this.#panel.host.scrollIntoView();
      this.#section.focus({ preventScroll: true });
    });
    fill(this.#chip.frame, chip);
  }
}
