import { loadSettings } from "../shared/settings.js";
import { rememberReviews, memoryKey, recall } from "./memory.js";
import { checkHealth, requestAnalysis } from "./server.js";
import { showOnToolbar } from "./toolbar.js";

/**
 * Analyses a page's reviews together with those seen earlier of the same product.
 * @param {Product} product
 * @param {ShownReview[]} shownReviews
 * @param {chrome.runtime.MessageSender} sender
 * @returns {Promise<Answer>}
 */
async function analyzePage(product, shownReviews, sender) {
  const [{ port }, earlier] = await Promise.all([
    loadSettings(),
    product.id
      ? rememberReviews(memoryKey(product.id, sender), shownReviews, product.filtered_by_stars)
      : [],
  ]);
  // Reviews picked by their stars skew the total even after the filter is lifted.
  const filtered = product.filtered_by_stars || earlier.some((seen) => seen.filtered);
  const sent = { ...product, filtered_by_stars: filtered };
  const reviews = [...shownReviews, ...earlier].map(({ review }) => review);
  const analysis = await requestAnalysis(port, sent, reviews, shownReviews.length);
  if ("state" in analysis) return { status: analysis, results: [] };
  return {
    status: {
      state: "checked",
      summary: analysis.summary,
      labels: analysis.labels,
      product: sent,
      earlier: analysis.reviews.length - shownReviews.length,
    },
    results: analysis.reviews.slice(0, shownReviews.length),
  };
}

function openWelcomePage() {
  return chrome.tabs.create({ url: chrome.runtime.getURL("pages/welcome.html") });
}

/** @param {Message} message @param {chrome.runtime.MessageSender} sender */
async function answer(message, sender) {
  switch (message.type) {
    case "analyze":
      return analyzePage(message.product, message.shownReviews, sender);
    case "count":
      return (await recall(memoryKey(message.asin, sender))).length;
    case "health":
      return checkHealth((await loadSettings()).port);
    case "toolbar":
      return sender.tab?.id === undefined ? null : showOnToolbar(sender.tab.id, message.status);
    case "help":
      await openWelcomePage();
      return null;
  }
}

// Listeners must be added as the script first runs, or a stopped worker is not woken for them.
chrome.runtime.onMessage.addListener((message, sender, respond) => {
  answer(message, sender).then(respond, (error) => {
    console.error(error);
    respond(null);
  });
  return true; // Keeps `respond` open. Not every Chrome accepts a returned promise.
});

chrome.runtime.onInstalled.addListener(({ reason }) => {
  if (reason === "install") openWelcomePage();
});
