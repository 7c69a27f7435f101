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

const HEALTH_CHECK_EVERY_MS = 2000;
const HEALTH_CHECK_LIMIT_MS = 8000;
const SERVE = `\`${document.body.dataset.serveCommand}\``;

/**
 * @typedef {{label: string, query: Record<string, string>}} Choice
 */

/** The server's own words on why it will not answer. With `choices`, they are a question. */
export class Refusal extends Error {
  /**
   * @param {{code: string, message: string}} error
   * @param {Choice[]} choices
   */
  constructor(error, choices = []) {
    super(error.message);
    this.code = error.code;
    this.choices = choices;
  }
}

/**
 * Send a request and read its answer. It fails with a message that is fit to show.
 * @param {string} path
 * @param {Blob} body
 * @param {AbortSignal} wanted
 */
export async function post(path, body, wanted) {
  const waiting = new AbortController();
  const signal = AbortSignal.any([wanted, waiting.signal]);
  abortIfHung(waiting);
  let response, answer;
  try {
    response = await fetch(path, { method: "POST", body, signal });
    answer = await response.blob();
  } catch (cause) {
    const message = waiting.signal.aborted
      ? `The server has stopped answering. Close it, and start it again with ${SERVE}`
      : `The server did not answer. Start it with ${SERVE} and try again.`;
    throw new Error(message, { cause });
  } finally {
    waiting.abort();
  }
  if (response.headers.get("Server") !== "DeRev") {
    throw new Error(`Another program now has this port. Close it, and start DeRev with ${SERVE}`);
  }
  if (response.ok) return answer;
  const { error, choices } = JSON.parse(await answer.text());
  throw new Refusal(error, choices);
}

/**
 * A large file may take a minute, so a hung server is told by its health and not by the wait.
 * @param {AbortController} waiting
 */
async function abortIfHung(waiting) {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, HEALTH_CHECK_EVERY_MS));
    if (waiting.signal.aborted) return;
    const signal = AbortSignal.timeout(HEALTH_CHECK_LIMIT_MS);
    await fetch("/v1/health", { signal }).catch(() => waiting.abort());
  }
}

/**
 * @param {string} label
 * @param {() => void} action
 */
export function button(label, action) {
  const made = element("button", "plain", label);
  made.addEventListener("click", action);
  return made;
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
