// The `micro` suite: one built-in or piece of syntax at a time, at two sizes.
import { readdirSync } from "node:fs";
import { basename } from "node:path";
import { buildSync } from "esbuild";
import { inProject } from "../scripts/lib/project.ts";
import type { Host } from "./hosts.ts";
import type { EngineName } from "./job.ts";
import { resultOf } from "./programs.ts";

const SIZES = [1000, 10_000];
/** For each case, size and engine. */
const MILLISECONDS = 120;

/** Microseconds for one run: over the whole time, and over its second half. */
interface Timing {
  mean: number;
  warm: number;
  result: string;
}

/** For each size. A string is an error, or `absent`. */
type Outcome = Timing[] | string;

const FOLDER = inProject("bench/micro");
const GROUPS = readdirSync(FOLDER).flatMap((file) => (file.endsWith(".js") ? [basename(file, ".js")] : []));

/** The scripts for `micro`, `micro/GROUP` or `micro/PATTERN`. The cases of a group share an engine. */
export async function microSources(wanted: string): Promise<string[]> {
  const choice = wanted.replace(/^micro\/?/, "");
  const [groups, pattern] = GROUPS.includes(choice) ? [[choice], ""] : [GROUPS, choice];
  const sources: string[] = [];
  for (const group of groups) {
    const { default: cases } = await import(`./micro/${group}.js`);
    if (!Object.keys(cases).some((name) => new RegExp(pattern).test(name))) continue;
    const contents = `import cases from "./${group}.js"; import { run } from "./support/harness.js";
      run(cases, ${JSON.stringify({ pattern, sizes: SIZES, milliseconds: MILLISECONDS })});`;
    const bundle = buildSync({ stdin: { contents, resolveDir: FOLDER }, bundle: true, write: false });
    sources.push(bundle.outputFiles[0]?.text ?? "");
  }
  return sources;
}

function complain(problem: string): void {
  console.error(problem);
  process.exitCode = 1;
}

/** The timings of the engines that ran the case, and agree with the reference. */
function check(name: string, outcomes: Map<EngineName, Outcome | undefined>): Map<EngineName, Timing[]> {
  const results = (timings: Timing[]) => timings.map(({ result }) => result).join(", ");
  const reference = outcomes.get("v8") ?? outcomes.get("quickjs");
  const passed = new Map<EngineName, Timing[]>();
  for (const [engine, outcome] of outcomes) {
    if (!Array.isArray(outcome)) {
      if (outcome !== "absent" || engine !== "quickjs") complain(`${name} failed on ${engine}: ${outcome}`);
    } else if (Array.isArray(reference) && results(outcome) !== results(reference)) {
      complain(`${name} gave ${results(outcome)} on ${engine}, not ${results(reference)}`);
    } else {
      passed.set(engine, outcome);
    }
  }
  return passed;
}

function printRow(name: string, cells: (string | number)[]): void {
  const show = (cell: number) => (Number.isNaN(cell) ? "-" : cell.toFixed(cell < 10 ? 2 : cell < 100 ? 1 : 0));
  const texts = cells.map((cell) => (typeof cell === "string" ? cell : show(cell)).padStart(11));
  console.log(name.padEnd(26) + texts.join(""));
}

export async function runMicro(host: Host, sources: string[], engines: EngineName[], flags: string[]): Promise<void> {
  console.log(`In ${host.name}. Microseconds at size ${SIZES[0]}; jitscope's speed against QuickJS at both sizes;`);
  console.log("and how many times longer the larger size takes.");
  printRow("", [...engines, ...SIZES.map((size) => `x at ${size}`), "growth", "quickjs's"]);
  const compared: { name: string; ratios: number[] }[] = [];
  for (const source of sources) {
    const reports = new Map<EngineName, Record<string, Outcome>>();
    for (const engine of engines) {
      const report = await host.run({ engine, source, flags });
      if (report.error !== undefined) complain(`A group failed on ${engine}: ${report.error}`);
      else reports.set(engine, JSON.parse(resultOf(report)));
    }
    for (const name of new Set([...reports.values()].flatMap((report) => Object.keys(report)))) {
      const timings = check(name, new Map([...reports].map(([engine, report]) => [engine, report[name]])));
      const time = (engine: EngineName, size: number, kind: "mean" | "warm" = "mean") =>
        timings.get(engine)?.[size]?.[kind] ?? NaN;
      const growth = (engine: EngineName) => time(engine, 1, "warm") / time(engine, 0, "warm");
      const ratios = SIZES.map((_, size) => time("quickjs", size) / time("jitscope", size));
      printRow(name, [...engines.map((engine) => time(engine, 0)), ...ratios, growth("jitscope"), growth("quickjs")]);
      if (!ratios.some(Number.isNaN)) compared.push({ name, ratios });
    }
  }
  if (compared.length === 0) return;
  const mean = (size: number) =>
    Math.exp(compared.reduce((sum, { ratios }) => sum + Math.log(ratios[size] ?? NaN), 0) / compared.length);
  printRow("geometric mean", [...engines.map(() => ""), ...SIZES.map((_, size) => mean(size))]);
  const slower = compared.filter(({ ratios }) => Math.min(...ratios) < 1).map(({ name }) => name);
  console.log(`${slower.length} of ${compared.length} are slower than QuickJS at some size. ${slower.join(" ")}`);
}
