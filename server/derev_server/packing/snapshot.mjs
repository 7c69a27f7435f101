// Saves the engine's Python, ready to answer. It is copied into the extension's engine/ and run
// there, with the Python code that prepares the snapshot as its argument.

import { Buffer } from "node:buffer";
import crypto from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import process from "node:process";

import { Graphs } from "./graphs.js";
import { RUNTIME, snapshotPython } from "./python.js";

// Left to Node.js, the report would begin with a megabyte of Pyodide's source.
process.on("uncaughtException", (error) => {
  process.stderr.write(error.message);
  process.exit(1);
});

// Time and chance would leave traces, and a store's reviewer must be able to make the same bytes.
Date.now = () => 0;
performance.now = () => 0;
process.hrtime = () => [0, 0];
crypto.randomFillSync = (bytes) => bytes.fill(1);
process.env.TZ = "UTC";

const graphs = new Graphs();
await graphs.load();
const read = (name) => readFileSync(new URL(name, RUNTIME));
const stream = async (name) => new Blob([read(name)]).stream();
const { layout, parts } = await snapshotPython(process.argv[2], graphs, { read, stream });
writeFileSync(new URL("snapshot.json", RUNTIME), JSON.stringify(layout));
writeFileSync(new URL("snapshot.bin", RUNTIME), Buffer.concat(parts));
