// Runs the Python package away from every page's thread. It makes no judgement of its own.

import { Graphs } from "./graphs.js";
import { RUNTIME, restorePython } from "./python.js";

/** @type {import("./python.js").Files} */
const files = {
  // Python reads files without waiting on the event loop, which only a worker may do.
  read(name) {
    const request = new XMLHttpRequest();
    request.open("GET", new URL(name, RUNTIME), false);
    request.responseType = "arraybuffer";
    request.send();
    return new Uint8Array(request.response);
  },
  async stream(name) {
    return /** @type {ReadableStream} */ ((await fetch(new URL(name, RUNTIME))).body);
  },
};

async function start() {
  const graphs = new Graphs();
  const [python] = await Promise.all([restorePython(graphs, files), graphs.load()]);
  const answers = python.globals.get("answers");
  answers.warm_up();
  return answers;
}

/** @param {unknown} error */
function fail(error) {
  console.error(error);
  postMessage({ state: "engine_failed", detail: String(error) });
}

const started = start();
started.catch(fail);

addEventListener("message", async ({ data: { path, body } }) => {
  try {
    postMessage(JSON.parse((await started).answer(path, body)));
  } catch (error) {
    fail(error);
  }
});
