// What the popup and the set-up page share.

import { element, fill } from "../shared/elements.js";
import { locale, words } from "../shared/words.js";

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** Puts into each element the message that its `data-words` names. */
export function fillWords() {
  document.documentElement.lang = locale();
  for (const place of document.querySelectorAll("[data-words]")) {
    place.textContent = words(place.getAttribute("data-words") ?? "");
  }
}

/**
 * Leaves the place alone while nothing changes, so that focus stays.
 * @param {HTMLElement} place
 * @param {unknown} state
 * @param {() => Child[]} draw
 */
export function redraw(place, state, draw) {
  const wanted = JSON.stringify(state);
  if (place.dataset.drawn !== wanted) fill(place, ...draw());
  place.dataset.drawn = wanted;
}

/** A button that asks the browser for a permission. @param {chrome.permissions.Permissions} access */
export function allowButton(access) {
  const allow = element("button", { type: "button", class: "button" }, words("allow_access"));
  allow.addEventListener("click", () => chrome.permissions.request(access));
  return allow;
}

/** A command with a button that copies it. @param {string} command */
export function commandBox(command) {
  const copy = element("button", { type: "button", class: "button" }, words("copy"));
  copy.addEventListener("click", async () => {
    await navigator.clipboard.writeText(command);
    copy.textContent = words("copied");
  });
  return element("div", { class: "command" }, element("code", {}, command), copy);
}
