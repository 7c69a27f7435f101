import { loadSettings } from "../shared/settings.js";
import { noticeWords } from "../shared/states.js";
import { Cards } from "./cards.js";
import { SummaryView } from "./draw/summary.js";
import { tellBackground } from "./messages.js";
import { explainAbsence, readBarrier } from "./read/absence.js";
import { isProductAddress } from "./read/address.js";
import { monthNames, pageLanguage } from "./read/dates.js";
import { readProduct, readProductId } from "./read/product.js";
import { CARD, findFirst } from "./read/selectors.js";
import { watchAddress, watchPage } from "./watch.js";

/** A stopped server is asked again soon, since the shopper may be starting it right now. */
const RETRY_MS = { not_running: 1500, otherwise: 5000 };
/** A quicker answer is shown without the flicker of "Checking reviews…". */
const PATIENCE_MS = 300;

/** Keeps the badges, the summary and the toolbar in step with one page. */
class PageCheck {
  /** @type {PageStatus | null} Null on a page that is not about a product. */
  status = null;
  #settings;
  #cards = new Cards();
  /** @type {SummaryView | null} */
  #summary = null;
  /** @type {(() => void) | null} */
  #stopWatching = null;
  /** @type {string | null} */
  #asin = null;
  /** @type {{question: string, status: Checked, results: Map<string, ReviewResult>} | null} */
  #answered = null;
  #busy = false;
  #outdated = false;
  #retry = 0;

  /** @param {Settings} settings */
  constructor(settings) {
    this.#settings = settings;
  }

  /** @param {Settings} settings */
  configure(settings) {
    if (settings.port !== this.#settings.port) this.#answered = null;
    this.#settings = settings;
    this.refresh();
  }

  /** The shopper is back, perhaps from more of this product's reviews in another tab. */
  async resume() {
    const answered = this.#answered;
    if (this.#asin && answered) {
      const seen = await tellBackground({ type: "count", asin: this.#asin });
      if (seen > answered.results.size + answered.status.earlier) this.#answered = null;
    }
    await this.refresh();
  }

  /** One update runs at a time, and all changes made meanwhile share the next. */
  async refresh() {
    this.#outdated = true;
    // This cannot wait for its turn: a slow answer would leave the last product's result up.
    if (this.status && this.#asin !== readProductId()) this.#forgetProduct();
    if (this.#busy) return;
    this.#busy = true;
    try {
      while (this.#outdated) {
        // Lets the page finish a change that it makes in several steps.
        await Promise.resolve();
        this.#outdated = false;
        await this.#update();
      }
    } finally {
      this.#busy = false;
    }
  }

  #forgetProduct() {
    this.#asin = readProductId();
    this.#answered = null;
    this.#cards.removeBadges();
    if (this.#stopWatching) this.#show({ state: "checking" });
  }

  async #update() {
    clearTimeout(this.#retry);
    if (!this.#settings.enabled) return this.#withdraw({ state: "off" });
    const barrier = readBarrier();
    if (barrier || !(isProductAddress() || findFirst(CARD.root))) return this.#withdraw(barrier);
    this.#stopWatching ??= watchPage(
      (card) => this.#cards.markChanged(card),
      () => this.refresh(),
    );
    const product = readProduct();
    this.#asin = product.id;
    const shownReviews = await this.#cards.read(product.id);
    if (product.id !== this.#asin) return;
    if (shownReviews.size === 0) return this.#show(explainAbsence(product));

    const question = JSON.stringify(product) + [...shownReviews.keys()].join();
    if (this.#answered?.question !== question) {
      const { status, results } = await this.#ask(product, [...shownReviews.values()]);
      if (product.id !== this.#asin) return;
      if (status.state !== "checked") return this.#fail(status);
      const byKey = new Map([...shownReviews.keys()].map((key, index) => [key, results[index]]));
      this.#answered = { question, status, results: byKey };
    }
    const { status, results } = this.#answered;
    this.#show(this.#cards.haveText ? status : { state: "unrecognised" });
    await this.#cards.draw(results, status.labels, this.#settings.fold);
    if (product.id !== this.#asin) this.#cards.removeBadges();
  }

  /** @param {Product} product @param {ShownReview[]} shownReviews @returns {Promise<Answer>} */
  async #ask(product, shownReviews) {
    // A result or a fault already shown stays up meanwhile, so that the page does not jump.
    const shown = this.status;
    const stays = shown && (shown.state === "checked" || noticeWords(shown).fault === "server");
    const slow = setTimeout(() => stays || this.#show({ state: "checking" }), PATIENCE_MS);
    const answer = await tellBackground({ type: "analyze", product, shownReviews });
    clearTimeout(slow);
    // A script that has outlived its extension loses `runtime.id`.
    return (
      answer ?? { status: { state: chrome.runtime?.id ? "failed" : "disconnected" }, results: [] }
    );
  }

  /** @param {Notice} notice */
  #fail(notice) {
    this.#show(notice);
    if (notice.state === "disconnected") return;
    const wait = notice.state === "not_running" ? RETRY_MS.not_running : RETRY_MS.otherwise;
    // A hidden tab waits until it is looked at again.
    this.#retry = setTimeout(() => document.hidden || this.refresh(), wait);
  }

  /** @param {PageStatus} status */
  #show(status) {
    (this.#summary ??= new SummaryView()).show(status, this.#asin, this.#settings.fold);
    this.#report(status);
  }

  /** Leaves the page as Amazon made it. @param {Notice | null} notice */
  #withdraw(notice) {
    this.#stopWatching?.();
    this.#stopWatching = null;
    this.#cards.removeBadges();
    this.#cards = new Cards();
    this.#summary?.remove();
    this.#report(notice);
  }

  /** @param {PageStatus | null} status */
  #report(status) {
    if (status || this.status) tellBackground({ type: "toolbar", status });
    this.status = status;
  }
}

/** @param {string} name */
function documentEvent(name) {
  return new Promise((fired) => document.addEventListener(name, fired, { once: true }));
}

async function start() {
  // Chrome may load a page before it is opened, under the tab of the page still on show.
  if ("prerendering" in document && document.prerendering)
    await documentEvent("prerenderingchange");
  // The slow first steps are taken while the page is still loading.
  if (isProductAddress()) {
    tellBackground({ type: "toolbar", status: null });
    monthNames(pageLanguage());
  }
  const parsed = document.readyState === "loading" && documentEvent("DOMContentLoaded");
  const [settings] = await Promise.all([loadSettings(), parsed]);
  const check = new PageCheck(settings);
  const reconfigure = async () => check.configure(await loadSettings());
  chrome.storage.local.onChanged.addListener(reconfigure);
  chrome.runtime.onMessage.addListener((_message, _sender, respond) => respond(check.status));
  // A page that comes back from the back-forward cache has missed any change of settings.
  addEventListener("pageshow", ({ persisted }) => persisted && reconfigure());
  document.addEventListener("visibilitychange", () => document.hidden || check.resume());
  watchAddress(() => check.refresh());
  await check.refresh();
}

start();
