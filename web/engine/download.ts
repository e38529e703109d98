/** Streaming compilation would need the server to know wasm's media type. */
export async function downloadEngine(url: URL): Promise<WebAssembly.Module> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

/** Whether a run with these flags may need the inspector, which is a download of its own. */
export function printsWasm(flags: string[]): boolean {
  return flags.some((flag) => /^(--)?print[-_]opt[-_]code$/.test(flag));
}
