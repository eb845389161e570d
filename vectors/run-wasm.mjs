// Runs a wasm32-unknown-unknown program, which needs nothing from its host, and passes on its status.
import { readFileSync } from "node:fs";
import process from "node:process";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
process.exit(instance.exports.main(0, 0));
