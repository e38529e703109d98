// Instances of the inspector's module. crates/inspector/src/exports.rs is the other side.
import createBindings from "../../build/inspector-bindings.js";

export function instantiate(inspector: WebAssembly.Module): ReturnType<typeof createBindings> {
  const bindings = createBindings();
  bindings.initSync({ module: inspector });
  return bindings;
}

/** The `disassemble` of an `Embedder`. It loads the inspector at its first call. */
export function disassembler(load: () => WebAssembly.Module): (module: Uint8Array) => string {
  let bindings: ReturnType<typeof instantiate> | undefined;
  return (module) => (bindings ??= instantiate(load())).disassemble(module);
}
