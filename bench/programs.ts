// The benchmark programs, each as one script.
import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { buildSync } from "esbuild";
import { inProject } from "../scripts/lib/project.ts";
import type { Report } from "./job.ts";

export interface Measurement {
  /** Higher is faster. */
  speed: number;
  text: string;
  /** What every engine must agree on. */
  result?: string;
}

export interface Program {
  name: string;
  suite: "octane" | "libraries";
  source(): string;
  measure(report: Report): Measurement;
}

/** The programs that span several files. */
const OCTANE_PARTS: Record<string, string[]> = {
  gbemu: ["gbemu-part1", "gbemu-part2"],
  zlib: ["zlib", "zlib-data"],
  typescript: ["typescript", "typescript-input", "typescript-compiler"],
};
const OCTANE = `richards deltablue crypto raytrace earley-boyer regexp splay navier-stokes pdfjs mandreel gbemu
  code-load box2d zlib typescript`.split(/\s+/);

/** zlib expects a shell to have `read`. Each program throws if its own checks fail. Latency scores are left out. */
const OCTANE_DRIVER = `
  var read;
  BenchmarkSuite.RunSuites({
    NotifyResult: function (name, score) { if (!/Latency$/.test(name)) print("result: " + score); },
    NotifyError: function (name, error) { throw error; },
  });`;

export function resultOf({ output }: Report): string {
  return /^result: (.*)$/m.exec(output)?.[1] ?? "";
}

function octane(name: string): Program {
  const read = (part: string) => readFileSync(inProject(`node_modules/benchmark-octane/lib/octane/${part}.js`), "utf8");
  return {
    name,
    suite: "octane",
    source: () => [...["base", ...(OCTANE_PARTS[name] ?? [name])].map(read), OCTANE_DRIVER].join("\n;\n"),
    measure: (report) => ({ speed: Number(resultOf(report)), text: resultOf(report) }),
  };
}

function library(file: string): Program {
  const bundle = () =>
    buildSync({
      entryPoints: [inProject("bench/libraries", file)],
      inject: [inProject("bench/libraries/support/globals.js")],
      // Libraries must not take Node's paths when V8 runs them there.
      define: { process: "undefined" },
      bundle: true,
      write: false,
      logLevel: "error",
    });
  return {
    name: basename(file, ".js"),
    suite: "libraries",
    source: () => bundle().outputFiles[0]?.text ?? "",
    measure: (report) => ({
      speed: 1 / report.milliseconds,
      text: `${Math.round(report.milliseconds)} ms`,
      result: resultOf(report),
    }),
  };
}

const libraries = readdirSync(inProject("bench/libraries")).filter((file) => file.endsWith(".js"));
export const PROGRAMS = [...OCTANE.map(octane), ...libraries.map(library)];
