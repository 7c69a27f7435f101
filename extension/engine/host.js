/**
 * @typedef {{path: "analyze" | "health", body: string}} EngineRequest
 * @typedef {{status: number, json: any} | {state: "engine_failed", detail: string}} EngineReply
 */

/** Long enough to read one product and open the next. */
const IDLE_MS = 5 * 60_000;
/** Several times what the largest request takes on a slow computer. */
const TIMEOUT_MS = 120_000;

/** Owns the engine's worker from its start until it is idle, hangs or fails. */
export class Host {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** The worker answers in the order asked. @type {((reply: EngineReply) => void)[]} */
  #waiting = [];
  #timer = 0;
  #onStop;

  /** @param {() => void} onStop After this call the host answers no more. */
  constructor(onStop) {
    this.#onStop = onStop;
    this.#worker.addEventListener("message", ({ data }) => {
      if ("state" in data) return this.#stop(data.detail);
      this.#waiting.shift()?.(data);
      this.#restartTimer();
    });
    this.#worker.addEventListener("error", ({ message }) =>
      this.#stop(message ?? "The engine's files are missing."),
    );
  }

  /** @param {EngineRequest} request @returns {Promise<EngineReply>} */
  ask(request) {
    return new Promise((resolve) => {
      // Further requests must not put off the timeout of one that hangs.
      if (this.#waiting.push(resolve) === 1) this.#restartTimer();
      this.#worker.postMessage(request);
    });
  }

  #restartTimer() {
    clearTimeout(this.#timer);
    const wait = this.#waiting.length > 0 ? TIMEOUT_MS : IDLE_MS;
    this.#timer = setTimeout(() => this.#stop("The engine did not answer in time."), wait);
  }

  /** @param {string} detail What those still waiting are told. */
  #stop(detail) {
    clearTimeout(this.#timer);
    this.#worker.terminate();
    for (const resolve of this.#waiting.splice(0)) resolve({ state: "engine_failed", detail });
    this.#onStop();
  }
}
