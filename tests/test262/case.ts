// Runs one test262 case as INTERPRETING.md asks, each attempt on a new instance of the engine.
import { readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { Session, type Source } from "../../web/engine/session.ts";

export interface Setup {
  engine: WebAssembly.Module;
  flags: string[];
  /** The checkout's `harness` folder. */
  harness: string;
}

/** Counts the functions of the cases and of the harness, under `--eager-jit`. */
export interface Tally {
  called: number;
  optimized: number;
}

interface Event {
  event: string;
  kind?: string;
  text?: string;
  code?: { function: { id: number } };
}

interface Metadata {
  flags: string[];
  includes: string[];
  negative?: { phase: string; type: string };
}

const HOST_FLAGS = ["--expose-gc", "--allow-natives-syntax", "--no-fatal-rejections"];

const HOST_DEFINED = `Object.defineProperty(globalThis, "$262", { writable: true, configurable: true, value: {
  global: globalThis,
  gc,
  evalScript: (source) => %RunScript(source),
  detachArrayBuffer(buffer) { if (!buffer.detached) buffer.transfer(0); },
} });`;

/** The front matter is YAML, of which these three keys use very little. */
function readMetadata(text: string): Metadata {
  const yaml = /\/\*---(.*?)---\*\//s.exec(text)?.[1] ?? "";
  const entry = (key: string) => new RegExp(`^${key}:(.*(?:\\s*^ .*)*)`, "m").exec(yaml)?.[1] ?? "";
  const list = (key: string) => [...(entry(key).match(/\w[\w./-]*/g) ?? [])];
  const [phase, type] = [/phase: *(\w+)/, /type: *(\w+)/].map((field) => field.exec(entry("negative"))?.[1]);
  return { flags: list("flags"), includes: list("includes"), ...(phase && type && { negative: { phase, type } }) };
}

/** The ending of a name tells the engine whether the source is a script or a module. */
function named(path: string, isModule: boolean, text: string): Source {
  return { name: path.replace(/\.js$/, isModule ? ".mjs" : ".cjs"), text };
}

function loadModule(referrer: string, specifier: string): Source {
  const path = resolve(dirname(referrer), specifier);
  return named(path, true, readFileSync(path, "utf8"));
}

async function attempt(setup: Setup, metadata: Metadata, source: Source, tally: Tally): Promise<string | undefined> {
  let lines = "";
  const embedder = { write: (text: string) => (lines += text), loadModule };
  // A function gets its bytecode at its first call.
  const counting = setup.flags.includes("--eager-jit") ? ["--print-bytecode"] : [];
  const session = new Session(setup.engine, [...HOST_FLAGS, ...counting, ...setup.flags], "json", embedder);
  const isAsync = metadata.flags.includes("async");
  let isReady = true;
  if (!metadata.flags.includes("raw")) {
    const files = ["assert.js", "sta.js", ...(isAsync ? ["doneprintHandle.js"] : []), ...metadata.includes];
    const text = [HOST_DEFINED, ...files.map((file) => readFileSync(join(setup.harness, file), "utf8"))].join("\n");
    isReady = (await session.run(named("harness.js", false, text), "js")) === "finished";
  }
  if (isReady) await session.run(source, "js");

  const events: Event[] = JSON.parse(`[${lines.trim().split("\n")}]`);
  tally.called += events.filter(({ event }) => event === "bytecode-generated").length;
  tally.optimized += new Set(
    events.filter(({ event }) => event === "compile-finished").map(({ code }) => code?.function.id),
  ).size;
  const failure = events.find(({ event }) => event === "failed");
  const message = failure?.text?.split("\n", failure.kind === "Crash" ? 3 : 1).join(" ") ?? "";
  if (!isReady) return `in the harness: ${message}`;
  if (failure?.kind === "Crash") return message;
  if (metadata.negative) {
    const { phase, type } = metadata.negative;
    const isRightPhase = phase === "resolution" || (phase === "parse") === (failure?.kind === "Syntax");
    if (failure && isRightPhase && new RegExp(`\\b${type}\\b`).test(message)) return undefined;
    return `expected a ${type} in the ${phase} phase, got ${message || "none"}`;
  }
  const verdict = events.find(({ text }) => text?.startsWith("Test262:Async"))?.text;
  if (isAsync && verdict === "Test262:AsyncTestComplete") return undefined;
  if (isAsync) return verdict?.split("\n", 1)[0] ?? (message || "$DONE was never called");
  return failure && message;
}

/** Why the case fails, or nothing if it passes. */
export async function runCase(setup: Setup, path: string, tally: Tally): Promise<string | undefined> {
  const text = readFileSync(path, "utf8");
  const metadata = readMetadata(text);
  const has = (flag: string) => metadata.flags.includes(flag);
  if (!has("onlyStrict")) {
    const failure = await attempt(setup, metadata, named(path, has("module"), text), tally);
    if (failure !== undefined || has("noStrict") || has("module") || has("raw")) return failure;
  }
  const failure = await attempt(setup, metadata, named(path, false, `"use strict";${text}`), tally);
  return failure === undefined ? undefined : `in strict mode: ${failure}`;
}
