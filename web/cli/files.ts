// Finds and reads the source files that the command line runs.
import { closeSync, openSync, readSync, realpathSync, statSync } from "node:fs";
import { dirname, isAbsolute, relative, resolve, sep } from "node:path";
import { getSystemErrorMap } from "node:util";
import type { Language, Source } from "../engine/session.ts";

/** The engine's limit, which a file need not be read to its end to pass. */
const SOURCE_MEGABYTES = 64;
const CHUNK_BYTES = 64 << 10;

export function languageOf(name: string): Language {
  return /\.[cm]?ts$/i.test(name) ? "ts" : "js";
}

/** A file has one name however it is reached, because the engine evaluates each module name once. */
function nameOf(path: string): string {
  const real = realpathSync(path);
  const short = relative(process.cwd(), real);
  return short.startsWith(`..${sep}`) ? real : short;
}

function readText(descriptor: number): string {
  const chunks: Buffer[] = [];
  for (let total = 0; total <= SOURCE_MEGABYTES << 20;) {
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    const count = readSync(descriptor, chunk);
    if (count === 0) return new TextDecoder("utf-8", { fatal: true }).decode(Buffer.concat(chunks));
    chunks.push(chunk.subarray(0, count));
    total += count;
  }
  throw new Error(`it is larger than ${SOURCE_MEGABYTES} MB`);
}

function readFile(path: string): string {
  const descriptor = openSync(path, "r");
  try {
    return readText(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

function explain(error: NodeJS.ErrnoException): string {
  if (error.code === "ERR_ENCODING_INVALID_ENCODED_DATA") return "it is not UTF-8; save it in that encoding";
  return getSystemErrorMap().get(error.errno ?? 0)?.[1] ?? error.message;
}

/** `-` is standard input. */
export function readSource(path: string): Source {
  try {
    if (path === "-") return { name: "[stdin]", text: readText(0) };
    // A pipe such as /dev/stdin has no real path.
    return { name: statSync(path).isFile() ? nameOf(path) : path, text: readFile(path) };
  } catch (error) {
    throw new Error(`cannot read ${path}: ${explain(error as NodeJS.ErrnoException)}`, { cause: error });
  }
}

export function loadModule(referrer: string, specifier: string): Source {
  if (!/^\.\.?\//.test(specifier) && !isAbsolute(specifier)) {
    throw new Error(`Cannot import '${specifier}': jitscope loads only files, by a path such as './util.js'`);
  }
  const path = resolve(dirname(referrer), specifier);
  // TypeScript imports a file by the name that it will have once compiled, or without its ending.
  const typescript = [path.replace(/\.([cm]?)js$/, ".$1ts"), `${path}.ts`, `${path}.js`, resolve(path, "index.ts")];
  const found = [path, ...(languageOf(referrer) === "ts" ? typescript : [])].find(
    (candidate) => statSync(candidate, { throwIfNoEntry: false })?.isFile() ?? false,
  );
  if (found === undefined) throw new Error(`Cannot find module '${specifier}' imported from ${referrer}`);
  if (!/\.([cm]?[jt]s|json)$/i.test(found)) {
    throw new Error(`Cannot import '${specifier}': it is not a JavaScript, TypeScript or JSON file`);
  }
  return readSource(found);
}
