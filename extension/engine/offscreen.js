// Chrome's hidden page. It closes with the engine, which gives all of its memory back.

import { Host } from "./host.js";

// The timer lets the last replies leave first.
const host = new Host(() => setTimeout(() => window.close()));

chrome.runtime.onConnect.addListener((port) => {
  if (port.name !== "engine") return;
  port.onMessage.addListener(async (request) => port.postMessage(await host.ask(request)));
});
