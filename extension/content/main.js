import { loadSettings } from "../shared/settings.js";
import { numberConventions } from "../shared/words.js";
import { PageCheck } from "./check.js";
import { removeHosts } from "./draw/host.js";
import { tellBackground } from "./messages.js";
import { isProductAddress } from "./read/address.js";
import { monthNames, pageLanguage } from "./read/dates.js";
import { watchAddress } from "./watch.js";

/** @param {string} name */
function documentEvent(name) {
  return new Promise((fired) => document.addEventListener(name, fired, { once: true }));
}

async function start() {
  // Chrome may load a page before it is opened, under the tab of the page still on show.
  if ("prerendering" in document && document.prerendering)
    await documentEvent("prerenderingchange");
  // The slow first steps are taken while the page is still loading.
  tellBackground({ type: "warm_up" });
  if (isProductAddress()) {
    monthNames(pageLanguage());
    numberConventions();
  }
  const parsed = document.readyState === "loading" && documentEvent("DOMContentLoaded");
  // Firefox starts this script anew in an open page when the extension is enabled or updated.
  if (!parsed) removeHosts();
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
