// `npm run bench`.
import { splitArguments } from "../scripts/lib/arguments.ts";
import { buildEngine } from "../scripts/lib/engine.ts";
import { fail } from "../scripts/lib/project.ts";
import { type EngineName, ENGINES } from "./job.ts";
import { browserHost, type Host, nodeHost } from "./hosts.ts";
import { microSources, runMicro } from "./micro.ts";
import { type Measurement, type Program, PROGRAMS } from "./programs.ts";

const USAGE = `Usage: npm run bench -- [SUITE or PROGRAM...] [options] [engine flags]

  --engines=LIST  Some of ${ENGINES.join(",")}. The default is all.
  --chromium      Run in a Chromium worker instead of Node.
  --firefox       Run in a Firefox worker, where the engine named v8 is Firefox's own.
  --no-build      Measure the engine that is in build/, such as a quick build.
  --source        Print the programs instead of running them, for profiling.

Suites: octane (the default), libraries, micro; micro/GROUP or micro/PATTERN for some of its cases
Programs: ${PROGRAMS.map(({ name }) => name).join(", ")}`;

const { values, positionals, flags } = splitArguments(USAGE, {
  engines: { type: "string", default: ENGINES.join(",") },
  chromium: { type: "boolean" },
  firefox: { type: "boolean" },
  "no-build": { type: "boolean" },
  source: { type: "boolean" },
});
const micro: string[][] = [];
const programs: Program[] = [];
for (const wanted of positionals.length > 0 ? positionals : ["octane"]) {
  const sources = /^micro(\/|$)/.test(wanted) ? await microSources(wanted) : [];
  const found = PROGRAMS.filter(({ name, suite }) => wanted === name || wanted === suite);
  if (found.length + sources.length === 0) fail(`There is no program ${wanted}.\n\n${USAGE}`);
  micro.push(...sources);
  programs.push(...found);
}
const engines = String(values.engines)
  .split(",")
  .map((wanted) => ENGINES.find((name) => name === wanted) ?? fail(`There is no engine ${wanted}.\n\n${USAGE}`));

type Row = Partial<Record<EngineName, Measurement>>;

async function measure(host: Host, program: Program): Promise<Row> {
  const [row, source]: [Row, string] = [{}, program.source()];
  const complain = (problem: string) => {
    console.error(`${program.name} ${problem}`);
    process.exitCode = 1;
  };
  for (const engine of engines) {
    const report = await host.run({ engine, source, flags });
    const log = report.output.replace(/^result: .*\n?/m, "");
    if (log !== "") console.error(log);
    if (report.error === undefined) row[engine] = program.measure(report);
    else complain(`failed on ${engine}: ${report.error}`);
  }
  const expected = (row.v8 ?? row.quickjs)?.result;
  for (const engine of engines) {
    const result = row[engine]?.result;
    if (expected === undefined || result === undefined || result === expected) continue;
    complain(`gave ${result} on ${engine}, not ${expected}`);
    delete row[engine];
  }
  return row;
}

const pairs = engines.flatMap((first, index) =>
  engines
    .slice(index + 1)
    .map((second) => (first === "quickjs" ? ([second, first] as const) : ([first, second] as const))),
);

/** The geometric mean of the ratios of speed. One failure leaves no mean. */
function ratios(rows: Row[]): string[] {
  return pairs.map(([over, under]) => {
    const logarithms = rows.map((row) => Math.log((row[over]?.speed ?? NaN) / (row[under]?.speed ?? NaN)));
    const mean = Math.exp(logarithms.reduce((sum, term) => sum + term) / rows.length);
    return Number.isNaN(mean) ? "-" : `${mean.toFixed(mean < 1 ? 3 : 2)}x`;
  });
}

function printRow(name: string, figures: string[], comparisons: string[]): void {
  const cells = [...figures.map((cell) => cell.padStart(11)), ...comparisons.map((cell) => cell.padStart(18))];
  console.log(name.padEnd(16) + cells.join(""));
}

async function runPrograms(host: Host): Promise<void> {
  console.log(`In ${host.name}. Octane scores, or times; ratios are of speed, so higher is faster.`);
  const headings = pairs.map((pair) => pair.join("/"));
  printRow("", engines, headings);
  const rows: Row[] = [];
  for (const program of programs) {
    const row = await measure(host, program);
    const figures = engines.map((engine) => row[engine]?.text ?? "failed");
    printRow(program.name, figures, ratios([row]));
    rows.push(row);
  }
  if (pairs.length > 0) printRow("geometric mean", Array(engines.length).fill(""), ratios(rows));
}

if (values.source) {
  for (const source of [...programs.map((program) => program.source()), ...micro.flatMap((sizes) => sizes.slice(0, 1))])
    console.log(source);
} else {
  if (!values["no-build"]) await buildEngine(false);
  const browser = (["chromium", "firefox"] as const).find((name) => values[name]);
  const host = browser ? await browserHost(browser) : nodeHost();
  if (programs.length > 0) await runPrograms(host);
  if (micro.length > 0) await runMicro(host, micro, engines, flags);
  await host.close();
}
