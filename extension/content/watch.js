import { HOST_TAG } from "./draw/host.js";
import { isConnected } from "./messages.js";
import { CARD, LANDMARKS, PRODUCT } from "./read/selectors.js";

/** Chrome does not tell a page that the extension was disabled, so the page has to look. */
const CONNECTION_CHECK_MS = 1000;

/** The elements whose coming, going or changing can alter what DeRev shows. */
const WATCHED = [
  CARD.root,
  PRODUCT.title,
  PRODUCT.average,
  PRODUCT.count,
  PRODUCT.histogram,
  LANDMARKS.reviewList,
  LANDMARKS.reviewTrace,
]
  .flat()
  .join(",");

/** @param {Node} node */
function isHost(node) {
  return node instanceof Element && node.localName === HOST_TAG;
}

/** @param {Node} node */
function holdsWatched(node) {
  const selector = `${WATCHED}, ${HOST_TAG}`;
  return node instanceof Element && (node.matches(selector) || node.querySelector(selector));
}

/**
 * Calls `onChange` when the page changes in a way that matters. Amazon's carousels, timers and
 * adverts change it all the time, and they cost only the test below.
 */
export class PageWatcher {
  #content;
  #marks;
  #timer;
  #listening = new AbortController();

  /** @param {(card: Element) => void} onCardChange @param {() => void} onChange */
  constructor(onCardChange, onChange) {
    let address = location.href;
    this.#content = new MutationObserver((records) => {
      let matters = address !== location.href;
      address = location.href;
      for (const { target, addedNodes, removedNodes } of records) {
        const nodes = [...addedNodes, ...removedNodes];
        if (nodes.length > 0 && nodes.every(isHost)) continue;
        const parent = target instanceof Element ? target : target.parentElement;
        const card = parent?.closest(CARD.root);
        if (card) onCardChange(card);
        matters ||= Boolean(parent?.closest(WATCHED) ?? nodes.some(holdsWatched));
      }
      if (matters) onChange();
    });
    this.#content.observe(document.body, { childList: true, characterData: true, subtree: true });
    this.#marks = new MutationObserver(onChange);
    // A filter's menu or search box changes with no change to the markup.
    document.addEventListener("change", onChange, { signal: this.#listening.signal });
    this.#timer = setInterval(() => isConnected() || onChange(), CONNECTION_CHECK_MS);
  }

  /** The mark of a translation can go with no change to the words. @param {Element[]} cards */
  watchMarks(cards) {
    this.#marks.disconnect();
    const attributeFilter = ["class", "style", "hidden", "lang"];
    for (const card of cards) this.#marks.observe(card, { attributeFilter, subtree: true });
    if (cards.length > 0) this.#marks.observe(document.documentElement, { attributeFilter });
  }

  stop() {
    this.#content.disconnect();
    this.#marks.disconnect();
    this.#listening.abort();
    clearInterval(this.#timer);
  }
}

/** Also fires when a choice of variant rewrites the address. @param {() => void} onChange */
export function watchAddress(onChange) {
  if ("navigation" in window) window.navigation.addEventListener("currententrychange", onChange);
  addEventListener("popstate", onChange);
}
