// ONNX Runtime for derev_model/graph.py. Python cannot wait for a promise, and onnxruntime-web's
// classes return nothing else, so this calls the WebAssembly functions beneath them. They are
// declared in that package's lib/wasm/wasm-types.ts.

// @ts-expect-error: only the standalone build has the runtime.
import createRuntime from "./runtime/onnxruntime/ort-wasm-simd-threaded.mjs";

/**
 * @typedef {[type: number, shape: number[], bytes: Uint8Array]} Tensor `type` is ONNX's number.
 * @typedef {{session: number, names: number[], inputs: number, ends: [string, number][]}} Graph
 */

const [LOG_ERRORS, OPTIMISE_ALL, ON_CPU] = [3, 99, 1];
/** The bytes of one element of each of ONNX's numbered types. */
const ELEMENT_BYTES = [0, 4, 1, 1, 2, 2, 4, 8, 0, 1, 2, 8, 4, 8];

export class Graphs {
  /** @type {any} */
  ort;
  /** @type {Map<number, Graph>} */
  opened = new Map();

  async load() {
    this.ort = await createRuntime({ numThreads: 1 });
    this.check(this.ort._OrtInit(1, LOG_ERRORS) === 0);
  }

  /** @param {number} key */
  has(key) {
    return this.opened.has(key);
  }

  /**
   * @param {number} key
   * @param {Uint8Array} bytes
   * @returns {[string, number][][]} The name and type of each input, and of each output.
   */
  open(key, bytes) {
    const { ort } = this;
    const options = ort._OrtCreateSessionOptions(OPTIMISE_ALL, 0, 0, 0, 0, 0, 0, LOG_ERRORS, 0, 0);
    const copy = this.copyIn(bytes);
    const session = ort._OrtCreateSession(copy, bytes.length, options);
    ort._free(copy);
    ort._OrtReleaseSessionOptions(options);
    this.check(session);
    const [inputs, outputs] = this.results(2, (at) =>
      ort._OrtGetInputOutputCount(session, at, at + 4),
    );
    /** @type {Graph} */
    const graph = { session, inputs, names: [], ends: [] };
    for (let index = 0; index < inputs + outputs; index++) {
      const [name, metadata] = this.results(2, (at) =>
        ort._OrtGetInputOutputMetadata(session, index, at, at + 4),
      );
      graph.names.push(name);
      graph.ends.push([ort.UTF8ToString(name), this.words(metadata, 1)[0]]);
      ort._OrtFree(metadata);
    }
    this.opened.set(key, graph);
    return [graph.ends.slice(0, inputs), graph.ends.slice(inputs)];
  }

  /** @param {number} key @param {Tensor[]} inputs In the graph's order. @returns {Tensor[]} */
  run(key, inputs) {
    const { ort } = this;
    const { session, names } = /** @type {Graph} */ (this.opened.get(key));
    /** @type {number[][]} */
    const [copies, tensors] = [[], []];
    /** @param {Uint8Array | number[]} data */
    const keep = (data) => copies[copies.push(this.copyIn(data)) - 1];
    try {
      for (const [type, shape, bytes] of inputs) {
        const data = keep(bytes);
        const made = ort._OrtCreateTensor(
          type,
          data,
          bytes.length,
          keep(shape),
          shape.length,
          ON_CPU,
        );
        tensors.push(this.check(made));
      }
      const [given, named] = [keep(tensors), keep(names)];
      const count = names.length - inputs.length;
      const outputs = this.results(count, (at) =>
        ort._OrtRun(session, named, given, inputs.length, named + 4 * inputs.length, count, at, 0),
      );
      tensors.push(...outputs);
      return outputs.map((tensor) => this.copyOut(tensor));
    } finally {
      for (const tensor of tensors) ort._OrtReleaseTensor(tensor);
      for (const copy of copies) ort._free(copy);
    }
  }

  /** Puts bytes, or 32-bit numbers, in the runtime's memory. @param {Uint8Array | number[]} data @returns {number} */
  copyIn(data) {
    const bytes = Array.isArray(data) ? new Uint8Array(Uint32Array.from(data).buffer) : data;
    const at = this.ort._malloc(bytes.length);
    this.ort.HEAPU8.set(bytes, at);
    return at;
  }

  /** @param {number} tensor @returns {Tensor} */
  copyOut(tensor) {
    const [type, data, lengths, rank] = this.results(4, (at) =>
      this.ort._OrtGetTensorData(tensor, at, at + 4, at + 8, at + 12),
    );
    const shape = this.words(lengths, rank);
    this.ort._OrtFree(lengths);
    const size = shape.reduce((product, length) => product * length, ELEMENT_BYTES[type]);
    return [type, shape, this.ort.HEAPU8.slice(data, data + size)];
  }

  /**
   * The numbers that a function writes at an address, given that it returns zero for success.
   * @param {number} count
   * @param {(at: number) => number} call
   */
  results(count, call) {
    const at = this.copyIn(Array(count).fill(0));
    try {
      this.check(call(at) === 0);
      return this.words(at, count);
    } finally {
      this.ort._free(at);
    }
  }

  /** @param {number} at @param {number} count @returns {number[]} */
  words(at, count) {
    return [...this.ort.HEAPU32.subarray(at / 4, at / 4 + count)];
  }

  /** @template T @param {T} outcome */
  check(outcome) {
    if (outcome) return outcome;
    const [, message] = this.results(2, (at) => this.ort._OrtGetLastError(at, at + 4));
    throw new Error(`ONNX Runtime: ${this.ort.UTF8ToString(message)}`);
  }
}
