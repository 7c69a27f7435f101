// Starts Pyodide, which is Python built for WebAssembly. Importing numpy and opening the model take
// seconds, so `derev extension` does both once, in Node.js, and saves Python's memory as a snapshot.
//
// The snapshot holds the addresses of compiled libraries, such as numpy's, but Pyodide does not
// save the libraries. Both sides therefore link them at the same places before Python starts.

import { changedSpans, eraseFreeMemory, streamInto } from "./heap.js";
// @ts-expect-error: only the standalone build has the runtime.
import createModule from "./runtime/pyodide/pyodide.asm.mjs";
// @ts-expect-error: as above.
import { loadPyodide } from "./runtime/pyodide/pyodide.mjs";

/**
 * @import { Graphs } from "./graphs.js"
 * @import { Span } from "./heap.js"
 *
 * @typedef {object} Files Those of the runtime folder, by their names in it.
 * @property {(name: string) => Uint8Array} read
 * @property {(name: string) => Promise<ReadableStream<Uint8Array>>} stream
 *
 * @typedef {{home: string, sizes: Record<string, number>, linked: string[]}} Index Python's files.
 *
 * @typedef {object} Layout What snapshot.json says of snapshot.bin.
 * @property {number[]} header The bytes of Pyodide's own record.
 * @property {number} size The size of Python's memory.
 * @property {Span[]} spans The parts of that memory that the file holds, end to end.
 */

export const RUNTIME = new URL("runtime/", import.meta.url);

/** Libraries' functions start here. Below it, Pyodide adds some of its own in some browsers. */
const FIRST_LIBRARY_SLOT = 2 ** 15;

/**
 * Runs the code in a new Python, and gives the parts of memory that this changed.
 * @param {string} code
 * @param {Graphs} graphs
 * @param {Files} files
 * @returns {Promise<{layout: Layout, parts: Uint8Array[]}>}
 */
export async function snapshotPython(code, graphs, files) {
  let [before, libraries] = [new Uint8Array(), 0];
  const python = await start({ _makeSnapshot: true }, graphs, files, {
    linked(module) {
      before = module.HEAPU8.slice();
      libraries = Object.keys(module.LDSO.loadedLibsByName).length;
    },
  });
  python.runPython(code);
  const late = Object.keys(python._module.LDSO.loadedLibsByName).slice(libraries);
  if (late.length > 0) throw new Error(`${late.join(", ")} must be listed as linked.`);
  eraseFreeMemory(python._module);
  const after = python._module.HEAPU8;
  const header = [...python.makeMemorySnapshot().subarray(0, -after.length)];
  const spans = changedSpans(before, after);
  return {
    layout: { header, size: after.length, spans },
    parts: spans.map(([from, to]) => after.subarray(from, to)),
  };
}

/** @param {Graphs} graphs @param {Files} files */
export function restorePython(graphs, files) {
  /** @type {Layout} */
  const { header, size, spans } = readJson(files, "snapshot.json");
  // Given the whole snapshot, Pyodide would hold it beside the memory that it fills.
  return start({ _loadSnapshot: Uint8Array.from(header) }, graphs, files, {
    async created(module) {
      module.growMemory(size);
      await streamInto(module.HEAPU8, spans, await files.stream("snapshot.bin"));
    },
  });
}

/**
 * @param {object} options
 * @param {Graphs} graphs
 * @param {Files} files
 * @param {{linked?: (module: any) => void, created?: (module: any) => Promise<void>}} hooks
 * @returns {Promise<any>}
 */
function start(options, graphs, files, { linked, created }) {
  /** @type {Index} */
  const index = readJson(files, "index.json");
  const compiling = Promise.all(index.linked.map((name) => compile(files, `python/${name}`)));
  return loadPyodide({
    ...options,
    // The standard library is among the mounted files. Python skips this one, as it is no zip.
    stdLibURL: "runtime/index.json",
    // The settings are in the snapshot too, so none may come from the computer.
    env: {
      LANG: "C.UTF-8",
      PYTHONPATH: index.home,
      PYTHONHASHSEED: "0",
      PYTHONDONTWRITEBYTECODE: "1",
      PYTHONOPTIMIZE: "2", // Leaves out 3 MB of docstrings.
    },
    _sysExecutable: "python",
    jsglobals: { graphs },
    fsInit: (/** @type {any} */ disk) => mount(disk, index, files),
    async createPyodideModule(/** @type {any} */ module) {
      const libraries = await compiling;
      module.onRuntimeInitialized = () => {
        link(module, index, libraries);
        linked?.(module);
      };
      await createModule(module);
      await created?.(module);
      return module;
    },
  });
}

/** @param {Files} files @param {string} name */
function readJson(files, name) {
  return JSON.parse(new TextDecoder().decode(files.read(name)));
}

/** @param {Files} files @param {string} name */
async function compile(files, name) {
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(await files.stream(name), { headers }));
}

/**
 * Shows Python its files, and reads each only while it is open.
 * @param {any} disk
 * @param {Index} index
 * @param {Files} files
 */
function mount(disk, { home, sizes }, files) {
  for (const [name, size] of Object.entries(sizes)) {
    const path = `${home}/${name}`;
    disk.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    const node = disk.create(path, 0o444);
    node.usedBytes = size;
    node.stream_ops = {
      ...node.stream_ops,
      open: () => (node.contents = files.read(`python/${name}`)),
      close: () => (node.contents = new Uint8Array()),
    };
  }
}

/** @param {any} module @param {Index} index @param {WebAssembly.Module[]} libraries */
function link(module, { home, linked }, libraries) {
  module.wasmTable.grow(FIRST_LIBRARY_SLOT - module.wasmTable.length);
  libraries.forEach((library, at) => {
    const path = `${home}/${linked[at]}`;
    module.newDSO(path, undefined, module.loadWebAssemblyModule(library, {}, path, {}));
  });
}
