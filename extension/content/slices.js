/** Work stops for a breath after this long, so that a long page still scrolls smoothly. */
const SLICE_MS = 8;

/**
 * @template Item
 * @param {Iterable<Item>} items
 * @param {(item: Item) => void} work
 */
export async function inSlices(items, work) {
  let started = performance.now();
  for (const item of items) {
    work(item);
    // A hidden tab has nothing to keep smooth, and its timers fire only once a second.
    if (performance.now() - started > SLICE_MS && !document.hidden) {
      await new Promise((resume) => setTimeout(resume));
      started = performance.now();
    }
  }
}
