import { isStandalone, serverAccess } from "../engine/build.js";
import { element, gradeTile, headlineParagraph, noticeLines } from "../shared/elements.js";
import { loadSettings, saveSettings, usesEngine } from "../shared/settings.js";
import { coverage, FAULTS, noticeTitle } from "../shared/states.js";
import { words } from "../shared/words.js";
import { followChecker } from "./checker-status.js";
import { byId, fillWords, redraw } from "./page.js";
import { followStoreAccess } from "./store-access.js";

const POLL_MS = 500;

/** @param {string} id */
function input(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/** @returns {Promise<PageStatus | null>} */
async function activeTabStatus() {
  const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
  if (tab?.id === undefined) return null;
  // Nothing answers in a tab that is not Amazon's.
  return chrome.tabs.sendMessage(tab.id, "status").catch(() => null);
}

/** @param {PageStatus | null} status */
function pageStatusLines(status) {
  if (!status) return [element("p", { class: "muted" }, words("open_a_product"))];
  if (status.state === "checked") {
    const result = element(
      "div",
      {},
      headlineParagraph(status.summary),
      element("p", { class: "muted" }, coverage(status)),
    );
    return [element("div", { class: "row" }, gradeTile(status.summary.grade), result)];
  }
  // The section below says what is wrong with the server.
  if (FAULTS[status.state] === "server")
    return [element("p", { class: "state" }, words("not_checked"))];
  return [element("p", { class: "state" }, noticeTitle(status)), ...noticeLines(status)];
}

async function followPage() {
  const { enabled } = await loadSettings();
  /** @type {PageStatus | null} */
  const status = enabled ? await activeTabStatus() : { state: "off" };
  redraw(byId("page"), status, () => pageStatusLines(status));
  setTimeout(followPage, POLL_MS);
}

async function showChoices() {
  const settings = await loadSettings();
  input("enabled").checked = settings.enabled;
  input("own-server").checked = settings.ownServer;
  byId("own-server-row").hidden = !isStandalone();
  byId("port-row").hidden = usesEngine(settings);
  return settings;
}

/** @param {boolean} ownServer */
async function chooseChecker(ownServer) {
  // Not awaited: the request must be made within the click, and its prompt may close the popup.
  saveSettings({ ownServer });
  if (!ownServer) await chrome.permissions.remove(serverAccess());
  else if (!(await chrome.permissions.request(serverAccess()))) saveSettings({ ownServer: false });
}

/** @param {boolean} finished */
function sendPort(finished) {
  const field = input("port");
  const valid = finished ? field.reportValidity() : field.checkValidity();
  chrome.runtime.sendMessage({ type: "port", port: valid ? field.valueAsNumber : null, finished });
}

fillWords();
input("port").valueAsNumber = (await showChoices()).port;
chrome.storage.local.onChanged.addListener(showChoices);
byId("enabled").addEventListener("change", () =>
  saveSettings({ enabled: input("enabled").checked }),
);
byId("own-server").addEventListener("change", () => chooseChecker(input("own-server").checked));
byId("port").addEventListener("input", () => sendPort(false));
byId("port").addEventListener("change", () => sendPort(true));
followPage();
followStoreAccess(byId("access"));
followChecker(byId("server"));
