// Only the background may call the server: from a content script the request would be Amazon's.

const API_VERSION = 1;
export const MAX_REVIEWS = 5000;
/** The server takes 16 MB, and a UTF-16 unit is at most three bytes of UTF-8. */
const MAX_JSON_LENGTH = 5_000_000;
/** Chrome stops a worker whose fetch has had no answer for 30 seconds. */
const TIMEOUT_MS = 25_000;

/** @typedef {{status: number, json: any}} Reply */

/**
 * @param {number} port
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<Reply | Notice>}
 */
async function callServer(port, path, body) {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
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
    if (signal.aborted) return { state: "failed" };
    // A host permission that the user withdrew fails just as a closed port does.
    const allowed = await chrome.permissions.contains({ origins: ["http://127.0.0.1/*"] });
    return { state: allowed ? "not_running" : "no_permission", port };
  }
}

/** Why a reply is not the one hoped for. @param {Reply | Notice} reply @returns {Notice} */
function diagnose(reply) {
  if ("state" in reply) return reply;
  const detail = reply.json?.error?.message;
  if (typeof detail === "string") {
    return { state: reply.status >= 500 ? "failed" : "refused", detail };
  }
  if (reply.status >= 500) return { state: "failed" };
  return { state: [400, 403, 413].includes(reply.status) ? "refused" : "stranger" };
}

/** @param {number} port @returns {Promise<ServerStatus>} */
export async function checkHealth(port) {
  const reply = await callServer(port, "health");
  if ("state" in reply || reply.status !== 200 || !reply.json?.model) return diagnose(reply);
  const { api = API_VERSION, version } = reply.json;
  if (api === API_VERSION) return { state: "running", version };
  const older = api < API_VERSION ? "server" : "extension";
  const ours = chrome.runtime.getManifest().version;
  return {
    state: "mismatch",
    detail: `The server is version ${version} and the extension ${ours}. The ${older} is the older.`,
  };
}

/** As many of the first reviews as one request can hold. @param {Review[]} reviews */
function firstBatch(reviews) {
  let length = 0;
  return reviews
    .slice(0, MAX_REVIEWS)
    .filter((review) => (length += JSON.stringify(review).length) <= MAX_JSON_LENGTH);
}

/**
 * Results for at least the first `needed` reviews, and the summary of as many as fit one request.
 * @param {number} port
 * @param {Product} product
 * @param {Review[]} reviews
 * @param {number} needed
 * @returns {Promise<Analysis | Notice>}
 */
export async function requestAnalysis(port, product, reviews, needed) {
  const batch = firstBatch(reviews);
  // The server may have been replaced since the last page, so its version is asked every time.
  const [reply, health] = await Promise.all([
    callServer(port, "analyze", { product, reviews: batch }),
    checkHealth(port),
  ]);
  if (health.state === "mismatch") return health;
  if ("state" in reply || reply.json?.reviews?.length !== batch.length || !reply.json.summary) {
    return diagnose(reply);
  }
  /** @type {Analysis} */
  const analysis = reply.json;
  if (!analysis.labels) return { state: "mismatch", detail: "The server is the older." };
  if (batch.length >= needed) return analysis;
  const left = reviews.slice(batch.length, needed);
  const rest = await requestAnalysis(port, product, left, left.length);
  return "state" in rest ? rest : { ...analysis, reviews: analysis.reviews.concat(rest.reviews) };
}
