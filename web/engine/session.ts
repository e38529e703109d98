// One instance of the engine. crates/host/src/session.rs is the other side.
import createBindings from "../../build/bindings.js";
import { callOnNewStack } from "./stacks.ts";

export type Language = "js" | "ts";

/** `text` is log lines; `json` is one event a line; `capped` is `json` with a cap on floods. */
export type Format = "text" | "json" | "capped";

/** The events say why a run did not finish. After a crash or a limit, the session may be of no more use. */
export type Outcome = "finished" | "failed" | "crashed";

export interface Source {
  /** As positions show it. */
  name: string;
  text: string;
}

/** All that a program can reach, clocks aside. */
export interface Embedder {
  /** Takes whole lines. */
  write(text: string, isError: boolean): void;
  /** Throws an error that says why, if the module cannot be loaded. */
  loadModule(referrer: string, specifier: string): Source;
  /** Gives a module as WebAssembly text. Only `--print-opt-code` needs it. */
  disassemble?(module: Uint8Array): string;
}

function instantiate(engine: WebAssembly.Module) {
  const bindings = createBindings();
  bindings.initSync({ module: engine });
  return bindings;
}

export function describeFlags(engine: WebAssembly.Module): [usage: string, help: string][] {
  return JSON.parse(instantiate(engine).describeFlags());
}

/** Throws if a flag is wrong. */
export function checkFlags(engine: WebAssembly.Module, flags: string[]): void {
  new (instantiate(engine).Session)(flags, "text", undefined).free();
}

export function refuseImport(_referrer: string, specifier: string): never {
  throw new Error(`Cannot import '${specifier}': this program is a single source. Paste the module's code into it.`);
}

/** Firefox has an error class of its own for this. */
function isStackOverflow(error: Error): boolean {
  return (error instanceof RangeError && error.message.includes("call stack")) || error.name === "InternalError";
}

/** Only V8 starts a stack trace with the message. */
function describe(error: Error): string {
  const stack = error.stack ?? "";
  return stack.startsWith(String(error)) ? stack : `${error}\n${stack}`;
}

export class Session {
  readonly #session;

  /** Throws if a flag is wrong. */
  constructor(engine: WebAssembly.Module, flags: string[], format: Format, embedder: Embedder) {
    this.#session = new (instantiate(engine).Session)(flags, format, { ...embedder, callOnNewStack });
  }

  /** Runs the source and its timers. Sources that run in one session share their globals. */
  async run({ name, text }: Source, language: Language): Promise<Outcome> {
    try {
      let progress = this.#session.run(name, text, language === "ts");
      while (typeof progress === "number") {
        const milliseconds = Math.round(progress);
        if (milliseconds > 0) await new Promise((resolve) => setTimeout(resolve, milliseconds));
        progress = this.#session.resume();
      }
      return progress;
    } catch (thrown) {
      let error = thrown;
      // An error on another stack (see stacks.ts) arrives as a rejected promise.
      while (error instanceof Promise) [error] = await error.catch((reason: unknown) => [reason]);
      if (!(error instanceof Error)) throw error;
      return this.#session.abandon(isStackOverflow(error), describe(error));
    }
  }
}
