// Loads a WebAssembly module, and turns its refusals into errors.

/** Why rules, a name or a question were refused. */
export class DryspellError extends Error {
  override name = "DryspellError";
}

/** The address, the bytes or the compiled form of a `.wasm` file. */
export type WasmSource = string | URL | Response | BufferSource | WebAssembly.Module;

/** A fact's value. */
export type Fact = string | number | boolean;

interface Node {
  getBuiltinModule(name: "node:fs"): { readFileSync(file: URL): BufferSource };
}

/** @internal */
export class Module {
  #ready = false;

  constructor(
    private readonly start: (source: { module_or_path: WasmSource }) => Promise<unknown>,
    private readonly explain: (refusal: string) => string,
  ) {}

  async load(source: WasmSource): Promise<void> {
    // Node cannot fetch a file. An import of its modules here would trouble every bundler.
    const node = (globalThis as { process?: Node }).process;
    const isFile = node && source instanceof URL && source.protocol === "file:";
    await this.start({
      module_or_path: isFile ? node.getBuiltinModule("node:fs").readFileSync(source) : source,
    });
    this.#ready = true;
  }

  run<T>(call: () => T): T {
    if (!this.#ready) throw new DryspellError("dryspell is not loaded: `await init()` first");
    try {
      return call();
    } catch (thrown) {
      throw typeof thrown === "string" ? new DryspellError(this.explain(thrown)) : thrown;
    }
  }
}

/** @internal Anything else would be read as a place in the module's memory. */
export function text(value: unknown): string {
  if (typeof value === "string") return value;
  throw new TypeError(`dryspell expected text, not ${String(value)}`);
}

/** @internal */
export function bytes(value: unknown): Uint8Array {
  if (value instanceof Uint8Array) return value;
  throw new TypeError("dryspell expected a Uint8Array");
}
