import { element } from "../../shared/elements.js";
import { locale } from "../../shared/words.js";
import { BASE_STYLE } from "./styles.js";

export const HOST_TAG = "derev-view";

/**
 * A shadow host, which keeps Amazon's styles and ours apart and our words out of the page's text.
 * @param {string} style
 */
export function createHost(style) {
  const host = document.createElement(HOST_TAG);
  const frame = element("div", { class: "frame", lang: locale() });
  // Firefox does not let a content script set `adoptedStyleSheets`.
  host.attachShadow({ mode: "open" }).append(element("style", {}, BASE_STYLE + style), frame);
  // On mobile pages a tap anywhere on a card opens the review.
  host.addEventListener("click", (event) => event.stopPropagation());
  return { host, frame };
}

export function removeHosts() {
  for (const host of document.querySelectorAll(HOST_TAG)) host.remove();
}

/**
 * Amazon sometimes copies markup, and a copy of a host is an empty shell.
 * @param {ParentNode} root
 * @param {string} attribute
 * @param {Element} ours
 */
export function removeCopies(root, attribute, ours) {
  for (const host of root.querySelectorAll(`${HOST_TAG}[${attribute}]`)) {
    if (host !== ours) host.remove();
  }
}

/** @param {Reason[]} reasons @param {(reason: Reason) => Child} [extra] */
export function reasonList(reasons, extra) {
  const items = reasons.map((reason) => element("li", {}, reason.message, extra?.(reason)));
  return items.length > 0 && element("ul", { class: "reasons" }, ...items);
}
