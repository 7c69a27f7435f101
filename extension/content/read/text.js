import { NOT_THE_WRITERS } from "./selectors.js";

/** The server's limit, in code points. */
const MAX_CHARACTERS = 50_000;
const LINE_BREAKING = /^(br|p|div|li|ul|ol|h\d|tr|td|blockquote|hr)$/;

/**
 * The writer's text nodes in order, with null wherever a line breaks.
 * @param {Node} parent
 * @returns {Generator<Text | null>}
 */
export function* textNodes(parent) {
  for (let node = parent.firstChild; node; node = node.nextSibling) {
    if (node instanceof Text) {
      yield node;
    } else if (node instanceof Element) {
      const breaks = LINE_BREAKING.test(node.localName) || node.matches(".a-icon-text-separator");
      if (breaks) yield null;
      if (!node.matches(NOT_THE_WRITERS)) yield* textNodes(node);
      if (breaks) yield null;
    }
  }
}

/** One line of text that the server will accept, however odd the review. @param {Node | null} root */
export function readText(root) {
  if (!root) return "";
  const raw = Array.from(textNodes(root), (node) => node?.data ?? " ").join("");
  const text = raw.replace(/\s+/g, " ").trim().toWellFormed();
  return text.length > MAX_CHARACTERS
    ? [...text.slice(0, 2 * MAX_CHARACTERS)].slice(0, MAX_CHARACTERS).join("")
    : text;
}

/** Mobile pages cut the text short and keep all of it in an attribute. @param {Element | null} body */
export function readWholeText(body) {
  const whole = body?.getAttribute("data-original-html");
  return readText(whole ? new DOMParser().parseFromString(whole, "text/html").body : body);
}
