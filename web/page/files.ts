// Opens and saves files on the visitor's own machine.

/** As much as a link can hold. */
const FILE_BYTES = 16 << 20;

/** Rejects if the file is too large or is not UTF-8. */
export async function readFile(input: HTMLInputElement): Promise<string> {
  const file = input.files?.[0];
  // Choosing the same file again is then a change too.
  input.value = "";
  if (file === undefined || file.size > FILE_BYTES) throw new RangeError("no file, or too large");
  return new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
}

export function saveFile(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
