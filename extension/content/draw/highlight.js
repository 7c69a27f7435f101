// The browser paints these ranges itself, so the review's own markup is never touched.

import { CARD, findFirst } from "../read/selectors.js";
import { textNodes } from "../read/text.js";

/**
 * The text as `readText` gives it, with the place in the page of each UTF-16 unit.
 * @param {Element} body
 */
function locateText(body) {
  let text = "";
  /** @type {{node: Text | null, offset: number}[]} */
  const places = [];
  let afterSpace = true;
  for (const node of textNodes(body)) {
    const data = node?.data ?? " ";
    for (let offset = 0; offset < data.length; offset += 1) {
      const isSpace = /\s/.test(data[offset]);
      if (!isSpace || !afterSpace) {
        text += isSpace ? " " : data[offset];
        places.push({ node, offset });
      }
      afterSpace = isSpace;
    }
  }
  return { text, places };
}

/** @param {ReturnType<typeof locateText>} shown @param {Phrase} phrase */
function phraseRange({ text, places }, phrase) {
  const words = phrase.text.trim();
  const expected = [...text].slice(0, phrase.start).join("").length;
  // A cut-down mobile text drops its line breaks, which moves the phrase a little.
  const start = text.indexOf(words, text.startsWith(words, expected) ? expected : expected - 20);
  const [first, last] = [places[start], places[start + words.length - 1]];
  if (!first?.node || !last?.node) return null;
  const range = new Range();
  range.setStart(first.node, first.offset);
  range.setEnd(last.node, last.offset + 1);
  return range;
}

/** @type {Record<string, Highlight>} Named in page.css. */
const highlights = {};

/** @param {Reason} reason */
function highlightFor(reason) {
  const name = reason.code === "machine_written" ? "derev-machine" : "derev-phrase";
  highlights[name] ??= new Highlight();
  CSS.highlights.set(name, highlights[name]);
  return highlights[name];
}

/**
 * Marks the reasons' phrases in a card, and gives the function that unmarks them.
 * @param {Element} card
 * @param {Reason[]} reasons
 */
export function highlightPhrases(card, reasons) {
  const shown = locateText(findFirst(CARD.body, card) ?? card);
  const marks = reasons.flatMap((reason) =>
    (reason.phrases ?? []).flatMap((phrase) => {
      const range = phraseRange(shown, phrase);
      return range ? [{ highlight: highlightFor(reason), range }] : [];
    }),
  );
  for (const { highlight, range } of marks) highlight.add(range);
  return () => marks.forEach(({ highlight, range }) => highlight.delete(range));
}
