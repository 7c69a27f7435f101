import { element, gradeTile, noticeAdvice } from "../shared/elements.js";
import { loadSettings, saveSettings } from "../shared/settings.js";
import { coverage, headline, noticeWords } from "../shared/states.js";
import { byId, followServer, POLL_MS, redraw } from "./server-status.js";

/** @returns {Promise<PageStatus | null>} */
async function activeTabStatus() {
  const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
  if (tab?.id === undefined) return null;
  // Nothing answers in a tab that is not Amazon's.
  return chrome.tabs.sendMessage(tab.id, "status").catch(() => null);
}

/** @param {PageStatus | null} status */
function pageStatusLines(status) {
  if (!status) {
    const advice = "Open a product on Amazon. If one is open already, reload it.";
    return [element("p", { class: "muted" }, advice)];
  }
  if (status.state === "checked") {
    const words = element(
      "div",
      {},
      element("p", { class: "state" }, headline(status.summary)),
      element("p", { class: "muted" }, coverage(status)),
    );
    return [element("div", { class: "row" }, gradeTile(status.summary.grade), words)];
  }
  const { title, fault } = noticeWords(status);
  // The section below says what is wrong with the server.
  if (fault === "server") return [element("p", { class: "state" }, "Reviews not checked")];
  return [element("p", { class: "state" }, title), ...noticeAdvice(status)];
}

async function followPage() {
  const { enabled } = await loadSettings();
  /** @type {PageStatus | null} */
  const status = enabled ? await activeTabStatus() : { state: "off" };
  redraw(byId("page"), status, () => pageStatusLines(status));
  setTimeout(followPage, POLL_MS / 3);
}

async function bindSettings() {
  const enabled = /** @type {HTMLInputElement} */ (byId("enabled"));
  const port = /** @type {HTMLInputElement} */ (byId("port"));
  const settings = await loadSettings();
  enabled.checked = settings.enabled;
  port.valueAsNumber = settings.port;
  enabled.addEventListener("change", () => saveSettings({ enabled: enabled.checked }));
  // Not on each keystroke, which would send reviews to ports 8, 87 and 873 on the way to 8731.
  port.addEventListener("change", () => {
    if (port.reportValidity()) saveSettings({ port: port.valueAsNumber });
  });
}

bindSettings();
followPage();
followServer(byId("server"));
