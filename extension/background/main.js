import { loadSettings, saveSettings } from "../shared/settings.js";
import { locale } from "../shared/words.js";
import { checkerStatus, requestAnalysis, warmUp } from "./checker.js";
import { productReviews, remember } from "./memory.js";
import { showAccessOnToolbar, showOnToolbar } from "./toolbar.js";

/** A pause in typing this long is taken for the end of the port's number. */
const TYPING_MS = 800;
let typing = 0;

/** Changes when another page adds a review, or shows one unfiltered. @param {Review[]} reviews */
function tally(reviews) {
  return `${reviews.length} ${reviews.filter(({ filtered }) => filtered).length}`;
}

/**
 * Analyses a page's reviews together with those seen earlier of the same product.
 * @param {Product} listed
 * @param {Visit} visit
 * @param {chrome.runtime.MessageSender} sender
 * @returns {Promise<Answer>}
 */
async function analyzePage(listed, visit, sender) {
  const [settings, reviews] = await Promise.all([loadSettings(), productReviews(visit, sender)]);
  const unfiltered = reviews.some(({ filtered }) => !filtered);
  const product = { ...listed, filtered_by_stars: listed.filtered_by_stars && !unfiltered };
  // Not awaited: the next page to ask waits for its lock instead.
  remember(visit, sender);
  const analysis = await requestAnalysis(settings, product, reviews, visit.shown);
  if ("state" in analysis) return { status: analysis };
  return {
    status: {
      state: "checked",
      summary: analysis.summary,
      labels: analysis.labels,
      product,
      earlier: analysis.reviews.length - visit.shown,
      isPrivate: Boolean(sender.tab?.incognito),
    },
    results: analysis.reviews.slice(0, visit.shown),
    tally: tally(reviews),
  };
}

/**
 * The popup may close at any key, so the wait for the last digit is kept here.
 * @param {number | null} port Null while what is typed is no port.
 * @param {boolean} finished
 */
function savePort(port, finished) {
  clearTimeout(typing);
  if (port) typing = setTimeout(() => saveSettings({ port }), finished ? 0 : TYPING_MS);
}

async function openWelcomePage() {
  await chrome.tabs.create({ url: chrome.runtime.getURL("pages/welcome.html") });
}

/** @param {Message} message @param {chrome.runtime.MessageSender} sender */
async function answer(message, sender) {
  switch (message.type) {
    case "warm_up":
      return warmUp(await loadSettings());
    case "analyze":
      return analyzePage(message.product, message.visit, sender);
    case "tally":
      return tally(await productReviews(message.visit, sender));
    case "health":
      return checkerStatus(await loadSettings());
    case "toolbar":
      return sender.tab?.id === undefined ? null : showOnToolbar(sender.tab.id, message.status);
    case "port":
      return savePort(message.port, message.finished);
    case "help":
      return openWelcomePage();
  }
}

// Chrome loads the catalogue once for this worker and the extension's pages. If the first to ask
// is a page that is just closing, it stays empty for all of them.
locale();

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
  showAccessOnToolbar();
});
chrome.runtime.onStartup.addListener(showAccessOnToolbar);
chrome.permissions.onAdded.addListener(showAccessOnToolbar);
chrome.permissions.onRemoved.addListener(showAccessOnToolbar);
