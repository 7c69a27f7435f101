import { HOST_TAG } from "./draw/host.js";
import { CARD, LANDMARKS, PRODUCT } from "./read/selectors.js";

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
 * @param {(card: Element) => void} onCardChange
 * @param {() => void} onChange
 * @returns {() => void} Stops watching.
 */
export function watchPage(onCardChange, onChange) {
  let address = location.href;
  const observer = new MutationObserver((records) => {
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
  observer.observe(document.body, { childList: true, characterData: true, subtree: true });
  return () => observer.disconnect();
}

/** Also fires when a choice of variant rewrites the address. @param {() => void} onChange */
export function watchAddress(onChange) {
  if ("navigation" in window) window.navigation.addEventListener("currententrychange", onChange);
  addEventListener("popstate", onChange);
}
