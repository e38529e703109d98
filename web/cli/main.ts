#!/usr/bin/env node
// The `jitscope` command.
import { readFileSync } from "node:fs";
import manifest from "../../package.json" with { type: "json" };
import { checkFlags, describeFlags, Session } from "../engine/session.ts";
import { disassembler } from "../inspector/instance.ts";
import { languageOf, loadModule, readSource } from "./files.ts";
import { write } from "./output.ts";

/** A wrong command line has Node's status, and the last is `EX_SOFTWARE`. */
const STATUS = { finished: 0, failed: 1, usage: 9, crashed: 70 };

const COMMAND_FLAGS = new Map([
  ["--json", "Print every event as a line of JSON, in place of the log."],
  ["--serve", "Serve the playground on this machine, with FILE open if there is one."],
  ["--port=N", "The port for --serve. The default is 8080, or any free port if that is taken."],
  ["--help", "Print this text."],
  ["--version", "Print jitscope's version."],
]);
const SHORT_FLAGS = new Map([
  ["-h", "--help"],
  ["-v", "--version"],
]);

function help(engine: WebAssembly.Module): string {
  const rows = [...describeFlags(engine), ...COMMAND_FLAGS];
  const width = Math.max(...rows.map(([usage]) => usage.length));
  return [
    "Usage: jitscope [flags] FILE",
    "       jitscope --serve [flags] [FILE]",
    "",
    "Runs a JavaScript or TypeScript file on jitscope's engine. The FILE - is standard input.",
    "",
    ...rows.map(([usage, text]) => `  ${usage.padEnd(width)}  ${text}`),
    "",
    "--no-NAME turns a switch off.",
  ].join("\n");
}

function quit(status: number, text: string): never {
  write(`${status === 0 ? "" : "jitscope: "}${text}\n`, status !== 0);
  process.exit(status);
}

function orQuit<T>(status: number, action: () => T): T {
  try {
    return action();
  } catch (error) {
    return quit(status, (error as Error).message);
  }
}

function parse(words: string[]): { flags: string[]; files: string[] } {
  const end = words.includes("--") ? words.indexOf("--") : words.length;
  const isFlag = (word: string, index: number) => index < end && word.startsWith("-") && word !== "-";
  return {
    flags: words.filter(isFlag).map((flag) => SHORT_FLAGS.get(flag) ?? flag),
    files: words.filter((word, index) => index !== end && !isFlag(word, index)),
  };
}

// A crash report starts with eight frames of panic machinery.
Error.stackTraceLimit = 40;

const { flags, files } = parse(process.argv.slice(2));
if (flags.includes("--version")) quit(0, manifest.version);

const compile = (name: string) => new WebAssembly.Module(readFileSync(new URL(name, import.meta.url)));
const engine = compile("engine.wasm");
if (flags.includes("--help")) quit(0, help(engine));

const port = flags.findLast((flag) => flag.startsWith("--port="))?.slice("--port=".length);
const isServing = flags.includes("--serve");
const engineFlags = flags.filter((flag) => !COMMAND_FLAGS.has(flag) && !(isServing && flag.startsWith("--port=")));
const [file] = files;
if (files.length > 1) quit(STATUS.usage, `give one FILE, not ${files.length}: ${files.join(" ")}`);

if (isServing) {
  orQuit(STATUS.usage, () => checkFlags(engine, engineFlags));
  const { servePlayground } = await import("./playground.ts");
  const site = new URL("../dist", import.meta.url);
  const url = await servePlayground(site, file, engineFlags, port).catch((error) => quit(STATUS.failed, error.message));
  write(`The playground is at ${url}\nCtrl+C stops it.\n`, false);
} else {
  const format = flags.includes("--json") ? "json" : "text";
  const disassemble = disassembler(() => compile("inspector.wasm"));
  const session = orQuit(
    STATUS.usage,
    () => new Session(engine, engineFlags, format, { write, loadModule, disassemble }),
  );
  if (file === undefined) quit(STATUS.usage, "give a FILE to run; --help lists the flags");
  const source = orQuit(STATUS.failed, () => readSource(file));
  // Node would otherwise wait for its background compilation of wasm that will never run again.
  process.exit(STATUS[await session.run(source, languageOf(file))]);
}
