import { derevCommand, serverAccess } from "../engine/build.js";
import { element, icon, noticeLines } from "../shared/elements.js";
import { DEFAULT_SETTINGS } from "../shared/settings.js";
import { noticeTitle } from "../shared/states.js";
import { words } from "../shared/words.js";
import { allowButton, commandBox, redraw } from "./page.js";

const POLL_MS = 1500;
const derev = await derevCommand();

/** A command as it must be typed on this computer. @param {string} action @param {number} [port] */
export function command(action, port = DEFAULT_SETTINGS.port) {
  return `${derev} ${action}${port === DEFAULT_SETTINGS.port ? "" : ` --port ${port}`}`;
}

/** @param {ServerStatus | {state: "built_in"}} status */
function statusLines(status) {
  if (status.state === "built_in" || status.state === "running") {
    const line = status.state === "running" ? words("running", status) : words("built_in");
    return [element("p", { class: "state" }, icon("no_signs"), line)];
  }
  const stopped = status.state === "not_running";
  return [
    element("p", { class: "state" }, icon("doubtful"), noticeTitle(status)),
    ...noticeLines(status),
    stopped && element("p", {}, words("run_this")),
    stopped && commandBox(command("serve", status.port)),
    status.state === "no_permission" && allowButton(serverAccess()),
  ];
}

/** Shows what checks the reviews, for as long as the page is open. @param {HTMLElement} place */
export function followChecker(place) {
  let [timer, turn] = [0, 0];
  async function update() {
    clearTimeout(timer);
    const ours = ++turn;
    if (!document.hidden || !place.dataset.drawn) {
      const status = await chrome.runtime.sendMessage({ type: "health" });
      if (ours !== turn) return;
      redraw(place, status, () => statusLines(status));
    }
    timer = setTimeout(update, POLL_MS);
  }
  chrome.storage.local.onChanged.addListener(update);
  update();
}
