import { FAULTS } from "../shared/states.js";
import { SummaryView } from "./draw/summary.js";
import { isConnected, tellBackground } from "./messages.js";
import { explainAbsence, readBarrier } from "./read/absence.js";
import { isProductAddress } from "./read/address.js";
import { readProductId } from "./read/product.js";
import { CARD, findFirst } from "./read/selectors.js";
import { PageReader } from "./reader.js";
import { PageWatcher } from "./watch.js";

/** @import { PageRead } from "./reader.js" */

/**
 * A stopped server is asked again soon, since the shopper may be starting it right now. The engine
 * is costly to start.
 * @type {Partial<Record<Notice["state"], number>>}
 */
const RETRY_MS = { not_running: 1500, engine_failed: 15_000 };
const USUAL_RETRY_MS = 5000;
/** A quicker answer is shown without the flicker of "Checking reviews…". */
const PATIENCE_MS = 300;
/** How long the page says why its badges went, once the extension is disabled or updated. */
const FAREWELL_MS = 6000;

/** @param {unknown[]} a @param {unknown[]} b */
function sameItems(a, b) {
  return a.length === b.length && a.every((item, index) => item === b[index]);
}

/**
 * Keeps the badges, the summary and the toolbar in step with one page. Reading and drawing never
 * wait for an answer, which may be slow to come.
 */
export class PageCheck {
  /** @type {PageStatus | null} Null on a page that is not about a product. */
  status = null;
  #settings;
  #reader = new PageReader();
  /** @type {SummaryView | null} */
  #summary = null;
  /** @type {PageWatcher | null} */
  #watcher = null;
  /** @type {string | null} */
  #asin = null;
  /** @type {PageRead | null} */
  #page = null;
  /** @type {PageRead | null} What is being analysed. Any other answer is dropped. */
  #asked = null;
  /** @type {{signature: unknown[], status: Checked, results: Map<string, ReviewResult>, tally: string} | null} */
  #answered = null;
  #reading = false;
  #outdated = false;
  #retry = 0;

  /** @param {Settings} settings */
  constructor(settings) {
    this.#settings = settings;
  }

  /** @param {Settings} settings */
  configure(settings) {
    const { port, ownServer } = this.#settings;
    if (settings.port !== port || settings.ownServer !== ownServer) this.#expireAnswer();
    this.#settings = settings;
    this.refresh();
  }

  /** The shopper is back, perhaps from more of this product's reviews in another tab. */
  async resume() {
    const answered = this.#answered;
    if (answered && this.#page?.shown.size) {
      const tally = await tellBackground({ type: "tally", visit: this.#page.visit });
      if (tally !== answered.tally) this.#expireAnswer();
    }
    await this.refresh();
  }

  /** One reading runs at a time, and all changes made meanwhile share the next. */
  async refresh() {
    if (!isConnected()) return this.#leave();
    this.#outdated = true;
    if (this.#watcher && this.#asin !== readProductId()) this.#forgetProduct();
    if (this.#reading) return;
    this.#reading = true;
    try {
      while (this.#outdated) {
        // Lets the page finish a change that it makes in several steps.
        await Promise.resolve();
        this.#outdated = false;
        await this.#read();
      }
    } finally {
      this.#reading = false;
    }
  }

  /** Its badges stay up until the next answer. */
  #expireAnswer() {
    this.#asked = null;
    if (this.#answered) this.#answered.signature = [];
  }

  #forgetProduct() {
    this.#asin = readProductId();
    this.#page = this.#asked = this.#answered = null;
    this.#reader.cards.removeBadges();
    this.#show({ state: "checking" });
  }

  async #read() {
    if (!isConnected()) return;
    if (!this.#settings.enabled) return this.#withdraw({ state: "off" });
    const barrier = readBarrier();
    if (barrier || !(isProductAddress() || findFirst(CARD.root))) return this.#withdraw(barrier);
    const watcher = (this.#watcher ??= new PageWatcher(
      (card) => this.#reader.cards.markChanged(card),
      () => this.refresh(),
    ));
    this.#asin = readProductId();
    const page = await this.#reader.read();
    if (page.product.id !== this.#asin || !this.#watcher || !this.#settings.enabled) return;
    watcher.watchMarks(page.translated);
    this.#page = page;
    this.#present(page);
  }

  /** @param {PageRead} page */
  #present(page) {
    clearTimeout(this.#retry);
    if (page.shown.size === 0) {
      this.#asked = null;
      const translated = page.translated.length > 0;
      return this.#show(translated ? { state: "translated" } : explainAbsence(page.product));
    }
    const [answered, { cards }] = [this.#answered, this.#reader];
    if (answered && sameItems(answered.signature, page.signature)) {
      const status = { ...answered.status, translated: page.translated.length };
      this.#show(cards.haveText ? status : { state: "unrecognised" });
    } else {
      if (!this.#asked) this.#ask(page);
      if (this.#standing) this.#show(this.#standing);
    }
    if (answered) cards.draw(answered.results, answered.status.labels, this.#settings.fold);
  }

  /** A result or a fault stays up while the next answer is awaited, so the page does not jump. */
  get #standing() {
    const { status } = this;
    return status && (status.state === "checked" || FAULTS[status.state]) ? status : null;
  }

  /** @param {PageRead} page */
  async #ask(page) {
    this.#asked = page;
    const slow = setTimeout(() => {
      if (!this.#standing && this.#asked === page) this.#show({ state: "checking" });
    }, PATIENCE_MS);
    /** @type {Answer | null} */
    const answer = await tellBackground({
      type: "analyze",
      product: page.product,
      visit: page.visit,
    });
    clearTimeout(slow);
    if (this.#asked !== page) return;
    this.#asked = null;
    if (!isConnected()) return this.#leave();
    if (!answer || !("results" in answer))
      return this.#fail(answer?.status ?? { state: "engine_failed" });
    const results = new Map([...page.shown.keys()].map((key, at) => [key, answer.results[at]]));
    this.#answered = { ...answer, signature: page.signature, results };
    if (this.#page !== page) this.#show(answer.status);
    if (this.#page) this.#present(this.#page);
  }

  /** @param {Notice} notice */
  #fail(notice) {
    this.#show(notice);
    // A hidden tab waits until it is looked at again.
    const wait = RETRY_MS[notice.state] ?? USUAL_RETRY_MS;
    this.#retry = setTimeout(() => document.hidden || this.refresh(), wait);
  }

  /** @param {PageStatus} status */
  #show(status) {
    if (!isConnected()) return;
    const fold = this.#answered && this.#page?.shown.size ? this.#settings.fold : null;
    (this.#summary ??= new SummaryView()).show(status, this.#asin, fold);
    this.#report(status);
  }

  #stop() {
    clearTimeout(this.#retry);
    this.#watcher?.stop();
    this.#watcher = this.#page = this.#asked = null;
    this.#reader.cards.forget();
  }

  /** Leaves the page as Amazon made it. @param {Notice | null} notice */
  #withdraw(notice) {
    this.#stop();
    if (readProductId() !== this.#asin) this.#answered = null;
    this.#summary?.remove();
    this.#report(notice);
  }

  /** Chrome lets this script run on after the extension is gone, with no badge kept true. */
  #leave() {
    if (!this.#watcher) return;
    this.#stop();
    this.#summary?.showDisconnected();
    setTimeout(() => this.#summary?.remove(), FAREWELL_MS);
  }

  /** @param {PageStatus | null} status */
  #report(status) {
    if (status || this.status) tellBackground({ type: "toolbar", status });
    this.status = status;
  }
}
