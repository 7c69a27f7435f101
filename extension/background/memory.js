// The reviews seen on each page. Chrome stops an idle worker, so they live in session storage,
// which is held in memory, hidden from pages and emptied when the browser closes. Each page
// rewrites its own lists, so it can take back what it first put down to the wrong product.

import { reviewIdentity } from "../shared/reviews.js";

/** @typedef {{used: number, reviews: Review[]}} StoredList */

/**
 * How the keys of this store and this Firefox container begin.
 * @param {chrome.runtime.MessageSender} sender
 */
function scopeOf({ origin, tab }) {
  return `${origin} ${tab && "cookieStoreId" in tab ? tab.cookieStoreId : ""} `;
}

/** @param {Visit} visit @param {chrome.runtime.MessageSender} sender */
function pagePrefix(visit, sender) {
  return `${scopeOf(sender)}${visit.id} `;
}

/** @param {Visit} visit @param {chrome.runtime.MessageSender} sender */
export async function remember(visit, sender) {
  if (sender.tab?.incognito) return;
  const prefix = pagePrefix(visit, sender);
  // A key ends in the list's ASINs, so that a product's lists are found without reading any.
  const lists = Object.fromEntries(
    visit.lists.map(({ asins, reviews }, index) => [
      `${prefix}${index} ${asins.join()}`,
      { used: Date.now(), reviews },
    ]),
  );
  await navigator.locks.request("memory", async () => {
    const keys = await chrome.storage.session.getKeys();
    await chrome.storage.session.remove(
      keys.filter((key) => key.startsWith(prefix) && !(key in lists)),
    );
    await store(lists);
  });
}

/** When the 10 MB are full, the older half makes room. @param {Record<string, StoredList>} lists */
async function store(lists) {
  try {
    await chrome.storage.session.set(lists);
  } catch {
    /** @type {Record<string, StoredList>} */
    const all = await chrome.storage.session.get(null);
    const others = Object.keys(all).filter((other) => !(other in lists));
    if (others.length === 0) return;
    others.sort((a, b) => all[a].used - all[b].used);
    await chrome.storage.session.remove(others.slice(0, Math.ceil(others.length / 2)));
    await store(lists);
  }
}

/**
 * The reviews on show, then those seen earlier of the same product or a variant, once each.
 * @param {Visit} visit
 * @param {chrome.runtime.MessageSender} sender
 */
export async function productReviews(visit, sender) {
  const [current, ...earlier] = visit.lists;
  const shown = current.reviews.slice(0, visit.shown);
  if (sender.tab?.incognito) return shown;
  const [scope, own] = [scopeOf(sender), pagePrefix(visit, sender)];
  const seen = await navigator.locks.request("memory", async () => {
    const stored = (await chrome.storage.session.getKeys())
      .filter((key) => key.startsWith(scope) && !key.startsWith(own))
      .map((key) => ({ key, asins: key.slice(key.lastIndexOf(" ") + 1).match(/\w+/g) ?? [] }));
    const related = relatedLists(current.asins, [...earlier, ...stored]);
    /** @type {Record<string, StoredList>} */
    const found = await chrome.storage.session.get(
      stored.filter((list) => related.has(list)).map(({ key }) => key),
    );
    return [current, ...earlier.filter((list) => related.has(list)), ...Object.values(found)];
  });
  /** @type {Map<string, Review>} */
  const distinct = new Map();
  for (const review of seen.flatMap(({ reviews }) => reviews)) {
    const first = distinct.get(reviewIdentity(review));
    // Amazon chose a review if it was ever seen without a filter.
    if (!first || (first.filtered && !review.filtered)) {
      distinct.set(reviewIdentity(review), { ...(first ?? review), filtered: review.filtered });
    }
  }
  return [...distinct.values()];
}

/**
 * The lists that share an ASIN with these, or with a list that does.
 * @param {string[]} asins
 * @param {{asins: string[]}[]} lists
 */
function relatedLists(asins, lists) {
  const variants = new Set(asins);
  const related = new Set();
  for (const asin of variants) {
    for (const list of lists.filter((list) => list.asins.includes(asin))) {
      related.add(list);
      for (const variant of list.asins) variants.add(variant);
    }
  }
  return related;
}
