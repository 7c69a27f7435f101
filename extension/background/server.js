// Only the background may call the server: from a content script the request would be Amazon's.

import { serverAccess } from "../engine/build.js";
import { words } from "../shared/words.js";

const API_VERSION = 1;
/** Chrome stops a worker whose fetch has had no answer for 30 seconds. */
const TIMEOUT_MS = { health: 5000, analyze: 25_000 };

/**
 * @param {number} port
 * @param {"health" | "analyze"} path
 * @param {object} [body]
 * @returns {Promise<Reply | Notice>}
 */
export async function callServer(port, path, body) {
  const signal = AbortSignal.timeout(TIMEOUT_MS[path]);
  try {
    const response = await fetch(`http://127.0.0.1:${port}/v1/${path}`, {
      ...(body && {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify(body),
      }),
      cache: "no-store",
      credentials: "omit",
      redirect: "manual",
      signal,
    });
    const json = await response.json().catch(() => null);
    signal.throwIfAborted();
    return { status: response.status, json };
  } catch {
    return { state: signal.aborted ? "failed" : "not_running", port };
  }
}

/** An error in the one shape that DeRev gives. @param {Reply} reply @returns {Notice | null} */
export function serverError({ status, json }) {
  const { code, message, ...more } = json?.error ?? {};
  if (typeof code !== "string" || typeof message !== "string" || Object.keys(more).length > 0) {
    return null;
  }
  return { state: status >= 500 ? "failed" : "refused", detail: message };
}

/** @param {number} port @returns {Promise<ServerStatus>} */
export async function checkHealth(port) {
  if (!(await chrome.permissions.contains(serverAccess()))) return { state: "no_permission" };
  const reply = await callServer(port, "health");
  if ("state" in reply) return reply;
  const { api, version, model } = reply.json ?? {};
  if (reply.status !== 200 || typeof api !== "number" || !version || !model) {
    return serverError(reply) ?? { state: "stranger", port };
  }
  if (api === API_VERSION) return { state: "running", version };
  const versions = { server: String(version), extension: chrome.runtime.getManifest().version };
  const older = api < API_VERSION ? words("server_is_older") : words("extension_is_older");
  return { state: "mismatch", detail: `${words("versions", versions)} ${older}` };
}
