import { element, fill, icon, noticeAdvice } from "../shared/elements.js";
import { noticeWords } from "../shared/states.js";

export const POLL_MS = 1500;

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** Leaves the place alone while nothing changes, so that focus stays. @param {HTMLElement} place @param {unknown} state @param {() => Child[]} draw */
export function redraw(place, state, draw) {
  const wanted = JSON.stringify(state);
  if (place.dataset.drawn !== wanted) fill(place, ...draw());
  place.dataset.drawn = wanted;
}

/** @param {ServerStatus} status */
function serverStatusLines(status) {
  if (status.state === "running") {
    const words = `The server is running, version ${status.version}`;
    return [element("p", { class: "state" }, icon("no_signs"), words)];
  }
  const allow = element("button", { type: "button", class: "button" }, "Allow access");
  allow.addEventListener("click", () =>
    chrome.permissions.request({ origins: chrome.runtime.getManifest().host_permissions }),
  );
  return [
    element("p", { class: "state" }, icon("doubtful"), noticeWords(status).title),
    ...noticeAdvice(status),
    status.state === "no_permission" && allow,
  ];
}

/** Shows the server's state for as long as the page is open. @param {HTMLElement} place */
export async function followServer(place) {
  if (!document.hidden || !place.dataset.drawn) {
    /** @type {ServerStatus} */
    const status = await chrome.runtime.sendMessage({ type: "health" });
    redraw(place, status, () => serverStatusLines(status));
  }
  setTimeout(() => followServer(place), POLL_MS);
}
