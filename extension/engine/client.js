// The background's way to the engine, which is the Python package running inside the extension.

import { Host } from "./host.js";

/** @import { EngineReply, EngineRequest } from "./host.js" */

/** Firefox unloads a background page, and its worker, after 30 seconds with no call to an API. */
const KEEP_AWAKE_MS = 10_000;

/** Chrome has it, and Firefox has a background page instead. */
const { offscreen } = chrome;
/** @type {Host | undefined} */
let host;

/** Starts the engine unless it is running, and puts off its stop. */
export async function startEngine() {
  await callEngine("health");
}

/**
 * Answers as the server would at `/v1/<path>`.
 * @param {EngineRequest["path"]} path
 * @param {object} [body]
 * @returns {Promise<EngineReply>}
 */
export async function callEngine(path, body) {
  const request = { path, body: JSON.stringify(body ?? null) };
  if (!offscreen) return askInThisPage(request);
  // The second try is for a page that closed, being idle, just as it was asked.
  return askOffscreen(request)
    .catch(() => askOffscreen(request))
    .catch((error) => ({ state: "engine_failed", detail: error.message }));
}

/** @param {EngineRequest} request */
function askInThisPage(request) {
  if (!host) {
    const awake = setInterval(() => chrome.runtime.getPlatformInfo(), KEEP_AWAKE_MS);
    host = new Host(() => {
      clearInterval(awake);
      host = undefined;
    });
  }
  return host.ask(request);
}

/**
 * Chrome's service worker cannot start a worker, so a hidden page does.
 * @param {EngineRequest} request
 * @returns {Promise<EngineReply>}
 */
async function askOffscreen(request) {
  await navigator.locks.request("engine", async () => {
    const open = await chrome.runtime.getContexts({ contextTypes: ["OFFSCREEN_DOCUMENT"] });
    if (open.length > 0) return;
    await offscreen.createDocument({
      url: "engine/offscreen.html",
      reasons: ["WORKERS"],
      justification: "Runs the model that checks reviews in a worker.",
    });
  });
  const port = chrome.runtime.connect({ name: "engine" });
  return new Promise((resolve, reject) => {
    port.onMessage.addListener((reply) => {
      port.disconnect();
      resolve(reply);
    });
    port.onDisconnect.addListener(() =>
      reject(new Error(chrome.runtime.lastError?.message ?? "The engine's page closed.")),
    );
    port.postMessage(request);
  });
}
