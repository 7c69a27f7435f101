import {
  element,
  fill,
  gradeTile,
  headlineParagraph,
  icon,
  noticeLines,
} from "../../shared/elements.js";
import { saveSettings } from "../../shared/settings.js";
import { coverage, FAULTS, noticeAdvice, noticeTitle, splitHeadline } from "../../shared/states.js";
import { countWords, formatStars, words } from "../../shared/words.js";
import { tellBackground } from "../messages.js";
import { CARD, findFirst, LANDMARKS, PRODUCT } from "../read/selectors.js";
import { findings, listingLinks } from "./findings.js";
import { createHost, removeCopies } from "./host.js";
import { CHIP_STYLE, SUMMARY_STYLE } from "./styles.js";

/** @param {string} title */
function noticeHeadline(title) {
  return element("p", { class: "headline" }, element("b", {}, title));
}

/** The product's result: a panel above the reviews, and a chip by the stars that leads to it. */
export class SummaryView {
  #panel = createHost(SUMMARY_STYLE);
  #chip = createHost(CHIP_STYLE);
  // These two outlive each redraw: one to be announced when it changes, the other to keep focus.
  #head = element("div", { class: "head", role: "status" });
  #switch = element("input", { type: "checkbox", role: "switch" });
  #section = element(
    "section",
    { class: "panel", dir: "ltr", tabindex: "-1", "aria-label": words("panel_name") },
    this.#head,
  );
  /** Looked up now, since the catalogue goes with the extension. */
  #disconnected = {
    title: noticeTitle({ state: "disconnected" }),
    advice: noticeAdvice({ state: "disconnected" }),
  };
  #drawn = "";

  constructor() {
    this.#panel.frame.append(this.#section);
    this.#chip.host.setAttribute("data-derev-chip", "");
    this.#switch.addEventListener("change", () => saveSettings({ fold: this.#switch.checked }));
  }

  /**
   * @param {PageStatus} status
   * @param {string | null} asin
   * @param {boolean | null} fold Null when no review has a badge, so that none can be folded.
   */
  show(status, asin, fold) {
    this.#switch.checked = Boolean(fold);
    this.#place();
    const wanted = JSON.stringify([status, asin, fold === null]);
    if (wanted === this.#drawn) return;
    this.#drawn = wanted;
    this.#panel.host.setAttribute("data-derev-summary", status.state);
    const hadFocus = this.#switch.matches(":focus");
    while (this.#head.nextSibling) this.#head.nextSibling.remove();
    const { lines, action } =
      status.state === "checked" ? this.#result(status) : this.#notice(status, asin);
    const folding =
      fold !== null && element("label", { class: "switch" }, this.#switch, words("fold"));
    const foot = (folding || action) && element("div", { class: "foot" }, folding, action);
    this.#section.append(...[...lines, foot].filter((part) => part instanceof Node));
    if (hadFocus) this.#switch.focus({ preventScroll: true });
  }

  showDisconnected() {
    this.#chip.host.remove();
    this.#panel.host.setAttribute("data-derev-summary", "disconnected");
    const { title, advice } = this.#disconnected;
    this.#setHead(element("span", { class: "grade" }, icon("lens")), noticeHeadline(title), advice);
    fill(this.#section, this.#head);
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
    this.#setHead(gradeTile(grade), headlineParagraph(summary), coverage(checked));
    this.#setChip(
      gradeTile(grade),
      adjusted === null
        ? splitHeadline(summary).lead.replace(/[.。]$/, "")
        : words("chip_adjusted", { stars: formatStars(adjusted) }),
      countWords("chip_scored", summary.scored, { read: summary.read }),
    );
    return { lines: findings(checked), action: listingLinks(product.id) };
  }

  /** @param {Notice} notice @param {string | null} asin */
  #notice(notice, asin) {
    const [title, fault] = [noticeTitle(notice), FAULTS[notice.state]];
    const tile = () => element("span", { class: "grade" }, icon(fault ? "doubtful" : "lens"));
    this.#setHead(tile(), noticeHeadline(title), fault && words("unbadged_not_checked"));
    this.#setChip(tile(), notice.state === "checking" ? title : words("not_checked"));
    if (notice.state === "checking") return { lines: [], action: null };
    const help = element("button", { type: "button", class: "link" }, words("set_up_help"));
    help.addEventListener("click", () => tellBackground({ type: "help" }));
    // The command may hold the shopper's name, which Amazon's page must not see.
    const hint = notice.state === "not_running" && element("p", {}, words("command_is_in_help"));
    const mayHaveMore = ["none_shown", "signed_out"].includes(notice.state);
    return {
      lines: [...noticeLines(notice), hint],
      action: fault === "server" ? help : mayHaveMore && listingLinks(asin),
    };
  }

  /** @param {Node} tile @param {Node} headline @param {string | null} line */
  #setHead(tile, headline, line) {
    const heading = element(
      "div",
      { class: "heading" },
      headline,
      element("p", { class: "muted" }, line ? `DeRev · ${line}` : "DeRev"),
    );
    fill(this.#head, tile, heading);
  }

  /** @param {Node} tile @param {string} title @param {string} [aside] */
  #setChip(tile, title, aside) {
    const chip = element(
      "button",
      { type: "button", class: "chip", dir: "ltr", title: words("chip_tooltip") },
      tile,
      element(
        "span",
        {},
        element("b", {}, "DeRev "),
        title,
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
