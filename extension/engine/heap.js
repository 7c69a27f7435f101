// Saves and restores only the parts of Python's memory that hold something. A page of memory that
// is never written costs the shopper nothing.

/** @typedef {[from: number, to: number]} Span */

const PAGE = 4096;
const CHUNK = 2 ** 20;

/** Sets to zero the larger stretches that Python has used and given back. @param {any} module */
export function eraseFreeMemory(module) {
  const end = module._sbrk(0);
  const taken = [];
  for (const size of [64 * PAGE, 8 * PAGE, 2 * PAGE]) {
    let at;
    do {
      taken.push((at = module._malloc(size)));
      module.HEAPU8.fill(0, at, at + size);
    } while (at < end);
  }
  for (const at of taken) module._free(at);
}

/** @param {Uint8Array} before May be shorter, and counts as zero beyond. @param {Uint8Array} after */
export function changedSpans(before, after) {
  /** @type {Span[]} */
  const spans = [];
  for (let from = 0; from < after.length; from += PAGE) {
    const page = after.subarray(from, from + PAGE);
    if (page.every((byte, at) => byte === (before[from + at] ?? 0))) continue;
    const last = spans.at(-1);
    if (last?.[1] === from) last[1] += PAGE;
    else spans.push([from, from + PAGE]);
  }
  return spans;
}

/** @param {Uint8Array} heap @param {Span[]} spans @param {ReadableStream<Uint8Array>} stream */
export async function streamInto(heap, spans, stream) {
  // One buffer is filled again and again, since new ones would wait long for the garbage collector.
  const reader = stream.getReader({ mode: "byob" });
  let unread = new Uint8Array(CHUNK).subarray(0, 0);
  for (const [from, to] of spans) {
    for (let at = from; at < to;) {
      if (unread.length === 0) {
        const { value, done } = await reader.read(new Uint8Array(unread.buffer));
        if (done) throw new Error("The snapshot is cut short.");
        unread = value;
      }
      const part = unread.subarray(0, to - at);
      heap.set(part, at);
      at += part.length;
      unread = unread.subarray(part.length);
    }
  }
}
