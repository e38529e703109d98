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

/** A string is an error, or `absent`. */
type Outcome = Timing | string;

type Row = Partial<Record<EngineName, Timing>>;

const FOLDER = inProject("bench/micro");
const GROUPS = readdirSync(FOLDER).flatMap((file) => (file.endsWith(".js") ? [basename(file, ".js")] : []));

/** The scripts for `micro`, `micro/GROUP` or `micro/PATTERN`: one for each group and size. */
export async function microSources(wanted: string): Promise<string[][]> {
  const choice = wanted.replace(/^micro\/?/, "");
  const [groups, pattern] = GROUPS.includes(choice) ? [[choice], ""] : [GROUPS, choice];
  const sources: string[][] = [];
  for (const group of groups) {
    const { default: cases } = await import(`./micro/${group}.js`);
    if (!Object.keys(cases).some((name) => new RegExp(pattern).test(name))) continue;
    const bundle = (size: number) => {
      const contents = `import cases from "./${group}.js"; import { run } from "./support/harness.js";
        run(cases, ${JSON.stringify({ pattern, size, milliseconds: MILLISECONDS })});`;
      return (
        buildSync({ stdin: { contents, resolveDir: FOLDER }, bundle: true, write: false }).outputFiles[0]?.text ?? ""
      );
    };
    sources.push(SIZES.map(bundle));
  }
  return sources;
}

function complain(problem: string): void {
  console.error(problem);
  process.exitCode = 1;
}

/** Runs a script on each engine. For each case, gives the timings of those that agree with the reference. */
async function measure(host: Host, source: string, engines: EngineName[], flags: string[]): Promise<Map<string, Row>> {
  const reports: Partial<Record<EngineName, Record<string, Outcome>>> = {};
  for (const engine of engines) {
    const report = await host.run({ engine, source, flags });
    if (report.error === undefined) reports[engine] = JSON.parse(resultOf(report));
    else complain(`A group failed on ${engine}: ${report.error}`);
  }
  const rows = new Map<string, Row>();
  for (const engine of engines) {
    for (const [name, outcome] of Object.entries(reports[engine] ?? {})) {
      const reference = (reports.v8 ?? reports.quickjs)?.[name];
      if (typeof outcome === "string") {
        if (outcome !== "absent" || engine !== "quickjs") complain(`${name} failed on ${engine}: ${outcome}`);
      } else if (typeof reference === "object" && outcome.result !== reference.result) {
        complain(`${name} gave ${outcome.result} on ${engine}, not ${reference.result}`);
      } else {
        rows.set(name, { ...rows.get(name), [engine]: outcome });
      }
    }
  }
  return rows;
}

function printRow(name: string, cells: (string | number)[]): void {
  const show = (cell: number) => (Number.isNaN(cell) ? "-" : cell.toFixed(cell < 10 ? 2 : cell < 100 ? 1 : 0));
  const texts = cells.map((cell) => (typeof cell === "string" ? cell : show(cell)).padStart(11));
  console.log(name.padEnd(26) + texts.join(""));
}

export async function runMicro(host: Host, groups: string[][], engines: EngineName[], flags: string[]): Promise<void> {
  console.log(`In ${host.name}. Microseconds at size ${SIZES[0]}; jitscope's speed against QuickJS at both sizes;`);
  console.log("and how many times longer the larger size takes.");
  printRow("", [...engines, ...SIZES.map((size) => `x at ${size}`), "growth", "quickjs's"]);
  const compared: { name: string; ratios: number[] }[] = [];
  for (const sources of groups) {
    const bySize: Map<string, Row>[] = [];
    for (const source of sources) bySize.push(await measure(host, source, engines, flags));
    for (const name of bySize[0]?.keys() ?? []) {
      const time = (engine: EngineName, size: number, kind: "mean" | "warm" = "mean") =>
        bySize[size]?.get(name)?.[engine]?.[kind] ?? NaN;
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
