/** What both halves of the home page need. */

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function find(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`The page has no #${id}`);
  return found;
}

/**
 * Strings become text nodes, so a review is never read as markup.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * Send a request. It fails with a message that is fit to show.
 * @param {string} path
 * @param {Blob} body
 */
export async function post(path, body) {
  const response = await fetch(path, { method: "POST", body }).catch(() => {
    throw new Error("The server did not answer. Start it with `derev serve` and try again.");
  });
  if (!response.ok) throw new Error((await response.json()).error.message);
  return response;
}

/**
 * Show a failure, with `commands` in its message set as code.
 * @param {unknown} error
 */
export function problem(error) {
  const parts = (error instanceof Error ? error.message : String(error)).split("`");
  return element(
    "p",
    "problem",
    ...parts.map((part, i) => (i % 2 ? element("code", "", part) : part)),
  );
}
