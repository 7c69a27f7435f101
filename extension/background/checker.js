// Asks whichever checks the reviews: the engine inside the extension, or the shopper's server.

import { callEngine, startEngine } from "../engine/client.js";
import { usesEngine } from "../shared/settings.js";
import { locale, words } from "../shared/words.js";
import { callServer, checkHealth, serverError } from "./server.js";

const MAX_REVIEWS = 5000;
/** The server takes 16 MB, and a UTF-16 unit is at most three bytes of UTF-8. */
const MAX_JSON_LENGTH = 5_000_000;

/** @param {Settings} settings */
export function warmUp(settings) {
  if (settings.enabled && usesEngine(settings)) startEngine();
}

/** The engine is not asked, which would keep it in memory. @param {Settings} settings */
export async function checkerStatus(settings) {
  return usesEngine(settings)
    ? /** @type {const} */ ({ state: "built_in" })
    : checkHealth(settings.port);
}

/** @param {object} request @returns {Promise<Analysis | Notice>} */
async function askEngine(request) {
  const reply = await callEngine("analyze", request);
  if ("state" in reply) return reply;
  if (reply.status === 200) return reply.json;
  return { state: "engine_failed", detail: reply.json.error.message };
}

/**
 * @param {number} port
 * @param {{reviews: Review[]}} request
 * @returns {Promise<Analysis | Notice>}
 */
async function askServer(port, request) {
  // Another program may have taken the port since the last page, and must not get the reviews.
  const health = await checkHealth(port);
  if (health.state !== "running") return health;
  const reply = await callServer(port, "analyze", request);
  if ("state" in reply) return reply;
  if (reply.json?.reviews?.length !== request.reviews.length || !reply.json.summary) {
    return serverError(reply) ?? { state: "failed" };
  }
  return reply.json.labels ? reply.json : { state: "mismatch", detail: words("server_is_older") };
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
 * @param {Settings} settings
 * @param {Product} product
 * @param {Review[]} reviews
 * @param {number} needed
 * @returns {Promise<Analysis | Notice>}
 */
export async function requestAnalysis(settings, product, reviews, needed) {
  const request = { locale: locale(), product, reviews: firstBatch(reviews) };
  const analysis = await (usesEngine(settings)
    ? askEngine(request)
    : askServer(settings.port, request));
  if ("state" in analysis || request.reviews.length >= needed) return analysis;
  const left = reviews.slice(request.reviews.length, needed);
  const rest = await requestAnalysis(settings, product, left, left.length);
  return "state" in rest ? rest : { ...analysis, reviews: analysis.reviews.concat(rest.reviews) };
}
