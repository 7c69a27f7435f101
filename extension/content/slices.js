/** Work stops for a breath after this long, so that the page still answers the shopper. */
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
    if (performance.now() - started > SLICE_MS) {
      // A timer would let the browser lay out a long list again after every slice.
      await window.scheduler.yield();
      started = performance.now();
    }
  }
}

/** Resolves once the browser has laid out what was changed. A hidden tab lays out nothing. */
export async function afterLayout() {
  if (!document.hidden)
    await new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)));
}
