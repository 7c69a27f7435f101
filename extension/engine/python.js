// Starts Pyodide, which is Python built for WebAssembly. Importing numpy and opening the model take
// seconds, so `derev extension` does both once, in Node.js, and saves Python's memory as a snapshot.
//
// The snapshot holds the addresses of compiled libraries, such as numpy's, but Pyodide does not
// save the libraries. Both sides therefore link them at the same places before Python starts.

// @ts-expect-error: only the standalone build has the runtime.
import createModule from "./runtime/pyodide/pyodide.asm.mjs";
// @ts-expect-error: as above.
import { loadPyodide } from "./runtime/pyodide/pyodide.mjs";

/**
 * @import { Graphs } from "./graphs.js"
 * @typedef {(name: string) => Uint8Array} Read Gives a file of the runtime folder.
 * @typedef {{home: string, sizes: Record<string, number>, linked: string[]}} Index Python's files.
 */

export const RUNTIME = new URL("runtime/", import.meta.url);

/** Libraries' functions start here. Below it, Pyodide adds some of its own in some browsers. */
const FIRST_LIBRARY_SLOT = 2 ** 15;

/**
 * Runs the code in a new Python, and gives the snapshot of what it leaves.
 * @param {string} code
 * @param {Graphs} graphs
 * @param {Read} read
 * @returns {Promise<Uint8Array>}
 */
export async function snapshotPython(code, graphs, read) {
  const python = await start({ _makeSnapshot: true }, graphs, read, () => {});
  const libraries = () => Object.keys(python._module.LDSO.loadedLibsByName);
  const linked = libraries().length;
  python.runPython(code);
  const late = libraries().slice(linked);
  if (late.length > 0) throw new Error(`${late.join(", ")} must be listed as linked.`);
  return python.makeMemorySnapshot();
}

/** @param {Promise<ArrayBuffer>} snapshot @param {Graphs} graphs @param {Read} read */
export async function restorePython(snapshot, graphs, read) {
  const buffer = await snapshot;
  const python = await start({ _loadSnapshot: buffer }, graphs, read, (module) =>
    module.growMemory(buffer.byteLength),
  );
  // Pyodide keeps its options, and would keep this second copy of its memory with them.
  buffer.transfer(0);
  return python;
}

/**
 * @param {object} options
 * @param {Graphs} graphs
 * @param {Read} read
 * @param {(module: any) => void} afterLinking
 * @returns {Promise<any>}
 */
function start(options, graphs, read, afterLinking) {
  /** @type {Index} */
  const index = JSON.parse(new TextDecoder().decode(read("index.json")));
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
    },
    _sysExecutable: "python",
    jsglobals: { graphs },
    fsInit: (/** @type {any} */ files) => mount(files, index, read),
    createPyodideModule: (/** @type {any} */ module) => {
      module.onRuntimeInitialized = () => {
        link(module, index);
        afterLinking(module);
      };
      return createModule(module);
    },
  });
}

/** Shows Python its files, and reads each only while it is open. @param {any} files @param {Index} index @param {Read} read */
function mount(files, { home, sizes }, read) {
  for (const [name, size] of Object.entries(sizes)) {
    const path = `${home}/${name}`;
    files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    const node = files.create(path, 0o444);
    node.usedBytes = size;
    node.stream_ops = {
      ...node.stream_ops,
      open: () => (node.contents = read(`python/${name}`)),
      close: () => (node.contents = new Uint8Array()),
    };
  }
}

/** @param {any} module @param {Index} index */
function link(module, { home, linked }) {
  module.wasmTable.grow(FIRST_LIBRARY_SLOT - module.wasmTable.length);
  for (const name of linked) module.loadDynamicLibrary(`${home}/${name}`, { nodelete: true }, {});
}
